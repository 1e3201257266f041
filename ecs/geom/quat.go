package geom

import "math"

// Quat is a rotation, as a unit quaternion. Its zero value is not one: start from [IdentityQuat].
type Quat struct{ X, Y, Z, W float64 }

// IdentityQuat returns the rotation that changes nothing.
func IdentityQuat() Quat { return Quat{W: 1} }

// AxisAngle turns about a unit axis, anticlockwise as seen from its tip.
func AxisAngle(axis Vec3, angle float64) Quat {
	sin, cos := math.Sincos(angle / 2)
	return Quat{axis.X * sin, axis.Y * sin, axis.Z * sin, cos}
}

// RotationVector turns about v by the length of v. [Quat.Vector] is its inverse.
func RotationVector(v Vec3) Quat { return AxisAngle(v.Normalize(), v.Len()) }

// Yaw turns about Z to the given heading.
func Yaw(heading float64) Quat { return AxisAngle(Vec3{Z: 1}, heading) }

// Orient rolls about Y (right side down), then pitches about X (nose up), then turns to a heading.
func Orient(heading, pitch, roll float64) Quat {
	return Yaw(heading).Mul(AxisAngle(Vec3{X: 1}, pitch)).Mul(AxisAngle(Vec3{Y: 1}, roll))
}

// Between returns the shortest rotation that takes one direction to another.
func Between(from, to Vec3) Quat {
	from, to = from.Normalize(), to.Normalize()
	w := 1 + from.Dot(to)
	if w < tiny {
		return AxisAngle(from.Perpendicular(), math.Pi)
	}
	axis := from.Cross(to)
	return Quat{axis.X, axis.Y, axis.Z, w}.Normalize()
}

// LookAlong points +Y along forward, with +Z as near to up as that allows.
func LookAlong(forward, up Vec3) Quat {
	forward = forward.Normalize()
	right := forward.Cross(up).Normalize()
	if right == (Vec3{}) {
		return Between(Vec3{Y: 1}, forward)
	}
	return Mat3{right, forward, right.Cross(forward)}.Quat()
}

// Mul returns the rotation that applies r and then q.
func (q Quat) Mul(r Quat) Quat {
	return Quat{
		q.W*r.X + q.X*r.W + q.Y*r.Z - q.Z*r.Y,
		q.W*r.Y - q.X*r.Z + q.Y*r.W + q.Z*r.X,
		q.W*r.Z + q.X*r.Y - q.Y*r.X + q.Z*r.W,
		q.W*r.W - q.X*r.X - q.Y*r.Y - q.Z*r.Z,
	}
}

// Inverse returns the rotation that undoes q.
func (q Quat) Inverse() Quat { return Quat{-q.X, -q.Y, -q.Z, q.W} }

// Dot returns the cosine of half the angle between two rotations, with either sign.
func (q Quat) Dot(r Quat) float64 { return q.X*r.X + q.Y*r.Y + q.Z*r.Z + q.W*r.W }

// Normalize removes drift in length. It makes [IdentityQuat] of the zero value.
func (q Quat) Normalize() Quat {
	length := math.Sqrt(q.Dot(q))
	if length < tiny {
		return IdentityQuat()
	}
	return Quat{q.X / length, q.Y / length, q.Z / length, q.W / length}
}

// Rotate returns v turned by q.
func (q Quat) Rotate(v Vec3) Vec3 {
	axis := Vec3{q.X, q.Y, q.Z}
	t := axis.Cross(v).Scale(2)
	return v.AddScaled(t, q.W).Add(axis.Cross(t))
}

// Forward returns where q points +Y.
func (q Quat) Forward() Vec3 { return q.Rotate(Vec3{Y: 1}) }

// Heading returns the heading of [Quat.Forward].
func (q Quat) Heading() float64 { return q.Forward().XY().Heading() }

// Vector returns the axis of q, scaled by its angle from 0 to π.
func (q Quat) Vector() Vec3 {
	axis := Vec3{q.X, q.Y, q.Z}
	angle := 2 * math.Atan2(axis.Len(), math.Abs(q.W))
	return axis.Normalize().Scale(math.Copysign(angle, q.W))
}

// Slerp turns from q at t = 0 to r at t = 1, the short way and at a steady rate.
func (q Quat) Slerp(r Quat, t float64) Quat {
	if q == r {
		return q
	}
	return q.Mul(RotationVector(q.Inverse().Mul(r).Vector().Scale(t)))
}

// Finite reports whether no part is NaN or infinite.
func (q Quat) Finite() bool { return Vec3{q.X, q.Y, q.Z}.Finite() && Finite(q.W) }

// Mat3 returns q as a matrix, which is quicker for turning many vectors.
func (q Quat) Mat3() Mat3 {
	x, y, z, w := q.X, q.Y, q.Z, q.W
	return Mat3{
		Vec3{1 - 2*(y*y+z*z), 2 * (x*y + z*w), 2 * (x*z - y*w)},
		Vec3{2 * (x*y - z*w), 1 - 2*(x*x+z*z), 2 * (y*z + x*w)},
		Vec3{2 * (x*z + y*w), 2 * (y*z - x*w), 1 - 2*(x*x+y*y)},
	}
}

// Mat3 is a linear map, held as its columns: where it takes each axis.
type Mat3 struct{ X, Y, Z Vec3 }

// Apply returns m times v.
func (m Mat3) Apply(v Vec3) Vec3 { return m.X.Scale(v.X).AddScaled(m.Y, v.Y).AddScaled(m.Z, v.Z) }

// Unapply returns the transpose of m times v, which undoes a rotation.
func (m Mat3) Unapply(v Vec3) Vec3 { return Vec3{m.X.Dot(v), m.Y.Dot(v), m.Z.Dot(v)} }

// Mul returns the map that applies n and then m.
func (m Mat3) Mul(n Mat3) Mat3 { return Mat3{m.Apply(n.X), m.Apply(n.Y), m.Apply(n.Z)} }

// Scale returns m times s.
func (m Mat3) Scale(s float64) Mat3 { return Mat3{m.X.Scale(s), m.Y.Scale(s), m.Z.Scale(s)} }

// Transpose swaps rows and columns.
func (m Mat3) Transpose() Mat3 {
	return Mat3{Vec3{m.X.X, m.Y.X, m.Z.X}, Vec3{m.X.Y, m.Y.Y, m.Z.Y}, Vec3{m.X.Z, m.Y.Z, m.Z.Z}}
}

// Inverse returns the map that undoes m, or zero and false if there is none.
func (m Mat3) Inverse() (Mat3, bool) {
	scale := 1 / m.X.Dot(m.Y.Cross(m.Z))
	if !Finite(scale) {
		return Mat3{}, false
	}
	return Mat3{m.Y.Cross(m.Z), m.Z.Cross(m.X), m.X.Cross(m.Y)}.Transpose().Scale(scale), true
}

// Quat returns the rotation of a matrix whose columns are at right angles and of length 1.
func (m Mat3) Quat() Quat {
	// Each case starts from the largest part, so that none is found from a near-zero difference.
	switch trace := m.X.X + m.Y.Y + m.Z.Z; {
	case trace > 0:
		return Quat{m.Y.Z - m.Z.Y, m.Z.X - m.X.Z, m.X.Y - m.Y.X, 1 + trace}.Normalize()
	case m.X.X >= m.Y.Y && m.X.X >= m.Z.Z:
		return Quat{1 + 2*m.X.X - trace, m.Y.X + m.X.Y, m.Z.X + m.X.Z, m.Y.Z - m.Z.Y}.Normalize()
	case m.Y.Y >= m.Z.Z:
		return Quat{m.Y.X + m.X.Y, 1 + 2*m.Y.Y - trace, m.Z.Y + m.Y.Z, m.Z.X - m.X.Z}.Normalize()
	default:
		return Quat{m.Z.X + m.X.Z, m.Z.Y + m.Y.Z, 1 + 2*m.Z.Z - trace, m.X.Y - m.Y.X}.Normalize()
	}
}
