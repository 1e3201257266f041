package rigid

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics/internal/collide"
	"github.com/cycad-engine/cycad/systems/physics/internal/rigid/wide"
)

// jostle makes a problem of many faces that slide, twist, part and press, with some that cannot be bundled.
func jostle(seed uint64) *Solver {
	rng, s := rand.New(rand.NewPCG(seed, 7)), newSolver()
	vector := func(size float64) geom.Vec3 {
		return geom.V3(rng.NormFloat64(), rng.NormFloat64(), rng.NormFloat64()).Scale(size)
	}
	const bodies = 120
	for range bodies {
		b := cube(1+20*rng.Float64(), vector(0.5))
		b.Velocity, b.Spin, b.Acceleration = vector(0.1), vector(0.1), up.Scale(-ecs.Gravity)
		s.Add(b)
	}
	for range 2 * bodies {
		a, normal := 1+rng.IntN(bodies), vector(1).Normalize()
		u := normal.Perpendicular().Scale(0.5)
		var points []collide.ContactPoint
		var warm []geom.Vec3
		for _, corner := range []geom.Vec3{u, normal.Cross(u), u.Neg(), u.Cross(normal)}[rng.IntN(9)/8:] {
			points = append(points, collide.ContactPoint{Position: corner, Normal: normal, Gap: flushGap - 0.2*rng.Float64()*rng.Float64()*rng.Float64()})
			warm = append(warm, vector(0.05))
		}
		s.AddManifold(a, max(Static, a-1-rng.IntN(20)), points, warm, rng.Float64())
	}
	return s
}

func TestKernelsGiveTheScalarSolversBits(t *testing.T) {
	if wide.Fastest() == nil {
		t.Skip("this processor has no kernels")
	}
	for seed := range uint64(20) {
		fast, scalar := jostle(seed), jostle(seed)
		scalar.kernels = nil
		fast.Solve(nil)
		scalar.Solve(nil)
		bundles := 0
		for i := range fast.batches {
			bundles += len(fast.batches[i].bundler.bundles)
		}
		if bundles < 30 {
			t.Fatalf("seed %d: only %d bundles were made", seed, bundles)
		}
		if !slices.Equal(fast.Bodies, scalar.Bodies) {
			t.Fatalf("seed %d: the bodies move differently", seed)
		}
		if !slices.EqualFunc(fast.Contacts, scalar.Contacts, func(a, b Contact) bool { return a.Impulse() == b.Impulse() && a.Total == b.Total }) {
			t.Fatalf("seed %d: the impulses differ", seed)
		}
	}
}
