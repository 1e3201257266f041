package sandbox

import lua "github.com/yuin/gopher-lua"

// This file serves hosts that run several states side by side.

// Fuel returns what is left of the running call's budget.
func (s *State) Fuel() int { return max(0, s.meter.fuel) }

// Partial returns a function that calls a built-in one with some values before its own arguments. A snapshot can hold it.
func (s *State) Partial(function lua.LValue, first ...lua.LValue) *lua.LFunction {
	return s.L.NewClosure(callPartial, append([]lua.LValue{function}, first...)...)
}

// callPartial keeps the function and its first arguments in its upvalues, where a save can reach them.
func callPartial(l *lua.LState) int {
	for i := 1; l.Get(lua.UpvalueIndex(i)) != lua.LNil; i++ {
		l.Insert(l.Get(lua.UpvalueIndex(i)), i)
	}
	l.Call(l.GetTop()-1, lua.MultRet)
	return l.GetTop()
}

// Alike reports whether a value of this state and one of another hold the same data, through tables and captured locals.
// It looks at no more than so many tables and functions.
func (s *State) Alike(own lua.LValue, other *State, theirs lua.LValue, limit int) bool {
	matched := map[lua.LValue]bool{}
	for queue := [][2]lua.LValue{{own, theirs}}; len(queue) > 0 && len(matched) < limit; queue = queue[1:] {
		a, b := queue[0][0], queue[0][1]
		switch name, builtIn := s.builtIns.names[a]; {
		case a.Type() != b.Type() || name != other.builtIns.names[b] || encodeScalar(a) != encodeScalar(b):
			return false
		case builtIn || !isReference(a) || matched[a]:
			continue
		}
		matched[a] = true
		first, second := partsOf(a), partsOf(b)
		if len(first) != len(second) {
			return false
		}
		for i := range first {
			queue = append(queue, [2]lua.LValue{first[i], second[i]})
		}
	}
	return true
}

// partsOf returns the values that a table or function holds, in an order that depends on nothing else.
func partsOf(value lua.LValue) (parts []lua.LValue) {
	switch v := value.(type) {
	case *lua.LTable:
		parts = append(parts, v.Metatable)
		for _, key := range SortedKeys(v) {
			parts = append(parts, key, Get(v, key))
		}
	case *lua.LFunction:
		if v.IsG {
			return nil
		}
		for _, i := range captured(v.Proto) {
			parts = append(parts, v.Upvalues[i].Value())
		}
	}
	return parts
}
