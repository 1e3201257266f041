package locomotion_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/rig"
	"github.com/cycad-engine/cycad/ecs/testenv"
)

var downloads = []specimen{
	{"pachycephalosaurus", 2, fromFile("downloads/pachycephalosaurus/scene.gltf", 4.5)},
	{"triceratops-rigify", 4, fromFile("downloads/triceratops-rigify/scene.gltf", 8)},
	{"raptor-unrigged", 2, fromFile("downloads/raptor-unrigged/scene.gltf", 4)},
	{"wolf", 4, fromFile("downloads/wolf.glb", 1.6)},
	{"pig", 4, fromFile("downloads/pig-specgloss.glb", 1.4)},
	{"kaiju", 2, fromFile("downloads/m2m-kaiju.glb", 12)},
	{"kaiju-unrigged", 2, fromFile("downloads/m2m-kaiju-unrigged.glb", 12)},
	{"dog", 4, fromFile("downloads/m2m-dog.glb", 1)},
	{"bird", 2, fromFile("downloads/m2m-bird.glb", 1)},
	{"dragon", 4, fromFile("downloads/m2m-dragon.glb", 10)},
}

// stripped returns a specimen that is rigged anew from its shape alone.
func stripped(s specimen) specimen {
	return specimen{s.name + "-stripped", s.legs, func(t testing.TB) (*asset.Prefab, *asset.Model) {
		t.Helper()
		prefab, raw := s.load(t)
		mesh := *raw.Details[0].Mesh
		mesh.Bindings = nil
		bare := asset.NewModel(s.name, &mesh)
		fitted, build, err := rig.Fit(bare, asset.Build{Length: ecs.Builds.In(prefab).Length})
		must(t, err)
		return asset.NewPrefab(s.name, ecs.Drawings.With(asset.Drawing{Model: fitted}), ecs.Builds.With(build)), bare
	}}
}

func TestDownloadsAndBareMeshesRunTheCourse(t *testing.T) {
	bodies := []specimen{stripped(specimens[0])}
	if testenv.IsLong() {
		bodies = downloads
		for _, s := range specimens {
			bodies = append(bodies, stripped(s))
		}
	}
	for _, s := range bodies {
		t.Run(s.name, func(t *testing.T) {
			prefab, _ := s.load(t)
			if legs := len(ecs.Builds.In(prefab).Rig.Legs); legs != s.legs {
				t.Fatalf("it has %d legs", legs)
			}
			runCourse(t, prefab, stages)
		})
	}
}

// TestMadeJointsAreNearTheRealOnes strips each body, turns, scales and mirrors it, and compares the joints that it is given.
func TestMadeJointsAreNearTheRealOnes(t *testing.T) {
	testenv.Long(t)
	const within = 0.05 // of the body's length
	for i, s := range specimens {
		if strings.HasPrefix(s.name, "demo") { // they are stored with their feet hanging
			continue
		}
		t.Run(s.name, func(t *testing.T) {
			prefab, _ := s.load(t)
			artist, want := ecs.ModelOf(prefab), ecs.Builds.In(prefab)
			mesh, side := *artist.Details[0].Mesh, float64(1-i%2*2)
			move := geom.Transform{Rotation: geom.Orient(0, float64(i%4)*math.Pi/2, 0).Mul(geom.Yaw(float64(i))), Scale: float64(1 + 9*i)}
			mesh.Bindings, mesh.Positions = nil, slices.Clone(mesh.Positions)
			for k, p := range mesh.Positions {
				mesh.Positions[k] = move.Apply(p.F64().Mul(geom.V3(side, 1, 1))).F32()
			}
			_, build, err := rig.Fit(asset.NewModel(s.name, &mesh), asset.Build{Length: want.Length})
			must(t, err)
			if len(build.Rig.Legs) != s.legs {
				t.Fatalf("it has %d legs", len(build.Rig.Legs))
			}
			off := func(made, own int) float64 {
				at := move.Unapply(build.Source.Joints[made].Bind.Position).Mul(geom.V3(side, 1, 1))
				return at.Dist(artist.Joints[own].Bind.Position) / want.Length
			}
			worst := 0.0
			for k, own := range want.Rig.Legs {
				made := build.Rig.Legs[k^i%2]
				knee := off(made.Knee, own.Knee)
				if own.Ankle == asset.NoJoint { // the one joint of a leg of two bones may be its hock
					knee = min(knee, off(made.Ankle, own.Knee))
				}
				worst = max(worst, off(made.Hip, own.Hip), knee, off(made.Foot, own.Foot))
			}
			if t.Logf("the worst joint is off by %.1f%%", 100*worst); worst > within {
				t.Fail()
			}
		})
	}
}

// BenchmarkRigFromShape rigs the built-in raptor with no skeleton, its triangles divided until there are over 100,000.
func BenchmarkRigFromShape(b *testing.B) {
	_, raw := own("raptor")(b)
	mesh := asset.Mesh{Positions: slices.Clone(raw.Details[0].Mesh.Positions), Parts: make([]asset.Part, 1)}
	for _, part := range raw.Details[0].Mesh.Parts {
		mesh.Parts[0].Triangles = append(mesh.Parts[0].Triangles, part.Triangles...)
	}
	for part := &mesh.Parts[0]; len(part.Triangles) < 100_000; {
		t, first := part.Triangles[0], uint32(len(mesh.Positions))
		for k := range t {
			mesh.Positions = append(mesh.Positions, mesh.Positions[t[k]].F64().Lerp(mesh.Positions[t[(k+1)%3]].F64(), 0.5).F32())
		}
		part.Triangles = append(part.Triangles[1:],
			asset.Triangle{t[0], first, first + 2}, asset.Triangle{t[1], first + 1, first}, asset.Triangle{t[2], first + 2, first + 1}, asset.Triangle{first, first + 1, first + 2})
	}
	for b.Loop() {
		_, _, err := rig.Fit(asset.NewModel("raptor", &mesh), asset.Build{})
		must(b, err)
	}
}
