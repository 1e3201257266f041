package script_test

import (
	"bytes"
	"fmt"
	"maps"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/fxamacker/cbor/v2"

	"github.com/cycad-engine/cycad/formats/savefile"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/systems"
)

func (g *game) save() []byte {
	g.t.Helper()
	state, err := g.World.Save()
	check(g.t, err)
	return state
}

func (g *game) hash() string {
	g.t.Helper()
	hash, err := g.World.Hash()
	check(g.t, err)
	return hash
}

// resume loads a save under the files, which are written to a folder of their own.
func (f files) resume(t testing.TB, state []byte) *game {
	t.Helper()
	g, level, options := f.open(t)
	var err error
	g.Game, _, err = systems.Resume(level, options, state)
	check(t, err)
	return g
}

// levelScript is the plain level with a script.
func levelScript(source string) files {
	return files{"level.toml": plain + `script = "s.lua"`, "s.lua": source}
}

// holdings are ways to hold state. Each defines a function step, whose results are printed every tick.
var holdings = map[string]string{
	"global": `function step() n = (n or 0) + 1 return n end`,
	"shared upvalue": `local n = 0
		local function add() n = n + 1 end
		local function get() return n end
		function step() add() return get() end`,
	"closures made in play": `local counters = {}
		function step(t)
			local n = t
			for i = 1, 2 do counters[#counters + 1] = function() n = n + i return n end end
			return counters[1](), counters[2](), counters[#counters]()
		end`,
	"metatables": `local Nest = {}; Nest.__index = Nest; Nest.__add = function(a, n) return a.eggs + n end
		function step(t)
			local memory = cycad.find("r").memory
			memory.nest = memory.nest or setmetatable({ eggs = 3 }, Nest)
			Nest.laid = (Nest.laid or 0) + 1
			return memory.nest + 1, memory.nest.laid, getmetatable(memory.nest) == Nest
		end`,
	"an empty memory": `local held
		function step() held = held or cycad.find("r").memory return held == cycad.find("r").memory end`,
	"a module required in play": `function step() local m = require "Lib.Tally" return m.add(), m == require "lib.tally" end`,
	"tables and functions as keys": `local set = { [print] = 0 }
		function step(t)
			set[t % 2 == 0 and {} or function() return t end] = t
			if t == 4 then set[print] = nil elseif t == 8 then set[print] = t end
			local seen = {}
			for key, value in pairs(set) do seen[#seen + 1] = type(key) .. value end
			return table.concat(seen, " ")
		end`,
	"iterators": `local words, each, over, key = ("a b c d e f g h i j k l m"):gmatch("%a"), pairs(math)
		local nth = ipairs({})
		function step(t) key = each(over, key) return words(), key, nth({ 1, 2, 3 }, t % 3) end`,
	"libraries": `function step(t)
			if t == 2 then
				function string.shout(s) return s:upper() end
				math.tau, math.floor, table.sort, math[1], math[2] = 6, math.ceil, nil, 1, 2
				rawset(cycad, "extra", t)
				setmetatable(_G, { __index = function(_, name) return name end })
			end
			return t > 2 and ("a"):shout(), math.tau, math.floor(1.5), table.sort == nil, #math, rawget(cycad, "extra"), undefined
		end`,
	"built-in functions": `local where, find
		function step(t) where, find = where or cycad.player.position, find or cycad.find return where == cycad.player.position, find("r") end`,
	"lists with holes": `local a, b = { 1, nil, 3, nil, 5 }, { [1] = 1, [3] = 3, [1000] = 4 }
		function step(t) if t == 2 then a[3] = nil end return #a, #b end`,
	"odd numbers and bytes": `local zero, nan, text = 0, 0, ""
		function step(t)
			if t == 1 then zero, nan, text = -1 / math.huge, -(0 / 0), "\255\0" end
			return 1 / zero, nan, text:byte(1, 2)
		end`,
	"caught errors": `local caught = {}
		function step(t)
			caught[#caught + 1] = select(2, pcall(function() error("no") end)) .. select(2, pcall(require, "absent"))
			return caught[#caught]
		end`,
	"a seed": `function step(t) if t == 1 then math.randomseed(7) end return math.random(1000) end`,
	"a mind": `local mind
		function step(t) mind = mind or cycad.find("r").mind; mind.n = (mind.n or 0) + 1 return cycad.find("r").mind.n end`,
	"a new storage": `local old = cycad.storage
		function step(t) if t == 1 then cycad.storage = { old } end return cycad.storage[1] == old end`,
	"a top level that looks at the world": `local began = cycad.tick()
		local id = cycad.every(1 / 60, "count")
		cycad.timer("count", function() began = began + 1 end)
		function step(t) if t == 8 then cycad.cancel(id) end return began end`,
}

func holder(source string) files {
	return files{
		"m/main.lua":      source + "\ncycad.on('tick', function(t) print(step(t)) end)",
		"m/lib/tally.lua": "local n = 0 return { add = function() n = n + 1 return n end }",
	}
}

func TestPlayAfterLoadingEqualsPlayWithout(t *testing.T) {
	for name, source := range holdings {
		t.Run(name, func(t *testing.T) {
			f := holder(source)
			straight := f.start(t).run(5)
			loaded := f.resume(t, straight.save())
			if loaded.hash() != straight.hash() {
				t.Error("loading changed the hash")
			}
			straight.log.Reset()
			straight.run(7)
			loaded = f.resume(t, loaded.save()).run(7)
			loaded.wantPrinted(strings.TrimSpace(straight.log.String()))
			if errors := straight.Scripts().Errors(); len(errors) > 0 || loaded.hash() != straight.hash() {
				t.Errorf("the hashes are %s and %s, after the errors %q", loaded.hash(), straight.hash(), errors)
			}
		})
	}
}

func TestTheHashCoversLocals(t *testing.T) {
	f := files{"m/main.lua": "local n = 0 function add() n = n + 1 end"}
	one, other := f.start(t), f.start(t)
	other.eval("m", "add == nil")
	if one.hash() != other.hash() {
		t.Error("the same game in two folders has two hashes")
	}
	other.eval("m", "add()")
	if one.hash() == other.hash() {
		t.Error("the hash misses a local")
	}
}

func TestAFunctionFromTheConsoleIsSaved(t *testing.T) {
	f := files{"m/main.lua": ""}
	g := f.start(t)
	g.eval("m", "local n = 41 function answer() n = n + 1 return n end")
	if got := f.resume(t, g.save()).eval("m", "answer()"); got != "42" {
		t.Errorf("got %s", got)
	}
}

func TestLineEndsByteOrderMarksAndAccentsAreNoEdit(t *testing.T) {
	const source = "local n = 0 -- caf\u00e9\ncycad.on('tick', function() n = n + 1 print(n) end)\n"
	state := levelScript(source).start(t).run(2).save()
	levelScript("\ufeff"+strings.NewReplacer("\n", "\r\n", "\u00e9", "e\u0301").Replace(source)).resume(t, state).run(1).wantPrinted("3")
}

func TestALevelThatKeepsItsBossInALocalCanBeWonAfterLoading(t *testing.T) {
	f := levelScript(`local boss
		cycad.on("start", function() boss = cycad.find("r") end)
		cycad.on("death", function(victim) if victim == boss then cycad.win() end end)
		cycad.on("tick", function(t) if t == 30 then cycad.find("r"):hurt(1e6) end end)`)
	if got := f.resume(t, f.start(t).run(20).save()).run(20).eval("level", "cycad.outcome()"); got != `"won"` {
		t.Errorf("the outcome is %s", got)
	}
}

const counter = `
	cycad.timer("ring", function() print("ring") end)
	cycad.on("start", function() print("start") cycad.storage.n = 0; cycad.after(4 / 60, "ring") end)
	cycad.on("load", function(version) print("load", version) end)
	cycad.on("spawn", function(thing) print("spawn", thing) end)
	cycad.on("tick", function() cycad.storage.n = cycad.storage.n + 1 end)`

func TestAModThatIsNewToASaveStarts(t *testing.T) {
	f := files{"m/main.lua": counter}
	g := f.resume(t, files{}.start(t).run(20).save())
	g = f.resume(t, g.save()).run(4)
	g.wantPrinted("start", "load\tnil", "spawn\tr")
	g.run(1).wantPrinted("ring")
	f.resume(t, g.save()).run(3).wantPrinted("load\t1.0.0")
}

func TestLoadGivesTheSavedVersion(t *testing.T) {
	state := files{"m/main.lua": counter}.start(t).run(9).save()
	newer := files{"m/main.lua": counter, "m/mod.toml": "format = 1\nid = 'm'\nversion = '2.0.0'"}
	g := newer.resume(t, newer.resume(t, state).save()).run(1)
	g.wantPrinted("load\t1.0.0")
	newer.resume(t, g.save()).run(1).wantPrinted("load\t2.0.0")
}

func TestAModsDataWaitsForItsReturn(t *testing.T) {
	f := files{"m/main.lua": "local ticks = 0 cycad.on('tick', function() ticks = ticks + 1 end) function count() return ticks end" + counter}
	state := f.start(t).run(3).save()
	for name, meanwhile := range map[string]files{"absent": {}, "broken": {"m/main.lua": "(("}} {
		t.Run(name, func(t *testing.T) {
			later := meanwhile.resume(t, state).run(10).save()
			g := f.resume(t, meanwhile.resume(t, later).run(10).save()).run(1)
			g.wantPrinted("load\t1.0.0")
			g.run(1).wantPrinted("ring")
			if got := g.eval("m", "cycad.storage.n, count()"); got != "5, 5" {
				t.Errorf("got %s", got)
			}
		})
	}
}

// The sample was saved by the first release at tick 10.
func TestASaveOfFormat1Loads(t *testing.T) {
	source, err := os.ReadFile("testdata/format-1.lua")
	check(t, err)
	file, err := os.ReadFile("testdata/format-1.sav")
	check(t, err)
	save, err := savefile.ReadSave("format-1.sav", bytes.NewReader(file))
	check(t, err)
	g := files{"m/main.lua": string(source)}.resume(t, save.State)
	g.Scripts().SavedWith("m", "1.0.0")
	g.run(10).wantPrinted("once\tcargo", "again", "20\tnil\ttrue\tr\t7\tsparse")
}

func TestAForgedSaveGivesAnErrorOrRuns(t *testing.T) {
	var blocks strings.Builder
	for _, name := range []string{"libraries", "iterators", "metatables", "a seed"} {
		blocks.WriteString("do " + holdings[name] + "\nlocal own = step cycad.on('tick', function(t) own(t) end) end\n")
	}
	source := blocks.String()
	same, edited := files{"m/main.lua": source}, files{"m/main.lua": source + " "}
	var state map[string]cbor.RawMessage
	check(t, cbor.Unmarshal(same.start(t).run(3).save(), &state))
	var programs map[string]any
	check(t, cbor.Unmarshal(state["scripts/programs"], &programs))
	refused, tried := 0, 0
	for _, f := range []files{same, edited} {
		_, level, options := f.open(t)
		forge(programs["m"], func() {
			tried++
			if tried%23 != 0 && os.Getenv("CYCAD_LONG") == "" {
				return
			}
			var err error
			state["scripts/programs"], err = cbor.Marshal(programs)
			check(t, err)
			forged, err := cbor.Marshal(state)
			check(t, err)
			resumed, _, err := systems.Resume(level, options, forged)
			if err != nil {
				refused++
				return
			}
			(&game{Game: resumed, t: t}).run(2).hash()
		})
	}
	if refused == 0 {
		t.Error("no forgery was refused")
	}
}

// forge calls try with each number and list under a decoded value changed in turn.
func forge(value any, try func()) {
	visit := func(old any, set func(any)) {
		var values []any
		switch v := old.(type) {
		case uint64, int64:
			values = []any{-1, 5, 1 << 20}
		case float64:
			values = []any{math.NaN(), 1e9}
		case []any:
			values = []any{v[:max(0, len(v)-1)]}
		case map[any]any:
			values = []any{nil}
		}
		for _, changed := range values {
			set(changed)
			try()
		}
		set(old)
		forge(old, try)
	}
	switch v := value.(type) {
	case []any:
		for i := range v {
			visit(v[i], func(to any) { v[i] = to })
		}
	case map[any]any:
		for _, key := range slices.SortedFunc(maps.Keys(v), func(a, b any) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) }) {
			visit(v[key], func(to any) { v[key] = to })
		}
	}
}

// BenchmarkCheckpoint times saving the valley after ten seconds of play.
func BenchmarkCheckpoint(b *testing.B) {
	catalogue, err := mods.Load(mods.Options{})
	check(b, err)
	level, err := catalogue.Open("base:valley", nil)
	check(b, err)
	g := &game{t: b}
	g.Game, err = systems.New(level, systems.Options{Catalogue: catalogue})
	check(b, err)
	g.run(600)
	for b.Loop() {
		g.save()
	}
	b.ReportMetric(float64(len(g.save())), "bytes")
}
