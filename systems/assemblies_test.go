package systems_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/systems"
)

// workingAssemblies opens a gate, walks a patrol, and swings the door of an assembly that is spawned in play.
func workingAssemblies() resumeCase {
	const level = `format = 2
sky.colour = "#000000"
player.position = [-90, -90]
object = [{ name = "gate", prefab = "gate", position = [20, 0], heading = 90 }]
creature = [{ name = "sentry", species = "raptor", position = [0, 20], patrol = { points = [[0, 23], [9, 23]], pace = "trot" } }]
[[trigger]]
when = "start"
do = [
  { action = "fire", trigger = "gate/open" },
  { action = "spawn", prefab = "doorway", name = "new", position = [0, 5] },
  { action = "motor", target = "new/door", speed = 20 },
]`
	return resumeCase{
		name: "assemblies", ticks: 240,
		level: func(t *testing.T, c *mods.Catalogue) *asset.Level {
			t.Helper()
			file := filepath.Join(t.TempDir(), "works.toml")
			if err := os.WriteFile(file, []byte(level), 0o644); err != nil {
				t.Fatal(err)
			}
			opened, err := c.Open(file, nil)
			if err != nil {
				t.Fatal(err)
			}
			return opened
		},
		confirm: func(t *testing.T, g *systems.Game) {
			t.Helper()
			at := func(name string) geom.Transform { return *ecs.Transforms.Get(g.World, g.World.Find(name)) }
			if leaf, door, sentry := at("gate/left"), at("new/door"), at("sentry"); leaf.Position.Y > -2.9 || door.Rotation.Heading() < 1 || sentry.Position.X < 1 {
				t.Errorf("the leaf is at %v, the door at %v and the sentry at %v", leaf, door, sentry)
			}
		},
	}
}

// spawnedButton spawns a button, presses it from a script, and removes another.
func spawnedButton() resumeCase {
	return resumeCase{
		name: "a spawned assembly", ticks: 30,
		level: func(t *testing.T, c *mods.Catalogue) *asset.Level {
			level := levelWritten("format = 2\nterrain = { generator = 'flat', size = 40 }")(t, c)
			level.Scripting.Script = &asset.Script{Name: "level.lua", Source: []byte(`
				cycad.on("start", function() cycad.spawn("base:button", 0, 5, { name = "a" }) cycad.spawn("base:button", 5, 5, { name = "b" }) end)
				cycad.on("tick", function(tick)
					if tick == 10 then cycad.fire("a/touched") cycad.fire("b/touched") end
					if tick == 20 then cycad.act{ action = "remove", target = "b" } end
				end)`)}
			return level
		},
		confirm: func(t *testing.T, g *systems.Game) {
			if !slices.Equal(g.Fired(), []string{"a/touched", "a/pressed"}) || len(g.Scripts().Errors()) > 0 {
				t.Errorf("fired: %q; errors: %q", g.Fired(), g.Scripts().Errors())
			}
		},
	}
}
