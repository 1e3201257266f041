package ragdoll_test

import (
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems"
	"github.com/cycad-engine/cycad/systems/internal/animaltest"
)

// specimen is one body that must fall well.
type specimen struct {
	name  string
	scale float64
	load  func(testing.TB) *asset.Prefab
}

var (
	raptor    = specimen{"raptor", 1, own("raptor")}
	compy     = specimen{"compy", 0.25, own("raptor")}
	rex       = specimen{"tyrannosaurus", 1, own("tyrannosaurus")}
	specimens = []specimen{
		raptor, compy, {"brachiosaurus", 1, own("brachiosaurus")}, rex,
		{"triceratops", 1, own("triceratops")},
		{"stegosaurus", 1, own("stegosaurus")},
		{"parasaurolophus", 1, own("parasaurolophus")},
		{"dilophosaurus", 1, own("dilophosaurus")},
		{"demo-RaptorB", 1, fromDemo("RaptorB")},
		{"demo-TRex", 1, fromDemo("TRex_Alpha_A")},
		{"jpog", 1, fromFile("jpog-synthetic/Data/Models/SynRapt.tmd", 0)},
		{"gltf-Velociraptor", 1, fromFile("gltf/Velociraptor.glb", 4)},
		{"gltf-Trex", 1, fromFile("gltf/Trex.glb", 12)},
		{"gltf-Triceratops", 1, fromFile("gltf/Triceratops.glb", 8)},
		{"gltf-Fox", 1, fromFile("gltf/Fox.glb", 1.1)},
	}
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func own(name string) func(testing.TB) *asset.Prefab {
	return func(t testing.TB) *asset.Prefab { return animaltest.BuiltIn(t, name) }
}

func fromDemo(name string) func(testing.TB) *asset.Prefab {
	return func(t testing.TB) *asset.Prefab { return animaltest.FromDemo(t, name) }
}

func fromFile(path string, length float64) func(testing.TB) *asset.Prefab {
	return func(t testing.TB) *asset.Prefab {
		body, _ := animaltest.FromFile(t, path, length)
		return body.With(ecs.Creatures.With(ecs.Creature{Species: path}), ecs.Vitals.With(asset.Vitals{Points: 100}))
	}
}

// site is where an animal falls. It stands at the origin, facing north.
type site struct {
	// slope is the ground's rise for each metre east and north.
	slope geom.Vec2
	// level is more of the level's file.
	level string
	// player is where the player stands, facing north. Left out, that is far away.
	player geom.Vec2
}

// scene is a game without scripts, so that no mind overrules a test.
type scene struct {
	*systems.Game
	t     testing.TB
	id    ecs.ID
	rig   *asset.Rig
	scale float64
	input ecs.Input
}

func newScene(t testing.TB, s specimen, where site) *scene {
	t.Helper()
	const cells, spacing = 40, 3.0
	catalogue := animaltest.Base(t)
	path := filepath.Join(t.TempDir(), "level.toml")
	must(t, os.WriteFile(path, []byte("format = 1\n[terrain]\nsize = 120\ncells = 4\n"+where.level), 0o600))
	level, err := catalogue.Open(path, nil)
	must(t, err)
	var heights []float32
	for i := range (cells + 1) * (cells + 1) {
		at := geom.V2(float64(i%(cells+1)-cells/2), float64(i/(cells+1)-cells/2)).Scale(spacing)
		heights = append(heights, float32(where.slope.Dot(at)))
	}
	level.Terrain = asset.NewGridTerrain(geom.V2(-cells/2*spacing, -cells/2*spacing), spacing, cells+1, heights)
	if where.player == (geom.Vec2{}) {
		where.player = geom.V2(55, -55*math.Copysign(1, where.slope.Y))
	}
	level.Start.Position = where.player.At(level.Start.Position.Z + where.slope.Dot(where.player))
	prefab := s.load(t)
	sc := &scene{t: t, id: ecs.ObjectID(len(level.Objects)), rig: ecs.Builds.In(prefab).Rig, scale: s.scale}
	at := geom.Transform{Position: geom.Vec3{Z: sc.rig.HipHeight * s.scale}, Rotation: geom.IdentityQuat(), Scale: s.scale}
	level.Objects = append(level.Objects, asset.Object{Name: "animal", Prefab: prefab, Transform: at})
	sc.Game, err = systems.New(level, systems.Options{Seed: 1, Catalogue: catalogue, NoScripts: true})
	must(t, err)
	sc.run(0.2)
	return sc
}

func (s *scene) run(seconds float64) {
	for range int(math.Round(seconds * ecs.TickRate)) {
		s.Step(s.input)
		s.input.Pressed = 0
	}
}

// until runs until something is so, and reports whether it came to be within a time.
func (s *scene) until(seconds float64, done func() bool) bool {
	for range int(seconds * ecs.TickRate) {
		if done() {
			return true
		}
		s.run(ecs.TickSeconds)
	}
	return done()
}

func (s *scene) length() float64     { return s.rig.Snout.Dist(s.rig.TailTip) * s.scale }
func (s *scene) at() *geom.Transform { return ecs.Transforms.Get(s.World, s.id) }
func (s *scene) doll() *ecs.Ragdoll  { return ecs.Ragdolls.Get(s.World, s.id) }
func (s *scene) asleep() bool        { return s.doll() != nil && s.doll().Asleep() }
func (s *scene) kill(from geom.Vec3) {
	ecs.Harms.Send(s.World, ecs.Harm{Victim: s.id, Points: 1e9, Direction: from.Neg()})
}
func (s *scene) sedate() { ecs.Harms.Send(s.World, ecs.Harm{Victim: s.id, Sedation: 1e9}) }
func (s *scene) joint(j int) geom.Vec3 {
	return s.at().Apply(ecs.Poses.Get(s.World, s.id).Joints[j].Position)
}

// skin returns where the vertices are drawn, in the world.
func (s *scene) skin() (points []geom.Vec3) {
	mesh, pose := s.rig.Model.Details[0].Mesh, ecs.Poses.Get(s.World, s.id).Joints
	for i, p := range mesh.Positions {
		points = append(points, s.at().Apply(mesh.Bindings[i].Skin(p.F64(), s.rig.Model.Joints, pose)))
	}
	return points
}

// clearance returns the height above the ground of the lowest skin.
func (s *scene) clearance() float64 {
	lowest := math.Inf(1)
	for _, p := range s.skin() {
		ground, _ := s.World.Level.Terrain.Height(p.XY())
		lowest = min(lowest, p.Z-ground)
	}
	return lowest
}
