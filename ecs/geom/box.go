package geom

import "math"

// Bounds is a box aligned with the axes.
type Bounds struct{ Min, Max Vec3 }

// NoBounds returns bounds that hold nothing, to be grown with [Bounds.Include].
func NoBounds() Bounds {
	far := Vec3{math.MaxFloat32, math.MaxFloat32, math.MaxFloat32}
	return Bounds{far, far.Neg()}
}

// Empty reports whether b holds no point.
func (b Bounds) Empty() bool { return b.Min.X > b.Max.X }

// Include returns b, grown to hold p.
func (b Bounds) Include(p Vec3) Bounds { return Bounds{b.Min.Min(p), b.Max.Max(p)} }

// Union returns the bounds that hold both.
func (b Bounds) Union(c Bounds) Bounds { return Bounds{b.Min.Min(c.Min), b.Max.Max(c.Max)} }

// Grow moves every face outwards.
func (b Bounds) Grow(margin float64) Bounds {
	m := Vec3{margin, margin, margin}
	return Bounds{b.Min.Sub(m), b.Max.Add(m)}
}

// Centre returns the middle.
func (b Bounds) Centre() Vec3 { return b.Min.Add(b.Max).Scale(0.5) }

// Size returns the length of the sides.
func (b Bounds) Size() Vec3 { return b.Max.Sub(b.Min) }

// Overlaps reports whether b and c share a point.
func (b Bounds) Overlaps(c Bounds) bool {
	return b.Min.X <= c.Max.X && c.Min.X <= b.Max.X &&
		b.Min.Y <= c.Max.Y && c.Min.Y <= b.Max.Y &&
		b.Min.Z <= c.Max.Z && c.Min.Z <= b.Max.Z
}

// Box returns b as a box that can be turned.
func (b Bounds) Box() Box { return Box{b.Centre(), IdentityQuat(), b.Size().Scale(0.5)} }

// Box is a cuboid at any rotation.
type Box struct {
	Centre   Vec3
	Rotation Quat
	Half     Vec3 // half the length of each side
}

// Transformed takes b to the parent's space of t.
func (b Box) Transformed(t Transform) Box {
	return Box{t.Apply(b.Centre), t.Rotation.Mul(b.Rotation), b.Half.Scale(t.Scale)}
}

// Bounds returns the least aligned box that holds b.
func (b Box) Bounds() Bounds {
	m := b.Rotation.Mat3()
	reach := Mat3{m.X.Abs(), m.Y.Abs(), m.Z.Abs()}.Apply(b.Half)
	return Bounds{b.Centre.Sub(reach), b.Centre.Add(reach)}
}

// Contains reports whether p is inside b or on its surface.
func (b Box) Contains(p Vec3) bool {
	local := b.Rotation.Inverse().Rotate(p.Sub(b.Centre)).Abs()
	return local.X <= b.Half.X && local.Y <= b.Half.Y && local.Z <= b.Half.Z
}

// Corners returns the eight corners. Bits 0, 1 and 2 of an index choose the positive X, Y and Z side.
func (b Box) Corners() [8]Vec3 {
	m := b.Rotation.Mat3()
	var corners [8]Vec3
	for i := range corners {
		side := Vec3{float64(i&1*2 - 1), float64(i&2 - 1), float64(i&4/2 - 1)}
		corners[i] = b.Centre.Add(m.Apply(side.Mul(b.Half)))
	}
	return corners
}

// Cross returns the multiples of a direction, from a point, between which a line is inside b. Either may be negative.
func (b Box) Cross(from, direction Vec3) (enter, leave float64, met bool) {
	axes := b.Rotation.Mat3()
	p, d := axes.Unapply(from.Sub(b.Centre)), axes.Unapply(direction)
	enter, leave = math.Inf(-1), math.Inf(1)
	for _, slab := range [3][3]float64{{p.X, d.X, b.Half.X}, {p.Y, d.Y, b.Half.Y}, {p.Z, d.Z, b.Half.Z}} {
		near, far := (-slab[2]-slab[0])/slab[1], (slab[2]-slab[0])/slab[1]
		enter, leave = max(enter, min(near, far)), min(leave, max(near, far))
	}
	return enter, leave, enter < leave
}

// Nearest returns the point of b that is nearest to p, which is p itself if that is inside.
func (b Box) Nearest(p Vec3) Vec3 {
	local := b.Rotation.Inverse().Rotate(p.Sub(b.Centre))
	return b.Centre.Add(b.Rotation.Rotate(local.Min(b.Half).Max(b.Half.Neg())))
}

// Overlaps reports whether b and c share a point.
func (b Box) Overlaps(c Box) bool {
	m, n, gap := b.Rotation.Mat3(), c.Rotation.Mat3(), c.Centre.Sub(b.Centre)
	// The separating axis test: two boxes are apart only if their projections are, on an axis of one or across an edge of each.
	separates := func(axis Vec3) bool {
		const slack = 1e-9 // parallel edges give an axis that is nothing but rounding error
		return math.Abs(gap.Dot(axis)) > m.Unapply(axis).Abs().Dot(b.Half)+n.Unapply(axis).Abs().Dot(c.Half)+slack
	}
	for _, u := range [3]Vec3{m.X, m.Y, m.Z} {
		for _, v := range [3]Vec3{n.X, n.Y, n.Z} {
			if separates(u) || separates(v) || separates(u.Cross(v)) {
				return false
			}
		}
	}
	return true
}
