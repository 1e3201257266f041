// Package systems turns a level into a running game: it builds a list of plugins, whose systems make up the tick.
// The built-in game is [DefaultPlugins], and a program edits that list.
package systems

import (
	"io"
	"reflect"
	"time"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/systems/render"
)

// Options are the choices that a game starts with. The zero value is ready to use.
type Options struct {
	Seed uint64
	// Catalogue supplies the loaded mods. Without one, nothing can be spawned and no script runs.
	Catalogue asset.Catalogue
	// NoScripts leaves out mods' and levels' Lua. Animals still sense, find paths and walk, as their intents are set.
	NoScripts bool
	// ModOptions are values for the mods' options, by mod:name. Any that is missing or wrong has its default, and a save has its own.
	ModOptions map[string]string
	// Difficulty is that of a new game. A save has its own.
	Difficulty ecs.Difficulty
	// Arrival, if set, is what a new game starts with, its difficulty included: see [Game.Departure].
	Arrival *Arrival
	// LevelID is the level's mod:name, if it has one, and Backdrop is set for a game that only runs behind the title. Scripts can ask for both.
	LevelID  string
	Backdrop bool
	// Profile, if set, gets the time that each system's steps have taken, by its name.
	Profile map[string]time.Duration
	// Log takes warnings and whatever scripts print.
	Log io.Writer
	// Plugins make up the game. Nil stands for [DefaultPlugins].
	Plugins Plugins
	// Extensions are built after the plugins. Each is short for a plugin that has only a Build function.
	Extensions []Extension
}

// Extension adds systems to a game, with [Game.Add] and [Game.Show], and registers their state. It runs once for
// each game, new or resumed, before any entity exists, and perhaps while another game runs on another goroutine.
// Its error keeps the game from starting.
type Extension func(*Game) error

// Game is a level in play. It has no window and no clock: it moves only when stepped.
type Game struct {
	World *ecs.World

	options   Options
	phases    [phaseCount][]ecs.System
	started   bool
	extras    []func(*render.Scene)
	resources map[reflect.Type]any
	migration migration
	arrival   *Arrival
}

// New spawns a level. The game is then at tick 0.
func New(level *asset.Level, options Options) (*Game, error) {
	if options.Log == nil {
		options.Log = io.Discard
	}
	if options.Plugins == nil {
		options.Plugins = DefaultPlugins()
	}
	if err := options.Plugins.Check(); err != nil {
		return nil, err
	}
	g := &Game{World: ecs.NewWorld(level, options.Catalogue, options.Seed), options: options, resources: map[reflect.Type]any{}}
	g.prepareProgress()
	if err := g.build(); err != nil {
		return nil, err
	}
	g.World.Populate()
	g.arrive()
	return g, nil
}

func (g *Game) build() error {
	for _, plugin := range g.options.Plugins {
		if plugin.Build == nil {
			continue
		}
		if err := plugin.Build(g); err != nil {
			return err
		}
	}
	for _, extend := range g.options.Extensions {
		if err := extend(g); err != nil {
			return err
		}
	}
	return g.schedule()
}

// Options returns what the game was started with. Its Log and Plugins are never nil.
func (g *Game) Options() Options { return g.options }

// Step runs one tick.
func (g *Game) Step(input ecs.Input) { g.World.Step(input) }

// Show registers a function that adds to each scene what is no entity, such as the arm or particles.
// It runs between ticks and must not change the world.
func (g *Game) Show(extra func(*render.Scene)) { g.extras = append(g.extras, extra) }

// Watch returns a source of scenes for a renderer.
func (g *Game) Watch() *render.Watcher { return render.Watch(g.World, g.extras...) }
