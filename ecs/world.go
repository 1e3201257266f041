// Package ecs is the simulated world: entities with stable ids, their components, the events
// that systems send each other, and the schedule that runs them sixty times a second.
//
// A world is repeatable. The same build, level, seed and inputs give the same [World.Hash], with
// or without a save on the way, as long as systems keep to three rules: whatever lasts from one
// tick to the next is a [Component], an [Event] or given to [Register]; chance comes from
// [World.Rand]; and nothing depends on the wall clock or the order of a map.
//
// A world is for one goroutine at a time. Separate worlds may run side by side.
package ecs

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/fxamacker/cbor/v2"

	"github.com/cycad-engine/cycad/ecs/asset"
)

const (
	// TickRate is the number of ticks in a second.
	TickRate = 60
	// TickSeconds is the length of a tick.
	TickSeconds = 1.0 / TickRate
	// Gravity is the acceleration of a falling thing, in metres a second squared.
	Gravity = 10.0
)

// World is the state of one game.
type World struct {
	// Level is what the world was made from.
	Level *asset.Level
	// Catalogue supplies the prefabs that are spawned in play.
	Catalogue asset.Catalogue
	// Input is what the player is doing in this tick.
	Input Input
	// Rand is the only source of chance that may affect the world.
	Rand *rand.Rand

	core    core
	source  *rand.PCG
	storage *storage
	// columns are by the index of each component, and then come the mods'. loadOrder puts first those that others rely on.
	columns, loadOrder []*column
	columnsByName      map[string]*column
	identities         *column
	matches            map[string]*match // by the key of each query
	queues             []queue           // by the index of each Event
	states             []state
	// foreign holds the saved state of mods and plugins that this world lacks, for their return.
	foreign map[string]cbor.RawMessage
	systems []scheduled
	actions actionHandlers
	running int // index of the system now stepping, or betweenTicks

	player  *asset.Prefab // nil in a world without one
	prefabs map[string]*asset.Prefab
	models  map[string]*asset.Model
	// bundled holds the name of each component that a prefab of this world has.
	bundled  map[string]bool
	removing []ID
	loading  loading
	// mission is that of a world with no player.
	mission  Mission
	progress Progress
}

// core is the saved state of the world itself.
type core struct {
	Version int    `cbor:"Version"`
	Seed    uint64 `cbor:"Seed"`
	Tick    int64  `cbor:"Tick"`
	LastID  ID     `cbor:"LastID"`
}

// NewWorld returns a world with no systems or entities. Add the systems, then call [World.Populate].
func NewWorld(level *asset.Level, catalogue asset.Catalogue, seed uint64) *World {
	const stream = 0x6379636164 // any fixed value will do
	w := &World{
		Level: level, Catalogue: catalogue,
		core:    core{Version: stateVersion, Seed: seed, LastID: PlayerID},
		source:  rand.NewPCG(seed, stream),
		storage: newStorage(),
		running: betweenTicks,

		columnsByName: map[string]*column{}, matches: map[string]*match{}, foreign: map[string]cbor.RawMessage{},
		prefabs: map[string]*asset.Prefab{}, models: map[string]*asset.Model{}, bundled: map[string]bool{},
	}
	w.Rand = rand.New(w.source)
	for _, object := range level.Objects {
		w.notePrefab(object.Prefab)
	}
	RegisterFunc(w, "world", func() (core, error) { return w.core, nil }, w.restoreCore)
	RegisterFunc(w, "random", w.source.MarshalBinary, w.source.UnmarshalBinary)
	w.registerRoster()
	w.registerComponents()
	for _, attach := range events {
		attach(w)
	}
	Register(w, "mission", &w.mission)
	Register(w, "progress", &w.progress)
	return w
}

func (w *World) restoreCore(saved core) error {
	if saved.Version > stateVersion {
		return fmt.Errorf("it is of version %d, and this Cycad reads up to %d", saved.Version, stateVersion)
	}
	w.core = saved
	return nil
}

func (w *World) registerComponents() {
	infos := slices.Clone(components)
	if library, ok := w.Catalogue.(ComponentLibrary); ok {
		infos = append(infos, library.Components()...)
	}
	for _, info := range infos {
		if w.columnsByName[info.Name] == nil {
			c := &column{world: w, info: info, byField: info.byField()}
			w.columns, w.columnsByName[info.Name] = append(w.columns, c), c
		}
	}
	w.identities = w.columns[Identities.index]
	w.identities.essential, w.columns[Transforms.index].essential = true, true
	first := []*column{w.identities, w.columns[Transforms.index], w.columns[Drawings.index], w.columns[Creatures.index]}
	w.loadOrder = slices.Concat(first, slices.DeleteFunc(slices.Clone(w.columns), func(c *column) bool { return slices.Contains(first, c) }))
	for _, c := range w.loadOrder {
		w.states = append(w.states, state{name: componentPrefix + c.info.Name, save: c.save, load: c.load})
	}
}

// Seed returns the seed that the world began with.
func (w *World) Seed() uint64 { return w.core.Seed }

// Tick returns the number of the tick that is running or has just run. The first is 1.
func (w *World) Tick() int64 { return w.core.Tick }

// Time returns the simulated seconds since the level began.
func (w *World) Time() float64 { return float64(w.core.Tick) * TickSeconds }
