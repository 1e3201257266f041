package collide

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// kind is the sort of shape that fills a [Box].
type kind uint8

const (
	cuboid kind = iota
	sphere
	capsule
	cylinder
	hull
	mesh
	triangle
)

// Form is a shape other than a cuboid, in the frame of the box that holds it. It never changes, so boxes share it.
type Form struct {
	kind kind
	// Frame is the box of a hull or a mesh, in the space of the points that it was made from.
	Frame geom.Box
	*polytope
	*triangleMesh
}

// The round forms take their size from their box: the radius from X, and the length from Z.
var (
	Sphere   = &Form{kind: sphere}
	Capsule  = &Form{kind: capsule}
	Cylinder = &Form{kind: cylinder}
)

// Fill gives a box a form, or with nil makes it a cuboid. Scale is that of a hull or a mesh.
func (b *Box) Fill(form *Form, scale float64) { b.form, b.scale = form, scale }

// Follow moves a box to where another, of which it is the whole or one triangle, now is.
func (b *Box) Follow(whole *Box) {
	facet := b.facet
	*b = *whole
	if b.IsMesh() {
		b.facet = facet
	}
}

func (b *Box) kind() kind {
	switch {
	case b.form == nil:
		return cuboid
	case b.facet > 0:
		return triangle
	default:
		return b.form.kind
	}
}

// IsRound reports whether the shape is a sphere, a capsule or a cylinder.
func (b *Box) IsRound() bool { return b.form == Sphere || b.form == Capsule || b.form == Cylinder }

// IsCuboid reports whether the shape is the box itself.
func (b *Box) IsCuboid() bool { return b.form == nil }

// IsMesh reports whether the shape is a whole triangle mesh.
func (b *Box) IsMesh() bool { return b.kind() == mesh }

// IsTriangle reports whether the shape is one triangle of a mesh.
func (b *Box) IsTriangle() bool { return b.facet > 0 }

// toWorld places a point of a hull or a mesh.
func (b *Box) toWorld(p geom.Vec3) geom.Vec3 { return b.Centre.AddScaled(b.Turn(p), b.scale) }

// Turn takes a direction from the box's axes to the world's.
func (b *Box) Turn(v geom.Vec3) geom.Vec3 {
	return b.Axes[0].Scale(v.X).AddScaled(b.Axes[1], v.Y).AddScaled(b.Axes[2], v.Z)
}

// Unturn is the inverse of [Box.Turn].
func (b *Box) Unturn(v geom.Vec3) geom.Vec3 {
	return geom.V3(b.Axes[0].Dot(v), b.Axes[1].Dot(v), b.Axes[2].Dot(v))
}

// spine returns half the length of the line at the heart of a sphere or a capsule.
func (b *Box) spine() float64 { return max(0, b.Half[2]-b.Half[0]) }

func (b *Box) formBounds() geom.Bounds {
	radius, axis := b.Half[0], b.Axes[2]
	var reach geom.Vec3
	switch b.kind() {
	case triangle:
		return TriangleBounds(b.corners(b.facet - 1))
	case sphere, capsule:
		reach = axis.Abs().Scale(b.spine()).Add(geom.V3(radius, radius, radius))
	case cylinder:
		sine := func(cos float64) float64 { return math.Sqrt(max(0, 1-cos*cos)) }
		reach = axis.Abs().Scale(b.Half[2]).AddScaled(geom.V3(sine(axis.X), sine(axis.Y), sine(axis.Z)), radius)
	default:
		reach = b.reach()
	}
	return geom.Bounds{Min: b.Centre.Sub(reach), Max: b.Centre.Add(reach)}
}

// TriangleBounds returns the aligned box that holds a triangle.
func TriangleBounds(t [3]geom.Vec3) geom.Bounds {
	return geom.Bounds{Min: t[0].Min(t[1]).Min(t[2]), Max: t[0].Max(t[1]).Max(t[2])}
}

// closestOnForm is [Box.Closest]. A whole mesh answers as its box.
func (b *Box) closestOnForm(p geom.Vec3) geom.Vec3 {
	along := p.Sub(b.Centre).Dot(b.Axes[2])
	switch b.kind() {
	case triangle:
		return closestOnTriangle(b.corners(b.facet-1), p)
	case sphere, capsule:
		heart := b.Centre.AddScaled(b.Axes[2], geom.Clamp(along, -b.spine(), b.spine()))
		if p.Dist(heart) <= b.Half[0] {
			return p
		}
		return heart.Add(p.Sub(heart).Limit(b.Half[0]))
	case cylinder:
		out := p.Sub(b.Centre).AddScaled(b.Axes[2], -along)
		return p.Add(out.Limit(b.Half[0]).Sub(out)).AddScaled(b.Axes[2], geom.Clamp(along, -b.Half[2], b.Half[2])-along)
	case hull:
		solid, point := convex{Box: b, kind: hull}, convex{Box: &Box{Centre: p}, kind: sphere}
		if on, _, apart := distance(&solid, &point, geom.Vec3{}, math.Inf(1)); apart {
			return on
		}
		return p
	default:
		return b.closestOnCuboid(p)
	}
}

// Volume returns the volume of the shape. A mesh has that of its box.
func (b *Box) Volume() float64 {
	radius := b.Half[0]
	switch b.kind() {
	case sphere, capsule:
		return math.Pi * radius * radius * (2*b.spine() + 4*radius/3)
	case cylinder:
		return 2 * math.Pi * radius * radius * b.Half[2]
	case hull:
		return b.form.volume * b.scale * b.scale * b.scale
	default:
		return 8 * b.Half[0] * b.Half[1] * b.Half[2]
	}
}

// Gyration returns three offsets from the centre, which is the centre of mass. A third of the
// mass at each has the same inertia about the centre as the whole shape.
func (b *Box) Gyration() [3]geom.Vec3 {
	r, h := b.Half[0], b.spine()
	lengths := b.Half
	switch b.kind() {
	case sphere, capsule:
		tube := 2 * h / (2*h + 4*r/3) // its share of the mass; the rest is in two half balls
		across := math.Sqrt(3 * r * r * (tube/4 + (1-tube)/5))
		lengths = [3]float64{across, across, math.Sqrt(3 * (tube*h*h/3 + (1-tube)*(h*h+3*h*r/4+r*r/5)))}
	case cylinder:
		lengths[0], lengths[1] = r*math.Sqrt(3)/2, r*math.Sqrt(3)/2
	case hull:
		g := &b.form.gyration
		return [3]geom.Vec3{b.Turn(g[0]).Scale(b.scale), b.Turn(g[1]).Scale(b.scale), b.Turn(g[2]).Scale(b.scale)}
	default:
	}
	return [3]geom.Vec3{b.Axes[0].Scale(lengths[0]), b.Axes[1].Scale(lengths[1]), b.Axes[2].Scale(lengths[2])}
}

// Reach returns a distance from a point within which the whole shape lies.
func (b *Box) Reach(from geom.Vec3) (reach float64) {
	switch b.kind() {
	case sphere, capsule:
		return from.Dist(b.Centre) + b.Half[2]
	case cylinder:
		return from.Dist(b.Centre) + math.Hypot(b.Half[0], b.Half[2])
	case hull:
		return from.Dist(b.Centre) + b.form.outer*b.scale
	default:
		for _, corner := range b.Corners() {
			reach = max(reach, corner.Dist(from))
		}
		return reach
	}
}
