package levels

import (
	"cmp"
	"fmt"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods/assets"
	"github.com/cycad-engine/cycad/mods/store"
)

// readPosition reads the key "position". Two numbers give the point on the ground there.
func readPosition(s *store.Source, terrain *asset.Terrain) (position geom.Vec3, onGround bool) {
	n := s.Floats("position", -tomlfile.Reach, tomlfile.Reach, 2, 3)
	if len(n) == 3 {
		return geom.V3(n[0], n[1], n[2]), false
	}
	var at geom.Vec2
	if n != nil {
		at = geom.V2(n[0], n[1])
	}
	height, over := terrain.Height(at)
	if !over && terrain != nil && n != nil {
		b := terrain.Bounds
		s.Errorf("position", "there is no ground at [%g, %g]; the terrain runs from [%g, %g] to [%g, %g]",
			at.X, at.Y, b.Min.X, b.Min.Y, b.Max.X, b.Max.Y)
	}
	return at.At(height), true
}

func readStart(s *store.Source, level *asset.Level) {
	position, onGround := readPosition(s, level.Terrain)
	if onGround {
		position.Z += asset.PelvisHeight
	}
	level.Start.Position = position
	readStartTopics(s, &level.Start)
}

// readObjects reads every [[object]], then every [[creature]].
func readObjects(s *store.Source, level *asset.Level) {
	lines := map[string]int{}
	for _, key := range []string{"object", "creature"} {
		for i, section := range s.Sections(key) {
			o := asset.Object{Name: section.String("name", fmt.Sprintf("%s #%d", key, i+1))}
			if line, taken := lines[o.Name]; taken {
				section.Errorf("name", "%q is already used on line %d", o.Name, line)
			}
			_, lines[o.Name] = section.Where("name")
			if key == "creature" {
				section.Require("species")
				o.Prefab = override(section, assets.SpeciesKind.At(section, "species"), o.Name)
			} else {
				o.Prefab = readObjectPrefab(section, o.Name)
			}
			if o.Prefab == nil {
				o.Prefab = asset.NewPrefab("") // so that the rest of the table is still checked
			}
			o.Transform = readPlace(section, o.Prefab, level.Terrain)
			section.Bool("buried", false) // it is for checkPlaces, but an editor's form must have it too
			readObjectTopics(section, &o)
			level.Objects = append(level.Objects, o)
		}
	}
}

// readObjectPrefab returns the prefab that an object names, or the one that it spells out itself.
func readObjectPrefab(s *store.Source, name string) *asset.Prefab {
	if s.Has("prefab") {
		full := s.AssetName("prefab")
		return override(s, assets.PrefabKind(s.Store, full).At(s, "prefab"), name)
	}
	if !s.Has("model") && !s.Has("generator") && !s.Has("box") && !s.Has("occluder") {
		s.Errorf("", "needs a prefab, a model or a generator")
		return nil
	}
	own := *s
	own.Name = name
	return assets.ReadPrefab(&own)
}

// override reads the keys with which an object differs from its prefab.
func override(s *store.Source, p *asset.Prefab, name string) *asset.Prefab {
	if p == nil {
		s.Quietly(func() { assets.Override(s, asset.NewPrefab(""), name) }) // so that they are not called unknown
		return nil
	}
	return assets.Override(s, p, name)
}

func readPlace(s *store.Source, p *asset.Prefab, terrain *asset.Terrain) geom.Transform {
	placement := asset.Placement{Rotation: geom.IdentityQuat(), Scale: cmp.Or(p.UsualScale, 1)}
	assets.Decode(s, &placement)
	if !s.Has("position") {
		placement.Position.OnGround = true // so that it is not also reported as buried
	} else {
		s.Check("position", terrain.CheckPlace(placement.Position))
	}
	if placement.Scale > assets.UncheckedScale {
		assets.CheckExtent(s, "scale", p, placement.Scale)
	}
	return ecs.Place(p, placement, terrain)
}
