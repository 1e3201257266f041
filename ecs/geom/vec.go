// Package geom is vector maths on small values.
//
// Lengths are metres and angles radians. Space is right-handed with Z up;
// a thing faces its own +Y and has +X to its right.
package geom

import "math"

// Vec2 is a point or direction in the ground plane.
type Vec2 struct{ X, Y float64 }

// V2 returns the vector (x, y).
func V2(x, y float64) Vec2 { return Vec2{x, y} }

// Add returns a + b.
func (a Vec2) Add(b Vec2) Vec2 { return Vec2{a.X + b.X, a.Y + b.Y} }

// Sub returns a - b.
func (a Vec2) Sub(b Vec2) Vec2 { return Vec2{a.X - b.X, a.Y - b.Y} }

// Scale returns a times s.
func (a Vec2) Scale(s float64) Vec2 { return Vec2{a.X * s, a.Y * s} }

// Dot returns the scalar product.
func (a Vec2) Dot(b Vec2) float64 { return a.X*b.X + a.Y*b.Y }

// Cross returns the Z of the vector product: positive when b is anticlockwise from a.
func (a Vec2) Cross(b Vec2) float64 { return a.X*b.Y - a.Y*b.X }

// Len returns the length.
func (a Vec2) Len() float64 { return math.Sqrt(a.Dot(a)) }

// Dist returns the distance between two points.
func (a Vec2) Dist(b Vec2) float64 { return a.Sub(b).Len() }

// Normalize returns a at length 1, or zero if a has no direction.
func (a Vec2) Normalize() Vec2 { return a.At(0).Normalize().XY() }

// Lerp returns a at t = 0 and b at t = 1.
func (a Vec2) Lerp(b Vec2, t float64) Vec2 { return a.Add(b.Sub(a).Scale(t)) }

// Rotate turns a anticlockwise.
func (a Vec2) Rotate(angle float64) Vec2 {
	sin, cos := math.Sincos(angle)
	return Vec2{a.X*cos - a.Y*sin, a.X*sin + a.Y*cos}
}

// Heading returns the angle of a, anticlockwise from +Y.
func (a Vec2) Heading() float64 { return math.Atan2(-a.X, a.Y) }

// Facing returns the unit vector that has the given heading.
func Facing(heading float64) Vec2 { return Vec2{0, 1}.Rotate(heading) }

// At lifts a to height z.
func (a Vec2) At(z float64) Vec3 { return Vec3{a.X, a.Y, z} }

// Vec3 is a point or direction in space.
type Vec3 struct{ X, Y, Z float64 }

// V3 returns the vector (x, y, z).
func V3(x, y, z float64) Vec3 { return Vec3{x, y, z} }

// Add returns a + b.
func (a Vec3) Add(b Vec3) Vec3 { return Vec3{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }

// Sub returns a - b.
func (a Vec3) Sub(b Vec3) Vec3 { return Vec3{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }

// Scale returns a times s.
func (a Vec3) Scale(s float64) Vec3 { return Vec3{a.X * s, a.Y * s, a.Z * s} }

// AddScaled returns a + b times s.
func (a Vec3) AddScaled(b Vec3, s float64) Vec3 {
	return Vec3{a.X + b.X*s, a.Y + b.Y*s, a.Z + b.Z*s}
}

// Mul multiplies axis by axis.
func (a Vec3) Mul(b Vec3) Vec3 { return Vec3{a.X * b.X, a.Y * b.Y, a.Z * b.Z} }

// Neg returns -a.
func (a Vec3) Neg() Vec3 { return Vec3{-a.X, -a.Y, -a.Z} }

// MirrorX returns a reflected in the plane X = 0: the same point on the other side of a body.
func (a Vec3) MirrorX() Vec3 { return Vec3{-a.X, a.Y, a.Z} }

// Abs drops the sign of each axis.
func (a Vec3) Abs() Vec3 { return Vec3{math.Abs(a.X), math.Abs(a.Y), math.Abs(a.Z)} }

// Min returns the lesser value on each axis.
func (a Vec3) Min(b Vec3) Vec3 { return Vec3{min(a.X, b.X), min(a.Y, b.Y), min(a.Z, b.Z)} }

// Max returns the greater value on each axis.
func (a Vec3) Max(b Vec3) Vec3 { return Vec3{max(a.X, b.X), max(a.Y, b.Y), max(a.Z, b.Z)} }

// Dot returns the scalar product.
func (a Vec3) Dot(b Vec3) float64 { return a.X*b.X + a.Y*b.Y + a.Z*b.Z }

// Cross returns the vector product.
func (a Vec3) Cross(b Vec3) Vec3 {
	return Vec3{a.Y*b.Z - a.Z*b.Y, a.Z*b.X - a.X*b.Z, a.X*b.Y - a.Y*b.X}
}

// Len returns the length.
func (a Vec3) Len() float64 { return math.Sqrt(a.Dot(a)) }

// Dist returns the distance between two points.
func (a Vec3) Dist(b Vec3) float64 { return a.Sub(b).Len() }

// tiny is the length below which a vector has no usable direction.
const tiny = 1e-12

// Normalize returns a at length 1, or zero if a has no direction.
func (a Vec3) Normalize() Vec3 {
	length := a.Len()
	if length < tiny {
		return Vec3{}
	}
	return a.Scale(1 / length)
}

// Limit returns a, shortened to the given length if it is longer.
func (a Vec3) Limit(length float64) Vec3 {
	if have := a.Len(); have > length {
		return a.Scale(length / have)
	}
	return a
}

// Lerp returns a at t = 0 and b at t = 1.
func (a Vec3) Lerp(b Vec3, t float64) Vec3 { return a.AddScaled(b.Sub(a), t) }

// Perpendicular returns some unit vector at right angles to a.
func (a Vec3) Perpendicular() Vec3 {
	if math.Abs(a.X) > math.Abs(a.Z) {
		return Vec3{-a.Y, a.X, 0}.Normalize()
	}
	return Vec3{0, -a.Z, a.Y}.Normalize()
}

// XY drops the height.
func (a Vec3) XY() Vec2 { return Vec2{a.X, a.Y} }

// Finite reports whether no axis is NaN or infinite.
func (a Vec3) Finite() bool { return Finite(a.X) && Finite(a.Y) && Finite(a.Z) }

// F32 rounds a for storage in a mesh.
func (a Vec3) F32() Vec3f { return Vec3f{float32(a.X), float32(a.Y), float32(a.Z)} }

// Vec3f is a Vec3 as meshes store it.
type Vec3f struct{ X, Y, Z float32 }

// F64 widens a for arithmetic.
func (a Vec3f) F64() Vec3 { return Vec3{float64(a.X), float64(a.Y), float64(a.Z)} }
