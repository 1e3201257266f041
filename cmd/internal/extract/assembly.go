package extract

import (
	"cmp"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/schema"
	"github.com/cycad-engine/cycad/mods/levels"
)

// wholeThing returns the keys of a prefab with all that belongs to it, and those with which an object takes that away again.
func (w *writer) wholeThing(p *asset.Prefab, h *whole) (keys, bare schema.Document) {
	if own := ecs.Colliders.In(p); len(h.boxes) > 0 && own != nil && len(own.Boxes) > 0 {
		shape := asset.Shape{Friction: own.Friction}
		for i, collider := range own.Boxes {
			collider.Material = own.MaterialOf(i)
			shape.Boxes = append(shape.Boxes, collider)
		}
		shape.Boxes = append(shape.Boxes, h.boxes...)
		p, bare = p.With(ecs.Colliders.With(shape)), w.encode(tidyShape(own), tidyShape(&shape))
	} else if len(h.boxes) > 0 {
		p, bare = p.With(ecs.Colliders.With(asset.Shape{Boxes: h.boxes, Friction: h.friction})), entry(ecs.Colliders.Switch, false)
	}
	keys = slices.Concat(w.encode(asset.Prefab{Sink: w.sink(p, h)}, asset.Prefab{}), w.thing(p))
	if !h.isAssembly() {
		return keys, bare
	}
	return slices.Concat(keys, w.parts(p, h)), slices.Concat(entry("parts", false), bare)
}

// frame returns the transform that takes a whole's exemplar to the origin, at its usual scale.
func (w *writer) frame(p *asset.Prefab, h *whole) geom.Transform {
	return geom.Transform{Rotation: geom.IdentityQuat(), Scale: w.scales[p.Name]}.Mul(w.level.Objects[h.exemplar].Transform.Inverse())
}

// sink returns how far a fixed whole must go into level ground for what is drawn of it to stand. Its hidden boxes may
// reach lower than that, and so may legs that were made for a slope.
func (w *writer) sink(p *asset.Prefab, h *whole) float64 {
	const (
		overhang = 0.2  // the share of its width by which its middle may lie outside its feet
		deepest  = 0.33 // the share of its height that may be buried
		least    = 0.01 // metres
	)
	if ecs.Bodies.In(p) != nil {
		return 0
	}
	var vertices []geom.Vec3
	for _, i := range append([]int{h.exemplar}, h.parts...) {
		if o := &w.level.Objects[i]; drawn(ecs.ModelOf(o.Prefab)) && !o.Hidden {
			local := w.frame(p, h).Mul(o.Transform)
			for _, vertex := range ecs.ModelOf(o.Prefab).Details[0].Mesh.Positions {
				vertices = append(vertices, local.Apply(vertex.F64()))
			}
		}
	}
	slices.SortFunc(vertices, func(a, b geom.Vec3) int { return cmp.Compare(a.Z, b.Z) })
	scale, bounds, feet, ground := w.scales[p.Name], ecs.ModelOf(p).Bounds(), geom.NoBounds(), vertices[0].Z
	middle, size := bounds.Centre().Scale(scale), bounds.Size().Scale(scale)
	for _, vertex := range vertices {
		feet = feet.Include(vertex)
		outside := feet.Min.Sub(middle).Max(middle.Sub(feet.Max))
		if outside.X <= overhang*size.X && outside.Y <= overhang*size.Y {
			if vertex.Z-ground <= deepest*size.Z {
				ground = vertex.Z
			}
			break
		}
	}
	lowest := vertices[0].Z // an assembly stands on what is drawn, and a plain prefab on its boxes
	if !h.isAssembly() {
		lowest = ecs.Colliders.In(p).Bounds().Min.Z * scale
	}
	if math.Abs(ground-lowest) < least {
		return 0
	}
	return ground - lowest
}

// parts returns the tables of an assembly.
func (w *writer) parts(p *asset.Prefab, h *whole) schema.Document {
	local := asset.Relocation{Frame: w.frame(p, h), Rename: func(name string) string { return cmp.Or(h.names[name], name) }}
	// The triggers are written as those of a level that holds only the assembly.
	inner := *w
	inner.level, inner.objects, inner.problems = &asset.Level{Soundscape: w.level.Soundscape}, map[string]*asset.Object{}, nil
	for original, name := range h.names {
		inner.objects[name], inner.level.Triggers = w.objects[original], append(inner.level.Triggers, asset.Trigger{Name: name})
	}
	var objects, links, triggers []schema.Document
	for _, i := range h.parts {
		o := &w.level.Objects[i]
		form := levels.ObjectForm{Placement: levels.PlacementOf(local.Frame.Mul(o.Transform)), Hidden: o.Hidden, Asleep: o.Asleep}
		usual := levels.ObjectForm{Placement: asset.Placement{Rotation: geom.IdentityQuat(), Scale: w.scales[o.Prefab.Name]}}
		objects = append(objects, slices.Concat(
			entry("name", h.names[o.Name]), entry("prefab", w.prefab(o.Prefab)), w.encode(form, usual), entry("follows", h.names[w.follows[o.Name]])))
	}
	for _, l := range h.links {
		l.Name = local.Rename(w.level.Objects[l.Object].Name)
		if slices.ContainsFunc(links, func(other schema.Document) bool { return other.Get("object") == l.Name }) {
			l.Name = asset.DefaultName("link", len(links))
		}
		links = append(links, w.link(&l, local.Rename))
	}
	for _, t := range h.triggers {
		triggers = append(triggers, inner.trigger(local.Trigger(t)))
	}
	w.problems = append(w.problems, inner.problems...)
	return slices.Concat(entry("object", objects), entry("link", links), entry("trigger", triggers))
}
