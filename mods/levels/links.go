package levels

import (
	"maps"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/schema"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods/assets"
	"github.com/cycad-engine/cycad/mods/store"
)

// readLinks reads every [[link]].
func readLinks(s *store.Source, level *asset.Level) {
	sections := s.Sections("link")
	if len(sections) == 0 {
		return
	}
	indices := make(map[string]int, len(level.Objects))
	for i, o := range level.Objects {
		indices[o.Name] = i
	}
	for _, section := range sections {
		level.Links = append(level.Links, readLink(section, level, indices))
	}
}

func readLink(s *store.Source, level *asset.Level, indices map[string]int) asset.Link {
	s.Require("object")
	find := func(key string) (int, asset.Object) {
		name := s.String(key, "")
		s.DescribeNames(key, "thing")
		i, found := indices[name]
		if found && level.Objects[i].Prefab.Species == nil {
			return i, level.Objects[i]
		}
		if s.Has(key) {
			s.Errorf(key, "there is no [[object]] named %q%s", name, tomlfile.Suggest(name, slices.Sorted(maps.Keys(indices))))
		}
		return asset.ToWorld, asset.Object{Prefab: &asset.Prefab{}, Transform: geom.Identity()}
	}
	index, object := find("object")
	other, _ := find("to")
	if index != asset.ToWorld && !object.Prefab.Loose {
		s.Errorf("object", "%q is fixed; only a thing with loose = true can be linked", object.Name)
	}
	if index != asset.ToWorld && index == other {
		s.Errorf("to", "%q cannot be linked to itself", object.Name)
	}
	return asset.Link{Name: s.String("name", object.Name), Object: index, Other: other, Coupling: readCoupling(s, object)}
}

// readCoupling reads how a link holds an object.
func readCoupling(s *store.Source, object asset.Object) asset.Coupling {
	keys, mass, scale := schema.Default[asset.LinkKeys](), 0.0, object.Transform.Scale
	assets.Decode(s, &keys)
	if body := ecs.Bodies.In(object.Prefab); body != nil {
		mass = body.Mass * scale * scale * scale
	}
	return keys.Coupling(object.Transform, ecs.Colliders.In(object.Prefab), mass)
}
