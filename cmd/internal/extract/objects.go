package extract

import (
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/schema"
	"github.com/cycad-engine/cycad/mods/levels"
)

// commonest returns, for each name of a prefab, the one of that name that most objects use.
// The others are copies whose meshes were stretched to meet the ground.
func commonest(objects []asset.Object) map[string]*asset.Prefab {
	uses, best := map[*asset.Prefab]int{}, map[string]*asset.Prefab{}
	for _, o := range objects {
		uses[o.Prefab]++
		if uses[o.Prefab] > uses[best[o.Prefab.Name]] {
			best[o.Prefab.Name] = o.Prefab
		}
	}
	return best
}

// differInShape reports whether two prefabs are one thing with its vertices in other places.
func differInShape(a, b *asset.Prefab) bool {
	sameSurface := func(p, q asset.Part) bool { return p.Surface == q.Surface }
	sameSurfaces := func(d, e asset.Detail) bool { return slices.EqualFunc(d.Mesh.Parts, e.Mesh.Parts, sameSurface) }
	first, second := ecs.ModelOf(a), ecs.ModelOf(b)
	return a != b && drawn(first) && drawn(second) && slices.EqualFunc(first.Details, second.Details, sameSurfaces) && sameComponents(a, b)
}

// shapeOf returns a model's meshes without their textures.
func shapeOf(m *asset.Model) *asset.Model {
	shape, plain := &asset.Model{Name: m.Name}, map[*asset.Surface]*asset.Surface{}
	for _, detail := range m.Details {
		mesh := *detail.Mesh
		mesh.Parts = slices.Clone(mesh.Parts)
		for i, part := range mesh.Parts {
			if plain[part.Surface] == nil {
				plain[part.Surface] = &asset.Surface{Name: part.Surface.Name, Colour: part.Surface.Colour}
			}
			mesh.Parts[i].Surface = plain[part.Surface]
		}
		shape.Details = append(shape.Details, asset.Detail{Mesh: &mesh, Below: detail.Below})
	}
	return shape
}

// index notes what writing any one of the level's things needs to know of the others.
func (w *writer) index() {
	for i, o := range w.level.Objects {
		w.objects[o.Name], w.shown[o.Prefab] = &w.level.Objects[i], w.shown[o.Prefab] || !o.Hidden
		if w.scales[o.Prefab.Name] == 0 && ecs.Creatures.In(o.Prefab) == nil {
			w.scales[o.Prefab.Name] = o.Transform.Scale
		}
	}
	for _, a := range w.level.Attachments {
		w.follows[a.Object] = a.To
	}
	w.wholes = survey(w.level).wholes()
	for _, h := range w.wholes {
		for _, part := range h.parts {
			w.isPart[w.level.Objects[part].Prefab] = true
		}
	}
}

// placed returns the level's [[object]] and [[creature]] tables.
func (w *writer) placed(progress func(done float64)) schema.Document {
	usual := commonest(w.level.Objects)
	w.index()
	var tables []schema.Document
	var creatures []*asset.Object
	for i := range w.level.Objects {
		progress(float64(i) / float64(len(w.level.Objects)))
		o := &w.level.Objects[i]
		if ecs.Creatures.In(o.Prefab) != nil {
			creatures = append(creatures, o)
			continue
		}
		prefab, shape := o.Prefab, ""
		if common := usual[prefab.Name]; differInShape(prefab, common) {
			prefab, shape = common, w.modelPath("planted/"+slug(o.Name), shapeOf(ecs.ModelOf(o.Prefab)))
		}
		// The level places each part and hidden box for itself, as the original does.
		name := w.prefab(prefab)
		tables = append(tables, slices.Concat(
			entry("name", o.Name), entry("prefab", name), entry("shape", shape),
			w.placement(o, w.scales[prefab.Name]), entry("follows", w.follows[o.Name]), w.bare[name]))
	}
	return slices.Concat(entry("object", tables), entry("creature", w.creatures(creatures)))
}

func (w *writer) placement(o *asset.Object, usualScale float64) schema.Document {
	form := levels.ObjectForm{
		Placement: levels.PlacementOf(o.Transform), Hidden: o.Hidden, Asleep: o.Asleep, Buried: levels.Burial(o, w.level.Terrain) > 0,
	}
	return w.encode(form, levels.ObjectForm{Placement: asset.Placement{Rotation: geom.IdentityQuat(), Scale: usualScale}})
}
