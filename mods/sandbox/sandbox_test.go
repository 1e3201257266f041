package sandbox_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"runtime"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"github.com/cycad-engine/cycad/ecs/testenv"
	"github.com/cycad-engine/cycad/mods/sandbox"
)

func newState() *sandbox.State {
	dice := rand.New(rand.NewPCG(1, 2))
	return sandbox.New(sandbox.Host{Print: func(string) {}, Rand: func() *rand.Rand { return dice }})
}

// run returns a script's results joined by spaces, or its error.
func run(s *sandbox.State, source string) string {
	chunk, err := sandbox.Compile("x.lua", []byte(source))
	if err != nil {
		return err.Error()
	}
	results, _, err := s.Call(sandbox.CallFuel/4, s.Load(chunk))
	if err != nil {
		return err.Error()
	}
	var words []string
	for _, result := range results {
		words = append(words, s.Describe(result))
	}
	return strings.Join(words, " ")
}

func TestItIsLua51(t *testing.T) {
	for source, want := range map[string]string{
		`local a, b = 1, 2; a, b = b, a; return a, b`:                                             "2 1",
		`local t, i = {1, 2}, 1; i, t[i], t[2] = 2, t[2], t[1]; return i, t[1], t[2]`:             "2 2 1",
		`local n = 0; local function f() return n end; pcall(error, "x"); n = 5; return f()`:      "5",
		`return pcall(function() error("x") end)`:                                                 "false x.lua:1: x",
		"local function f() error('x', 2) end\nf()":                                               "x.lua:2: x",
		`return xpcall(function() error({}) end, type)`:                                           "false table",
		`return coroutine, os, io, debug.getinfo, load, loadstring, setfenv, string.dump`:         strings.TrimSpace(strings.Repeat("nil ", 8)),
		`return tonumber("1e3"), tonumber("0x10"), tonumber("inf"), math.huge, 0.1 + 0.2`:         "1000 16 inf inf 0.3",
		`local t = {3, 1, 2}; t[3] = nil; table.sort(t); return table.concat(t, ",")`:             "1,3",
		`return tostring({}), (select(2, pcall(function() return (nil)[{}] end)):find("0x"))`:     "table nil",
		`local s = ""; for k in pairs{b = 1, a = 1, 7} do s = s .. k end; return s, (next(math))`: "1ab abs",
		`return ("k=v"):match("^(%w+)=(%w+)$")`:                                                   "k v",
		`return ("a (b (c)) d"):find("%b()")`:                                                     "3 9",
		`return ("one two"):gsub("%f[%a](%a)", "<%1>")`:                                           "<o>ne <t>wo 2",
		`local s = ""; for w in ("a,b"):gmatch("[^,]+") do s = w .. s end; return s`:              "ba",
		`return #("x"):rep(60000):gsub(".", "y")`:                                                 "60000",
		`return ("%5.1f|%d|%s|%q"):format(1.26, 3.0, nil, "a")`:                                   `  1.3|3|nil|"a"`,
		`return (pcall(setmetatable, 1, {})), getmetatable("")`:                                   "false false",
		`return setmetatable({}, {__concat = function(_, b) return b end}) .. "a" .. 1`:           "a1",
		`local t = {}; t[67108863] = 1; return #t`:                                                "0",
		"\xef\xbb\xbf-- a mark and CRLF\r\nreturn [[a\r\nb]]":                                     "a\nb",
	} {
		if got := run(newState(), source); got != want {
			t.Errorf("%s\ngives %q, want %q", source, got, want)
		}
	}
	if a, b := run(newState(), "return math.random()"), run(newState(), "return math.random()"); a != b {
		t.Errorf("one seed gives %s and %s", a, b)
	}
}

func TestRunawaysEndInAnErrorWithTheirPlace(t *testing.T) {
	var constants strings.Builder
	for i := range 20_000 {
		fmt.Fprintf(&constants, "%d,", i)
	}
	for source, want := range map[string]string{
		`return pcall(function() while true do end end)`:                         "too long",
		`local s = "x"; while true do s = s .. s end`:                            "at most 128 KB",
		`return ("x"):rep(1e12)`:                                                 "at most 128 KB",
		`local s = ("x"):rep(1e5); return table.concat{s, s}`:                    "at most 128 KB",
		`return ("%999999999d"):format(1)`:                                       "invalid option",
		`return ("%[1]d"):format(1)`:                                             "invalid option",
		`local all = {}; for i = 1, 1e9 do all[i] = {[130000] = 1} end`:          "too ",
		`local all = {}; for i = 1, 1e9 do all[i] = {}; all[i].x = 1 end`:        "too ",
		`local t = {}; while true do t[1e5] = 1; t[1e5] = nil; local n = #t end`: "too ",
		`return ("a"):rep(40):find(("a*"):rep(40) .. "b")`:                       "too long",
		`local function f() return 1 + f() end; f()`:                             "overflow",
		`local function f() assert(pcall(f)) end; f()`:                           "overflow",
		`return unpack({}, 1, 1e9)`:                                              "too many results",
		"return " + strings.Repeat("{", 50_000) + strings.Repeat("}", 50_000):    "nested",
		"return {" + constants.String() + "}":                                    "constants",
		strings.Repeat(" ", sandbox.MaxSource+1):                                 "over the limit",
		"if x then":                                                              "end of the file",
	} {
		if got := run(newState(), source); !strings.HasPrefix(got, "x.lua:1:") || !strings.Contains(got, want) {
			t.Errorf("%.80s\ngives %.200q, want %q", source, got, want)
		}
	}
}

func TestHoardingAcrossCallsIsFound(t *testing.T) {
	s, calls := newState(), 0
	run(s, `local kept = {}; function hoard() for i = 1, 100 do kept[#kept + 1] = ("x"):rep(1e5) end end`)
	for ; calls < 20 && !s.Hoarding(); calls++ {
		run(s, "hoard()")
	}
	if calls < 5 || calls > 7 {
		t.Errorf("10 MB a call was found after %d calls", calls)
	}
}

func TestDataSurvivesFreezing(t *testing.T) {
	s, other := newState(), newState()
	run(s, `t = {1, "two", deep = {[0.5] = true}}; t.again, t.self = t.deep, t`)
	data, err := sandbox.Freeze(s.L.GetGlobal("t"))
	other.L.SetGlobal("t", other.Thaw(data))
	again, _ := sandbox.Freeze(other.L.GetGlobal("t"))
	if got := run(other, "return t.self == t, t.again == t.deep, t[2]"); err != nil || got != "true true two" || !reflect.DeepEqual(data, again) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestKeysCannotHideMemory(t *testing.T) {
	var fields strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&fields, "t.k%d = true ", i)
	}
	for name, body := range map[string]string{
		"fields by name": "local t = {}; all[i] = t; " + fields.String(),
		"fractions":      "all[i + 0.5] = true",
		"long keys":      `all[("x"):rep(1e4) .. i] = true`,
		"emptied keys":   `local key = ("x"):rep(1e4) .. i; all[key] = true; all[key] = nil`,
	} {
		if name != "fields by name" && !testenv.IsLong() {
			continue
		}
		s := newState()
		chunk, err := sandbox.Compile("x.lua", []byte("all = {}; for i = 1, 1e9 do "+body+" end"))
		if err != nil {
			t.Fatal(err)
		}
		_, _, err = s.Call(5*sandbox.CallFuel, s.Load(chunk))
		var heap runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&heap)
		// On a slow machine the limit on time may come first.
		stopped := errors.Is(err, sandbox.ErrMemory) || errors.Is(err, sandbox.ErrFuel)
		t.Logf("%s: %d MB", name, heap.HeapAlloc>>20)
		if !stopped || heap.HeapAlloc > 256<<20 {
			t.Errorf("%s: %v, with %d MB", name, err, heap.HeapAlloc>>20)
		}
		runtime.KeepAlive(s)
	}
}

func FuzzRun(f *testing.F) {
	f.Add(`local t, s = {3, 1, x = {}}, "a b"; t[1], t.y = t.y, t[1]; table.sort(t, function(a, b) return tostring(a) < tostring(b) end) return t`)
	f.Add(`for k, v in pairs{1, a = ("%5.1f%q"):format(1, "x")} do print(k .. v, #k, next({}, k)) end return select(-1, unpack({1, 2}, 1, 3))`)
	f.Add(`local t = {} repeat table.insert(t, 1, ("ab"):rep(2):gsub("(a)()", "%2"):sub(-2):byte()) until table.remove(t, 2) return table.concat(t)`)
	f.Add(`return xpcall(function(...) return setmetatable({}, {__index = error})[math.random(-1, 2) ^ tonumber("z", 36)] end, string.char)`)
	f.Fuzz(func(t *testing.T, source string) {
		s := newState()
		chunk, err := sandbox.Compile("x.lua", []byte(source))
		var results []lua.LValue
		if err == nil {
			results, _, err = s.Call(5000, s.Load(chunk))
		}
		// The machine turns a panic in a function of ours into an error.
		if text := fmt.Sprint(err); strings.Contains(text, "runtime error") && !strings.Contains(source, "runtime error") {
			t.Error(text)
		}
		for _, result := range results {
			data, _ := sandbox.Freeze(result)
			s.Thaw(data)
		}
	})
}
