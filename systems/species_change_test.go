package systems_test

import (
	"fmt"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
)

func TestASaveLoadsAfterAnAnimalHasTakenToAnotherMedium(t *testing.T) {
	with := func(species string) *handler {
		return handle(t, fmt.Sprintf("[[creature]]\nname = 'a'\nspecies = 'base:%s'\nposition = [12, 0]", species))
	}
	for _, change := range [][2]string{{"raptor", "mosasaurus"}, {"mosasaurus", "raptor"}, {"raptor", "pteranodon"}, {"pteranodon", "raptor"}} {
		saved, err := with(change[0]).World.Save()
		if err != nil {
			t.Fatal(err)
		}
		h := with(change[1])
		if err := h.World.Load(saved); err != nil {
			t.Fatal(err)
		}
		h.wait(0.5)
		build, pose := ecs.Builds.Get(h.World, h.id("a")), ecs.Poses.Get(h.World, h.id("a"))
		if travels := ecs.Journeys.Has(h.World, h.id("a")); len(pose.Joints) != len(build.Rig.Model.Joints) || travels != (build.Moves != asset.Walks) {
			t.Errorf("%v: %d of %d joints are posed; it flies or swims: %v", change, len(pose.Joints), len(build.Rig.Model.Joints), travels)
		}
	}
}
