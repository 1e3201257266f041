package ragdoll_test

import (
	"bytes"
	"math"
	"os"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/formats/savefile"
	"github.com/cycad-engine/cycad/systems"
	"github.com/cycad-engine/cycad/systems/internal/animaltest"
)

func TestAFormat1SaveKeepsItsCarcassAndItsWoundedYoung(t *testing.T) {
	catalogue := animaltest.Base(t)
	level, err := catalogue.Open("testdata/format-1.toml", nil)
	must(t, err)
	file, err := os.ReadFile("testdata/format-1.sav")
	must(t, err)
	save, err := savefile.ReadSave("format-1.sav", bytes.NewReader(file))
	must(t, err)
	game, _, err := systems.Resume(level, systems.Options{Catalogue: catalogue}, save.State)
	must(t, err)
	s := &scene{Game: game, t: t, id: game.World.Named("dead")[0], scale: 1}
	s.rig = ecs.Builds.Get(s.World, s.id).Rig
	head := s.joint(s.rig.Head)
	s.settle()
	if moved := s.joint(s.rig.Head).Dist(head); moved > 0.5 || math.Abs(s.clearance()) > 0.05 {
		t.Errorf("its head moved %.2f m, and its skin is %.2f m above the ground", moved, s.clearance())
	}
	if young := ecs.Healths.Get(s.World, s.World.Named("young")[0]); math.Abs(young.Fraction()-0.6) > 1e-9 || math.Abs(young.Max-23.3) > 0.1 {
		t.Errorf("the young one, at half size and with 60 points of 100, now has %+v", *young)
	}
}
