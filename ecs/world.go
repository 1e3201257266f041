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
	"sync"

	"github.com/yohamta/donburi"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// TickRate is the number of ticks in a second.
	TickRate = 60
	// TickSeconds is the length of a tick.
	TickSeconds = 1.0 / TickRate
	// Gravity is the acceleration of a falling thing, in metres a second squared.
	Gravity = 10.0
)

// ID names an entity for the life of its world, across saves. Ids are never reused.
type ID uint32

const (
	// None is no entity. In a contact or a ray hit it stands for terrain and scattered scenery.
	None ID = 0
	// PlayerID is the player. The level's objects follow in order: see [ObjectID].
	PlayerID ID = 1
)

// ObjectID returns the id of the level's object with the given index.
func ObjectID(index int) ID { return PlayerID + 1 + ID(index) }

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

	core     core
	source   *rand.PCG
	entities donburi.World
	handles  map[ID]donburi.Entity
	columns  []column // by the index of each Component
	queues   []queue  // by the index of each Event
	states   []state
	systems  []System
	actions  actionHandlers
	running  int // index of the system now stepping, or betweenTicks

	// While a save is loading, saved describes its level, and lost lists the entities that this one cannot hold.
	saved roster
	lost  []ID
}

// core is the saved state of the world itself.
type core struct {
	Seed   uint64 `cbor:"Seed"`
	Tick   int64  `cbor:"Tick"`
	LastID ID     `cbor:"LastID"`
}

// newWorldLock guards the counter that donburi shares between worlds.
var newWorldLock sync.Mutex

func newEntities() donburi.World {
	newWorldLock.Lock()
	defer newWorldLock.Unlock()
	return donburi.NewWorld()
}

// NewWorld returns a world with no systems or entities. Add the systems, then call [World.Populate].
func NewWorld(level *asset.Level, catalogue asset.Catalogue, seed uint64) *World {
	const stream = 0x6379636164 // any fixed value will do
	w := &World{
		Level: level, Catalogue: catalogue,
		core:     core{Seed: seed},
		source:   rand.NewPCG(seed, stream),
		entities: newEntities(),
		handles:  map[ID]donburi.Entity{},
		running:  betweenTicks,
	}
	w.Rand = rand.New(w.source)
	Register(w, "world", &w.core)
	RegisterFunc(w, "random", w.source.MarshalBinary, w.source.UnmarshalBinary)
	w.registerRoster()
	for _, attach := range declared {
		attach(w)
	}
	return w
}

// Seed returns the seed that the world began with.
func (w *World) Seed() uint64 { return w.core.Seed }

// Tick returns the number of the tick that is running or has just run. The first is 1.
func (w *World) Tick() int64 { return w.core.Tick }

// Time returns the simulated seconds since the level began.
func (w *World) Time() float64 { return float64(w.core.Tick) * TickSeconds }

// Populate creates the player and the level's objects, then shows each to every system.
func (w *World) Populate() {
	start := w.Level.Start
	w.create(Identity{Name: "Player"}, geom.Pose(start.Position, geom.Yaw(start.Heading)))
	for _, id := range append([]ID{PlayerID}, w.createObjects()...) {
		w.announce(id)
	}
}

// createObjects creates those of the level's objects whose ids have yet to be given out.
func (w *World) createObjects() (created []ID) {
	for ObjectID(len(w.Level.Objects)-1) > w.core.LastID {
		object := w.Object(w.core.LastID + 1)
		if object == nil {
			w.core.LastID++
			continue
		}
		id := w.create(Identity{Name: object.Name}, object.Transform)
		if object.Hidden {
			Appearances.Set(w, id, Appearance{Hidden: true})
		}
		created = append(created, id)
	}
	return created
}

// Spawn creates an entity from a prefab or species in the catalogue.
func (w *World) Spawn(prefab, name string, at geom.Transform) (ID, error) {
	if w.Catalogue == nil {
		return None, fmt.Errorf("cannot spawn %q: this world has no catalogue", prefab)
	}
	if !at.Finite() || at.Scale <= 0 {
		return None, fmt.Errorf("cannot spawn %q: its place must be finite and its scale above 0", prefab)
	}
	if _, err := w.Catalogue.Prefab(prefab); err != nil {
		return None, err
	}
	id := w.create(Identity{Name: name, Prefab: prefab}, at)
	w.announce(id)
	return id, nil
}

func (w *World) create(identity Identity, at geom.Transform) ID {
	w.core.LastID++
	id := w.core.LastID
	Identities.Set(w, id, identity)
	Transforms.Set(w, id, at)
	return id
}

func (w *World) announce(id ID) {
	for _, system := range w.systems {
		if system.Spawned != nil {
			system.Spawned(id)
		}
	}
}

// Remove takes an entity out of the world for good. It is safe inside a loop over components,
// and does nothing to the player or to an entity that is gone.
func (w *World) Remove(id ID) {
	if id == PlayerID || !w.Exists(id) {
		return
	}
	for _, system := range slices.Backward(w.systems) {
		if system.Removed != nil {
			system.Removed(id)
		}
	}
	for _, c := range w.columns {
		c.forget(id)
	}
	w.entities.Remove(w.handles[id])
	delete(w.handles, id)
}

// Exists reports whether the entity is in the world.
func (w *World) Exists(id ID) bool { return Identities.Get(w, id) != nil }

// Name returns the entity's name, or nothing if it is gone.
func (w *World) Name(id ID) string {
	if identity := Identities.Get(w, id); identity != nil {
		return identity.Name
	}
	return ""
}

// Find returns the oldest entity with the given name, or [None]. It searches them all, so keep the id.
func (w *World) Find(name string) ID {
	for id, identity := range Identities.All(w) {
		if identity.Name == name {
			return id
		}
	}
	return None
}

// Object returns the level's object that the entity began as, or nil.
func (w *World) Object(id ID) *asset.Object {
	if index := int(id) - int(ObjectID(0)); index >= 0 && index < len(w.Level.Objects) && w.Level.Objects[index].Prefab != vacant {
		return &w.Level.Objects[index]
	}
	return nil
}

// Prefab returns the kind of thing that the entity is. The player has none.
func (w *World) Prefab(id ID) *asset.Prefab {
	if object := w.Object(id); object != nil {
		return object.Prefab
	}
	if _, lost := slices.BinarySearch(w.lost, id); lost {
		return vacant
	}
	identity := Identities.Get(w, id)
	if identity == nil || identity.Prefab == "" || w.Catalogue == nil {
		return nil
	}
	prefab, _ := w.Catalogue.Prefab(identity.Prefab) // Spawn refuses a name that gives an error, and Load drops it
	return prefab
}
