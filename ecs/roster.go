package ecs

import (
	"errors"
	"fmt"
	"hash/fnv"
	"math"
	"sync"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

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
