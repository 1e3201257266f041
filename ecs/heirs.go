package ecs

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// An entity whose prefab has changed too much for its saved state is lost. A new one, its heir, takes over what play changed in it.

// findLost notes, once the identities are loaded, the entities that the level and mods can no longer hold,
// and the new objects that may take their places.
func (l *loading) findLost() {
	w, then := l.world, l.saved
	successorKey := func(name string, site uint32) string {
		if key := nameKey(name); key != "" {
			return key
		}
		return fmt.Sprint(site)
	}
	newcomers := map[string]ID{}
	for id := ObjectID(len(w.Level.Objects) - 1); id > w.core.LastID && id > PlayerID; id-- {
		if object := w.Object(id); object != nil {
			newcomers[successorKey(object.Name, siteOf(object))] = id
		}
	}
	l.successors = map[ID]ID{}
	for id, identity := range Identities.All(w) {
		index := int(id) - int(ObjectID(0))
		if wasObject := index >= 0 && index < len(then.Kinds) && then.Kinds[index] != 0; wasObject && w.Object(id) == nil {
			var site uint32
			if len(then.Sites) > 0 {
				site = then.Sites[index]
			}
			key := successorKey(then.Names[index], site)
			l.lost, l.successors[id] = append(l.lost, id), newcomers[key]
			delete(newcomers, key)
		} else if kind, noted := then.Spawned[identity.Prefab]; identity.Prefab != "" && (w.Prefab(id) == nil || noted && kind != spawnedKind(w.Prefab(id))) {
			l.lost = append(l.lost, id)
		}
	}
}

func (l *loading) isLost(id ID) bool {
	_, lost := slices.BinarySearch(l.lost, id)
	return lost
}

// keepForHeir remembers a row of a lost entity.
func (l *loading) keepForHeir(c *column, r row) {
	if l.inheritance[r.ID] == nil {
		l.inheritance[r.ID] = map[*column]row{}
	}
	l.inheritance[r.ID][c] = r
}

// replaceLost removes the lost entities, announces the new ones, and hands on what play changed where one succeeds another.
func (w *World) replaceLost(changes *Changes) {
	l := &w.loading
	identities, places := make([]Identity, len(l.lost)), make([]geom.Transform, len(l.lost))
	for i, id := range l.lost {
		if w.Exists(id) { // a system may have removed it with another
			identities[i], places[i] = *Identities.Get(w, id), *Transforms.Get(w, id)
			w.Remove(id)
		}
	}
	for _, id := range changes.Created {
		w.announce(id)
	}
	isHeir := map[ID]bool{}
	for i, id := range l.lost {
		heir := l.successors[id]
		if identities[i].Prefab != "" {
			heir, _ = w.Spawn(identities[i].Prefab, identities[i].Name, places[i]) // it fails if the prefab has gone
		} else if !l.sameSort(id, heir) {
			heir = None
		}
		if heir == None {
			changes.Dropped = append(changes.Dropped, identities[i].Name)
			continue
		}
		l.migrateToHeir(id, heir)
		changes.Remade, changes.Heirs[id], isHeir[heir] = append(changes.Remade, w.Name(heir)), heir, true
	}
	for _, id := range changes.Created {
		if !isHeir[id] {
			changes.Added = append(changes.Added, w.Name(id))
		}
	}
}

// sameSort reports whether a lost entity and another are both fixed, both loose or both animals.
func (l *loading) sameSort(old, heir ID) bool {
	w := l.world
	for _, c := range []*ComponentInfo{Bodies.ComponentInfo, Walkers.ComponentInfo} {
		if r, had := l.inheritance[old][w.column(c)]; (had && !r.Gone) != c.Has(w, heir) {
			return false
		}
	}
	return w.Exists(heir)
}

// migrateToHeir repeats on an heir what play did to the public components of the entity that it succeeds, and hands
// on those of mods and programs. The built-in systems' own state starts afresh, and the place is left to physics.
func (l *loading) migrateToHeir(old, heir ID) {
	w := l.world
	for _, c := range w.loadOrder {
		r, had := l.inheritance[old][c]
		carries := c.info.InFiles() || c.info.derive != nil || c.info.place != nil || strings.Contains(c.info.Name, ":")
		if !had || !carries || c.essential {
			continue
		}
		if r.Gone {
			c.info.Remove(w, heir)
			continue
		}
		value := c.info.Value(w, heir)
		if value == nil && r.Value != nil {
			value = c.info.New()
		}
		if value != nil && c.apply(r, reflect.ValueOf(value).Elem()) == nil {
			if body, isBody := value.(*Body); isBody {
				body.Asleep, body.Still = false, 0 // it has another shape to settle on
			}
			c.info.SetValue(w, heir, value)
		}
	}
}
