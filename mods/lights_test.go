package mods

import (
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

func TestEachCopyOfAnAssemblyHasItsLights(t *testing.T) {
	level, err := withAssemblies(t, tree{"prefabs/camp.toml": `format = 2
[[light]]
position = [0, 0, 1]
range = 12
[[object]]
name = "torch"
prefab = "base:torch"
position = [2, 0]
`}, "[[object]]\nname = \"camp\"\nprefab = \"camp\"\nposition = [5, 5]\n")
	if err != nil {
		t.Fatal(err)
	}
	lamps := map[string]*ecs.Lamp{}
	for _, o := range level.Objects {
		lamps[o.Name] = ecs.Lamps.In(o.Prefab)
	}
	if own := lamps["camp"]; own == nil || own.Lights[0].Position != geom.V3(0, 0, 1) || own.Lights[0].Beam.Range != 12 || own.Lights[0].Beam.Strength != 1 {
		t.Errorf("the camp has %+v", own)
	}
	if lamps["camp/torch"] == nil {
		t.Error("its torch has no light")
	}
}

func TestBadLightsAreExplained(t *testing.T) {
	for text, want := range map[string]string{
		"range = 3":                      "position",
		"position = [0, 0]\ncone = 400":  "cone",
		"position = [0, 0]\nstrenth = 2": "strength",
		"position = [0, 0]\nname = \"a\"\n[[object]]\nname = \"a\"\nprefab = \"base:crate\"\nposition = [1, 1]": "another thing",
	} {
		_, err := withAssemblies(t, tree{}, "[[light]]\n"+text+"\n")
		wantError(t, err, "l.toml", want)
	}
}
