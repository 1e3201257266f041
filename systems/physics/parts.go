package physics

import (
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics/internal/collide"
)

// part is one primitive, hull or mesh of a collider, in the model's space.
type part struct {
	box  geom.Box
	form *collide.Form // nil for a cuboid
}

func (p *part) placed(at geom.Transform) collide.Box {
	box := placeBox(p.box, at)
	box.Fill(p.form, at.Scale)
	return box
}

// formCache holds the hull or BVH of each mesh, which all copies share at any scale. A mesh that gives none has nil.
type formCache map[asset.CollisionMesh]*collide.Form

// roundForms has the form of each primitive that is no cuboid.
var roundForms = map[asset.Primitive]*collide.Form{asset.Sphere: collide.Sphere, asset.Capsule: collide.Capsule, asset.Cylinder: collide.Cylinder}

// partsOf returns what a shape collides with. One whose meshes have no area keeps its boxes.
func (fc formCache) partsOf(geometry *asset.Shape, loose bool) (parts []part) {
	if len(geometry.Boxes) == 0 {
		return nil
	}
	for _, source := range geometry.Meshes(loose) {
		if form := fc.formOf(source); form != nil {
			parts = append(parts, part{form.Frame, form})
		}
	}
	if len(parts) > 0 {
		return parts
	}
	for _, primitive := range geometry.Primitives() {
		parts = append(parts, part{primitive.Box, roundForms[primitive.Primitive]})
	}
	return parts
}

func (fc formCache) formOf(source asset.CollisionMesh) *collide.Form {
	form, known := fc[source]
	switch {
	case known || source.Mesh == nil:
		return form
	case source.Convex:
		form = collide.NewHull(source.Mesh.Positions)
	default:
		form = collide.NewMesh(source.Mesh)
	}
	fc[source] = form
	return form
}
