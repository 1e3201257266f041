package sandbox

import (
	"regexp"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

func assert(l *lua.LState) int {
	if lua.LVAsBool(l.CheckAny(1)) {
		return l.GetTop()
	}
	message := "assertion failed!"
	if l.Get(2) != lua.LNil {
		message = text(l, 2)
	}
	l.RaiseError("%s", message)
	return 0
}

// raise is Lua's error.
func (s *State) raise(l *lua.LState) int {
	value, level := l.Get(1), optionalWhole(l, 2, 1)
	if message, ok := asText(value); ok && level > 0 {
		value = lua.LString(s.where(level) + message[:min(len(message), MaxString/2)])
	}
	s.raised = value
	l.Error(value, 0)
	return 0
}

// where returns "file:line: " for a level of the call stack, or nothing if that is a Go function or
// was lost to a tail call. It counts through protected calls, and does not count helpers.
func (s *State) where(level int) string {
	for f := range s.frames() {
		if slices.Contains(s.helpers, lua.LValue(f.function)) {
			continue
		}
		if level == 0 && !f.function.IsG {
			return f.place() + ": "
		}
		level -= 1 + f.tailCalls
		if level < 0 {
			break
		}
	}
	return ""
}

// rewordings turn the machine's messages into Lua 5.1's, and take out addresses, which differ from run to run.
var rewordings = []struct {
	from *regexp.Regexp
	to   string
}{
	{regexp.MustCompile(`(with key '(?:table|function|userdata)): 0x[0-9a-f]+'$`), "$1'"},
	{regexp.MustCompile(`attempt to index a non-table object\((\w+)\)`), "attempt to index a $1 value"},
	{regexp.MustCompile(`attempt to call a non-function object$`), "attempt to call a value that is not a function"},
	{regexp.MustCompile(`cannot perform \w+ operation between (?:number and (\w+)|(\w+) and \w+)$`), "attempt to perform arithmetic on a $1$2 value"},
	{regexp.MustCompile(`__unm undefined$`), "attempt to perform arithmetic on a value that is not a number"},
	{regexp.MustCompile(`attempt to compare (?:(table) with table|(nil) with nil|(boolean) with boolean|(function) with function|(userdata) with userdata)$`), "attempt to compare two $1$2$3$4$5 values"},
	{regexp.MustCompile(`for statement init must`), "'for' initial value must"},
	{regexp.MustCompile(`for statement (limit|step) must`), "'for' $1 must"},
	{regexp.MustCompile(`too many recursions in ([gs]ettable)$`), "loop in $1"},
}

// reword returns what was thrown as a script should see it. What a script threw itself stays as it is.
func (s *State) reword(thrown lua.LValue) lua.LValue {
	raised := s.raised
	s.raised = nil
	if thrown.Type() != lua.LTString || thrown == raised {
		return thrown
	}
	message := strings.TrimPrefix(thrown.String(), " ") // left where there was no place to name
	for _, r := range rewordings {
		message = r.from.ReplaceAllString(message, r.to)
	}
	return lua.LString(s.nameCulprit(message))
}

// attempt makes a protected call on a script's behalf. It passes on the errors that no script may catch.
func (s *State) attempt(l *lua.LState, function lua.LValue, first int, tracing bool) (results []lua.LValue, thrown lua.LValue) {
	const callFuel, errorFuel = 10, 300
	s.Charge(l, callFuel+l.GetTop(), 0)
	var arguments []lua.LValue
	for i := first; i <= l.GetTop(); i++ {
		arguments = append(arguments, l.Get(i))
	}
	results, thrown = s.protect([]lua.LValue{lua.LTrue}, function, arguments, tracing)
	if thrown != nil {
		if s.meter.spent != nil {
			s.raised = thrown
			l.Error(thrown, 0)
		}
		s.Charge(l, errorFuel*(1+len(s.traced)), len(s.Describe(thrown)))
	}
	return results, thrown
}

func (s *State) pcall(l *lua.LState) int {
	results, thrown := s.attempt(l, l.CheckAny(1), 2, false)
	if thrown != nil {
		return push(l, lua.LFalse, thrown)
	}
	return push(l, results...)
}

func (s *State) xpcall(l *lua.LState) int {
	handler := l.CheckAny(2)
	results, thrown := s.attempt(l, l.Get(1), 3, true)
	if thrown == nil {
		return push(l, results...)
	}
	l.Push(thrown)
	outer := s.handled
	defer func() { s.handled = outer }()
	s.handled = s.traced
	results, thrown = s.attempt(l, handler, l.GetTop(), false)
	switch {
	case thrown != nil:
		return push(l, lua.LFalse, lua.LString("error in error handling"))
	case len(results) == 1:
		return push(l, lua.LFalse, lua.LNil)
	}
	return push(l, lua.LFalse, results[1])
}
