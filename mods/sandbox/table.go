package sandbox

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// slotsAFuel is how many slots of a list can be shifted in the time of one instruction.
const slotsAFuel = 4 * bytesAFuel / slotBytes

func (s *State) openTable() {
	s.open("table", library{
		"concat": s.join, "insert": s.insert, "remove": s.remove, "sort": s.sort, "maxn": s.highest, "unpack": s.unpack,
		"foreach": s.forEach, "foreachi": s.forEachIndex,
		"getn": func(l *lua.LState) int { return push(l, lua.LNumber(Length(l.CheckTable(1)))) },
	})
}

func (s *State) join(l *lua.LState) int {
	t, separator := l.CheckTable(1), optionalText(l, 2)
	var joined strings.Builder
	for i, last := optionalWhole(l, 3, 1), optionalWhole(l, 4, Length(t)); i <= last; i++ {
		part, ok := asText(item(t, i))
		if !ok {
			l.RaiseError("invalid value (%s) at index %d in table for 'concat'", item(t, i).Type(), i)
		}
		s.write(l, &joined, part)
		if i < last {
			s.write(l, &joined, separator)
		}
	}
	return push(l, lua.LString(joined.String()))
}

func (s *State) insert(l *lua.LState) int {
	t, value := l.CheckTable(1), l.Get(-1)
	end := Length(t) + 1
	place := end
	switch l.GetTop() {
	case 2:
	case 3:
		place = whole(l, 2)
	default:
		l.RaiseError("wrong number of arguments to 'insert'")
	}
	if place < end {
		s.set(l, t, integer(end), item(t, end-1))
		s.shiftUp(l, t, place, end-1)
	}
	s.set(l, t, integer(place), value)
	return 0
}

// shiftUp moves the values from first to just before last up by one key.
func (s *State) shiftUp(l *lua.LState, t *lua.LTable, first, last int) {
	if list := *listOffset.in(t); first >= 1 && last < len(list) {
		s.Charge(l, (last-first)/slotsAFuel, 0)
		copy(list[first:last], list[first-1:])
		return
	}
	s.Charge(l, last-first, 0)
	for i := last; i > first; i-- {
		s.set(l, t, lua.LNumber(i), item(t, i-1))
	}
}

func (s *State) remove(l *lua.LState) int {
	t := l.CheckTable(1)
	n := Length(t)
	place := optionalWhole(l, 2, n)
	if place < 1 || place > n {
		return 0
	}
	s.Charge(l, (n-place)/slotsAFuel, 0)
	list := listOffset.in(t)
	removed := (*list)[place-1]
	*list = slices.Delete(*list, place-1, place)
	trim(list)
	return push(l, removed)
}

func (s *State) sort(l *lua.LState) int {
	t := l.CheckTable(1)
	s.Charge(l, Length(t), Length(t)*slotBytes)
	values := slices.Clone((*listOffset.in(t))[:Length(t)])
	less := l.LessThan
	if l.Get(2) != lua.LNil {
		order := l.CheckFunction(2)
		less = func(a, b lua.LValue) bool { return lua.LVAsBool(callOne(l, order, a, b)) }
	}
	slices.SortStableFunc(values, func(a, b lua.LValue) int {
		text, _ := a.(lua.LString)
		s.Charge(l, 1+len(text)/bytesAFuel, 0)
		if less(a, b) {
			return -1
		}
		return 1
	})
	for i, value := range values {
		Set(t, integer(i+1), value)
	}
	return 0
}

func (s *State) highest(l *lua.LState) int {
	t := l.CheckTable(1)
	s.Charge(l, hashedCount(t)/4, 0)
	highest := lua.LNumber(Length(t))
	for key := range *hashedOffset.in(t) {
		if n, ok := key.(lua.LNumber); ok {
			highest = max(highest, n)
		}
	}
	return push(l, highest)
}

func (s *State) forEach(l *lua.LState) int {
	t, visit := l.CheckTable(1), l.CheckFunction(2)
	for _, key := range s.sortedKeys(l, t) {
		value := Get(t, key)
		if value == lua.LNil {
			continue
		}
		result := callOne(l, visit, key, value)
		if result != lua.LNil {
			return push(l, result)
		}
	}
	return 0
}

func (s *State) forEachIndex(l *lua.LState) int {
	t, visit := l.CheckTable(1), l.CheckFunction(2)
	s.Charge(l, Length(t), 0)
	for i := range Length(t) {
		result := callOne(l, visit, lua.LNumber(i+1), item(t, i+1))
		if result != lua.LNil {
			return push(l, result)
		}
	}
	return 0
}
