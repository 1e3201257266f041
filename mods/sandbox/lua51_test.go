package sandbox_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"github.com/cycad-engine/cycad/mods/sandbox"
)

// Each result is lua5.1's. These cases need no reference, so they guard machines that lack it.
func TestWhatGopherLuaGetsWrongIsRight(t *testing.T) {
	ones := func(n int) string { return strings.Repeat("1, ", n) }
	for name, c := range map[string]struct{ source, want string }{
		"and into a local":         {`local target, mem = "old", {}; target = mem.prey and mem.prey.name; return target`, "nil"},
		"false into a local":       {`local function no() return false end; local seen = true; seen = no() and 1 < 2; return seen`, "false"},
		"or stores too early":      {`local x, t = "old", {a = 1}; x = (t.a or t.b) and x; return x`, "old"},
		"the last parameter":       {`return (function(s) local n = 1; s = s .. "b"; s = (s:upper()); return s, n end)("a")`, "AB 1"},
		"brackets round ...":       {`return (function(...) local a, b = 1, 2; a = (...); return a + b - 2 end)(8)`, "8"},
		"a function as a value":    {`local function f() return 1 end; local f = function() return f() + 1 end; return f()`, "2"},
		"a keyed call comes last":  {`return #{10, 20, at = math.floor(7)}`, "2"},
		"a call as item 51":        {`local t = {` + ones(50) + `unpack{7, 8, 9}}; return #t, t[1], t[51]`, "53 1 7"},
		"a name after item 50":     {`local t = {` + ones(50) + `x = tostring(5), y = 2}; return #t, t[1], t[2]`, "50 1 1"},
		"30,000 items":             {`local t = {` + ones(30_000) + `2}; return #t, t[25551], t[30001]`, "30001 1 2"},
		"for over next":            {`local n, t = 0, {a = 10, b = 20, c = 30}; for _ = 1, 2 do for _, v in next, t do n = n + v end end; return n`, "120"},
		"for over a chain":         {`local s = ""; for c in ("a" .. "b"):upper():gmatch(".") do s = c .. s end; return s`, "BA"},
		"for that only breaks":     {`local n = 0; for _ in pairs{1, 2} do break end; n = n + 1; while false do end; return n`, "1"},
		"for with strings":         {`local n = 0; for i = "1", "2", "0x1" do n = n + i end; return n`, "3"},
		"break from a closure":     {`local f; while true do if true then local x = 1; f = function() return x end; break end end; local y = 2; return f()`, "1"},
		"numerals":                 {`return "010" + 0, 0010, -"0x10", 1e999, (pcall(function() return "1_0" + 0 end))`, "10 10 -16 inf false"},
		"modulo":                   {`return -4 % 2, -5 % 3, 1 % 0.1`, "0 1 0"},
		"goto as a name":           {`local t = {goto = 1}; function t:goto() return 2 end; local goto = 3; return t:goto(), next(t), goto`, "2 goto 3"},
		"a sparse length":          {`local t = {}; t[1000] = true; return #t, #{[5] = 1}, #{1, nil, 3}, #{1, nil, 3, nil}`, "0 0 3 1"},
		"a list filled backwards":  {`local t = {}; for i = 100, 1, -1 do t[i] = i end; return #t, t[64]`, "100 64"},
		"a sparse key and __index": {`local t = setmetatable({[900] = 1}, {__index = function() return 2 end}); return t[900], t[901]`, "1 2"},
		"a level past a store":     {"local t = setmetatable({}, {__newindex = function() error('no', 2) end})\nt[1] = 1", "x.lua:2: no"},
		"a level past a pcall":     {"local function f() error('no', 3) end\nlocal ok, e = pcall(f); return e", "x.lua:2: no"},
		"a number thrown":          {`return select(2, pcall(function() error(4) end))`, "x.lua:1: 4"},
		"format":                   {`return ("%5s|%#x|%+.3d|%#g|%5.1f"):format("é", 0, 7, 1, 1 / 0)`, "   é|0|+007|1.00000|  inf"},
		"log10":                    {`return math.floor(math.log10(1e15)), math.floor(math.log10(1000))`, "15 3"},
	} {
		if got := run(newState(), c.source); got != c.want {
			t.Errorf("%s: got %.200q, want %q", name, got, c.want)
		}
	}
}

func TestGotoIsRefusedByName(t *testing.T) {
	for _, source := range []string{"for i = 1, 2 do\r\nif i then goto continue end\r\n::continue:: end", "\n::top::"} {
		if got := run(newState(), source); !strings.HasPrefix(got, "x.lua:2: Lua 5.1 has no goto") {
			t.Errorf("%q gives %q", source, got)
		}
	}
}

func TestASeedGivesASequenceOfItsOwn(t *testing.T) {
	const source = "math.randomseed(%d); return math.random(1e6), math.random()"
	seeded := func(worldSeed uint64, seed int) string {
		world := rand.New(rand.NewPCG(worldSeed, 0))
		s := sandbox.New(sandbox.Host{Rand: func() *rand.Rand { return world }})
		drawn := run(s, fmt.Sprintf(source, seed))
		if world.Uint64() != rand.New(rand.NewPCG(worldSeed, 0)).Uint64() {
			t.Error("a seeded script drew from the world's generator")
		}
		return drawn
	}
	if a, b, other := seeded(1, 42), seeded(2, 42), seeded(1, 43); a != b || a == other {
		t.Errorf("seed 42 gives %s and %s, and 43 gives %s", a, b, other)
	}
}

func TestASparseKeyCostsOneEntry(t *testing.T) {
	const source = `cells = {}; for i = 1, 1000 do local k = %d + i; cells[i] = {[k] = true}; cells[i][2 * k] = true; rawset(cells[i], 3 * k, true) end`
	cost := func(key int) (fuel int, allocations float64) {
		allocations = testing.AllocsPerRun(1, func() {
			s := newState()
			fuel = call(t, s, fmt.Sprintf(source, key))
			if s.Hoarding() {
				t.Errorf("keys near %d count as hoarding", key)
			}
		})
		return fuel, allocations
	}
	nearFuel, near := cost(2000)
	farFuel, far := cost(100_000)
	if farFuel != nearFuel || far > near*1.1 {
		t.Errorf("far keys take %d fuel and %v allocations, and near ones %d and %v", farFuel, far, nearFuel, near)
	}
}

// call runs a script that must not fail, and returns the fuel that it used.
func call(t *testing.T, s *sandbox.State, source string) int {
	t.Helper()
	chunk, err := sandbox.Compile("x.lua", []byte(source))
	if err != nil {
		t.Fatal(err)
	}
	_, used, err := s.Call(sandbox.CallFuel, s.Load(chunk))
	if err != nil {
		t.Fatal(err)
	}
	return used
}

func TestALongListIsWithinOneCall(t *testing.T) {
	s := newState()
	call(t, s, "t = {}; for i = 1, 140000 do t[#t + 1] = i end")
	if got := run(s, "return #t, t[131072]"); got != "140000 131072" {
		t.Errorf("got %q", got)
	}
}

func TestAListPastItsLimitIsAnError(t *testing.T) {
	const limit = 1 << 20
	s := newState()
	list := s.NewTable()
	for i := range limit {
		sandbox.Set(list, lua.LNumber(i+1), lua.LTrue)
	}
	s.L.SetGlobal("t", list)
	for _, source := range []string{"t[#t + 1] = 1", "table.insert(t, 1)", "table.insert(t, 1, 1)", "rawset(t, #t + 1, 1)"} {
		if got := run(s, source); got != "x.lua:1: a list may hold at most 1048576 values" {
			t.Errorf("%s gives %q", source, got)
		}
		if got := run(s, "return #t, t[1], t[#t], t[#t + 1]"); got != "1048576 true true nil" {
			t.Errorf("after %s the list has %s", source, got)
		}
	}
}

func TestAQueueDoesNotKeepItsEmptiedSlots(t *testing.T) {
	s := newState()
	got := run(s, `queue = {1, 2}; for i = 3, 5000 do queue[i] = i; queue[i - 2] = nil end; return #queue, queue[4999], queue[5000]`)
	if got != "0 4999 5000" {
		t.Errorf("got %q", got)
	}
}

func TestARebuiltTableCannotBeToldFromItsOriginal(t *testing.T) {
	const history = `a, b = {}, {}; t = {1, 2, 3, 4, [9] = 9, [a] = "a", [b] = "b", gone = 1}; t[2], t.gone, t[a] = nil; `
	const future = `t[a] = "a"; t[5] = 5; seen = #t; for _, v in pairs(t) do seen = seen .. v end`
	original, restored := newState(), newState()
	run(original, history)
	run(restored, history)
	old, _ := restored.L.GetGlobal("t").(*lua.LTable)
	rebuilt := restored.NewTable()
	sandbox.Reset(rebuilt, sandbox.Length(old))
	for _, key := range sandbox.SortedKeys(old) {
		sandbox.Set(rebuilt, key, sandbox.Get(old, key))
	}
	restored.L.SetGlobal("t", rebuilt)
	if a, b := call(t, original, future), call(t, restored, future); a != b {
		t.Errorf("the original takes %d fuel and the copy %d", a, b)
	}
	if a, b := run(original, "return seen"), run(restored, "return seen"); a != "513459ba" || b != a {
		t.Errorf("the original shows %s and the copy %s", a, b)
	}
}
