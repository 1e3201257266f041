package ecs

import (
	"errors"
	"fmt"
	"hash/fnv"
	"math"
	"regexp"
	"slices"
	"sync"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// maxPlaces bounds the list of objects that [Arrange] makes, which has a place for every id ever given.
const maxPlaces = 1 << 22

// vacant is the prefab of a place in a level's list of objects that no object holds.
var vacant = asset.NewPrefab("")

// numbered matches the name that a level's reader gives an object that has none, and the names of its parts.
// Such a name changes as others come and go.
var numbered = regexp.MustCompile(`(^|/)(object|creature) #\d+(/|$)`)

// roster is what a save remembers of its level, so that it can be loaded into an edited one.
// How its digests are made is part of the format.
type roster struct {
	// Names, Kinds and Places describe each of the level's objects. A vacant place has kind 0.
	Names  []string `cbor:"Names"`
	Kinds  []uint32 `cbor:"Kinds"`
	Places []uint32 `cbor:"Places"`
	// Sites digests each object's prefab and where it stands on the map. Format 1 has none.
	Sites []uint32 `cbor:"Sites"`
	// Spawned holds the kind of each prefab that an entity was spawned from.
	Spawned map[string]uint32 `cbor:"Spawned"`
}

// kindOf digests what the saved state of an entity relies on in a prefab that goes by a name.
func kindOf(prefab *asset.Prefab, name string) uint32 {
	if prefab == nil || prefab == vacant {
		return 0
	}
	joints, boxes := 0, len(BoxesOf(prefab))
	if model := ModelOf(prefab); model != nil {
		joints = len(model.Joints)
	}
	digest := fnv.New32a()
	fmt.Fprintln(digest, name, joints, boxes, Bodies.In(prefab) != nil, Guns.In(prefab) != nil, Creatures.In(prefab) != nil)
	if build := Builds.In(prefab); build != nil && build.Rig != nil {
		fmt.Fprintln(digest, len(build.Rig.Legs))
	}
	return max(1, digest.Sum32())
}

// kindAs is the kind that an object would have under another name. One that spells out its own prefab lends that its name.
func kindAs(object *asset.Object, name string) uint32 {
	if object.Prefab != nil && object.Prefab.Name != object.Name {
		name = object.Prefab.Name
	}
	return kindOf(object.Prefab, name)
}

// digestOf digests a text and some numbers to hundredths, since processors differ in a generator's last bits.
func digestOf(text string, numbers ...float64) uint32 {
	digest := fnv.New32a()
	fmt.Fprint(digest, text)
	for _, number := range numbers {
		fmt.Fprintln(digest, int64(math.Round(100*number)))
	}
	return digest.Sum32()
}

func placeOf(at geom.Transform) uint32 {
	p, r := at.Position, at.Rotation
	return digestOf("", p.X, p.Y, p.Z, r.X, r.Y, r.Z, r.W, at.Scale)
}

// placeOnTerrain is the place that an object has if it stands on the terrain, as in format 1 it did under any floor.
func placeOnTerrain(object *asset.Object, terrain *asset.Terrain) uint32 {
	at := object.Transform
	return placeOf(Place(object.Prefab, asset.Placement{Position: geom.OnGround(at.Position.X, at.Position.Y), Rotation: at.Rotation, Scale: at.Scale}, terrain))
}

// siteOf leaves out the height and the turn, which change with the ground and with the thing's size.
func siteOf(object *asset.Object) uint32 {
	what := ""
	if object.Prefab != nil && object.Prefab.Name != object.Name {
		what = object.Prefab.Name
	}
	return digestOf(what, object.Transform.Position.X, object.Transform.Position.Y)
}

func (w *World) registerRoster() {
	ofLevel := sync.OnceValue(func() (r roster) {
		for i := range w.Level.Objects {
			object := &w.Level.Objects[i]
			r.Names, r.Kinds = append(r.Names, object.Name), append(r.Kinds, kindAs(object, object.Name))
			r.Places, r.Sites = append(r.Places, placeOf(object.Transform)), append(r.Sites, siteOf(object))
		}
		return r
	})
	RegisterFunc(w, "roster",
		func() (roster, error) {
			r := ofLevel()
			r.Spawned = map[string]uint32{}
			for id, identity := range Identities.All(w) {
				if _, known := r.Spawned[identity.Prefab]; identity.Prefab != "" && !known {
					r.Spawned[identity.Prefab] = spawnedKind(w.Prefab(id))
				}
			}
			return r, nil
		},
		func(saved roster) error { w.loading.saved = saved; return saved.check() })
}

func spawnedKind(prefab *asset.Prefab) uint32 {
	if prefab == nil {
		return 0
	}
	return kindOf(prefab, prefab.Name)
}

func (r roster) check() error {
	if len(r.Kinds) != len(r.Names) || len(r.Places) != len(r.Names) || len(r.Sites) != 0 && len(r.Sites) != len(r.Names) {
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
	places := then.match(level.Objects, level.Terrain)
	unchanged := len(places) == len(then.Names)
	for i, place := range places {
		unchanged = unchanged && place == i
	}
	if unchanged {
		return level, nil
	}
	count := len(then.Names)
	if slices.Contains(places, unmatched) {
		count = max(count, int(saved.World.LastID)-int(PlayerID))
	}
	if count > maxPlaces {
		return nil, fmt.Errorf("the level has changed, and the save has used %d ids, over the limit of %d for that", count, maxPlaces)
	}
	return rearranged(level, places, count), nil
}

// unmatched is the place of an object that the roster lacks.
const unmatched = -1

// match returns each object's place in the roster. An object is known by its kind and its name or, failing a name,
// by its kind and where it was placed. Those that are alike in all of that pair off in order.
func (r roster) match(objects []asset.Object, terrain *asset.Terrain) []int {
	places, taken := slices.Repeat([]int{unmatched}, len(objects)), make([]bool, len(r.Names))
	pair := func(then func(place int) string, now func(*asset.Object) string) {
		// maxRivals bounds the entries of other kinds that are passed over at one place, and so the time.
		const maxRivals = 64
		waiting := map[string][]int{}
		for place := range r.Names {
			if key := then(place); !taken[place] && r.Kinds[place] != 0 && key != "" {
				waiting[key] = append(waiting[key], place)
			}
		}
		for i := range objects {
			if places[i] != unmatched {
				continue
			}
			key := now(&objects[i])
			queue := waiting[key]
			n := slices.IndexFunc(queue[:min(len(queue), maxRivals)], func(place int) bool { return kindAs(&objects[i], r.Names[place]) == r.Kinds[place] })
			if n >= 0 {
				places[i], taken[queue[n]] = queue[n], true
				copy(queue[1:], queue[:n])
				waiting[key] = queue[1:]
			}
		}
	}
	pair(func(place int) string { return nameKey(r.Names[place]) }, func(o *asset.Object) string { return nameKey(o.Name) })
	if len(r.Sites) == 0 {
		pair(func(place int) string { return fmt.Sprint(r.Places[place]) }, func(o *asset.Object) string { return fmt.Sprint(placeOf(o.Transform)) })
		pair(func(place int) string { return fmt.Sprint(r.Places[place]) }, func(o *asset.Object) string { return fmt.Sprint(placeOnTerrain(o, terrain)) })
		return places
	}
	pair(func(place int) string { return fmt.Sprint(r.Sites[place], r.Places[place]) }, func(o *asset.Object) string { return fmt.Sprint(siteOf(o), placeOf(o.Transform)) })
	pair(func(place int) string { return fmt.Sprint(r.Sites[place]) }, func(o *asset.Object) string { return fmt.Sprint(siteOf(o)) })
	return places
}

// isSited reports whether an object stands where one of the roster did, but for its height.
func (r roster) isSited(index int, object *asset.Object, terrain *asset.Terrain) bool {
	if len(r.Sites) == 0 {
		return placeOnTerrain(object, terrain) == r.Places[index]
	}
	return siteOf(object) == r.Sites[index]
}

// nameKey returns a name to match by, or nothing for one that is only a number.
func nameKey(name string) string {
	if numbered.MatchString(name) {
		return ""
	}
	return "=" + name
}

// rearranged copies a level with its objects in the given places, of count, or else after those.
func rearranged(level *asset.Level, places []int, count int) *asset.Level {
	vacancy := asset.Object{Prefab: vacant, Transform: geom.Identity()}
	arranged := *level
	arranged.Objects = slices.Repeat([]asset.Object{vacancy}, count)
	for i, object := range level.Objects {
		if places[i] == unmatched {
			places[i] = len(arranged.Objects)
			arranged.Objects = append(arranged.Objects, vacancy)
		}
		arranged.Objects[places[i]] = object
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
