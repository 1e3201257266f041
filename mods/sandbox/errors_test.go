package sandbox

import (
	"strings"
	"testing"
)

func failureOf(t *testing.T, source string) error {
	t.Helper()
	chunk, err := Compile("f", []byte(source))
	if err != nil {
		t.Fatal(err)
	}
	s := New(Host{})
	s.Seal(nil)
	_, _, err = s.Call(CallFuel, s.Load(chunk))
	if err == nil {
		t.Fatalf("%s did not fail", source)
	}
	return err
}

func TestAnErrorNamesItsVariable(t *testing.T) {
	for source, want := range map[string]string{
		`local prey; return prey.name`:                            "attempt to index local 'prey' (a nil value) with key 'name'",
		`local memory = {}; return memory.prey.name`:              "attempt to index field 'prey' (a nil value) with key 'name'",
		`local memory = {}; memory.prey.name = 1`:                 "attempt to index field 'prey' (a nil value) with key 'name'",
		`local list, i; return list[i]`:                           "attempt to index local 'list' (a nil value) with key 'nil'",
		`local i = 1; lisst[i] = 2`:                               "attempt to index global 'lisst' (a nil value) with key '1'",
		`local util = {}; utli.move()`:                            `attempt to index global 'utli' (a nil value) with key 'move'; did you mean "util"?`,
		`pirnt(1)`:                                                `attempt to call global 'pirnt' (a nil value); did you mean "print"?`,
		`local t = {}; t:bite(1, 2)`:                              "attempt to call method 'bite' (a nil value)",
		`local t = {go = 5}; return t.go(t)`:                      "attempt to call field 'go' (a number value)",
		`local speed; (function() return 2 * speed end)()`:        "attempt to perform arithmetic on upvalue 'speed' (a nil value)",
		`local a, b = 1; return a % b`:                            "attempt to perform arithmetic on local 'b' (a nil value)",
		`local t = {}; return -t.x`:                               "attempt to perform arithmetic on field 'x' (a nil value)",
		`local t = {a = 1}; return t.a .. " " .. t.b`:             "attempt to concatenate field 'b' (a nil value)",
		`local t = {}; return #t.eggs`:                            "attempt to get length of field 'eggs' (a nil value)",
		`local t = {}; return t.age > 3`:                          "attempt to compare number with nil (field 'age' is nil)",
		`do local a, b = 1, 2 end local c; return c.x`:            "attempt to index local 'c' (a nil value) with key 'x'",
		`for i = 1, 2 do local x = i end local y = 1; return y.z`: "attempt to index local 'y' (a number value) with key 'z'",
		"for _, v in ipairs{1} do\nlocal w\nlocal q = w.z\nend":   "attempt to index local 'w' (a nil value) with key 'z'",
		`if math then local a = 1 end nothing()`:                  "attempt to call global 'nothing' (a nil value)",
		`local function f(a, b) return a + b end f(1)`:            "attempt to perform arithmetic on local 'b' (a nil value)",
		`local t = {}; local a, b = t.p.q, 2`:                     "attempt to index field 'p' (a nil value) with key 'q'",
		`local t, a, b = {}; a, b = 1, t.p.q`:                     "attempt to index field 'p' (a nil value) with key 'q'",
		"for i = 1, 2 do\nlocal x = i\nend\nnowhere.y = 1":        "attempt to index global 'nowhere' (a nil value) with key 'y'",
		"if not math then\nlocal a = 1\nelse\nlocal b\nb()\nend":  "attempt to call local 'b' (a nil value)",
		"local s = {}\nfunction s:m(k)\nwhile true do\nlocal z\nif k then break end\nend\nreturn k.z\nend s:m(1)": "attempt to index local 'k' (a number value) with key 'z'",
		`local t = {}; return (t.a or t.b).c`:                       "attempt to index a nil value with key 'c'",
		`local function none() end; return none().x`:                "attempt to index a nil value with key 'x'",
		`error("attempt to index a nil value")`:                     "attempt to index a nil value",
		`local s = {}; function s:m(k) return self[k].z end s:m(1)`: "attempt to index a nil value with key 'z'",
	} {
		if got := failureOf(t, source).Error(); !strings.HasSuffix(got, ": "+want) {
			t.Errorf("%s\ngives %s\nwant  %s", source, got, want)
		}
	}
}

const nested = `local util = {}
function util.inner() error("no") end
local function outer() util.inner() end
`

func TestAnErrorCarriesItsCalls(t *testing.T) {
	const want = "\nstack traceback:\n\tf:2: in function 'inner'\n\tf:3: in function 'outer'\n\tf:4: in the top level"
	if got := Traceback(failureOf(t, nested+"outer()")); got != want {
		t.Errorf("got %q", got)
	}
	if got := Traceback(failureOf(t, `error("alone")`)); got != "" {
		t.Errorf("one call gives %q", got)
	}
	if got := Traceback(failureOf(t, `local function f() return 1 + f() end f()`)); strings.Count(got, "function 'f'") != maxTraced || !strings.HasSuffix(got, "...") {
		t.Errorf("a stack overflow gives %q", got)
	}
}

func TestDebugTraceback(t *testing.T) {
	for source, want := range map[string]string{
		`error(select(2, xpcall(outer, debug.traceback)), 0)`: "f:2: no\nstack traceback:\n\tf:2: in function 'inner'\n\tf:3: in the function at line 3\n\tf:4: in the top level",
		`error("f:0: " .. debug.traceback("here"), 0)`:        "f:0: here\nstack traceback:\n\tf:4: in the top level",
		`error(type(debug.traceback(util)))`:                  "f:4: table",
	} {
		if got := failureOf(t, nested+source).Error(); got != want {
			t.Errorf("%s gives %q", source, got)
		}
	}
}

func TestTheCountOfMemoryFollowsWhatIsKeptAndNotItsPast(t *testing.T) {
	count := func(source string) string {
		chunk, err := Compile("f", []byte(source))
		if err != nil {
			t.Fatal(err)
		}
		s := New(Host{})
		s.Seal(nil)
		_, _, _ = s.Call(CallFuel, s.Load(chunk))
		results, _, err := s.Call(CallFuel, s.L.GetGlobal("measure"))
		if err != nil {
			t.Fatal(err)
		}
		return results[0].String()
	}
	const measure = `function measure() collectgarbage() return collectgarbage("count") end t = {} `
	empty, full := count(measure), count(measure+`for i = 1, 999 do t["k" .. i] = i end`)
	if emptied := count(measure + `for i = 1, 999 do t["k" .. i] = i t["k" .. i] = nil end`); empty == full || emptied != empty {
		t.Errorf("empty %s KB, full %s KB, emptied %s KB", empty, full, emptied)
	}
}
