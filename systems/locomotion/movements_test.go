package locomotion_test

import (
	"math"
	"slices"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

func TestBacksAndSidestepsWithoutSlidingOrCrossingItsFeet(t *testing.T) {
	forEach(t, func(t *testing.T, prefab *asset.Prefab) {
		p := onTheLevel(prefab)
		j, r := newJudge(t, p), p.build.Rig
		for _, to := range []geom.Vec2{{Y: -3}, {X: 3, Y: -3}, {X: 1, Y: -5}} {
			j.stage = "stepping"
			*p.intent() = ecs.Intent{Goal: ecs.SomePoint(to.Scale(r.LegLength).At(0)), Speed: p.build.RunSpeed, Strafe: true}
			start := p.Time()
			for j.step(); !p.activity().Arrived && p.Time() < start+p.beats(60); j.step() {
				if gap := p.joint(r.Legs[1].Foot).X - p.joint(r.Legs[0].Foot).X; gap < 0 {
					t.Fatalf("on the way to %v its feet crossed by %.2f legs", to, -gap/r.LegLength)
				}
			}
			if heading := p.at().Rotation.Heading(); !p.activity().Arrived || math.Abs(heading) > 0.05 {
				t.Errorf("making for %v, it got to %.1f and turned %.2f", to, p.at().Position.Scale(1/r.LegLength), heading)
			}
		}
		j.report()
	})
}

func TestCirclesWhatItFaces(t *testing.T) {
	p, centre := species(t, "raptor"), geom.V3(0, 4, 0)
	p.watch(8, func() {
		out := p.at().Position.Sub(centre).XY()
		*p.intent() = ecs.Intent{Goal: ecs.SomePoint(out.Normalize().Rotate(0.5).Scale(4).At(0).Add(centre)), Face: ecs.SomePoint(centre), Strafe: true}
		if off := geom.WrapAngle(out.Scale(-1).Heading() - p.at().Rotation.Heading()); math.Abs(off) > 0.3 {
			t.Fatalf("it faces %.2f radians away", off)
		}
	})
	if p.activity().Travelled < 10 {
		t.Errorf("it went %.1f m", p.activity().Travelled)
	}
}

func TestReversesRoundACorner(t *testing.T) {
	p := species(t, "triceratops")
	*p.intent() = ecs.Intent{Goal: ecs.SomePoint(geom.V3(8, -8, 0)), Reverse: true}
	p.run(16)
	if ahead := p.at().Rotation.Forward(); !p.activity().Arrived || ahead.X > -0.5 {
		t.Errorf("it is at %.1f, facing %.1f", p.at().Position, ahead)
	}
}

func TestLeaps(t *testing.T) {
	forEach(t, func(t *testing.T, prefab *asset.Prefab) {
		b := ecs.Builds.In(prefab)
		hip, snout, height, length := b.Rig.HipHeight, b.Rig.Snout.Y, b.LeapHeight, b.LeapLength
		if height < hip {
			return
		}
		platform := func(from, to, top float64) geom.Bounds { return between(-9*hip, from, -1, 9*hip, to, top) }
		for name, c := range map[string]struct {
			blocks []geom.Bounds
			floor  float64
			to     geom.Vec3
		}{
			"up":           {[]geom.Bounds{platform(1.1*snout, 9*hip, 0.98*height)}, 0, geom.V3(0, 1.1*snout+0.6*hip, 0.98*height)},
			"across":       {[]geom.Bounds{platform(-9*hip, 0.3*hip, 5), platform(length-0.5*hip, 12*hip, 5)}, 5, geom.V3(0, length, 5)},
			"down":         {[]geom.Bounds{platform(-9*hip, 0.5*hip, 1.5*height)}, 1.5 * height, geom.V3(0, 3.5*hip, 0)},
			"over a fence": {[]geom.Bounds{platform(0.45*length, 0.45*length+0.05, 0.6*height)}, 0, geom.V3(0, 0.9*length, 0)},
			"behind":       {nil, 0, geom.V3(hip, -3*hip, 0)},
		} {
			l := land(hip, level)
			addBlocks(l, c.blocks...)
			p := newPaddock(l, prefab, geom.Vec2{})
			p.physics.Teleport(p.id, geom.V3(0, 0, c.floor+hip), geom.IdentityQuat())
			p.run(0.2)
			*p.intent() = ecs.Intent{Action: ecs.Leap, Target: ecs.SomePoint(c.to)}
			flew := false
			p.watch(4, func() { flew = flew || p.activity().Airborne })
			feet := p.at().Position.Sub(geom.Vec3{Z: hip})
			if !flew || feet.Dist(c.to) > 0.6*hip || math.Abs(p.lowest()-c.to.Z) > 0.25*hip || p.activity().Action != ecs.NoAction {
				t.Errorf("%s: flew %v, and ended at %.2f in %v, for %.2f", name, flew, feet, p.activity().Action, c.to)
			}
		}
	})
}

func TestWillNotLeapIntoADropNorWhenTooHeavy(t *testing.T) {
	for _, name := range []string{"raptor", "tyrannosaurus"} {
		prefab, _ := own(name)(t)
		l := land(2, level)
		addBlocks(l, between(-9, -9, -1, 9, 1, 20), between(-9, 15, -1, 9, 30, 20))
		p := newPaddock(l, prefab, geom.Vec2{})
		p.physics.Teleport(p.id, geom.V3(0, 0, 20+p.build.Rig.HipHeight), geom.IdentityQuat())
		*p.intent() = ecs.Intent{Action: ecs.Leap, Target: ecs.SomePoint(geom.V3(0, 16, 20))}
		if p.run(2); p.activity().Travelled > 0.1 || p.activity().Action != ecs.NoAction {
			t.Errorf("the %s is at %.1f, in %v", name, p.at().Position, p.activity().Action)
		}
	}
}

// strikes reports whether the head is armed while it is at a point, in the next two seconds.
func (p *paddock) strikes(point geom.Vec3) (hit bool) {
	p.watch(2, func() {
		head := p.box(asset.Head)
		hit = hit || head.Armed && head.Box.Nearest(point).Dist(point) < 0.15
	})
	return hit
}

func TestPounceAndLungeReachWhereThePreyWas(t *testing.T) {
	p := species(t, "raptor")
	target := geom.V3(1, 6, 1.3)
	*p.intent() = ecs.Intent{Action: ecs.Leap, Target: ecs.SomePoint(target), Prey: p.id}
	if !p.strikes(target) || p.at().Position.Y > target.Y-0.8 {
		t.Errorf("the pounce missed, or ended at %.1f", p.at().Position)
	}

	p, target = species(t, "raptor"), geom.V3(0.3, p.build.Rig.Snout.Y+1.4, 1.3)
	*p.intent() = ecs.Intent{Action: ecs.Threaten, Target: ecs.SomePoint(target)}
	if calls := p.watch(0.4, nil); !slices.Equal(calls, []string{"hiss"}) || p.gape() < 0.4 || p.activity().Snout.Z > 0.8*(p.build.Rig.HipHeight+p.build.Rig.Snout.Z) {
		t.Errorf("in its threat it called %v, with a gape of %.2f and its snout at %.2f", calls, p.gape(), p.activity().Snout)
	}
	p.intent().Action = ecs.Bite
	p.run(0.05)
	p.intent().Target = ecs.SomePoint(target.Add(geom.Vec3{X: 2})) // too late
	if !p.strikes(target) {
		t.Errorf("the lunge missed, and ended at %.1f", p.at().Position)
	}
}

func TestEveryBodyRears(t *testing.T) {
	forEach(t, func(t *testing.T, prefab *asset.Prefab) {
		p := onTheLevel(prefab)
		r := p.build.Rig
		head, foot := p.joint(r.Head).Z, p.joint(r.Legs[len(r.Legs)-1].Foot).Z
		p.intent().Action = ecs.Rear
		p.run(0.5 + p.beats(3))
		rise, lift := p.joint(r.Head).Z-head, p.joint(r.Legs[len(r.Legs)-1].Foot).Z-foot
		if rise < 0.2*r.HipHeight || (lift > 0.25*r.HipHeight) != (len(r.Legs) == 4) || p.lowest() < -0.03*r.LegLength {
			t.Errorf("its head rose %.2f hips and its last foot %.2f, and its lowest joint is at %.2f", rise/r.HipHeight, lift/r.HipHeight, p.lowest())
		}
		p.intent().Action = ecs.NoAction
		p.run(0.5 + p.beats(4))
		if lift := p.joint(r.Legs[len(r.Legs)-1].Foot).Z - foot; math.Abs(lift) > 0.01*r.HipHeight {
			t.Errorf("afterwards its last foot is %.2f m up", lift)
		}
	})
}

func TestStaggerGoesByTheBlowAndBreaksOffABite(t *testing.T) {
	shoved := func(points float64, direction geom.Vec3) (moved geom.Vec3, bit bool) {
		p := species(t, "raptor")
		ecs.Healths.Set(p.World, p.id, ecs.Health{Points: 100, Max: 100})
		p.intent().Action = ecs.Bite
		p.run(0.2)
		ecs.Hurts.Send(p.World, ecs.Harm{Victim: p.id, Points: points, Direction: direction})
		p.watch(2, func() { bit = bit || p.box(asset.Head).Armed })
		if p.activity().Stagger != 0 || p.activity().Speed > 0.01 {
			t.Errorf("it has not recovered: %+v", *p.activity())
		}
		return p.at().Position, bit
	}
	scratch, bit := shoved(2, geom.Vec3{X: 1})
	if scratch.XY().Len() > 0.1 || !bit {
		t.Errorf("a scratch moved it to %.2f, and its bite went on is %v", scratch, bit)
	}
	light, _ := shoved(10, geom.Vec3{X: 1})
	heavy, bit := shoved(45, geom.Vec3{X: 1})
	back, _ := shoved(45, geom.Vec3{Y: -1})
	if light.X < 0.25 || heavy.X < 1.5*light.X || back.Y > -0.6 || bit {
		t.Errorf("blows moved it to %.2f, %.2f and %.2f, and its bite went on is %v", light, heavy, back, bit)
	}
}

func TestWoundLamesThatLegAndOutlastsItsHealth(t *testing.T) {
	for leg := range 4 {
		p := species(t, "triceratops")
		ecs.Healths.Set(p.World, p.id, ecs.Health{Points: 100, Max: 100})
		ecs.Hurts.Send(p.World, ecs.Harm{Victim: p.id, Points: 30, Direction: geom.Vec3{X: 1}, Point: p.joint(p.build.Rig.Legs[leg].Knee)})
		p.run(3)
		p.intent().Goal = ecs.SomePoint(geom.V3(0, 100, 0))
		p.run(3)
		var down [4]int
		p.watch(8, func() {
			for i, l := range p.build.Rig.Legs {
				if p.joint(l.Foot).Z < ecs.ModelOf(p.prefab).Joints[l.Foot].Bind.Position.Z-l.Sole.Z+0.01 {
					down[i]++
				}
			}
		})
		if limp := ecs.Limps.Get(p.World, p.id); limp == nil || *limp.Legs()[leg] < 0.8 || float64(down[leg]) > 0.9*float64(down[leg^1]) {
			t.Errorf("leg %d: the limp is %+v, and the feet were down for %v ticks", leg, limp, down)
		}
	}
}
