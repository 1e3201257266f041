// Package animaltest loads the animals on which movement is tested. A test that asks for outside data is skipped without it.
package animaltest

import (
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/rig"
	"github.com/cycad-engine/cycad/ecs/testenv"
	"github.com/cycad-engine/cycad/formats/model"
	"github.com/cycad-engine/cycad/formats/trespasser"
	"github.com/cycad-engine/cycad/mods"
)

var (
	base = sync.OnceValues(func() (*mods.Catalogue, error) { return mods.Load(mods.Options{}) })
	demo *asset.Level
)

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// Base returns the catalogue of the built-in mod, which all tests share.
func Base(tb testing.TB) *mods.Catalogue {
	tb.Helper()
	catalogue, err := base()
	must(tb, err)
	return catalogue
}

// BuiltIn returns one of base's species or prefabs.
func BuiltIn(tb testing.TB, name string) *asset.Prefab {
	tb.Helper()
	prefab, err := Base(tb).Prefab("base:" + name)
	must(tb, err)
	return prefab
}

// FromDemo returns an animal of Trespasser's demo.
func FromDemo(tb testing.TB, name string) *asset.Prefab {
	tb.Helper()
	folder := testenv.Data(tb, "trespasser-demo")
	if demo == nil {
		var err error
		demo, err = trespasser.Load(os.DirFS(folder), "demo.scn")
		must(tb, err)
	}
	for _, object := range demo.Objects {
		if object.Name == name && ecs.Builds.In(object.Prefab) != nil {
			return object.Prefab
		}
	}
	tb.Fatalf("the demo has no animal named %s: %v", name, demo.Warnings)
	return nil
}

// FromFile rigs a model of the outside data to a length in metres. It returns the animal, and the model as it was stored.
func FromFile(tb testing.TB, path string, length float64) (animal *asset.Prefab, stored *asset.Model) {
	tb.Helper()
	stored, _, err := model.Open(testenv.Data(tb, filepath.FromSlash(path)))
	must(tb, err)
	fitted, build, err := rig.Fit(stored, asset.Build{Length: length})
	must(tb, err)
	return asset.NewPrefab(path, ecs.Drawings.With(asset.Drawing{Model: fitted}), ecs.Builds.With(build)), stored
}
