package physics

import (
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics/internal/collide"
)

// minHalf is half the thinnest side that a box can have, in metres.
const minHalf = 0.002

// shapeID identifies a shape for the life of the world. Scattered scenery is numbered as parts of
// [ecs.None], from 1, and part 0 is the terrain.
type shapeID struct {
	ID   ecs.ID `cbor:"ID"`
	Part int32  `cbor:"Part"`
}

func (n shapeID) number() uint64 { return uint64(n.ID)<<32 | uint64(uint32(n.Part)) }

// shape is one part of a collider or of scattered scenery, placed in the world.
type shape struct {
	shapeID
	box      collide.Box
	collider *collider    // nil if it is scattered
	geometry *asset.Shape // of which it is a part; nil for a walker
	part     int          // indexes the boxes of the geometry, or a walker's segments
}

func placeBox(box geom.Box, at geom.Transform) collide.Box {
	box = box.Transformed(at)
	box.Half = box.Half.Max(geom.V3(minHalf, minHalf, minHalf))
	return collide.NewBox(box)
}

func (c *collider) shape(part int) shape {
	s := shape{shapeID: shapeID{c.id, int32(part)}, box: c.boxes[part], collider: c, part: part}
	if c.walker == nil {
		s.geometry, s.part = &c.geometry, min(part+c.bone, len(c.geometry.Boxes)-1)
	}
	return s
}

// key returns what tells the shape from all others, among them the other bones of its ragdoll.
func (s *shape) key() shapeID {
	if s.collider == nil {
		return s.shapeID
	}
	return shapeID{s.ID, s.Part + int32(s.collider.bone)}
}

func (s *shape) layer() ecs.Layers {
	switch {
	case s.collider != nil:
		return s.collider.layer
	case s.geometry != nil && s.Part == 0:
		return ecs.TerrainLayer
	default:
		return ecs.FixedLayer
	}
}

// material returns what the shape is made of.
func (s *shape) material(w *ecs.World) string {
	if s.geometry != nil {
		return s.geometry.MaterialOf(s.part)
	}
	if walker := ecs.Walkers.Get(w, s.ID); walker != nil {
		return walker.Material
	}
	return ""
}

func frictionOf(geometry *asset.Shape) float64 {
	if geometry == nil || !(geometry.Friction > 0) {
		return asset.DefaultFriction
	}
	return min(geometry.Friction, maxMagnitude)
}

func (s *shape) hit(w *ecs.World, point, normal geom.Vec3, distance float64) ecs.Hit {
	return ecs.Hit{ID: s.ID, Part: s.part, Layer: s.layer(), Point: point, Normal: normal, Distance: distance, Material: s.material(w)}
}

// solid returns the shape as queries report it.
func (s *shape) solid(w *ecs.World) ecs.Solid {
	awake := s.collider != nil && (s.collider.walker != nil || s.collider.body != nil && !s.collider.body.Asleep)
	return ecs.Solid{ID: s.ID, Part: s.part, Layer: s.layer(), Box: s.box.Geom(), Material: s.material(w), Awake: awake}
}
