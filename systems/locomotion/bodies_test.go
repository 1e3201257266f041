package locomotion_test

import (
	"testing"
	"time"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/internal/animaltest"
	"github.com/cycad-engine/cycad/systems/locomotion"
	"github.com/cycad-engine/cycad/systems/physics"
)

// specimen is one body that must rig and walk.
type specimen struct {
	name string
	legs int
	// load returns its prefab, and the model that went into the rigger where that can be had.
	load func(testing.TB) (*asset.Prefab, *asset.Model)
}

var specimens = []specimen{
	{"raptor", 2, own("raptor")},
	{"tyrannosaurus", 2, own("tyrannosaurus")},
	{"triceratops", 4, own("triceratops")},
	{"stegosaurus", 4, own("stegosaurus")},
	{"parasaurolophus", 4, own("parasaurolophus")},
	{"brachiosaurus", 4, own("brachiosaurus")},
	{"demo-RaptorB", 2, fromDemo("RaptorB")},
	{"demo-RaptorC", 2, fromDemo("RaptorC")},
	{"demo-TRex", 2, fromDemo("TRex_Alpha_A")},
	{"jpog", 2, fromFile("jpog-synthetic/Data/Models/SynRapt.tmd", 0)},
	{"gltf-Velociraptor", 2, fromFile("gltf/Velociraptor.glb", 4)},
	{"gltf-Trex", 2, fromFile("gltf/Trex.glb", 12)},
	{"gltf-Triceratops", 4, fromFile("gltf/Triceratops.glb", 8)},
	{"gltf-Fox", 4, fromFile("gltf/Fox.glb", 1.1)},
}

func own(name string) func(testing.TB) (*asset.Prefab, *asset.Model) {
	return func(t testing.TB) (*asset.Prefab, *asset.Model) { return withModel(animaltest.BuiltIn(t, name)) }
}

func fromDemo(name string) func(testing.TB) (*asset.Prefab, *asset.Model) {
	return func(t testing.TB) (*asset.Prefab, *asset.Model) { return withModel(animaltest.FromDemo(t, name)) }
}

func fromFile(path string, length float64) func(testing.TB) (*asset.Prefab, *asset.Model) {
	return func(t testing.TB) (*asset.Prefab, *asset.Model) { return animaltest.FromFile(t, path, length) }
}

func withModel(prefab *asset.Prefab) (*asset.Prefab, *asset.Model) {
	return prefab, ecs.ModelOf(prefab)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// forEach runs a test on every specimen.
func forEach(t *testing.T, test func(*testing.T, *asset.Prefab)) {
	t.Helper()
	for _, s := range specimens {
		t.Run(s.name, func(t *testing.T) {
			prefab, _ := s.load(t)
			test(t, prefab)
		})
	}
}

// paddock is a world with physics and locomotion alone, so that no mind overrules a test's intents.
type paddock struct {
	*ecs.World
	physics     *physics.World
	steer, pose ecs.System
	prefab      *asset.Prefab
	build       asset.Build
	// id is the first animal.
	id ecs.ID
	// spent is the time taken by locomotion.
	spent time.Duration
}

func (p *paddock) timed(system ecs.System) ecs.System {
	step := system.Step
	system.Step = func() {
		start := time.Now()
		step()
		p.spent += time.Since(start)
	}
	return system
}

// land returns a level whose ground is the given function, sampled 2 units apart out to 64 units from the origin.
// It takes and gives units, each of which is so many metres.
func land(unit float64, height func(x, y float64) float64) *asset.Level {
	const columns, spacing, half = 65, 2.0, 64.0
	heights := make([]float32, columns*columns)
	for i := range heights {
		heights[i] = float32(unit * height(float64(i%columns)*spacing-half, float64(i/columns)*spacing-half))
	}
	return &asset.Level{
		Terrain:     asset.NewGridTerrain(geom.V2(-half, -half).Scale(unit), spacing*unit, columns, heights),
		Environment: asset.DefaultEnvironment(),
		Start:       asset.Start{Position: geom.V3(-60*unit, -60*unit, 2)},
	}
}

func level(_, _ float64) float64 { return 0 }

// newPaddock stands an animal at each place, facing +Y.
func newPaddock(l *asset.Level, prefab *asset.Prefab, places ...geom.Vec2) *paddock {
	p := &paddock{prefab: prefab, build: *ecs.Builds.In(prefab), id: ecs.ObjectID(len(l.Objects))}
	for _, place := range places {
		ground, _ := l.Terrain.Height(place)
		l.Objects = append(l.Objects, asset.Object{Prefab: prefab, Transform: geom.At(place.At(ground + p.build.Rig.HipHeight))})
	}
	p.World = ecs.NewWorld(l, nil, 1)
	p.physics = physics.New(p.World)
	p.steer, p.pose = locomotion.New(p.World, p.physics)
	p.Schedule(p.timed(p.steer), p.physics.System(), p.timed(p.pose))
	p.Populate()
	return p
}

// onTheLevel returns one animal at the origin of level ground.
func onTheLevel(prefab *asset.Prefab) *paddock {
	return newPaddock(land(ecs.Builds.In(prefab).Rig.LegLength, level), prefab, geom.Vec2{})
}

func (p *paddock) intent() *ecs.Intent     { return ecs.Intents.Get(p.World, p.id) }
func (p *paddock) activity() *ecs.Activity { return ecs.Activities.Get(p.World, p.id) }
func (p *paddock) at() geom.Transform      { return *ecs.Transforms.Get(p.World, p.id) }

// joint returns where a joint of the first animal is in the world.
func (p *paddock) joint(j int) geom.Vec3 {
	return p.at().Apply(ecs.Poses.Get(p.World, p.id).Joints[j].Position)
}

func (p *paddock) run(seconds float64) {
	for range int(seconds * ecs.TickRate) {
		p.Step(ecs.Input{})
	}
}
