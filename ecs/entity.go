package ecs

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// ID names an entity for the life of its world, across saves. Ids are never reused.
type ID uint32

const (
	// None is no entity. In a contact or a ray hit it stands for terrain and scattered scenery.
	None ID = 0
	// PlayerID is the player, if the world has one. The level's objects follow in order: see [ObjectID].
	PlayerID ID = 1
)

// ObjectID returns the id of the level's object with the given index.
func ObjectID(index int) ID { return PlayerID + 1 + ID(index) }

// AddPlayer makes [World.Populate] create the player, at the level's start and with these components.
func (w *World) AddPlayer(bundle ...asset.Component) {
	w.player = asset.NewPrefab("", bundle...)
	w.notePrefab(w.player)
}

// Populate creates the player and the level's objects, shows each to every system, and starts the systems.
func (w *World) Populate() {
	var created []ID
	if start := w.Level.Start; w.player != nil {
		w.create(PlayerID, Identity{Name: asset.PlayerName}, geom.Pose(start.Position, geom.Yaw(start.Heading)), nil)
		created = append(created, PlayerID)
	}
	for _, id := range append(created, w.createObjects()...) {
		w.announce(id)
	}
	for _, system := range w.systems {
		if system.Start != nil {
			system.Start()
		}
	}
}

// createObjects creates those of the level's objects whose ids have yet to be given out.
func (w *World) createObjects() (created []ID) {
	for ObjectID(len(w.Level.Objects)-1) > w.core.LastID {
		id := w.nextID()
		if object := w.Object(id); object != nil {
			w.create(id, Identity{Name: object.Name}, object.Transform, nil)
			created = append(created, id)
		}
	}
	return created
}

// Create makes an entity from components, with no prefab. The name need not be unique.
func (w *World) Create(name string, at geom.Transform, bundle ...asset.Component) (ID, error) {
	return w.spawn(Identity{Name: name}, at, bundle)
}

// Spawn makes an entity from a prefab or species in the catalogue. Any components given are added to its bundle,
// or take the place of those in it.
func (w *World) Spawn(prefab, name string, at geom.Transform, bundle ...asset.Component) (ID, error) {
	if _, err := w.FindPrefab(prefab); err != nil {
		return None, err
	}
	return w.spawn(Identity{Name: name, Prefab: prefab}, at, bundle)
}

func (w *World) spawn(identity Identity, at geom.Transform, bundle asset.Bundle) (ID, error) {
	what := identity.Prefab
	if what == "" {
		what = identity.Name
	}
	if !at.Finite() || at.Scale <= 0 {
		return None, fmt.Errorf("cannot spawn %q: its place must be finite and its scale above 0", what)
	}
	for _, given := range bundle {
		if c := w.Component(given.Name); c == nil || reflect.TypeOf(given.Value) != reflect.PointerTo(c.GoType) {
			return None, fmt.Errorf("cannot spawn %q: this world has no component %q of type %T", what, given.Name, given.Value)
		}
	}
	if ObjectID(len(w.Level.Objects)-1) > w.core.LastID {
		return None, fmt.Errorf("cannot spawn %q before the level stands: do it in a system's Start", what)
	}
	id := w.nextID()
	w.create(id, identity, at, bundle)
	w.announce(id)
	return id, nil
}

func (w *World) nextID() ID {
	w.core.LastID++
	return w.core.LastID
}

// create gives a new entity all that its files and the bundle say. No hook runs.
func (w *World) create(id ID, identity Identity, at geom.Transform, bundle asset.Bundle) {
	w.columns[Identities.index].put(id, reflect.ValueOf(identity))
	w.columns[Transforms.index].put(id, reflect.ValueOf(at))
	for _, column := range w.loadOrder {
		value := bundle.Get(column.info.Name)
		if value == nil && column.info.derive == nil && !column.essential {
			value = w.original(column.info, id)
		}
		if value != nil {
			column.put(id, reflect.ValueOf(value).Elem())
		}
	}
}

// announce shows a new entity to each system in turn.
func (w *World) announce(id ID) {
	for _, system := range w.systems {
		for _, o := range system.observers {
			o.notify(id)
		}
		if system.Spawned != nil && w.Exists(id) {
			system.Spawned(id)
		}
	}
}

// Remove takes an entity out of the world for good. It is safe inside a loop over components,
// and does nothing to the player or to an entity that is gone.
func (w *World) Remove(id ID) {
	if id == PlayerID || !w.Exists(id) || slices.Contains(w.removing, id) {
		return
	}
	w.removing = append(w.removing, id)
	for _, system := range slices.Backward(w.systems) {
		if system.Removed != nil {
			system.Removed(id)
		}
	}
	w.removing = w.removing[:len(w.removing)-1]
	w.storage.destroy(id)
	for _, column := range w.columns {
		if column.find(id) != nil {
			column.forget(id)
		}
	}
	for _, system := range slices.Backward(w.systems) {
		for _, o := range system.observers {
			o.notify(id)
		}
	}
}

// Exists reports whether the entity is in the world.
func (w *World) Exists(id ID) bool { return w.identities.find(id) != nil }
