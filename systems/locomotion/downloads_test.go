package locomotion_test

import (
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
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
