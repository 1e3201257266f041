package editor

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// steepest is the least upward part of the normal of a surface on which things are stood. Any steeper is a wall.
const steepest = 0.5

// contact is where a ray meets what things collide with.
type contact struct {
	distance float64
	normal   geom.Vec3
	// terrain says that it is the ground itself.
	terrain bool
}

// isSoft reports whether a thing is alive or a plant, so that nothing is put on it.
func isSoft(p *asset.Prefab) bool {
	model := ecs.ModelOf(p)
	return ecs.Creatures.In(p) != nil || model != nil && model.Sway > 0
}

// collide returns the first terrain or collider that a ray meets, leaving out the things that skip picks.
// Of what is not drawn only the floors count, so that an unseen wall does not catch the pointer.
func (s *scene) collide(r ray, skip func(*item) bool) contact {
	first := contact{r.toGround(s.terrain), geom.Vec3{Z: 1}, true}
	try := func(o asset.Object) {
		if c := r.toCollider(o, &s.hulls); c.distance < first.distance && (c.normal.Z > steepest || modelOf(o) != nil) {
			first = c
		}
	}
	for _, it := range s.items {
		if it.template == nil || !r.meets(it.reach, first.distance) || s.hidden[it.entry.ID] || skip != nil && skip(it) {
			continue
		}
		for _, o := range it.Objects {
			if !isSoft(o.Prefab) {
				try(o)
			}
		}
	}
	for _, scatter := range s.scenery {
		bounds := ecs.Colliders.In(scatter.Prefab).Bounds()
		if bounds.Empty() || isSoft(scatter.Prefab) {
			continue
		}
		radius := bounds.Min.Abs().Max(bounds.Max.Abs()).Len()
		for _, place := range scatter.Places {
			if place.Position.Sub(r.from).Cross(r.along).Len() < radius*place.Scale {
				try(asset.Object{Prefab: scatter.Prefab, Transform: place})
			}
		}
	}
	return first
}

func (r ray) toCollider(o asset.Object, hulls *hulls) contact {
	first, shape := contact{distance: miss}, ecs.Colliders.In(o.Prefab)
	if shape == nil {
		return first
	}
	meshes := shape.Meshes(ecs.Bodies.In(o.Prefab) != nil)
	for _, m := range meshes {
		if distance, normal := r.toMesh(hulls.of(m), o.Transform, false); distance < first.distance {
			first = contact{distance: distance, normal: normal}
		}
	}
	if meshes != nil {
		return first
	}
	for _, primitive := range shape.Primitives() {
		if c := r.toPrimitive(primitive.Primitive, primitive.Box.Transformed(o.Transform)); c.distance < first.distance {
			first = c
		}
	}
	return first
}

// toPrimitive finds the surface of what fills a box by stepping along the ray, each time as far as that surface is away.
func (r ray) toPrimitive(primitive asset.Primitive, box geom.Box) contact {
	const near, maxSteps = 1e-4, 64 // metres
	enter, leave, met := box.Cross(r.from, r.along)
	toBox := box.Rotation.Inverse()
	for step, distance := 0, enter-2*near; met && enter > 0 && step < maxSteps && distance < leave; step++ {
		p := toBox.Rotate(r.at(distance).Sub(box.Centre))
		away := p.Sub(nearestIn(primitive, box.Half, p))
		if away.Len() < 3*near {
			return contact{distance: distance + away.Len(), normal: box.Rotation.Rotate(away.Normalize())}
		}
		distance += away.Len() - near
	}
	return contact{distance: miss}
}

// nearestIn returns the point of a primitive about the origin that is nearest to one outside it.
func nearestIn(primitive asset.Primitive, half, p geom.Vec3) geom.Vec3 {
	switch primitive {
	case asset.Cuboid:
		return p.Max(half.Scale(-1)).Min(half)
	case asset.Cylinder:
		return p.XY().At(0).Limit(half.X).XY().At(geom.Clamp(p.Z, -half.Z, half.Z))
	default:
		core := geom.Vec3{Z: math.Copysign(min(math.Abs(p.Z), half.Z-half.X), p.Z)}
		return core.Add(p.Sub(core).Limit(half.X))
	}
}

// floorBelow returns what there is to stand on under a point, or on the nearest ground.
func (s *scene) floorBelow(eye geom.Vec3) geom.Vec3 {
	const inset = 1 // metres from the edge of the terrain
	if t := s.terrain; t != nil {
		inner := t.Bounds.Grow(-inset)
		eye = eye.Max(inner.Min).Min(inner.Max).XY().At(eye.Z)
		if ground, over := s.groundHeight(eye.XY()); over {
			eye.Z = max(eye.Z, ground+clearance)
		}
	}
	down := ray{eye, geom.Vec3{Z: -1}}
	if c := s.collide(down, nil); c.distance < miss {
		return down.at(c.distance)
	}
	return eye
}

// findPlace returns where the pointer would put a thing: on the ground, on top of a collider, or against its side.
func (t *Tools) findPlace(m *template) (placement, bool) {
	r := t.ray()
	c := t.scene.collide(r, nil)
	at, grid := placement{at: r.at(c.distance), grounded: c.terrain, heading: t.Heading}, t.snap().Grid
	switch {
	case c.distance == miss:
		return placement{}, false
	case c.terrain:
		snapped := geom.V2(round(at.at.X, grid), round(at.at.Y, grid))
		if height, over := t.scene.terrain.Height(snapped); over {
			at.at = snapped.At(height)
		}
	case math.Abs(c.normal.Z) < steepest && m != nil: // it faces away from the wall, with its middle at the pointer
		outward := c.normal.XY().Normalize()
		at.heading += outward.Heading()
		box := m.box.Transformed(geom.Transform{Rotation: geom.Yaw(t.Heading), Scale: m.scale()}).Bounds()
		at.at = at.at.Add(outward.Scale(-box.Min.Y).At(-m.height() / 2))
		if ground := t.scene.onGround(at.at.XY()); at.at.Z < ground.Z && !t.scene.terrain.HasHoles() {
			at.at, at.grounded = ground, true
		}
		return at, true
	case c.normal.Z < 0 && m != nil: // it hangs from a ceiling
		at.at.Z -= m.height()
	}
	if m != nil {
		at = t.continuation(m, at)
	}
	return at, true
}
