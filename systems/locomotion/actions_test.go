package locomotion_test

import (
	"math"
	"slices"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// watch runs for some seconds, calling look after each tick, and returns the kinds of call that were made.
func (p *paddock) watch(seconds float64, look func()) (calls []string) {
	for range int(seconds * ecs.TickRate) {
		p.Step(ecs.Input{})
		for _, call := range ecs.Calls.Read(p.World) {
			calls = append(calls, call.Kind)
		}
		if look != nil {
			look()
		}
	}
	return calls
}

func (p *paddock) box(part asset.BodyPart) ecs.HitBox { return ecs.HitBoxes.Get(p.World, p.id)[part] }

// beats converts from the animal's own unit of time to seconds.
func (p *paddock) beats(n float64) float64 { return n * math.Sqrt(p.build.Rig.HipHeight/ecs.Gravity) }

// gape returns how far the jaw has turned against the head since the bind pose, in radians.
func (p *paddock) gape() float64 {
	turn := func(j int) geom.Quat {
		return ecs.Poses.Get(p.World, p.id).Joints[j].Rotation.Mul(ecs.ModelOf(p.prefab).Joints[j].Bind.Rotation.Inverse())
	}
	return turn(p.build.Rig.Head).Inverse().Mul(turn(p.build.Rig.Jaw)).Vector().Len()
}

// lowest returns the height of the lowest joint that has a role.
func (p *paddock) lowest() float64 {
	low := math.Inf(1)
	for j, role := range p.build.Rig.Roles() {
		if role != "" && role != "arm" {
			low = min(low, p.joint(j).Z)
		}
	}
	return low
}

func species(t testing.TB, name string) *paddock {
	t.Helper()
	prefab, _ := own(name)(t)
	return onTheLevel(prefab)
}

func TestBiteReachesItsTarget(t *testing.T) {
	for _, name := range []string{"raptor", "tyrannosaurus"} {
		for _, height := range []float64{0.4, 1.2} {
			p := species(t, name)
			target := geom.V3(0.1*p.build.Rig.Snout.Y, 0.98*p.build.Rig.Snout.Y, height)
			*p.intent() = ecs.Intent{Action: ecs.Bite, Target: ecs.SomePoint(target)}
			armed, hit, widest := 0, false, 0.0
			calls := p.watch(2, func() {
				widest = max(widest, p.gape())
				if head := p.box(asset.Head); head.Armed {
					armed++
					head.Box.Half = head.Box.Half.Add(geom.V3(0.1, 0.1, 0.1))
					hit = hit || head.Box.Contains(target)
				}
			})
			if !hit || armed < 5 || armed > 20 || widest < 0.4 || !slices.Equal(calls, []string{"bite"}) {
				t.Errorf("%s at %v m: hit %v, armed for %d ticks, gape %.2f, calls %v", name, height, hit, armed, widest, calls)
			}
			if p.intent().Action != ecs.NoAction || p.activity().Action != ecs.NoAction {
				t.Errorf("%s: the bite has not ended", name)
			}
		}
	}
}

func TestTailSwipeGoesTowardsItsTarget(t *testing.T) {
	for _, side := range []float64{-1, 1} {
		p := species(t, "stegosaurus")
		*p.intent() = ecs.Intent{Action: ecs.TailSwipe, Target: ecs.SomePoint(geom.V3(3*side, -2, 1))}
		furthest := 0.0
		p.watch(3, func() {
			if tail := p.box(asset.Tail); tail.Armed {
				furthest = max(furthest, side*tail.Box.Centre.X)
			}
		})
		if length := -p.build.Rig.TailTip.Y; furthest < 0.35*length {
			t.Errorf("side %v: the middle of a %.1f m tail swung %.1f m", side, length, furthest)
		}
	}
}

func TestEveryBodyFeedsRestsAndFalls(t *testing.T) {
	forEach(t, func(t *testing.T, prefab *asset.Prefab) {
		p := onTheLevel(prefab)
		r := p.build.Rig
		lowest := math.Inf(1)
		track := func() { lowest = min(lowest, p.lowest()) }

		p.intent().Action = ecs.Eat
		snout := math.Inf(1)
		calls := p.watch(1+p.beats(16), func() { track(); snout = min(snout, p.activity().Snout.Z) })
		if snout > 0.12*r.HipHeight || !slices.Contains(calls, "chew") || p.activity().Progress != 1 {
			t.Errorf("eating: the snout came within %.2f hips of the ground, with calls %v", snout/r.HipHeight, calls)
		}

		p.intent().Action = ecs.LieDown
		p.watch(2+p.beats(10), track)
		if z := p.joint(r.Legs[0].Hip).Z; z > 0.72*r.HipHeight {
			t.Errorf("lying: the hip is %.2f of its height up", z/r.HipHeight)
		}

		*p.intent() = ecs.Intent{Goal: ecs.SomePoint(geom.V3(0, 50*r.LegLength, 0))}
		p.watch(1+p.beats(10), track)
		if p.activity().Speed < 0.9*p.build.WalkSpeed {
			t.Errorf("having got up, it walks at %.2f m/s", p.activity().Speed)
		}

		ecs.Healths.Set(p.World, p.id, ecs.Health{Max: 10, Dead: true})
		calls = p.watch(1+p.beats(8), track)
		up := p.box(asset.Body).Box.Rotation.Rotate(geom.Vec3{Z: 1})
		if z := p.joint(r.Head).Z; z > 0.4*r.HipHeight || up.Z > 0.4 || p.activity().Speed > 0.01 || !slices.Equal(calls, []string{"death"}) {
			t.Errorf("dead: the head is %.2f hips up, the back points %.2f, and it called %v", z/r.HipHeight, up, calls)
		}
		if lowest < -0.05*r.LegLength {
			t.Errorf("a joint went %.2f legs under the ground", -lowest/r.LegLength)
		}
	})
}

func TestTranquillisedAnimalGetsUp(t *testing.T) {
	p := species(t, "triceratops")
	health := ecs.Healths.Set(p.World, p.id, ecs.Health{Points: 10, Max: 10, Sedated: true})
	p.intent().Goal = ecs.SomePoint(geom.V3(0, 6, 0))
	if calls := p.watch(4, nil); p.activity().Travelled > 0.3 || p.at().Position.Z > 0.75*p.build.Rig.HipHeight || len(calls) > 0 {
		t.Errorf("sedated, it is at %.2f and called %v", p.at().Position, calls)
	}
	health.Sedated = false
	p.run(10)
	if !p.activity().Arrived {
		t.Errorf("awake, it has got to %.2f", p.at().Position)
	}
}

func TestHeadFollowsAndJawAnswersTheVoice(t *testing.T) {
	p := species(t, "raptor")
	for _, at := range []geom.Vec3{{X: 10, Y: 10, Z: 2}, {X: -10, Y: 5, Z: 6}, {Y: 6}} {
		p.intent().Look = ecs.SomePoint(at)
		p.run(1.5)
		if off := math.Acos(p.activity().Gaze.Dot(at.Sub(p.joint(p.build.Rig.Head)).Normalize())); off > 0.15 {
			t.Errorf("the head points %.2f radians away from %v", off, at)
		}
	}
	shut := p.gape()
	ecs.Mouths.Get(p.World, p.id).Open = 1
	p.run(0.2)
	if p.gape() < shut+0.3 {
		t.Errorf("the jaw went from %.2f to %.2f", shut, p.gape())
	}
}

func TestHurtMakesItFlinchAndLimp(t *testing.T) {
	p := species(t, "raptor")
	health := ecs.Healths.Set(p.World, p.id, ecs.Health{Points: 100, Max: 100})
	ecs.Hurts.Send(p.World, ecs.Harm{Victim: p.id, Points: 30, Direction: geom.V3(1, 0, 0)})
	jolt := 0.0
	if calls := p.watch(2, func() { jolt = max(jolt, p.joint(p.build.Rig.Pelvis).X) }); jolt < 0.03 || !slices.Equal(calls, []string{"pain"}) {
		t.Errorf("it was jolted %.3f m and called %v", jolt, calls)
	}

	// unevenness is how far the time from the left foot to the right is from half a stride.
	unevenness := func() float64 {
		var left, right, stride float64
		p.watch(5, func() {
			for _, fall := range ecs.Footfalls.Read(p.World) {
				if fall.Leg == 0 {
					left, stride = p.Time(), p.Time()-left
				} else {
					right = p.Time() - left
				}
			}
		})
		return math.Abs(right/stride - 0.5)
	}
	p.intent().Goal = ecs.SomePoint(geom.V3(0, 60, 0))
	sound := unevenness()
	health.Points = 10
	if lame := unevenness(); sound > 0.03 || lame < 0.06 {
		t.Errorf("its steps are uneven by %.2f when sound and %.2f when lame", sound, lame)
	}
}
