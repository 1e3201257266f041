package mods

import (
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

func TestAnObjectOverridesTheKeysOfItsGenerator(t *testing.T) {
	const crates = "[[object]]\nprefab = 'base:crate'\nposition = [3, 0]\n[[object]]\nprefab = 'base:crate'\nposition = [6, 0]\nmass = 9\n"
	level, err := withAssemblies(t, tree{}, crates+"size = [1, 2, 3]\ntexture = 'base:metal'\n")
	if err != nil {
		t.Fatal(err)
	}
	plain, own := level.Objects[0].Prefab, level.Objects[1].Prefab
	surface := ecs.ModelOf(own).Details[0].Mesh.Parts[0].Surface
	if ecs.Colliders.In(own).Bounds().Size() != geom.V3(1, 2, 3) || surface.Texture.Name != "base:metal" || ecs.Bodies.In(own).Mass != 9 || ecs.Colliders.In(own).Material != "base:wood" {
		t.Errorf("it has %+v and %+v", ecs.Colliders.In(own), surface)
	}
	if ecs.Colliders.In(plain).Bounds().Size() != geom.V3(1, 1, 1) {
		t.Error("the other crate changed too")
	}
	for typed, want := range map[string]string{"size = -1": "object.size", "textur = 'x'": `did you mean "texture"`} {
		if _, err := withAssemblies(t, tree{}, crates+typed); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", typed, err)
		}
	}
}
