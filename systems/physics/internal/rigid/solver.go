// Package rigid moves rigid bodies through one tick under contacts, joints and drives.
//
// It follows the soft step of Box2D v3: constraints are stiff damped springs, solved once in each
// of several substeps from the impulses of the last, then relaxed so that pushing things apart
// leaves them no speed. It knows nothing of shapes or entities and keeps nothing between ticks:
// the caller hands the impulses back.
package rigid

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics/internal/rigid/wide"
)

const (
	// Substeps is the number of parts in which a tick is solved, unless an island needs more.
	Substeps = 5
	// Substep is the length of each, in seconds. Impulses that pass in and out of the solver are for this long.
	Substep = ecs.TickSeconds / Substeps

	// stiffHertz is the frequency of contacts and joints, which rises with the number of substeps. Above a fifth of the rate of substeps, tall
	// stacks begin to sway by themselves; at half of this, one of ten crates sinks by 3 cm.
	stiffHertz = 0.2 / Substep
	// contactDamping and jointDamping are damping ratios.
	contactDamping = 5
	jointDamping   = 2
	// shockPasses is the number of extra passes, in each half of a substep, over impacts and the contacts of shocked bodies.
	shockPasses = 4
	// ImpactSpeed is the closing speed, in metres a second, from which a contact is an impact.
	ImpactSpeed = 1.5
	// pushOutSpeed is the fastest, in metres a second, that overlapping things are moved apart.
	pushOutSpeed = 1.5
	// MaxSpeed bounds every velocity, in metres a second.
	MaxSpeed = 120.0
	// MaxSpin bounds a spin, in radians a second. Faster, and corners move too far in a tick for their contacts to hold.
	MaxSpin = 120.0
	// MaxRoundSpin takes its place for a round body, whose contacts stay put as it rolls.
	MaxRoundSpin = 400.0
)

// Static is the index of the body that stands for everything fixed.
const Static = 0

// Body is the state of one rigid body, in world axes and about its centre of mass.
// One with no InverseMass is kinematic: it keeps its velocity, whatever it meets.
type Body struct {
	// These first four fields are a [wide.Motion].
	Velocity, Spin geom.Vec3
	// Moved and Turned add up its motion in this tick. Turned is a rotation vector.
	Moved, Turned  geom.Vec3
	InverseMass    float64
	InverseInertia geom.Mat3
	Centre         geom.Vec3
	// Acceleration and AngularAcceleration come from outside forces, gravity included.
	Acceleration, AngularAcceleration geom.Vec3
	// Drag and SpinDrag are the rates, per second, at which it slows.
	Drag, SpinDrag float64
	// Shocked asks for more passes over its contacts, as their last impulses are no guide to the next.
	Shocked bool
	// Round is set if it has no corners, and Rolls if it meets rolling resistance.
	Round, Rolls bool
}

// SpinLimit returns the greatest spin of a body that is round, or is not.
func SpinLimit(round bool) float64 {
	if round {
		return MaxRoundSpin
	}
	return MaxSpin
}

// VelocityAt returns the velocity of a point of the body.
func (b *Body) VelocityAt(point geom.Vec3) geom.Vec3 {
	return b.Velocity.Add(b.Spin.Cross(point.Sub(b.Centre)))
}

// Solver holds one tick's problem. Reusing it avoids allocation.
type Solver struct {
	Bodies      []Body
	Contacts    []Contact
	Rows        []Row
	Drives      []Drive
	manifolds   []manifold
	contactRows []contactRow // one for each contact
	planner     planner
	// batches holds the islands of each refinement, from 1, and current is the one being solved.
	batches [maxRefinement + 1]batch
	current int
	kernels *wide.Kernels // nil if the processor has none
}

var fastestKernels = wide.Fastest()

// Reset leaves only the [Static].
func (s *Solver) Reset() {
	s.kernels = fastestKernels
	s.Bodies = append(s.Bodies[:0], Body{})
	s.Contacts, s.manifolds, s.Rows, s.Drives = s.Contacts[:0], s.manifolds[:0], s.Rows[:0], s.Drives[:0]
}

// Add returns the index of a new body.
func (s *Solver) Add(b Body) int {
	s.Bodies = append(s.Bodies, b)
	return len(s.Bodies) - 1
}

// Solve runs the tick. After each substep it calls rejoin, which must give every joint that is [Joint.Moving]
// its rows again: one that pulled the same way all through a tick would feed a pendulum energy.
func (s *Solver) Solve(rejoin func()) {
	s.fillBatches()
	for s.current = 1; s.current <= maxRefinement; s.current++ {
		if b := &s.batches[s.current]; len(b.bodies) > 0 {
			b.solve(s, rejoin)
		}
	}
}

// softness is a damped spring, in the form in which it is solved implicitly.
type softness struct {
	rate         float64 // the speed asked for, per unit of error
	massScale    float64
	impulseScale float64
	substepRate  float64 // substeps a second
}

var hard = softness{massScale: 1}

func spring(hertz, dampingRatio, substep float64) softness {
	omega := 2 * math.Pi * hertz
	damping := 2*dampingRatio + substep*omega
	stiffness := substep * omega * damping
	return softness{omega / damping, stiffness / (1 + stiffness), 1 / (1 + stiffness), 1 / substep}
}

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

// separate returns the total impulse that keeps a gap from closing past zero, given the total so far.
func (soft *softness) separate(gap, speed, mass, impulse float64, pushOut bool) float64 {
	switch {
	case gap > 0:
		impulse -= mass * (speed + gap*soft.substepRate)
	case pushOut:
		bias := soft.rate * gap
		if bias < -pushOutSpeed {
			bias = -pushOutSpeed
		}
		impulse -= mass*soft.massScale*(speed+bias) + soft.impulseScale*impulse
	default:
		impulse -= mass * speed
	}
	if impulse < 0 {
		return 0
	}
	return impulse
}
