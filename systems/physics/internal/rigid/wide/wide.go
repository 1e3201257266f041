// Package wide solves four contact manifolds at once with AVX2, one in each lane.
//
// Each kernel does the arithmetic of its scalar twin in package rigid, in the same order, so the
// results have the same bits and a simulation does not depend on the processor's features.
package wide

import "github.com/cycad-engine/cycad/ecs/geom"

//go:generate go run -tags purego ./gen -out avx2_amd64.s

const (
	// Lanes is the number of manifolds in a [Bundle].
	Lanes = 4
	// Points is the number of contacts in each.
	Points = 4
)

// Float is one number of each manifold.
type Float = [Lanes]float64

// Motion is the start of a body's state.
type Motion struct{ Velocity, Spin, Moved, Turned geom.Vec3 }

// Bundle is manifolds in which two faces lie together. No body that can move is in it twice.
type Bundle struct {
	Manifold[Float]
	A, B [Lanes]*Motion
}

// The types below hold [Float] in the solver, and the operands of instructions in the generator.

// Vec is a vector.
type Vec[T any] [3]T

// Manifold is the fields of a rigid.manifold that is flush.
type Manifold[T any] struct {
	InverseMassA, InverseMassB T
	Normal, U, V               Vec[T]
	AngularA, AngularB         Vec[T]
	SpinA, SpinB               Vec[T]
	UA, UB, VA, VB             Vec[T]
	Contacts                   [Points]Contact[T]

	InertiaA, InertiaB        [3]Vec[T] // inverse
	ArmA, ArmB, Friction      Vec[T]
	TwistA, TwistB            Vec[T]
	RubMass, Twist, TwistMass T
	Radius, Coefficient       T
}

// Contact is the fields of a rigid.Contact that a plane uses.
type Contact[T any] struct {
	StartGap, Gap, Impulse, Total T
	LeverU, LeverV, Mass          T
	Response                      Vec[T]
}

// Step is what all manifolds of a substep share.
type Step[T any] struct {
	Rate, MassScale, ImpulseScale, SubstepRate T
	// MinBias is the negative of the fastest that overlapping things are moved apart.
	MinBias T
	// Tally is 1 if the last impulses count towards the totals, and else 0.
	Tally T
}

// Splat returns a number in every lane.
func Splat(v float64) Float { return Float{v, v, v, v} }

// Set writes one lane of a vector.
func Set(to *Vec[Float], lane int, v geom.Vec3) {
	to[0][lane], to[1][lane], to[2][lane] = v.X, v.Y, v.Z
}

// Get reads one lane of a vector.
func Get(from *Vec[Float], lane int) geom.Vec3 {
	return geom.V3(from[0][lane], from[1][lane], from[2][lane])
}

// Kernels are the passes of a substep. Each takes at least one bundle.
type Kernels struct {
	// WarmStart gives each contact its last impulse.
	WarmStart func([]Bundle, *Step[Float])
	// Push solves along the normals before a move.
	Push func([]Bundle, *Step[Float])
	// Relax measures the gaps again after a move, then solves along the normals and for friction.
	Relax func([]Bundle, *Step[Float])
}
