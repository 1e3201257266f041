package script_test

import (
	"maps"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/systems"
)

// manifest returns a mod.toml with more lines.
func manifest(id, more string) string {
	return "format = 1\nversion = '1.0.0'\nid = '" + id + "'\n" + more
}

// with returns the files with some replaced or, if empty, left out.
func (f files) with(changes files) files {
	changed := maps.Clone(f)
	maps.Copy(changed, changes)
	maps.DeleteFunc(changed, func(_, text string) bool { return text == "" })
	return changed
}

// wantEval checks that what the console shows for each line holds a text.
func (g *game) wantEval(mod string, want map[string]string) {
	g.t.Helper()
	for line, text := range want {
		if got := g.eval(mod, line); !strings.Contains(got, text) {
			g.t.Errorf("%s\ngives %s\nwant  %s", line, got, text)
		}
	}
}

// wantError checks that there is one error, and that it holds some texts.
func (g *game) wantError(parts ...string) {
	g.t.Helper()
	errors := g.Scripts().Errors()
	for _, part := range parts {
		if len(errors) != 1 || !strings.Contains(errors[0], part) {
			g.t.Errorf("the errors are %q, want one with %q", errors, part)
		}
	}
}

// wantExact checks that a save of the game goes on as it does, and returns the loaded one.
func (f files) wantExact(g *game, ticks int) *game {
	g.t.Helper()
	loaded := f.resume(g.t, g.save())
	if loaded.run(ticks).hash() != g.run(ticks).hash() {
		g.t.Error("the loaded game differs")
	}
	return loaded
}

var registry = files{
	"a/main.lua": `local names = {}
		cycad.export{
			add = function(name) for _, n in ipairs(names) do assert(n ~= name, "twice") end names[#names + 1] = name return #names end,
			list = function() return table.concat(names, ",") end,
			echo = function(...) return ... end,
			spin = function() while true do end end,
			fail = function() local t; return t.x end,
			make = function() return cycad.spawn("crate", 0, 0) end,
			leak = function() return print end,
		}`,
	"b/mod.toml": manifest("b", "depends = ['a']\noptional_depends = ['z']"),
	"b/main.lua": `a = cycad.import("a") a.add("b")`,
	"c/main.lua": ` `,
}

func TestExportsRunInTheirOwnState(t *testing.T) {
	g := registry.start(t).run(1)
	g.wantEval("b", map[string]string{
		`a.list()`: `"b"`,
		`a.echo(1, nil, { at = cycad.player }, nil)`: `1, nil, {at = Player}, nil`,
		`a.lst()`:                                `the mod "a" exports no "lst"; did you mean "list"?`,
		`a.something_else`:                       "nil",
		`a.echo(1, print)`:                       "a.echo: argument 2: a built-in function: a function is not plain data",
		`a.leak()`:                               "a.leak: result 1:",
		`a.fail()`:                               "a.fail: " + filepath.Join(g.folder, "a", "main.lua") + ":7: attempt to index local 't'",
		`pcall(a.spin)`:                          "a.spin: the script ran for too long",
		`a.make().prefab`:                        `"base:crate"`,
		`cycad.import("z")`:                      "nil",
		`cycad.import("c")`:                      "not among those that mod.toml depends on",
		`cycad.import("b")`:                      "cannot import itself",
		`cycad.import("nope")`:                   `the mod "nope" is not loaded`,
		`cycad.version("a"), cycad.version("z")`: `"1.0.0", nil`,
	})
	registry.wantExact(g, 2).wantEval("b", map[string]string{`a.add("play"), a.list()`: `2, "b,play"`})
	registry.with(files{"b/main.lua": `cycad.import("a").make()`}).start(t).wantError("cannot change the world")
}

func TestWhatATopLevelRegistersFollowsItsMod(t *testing.T) {
	list := func(g *game) string { return g.eval("c", `cycad.import("a").list()`) }
	base := registry.with(files{"c/mod.toml": manifest("c", "depends = ['a']")})
	edited, without := base.with(files{"b/main.lua": `cycad.import("a").add("b2")`}), base.with(files{"b/main.lua": "", "b/mod.toml": ""})
	g := base.start(t).run(1)
	left := without.resume(t, g.save()).run(1)
	for name, c := range map[string]struct {
		game *game
		want string
	}{
		"the caller is edited":  {edited.resume(t, g.save()), `"b2"`},
		"the caller has gone":   {without.wantExact(left, 1), `""`},
		"the caller comes back": {base.resume(t, left.save()), `"b"`},
		"the caller is new":     {base.resume(t, without.start(t).run(1).save()), `"b"`},
		"the callee is edited":  {base.with(files{"a/main.lua": registry["a/main.lua"] + " "}).resume(t, g.save()), `"b"`},
	} {
		if got := list(c.game); got != c.want || len(c.game.Scripts().Errors()) > 0 {
			t.Errorf("%s: the list is %s, after %q", name, got, c.game.Scripts().Errors())
		}
	}
	for _, edit := range []struct{ file, text, want string }{
		{"b/main.lua", `cycad.import("a").add("b") cycad.import("a").add("more")`, `"b,more"`},
		{"a/main.lua", registry["a/main.lua"] + " ", `"b,more"`},
		{"b/main.lua", `cycad.import("a").add("half") error("typing")`, `"b,more"`},
		{"b/main.lua", `-- nothing`, `""`},
	} {
		g.write(edit.file, edit.text)
		if outcomes := g.Scripts().Reload(); list(g) != edit.want {
			t.Errorf("after %q the list is %s: %q", edit.text, list(g), outcomes)
		}
	}
}

func TestEventsPassBetweenMods(t *testing.T) {
	f := files{
		"a/main.lua": `cycad.on("b:laid", function(data) print("a", data.by) data.by = nil end) cycad.on("absent:event", print)`,
		"b/main.lua": `cycad.on("start", function() cycad.emit("laid", { by = cycad.find("r") }) end) cycad.on("b:laid", function(data) print("b", data.by) end)`,
	}
	g := f.start(t).run(1)
	g.wantPrinted()
	f.wantExact(g, 2).wantPrinted("a\tr", "b\tr")
	g.wantEval("a", map[string]string{`cycad.emit("b:laid")`: "argument 1 (event) must be a name without a colon"})
}

func TestBaseTellsWhatItKnows(t *testing.T) {
	g := files{"level.toml": facing, "m/main.lua": `base, r = cycad.import("base"), cycad.find("r")`}.start(t).run(40)
	g.wantEval("m", map[string]string{
		`(base.prey(r)), base.threat(r), (base.leader(r))`:                      "Player, nil, r",
		`base.set_home(r, 3, 4), base.home(r)`:                                  "nil, 3, 4",
		`r:memory_of("base").prey, r:memory_of("absent")`:                       "Player, nil",
		`(function() r:memory_of("base").prey = nil return base.prey(r) end)()`: "Player",
	})
}

func TestAPrivateCopyOfAnotherModsStateIsReported(t *testing.T) {
	f := files{
		"a/main.lua":  `local score, util = require "score", require "util" cycad.on("tick", function(t) if t == 3 then score.add() end util.twice(t) end)`,
		"a/score.lua": `local n = 0 return { add = function() n = n + 1 end, get = function() return n end }`,
		"a/util.lua":  `local FACTOR, floor = { 2 }, math.floor return { twice = function(n) return floor(n * FACTOR[1]) end }`,
		"b/mod.toml":  manifest("b", "depends = ['a']"),
		"b/main.lua":  `require "a:util" require "base:ai.util" require "a:score"`,
	}
	f.start(t).run(4).wantError("mod b: ", "score.lua holds state", `cycad.import("a")`)
}

func TestWrappersStandRoundABehaviour(t *testing.T) {
	f := files{
		"level.toml": herd,
		"a/main.lua": `cycad.behaviour{ name = "pose", species = "base:raptor", interval = 0.5, score = function() return 2 end,
			enter = function(self) print("enter", self) end, update = function(self, dt) self.memory.dt = dt end }`,
		"b/main.lua": `cycad.wrap{ name = "a:pose", score = function(self, inner) return self.name == "r" and inner() + 1 or 0 end }`,
		"c/main.lua": `cycad.wrap{ name = "a:pose", enter = function(self, inner) print("before") inner() kept = inner end }`,
	}
	g := f.start(t).run(30)
	g.wantPrinted("before", "enter\tr")
	g.wantEval("a", map[string]string{
		`cycad.find("r"):scores()["a:pose"], cycad.find("q"):scores()["a:pose"], cycad.find("s"):scores()["a:pose"]`: "3, 0, nil",
		`cycad.find("r").memory.dt`: "0.5",
	})
	f.wantExact(g, 30).wantEval("c", map[string]string{`kept()`: "call it inside the function that was given it"})
	f.with(files{"c/main.lua": `cycad.wrap{ name = "a:pse" }`}).start(t).wantError(`did you mean "a:pose"?`)
}

func TestABehaviourReachesSpeciesThatExtendItsOwn(t *testing.T) {
	g := files{
		"level.toml":           strings.Replace(herd, `"q", species = "base:raptor"`, `"q", species = "m:young"`, 1),
		"m/species/kind.toml":  "format = 1\nextends = 'base:raptor'",
		"m/species/young.toml": "format = 1\nextends = 'kind'",
		"m/main.lua": `local function two() return 2 end
			cycad.behaviour{ name = "soar", moves = { "fly", "swim" }, score = error }
			cycad.behaviour{ name = "pose", species = "kind", score = two, enter = function(self) print("near", self) end }
			cycad.behaviour{ name = "pose", species = "base:raptor", score = two, enter = function(self) print("far", self) end }`,
	}.start(t).run(12)
	g.wantPrinted("far\tr", "near\tq")
	g.wantEval("m", map[string]string{`cycad.find("q"):is_a("raptor"), cycad.find("r"):is_a("kind"), cycad.player:is_a("raptor")`: "true, false, false"})
}

func TestOptionsAreKeptInSaves(t *testing.T) {
	f := files{"m/main.lua": `count = cycad.option("count")`, "m/mod.toml": manifest("m",
		`option = [{ name = "count", default = 3, range = [1, 9] }, { name = "Hard", default = false }, { name = "mood", default = "calm", choices = ["calm", "wild"] }]`)}
	g, level, options := f.open(t)
	options.ModOptions = map[string]string{"m:count": "5", "m:hard": "maybe", "m:mood": "WILD"}
	var err error
	g.Game, err = systems.New(level, options)
	check(t, err)
	want := map[string]string{`count, cycad.option("hard"), cycad.option("m:mood")`: `5, false, "wild"`, `cycad.option("cont")`: `did you mean "m:count"?`}
	g.run(1).wantEval("m", want)
	f.wantExact(g, 1).wantEval("m", want)
	f.with(files{"m/main.lua": f["m/main.lua"] + " "}).resume(t, g.save()).wantEval("m", want)
}

func TestAnErrorInALibraryShowsTheModsOwnLine(t *testing.T) {
	g := files{"m/main.lua": `local util = require "base:ai.util"
		local function flee(self)
			util.heading(self, nil, 2, 3)
		end
		cycad.behaviour{ name = "b", score = function() return 2 end, update = function(self) flee(self) end }`}.start(t).run(12)
	g.wantError("util.lua:", "attempt to perform arithmetic on local '", "the behaviour m:b", `for "r"`, filepath.Join(g.folder, "m", "main.lua")+":3: in function 'flee'")
}

func TestWrongNamesAndArgumentsAreErrors(t *testing.T) {
	files{"m/main.lua": `r = cycad.find("r")`}.start(t).run(1).wantEval("m", map[string]string{
		`r:call("snarrl")`:         `r has no call "snarrl"; did you mean "snarl"?`,
		`r:allowed("base:atack")`:  `did you mean "base:attack"?`,
		`r:allowed("attack")`:      `did you mean "base:attack"?`,
		`r:move_to(1, 2, 3, true)`: "thing:move_to: argument 4 (pace) must be a table, not true",
		`r:move_to(1, nil)`:        "thing:move_to: argument 2 (place) must be a number",
		`r:move_to{ x = 1 }`:       "argument 1 (place) must be a table such as",
		`cycad.after(1, 2)`:        "cycad.after: argument 2 (timer) must be a string",
		`cycad.act{ action = "mind", behaviours = { ["base:fle"] = false } }`: `did you mean "base:flee"?`,
	})
}

func TestPlacesMayBeTables(t *testing.T) {
	files{"m/main.lua": `r = cycad.find("r")`}.start(t).run(1).wantEval("m", map[string]string{
		`r:distance{ 0, 100 }, r:distance{ x = 0, y = 110, z = 5 }, r:distance(r:place())`:         "20, 10, 0",
		`cycad.ground{ x = 1, y = 2 }, (cycad.ray({ 0, 0, 5 }, { x = 0, y = 0, z = -5 }))`:         "0, 5",
		`cycad.act{ action = "spawn", prefab = "crate", position = { x = 7, y = 8 } }:place().x`:   "7",
		`cycad.sound("hum", { 1, 2 }, { gain = -3 }), cycad.sound("hum", { gain = -3 }), "played"`: "played",
	})
}

func TestAChangeOfBehaviourIsAnEvent(t *testing.T) {
	g := files{"m/main.lua": `cycad.behaviour{ name = "pose", score = function() return cycad.tick() < 12 and 2 or 0 end }
		cycad.on("behaviour", function(self, now, before) if now == "m:pose" or before == "m:pose" then print(self, now == "m:pose", before) end end)`}.start(t)
	tracer := g.Scripts().Trace("r")
	var lines []string
	for range 30 {
		g.Step(ecs.Input{})
		lines = append(lines, tracer.Lines()...)
	}
	g.wantPrinted("r\ttrue\tnil", "r\tfalse\tm:pose")
	if trace := strings.Join(lines, "\n"); !strings.Contains(trace, "r nothing -> m:pose\n           scores: m:pose 2.00") || tracer.Err() != nil {
		t.Errorf("the trace is:\n%s", trace)
	}
	if err := g.Scripts().Trace("rr").Err(); err == nil {
		t.Error("an animal that does not exist was traced")
	}
}

func TestAThingStandsForItsPrefab(t *testing.T) {
	f := files{
		"level.toml": plain + `object = [{ name = "odd", generator = "box", size = [1, 1, 1], loose = true, mass = 77, position = [5, 5] }]`,
		"m/main.lua": `cycad.on("start", function() copy = cycad.spawn(cycad.spawn(cycad.find("odd"), 10, 10), 20, 20) end)`,
	}
	f.wantExact(f.start(t).run(2), 2).wantEval("m", map[string]string{`copy:mass()`: "77", `cycad.spawn(cycad.player, 0, 0)`: "argument 1 (prefab) must be"})
}
