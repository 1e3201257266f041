package geom

// Transform takes points from a thing's own space to its parent's: it scales, turns, then moves.
// Its zero value collapses everything: start from [At].
type Transform struct {
	Position Vec3
	Rotation Quat
	Scale    float64
}

// Identity returns the transform that changes nothing.
func Identity() Transform { return At(Vec3{}) }

// At returns the transform that only moves.
func At(position Vec3) Transform { return Transform{position, IdentityQuat(), 1} }

// Pose returns the transform that turns and moves.
func Pose(position Vec3, rotation Quat) Transform { return Transform{position, rotation, 1} }

// Apply takes a point to the parent's space.
func (t Transform) Apply(p Vec3) Vec3 { return t.Position.AddScaled(t.Rotation.Rotate(p), t.Scale) }

// Unapply takes a point from the parent's space.
func (t Transform) Unapply(p Vec3) Vec3 {
	return t.Rotation.Inverse().Rotate(p.Sub(t.Position)).Scale(1 / t.Scale)
}

// Mul returns the transform that applies child and then t.
func (t Transform) Mul(child Transform) Transform {
	return Transform{t.Apply(child.Position), t.Rotation.Mul(child.Rotation), t.Scale * child.Scale}
}

// Inverse returns the transform that undoes t.
func (t Transform) Inverse() Transform {
	return Transform{t.Unapply(Vec3{}), t.Rotation.Inverse(), 1 / t.Scale}
}

// Lerp returns t at f = 0 and u at f = 1.
func (t Transform) Lerp(u Transform, f float64) Transform {
	return Transform{t.Position.Lerp(u.Position, f), t.Rotation.Slerp(u.Rotation, f), Lerp(t.Scale, u.Scale, f)}
}

// Finite reports whether no part is NaN or infinite.
func (t Transform) Finite() bool {
	return t.Position.Finite() && t.Rotation.Finite() && Finite(t.Scale)
}
