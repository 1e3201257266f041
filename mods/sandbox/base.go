package sandbox

import (
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// maxResults bounds what unpack and string.byte return, as in Lua 5.1.
const maxResults = 8000

// library is a set of functions by name. The order of a table's keys never shows, so a map will do.
type library = map[string]lua.LGFunction

func (s *State) open(name string, functions library) *lua.LTable {
	t := s.L.SetFuncs(s.L.NewTable(), functions)
	s.L.SetGlobal(name, t)
	return t
}

// push returns values from a Go function.
func push(l *lua.LState, values ...lua.LValue) int {
	for _, value := range values {
		l.Push(value)
	}
	return len(values)
}

// whole returns an argument as an integer of a size that is safe to add up.
func whole(l *lua.LState, n int) int {
	const most = 1 << 40
	if f := float64(l.CheckNumber(n)); !math.IsNaN(f) {
		return int(max(-most, min(most, f)))
	}
	return 0
}

func optionalWhole(l *lua.LState, n, fallback int) int {
	if l.Get(n) == lua.LNil {
		return fallback
	}
	return whole(l, n)
}

func (s *State) openBase() {
	globals := s.L.G.Global
	globals.RawSetString("_G", globals)
	globals.RawSetString("_VERSION", lua.LString(lua.LuaVersion))
	step := s.L.NewFunction(nextIndex)
	s.L.SetFuncs(globals, library{
		"assert": assert, "error": raise, "pcall": s.pcall, "xpcall": s.xpcall, "print": s.print,
		"select": choose, "tonumber": s.tonumber, "unpack": s.unpack, "next": s.next, "pairs": s.pairs,
		"getmetatable": func(l *lua.LState) int { return push(l, l.GetMetatable(l.CheckAny(1))) },
		"setmetatable": setMetatable, "rawset": s.rawset,
		"ipairs":   func(l *lua.LState) int { return push(l, step, l.CheckTable(1), lua.LNumber(0)) },
		"rawequal": func(l *lua.LState) int { return push(l, lua.LBool(l.CheckAny(1) == l.CheckAny(2))) },
		"rawget":   func(l *lua.LState) int { return push(l, l.CheckTable(1).RawGet(l.CheckAny(2))) },
		"tostring": func(l *lua.LState) int { return push(l, lua.LString(s.ToString(l, l.CheckAny(1)))) },
		"type":     func(l *lua.LState) int { return push(l, lua.LString(l.CheckAny(1).Type().String())) },
	})
}

func assert(l *lua.LState) int {
	if !lua.LVAsBool(l.CheckAny(1)) {
		l.RaiseError("%s", l.OptString(2, "assertion failed!"))
	}
	return l.GetTop()
}

func raise(l *lua.LState) int {
	value, level := l.Get(1), optionalWhole(l, 2, 1)
	if text, ok := value.(lua.LString); ok && level > 0 {
		if where := l.Where(min(level, maxFrames)); placed.MatchString(where) {
			value = lua.LString(where + " " + string(text[:min(len(text), MaxString/2)]))
		}
	}
	l.Error(value, 0)
	return 0
}

// attempt makes a protected call on a script's behalf. It passes on the errors that no script may catch.
func (s *State) attempt(l *lua.LState, function lua.LValue, first int) (results []lua.LValue, thrown lua.LValue) {
	const callFuel, errorFuel = 10, 300
	s.Charge(l, callFuel+l.GetTop(), 0)
	var arguments []lua.LValue
	for i := first; i <= l.GetTop(); i++ {
		arguments = append(arguments, l.Get(i))
	}
	results, thrown = s.protect([]lua.LValue{lua.LTrue}, function, arguments)
	if thrown != nil {
		if s.meter.spent != nil {
			l.Error(thrown, 0)
		}
		s.Charge(l, errorFuel, len(s.Describe(thrown)))
	}
	return results, thrown
}

func (s *State) pcall(l *lua.LState) int {
	results, thrown := s.attempt(l, l.CheckAny(1), 2)
	if thrown != nil {
		return push(l, lua.LFalse, thrown)
	}
	return push(l, results...)
}

func (s *State) xpcall(l *lua.LState) int {
	handler := l.CheckFunction(2)
	results, thrown := s.attempt(l, l.Get(1), 3)
	if thrown != nil {
		return push(l, lua.LFalse, callOne(l, handler, thrown))
	}
	return push(l, results...)
}

// ToString is Lua's tostring, for use inside a call.
func (s *State) ToString(l *lua.LState, value lua.LValue) string {
	if method := l.GetMetaField(value, "__tostring"); method != lua.LNil {
		value = callOne(l, method, value)
	}
	return s.Describe(value)
}

func (s *State) print(l *lua.LState) int {
	const lineFuel = 500
	s.Charge(l, lineFuel, 0)
	words := make([]string, l.GetTop())
	for i := range words {
		words[i] = s.ToString(l, l.Get(i+1))
		s.Charge(l, len(words[i]), 0)
	}
	s.host.Print(strings.Join(words, "\t"))
	return 0
}

func choose(l *lua.LState) int {
	count := l.GetTop() - 1
	if l.Get(1) == lua.LString("#") {
		return push(l, lua.LNumber(count))
	}
	n := whole(l, 1)
	if n < 0 {
		n += count + 1
	}
	if n < 1 {
		l.ArgError(1, "index out of range")
	}
	return max(0, count-n+1)
}

var numeral = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)

func (s *State) tonumber(l *lua.LState) int {
	value, base := l.CheckAny(1), optionalWhole(l, 2, 10)
	if base < 2 || base > 36 {
		l.ArgError(2, "base out of range")
	}
	if value.Type() == lua.LTNumber && base == 10 {
		return push(l, value)
	}
	text, _ := asText(value)
	s.Charge(l, len(text), 0)
	text = strings.ToLower(strings.TrimSpace(text))
	if base == 10 && numeral.MatchString(text) {
		if n, err := strconv.ParseFloat(text, 64); err == nil || errors.Is(err, strconv.ErrRange) {
			return push(l, lua.LNumber(n))
		}
	}
	if sign, digits, hex := strings.Cut(text, "0x"); hex && (base == 10 || base == 16) && strings.Trim(sign, "+-") == "" {
		text, base = sign+digits, 16
	}
	if n, err := strconv.ParseInt(text, base, 64); err == nil {
		return push(l, lua.LNumber(n))
	}
	return push(l, lua.LNil)
}

func (s *State) unpack(l *lua.LState) int {
	t := l.CheckTable(1)
	first, last := optionalWhole(l, 2, 1), optionalWhole(l, 3, s.size(l, t))
	count := max(0, last-first+1)
	if count > maxResults {
		l.RaiseError("too many results to unpack")
	}
	s.Charge(l, count, 0)
	for i := range count {
		l.Push(t.RawGet(lua.LNumber(first + i)))
	}
	return count
}

func nextIndex(l *lua.LState) int {
	index := lua.LValue(l.CheckNumber(2) + 1)
	if value := l.CheckTable(1).RawGet(index); value != lua.LNil {
		return push(l, index, value)
	}
	return 0
}

func setMetatable(l *lua.LState) int {
	t := l.CheckTable(1)
	l.CheckTypes(2, lua.LTNil, lua.LTTable)
	if l.GetMetaField(t, "__metatable") != lua.LNil {
		l.RaiseError("cannot change a protected metatable")
	}
	t.Metatable = l.Get(2)
	return push(l, t)
}

func (s *State) rawset(l *lua.LState) int {
	t := l.CheckTable(1)
	s.chargeStore(l, t, l.CheckAny(2))
	l.RawSet(t, l.Get(2), l.CheckAny(3))
	return push(l, t)
}

func (s *State) openMath() {
	number := func(l *lua.LState, n int) float64 { return float64(l.CheckNumber(n)) }
	functions := library{
		"random":     s.random,
		"randomseed": func(*lua.LState) int { return 0 }, // the world's seed decides
		"ldexp":      func(l *lua.LState) int { return push(l, lua.LNumber(math.Ldexp(number(l, 1), whole(l, 2)))) },
		"frexp": func(l *lua.LState) int {
			fraction, exponent := math.Frexp(number(l, 1))
			return push(l, lua.LNumber(fraction), lua.LNumber(exponent))
		},
		"modf": func(l *lua.LState) int {
			integer, fraction := math.Modf(number(l, 1))
			return push(l, lua.LNumber(integer), lua.LNumber(fraction))
		},
	}
	for name, f := range map[string]func(float64) float64{
		"abs": math.Abs, "acos": math.Acos, "asin": math.Asin, "atan": math.Atan, "ceil": math.Ceil, "cos": math.Cos,
		"cosh": math.Cosh, "exp": math.Exp, "floor": math.Floor, "log": math.Log, "log10": math.Log10, "sin": math.Sin,
		"sinh": math.Sinh, "sqrt": math.Sqrt, "tan": math.Tan, "tanh": math.Tanh,
		"deg": func(x float64) float64 { return x / (math.Pi / 180) },
		"rad": func(x float64) float64 { return x * (math.Pi / 180) },
	} {
		functions[name] = func(l *lua.LState) int { return push(l, lua.LNumber(f(number(l, 1)))) }
	}
	for name, f := range map[string]func(a, b float64) float64{"atan2": math.Atan2, "fmod": math.Mod, "pow": math.Pow} {
		functions[name] = func(l *lua.LState) int { return push(l, lua.LNumber(f(number(l, 1), number(l, 2)))) }
	}
	for name, sign := range map[string]float64{"max": 1, "min": -1} {
		functions[name] = func(l *lua.LState) int {
			best := 1
			for i := 1; i <= max(1, l.GetTop()); i++ {
				if sign*number(l, i) > sign*number(l, best) {
					best = i
				}
			}
			return push(l, l.CheckNumber(best))
		}
	}
	t := s.open("math", functions)
	t.RawSetString("pi", lua.LNumber(math.Pi))
	t.RawSetString("huge", lua.LNumber(math.Inf(1)))
}

func (s *State) random(l *lua.LState) int {
	if l.GetTop() == 0 {
		return push(l, lua.LNumber(s.host.Rand().Float64()))
	}
	low, high := 1, whole(l, 1)
	if l.GetTop() > 1 {
		low, high = high, whole(l, 2)
	}
	if low > high {
		l.ArgError(l.GetTop(), "interval is empty")
	}
	return push(l, lua.LNumber(low+s.host.Rand().IntN(high-low+1)))
}
