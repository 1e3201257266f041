package levels

import (
	"cmp"
	"maps"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/tomlfile"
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
	form := decode[LinkForm](s)
	find := func(key, name string) (int, asset.Object) {
		i, found := indices[name]
		if found && ecs.Creatures.In(level.Objects[i].Prefab) == nil {
			return i, level.Objects[i]
		}
		if s.Has(key) {
			s.Errorf(key, "there is no [[object]] named %q%s", name, tomlfile.Suggest(name, slices.Sorted(maps.Keys(indices))))
		}
		return asset.ToWorld, asset.Object{Prefab: asset.NewPrefab(""), Transform: geom.Identity()}
	}
	index, object := find("object", form.Object)
	other, _ := find("to", form.To)
	if index != asset.ToWorld && ecs.Bodies.In(object.Prefab) == nil {
		s.Errorf("object", "%q is fixed; only a thing with loose = true can be linked", object.Name)
	}
	if index != asset.ToWorld && index == other {
		s.Errorf("to", "%q cannot be linked to itself", object.Name)
	}
	mass, scale := 0.0, object.Transform.Scale
	if body := ecs.Bodies.In(object.Prefab); body != nil {
		mass = body.Mass * scale * scale * scale
	}
	coupling := form.Coupling(object.Transform, ecs.Colliders.In(object.Prefab), mass)
	return asset.Link{Name: cmp.Or(form.Name, object.Name), Object: index, Other: other, Coupling: coupling}
}
