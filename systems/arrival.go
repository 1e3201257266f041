package systems

import (
	"errors"
	"fmt"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/systems/arm"
	"github.com/cycad-engine/cycad/systems/script"
	"github.com/cycad-engine/cycad/systems/story"
)

// Arrival is all that goes from one level of a campaign to the next. Any number of games may start from one.
type Arrival struct {
	Luggage story.Luggage  `cbor:"Luggage"`
	Storage script.Storage `cbor:"Storage,omitempty"`
}

// Departure returns what the player takes along, for the [Options] of the next level.
func (g *Game) Departure() *Arrival {
	return &Arrival{story.Pack(g.World), g.Scripts().PackStorage()}
}

// Arrival returns what the level began with, even if the game has been loaded since, or nil.
func (g *Game) Arrival() *Arrival { return g.arrival }

// prepareProgress runs before the world is built, so that scripts' top levels can read the difficulty and the figures.
func (g *Game) prepareProgress() {
	progress := ecs.ProgressOf(g.World)
	progress.Difficulty, g.arrival = g.options.Difficulty, g.options.Arrival
	if g.arrival != nil {
		*progress = g.arrival.Luggage.Progress
		progress.Figures = slices.Clone(progress.Figures)
	}
	ecs.Register(g.World, "arrival", &g.arrival)
}

// arrive unpacks what was carried in, and asks for the game to be saved with it.
func (g *Game) arrive() {
	if g.arrival == nil {
		return
	}
	things, err := g.arrival.Luggage.Unpack(g.World)
	if limb := Resource[*arm.Arm](g); limb != nil {
		limb.Equip(things[0], things[1], things[2])
	}
	err = errors.Join(err, g.Scripts().UnpackStorage(g.arrival.Storage))
	if err != nil {
		fmt.Fprintf(g.options.Log, "warning: %v\n", err)
	}
	ecs.Checkpoints.Send(g.World, ecs.Checkpoint{Name: "The start"})
}
