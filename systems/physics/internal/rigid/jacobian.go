package rigid

import (
	"github.com/cycad-engine/cycad/ecs/geom"
)

// jacobian is one direction in which two bodies can be pushed apart: a row of the Jacobian.
// Body A is pushed along linear and turned about angularA; body B gets the opposite of linear and angularB.
type jacobian struct {
	linear, angularA, angularB geom.Vec3
	spinA, spinB               geom.Vec3 // the change of spin for a unit impulse
	mass                       float64
}

func (x *jacobian) set(a, b *Body, linear, angularA, angularB geom.Vec3) {
	x.linear, x.angularA, x.angularB = linear, angularA, angularB
	x.spinA, x.spinB = a.spinFrom(angularA), b.spinFrom(angularB)
	x.mass = 0
	if give := x.coupling(x, a, b); give > 0 {
		x.mass = 1 / give
	}
}

// coupling returns the speed along x that a unit impulse along y gives.
func (x *jacobian) coupling(y *jacobian, a, b *Body) float64 {
	return x.linear.Dot(y.linear)*(a.InverseMass+b.InverseMass) + x.angularA.Dot(y.spinA) + x.angularB.Dot(y.spinB)
}

func (x *jacobian) speed(a, b *Body) float64 {
	return x.linear.Dot(a.Velocity.Sub(b.Velocity)) + x.angularA.Dot(a.Spin) - x.angularB.Dot(b.Spin)
}

func (x *jacobian) travel(a, b *Body) float64 {
	return x.linear.Dot(a.Moved.Sub(b.Moved)) + x.angularA.Dot(a.Turned) - x.angularB.Dot(b.Turned)
}

func (x *jacobian) apply(a, b *Body, impulse float64) {
	a.Velocity, a.Spin = a.Velocity.AddScaled(x.linear, impulse*a.InverseMass), a.Spin.AddScaled(x.spinA, impulse)
	b.Velocity, b.Spin = b.Velocity.AddScaled(x.linear, -impulse*b.InverseMass), b.Spin.AddScaled(x.spinB, -impulse)
}
