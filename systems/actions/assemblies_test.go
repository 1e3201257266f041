package actions_test

import (
	"math"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

func TestAPartOfASpawnedCopyFollowsAnother(t *testing.T) {
	g := start(t, yard, `cycad.spawn("cart", -9, 9, {name = "c"})`).step(10).resumeIn(yard).step(20)
	bed, flag := g.at("c/bed").Position, g.at("c/flag").Position
	if bed.Z > 2.5 || math.Abs(flag.Z-bed.Z-2) > 0.01 {
		t.Errorf("the bed is at %v, and the flag at %v", bed, flag)
	}
}

func TestACopyThatIsRefusedLeavesNoParts(t *testing.T) {
	g := start(t, yard, `print(pcall(cycad.spawn, "cart", -9, 9))`)
	for range 2499 {
		must(g.World.Create("", geom.Identity()))(t)
	}
	before := ecs.Identities.Len(g.World)
	wantText(t, g.step(1).log, "there are already 2500 spawned things")
	wantSame(t, "the things", ecs.Identities.Len(g.World), before)
}
