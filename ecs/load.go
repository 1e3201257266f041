package ecs

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/fxamacker/cbor/v2"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// Changes names what a save had otherwise than the level and mods that it was loaded into.
type Changes struct {
	// Dropped are gone, or are now another kind of thing, and were left out.
	Dropped []string
	// Added are new, and start afresh.
	Added []string
	// Remade have other joints, legs or boxes now. Each was made anew, with what play had changed in it.
	Remade []string
	// Moved now start elsewhere, and were put there since they had not left their old places.
	Moved []string

	// Heirs gives the entity that took the place of each that was remade, by its old id.
	Heirs map[ID]ID
	// Created lists the entities that are added or remade, and Relocated those that are moved.
	Created, Relocated []ID
}

// loading is what a world knows while a save is being loaded into it.
type loading struct {
	world *World
	// saved describes the save's level, and lost lists the entities that this one cannot hold.
	saved roster
	lost  []ID
	// successors gives the level's object, if any, that is to take the place of a lost one.
	successors map[ID]ID
	// inheritance holds the rows of each lost entity.
	inheritance map[ID]map[*column]row
	// gained lists the components that the files now give, and that the save knows nothing of.
	gained []gain
}

type gain struct {
	column *column
	id     ID
}

// Load replaces the world's state with what [World.Save] returned for the same level.
// Parts that no system has registered are kept for the next save. After an error, discard the world.
func (w *World) Load(data []byte) error {
	_, err := w.Reconcile(data)
	return err
}

// Reconcile is [World.Load] for a level and mods that may have changed since the save, in a world that was made
// from what [Arrange] returned. Systems hear Loaded, while each entity that is to be dropped lacks what its files
// gave it. Then, as in play, those are removed, new objects are spawned, and components that are new are added.
func (w *World) Reconcile(data []byte) (Changes, error) {
	w.loading = loading{world: w, inheritance: map[ID]map[*column]row{}}
	defer func() { w.loading = loading{} }()
	if err := w.loadParts(data); err != nil {
		return Changes{}, err
	}
	changes := Changes{Heirs: map[ID]ID{}}
	if err := w.compareWithLevel(&changes); err != nil {
		return Changes{}, err
	}
	for _, system := range w.systems {
		if system.Loaded != nil {
			system.Loaded()
		}
		for _, o := range system.observers {
			o.arm()
		}
	}
	changes.Created = w.createObjects() // before any system can spawn something and take their ids
	w.replaceLost(&changes)
	for _, g := range w.loading.gained {
		if original := w.original(g.column.info, g.id); original != nil && g.column.find(g.id) == nil {
			g.column.info.SetValue(w, g.id, original)
		}
	}
	return changes, nil
}

func (w *World) loadParts(data []byte) error {
	var parts map[string]cbor.RawMessage
	if err := decoding.Unmarshal(data, &parts); err != nil {
		return fmt.Errorf("reading the saved state: %w", err)
	}
	w.clear()
	for _, s := range w.states {
		part, saved := parts[s.name]
		delete(parts, s.name)
		if saved || strings.HasPrefix(s.name, componentPrefix) {
			if err := s.load(part); err != nil {
				return fmt.Errorf("loading %s: %w", s.name, err)
			}
		}
	}
	w.core.Version = stateVersion
	for name, part := range parts {
		if !strings.HasPrefix(name, eventPrefix) {
			w.foreign[name] = part
		}
	}
	return nil
}

// clear removes every entity and event. No hook runs until the observers are armed again.
func (w *World) clear() {
	for _, id := range slices.Backward(w.identities.ids) {
		w.storage.destroy(id)
	}
	for _, c := range w.columns {
		c.ids, c.values, c.pages = nil, nil, nil
		for _, o := range c.observers {
			o.mute()
		}
	}
	for _, m := range w.matches {
		m.ids = nil
	}
	for _, q := range w.queues {
		q.reset()
	}
	clear(w.foreign)
}

// original is [World.original], but for giving a lost entity the place of its successor, or any place at all.
func (l *loading) original(c *column, id ID) any {
	if c.info != Transforms.ComponentInfo || !l.isLost(id) {
		return l.world.original(c.info, id)
	}
	if successor := l.world.Object(l.successors[id]); successor != nil {
		return &successor.Transform
	}
	return new(geom.Identity())
}

// noteUnmentioned deals with a component that the save says nothing of, for one entity.
func (l *loading) noteUnmentioned(c *column, id ID) {
	w := l.world
	if c.info.derive == nil && c.info.place == nil && !w.bundled[c.info.Name] {
		return
	}
	switch original := w.original(c.info, id); {
	case original == nil || c.essential:
	case w.core.Version == 0 && !strings.Contains(c.info.Name, ":"):
		// Format 1 kept these in the prefab, so the entity has had them all along.
		c.put(id, reflect.ValueOf(original).Elem())
	default:
		l.gained = append(l.gained, gain{c, id})
	}
}

// compareWithLevel checks what systems take for granted of the loaded entities, and moves and renames those that the level has.
func (w *World) compareWithLevel(changes *Changes) error {
	if w.player != nil && !w.Exists(PlayerID) {
		return errors.New("the save has no player, and this game needs one")
	}
	then := w.loading.saved
	for id, identity := range Identities.All(w) {
		index, object, at := int(id)-int(ObjectID(0)), w.Object(id), Transforms.Get(w, id)
		if at == nil || !at.Finite() {
			return fmt.Errorf("the save gives %q no finite place", identity.Name)
		}
		if object == nil {
			continue
		}
		if index >= len(then.Names) {
			if object.Name != identity.Name {
				return fmt.Errorf("the save has %q where the level has %q", identity.Name, object.Name)
			}
			continue
		}
		place := placeOf(object.Transform)
		if object.Name != then.Names[index] && place != then.Places[index] && !then.isSited(index, object, w.Level.Terrain) {
			return fmt.Errorf("the save has %q where the level has %q", then.Names[index], object.Name)
		}
		if identity.Name == then.Names[index] {
			identity.Name = object.Name
		}
		if place != then.Places[index] && (*at == object.Transform || placeOf(*at) == then.Places[index]) {
			*at, changes.Moved, changes.Relocated = object.Transform, append(changes.Moved, identity.Name), append(changes.Relocated, id)
		}
	}
	return nil
}
