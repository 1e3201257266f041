package systems_test

import (
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/systems"
	"github.com/cycad-engine/cycad/systems/arm"
)

func TestLuggageThatCannotBeHeldIsLeftBehind(t *testing.T) {
	h := handle(t, lying("revolver", 0, 1), lying("rifle", 2, 1))
	ecs.Colliders.Remove(h.World, h.id("revolver"))
	systems.Resource[*arm.Arm](h.Game).Equip(h.id("revolver"), ecs.None, h.id("rifle"))
	h.tick()
	if got := ecs.Arms.Get(h.World, ecs.PlayerID); got.Held != ecs.None || got.Back != h.id("rifle") {
		t.Errorf("the player holds %d, with %d on the back", got.Held, got.Back)
	}
}
