package geom

import "math"

// Overlaps reports whether b and c share a point.
func (b Box) Overlaps(c Box) bool {
	m, n, gap := b.Rotation.Mat3(), c.Rotation.Mat3(), c.Centre.Sub(b.Centre)
	// Two boxes are apart only if their shadows are, on an axis of one or across an edge of each.
	parts := func(axis Vec3) bool {
		const slack = 1e-9 // parallel edges give an axis that is nothing but rounding error
		return math.Abs(gap.Dot(axis)) > m.Unapply(axis).Abs().Dot(b.Half)+n.Unapply(axis).Abs().Dot(c.Half)+slack
	}
	for _, u := range [3]Vec3{m.X, m.Y, m.Z} {
		for _, v := range [3]Vec3{n.X, n.Y, n.Z} {
			if parts(u) || parts(v) || parts(u.Cross(v)) {
				return false
			}
		}
	}
	return true
}
