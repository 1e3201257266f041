package physics_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

func (s *scene) pyramid(rows int, x, y float64) {
	box := crate()
	for row := range rows {
		for i := range rows - row {
			s.put(box, x+(float64(i)+float64(row)/2)*1.02, y, 0.5+float64(row))
		}
	}
}

func (s *scene) expectToStandAndSleep() {
	s.Helper()
	s.start()
	drift := 0.0
	s.wait(60, func() {
		for i, object := range s.level.Objects {
			drift = max(drift, s.at(ecs.ObjectID(i)).Dist(object.Transform.Position))
		}
	})
	s.between("the greatest drift", drift, 0, 0.01)
	for id, body := range ecs.Bodies.All(s.world) {
		s.expect(s.world.Name(id)+" sleeps", body.Asleep)
	}
}

func TestStackOfTenStandsAndSleeps(t *testing.T) {
	s := newScene(t)
	for i := range 10 {
		s.put(crate(), 0, 0, 0.5+float64(i))
	}
	s.expectToStandAndSleep()
}

func TestTwistedStackStandsAndSleeps(t *testing.T) {
	s := newScene(t)
	for i := range 8 {
		s.putTurned(crate(), geom.V3(0.03*float64(i%3), 0, 0.5+float64(i)), geom.Yaw(0.4*float64(i)))
	}
	s.expectToStandAndSleep()
}

func TestPyramidOf55StandsAndSleeps(t *testing.T) {
	s := newScene(t)
	s.pyramid(10, 0, 0)
	s.expectToStandAndSleep()
}

func TestStackStandsWhenKeptAwake(t *testing.T) {
	s := newScene(t)
	var top ecs.ID
	for i := range 10 {
		top = s.put(crate(), 0, 0, 0.5+float64(i))
	}
	s.start().wait(30, func() { s.Wake(top) })
	s.between("the drift of the top", s.at(top).Dist(geom.V3(0, 0, 9.5)), 0, 0.01)
}

func TestCrateHoldsBelowItsFrictionAngleAndSlidesAbove(t *testing.T) {
	for _, friction := range []float64{0.15, 0.6} {
		limit := math.Atan(math.Sqrt(friction * 0.6)) // against ordinary ground
		for _, excess := range []float64{-1.5, 1.5} {
			angle := limit + geom.Radians(excess)
			s := newScene(t).shape(200, 4, func(x, y float64) float64 { return (0.6*x + 0.8*y) * math.Tan(angle) })
			box, normal := crate(), s.level.Terrain.Normal(geom.Vec2{})
			ecs.Colliders.In(box).Friction = friction
			id := s.putTurned(box, normal.Scale(0.5), geom.Between(geom.Vec3{Z: 1}, normal))
			s.start().wait(3)
			if slid := s.at(id).Dist(normal.Scale(0.5)); excess < 0 {
				s.between("the creep on a gentler slope", slid, 0, 0.005)
			} else {
				want := ecs.Gravity * math.Sin(angle-limit) / math.Cos(limit) * 3 * 3 / 2
				s.between("the slide on a steeper slope", slid, 0.9*want, 1.1*want)
			}
		}
	}
}

// heap drops cubes in a jumble on rolling ground.
func (s *scene) heap(count int) *scene { return s.seededHeap(count, 1) }

func (s *scene) seededHeap(count int, seed uint64) *scene {
	s.shape(200, 2, func(x, y float64) float64 { return 0.4 * math.Sin(x*0.7) * math.Cos(y*0.5) })
	dice := rand.New(rand.NewPCG(seed, 2))
	for i := range count {
		position := geom.V3(float64(i%2)*1.8+dice.Float64()*0.05, float64(i/2%2)*1.8, 1.5+float64(i/4)*1.8)
		s.putTurned(crate(), position, geom.Orient(dice.Float64()*6, dice.Float64()*6, dice.Float64()*6))
	}
	return s
}

// How long one heap takes to settle is a matter of chance, as a tower in it may teeter. So this drops twenty.
func TestHeapsSettle(t *testing.T) {
	const heaps = 20
	seconds := make([]float64, heaps)
	for i := range seconds {
		s := newScene(t).seededHeap(24, uint64(1+i)).start()
		s.wait(15, func() {
			for _, body := range ecs.Bodies.All(s.world) {
				if !body.Asleep {
					seconds[i] = s.world.Time()
				}
			}
		})
	}
	slices.Sort(seconds)
	if seconds[heaps/2] > 8 || seconds[heaps*9/10-1] > 10 || seconds[heaps-1] > 14 {
		t.Errorf("half the heaps should sleep within 8 s, nine in ten within 10 s and all within 14 s, but they took %.1f", seconds)
	}
}

func TestNothingGainsEnergy(t *testing.T) {
	s := newScene(t).heap(24).start()
	energy := func() (total float64) {
		for id, b := range ecs.Bodies.All(s.world) {
			total += b.Mass * (ecs.Gravity*s.at(id).Z + b.Velocity.Dot(b.Velocity)/2 + b.Spin.Dot(b.Spin)/12)
		}
		return total
	}
	start := energy()
	lowest, gain := start, 0.0
	s.wait(15, func() { lowest, gain = min(lowest, energy()), max(gain, energy()-lowest) })
	// Contacts are springs, which give back a little of what they took in the tick before.
	s.between("the greatest gain, as a share of what it began with", gain/start, 0, 0.001)
	for id, body := range ecs.Bodies.All(s.world) {
		s.expect(s.world.Name(id)+" sleeps above the ground", body.Asleep && s.at(id).Z > 0)
	}
}

func TestThrownThingsDoNotCrossAThinWall(t *testing.T) {
	dice := rand.New(rand.NewPCG(3, 4))
	for _, prefab := range []*asset.Prefab{loose(0.05, 0.05, 0.05, 0.2), loose(0.04, 1, 0.1, 3), crate()} {
		for _, speed := range []float64{20, 60} {
			s := newScene(t)
			s.put(slab(60, 0.05, 40), 0, 0, 20)
			id := s.put(prefab, 0, -2, 10)
			s.start()
			for range 40 {
				s.Teleport(id, geom.V3(0, -2-dice.Float64(), 10), geom.Orient(dice.Float64()*6, dice.Float64()*6, 0))
				s.SetVelocity(id, geom.V3(dice.Float64()-0.5, 1, dice.Float64()-0.5).Normalize().Scale(speed), geom.V3(dice.Float64()*20, 0, dice.Float64()*20))
				s.wait(0.4)
				s.between("its place across the wall", s.at(id).Y, -100, -0.025)
			}
		}
	}
}

func TestCrateSlidesOverSeams(t *testing.T) {
	s := newScene(t)
	for i := range 12 {
		s.put(slab(3, 1, 1), 0, float64(i), 0.5)
	}
	id := s.put(loose(0.8, 0.8, 0.4, 10), 0, 0, 1.2)
	s.start().wait(0.2)
	s.SetVelocity(id, geom.Vec3{Y: 8}, geom.Vec3{})
	s.wait(2)
	s.between("the distance slid", s.at(id).Y, 5.1, 5.5) // v² / 2μg
}

func TestPlankRestsOnARidge(t *testing.T) {
	s := newScene(t).shape(200, 4, func(x, _ float64) float64 { return -0.2 * math.Abs(x) })
	id := s.put(loose(3, 1, 0.1, 10), 0, 1.5, 0.06)
	s.start().wait(1)
	s.between("its height", s.at(id).Z, 0.04, 0.055)
}

func TestCompoundTipsAboutItsCentreOfMass(t *testing.T) {
	s := newScene(t)
	hammer := loose(0.1, 2, 0.1, 10)
	head := geom.Box{Centre: geom.Vec3{Y: 1}, Rotation: geom.IdentityQuat(), Half: geom.V3(0.3, 0.2, 0.2)}
	ecs.Colliders.In(hammer).Boxes = append(ecs.BoxesOf(hammer), asset.Collider{Box: head})
	s.put(slab(1, 1, 1), 0, 0, 0.5)
	id := s.put(hammer, 0, 0, 1.05)
	s.start().wait(3)
	s.between("the height of the head", ecs.Transforms.Get(s.world, id).Apply(head.Centre).Z, 0.15, 0.4)
}

func TestSleepersHangUntilDisturbed(t *testing.T) {
	s := newScene(t)
	hanging, above, apart := s.putAsleep(crate(), 0, 0, 5), s.putAsleep(crate(), 0, 0, 6), s.putAsleep(crate(), 1.2, 0, 5)
	s.start().wait(1)
	s.between("its height asleep", s.at(hanging).Z, 5, 5)
	s.Wake(hanging)
	s.wait(3)
	s.between("the height of the one it carried", s.at(above).Z, 1.45, 1.55)
	s.between("the height of the one apart", s.at(apart).Z, 5, 5)
	s.world.Remove(hanging)
	s.wait(2)
	s.between("its height with its support gone", s.at(above).Z, 0.45, 0.55)
}

func TestFrozenGhostlyAndParkedThings(t *testing.T) {
	s := newScene(t)
	frozen, falling, parked := s.put(crate(), 0, 0, 3), s.put(crate(), 0, 0, 5), s.put(crate(), 500, 0, 3)
	s.start().Freeze(frozen, true)
	s.Impulse(parked, s.at(parked), geom.Vec3{X: 100})
	s.wait(2)
	s.between("the height on the frozen one", s.at(falling).Z, 3.99, 4.01)
	s.expect("the one off the terrain stays", s.at(parked) == geom.V3(500, 0, 3))
	s.SetSolid(frozen, false)
	s.Teleport(parked, geom.V3(5, 0, 3), geom.IdentityQuat())
	s.wait(2)
	s.between("the height under the ghost", s.at(falling).Z, 0.49, 0.51)
	s.between("the height of the one brought in", s.at(parked).Z, 0.49, 0.51)
	s.SetSolid(frozen, true)
	s.Freeze(frozen, false)
	s.wait(2)
	s.between("the height of the thawed one", s.at(frozen).Z, 1.49, 1.51)
}

func TestThingsStayOnTheTerrain(t *testing.T) {
	s := newScene(t)
	id := s.put(crate(), 95, 0, 2)
	s.start().SetVelocity(id, geom.Vec3{X: 30}, geom.Vec3{})
	s.wait(5)
	s.between("its X", s.at(id).X, 95, 100)
	s.between("its height", s.at(id).Z, 0, 1)
}

func (s *scene) flood(height float64) *scene {
	s.level.Waters = []asset.Water{{Height: height, Triangles: [][3]geom.Vec2{{{X: -20, Y: -20}, {X: 40, Y: -20}, {X: -20, Y: 40}}}}}
	return s
}

func TestFloatingAndSinking(t *testing.T) {
	s := newScene(t).flood(3)
	raft := loose(2, 2, 0.4, 800)
	ecs.Bodies.In(raft).Floats = true
	floater, sinker := s.putTurned(raft, geom.V3(0, 0, 5), geom.Orient(0, 0.5, 0.3)), s.put(crate(), 5, 0, 5)
	splashes := 0
	s.start().wait(15, func() { splashes += len(ecs.Splashes.Read(s.world)) })
	s.between("the height of what is half as dense as water", s.at(floater).Z, 2.97, 3.03)
	s.between("its uprightness", s.turn(floater).Mat3().Z.Z, 0.999, 1)
	s.between("the height of what does not float", s.at(sinker).Z, 0.49, 0.51)
	s.between("the count of splashes", float64(splashes), 2, 2)
	s.expect("it comes to rest", s.body(floater).Asleep)
}

func TestContactsReportBlowsAndRubbing(t *testing.T) {
	s := newScene(t)
	heavy := loose(1, 1, 1, 400)
	ecs.Bodies.In(heavy).SolverRange[1] = 10
	floor, id := s.put(slab(20, 20, 1), 0, 0, 0.5), s.put(heavy, 0, 0, 3.3)
	s.start().SetVelocity(id, geom.Vec3{X: 8}, geom.Vec3{})
	var contacts []ecs.Contact
	s.wait(0.7, func() {
		for _, c := range ecs.Contacts.Read(s.world) {
			if c.A == id {
				contacts = append(contacts, c)
			}
		}
	})
	first := contacts[0]
	s.expect("it names both sides", first.B == floor && first.MaterialA == "wood" && first.MaterialB == "stone")
	s.expect("only the first began", first.Began && !contacts[1].Began)
	s.between("the closing speed", first.Closing, 5.7, 6.1)
	s.between("the impulse", first.Impulse, 0.9*400*6, 1.1*400*6)
	s.between("the energy", first.Energy, 0.9*400*18, 1.1*400*18)
	s.between("the height of the point", first.Point.Z, 0.99, 1.01)
	s.between("the sliding speed", contacts[1].Sliding, 3.5, 5)
}

func TestDriveCarriesLightThingsAndOnlyDragsHeavyOnes(t *testing.T) {
	s := newScene(t)
	light, heavy := s.put(loose(0.3, 0.3, 0.3, 3), 0, 0, 0.15), s.put(loose(1, 1, 0.3, 60), 5, 0, 0.15)
	s.start()
	for _, id := range []ecs.ID{light, heavy} {
		ecs.Drives.Set(s.world, id, ecs.Drive{
			Grip: geom.Identity(), Target: geom.Pose(s.at(id).Add(geom.V3(0, 2, 1)), geom.Yaw(1)),
			Frequency: 6, DampingRatio: 1, MaxForce: 450, MaxTorque: 50,
		})
	}
	s.wait(2)
	s.between("the light one's distance from its target", s.at(light).Dist(geom.V3(0, 2, 1.15)), 0, 0.01)
	s.between("its heading", s.turn(light).Heading(), 0.99, 1.01)
	s.between("the force that holds it up", ecs.Drives.Get(s.world, light).Force.Z, 29, 31)
	s.between("the heavy one's height", s.at(heavy).Z, 0.14, 0.2)
	s.between("how far it was dragged", s.at(heavy).Y, 0.5, 3)
}

func TestDrivenThingsAndHandsStopAtWalls(t *testing.T) {
	s := newScene(t)
	s.put(slab(10, 0.05, 4), 0, 1, 2)
	held := s.put(loose(0.04, 0.2, 0.1, 0.5), 0, 0, 1)
	s.start()
	pull := ecs.Drive{Grip: geom.Identity(), Target: geom.At(geom.V3(0, 4, 1)), Frequency: 15, DampingRatio: 1, MaxForce: 2000, MaxTorque: 50}
	ecs.Drives.Set(s.world, held, pull)
	pull.Target.Position.X = 2
	hand := ecs.Hands.Set(s.world, ecs.PlayerID, ecs.Hand{Half: geom.V3(0.04, 0.05, 0.02), Mass: 1, Drive: pull, Pose: geom.At(geom.V3(2, 0, 1))})
	s.wait(2)
	s.between("the thing's Y", s.at(held).Y, 0.8, 0.975)
	s.between("the hand's Y", hand.Pose.Position.Y, 0.85, 0.975)
	pressed := false
	for _, c := range ecs.Contacts.Read(s.world) {
		pressed = pressed || c.A == ecs.PlayerID && c.PartA == ecs.HandPart
	}
	s.expect("the hand reports its touch", pressed)
}

func TestNonsenseNeverReachesTheSolver(t *testing.T) {
	s := newScene(t).playerAt(0, -2, 0)
	id, other := s.put(crate(), 0, 0, 0.5), s.put(bodiless, 5, 5, 1)
	s.start()
	for _, n := range []float64{math.NaN(), math.Inf(1), -1e300} {
		v := geom.V3(n, 1, 1)
		s.Impulse(id, v, v)
		s.Impulse(ecs.PlayerID, geom.Vec3{}, v)
		s.SetVelocity(id, v, v)
		s.Teleport(id, v, geom.IdentityQuat())
		ecs.Drives.Set(s.world, id, ecs.Drive{Grip: geom.Identity(), Target: geom.At(v), Frequency: 5, MaxForce: n})
		ecs.Walkers.Set(s.world, other, ecs.Walker{
			Segments: []ecs.Segment{{From: n, Radius: n, Top: n, Spin: n}, {Parent: 7, To: n, Bend: n}},
			Mass:     n, Hip: n, Step: n, Wish: v.XY(), WishHeading: n, Jump: n, Response: n, TurnRate: n,
		})
		_, err := s.Join("", id, ecs.None, asset.Coupling{Kind: asset.Hinge, Axis: v})
		_, hit := s.Ray(v, geom.Vec3{}, ecs.Filter{})
		s.expect("the link and the ray are refused", err != nil && !hit)
		s.play(0.1, ecs.Input{Forward: n, Turn: n})
		for id, at := range ecs.Transforms.All(s.world) {
			s.expect(s.world.Name(id)+" has a place", at.Finite())
		}
	}
}
