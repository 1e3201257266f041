package asset

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// Fit is the kind of collider that is fitted to a thing's model. Saves store the values, so new ones go at the end.
type Fit uint8

// The kinds of fit.
const (
	FitAuto     Fit = iota // the mesh of a fixed model and the hull of a loose one; without a model, the boxes
	FitMesh                // every triangle; a loose thing has its hull all the same
	FitHull                // the convex hull
	FitBox                 // one box
	FitSphere              // one sphere
	FitCapsule             // one capsule
	FitCylinder            // one cylinder
)

// Primitive is what fills the box of a [Collider]. Saves store the values.
type Primitive uint8

// The primitives, in the order of their fits.
const (
	Cuboid Primitive = iota
	Sphere
	Capsule
	Cylinder
)

// CollisionMesh is a part of a model that collides and is not drawn.
type CollisionMesh struct {
	Mesh *Mesh
	// Convex is set if it stands for its convex hull.
	Convex bool
}

// Meshes returns the meshes with which a shape collides, or nil if it has [Shape.Primitives] in their place.
func (s *Shape) Meshes(loose bool) []CollisionMesh {
	if s.Model == nil || len(s.Model.Details) == 0 || s.Fit >= FitBox {
		return nil
	}
	meshes := append([]CollisionMesh(nil), s.Model.Collision...)
	if len(meshes) == 0 {
		meshes = []CollisionMesh{{Mesh: s.Model.Details[0].Mesh}}
	}
	for i := range meshes {
		meshes[i].Convex = loose || s.Fit == FitHull || meshes[i].Convex && s.Fit == FitAuto
	}
	return meshes
}

// Primitives returns the shape's boxes, or the one primitive that is fitted to it. The box of a round one
// fits it closely, with its radius along X and Y and its length along Z.
func (s *Shape) Primitives() []Collider {
	if s.Fit < FitBox || len(s.Boxes) == 0 {
		fitted := make([]Collider, len(s.Boxes))
		for i, c := range s.Boxes {
			fitted[i] = c.fitted()
		}
		return fitted
	}
	bounds := s.Bounds()
	if s.Model != nil && !s.Model.Bounds().Empty() {
		bounds = s.Model.Bounds()
	}
	return []Collider{Collider{Box: bounds.Box(), Primitive: Primitive(s.Fit - FitBox)}.fitted()}
}

// fitted turns and widens the box of a round primitive. A capsule lies along the longest side, and
// a cylinder across the two that are most alike. Either is upright if that does as well.
func (c Collider) fitted() Collider {
	const better = 0.02 // the share by which another axis must beat Z
	if c.Primitive == Cuboid {
		return c
	}
	h, turn := c.Box.Half, geom.IdentityQuat()
	misfit := func(h geom.Vec3) float64 {
		if c.Primitive == Cylinder {
			return math.Abs(h.X-h.Y) / max(h.X, h.Y, math.SmallestNonzeroFloat64)
		}
		return -h.Z / max(h.X, h.Y, h.Z, math.SmallestNonzeroFloat64)
	}
	if along := geom.V3(c.Box.Half.Z, c.Box.Half.Y, c.Box.Half.X); misfit(along) < misfit(h)-better {
		h, turn = along, geom.AxisAngle(geom.Vec3{Y: 1}, math.Pi/2)
	}
	if along := geom.V3(c.Box.Half.X, c.Box.Half.Z, c.Box.Half.Y); misfit(along) < misfit(h)-better {
		h, turn = along, geom.AxisAngle(geom.Vec3{X: 1}, math.Pi/2)
	}
	radius := max(h.X, h.Y)
	if c.Primitive != Cylinder {
		h.Z = max(h.Z, radius)
	}
	if c.Primitive == Sphere {
		radius = h.Z
	}
	c.Box.Half, c.Box.Rotation = geom.V3(radius, radius, h.Z), c.Box.Rotation.Mul(turn)
	return c
}

// volume returns that of a fitted primitive.
func (c Collider) volume() float64 {
	h := c.Box.Half
	switch c.Primitive {
	case Cuboid:
		return 8 * h.X * h.Y * h.Z
	case Cylinder:
		return 2 * math.Pi * h.X * h.X * h.Z
	default:
		return 2 * math.Pi * h.X * h.X * (h.Z - h.X/3)
	}
}
