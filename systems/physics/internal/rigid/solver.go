// Package rigid moves rigid bodies through one tick under contacts, joints and drives.
//
// It follows the soft step of Box2D v3: constraints are stiff damped springs, solved once in each
// of several substeps from the impulses of the last, then relaxed so that pushing things apart
// leaves them no speed. It knows nothing of shapes or entities and keeps nothing between ticks:
// the caller hands the impulses back.
package rigid

import (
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

// Reset leaves only the [Static] body.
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

// Solve runs the tick. After each substep it calls relinearize, which must give every joint that is [Joint.Moving]
// its rows again: one that pulled the same way all through a tick would feed a pendulum energy.
func (s *Solver) Solve(relinearize func()) {
	s.fillBatches()
	for s.current = 1; s.current <= maxRefinement; s.current++ {
		if b := &s.batches[s.current]; len(b.bodies) > 0 {
			b.solve(s, relinearize)
		}
	}
}
