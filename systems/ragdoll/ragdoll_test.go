package ragdoll_test

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/testenv"
	"github.com/cycad-engine/cycad/systems"
)

var east = geom.Vec3{X: 1}

// forEach runs a test on the first few specimens or, in a long run, on all.
func forEach(t *testing.T, few int, test func(*testing.T, specimen)) {
	t.Helper()
	for i, s := range specimens {
		if i < few || testenv.IsLong() {
			t.Run(s.name, func(t *testing.T) { test(t, s) })
		}
	}
}

func (s *scene) hip() float64 { return s.rig.HipHeight * s.scale }

// settle runs until the ragdoll sleeps.
func (s *scene) settle() {
	s.t.Helper()
	if !s.until(20, s.asleep) {
		s.t.Fatal("it never came to rest")
	}
	s.run(ecs.TickSeconds)
}

// smoothly runs until something is so, and returns the furthest that a joint moved in a tick, in hip heights.
// Knees are left out, as they swing wide and fast when an animal gets off its belly.
func (s *scene) smoothly(seconds float64, done func() bool) (worst float64) {
	s.t.Helper()
	last := make([]geom.Vec3, len(s.rig.Order))
	ticks := 0
	if !s.until(seconds, func() bool {
		for j := range last {
			if ticks > 0 && !slices.ContainsFunc(s.rig.Legs, func(l asset.Leg) bool { return l.Knee == j }) {
				worst = max(worst, s.joint(j).Dist(last[j])/s.hip())
			}
			last[j] = s.joint(j)
		}
		ticks++
		return done()
	}) {
		s.t.Fatalf("%g seconds were not enough", seconds)
	}
	return worst
}

// beatsATick is a tick's share of the time that a leg takes to swing through a radian.
func (s *scene) beatsATick() float64 { return ecs.TickSeconds / math.Sqrt(s.hip()/ecs.Gravity) }

func TestTheDeadFallAwayFromTheBlowAndSleepOnTheGround(t *testing.T) {
	forEach(t, 3, func(t *testing.T, body specimen) {
		s := newScene(t, body, site{})
		s.kill(east)
		if jump := s.smoothly(20, s.asleep) / s.beatsATick(); jump > 6 {
			t.Errorf("a joint moved at %.1f hip heights a beat", jump)
		}
		if at := s.at().Position; at.Z > 0.6*s.hip() || at.X > 0 {
			t.Errorf("its pelvis lies at %.2f", at)
		}
		if gap := s.clearance() / s.hip(); gap < -0.1 || gap > 0.01 {
			t.Errorf("its skin is %.3f hip heights above the ground", gap)
		}
		if head := s.joint(s.rig.Head).Z / s.hip(); head > 0.55 {
			t.Errorf("its head is %.2f hip heights up", head)
		}
		for i, bone := range s.doll().Bones[1:] {
			shape := s.doll().Shapes[i+1]
			parent := s.doll().Bones[shape.Parent].Pose
			bend := parent.Rotation.Mul(shape.Axes).Inverse().Mul(bone.Pose.Rotation.Mul(shape.Axes)).Vector()
			if over := bend.Dist(bend.Max(shape.Min).Min(shape.Max)); over > 0.06 {
				t.Errorf("bone %d is %.2f radians beyond its range", i+1, over)
			}
			if gap := parent.Apply(shape.Pivot).Dist(bone.Pose.Apply(shape.Pivot)) / s.hip(); gap > 0.02 {
				t.Errorf("bone %d is %.3f hip heights out of its socket", i+1, gap)
			}
		}
	})
}

func TestItComesToRestOnASlope(t *testing.T) {
	forEach(t, 1, func(t *testing.T, body specimen) {
		s := newScene(t, body, site{slope: geom.V2(-0.4, -0.1)})
		s.kill(geom.Vec3{})
		s.settle()
		if at := s.at().Position; at.X < 0 || at.XY().Len() > 3*s.length() || s.clearance() < -0.15*s.hip() {
			t.Errorf("it lies at %.2f, %.2f m above the ground", at, s.clearance())
		}
	})
}

func TestItSlumpsAgainstAThinWall(t *testing.T) {
	forEach(t, 1, func(t *testing.T, body specimen) {
		rig := ecs.Builds.In(body.load(t)).Rig
		face := -(rig.Boxes[asset.Body].Box.Half.X + 0.45*rig.HipHeight) * body.scale
		s := newScene(t, body, site{level: fmt.Sprintf("[[object]]\ngenerator = \"box\"\nsize = [0.1, 60, 20]\nposition = [%f, 0]\n", face-0.05)})
		s.kill(east)
		s.settle()
		if height := s.at().Position.Z / s.hip(); height > 0.72 {
			t.Errorf("its pelvis is still %.2f hip heights up", height)
		}
		for _, p := range s.skin() {
			if p.X < face-0.06*s.hip() {
				t.Fatalf("its skin is %.2f m into the wall", face-p.X)
			}
		}
	})
}

func TestItKeepsItsSpeedAndFloats(t *testing.T) {
	s := newScene(t, raptor, site{level: "[[water]]\nheight = 5\n"})
	s.Physics().Teleport(s.id, geom.V3(0, 0, 9), geom.IdentityQuat())
	s.Physics().SetVelocity(s.id, geom.V3(0, 10, 0), geom.Vec3{})
	s.kill(east)
	s.run(5)
	if at := s.at().Position; at.Y < 8 || math.Abs(at.Z-5) > 0.5 {
		t.Errorf("it is at %.2f", at)
	}
}

func TestTheSedatedGetUpSmoothlyAndWalk(t *testing.T) {
	forEach(t, 2, func(t *testing.T, body specimen) {
		s := newScene(t, body, site{slope: geom.V2(0.1, 0.05)})
		s.act(asset.Sedate{Thing: "animal", Seconds: 100})
		s.settle()
		s.act(asset.Sedate{Thing: "animal"})
		standing := func() bool { return s.doll() == nil && ecs.Activities.Get(s.World, s.id).Action == ecs.NoAction }
		if jump := s.smoothly(15, standing) / s.beatsATick(); jump > 4 {
			t.Errorf("a joint moved at %.1f hip heights a beat", jump)
		}
		from := s.at().Position
		ecs.Intents.Get(s.World, s.id).Goal = ecs.SomePoint(from.AddScaled(s.at().Rotation.Forward(), 30))
		s.run(3)
		if gone := s.at().Position.Dist(from) / s.hip(); gone < 0.3 || math.Abs(s.clearance()) > 0.12*s.hip() {
			t.Errorf("it walked %.1f hip heights, %.2f m above the ground", gone, s.clearance())
		}
	})
}

func (s *scene) act(action asset.Action) {
	s.t.Helper()
	_, err := s.World.Act(action)
	must(s.t, err)
}

func TestACarcassIsOneThing(t *testing.T) {
	s := newScene(t, raptor, site{})
	things := ecs.Identities.Len(s.World)
	s.kill(east)
	s.settle()
	if ecs.Identities.Len(s.World) != things {
		t.Error("there are more things than before")
	}
	for _, j := range []int{s.rig.Pelvis, s.rig.Head, s.rig.Tail[2]} {
		if hit, _ := s.Physics().Ray(s.joint(j).Add(geom.Vec3{Z: 3}), s.joint(j), ecs.Filter{}); hit.ID != s.id || hit.Distance < 2.5 {
			t.Errorf("a ray at joint %d met %+v", j, hit)
		}
	}
	if box := ecs.HitBoxes.Get(s.World, s.id)[asset.Head].Box; !box.Contains(s.joint(s.rig.Head)) {
		t.Errorf("the head's box is at %.2f", box.Centre)
	}

	before := s.at().Position
	s.Physics().Impulse(s.id, s.joint(s.rig.Tail[len(s.rig.Tail)-1]), geom.V3(0, 0, 900))
	s.run(0.3)
	if rise := s.at().Position.Z - before.Z; rise < 0.5 || rise > 2 {
		t.Errorf("a blow of 6 m/s lifted it %.2f m", rise)
	}
	s.Physics().Teleport(s.id, geom.V3(20, 20, 1), geom.Yaw(1))
	s.act(asset.SetScale{Things: []string{"animal"}, Scale: 2})
	s.settle()
	if at := s.joint(s.rig.Head); at.Dist(geom.V3(20, 20, 0)) > 5 || math.Abs(s.clearance()) > 0.1 {
		t.Errorf("moved and enlarged, its head is at %.2f, and its skin %.2f m above the ground", at, s.clearance())
	}
	s.World.Remove(s.id)
	s.run(0.1)
	if left := s.Physics().OverlapSphere(nil, geom.V3(20, 20, 0), 10, ecs.Filter{}); len(left) > 0 {
		t.Errorf("%d bones are left", len(left))
	}
}

// takeHold stands the player south of a joint, and takes hold of it.
func (s *scene) takeHold(joint int) {
	s.t.Helper()
	at := s.joint(joint)
	s.Physics().Teleport(ecs.PlayerID, at.XY().Sub(geom.V2(0, 1)).At(ecs.Walkers.Get(s.World, ecs.PlayerID).Hip), geom.IdentityQuat())
	s.run(0.2)
	view := ecs.Views.Get(s.World, ecs.PlayerID)
	view.Pitch = math.Atan2(at.Z-view.Eye.Z, 1)
	s.run(0.1)
	s.input.Pressed = ecs.Grab
	s.run(1)
	if s.held() != s.id {
		s.t.Fatal("the player did not take it")
	}
}

func (s *scene) held() ecs.ID { return ecs.Arms.Get(s.World, ecs.PlayerID).Held }

func TestThePlayerDragsOnlyLightCarcasses(t *testing.T) {
	for _, c := range []struct {
		body        specimen
		least, most float64
	}{{compy, 4, 20}, {raptor, 1.5, 6}, {rex, 0, 0.1}} {
		t.Run(c.body.name, func(t *testing.T) {
			s := newScene(t, c.body, site{})
			s.kill(east)
			s.settle()
			s.takeHold(s.rig.Tail[len(s.rig.Tail)-2])
			from := s.at().Position
			s.input.Forward = -1
			s.run(4)
			if gone := s.at().Position.Dist(from); gone < c.least || gone > c.most || c.least > 0 && s.held() != s.id {
				t.Errorf("it went %.2f m, and the player holds %d", gone, s.held())
			}
		})
	}
}

func TestAnAnimalThatWakesInTheHandGetsAway(t *testing.T) {
	s := newScene(t, compy, site{})
	s.sedate()
	s.settle()
	s.takeHold(s.rig.Tail[len(s.rig.Tail)-2])
	s.act(asset.Sedate{Thing: "animal"})
	if !s.until(4, func() bool { return s.doll() == nil }) || s.held() != ecs.None {
		t.Error("it is still limp, or in the hand")
	}
}

func TestSavesAreExactFromTheFallToTheRise(t *testing.T) {
	s := newScene(t, raptor, site{slope: geom.V2(0.2, 0)})
	s.act(asset.Sedate{Thing: "animal", Seconds: 4.5})
	save := func(game *systems.Game) []byte {
		state, err := game.World.Save()
		must(t, err)
		return state
	}
	slept := false
	for range 20 {
		resumed, err := systems.New(s.World.Level, s.Options())
		must(t, err)
		must(t, resumed.World.Load(save(s.Game)))
		for range 25 {
			s.Step(ecs.Input{})
			resumed.Step(ecs.Input{})
		}
		if slept = slept || s.asleep(); !bytes.Equal(save(s.Game), save(resumed)) {
			t.Fatalf("the resumed game differs at tick %d", s.World.Tick())
		}
	}
	if !slept || s.doll() != nil {
		t.Error("it did not both sleep and rise")
	}
}

func BenchmarkFall(b *testing.B) {
	s := newScene(b, raptor, site{})
	s.kill(east)
	s.run(0.1)
	for tick := 0; b.Loop(); tick++ {
		if tick%120 == 0 {
			s.Physics().Teleport(s.id, geom.V3(0, 0, 1.5), geom.IdentityQuat())
		}
		s.Step(ecs.Input{})
	}
}

func TestFliersAndSwimmersFallAndComeRound(t *testing.T) {
	for _, name := range []string{"pteranodon", "mosasaurus"} {
		s := newScene(t, specimen{name, 1, own(name)}, site{})
		s.Physics().Teleport(s.id, geom.V3(0, 0, 3), geom.IdentityQuat())
		s.act(asset.Sedate{Thing: "animal", Seconds: 100})
		s.settle()
		if gap := s.clearance() / s.length(); math.Abs(gap) > 0.02 {
			t.Errorf("the %s's skin is %.3f of its length above the ground", name, gap)
		}
		s.act(asset.Sedate{Thing: "animal"})
		s.run(4.5)
		if back := ecs.Poses.Get(s.World, s.id).Joints[s.rig.Pelvis].Rotation.Mul(s.rig.Model.Joints[s.rig.Pelvis].Bind.Rotation.Inverse()); s.doll() != nil ||
			math.Abs(back.Rotate(east).Z) > 0.3 {
			t.Errorf("the %s has not righted itself", name)
		}
	}
}
