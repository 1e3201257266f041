// Package systems turns a level into a running game: it wires the systems to each other
// and lists the order of the tick. A program adds its own with an [Extension].
package systems

import (
	"io"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/systems/physics"
	"github.com/cycad-engine/cycad/systems/render"
	"github.com/cycad-engine/cycad/systems/trigger"
)

// Options are the choices that a game starts with. The zero value is ready to use.
type Options struct {
	Seed uint64
	// Catalogue supplies the loaded mods. Without one, nothing can be spawned and no script runs.
	Catalogue asset.Catalogue
	// NoScripts leaves out mods' and levels' Lua, so that creatures do only what their intents are set to.
	NoScripts bool
	// Log takes warnings and whatever scripts print.
	Log io.Writer
	// Extensions add a program's own systems, after the built-in ones.
	Extensions []Extension
}

// Extension adds systems to a game, with [Game.Add] and [Game.Show], and registers their state. It runs once for
// each game, new or resumed, before any entity exists, and perhaps while another game runs on another goroutine.
// Its error keeps the game from starting.
type Extension func(*Game) error

// Game is a level in play. It has no window and no clock: it moves only when stepped.
type Game struct {
	World *ecs.World

	options  Options
	phases   [phaseCount][]ecs.System
	started  bool
	extras   []func(*render.Scene)
	physics  *physics.World
	hands    hands
	carrier  carrier
	triggers *trigger.Triggers
	minds    minds
	sounds   sounds
}

// New spawns a level. The game is then at tick 0.
func New(level *asset.Level, options Options) (*Game, error) {
	if options.Log == nil {
		options.Log = io.Discard
	}
	g := &Game{World: ecs.NewWorld(level, options.Catalogue, options.Seed), options: options}
	// Each may use the services of those before it.
	builtIn := []Extension{wirePhysics, wirePlayer, wireAnimals, wireHands, wireTriggers, wireSounds, wireMinds, wireCarrier}
	for _, wire := range append(builtIn, options.Extensions...) {
		if err := wire(g); err != nil {
			return nil, err
		}
	}
	g.Add(Report, g.hands.verdict)
	if err := g.schedule(); err != nil {
		return nil, err
	}
	g.World.Populate()
	return g, nil
}

// Step runs one tick.
func (g *Game) Step(input ecs.Input) { g.World.Step(input) }

// Show registers a function that adds to each scene what is no entity, such as the arm or particles.
// It runs between ticks and must not change the world.
func (g *Game) Show(extra func(*render.Scene)) { g.extras = append(g.extras, extra) }

// Watch returns a source of scenes for a renderer.
func (g *Game) Watch() *render.Watcher { return render.Watch(g.World, g.extras...) }
