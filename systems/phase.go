package systems

import (
	"fmt"
	"slices"
	"time"

	"github.com/cycad-engine/cycad/ecs"
)

// Phase is a place in the tick. Systems of one phase run in the order they were added.
type Phase int

// The order of the tick.
const (
	// Sense gathers what each animal sees, hears and smells, from where the last tick left things.
	Sense Phase = iota
	// Think runs scripts, which set intents.
	Think
	// Steer turns intents and the player's input into wishes for physics: paths, walking, the hand.
	Steer
	// Move steps physics. Nothing else changes where a colliding thing is.
	Move
	// Pose fits eyes, arms and legs to where bodies now are, so that nothing trails by a tick.
	Pose
	// Judge works out shots, harm and death from this tick's contacts and poses.
	Judge
	// Report is for systems that only react to the finished tick.
	Report
	// Conclude decides who has died, after every other system has had its chance to heal them.
	Conclude

	phaseCount
)

// Add puts systems at the end of a phase. Each needs a name of its own, as saved events refer to it.
// Add is for a plugin's Build, and panics once the game has started.
func (g *Game) Add(phase Phase, systems ...ecs.System) {
	if g.started {
		panic("systems: Game.Add was called outside an Extension")
	}
	g.phases[phase] = append(g.phases[phase], systems...)
}

func (g *Game) schedule() error {
	g.started = true
	named := map[string]bool{}
	for _, system := range slices.Concat(g.phases[:]...) {
		if system.Name == "" || named[system.Name] {
			return fmt.Errorf("each system needs a name of its own, and %q is empty or taken", system.Name)
		}
		named[system.Name] = true
		if step, profile := system.Step, g.options.Profile; step != nil && profile != nil {
			system.Step = func() {
				began := time.Now()
				step()
				profile[system.Name] += time.Since(began)
			}
		}
		g.World.Schedule(system)
	}
	return nil
}
