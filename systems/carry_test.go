package systems_test

import (
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/systems"
)

// riders has the player and a raptor on a triceratops, and a crate in the raptor's jaws until it drops that.
func riders() resumeCase {
	return resumeCase{
		name: "riders", ticks: 150,
		level: func(t *testing.T, c *mods.Catalogue) *asset.Level {
			level := levelWritten(`format = 1
				terrain = { generator = "flat", size = 100 }
				object = [{ name = "crate", prefab = "base:crate", position = [5, 5] }]
				creature = [{ name = "mount", species = "base:triceratops", position = [0, 10] }, { name = "raptor", species = "base:raptor", position = [20, 0] }]`)(t, c)
			level.Scripting.Script = &asset.Script{Name: "level.lua", Source: []byte(`
				local mount, raptor, crate = cycad.find("mount"), cycad.find("raptor"), cycad.find("crate")
				cycad.on("start", function()
					crate:attach(raptor, "snout") raptor:attach(mount, "pelvis", { forward = -3, up = 2 }) cycad.player:attach(mount, "chest", { up = 1 })
					raptor:suspend() mount:suspend() mount:move_to(-20, 30, "run")
				end)
				cycad.on("tick", function(tick) if tick == 100 then crate:detach() end cycad.text("tick", tick) end)`)}
			return level
		},
		input: func(*systems.Game) ecs.Input { return ecs.Input{Turn: 0.01} },
		confirm: func(t *testing.T, g *systems.Game) {
			w := g.World
			player, crate := ecs.Transforms.Get(w, ecs.PlayerID).Position, ecs.Transforms.Get(w, w.Find("crate")).Position
			if player.Y < 13 || player.Z < 2 || crate.Z > 2 || ecs.Attachments.Len(w) != 2 || len(g.Scripts().Errors()) > 0 {
				t.Errorf("the player is at %v and the crate at %v; errors: %q", player, crate, g.Scripts().Errors())
			}
		},
	}
}
