package systems_test

import (
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/systems"
)

const ravineWithAPerch = `format = 1
player = { position = [90, 90] }
terrain = { size = 200, shape = [{ points = [[-120, 0], [120, 0]], radius = 6, fade = 1, height = -10 }] }
object = [
  { generator = "box", size = [4, 24, 0.3], position = [30, 0, -0.1] },
  { generator = "box", size = [3, 3, 1.5], position = [-10, -24, 0.75] },
  { generator = "box", size = [2, 2, 2], position = [15, -14, 4], loose = true },
]
creature = [
  { name = "crosser", species = "base:raptor", position = [0, -20] },
  { name = "leaper", species = "base:raptor", position = [-10, -30] },
]`

// findingTheWay has searches that outlast a tick, a crate that lands on a path, and a leap.
func findingTheWay() resumeCase {
	return resumeCase{
		name: "finding the way", ticks: 270,
		level: func(t *testing.T, c *mods.Catalogue) *asset.Level {
			level := levelWritten(ravineWithAPerch)(t, c)
			level.Scripting.Script = &asset.Script{Name: "level.lua", Source: []byte(`
				cycad.behaviour{ name = "go", score = function() return 9 end, update = function(self)
					if self.name == "crosser" then return self:move_to(0, 20, "run") end
					self:move_to(-10, -24, 1.5, "run")
					local path = self:find_path(math.floor(cycad.time()) * 20, 40, { avoid = { { 30, 0, 5 } } })
					self.memory.length = path and path.length or self.memory.length
				end }`)}
			return level
		},
		confirm: func(t *testing.T, g *systems.Game) {
			w := g.World
			route, feet := ecs.Routes.Get(w, w.Find("crosser")), ecs.Walkers.Get(w, w.Find("leaper")).Feet
			if len(route.Corners) < 2 || route.Unreachable || feet < 1.4 || len(g.Scripts().Errors()) > 0 {
				t.Errorf("one has %+v, and the other is at a height of %v; errors: %q", route, feet, g.Scripts().Errors())
			}
		},
	}
}
