package mods

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs/geom"
)

func TestARowTakesItsPrefabsInTurnRoundACorner(t *testing.T) {
	folder := tree{"level.toml": `format = 1
row = [{ prefab = ["base:crate", "base:plank"], points = [[0, 0], [6, 0], [6, 2.5]], spacing = 3 }]`}.folder(t)
	rows := opened(t, loaded(t, Options{}), filepath.Join(folder, "level.toml")).Scatter
	if len(rows) != 2 || len(rows[0].Places) != 2 || len(rows[1].Places) != 1 {
		t.Fatalf("the scenery is %+v", rows)
	}
	last := rows[0].Places[1]
	wantNear(t, "the last piece, from the middle of its leg", last.Position.Dist(geom.V3(6, 1.25, 0)), 0)
	wantNear(t, "its X axis, along the leg", last.Rotation.Rotate(geom.Vec3{X: 1}).Y, 1)
}

func TestALevelPieceOfARowStandsOnItsLowerEnd(t *testing.T) {
	folder := tree{"level.toml": `format = 1
terrain = { generator = "hills" }
row = [{ prefab = "base:fence", points = [[0, 0], [9, 0]], spacing = 9, align = 0 }]`}.folder(t)
	level := opened(t, loaded(t, Options{}), filepath.Join(folder, "level.toml"))
	start, _ := level.Terrain.Height(geom.V2(0, 0))
	end, _ := level.Terrain.Height(geom.V2(9, 0))
	if z := level.Scatter[0].Places[0].Position.Z; start == end || z != min(start, end) {
		t.Errorf("it is at %g, over ground from %g to %g", z, start, end)
	}
}

func TestFaultyRowsBuildingsAndSigns(t *testing.T) {
	const row, building = `row = [{ prefab = "base:crate", spacing = 1, `, `object = [{ position = [0, 0], generator = "building"`
	catalogue := loaded(t, Options{})
	for text, want := range map[string]string{
		row + `points = [[0, 0]] }]`:                                                      "at least two",
		row + `points = [[0, 0], [500, 0]] }]`:                                            "no ground",
		row + `points = [[0, 0], [50000, 0]] }]`:                                          "more than 20000",
		building + ` }]`:                                                                  "needs a [[wall]]",
		building + `, wall = [{ from = [1, 1], to = [1, 1] }] }]`:                         "two different ends",
		`sky.texture = { generator = "sign", text = "` + strings.Repeat("a", 501) + `" }`: "at most 500",
	} {
		folder := tree{"level.toml": "format = 1\n" + text}.folder(t)
		if _, err := catalogue.Open(filepath.Join(folder, "level.toml"), nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.70s: got %v, want %q", text, err, want)
		}
	}
}
