package propulsion_test

import (
	"math"
	"path/filepath"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/rig"
	"github.com/cycad-engine/cycad/ecs/testenv"
	"github.com/cycad-engine/cycad/formats/model"
	"github.com/cycad-engine/cycad/systems/internal/animaltest"
	"github.com/cycad-engine/cycad/systems/locomotion"
	"github.com/cycad-engine/cycad/systems/physics"
	"github.com/cycad-engine/cycad/systems/propulsion"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// rigged makes an animal of a built-in species' body or, given a path, of a model in the outside data.
func rigged(t testing.TB, source string, build asset.Build) *asset.Prefab {
	t.Helper()
	var body *asset.Model
	var err error
	if filepath.Ext(source) == "" {
		body = ecs.ModelOf(animaltest.BuiltIn(t, source))
	} else {
		body, _, err = model.Open(testenv.Data(t, filepath.FromSlash(source)))
		must(t, err)
	}
	fitted, build, err := rig.Fit(body, build)
	must(t, err)
	return asset.NewPrefab(source, ecs.Drawings.With(asset.Drawing{Model: fitted}), ecs.Builds.With(build))
}

// land returns a level 400 m across whose ground is the given function, with water up to 0 wherever that is lower.
func land(height func(x, y float64) float64) *asset.Level {
	const columns, spacing, half = 101, 4.0, 200.0
	heights := make([]float32, columns*columns)
	for i := range heights {
		heights[i] = float32(height(float64(i%columns)*spacing-half, float64(i/columns)*spacing-half))
	}
	a, b, c, d := geom.V2(-half, -half), geom.V2(half, -half), geom.V2(half, half), geom.V2(-half, half)
	return &asset.Level{
		Terrain:     asset.NewGridTerrain(a, spacing, columns, heights),
		Waters:      []asset.Water{{Triangles: [][3]geom.Vec2{{a, b, c}, {a, c, d}}}},
		Environment: asset.DefaultEnvironment(),
		Start:       asset.Start{Position: geom.V3(-190, -190, 2)},
	}
}

func flat(height float64) func(_, _ float64) float64 {
	return func(_, _ float64) float64 { return height }
}

// block stands a fixed box in a level.
func block(l *asset.Level, low, high geom.Vec3) {
	shape := asset.Shape{Boxes: []asset.Collider{{Box: geom.Bounds{Min: low, Max: high}.Box()}}, Friction: 1}
	l.Objects = append(l.Objects, asset.Object{Prefab: asset.NewPrefab("", ecs.Colliders.With(shape)), Transform: geom.Identity()})
}

// trial is a world with no minds, so that nothing overrules a test's intents. It fails its test if a pose jumps or a bone stretches.
type trial struct {
	*ecs.World
	t       testing.TB
	physics *physics.World
	id      ecs.ID
	build   asset.Build
	// each is called after every tick.
	each func()
	last []geom.Vec3
}

func newTrial(t testing.TB, l *asset.Level, prefab *asset.Prefab, places ...geom.Vec2) *trial {
	r := &trial{t: t, build: *ecs.Builds.In(prefab), id: ecs.ObjectID(len(l.Objects)), each: func() {}}
	for _, place := range places {
		ground, _ := l.Terrain.Height(place)
		l.Objects = append(l.Objects, asset.Object{Prefab: prefab, Transform: geom.At(place.At(ground + r.build.Rig.HipHeight))})
	}
	r.World = ecs.NewWorld(l, nil, 1)
	r.physics = physics.New(r.World)
	walk, legs := locomotion.New(r.World, r.physics)
	steer, pose, _ := propulsion.New(r.World, r.physics)
	r.Schedule(walk, steer, r.physics.System(), legs, pose)
	r.Populate()
	return r
}

func (r *trial) intent() *ecs.Intent   { return ecs.Intents.Get(r.World, r.id) }
func (r *trial) journey() *ecs.Journey { return ecs.Journeys.Get(r.World, r.id) }
func (r *trial) walker() *ecs.Walker   { return ecs.Walkers.Get(r.World, r.id) }
func (r *trial) at() geom.Vec3         { return ecs.Transforms.Get(r.World, r.id).Position }

func (r *trial) joint(j int) geom.Vec3 {
	return ecs.Transforms.Get(r.World, r.id).Apply(ecs.Poses.Get(r.World, r.id).Joints[j].Position)
}

func (r *trial) step() {
	const fastestJoint = 0.11 // of the model's size, in a tick
	r.t.Helper()
	r.Step(ecs.Input{})
	body, pose := r.build.Rig.Model, ecs.Poses.Get(r.World, r.id).Joints
	size := body.Bounds().Size().Len()
	for j, last := range r.last {
		if jump := pose[j].Position.Dist(last); !(jump < fastestJoint*size) {
			r.t.Fatalf("at %.2f s, in stage %d, %s jumped %.2f m", r.Time(), r.journey().Stage, body.Joints[j].Name, jump)
		}
	}
	for _, wing := range r.build.Rig.Wings {
		for i, j := range wing[1:] {
			if is, was := pose[j].Position.Dist(pose[wing[i]].Position), body.Joints[j].Bind.Position.Dist(body.Joints[wing[i]].Bind.Position); math.Abs(is-was) > 1e-6 {
				r.t.Fatalf("the bone to %s is %v long, not %v", body.Joints[j].Name, is, was)
			}
		}
	}
	r.last = r.last[:0]
	for _, joint := range pose {
		r.last = append(r.last, joint.Position)
	}
	r.each()
}

func (r *trial) run(seconds float64) {
	r.t.Helper()
	for range int(seconds * ecs.TickRate) {
		r.step()
	}
}

// travel sends the animal to a goal, and reports whether it arrived, where it might have given up. It must do one or the other in time.
func (r *trial) travel(goal geom.Vec3, seconds float64) bool {
	r.t.Helper()
	r.intent().Goal = ecs.SomePoint(goal)
	for range int(seconds * ecs.TickRate) {
		r.step()
		if r.journey().Failed(r.intent()) {
			return false
		}
		if r.journey().Arrived(r.intent()) {
			return true
		}
	}
	r.t.Fatalf("after %v s on the way to %v it is at %.1f, in stage %d", seconds, goal, r.at(), r.journey().Stage)
	return false
}

func (r *trial) reach(goal geom.Vec3, seconds float64) {
	r.t.Helper()
	if !r.travel(goal, seconds) {
		r.t.Fatalf("at %.1f s it gave up %v, at %.1f", r.Time(), goal, r.at())
	}
}

// seeds returns how many layouts a sweep takes.
func seeds(quick, long int) int {
	if testenv.IsLong() {
		return long
	}
	return quick
}
