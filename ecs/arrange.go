package ecs

import (
	"fmt"
	"regexp"
	"slices"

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
