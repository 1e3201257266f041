package extract

import (
	"cmp"
	"path"
	"slices"

	"github.com/cycad-engine/cycad/content/generate/human"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/schema"
	"github.com/cycad-engine/cycad/mods/assets"
)

// prefab writes a prefab or a species, and returns its name.
func (w *writer) prefab(p *asset.Prefab) string {
	if name, known := w.prefabs[p]; known {
		return name
	}
	if creature := ecs.Creatures.In(p); creature != nil {
		w.prefabs[p] = w.asset(speciesFolder, kindName(creature.Species), slices.Concat(entry("title", titleOf(creature.Species, false).text), w.species(p)))
		return w.prefabs[p]
	}
	// A thing is known by its own keys, whatever each level sets round it. So its name is the same in all.
	keys, h := w.thing(p), w.wholes[p]
	name, fresh := w.claim(prefabFolder, kindName(p.Name), marshal(keys))
	w.prefabs[p] = name
	switch {
	case fresh && h != nil:
		keys, w.bare[name] = w.wholeThing(p, h)
		fallthrough
	case fresh:
		w.write(path.Join(prefabFolder, name+".toml"), marshal(w.label(p), keys))
	case h != nil && w.bare[name] == nil: // an earlier level relies on its being bare
		keys, _ = w.wholeThing(p, h)
		w.asset(prefabFolder, name+"-whole", slices.Concat(w.label(p), keys))
	}
	return name
}

// thing returns the keys of a prefab that is no animal.
func (w *writer) thing(p *asset.Prefab) schema.Document {
	shape := ecs.Colliders.With(schema.Default[asset.Shape]())
	base := asset.Bundle{shape}
	shape.Off = true
	if solid := ecs.Colliders.In(p); solid != nil && len(solid.Boxes) > 0 {
		shape = ecs.Colliders.With(tidyShape(solid))
	}
	keys := slices.Concat(
		w.encode(asset.Prefab{UsualScale: w.scales[p.Name]}, asset.Prefab{UsualScale: 1}),
		assets.EncodeComponents(w.encoder(), p.Components.With(shape), base))
	if ecs.Bodies.In(p) == nil && (ecs.Grips.In(p) != nil || ecs.Guns.In(p) != nil) {
		// Left unsaid, it would be taken for a mistake.
		keys = append(keys, entry(ecs.Bodies.Switch, false)...)
	}
	return append(keys, w.occluders(ecs.ModelOf(p))...)
}

// tidyShape names a material that all the boxes share only once, where an object can override it.
func tidyShape(s *asset.Shape) asset.Shape {
	tidy := asset.Shape{Material: s.MaterialOf(0), Friction: cmp.Or(s.Friction, asset.DefaultFriction)}
	for i := range s.Boxes {
		if s.MaterialOf(i) != s.MaterialOf(0) {
			tidy.Boxes, tidy.Material = s.Boxes, s.Material
			break
		}
		tidy.Boxes = append(tidy.Boxes, asset.Collider{Box: s.Boxes[i].Box})
	}
	return tidy
}

func (w *writer) occluders(m *asset.Model) schema.Document {
	if m == nil {
		return nil
	}
	var tables []schema.Document
	for _, polygon := range m.Occluders {
		var form assets.PolygonForm
		for _, corner := range polygon {
			form.Corners = append(form.Corners, corner.X, corner.Y, corner.Z)
		}
		if len(polygon) >= 3 {
			tables = append(tables, keysOf(w, form))
		}
	}
	return entry("occluder", tables)
}

// avatar writes the player's body, voice and health, and returns their name.
func (w *writer) avatar(a *asset.Avatar) string {
	var keys schema.Document
	name := "player"
	if body := a.Body; body != nil && body != human.Avatar().Body {
		name = kindName(body.Model.Name)
		w.modelPath(name+"/body", body.Model)
		for _, shape := range body.Shapes {
			w.modelPath(name+"/"+slug(shape.Name), shape.Model)
		}
		keys = keysOf(w, assets.FormOfBody(body))
	}
	usual := assets.AvatarForm{Vitals: human.Avatar().Vitals}
	form := assets.AvatarForm{Vitals: usual.Vitals, Lines: a.Lines, Sprays: a.Sprays}
	if a.Vitals.Points > 0 {
		form.Vitals = a.Vitals
	}
	return w.asset(avatarFolder, name, slices.Concat(keys, w.encode(form, usual)))
}
