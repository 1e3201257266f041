package systems_test

import (
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/systems"
)

// pool is deep water, and a quay half a metre above it with the player and a revolver on it.
const pool = `format = 2
terrain = { generator = "flat", size = 60 }
player = { position = [0, -1.6, 5.55] }
water = [{ height = 4 }]
object = [
	{ name = "quay", generator = "box", size = [20, 10, 4.5], position = [0, -5] },
	{ name = "revolver", prefab = "base:revolver", position = [0, -0.8, 4.6], roll = 90 },
]`

func TestSheSwimsWithWhatSheHoldsAndDrownsWithoutAir(t *testing.T) {
	h := handleLevel(t, levelWritten(pool)(t, baseCatalogue(t)))
	h.take("revolver")
	h.face(0, 0)
	h.input = ecs.Input{Forward: 1}
	h.wait(3)
	h.face(180, 0)
	h.wait(6)
	if walker := ecs.Walkers.Get(h.World, ecs.PlayerID); walker.Feet < 4.4 || h.arm().Held != h.id("revolver") || len(h.hurts) > 0 {
		t.Fatalf("after a swim the player stands at %.2f, holds %v and was hurt by %v", walker.Feet, h.arm().Held, h.hurts)
	}
	h.face(0, 0)
	h.wait(4)
	h.input = ecs.Input{Held: ecs.Crouch}
	ecs.Breaths.Get(h.World, ecs.PlayerID).Left = 0.1
	h.wait(2)
	if len(h.hurts) > 0 {
		t.Errorf("with breath left the player was hurt: %v", h.hurts)
	}
	h.wait(11)
	if fate := ecs.Fates.Get(h.World, ecs.PlayerID); fate == nil || fate.Cause != ecs.ByDrowning {
		t.Errorf("the player's fate is %+v", fate)
	}
}

func swimmer() resumeCase {
	dived := false
	return resumeCase{
		name: "a player sprints into a pool, dives and climbs out", level: levelWritten(pool), ticks: 9 * ecs.TickRate,
		input: func(game *systems.Game) ecs.Input {
			dived = dived || ecs.Breaths.Get(game.World, ecs.PlayerID).Submerged
			switch second := game.World.Time(); {
			case second < 1.5:
				return ecs.Input{Forward: 1, Held: ecs.Sprint}
			case second < 2.5:
				return ecs.Input{Held: ecs.Crouch, Turn: 3.14 * ecs.TickSeconds}
			default:
				return ecs.Input{Forward: 1, Held: ecs.Jump}
			}
		},
		confirm: func(t *testing.T, game *systems.Game) {
			if at := playerPlace(game); !dived || at.Y > 0 {
				t.Errorf("the player is at %.2f, and dived is %v", at, dived)
			}
		},
	}
}

func TestAnimalsHearASprintFartherThanARun(t *testing.T) {
	for held, heard := range map[ecs.Buttons]bool{0: false, ecs.Sprint: true} {
		h := handle(t, raptorAt("raptor", 0, 27, 0)+"\nmind = { hearing = 1, sight = 0, smell = 0 }")
		h.face(90, 0)
		h.input = ecs.Input{Forward: 1, Held: held}
		h.wait(1)
		if known := ecs.Perceptions.Get(h.World, h.id("raptor")).Of(ecs.PlayerID); (known != nil) != heard {
			t.Errorf("holding %q, the player is known as %+v", held.Name(), known)
		}
	}
}

func TestAPilotSprintsDivesAndClimbsOut(t *testing.T) {
	catalogue := baseCatalogue(t)
	game := newGame(t, levelWritten(pool)(t, catalogue), catalogue)
	pilot, err := game.Scripts().PilotFrom("pilot.lua", []byte(`
		pilot.walk_to({0, 3}, {sprint = true})
		assert(cycad.player:get("breath").left < 1)
		pilot.swim_to({2, 5, 1.2})
		assert(cycad.player:get("breath").submerged)
		pilot.swim_to({2, 2, 4.2})
		pilot.walk_to({2, -2})`))
	if err != nil {
		t.Fatal(err)
	}
	defer pilot.Close()
	for !pilot.Finished() {
		game.Step(pilot.Input())
	}
	if err := pilot.Err(); err != nil || playerPlace(game).Z < 5.5 {
		t.Errorf("the pilot ends at %.2f with %v", playerPlace(game), err)
	}
}
