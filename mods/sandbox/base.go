package sandbox

import (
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

func (s *State) openBase() {
	globals := s.L.G.Global
	globals.RawSetString("_G", globals)
	globals.RawSetString("_VERSION", lua.LString(lua.LuaVersion))
	next, step := s.L.NewFunction(s.next), s.helper(nextIndex)
	globals.RawSetString("next", next)
	s.helpers = append(s.helpers, next) // pairs returns it even if a script has replaced the global
	s.open("debug", library{"traceback": s.traceback})
	s.L.SetFuncs(globals, library{
		"collectgarbage": s.collectGarbage,
		"assert":         assert, "error": s.raise, "pcall": s.pcall, "xpcall": s.xpcall, "print": s.print,
		"select": choose, "tonumber": s.tonumber, "unpack": s.unpack, "tostring": s.tostring,
		"pairs":        func(l *lua.LState) int { return push(l, next, l.CheckTable(1), lua.LNil) },
		"getmetatable": func(l *lua.LState) int { return push(l, l.GetMetatable(l.CheckAny(1))) },
		"setmetatable": setMetatable, "rawset": s.rawset,
		"ipairs":   func(l *lua.LState) int { return push(l, step, l.CheckTable(1), lua.LNumber(0)) },
		"rawequal": func(l *lua.LState) int { return push(l, lua.LBool(l.CheckAny(1) == l.CheckAny(2))) },
		"rawget":   func(l *lua.LState) int { return push(l, Get(l.CheckTable(1), l.CheckAny(2))) },
		"type":     func(l *lua.LState) int { return push(l, lua.LString(l.CheckAny(1).Type().String())) },
	})
}

// ToString is Lua's tostring, for use inside a call.
func (s *State) ToString(l *lua.LState, value lua.LValue) string {
	if method := l.GetMetaField(value, "__tostring"); method != lua.LNil {
		value = callOne(l, method, value)
	}
	return s.Describe(value)
}

func (s *State) tostring(l *lua.LState) int {
	value := l.CheckAny(1)
	if method := l.GetMetaField(value, "__tostring"); method != lua.LNil {
		return push(l, callOne(l, method, value))
	}
	return push(l, lua.LString(s.Describe(value)))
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

func (s *State) unpack(l *lua.LState) int {
	t := l.CheckTable(1)
	first, last := optionalWhole(l, 2, 1), optionalWhole(l, 3, Length(t))
	count := max(0, last-first+1)
	if count > maxResults {
		l.RaiseError("too many results to unpack")
	}
	s.Charge(l, count, 0)
	for i := range count {
		l.Push(item(t, first+i))
	}
	return count
}

func setMetatable(l *lua.LState) int {
	t := l.CheckTable(1)
	l.CheckAny(2)
	l.CheckTypes(2, lua.LTNil, lua.LTTable)
	if l.GetMetaField(t, "__metatable") != lua.LNil {
		l.RaiseError("cannot change a protected metatable")
	}
	t.Metatable = l.Get(2)
	return push(l, t)
}

func (s *State) rawset(l *lua.LState) int {
	t := l.CheckTable(1)
	s.set(l, t, l.CheckAny(2), l.CheckAny(3))
	return push(l, t)
}
