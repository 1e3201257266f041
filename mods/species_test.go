package mods

import (
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/testenv"
)

// zoo loads a mod whose species zoo:own has the given file.
func zoo(t *testing.T, species string, more tree) (*Catalogue, *asset.Prefab, error) {
	t.Helper()
	more["mod.toml"], more["species/own.toml"] = manifestOf("zoo", "1.0.0", ""), "format = 1\n"+species
	c := loaded(t, Options{Paths: []string{more.folder(t)}})
	p, err := c.Prefab("zoo:own")
	return c, p, err
}

func TestSpeciesIsResizedAndOverridden(t *testing.T) {
	_, p, err := zoo(t, `extends = "base:parasaurolophus"
build = { length = 3, turn_rate = 90 }
[rig]
legs = 2
jaw = "none"
head_box = { centre = [0, 1, 0], size = [1, 2, 3] }`, tree{})
	if err != nil {
		t.Fatal(err)
	}
	build := ecs.Builds.In(p)
	wantNear(t, "length", math.Round(100*ecs.ModelOf(p).Bounds().Size().Y), 300)
	wantNear(t, "turn rate", build.TurnRate, math.Pi/2)
	if r := build.Rig; len(r.Legs) != 2 || r.Jaw != asset.NoJoint || r.Boxes[asset.Head].Box.Half != geom.V3(0.5, 1, 1.5) {
		t.Errorf("rig: %+v", r)
	}
}

func TestAnotherBodyIsScaledToItsSpecies(t *testing.T) {
	fox, err := os.ReadFile(testenv.Data(t, "gltf", "Fox.glb"))
	if err != nil {
		t.Fatal(err)
	}
	c, own, err := zoo(t, "extends = 'base:raptor'\nmodel = '../Fox.glb'", tree{"Fox.glb": string(fox)})
	if err != nil {
		t.Fatal(err)
	}
	dir := tree{"Fox.glb": string(fox), "a.toml": `format = 1
terrain = { generator = "flat", size = 50 }
creature = [{ species = "base:raptor", position = [0, 9] }, { species = "base:raptor", model = "Fox.glb", position = [5, 9] }]`}.folder(t)
	objects := opened(t, c, filepath.Join(dir, "a.toml")).Objects
	raptor := objects[0].Prefab
	for _, p := range []*asset.Prefab{own, objects[1].Prefab} {
		if len(ecs.Builds.In(p).Rig.Legs) != 4 || math.Abs(ecs.ModelOf(p).Bounds().Size().Y-ecs.ModelOf(raptor).Bounds().Size().Y) > 0.01 {
			t.Errorf("%s has %d legs and is %v in size", p.Name, len(ecs.Builds.In(p).Rig.Legs), ecs.ModelOf(p).Bounds().Size())
		}
	}
	if len(ecs.Builds.In(raptor).Rig.Legs) != 2 {
		t.Error("one creature's model changed its whole species")
	}
}

func TestSpeciesMistakesAreNamed(t *testing.T) {
	const raptor = "extends = 'base:raptor'\n"
	for species, want := range map[string]string{
		"":                                     "needs a model",
		"model = 'gone.glb'":                   "gone.glb",
		raptor + "rig.head = 'noggin'":         `"noggin"`,
		raptor + "rig.legs = 3":                "2 or 4",
		raptor + "build.run_speed = 0.1":       "less than walk_speed",
		raptor + "skin.patern = 'spots'":       `"pattern"`,
		raptor + "rig.tail_box.size = [1,1,1]": "centre",
	} {
		_, _, err := zoo(t, species, tree{})
		wantError(t, err, "own.toml", want)
	}
}
