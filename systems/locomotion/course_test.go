package locomotion_test

import (
	"math"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/testenv"
)

// The bounds on a gait, in legs' lengths.
const (
	maxSlide, nearGround   = 0.02, 0.03
	minStride, minClear    = 0.5, 0.05
	minDuty, maxBoneChange = 0.5, 1e-6
)

// ridge rises at 30° from y = 12 to 20, and falls again from 24 to 32.
func ridge(_, y float64) float64 {
	return math.Tan(geom.Radians(30)) * (geom.Clamp(y, 12, 20) - 12 - geom.Clamp(y, 24, 32) + 24)
}

// course returns an animal before a ridge, with two steps up and down beyond it. All is measured in its legs.
func course(prefab *asset.Prefab) *paddock {
	leg := ecs.Builds.In(prefab).Rig.LegLength
	l := land(leg, ridge)
	for i, half := range []float64{4, 2} {
		top := 0.12 * float64(i+1)
		box := geom.Bounds{Min: geom.V3(-8, 42-half, -1).Scale(leg), Max: geom.V3(8, 42+half, top).Scale(leg)}.Box()
		step := asset.NewPrefab("", ecs.Colliders.With(asset.Shape{Boxes: []asset.Collider{{Box: box}}, Friction: 1}))
		l.Objects = append(l.Objects, asset.Object{Prefab: step, Transform: geom.Identity()})
	}
	return newPaddock(l, prefab, geom.Vec2{})
}

// stage is one part of the course.
type stage struct {
	name string
	to   geom.Vec2
	// pace goes from 0 at a walk to 1 at a sprint.
	pace float64
	// face turns on the spot to face the point. halt stops there, where otherwise the next stage follows at speed.
	face, halt bool
}

var stages = []stage{
	{name: "level walk", to: geom.V2(0, 9)},
	{name: "climb", to: geom.V2(0, 22)},
	{name: "descent", to: geom.V2(0, 35)},
	{name: "steps", to: geom.V2(0, 50), halt: true},
	{name: "about turn", to: geom.V2(-1, 0), face: true},
	{name: "sprint over steps and ridge", to: geom.V2(0, 0), pace: 1},
	{name: "sprinting turn", to: geom.V2(20, 2), pace: 1, halt: true},
	{name: "slanting climb", to: geom.V2(14, 16), pace: 0.3, halt: true},
	{name: "turn on the slope", to: geom.V2(30, 14), face: true},
	{name: "traverse", to: geom.V2(22, 16)},
	{name: "walking turn", to: geom.V2(20, 8), halt: true},
}

func TestCourse(t *testing.T) {
	forEach(t, func(t *testing.T, prefab *asset.Prefab) {
		if steps := runCourse(t, prefab, stages); steps < 40 {
			t.Errorf("only %d steps at a steady walk were judged", steps)
		}
	})
}

// TestCourseAtOtherPaces shifts the timing of every step against every edge.
func TestCourseAtOtherPaces(t *testing.T) {
	testenv.Long(t)
	forEach(t, func(t *testing.T, prefab *asset.Prefab) {
		for _, pace := range []float64{0.1, 0.25, 0.5, 0.75} {
			varied := append([]stage{}, stages...)
			for i := range varied {
				varied[i].pace = pace
			}
			runCourse(t, prefab, varied)
		}
	})
}

// runCourse returns the number of steps that were taken at a steady walk.
func runCourse(t *testing.T, prefab *asset.Prefab, stages []stage) int {
	t.Helper()
	p := course(prefab)
	j := newJudge(t, p)
	leg := p.build.Rig.LegLength
	for _, s := range stages {
		j.stage, j.walking = s.name, s.pace == 0 && !s.face
		spot := ecs.SomePoint(s.to.Scale(leg).At(0))
		in := ecs.Intent{Via: spot, Speed: geom.Lerp(p.build.WalkSpeed, p.build.RunSpeed, s.pace)}
		done := func() bool { return p.at().Position.XY().Dist(spot.At.XY()) < leg }
		switch {
		case s.face:
			in = ecs.Intent{Face: spot}
			done = func() bool {
				return math.Abs(geom.WrapAngle(spot.At.Sub(p.at().Position).XY().Heading()-p.at().Rotation.Heading())) < 0.11
			}
		case s.halt:
			in.Via, in.Goal = ecs.OptionalPoint{}, spot
			done = func() bool { return p.activity().Arrived }
		}
		*p.intent() = in
		for ticks := 0; ticks == 0 || !done(); ticks++ {
			if float64(ticks) > p.beats(400)*ecs.TickRate {
				t.Fatalf("%s: stuck at %.1f legs", s.name, p.at().Position.Scale(1/leg))
			}
			j.step()
		}
		if s.halt || s.face {
			j.walking = false
			for range int(p.beats(16) * ecs.TickRate) {
				j.step()
			}
			j.requireStanding()
		}
	}
	j.report()
	return j.steps
}

// judge measures a gait from the posed skeleton and the ground, knowing nothing of the planner.
type judge struct {
	*paddock
	t       *testing.T
	stage   string
	walking bool
	feet    []judgedFoot
	// worst holds the worst of each measure, and where the stage in which it was seen.
	worst map[string]float64
	where map[string]string
	steps int
}

// judgedFoot follows one foot. It is planted for as long as it is near the ground.
type judgedFoot struct {
	planted     bool
	last        geom.Vec3
	print       geom.Bounds // of where it has been since it landed
	landed      geom.Vec3
	down, cycle int // ticks since it landed
	highest     float64
	// steady is set if the animal has walked at its full pace ever since the foot landed.
	steady bool
	bends  [2]float64
}

func newJudge(t *testing.T, p *paddock) *judge {
	return &judge{paddock: p, t: t, feet: make([]judgedFoot, len(p.build.Rig.Legs)), worst: map[string]float64{}, where: map[string]string{}}
}

// note keeps the highest value of a measure. Those that must stay above a bound are noted negated.
func (j *judge) note(measure string, value float64) {
	if worst, seen := j.worst[measure]; !seen || !(value <= worst) {
		j.worst[measure], j.where[measure] = value, j.stage
	}
}

func (j *judge) step() {
	j.Step(ecs.Input{})
	leg, joints := j.build.Rig.LegLength, ecs.ModelOf(j.prefab).Joints
	pose := ecs.Poses.Get(j.World, j.id).Joints
	change := 0.0
	for i, joint := range joints {
		if !pose[i].Finite() {
			j.t.Fatalf("%s: joint %d is at %v", j.stage, i, pose[i])
		}
		if up := joint.Parent; up != asset.NoJoint {
			change = max(change, math.Abs(pose[i].Position.Dist(pose[up].Position)-joint.Bind.Position.Dist(joints[up].Bind.Position)))
		}
	}
	j.note("bone change", change/leg)
	for i, l := range j.build.Rig.Legs {
		j.judgeFoot(&j.feet[i], l)
		j.judgeBends(&j.feet[i], l)
	}
}

// height returns how far a sole is from the ground, in legs.
func (j *judge) height(l asset.Leg) float64 {
	bind := ecs.ModelOf(j.prefab).Joints[l.Foot].Bind
	sole := j.at().Apply(ecs.Poses.Get(j.World, j.id).Joints[l.Foot].Apply(bind.Unapply(l.Sole)))
	leg := j.build.Rig.LegLength
	hit, ok := j.physics.Ground(sole.Add(geom.Vec3{Z: leg}), 9*leg, ecs.Filter{Skip: ecs.WalkerLayer})
	if !ok {
		j.t.Fatalf("%s: there is no ground under a foot at %v", j.stage, sole)
	}
	return (sole.Z - hit.Point.Z) / leg
}

func (j *judge) judgeFoot(f *judgedFoot, l asset.Leg) {
	leg, at, height := j.build.Rig.LegLength, j.joint(l.Foot), j.height(l)
	j.note("depth", -height)
	if at.Dist(f.last) < 1e-6*leg {
		j.note("hover", height)
	}
	planted := height < nearGround
	if planted && !f.planted {
		if f.steady {
			j.steps++
			j.note("-duty", -float64(f.down)/float64(f.cycle))
			j.note("-stride", -at.Dist(f.landed)/leg)
			j.note("-clearance", -f.highest)
		}
		*f = judgedFoot{print: geom.NoBounds(), landed: at, steady: true, bends: f.bends}
	}
	f.planted, f.last, f.highest = planted, at, max(f.highest, height)
	f.steady = f.steady && j.walking && j.activity().Speed > 0.8*j.build.WalkSpeed && j.activity().Speed < 1.1*j.build.WalkSpeed
	f.cycle++
	if planted {
		f.down++
		f.print = f.print.Include(at)
		j.note("slide", f.print.Size().XY().Len()/leg)
	}
}

// judgeBends checks that the knee and the ankle always bend the same way.
func (j *judge) judgeBends(f *judgedFoot, l asset.Leg) {
	chain := []int{l.Hip, l.Knee, l.Ankle, l.Foot}
	if l.Ankle == asset.NoJoint {
		chain = []int{l.Hip, l.Knee, l.Foot}
	}
	across := j.at().Rotation.Rotate(geom.Vec3{X: 1})
	for i := range len(chain) - 2 {
		a, b, c := j.joint(chain[i]), j.joint(chain[i+1]), j.joint(chain[i+2])
		bend := b.Sub(a).Normalize().Cross(c.Sub(b).Normalize()).Dot(across)
		if f.bends[i] == 0 && math.Abs(bend) > 0.01 {
			f.bends[i] = math.Copysign(1, bend)
		}
		j.note("flip", -bend*f.bends[i])
	}
}

func (j *judge) requireStanding() {
	for i, f := range j.feet {
		if !f.planted || j.activity().Speed > 0.01*j.build.WalkSpeed {
			j.t.Errorf("%s: at the halt, foot %d planted is %v and the speed is %.2f", j.stage, i, f.planted, j.activity().Speed)
		}
	}
}

func (j *judge) report() {
	j.t.Logf("%d walking steps; worst: slide %.3f, depth %.3f, duty %.2f, stride %.2f, clearance %.3f",
		j.steps, j.worst["slide"], j.worst["depth"], -j.worst["-duty"], -j.worst["-stride"], -j.worst["-clearance"])
	for measure, bound := range map[string]float64{
		"slide": maxSlide, "depth": nearGround, "hover": nearGround, "bone change": maxBoneChange, "flip": 1e-3,
		"-duty": -minDuty, "-stride": -minStride, "-clearance": -minClear,
	} {
		if worst, seen := j.worst[measure]; seen && !(worst < bound) {
			j.t.Errorf("%s: %s is %.4f, and must be under %v", j.where[measure], measure, worst, bound)
		}
	}
}
