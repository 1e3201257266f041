package mods

import (
	"path/filepath"
	"testing"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const linkedObjects = `format = 1
object = [
	{ name = "leaf", generator = "box", size = [2, 0.1, 2], loose = true, mass = 10, position = [5, 0, 1], heading = 90 },
	{ name = "crate", prefab = "base:crate", position = [0, 0] },
	{ name = "wall", generator = "box", position = [9, 9] },
]
`

func TestLinks(t *testing.T) {
	folder := tree{"level.toml": linkedObjects + `link = [
	{ object = "leaf", kind = "door", speed = 90 },
	{ name = "rail", object = "leaf", to = "crate", kind = "Slide", limits = [-1, 2], break_force = 50 },
]`}.folder(t)
	links := opened(t, loaded(t, Options{}), filepath.Join(folder, "level.toml")).Links
	door, rail := links[0], links[1]
	wantNear(t, "the door's pivot, from its left edge", door.Pivot.Dist(geom.V3(5, -1, 1)), 0)
	wantNear(t, "the door's limit", geom.Degrees(door.Max), 100)
	wantNear(t, "the door's speed", geom.Degrees(door.Motor.Speed), 90)
	wantNear(t, "the rail's axis", rail.Axis.Y, 1)
	if door.Name != "leaf" || door.Kind != asset.Hinge || door.Other != asset.ToWorld || door.Motor.Force != 200 {
		t.Errorf("the door is %+v", door)
	}
	if rail.Kind != asset.Slide || rail.Other != 1 || rail.Max != 2 || rail.BreakForce != 50 || rail.Motor.Force != 0 {
		t.Errorf("the rail is %+v", rail)
	}
}

func TestFaultyLinks(t *testing.T) {
	catalogue := loaded(t, Options{})
	for keys, want := range map[string]string{
		`object = "lef"`:               `named "lef"`,
		`object = "wall"`:              "loose = true",
		`object = "leaf", to = "leaf"`: "itself",
		`object = "leaf", kind = "hinge", axis = [0, 0, 0]`: "no direction",
		`object = "leaf", kind = "hinge", limits = [5, 9]`:  "include 0",
		`kind = "weld"`: "object",
	} {
		folder := tree{"level.toml": linkedObjects + "link = [{ " + keys + " }]"}.folder(t)
		_, err := catalogue.Open(filepath.Join(folder, "level.toml"), nil)
		wantError(t, err, "level.toml:7", want)
	}
}
