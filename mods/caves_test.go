package mods

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

func TestACaveIsPlacedAsSolidTiles(t *testing.T) {
	folder := tree{"level.toml": `format = 2
[[object]]
name = "den"
generator = "cave"
position = [100, 0, 10]
heading = 90
material = "stone"
passage = [{ point = [{ position = [0, 0, 0] }, { position = [0, 40, 0] }] }]`}.folder(t)
	whole, tiles := geom.NoBounds(), 0
	for _, o := range opened(t, loaded(t, Options{}), filepath.Join(folder, "level.toml")).Objects {
		if !strings.HasPrefix(o.Name, "den/") {
			continue
		}
		tiles++
		whole = whole.Union(ecs.BoundsOf(o.Prefab).Box().Transformed(o.Transform).Bounds())
		if shape := ecs.Colliders.In(o.Prefab); len(shape.Meshes(false)) != 1 || shape.Material != "base:stone" {
			t.Errorf("%s does not collide as a mesh of stone", o.Name)
		}
	}
	if tiles < 3 || whole.Centre().Dist(geom.V3(80, 0, 11.75)) > 1 || whole.Size().X < 42 {
		t.Errorf("%d tiles fill %v, want a tunnel from x = 60 to 100", tiles, whole)
	}
}

func TestFaultyCaves(t *testing.T) {
	const room = `passage = [{ point = [{ position = [0, 0, 0] }] }]`
	catalogue := loaded(t, Options{})
	for keys, want := range map[string]string{
		`seed = 1`:              "needs a [[passage]]",
		`passage = [{}]`:        "point",
		room + ", loose = true": "cannot be loose",
		`cell = 10, passage = [{ point = [{ position = [5, 5, 2], radius = 0.5, height = 0.5 }] }]`: "narrower than a cell",
		`passage = [{ point = [{ position = [0, 0, 0] }, { position = [9000, 9000, 0] }] }]`:        "too large",
	} {
		folder := tree{"level.toml": `format = 2
object = [{ position = [0, 0, 0], generator = "cave", ` + keys + ` }]`}.folder(t)
		if _, err := catalogue.Open(filepath.Join(folder, "level.toml"), nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.70s: got %v, want %q", keys, err, want)
		}
	}
}
