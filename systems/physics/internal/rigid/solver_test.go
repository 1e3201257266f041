package rigid

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics/internal/collide"
)

var up = geom.Vec3{Z: 1}

func newSolver() *Solver {
	s := &Solver{}
	s.Reset()
	return s
}

// cube returns a body with the inertia of a cube of 1 m.
func cube(mass float64, centre geom.Vec3) Body {
	inertia := geom.Mat3{X: geom.Vec3{X: 1}, Y: geom.Vec3{Y: 1}, Z: up}
	return Body{Centre: centre, InverseMass: 1 / mass, InverseInertia: inertia.Scale(6 / mass)}
}

// rest stands cube a on body b, with the impulses that bear a mass.
func rest(s *Solver, a, b int, mass, friction float64) {
	var points []collide.ContactPoint
	var warm []geom.Vec3
	for _, corner := range []geom.Vec3{{X: 1, Y: 1}, {X: -1, Y: 1}, {X: -1, Y: -1}, {X: 1, Y: -1}} {
		points = append(points, collide.ContactPoint{Position: s.Bodies[a].Centre.AddScaled(corner.Sub(up), 0.5), Normal: up})
		warm = append(warm, up.Scale(mass*ecs.Gravity*Substep/4))
	}
	s.Bodies[a].Acceleration = up.Scale(-ecs.Gravity)
	s.AddManifold(a, b, points, warm, friction)
}

func expectNear(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %g, want %g to within %g", what, got, want, tolerance)
	}
}

func TestCollisionsKeepMomentumAndGainNoEnergy(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	vector := func() geom.Vec3 { return geom.V3(rng.NormFloat64(), rng.NormFloat64(), rng.NormFloat64()) }
	for range 500 {
		s, normal := newSolver(), vector().Normalize()
		for _, centre := range []geom.Vec3{normal.Scale(0.5), normal.Scale(-0.5)} {
			b := cube(math.Pow(10, 3*rng.Float64()), centre)
			b.Velocity, b.Spin = vector().Scale(3), vector()
			s.Add(b)
		}
		totals := func() (momentum geom.Vec3, energy float64) {
			for _, b := range s.Bodies[1:] {
				momentum = momentum.AddScaled(b.Velocity, 1/b.InverseMass)
				energy += (b.Velocity.Dot(b.Velocity) + b.Spin.Dot(b.Spin)/6) / b.InverseMass / 2
			}
			return momentum, energy
		}
		momentum, energy := totals()
		s.AddManifold(1, 2, []collide.ContactPoint{{Position: vector().Scale(0.2), Normal: normal}}, make([]geom.Vec3, 1), rng.Float64())
		s.Solve(func() {})
		momentumAfter, energyAfter := totals()
		expectNear(t, "the change of momentum", momentumAfter.Dist(momentum), 0, 1e-8)
		expectNear(t, "the gain of energy", max(0, energyAfter/energy-1), 0, 1e-9)
	}
}

func TestAContactStopsABodyAtItsGap(t *testing.T) {
	s, b := newSolver(), cube(1, up)
	b.Velocity = up.Scale(-60)
	s.AddManifold(s.Add(b), Static, []collide.ContactPoint{{Position: up.Scale(0.5), Normal: up, Gap: 0.5}}, make([]geom.Vec3, 1), 0)
	s.Solve(func() {})
	expectNear(t, "the fall", s.Bodies[1].Moved.Z, -0.5, 1e-3)
	expectNear(t, "the impulse", s.Contacts[0].Total, 60, 0.1)
}

func TestAKinematicFloorDragsByCoulombsLaw(t *testing.T) {
	s := newSolver()
	floor, box := s.Add(Body{Velocity: geom.Vec3{X: 5}}), s.Add(cube(3, up))
	rest(s, box, floor, 3, 0.4)
	s.Solve(func() {})
	expectNear(t, "the box's speed", s.Bodies[box].Velocity.X, 0.4*ecs.Gravity*ecs.TickSeconds, 0.007)
	expectNear(t, "the floor's travel", s.Bodies[floor].Moved.X, 5*ecs.TickSeconds, 1e-12)
}

func TestOnlyTheIslandThatNeedsItIsRefined(t *testing.T) {
	s := newSolver()
	floor := s.Add(Body{})
	light, heavy, apart := s.Add(cube(1, up)), s.Add(cube(1000, up.Scale(2))), s.Add(cube(1, geom.V3(5, 0, 1)))
	rest(s, light, floor, 1001, 0.6)
	rest(s, heavy, light, 1000, 0.6)
	rest(s, apart, floor, 1, 0.6)
	s.Solve(func() {})
	if loaded, other := s.planner.refinementOf(light, heavy), s.planner.refinementOf(apart, floor); loaded < 4 || other != 1 {
		t.Errorf("the refinements are %d and %d, want at least 4, and 1", loaded, other)
	}
	expectNear(t, "the heavy body's sinking", s.Bodies[heavy].Moved.Z, 0, 0.002)
}

func TestAMotorGivesNoMoreThanItsForce(t *testing.T) {
	s := newSolver()
	j := s.AddJoint(s.Add(cube(2, geom.Vec3{})), Static)
	j.Motor(j.Linear(geom.Vec3{}, up, 0), 100, -30, 30)
	s.Solve(func() {})
	expectNear(t, "the speed", s.Bodies[1].Velocity.Z, 30.0/2*ecs.TickSeconds, 1e-9)
}

func TestADriveGivesNoMoreThanItsForce(t *testing.T) {
	s := newSolver()
	s.AddDrive(s.Add(cube(2, geom.Vec3{})), DriveDef{Offset: up.Scale(-10), Hertz: 10, DampingRatio: 1, MaxForce: 30})
	s.Solve(func() {})
	expectNear(t, "the speed", s.Bodies[1].Velocity.Z, 30.0/2*ecs.TickSeconds, 1e-9)
}

func TestAPlaneSolvesAsItsPointsWould(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	vector := func() geom.Vec3 { return geom.V3(rng.NormFloat64(), rng.NormFloat64(), rng.NormFloat64()) }
	for range 200 {
		normal, bodies := vector().Normalize(), [2]Body{cube(1, vector()), cube(5, vector())}
		bodies[0].Velocity, bodies[0].Spin, bodies[1].Spin = vector(), vector(), vector()
		points := make([]collide.ContactPoint, 3)
		for i := range points {
			points[i] = collide.ContactPoint{Position: vector(), Normal: normal, Gap: -0.05 * rng.Float64()}
		}
		solve := func() Body {
			s := newSolver()
			s.AddManifold(s.Add(bodies[0]), s.Add(bodies[1]), points, make([]geom.Vec3, 3), 0.5)
			s.Solve(func() {})
			return s.Bodies[1]
		}
		planar := solve()
		points[2].Normal = normal.Scale(1 + 1e-13)
		general := solve()
		expectNear(t, "the difference", planar.Velocity.Dist(general.Velocity)+planar.Spin.Dist(general.Spin), 0, 1e-8)
	}
}
