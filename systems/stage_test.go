package systems_test

import (
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/systems"
)

func stagedScene() resumeCase {
	return resumeCase{
		name: "stage", ticks: 120,
		level: levelWritten(bareGround(block("crate", 5, 0, cube(1), 10),
			rule("scene", `when = "start"`,
				`action = "camera";stop = [{seconds = 0, position = [0, 0, 9]}, {seconds = 1, heading = 90}]`,
				`action = "cruise";target = "crate";velocity = [0, 0, 2];seconds = 1.9`, `action = "game_speed";speed = 0.5;seconds = 3`,
				`action = "controls";look = false`, `action = "rearm";trigger = "scene";times = 2`,
				`action = "spray_colour";material = "wood";colour = "#0000ff"`))),
		input: func(*systems.Game) ecs.Input { return ecs.Input{Forward: 1, Turn: 0.01} },
		confirm: func(t *testing.T, game *systems.Game) {
			crate, player := ecs.Transforms.Get(game.World, game.World.Named("crate")[0]), ecs.Transforms.Get(game.World, ecs.PlayerID)
			if crate.Position.Z < 3 || player.Position.Y < 2 || player.Position.Y > 4 {
				t.Errorf("the crate is at %v, and the player at %v", crate.Position, player.Position)
			}
		},
	}
}
