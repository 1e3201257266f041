package levels

import (
	"cmp"
	"maps"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/schema"
	"github.com/cycad-engine/cycad/mods/store"
)

// link is a joint that a level was given. It holds its objects by name, wherever the level has moved them.
type link struct {
	object, to string
	coupling   asset.Coupling
	// at is where the object was for that coupling.
	at geom.Transform
}

// linksOf returns the links of an imported level or an assembly.
func linksOf(level *asset.Level, rename func(string) string) (links []given[link]) {
	for _, l := range level.Links {
		held := link{object: rename(level.Objects[l.Object].Name), coupling: l.Coupling, at: level.Objects[l.Object].Transform}
		if l.Other != asset.ToWorld {
			held.to = rename(level.Objects[l.Other].Name)
		}
		links = append(links, given[link]{rename(l.Name), held})
	}
	return links
}

func (l *link) document() schema.Document {
	return keysOf(LinkForm{Object: l.object, To: l.to, LinkKeys: l.coupling.Keys(l.at)})
}

func sameName(name string) string { return name }

// readLinks reads every [[link]]. One that was not typed in the level itself goes with either of its objects.
func (y *layout) readLinks() {
	for _, e := range pair(y, "link", linksOf(y.imported, sameName), y.parts.links) {
		if e.section == nil {
			y.addLink(e.name, e.was)
			continue
		}
		if e.was != nil {
			e.section.InheritDocument(e.was.document())
		}
		lost := func(key string) bool {
			_, stands := y.indices[e.section.String(key, "")]
			return !stands && y.isInherited(e.section, key) && y.wasRemoved(e.section.String(key, ""), thingLists...)
		}
		if lost("object") || lost("to") {
			e.section.Skip()
			continue
		}
		y.level.Links = append(y.level.Links, y.readLink(e.section))
	}
}

func (y *layout) addLink(name string, l *link) {
	object, held := y.indices[l.object]
	other, holds := y.indices[l.to]
	if l.to == "" {
		other, holds = asset.ToWorld, true
	}
	if !held || !holds {
		return
	}
	o, coupling := &y.level.Objects[object], l.coupling
	if y.placed[object].section != nil && ecs.Bodies.In(o.Prefab) == nil {
		return // the level has made it fixed
	}
	if o.Transform != l.at {
		coupling = asset.Relocation{Frame: o.Transform.Mul(l.at.Inverse())}.Coupling(coupling)
	}
	y.level.Links = append(y.level.Links, asset.Link{Name: name, Object: object, Other: other, Coupling: coupling})
}

func (y *layout) readLink(s *store.Source) asset.Link {
	form := decode[LinkForm](s)
	find := func(key, name string) (int, asset.Object) {
		i, found := y.indices[name]
		if found && ecs.Creatures.In(y.level.Objects[i].Prefab) == nil {
			return i, y.level.Objects[i]
		}
		if s.Has(key) {
			s.Errorf(key, "there is no [[object]] named %q%s", name, y.suggest(name, func() []string { return slices.Sorted(maps.Keys(y.indices)) }))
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
