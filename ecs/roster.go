package ecs

import (
	"errors"
	"fmt"
	"hash/fnv"
	"math"
	"slices"
	"sync"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// maxPlaces bounds the list of objects that [Arrange] makes, which has a place for every id ever given.
const maxPlaces = 1 << 22

// vacant is the prefab of a place in a level's list of objects that no object holds.
var vacant = &asset.Prefab{}

// roster is what a save remembers of its level, so that it can be loaded into an edited one.
// How its digests are made is part of the format.
type roster struct {
	// Names, Kinds and Places describe each of the level's objects. A vacant place has kind 0.
	Names  []string `cbor:"Names"`
	Kinds  []uint32 `cbor:"Kinds"`
	Places []uint32 `cbor:"Places"`
	// Spawned holds the kind of each prefab that an entity was spawned from.
	Spawned map[string]uint32 `cbor:"Spawned"`
}

// Changes names what a save had otherwise than the level and mods that it was loaded into.
type Changes struct {
	// Dropped are gone, or are now another kind of thing, and were left out.
	Dropped []string
	// Added are new, and start afresh.
	Added []string
	// Remade have other joints, legs or boxes now. Each was made anew, with the place, health and rounds that it had.
	Remade []string
	// Moved now start elsewhere, and were put there since they had not left their old places.
	Moved []string
}

// kindOf digests what the saved state of an entity relies on in its prefab.
func kindOf(prefab *asset.Prefab) uint32 {
	if prefab == nil || prefab == vacant {
		return 0
	}
	joints := 0
	if prefab.Model != nil {
		joints = len(prefab.Model.Joints)
	}
	digest := fnv.New32a()
	fmt.Fprintln(digest, prefab.Name, joints, len(prefab.Boxes), prefab.Loose, prefab.Gun != nil, prefab.Species != nil)
	if prefab.Species != nil && prefab.Species.Build.Rig != nil {
		fmt.Fprintln(digest, len(prefab.Species.Build.Rig.Legs))
	}
	return max(1, digest.Sum32())
}

// placeOf digests a transform to hundredths, since processors differ in a generator's last bits.
func placeOf(at geom.Transform) uint32 {
	p, r := at.Position, at.Rotation
	digest := fnv.New32a()
	for _, number := range [...]float64{p.X, p.Y, p.Z, r.X, r.Y, r.Z, r.W, at.Scale} {
		fmt.Fprintln(digest, int64(math.Round(100*number)))
	}
	return digest.Sum32()
}

func (w *World) registerRoster() {
	ofLevel := sync.OnceValue(func() (r roster) {
		for _, object := range w.Level.Objects {
			r.Names = append(r.Names, object.Name)
			r.Kinds, r.Places = append(r.Kinds, kindOf(object.Prefab)), append(r.Places, placeOf(object.Transform))
		}
		return r
	})
	RegisterFunc(w, "roster",
		func() (roster, error) {
			r := ofLevel()
			r.Spawned = map[string]uint32{}
			for id, identity := range Identities.All(w) {
				if _, known := r.Spawned[identity.Prefab]; identity.Prefab != "" && !known {
					r.Spawned[identity.Prefab] = kindOf(w.Prefab(id))
				}
			}
			return r, nil
		},
		func(saved roster) error { w.saved = saved; return saved.check() })
}

func (r roster) check() error {
	if len(r.Kinds) != len(r.Names) || len(r.Places) != len(r.Names) {
		return errors.New("its lists of objects differ in length")
	}
	return nil
}

// Arrange returns the level from which to make a world that is to load a save. That is the level
// itself if it has the objects that it had then. Otherwise it is a copy in which each object keeps
// its saved id, new ones come after all saved ids, and the places between are vacant.
func Arrange(level *asset.Level, save []byte) (*asset.Level, error) {
	var saved struct {
		World  core    `cbor:"world"`
		Roster *roster `cbor:"roster"`
	}
	if err := decoding.Unmarshal(save, &saved); err != nil {
		return nil, fmt.Errorf("reading the saved state: %w", err)
	}
	then := saved.Roster
	if then == nil {
		return level, nil
	}
	if err := then.check(); err != nil {
		return nil, fmt.Errorf("reading the saved state: %w", err)
	}
	places, same := then.match(level.Objects)
	if same {
		return level, nil
	}
	count := len(then.Names)
	if slices.Contains(places, -1) {
		count = max(count, int(saved.World.LastID)-int(PlayerID))
	}
	if count > maxPlaces {
		return nil, fmt.Errorf("the level has changed, and the save has used %d ids, over the limit of %d for that", count, maxPlaces)
	}
	return rearranged(level, places, count), nil
}

// match returns each object's place in the roster or -1, and whether the two lists are alike.
// Objects of one name and kind pair off in order.
func (r roster) match(objects []asset.Object) (places []int, same bool) {
	type key struct {
		name string
		kind uint32
	}
	waiting := map[key][]int{}
	for i, name := range r.Names {
		k := key{name, r.Kinds[i]}
		waiting[k] = append(waiting[k], i)
	}
	same = len(objects) == len(r.Names)
	for i, object := range objects {
		k, place := key{object.Name, kindOf(object.Prefab)}, -1
		if queue := waiting[k]; len(queue) > 0 {
			place, waiting[k] = queue[0], queue[1:]
		}
		places, same = append(places, place), same && place == i
	}
	return places, same
}

// rearranged copies a level with its objects in the given places, of count, or else after those.
func rearranged(level *asset.Level, places []int, count int) *asset.Level {
	vacancy := asset.Object{Prefab: vacant, Transform: geom.Identity()}
	arranged := *level
	arranged.Objects = slices.Repeat([]asset.Object{vacancy}, count)
	for i, object := range level.Objects {
		if places[i] < 0 {
			places[i] = len(arranged.Objects)
			arranged.Objects = append(arranged.Objects, vacancy)
		}
		arranged.Objects[places[i]] = object
	}
	if len(arranged.Objects) > count {
		// Systems take the last object's arrival for the start of the level, which must not come again.
		arranged.Objects = append(arranged.Objects, vacancy)
	}
	arranged.Links = slices.Clone(level.Links)
	for i := range arranged.Links {
		for _, end := range []*int{&arranged.Links[i].Object, &arranged.Links[i].Other} {
			if *end >= 0 && *end < len(places) {
				*end = places[*end]
			}
		}
	}
	return &arranged
}

// compareWithLevel finds the loaded entities that are lost, and moves those that the level has moved.
func (w *World) compareWithLevel() (changes Changes) {
	for id, identity := range Identities.All(w) {
		index, object := int(id)-int(ObjectID(0)), w.Object(id)
		kind, noted := w.saved.Spawned[identity.Prefab]
		switch at := Transforms.Get(w, id); {
		case id == PlayerID:
		case w.Prefab(id) == nil, noted && kind != kindOf(w.Prefab(id)):
			w.lost, changes.Dropped = append(w.lost, id), append(changes.Dropped, identity.Name)
		case object != nil && index < len(w.saved.Places) && at != nil && *at != object.Transform:
			if then := w.saved.Places[index]; then != placeOf(object.Transform) && then == placeOf(*at) {
				*at, changes.Moved = object.Transform, append(changes.Moved, identity.Name)
			}
		}
	}
	return changes
}
