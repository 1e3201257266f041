package locomotion_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

func TestArrivesFromAnySide(t *testing.T) {
	for _, name := range []string{"raptor", "brachiosaurus"} {
		for _, goal := range []geom.Vec2{{Y: 6}, {X: 1.2}, {X: -2, Y: -1}, {Y: -8}} {
			p := species(t, name)
			leg := p.build.Rig.LegLength
			goal = goal.Scale(leg)
			*p.intent() = ecs.Intent{Goal: ecs.SomePoint(goal.At(0)), Speed: 100}
			for p.run(0.1); !p.activity().Arrived && p.Time() < 60; {
				p.run(0.1)
			}
			p.run(1)
			if off, far := p.at().Position.XY().Dist(goal), p.activity().Travelled; off > 0.55*leg || far > 1.5*goal.Len()+leg {
				t.Errorf("%s stopped %.1f m from %.1f, having gone %.1f m", name, off, goal, far)
			}
		}
	}
}

func TestFootfallsKeepTheOrderOfAWalk(t *testing.T) {
	p := species(t, "triceratops")
	p.intent().Goal = ecs.SomePoint(geom.V3(0, 100, 0))
	p.run(3)
	// Left hind, left fore, right hind, right fore.
	next, last, count := [...]int{2, 3, 1, 0}, -1, 0
	p.watch(8, func() {
		for _, fall := range ecs.Footfalls.Read(p.World) {
			foot := p.joint(p.build.Rig.Legs[fall.Leg].Foot)
			if last >= 0 && fall.Leg != next[last] || fall.Position.Dist(foot.XY().At(0)) > 1e-3 || fall.Mass != p.build.Mass {
				t.Errorf("after leg %d came %+v, with the foot at %.2f", last, fall, foot)
			}
			last, count = fall.Leg, count+1
		}
	})
	if count < 12 {
		t.Errorf("there were %d footfalls", count)
	}
}

func TestStandsStillUntilAsked(t *testing.T) {
	p := species(t, "stegosaurus")
	p.watch(10, func() {
		if len(ecs.Footfalls.Read(p.World)) > 0 || p.activity().Travelled > 1e-6 {
			t.Fatalf("it moved at tick %d", p.Tick())
		}
	})
}

func TestLeansIntoATurn(t *testing.T) {
	p := species(t, "raptor")
	*p.intent() = ecs.Intent{Via: ecs.SomePoint(geom.V3(0, 1000, 0)), Speed: 6}
	p.run(3)
	p.intent().Via = ecs.SomePoint(geom.V3(-1000, 1000, 0))
	p.run(0.7)
	at := p.at()
	up := at.Rotation.Inverse().Mul(p.box(asset.Body).Box.Rotation).Rotate(geom.Vec3{Z: 1})
	if tail := at.Unapply(p.box(asset.Tail).Box.Centre); up.X > -0.08 || tail.X > -0.1 {
		t.Errorf("turning left, the back points %.2f and the tail is at %.2f", up, tail)
	}
}

func TestStopsAtAWallAndWalksOffALedge(t *testing.T) {
	prefab, _ := own("raptor")(t)
	l := land(1, level)
	for _, b := range []geom.Bounds{{Min: geom.V3(-5, -3, -1), Max: geom.V3(5, 3, 2)}, {Min: geom.V3(-9, 14, -1), Max: geom.V3(9, 15, 4)}} {
		block := asset.NewPrefab("", ecs.Colliders.With(asset.Shape{Boxes: []asset.Collider{{Box: b.Box()}}}))
		l.Objects = append(l.Objects, asset.Object{Prefab: block, Transform: geom.Identity()})
	}
	p := newPaddock(l, prefab, geom.Vec2{})
	p.physics.Teleport(p.id, geom.V3(0, 0, 2+p.build.Rig.HipHeight), geom.IdentityQuat())
	p.run(0.5)
	if z := p.lowest(); math.Abs(z-2) > 0.1 {
		t.Errorf("put on a block 2 m high, its feet are at %.2f", z)
	}
	p.intent().Goal = ecs.SomePoint(geom.V3(0, 30, 0))
	p.watch(12, func() {
		if gap := p.joint(p.build.Rig.Pelvis).Dist(p.at().Position); gap > 0.7*p.build.Rig.HipHeight {
			t.Fatalf("at %.2f the pelvis is posed %.2f m from its place", p.at().Position, gap)
		}
	})
	if snout := p.activity().Snout; snout.Y < 13 || snout.Y > 14.15 || math.Abs(p.lowest()) > 0.1 {
		t.Errorf("its snout is at %.2f and its feet at %.2f", snout, p.lowest())
	}
}

// TestWildIntents throws at an animal whatever a careless script might.
func TestWildIntents(t *testing.T) {
	for _, name := range []string{"raptor", "stegosaurus"} {
		prefab, _ := own(name)(t)
		p := newPaddock(land(1, hills), prefab, geom.Vec2{})
		dice := rand.New(rand.NewPCG(1, 2))
		number := func() float64 {
			return []float64{math.NaN(), math.Inf(1), -1e300, 0, 1, -5, 3, 20, 9, 0.5}[dice.IntN(10)]
		}
		spot := func() ecs.OptionalPoint {
			return ecs.OptionalPoint{Set: dice.IntN(3) > 0, At: geom.V3(number(), number(), number())}
		}
		for range 150 {
			*p.intent() = ecs.Intent{
				Goal: spot(), Via: spot(), Face: spot(), Look: spot(), Target: spot(),
				Within: number(), Speed: number(), Crouch: number(), Action: ecs.Action(max(0, dice.IntN(24)-14)),
			}
			ecs.Mouths.Get(p.World, p.id).Open = number()
			ecs.Hurts.Send(p.World, ecs.Harm{Victim: p.id, Points: number(), Direction: spot().At})
			p.run(0.3)
			for j, joint := range ecs.Poses.Get(p.World, p.id).Joints {
				if !joint.Finite() || !p.at().Finite() || joint.Position.Len() > p.build.Length {
					t.Fatalf("%s: joint %d is at %v after %+v", name, j, joint, *p.intent())
				}
			}
		}
	}
}

func hills(x, y float64) float64 { return 1.5*math.Sin(x/7) + math.Cos(y/5) }

// herd returns animals of one species on rolling ground, each walking or running in a curve.
func herd(t testing.TB, name string, side int) *paddock {
	t.Helper()
	prefab, _ := own(name)(t)
	var places []geom.Vec2
	for i := range side * side {
		places = append(places, geom.V2(float64(i%side*50-250), float64(i/side*50-250)))
	}
	p := newPaddock(land(8, func(x, y float64) float64 { return hills(2*x, 2*y) / 2 }), prefab, places...)
	p.rouse()
	p.run(3)
	return p
}

func (p *paddock) rouse() {
	for id, in := range ecs.Intents.All(p.World) {
		at := ecs.Transforms.Get(p.World, id)
		*in = ecs.Intent{Via: ecs.SomePoint(at.Apply(geom.V3(1, 30, 0))), Speed: p.build.WalkSpeed * float64(1+id%2), Look: ecs.SomePoint(geom.Vec3{})}
	}
}

func TestAllocatesNothingOnceWarm(t *testing.T) {
	p := herd(t, "triceratops", 2)
	for range 50 {
		ecs.Footfalls.Send(p.World, ecs.Footfall{}) // makes room for those to come, as nothing expires here
	}
	p.run(0.1)
	if n := testing.AllocsPerRun(30, func() { p.steer.Step(); p.pose.Step() }); n > 0 {
		t.Errorf("a tick makes %v allocations", n)
	}
}

// BenchmarkHundredWalking reports the median time that steering, planning and IK take in a tick, which must be
// under 2 ms. It includes their probes of the ground. The usual ns/op includes physics too.
func BenchmarkHundredWalking(b *testing.B) {
	for _, name := range []string{"raptor", "triceratops", "brachiosaurus"} {
		b.Run(name, func(b *testing.B) {
			p := herd(b, name, 10)
			var ticks []time.Duration
			for b.Loop() {
				p.rouse()
				p.spent = 0
				p.Step(ecs.Input{})
				ticks = append(ticks, p.spent)
			}
			slices.Sort(ticks)
			b.ReportMetric(float64(ticks[len(ticks)/2])/float64(time.Millisecond), "locomotion-ms/tick")
		})
	}
}
