package script_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/systems"
)

const yard = `format = 1
terrain = { generator = "flat", size = 200 }
player = { position = [0, 0] }
creature = [{ name = "r", species = "base:raptor", position = [0, 40], heading = 180, mind = { sight = 10 } }]
object = [{ name = "crate", prefab = "base:crate", position = [5, 5] }]
`

var nests = files{
	"level.toml": yard,
	"m/main.lua": `r, crate = cycad.find("r"), cycad.find("crate")`,
	"m/components/nest.toml": `format = 1
		[key.eggs]
		type = "integer"
		default = 3
		range = [0, 12]
		[key.mother]
		type = "thing"`,
}

// want types lines in the mod m, each followed by a part of what the console must show.
func (g *game) want(pairs ...string) {
	g.t.Helper()
	for pair := range slices.Chunk(pairs, 2) {
		if got := g.eval("m", pair[0]); !strings.Contains(got, pair[1]) {
			g.t.Errorf("%s gives %s, want %s", pair[0], got, pair[1])
		}
	}
}

func TestAModsComponentIsSetGotQueriedSavedAndRemoved(t *testing.T) {
	g := nests.start(t).run(1)
	g.want(
		`tostring(crate:get("nest")) .. "!"`, `"nil!"`,
		`crate:set("nest") return crate:get("m:nest")`, "{eggs = 3}",
		`crate:set("nest", { mother = r }) crate:set("nest", { eggs = 5 }) return crate:get("nest")`, "{eggs = 5, mother = r}",
		`crate:set("nest", { eggs = 13, mother = false })`, "12",
		`crate:set("nest", { egs = 1 })`, `"eggs"`,
		`crate:set("nest", { mother = "nobody" })`, "must be a thing",
		`crate:get("nset")`, `there is no component "nset"`,
		`cycad.query("nest"), cycad.query("nest", "mind")`, "{crate}, {}",
		`crate:set("mind")`, `has no "creature"`,
		`crate:unset("transform")`, "every thing has a transform")
	nests.resume(t, g.save()).want(
		`crate:get("nest")`, "{eggs = 5, mother = r}",
		`crate:set("nest", { mother = false }) return crate:get("nest")`, "{eggs = 5}",
		`crate:unset("nest") return cycad.query("nest"), 1`, "{}, 1")
}

func TestSensesAndScriptsFollowAMind(t *testing.T) {
	g := nests.start(t).run(15)
	g.want(`tostring(r:sees(cycad.player)) .. r.mind.sight`, "false10",
		`r:set("mind", { sight = 90, drives = { thirst = 1 }, never = { "base:wander" } })`, "")
	g.run(15).want(`r:sees(cycad.player), r.mind.sight, r:drive("thirst"), r:allowed("base:wander"), r:get("mind").field_of_view > 100`, "true, 90, 1, false, true",
		`r:unset("mind")`, "")
	g.run(15).want(`r.mind, r:behaviour()`, "nil, nil, 0", `r:set("mind", { diet = "meat" })`, "")
	g.run(15)
	if g.doing("r") == "" || len(g.Scripts().Errors()) > 0 {
		t.Errorf("with a new mind it does %q, after the errors %q", g.doing("r"), g.Scripts().Errors())
	}
}

func TestEveryComponentCanBeRewrittenAddedAndRemoved(t *testing.T) {
	for _, component := range ecs.Components() {
		if !component.Public() {
			continue
		}
		t.Run(component.Name, func(t *testing.T) {
			g := nests.start(t).run(2)
			each := func(body string) string {
				return fmt.Sprintf("local c = %q for _, it in ipairs{ r, crate, cycad.player } do %s end return 'done'", component.Name, body)
			}
			g.want(each(`if it:get(c) then it:set(c, it:get(c)) end`), `"done"`)
			g.run(2).want(each(`pcall(it.unset, it, c)`), `"done"`)
			nests.resume(t, g.run(13).save()).run(2)
			g.want(each(`pcall(it.set, it, c)`), `"done"`)
			if errors := nests.resume(t, g.run(13).save()).run(2).Scripts().Errors(); len(errors) > 0 {
				t.Error(errors)
			}
		})
	}
}

func TestScriptsAndAnimalsRunWithoutAPlayer(t *testing.T) {
	g, level, options := files{"level.toml": strings.Replace(herd, "[0, 120] }", "[140, 0], mind = { wake_range = 5 } }", 1), "m/main.lua": ""}.open(t)
	options.Plugins = systems.DefaultPlugins().Without("player", "arm")
	var err error
	g.Game, err = systems.New(level, options)
	check(t, err)
	g.run(120).want(`cycad.player, player`, "nil, nil")
	if g.doing("r") == "" || len(g.Scripts().Errors()) > 0 {
		t.Errorf("it does %q, after the errors %q", g.doing("r"), g.Scripts().Errors())
	}
	pilot, err := g.Scripts().PilotFrom("pilot.lua", []byte("pilot.wait(0.1)\npilot.walk_to(1, 1)"))
	check(t, err)
	defer pilot.Close()
	for !pilot.Finished() {
		g.Step(pilot.Input())
	}
	if err := pilot.Err(); err == nil || !strings.Contains(err.Error(), "pilot.lua:2: pilot.walk_to: this game has no player") {
		t.Errorf("the pilot ends with %v", err)
	}
}

func TestAThingThatIsRemadeOnLoadingIsStillTheOneThatAScriptHolds(t *testing.T) {
	g := nests.start(t).run(2)
	g.eval("m", "r.memory.eggs = 2")
	nests.replacing("base:raptor", "base:stegosaurus").resume(t, g.save()).want(`r == cycad.find("r"), r.species, r.memory.eggs`, `true, "base:stegosaurus", 2`)
}
