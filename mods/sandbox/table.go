package sandbox

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// The kinds of key, in the order in which they are visited.
const (
	numberRank = iota
	stringRank
	falseRank
	trueRank
	handleRank
	otherRank
)

func rank(key lua.LValue) (kind int, number float64) {
	switch k := key.(type) {
	case lua.LNumber:
		return numberRank, float64(k)
	case lua.LString:
		return stringRank, 0
	case lua.LBool:
		if k {
			return trueRank, 0
		}
		return falseRank, 0
	}
	if h, ok := Unwrap(key); ok {
		return handleRank, float64(h)
	}
	return otherRank, 0
}

func compareKeys(a, b lua.LValue) int {
	kindA, numberA := rank(a)
	kindB, numberB := rank(b)
	if kindA == stringRank && kindB == stringRank {
		return strings.Compare(a.String(), b.String())
	}
	return cmp.Or(cmp.Compare(kindA, kindB), cmp.Compare(numberA, numberB))
}

// SortedKeys returns a table's keys as pairs visits them: numbers, strings, booleans and handles, each
// in rising order, and then tables and functions in the order in which they were first stored.
func SortedKeys(t *lua.LTable) []lua.LValue {
	var keys []lua.LValue
	references := false
	t.ForEach(func(key, _ lua.LValue) {
		if kind, _ := rank(key); kind == otherRank {
			references = true
		} else {
			keys = append(keys, key)
		}
	})
	slices.SortFunc(keys, compareKeys)
	if references {
		for key, _ := t.Next(lua.LNil); key != lua.LNil; key, _ = t.Next(key) {
			if kind, _ := rank(key); kind == otherRank {
				keys = append(keys, key)
			}
		}
	}
	return keys
}

// walk is a pass over the keys that a table had when the pass began.
type walk struct {
	table *lua.LTable
	keys  []lua.LValue
	done  int
}

func (s *State) startWalk(l *lua.LState, t *lua.LTable) walk {
	slots, keys := extent(t)
	s.Charge(l, slots/2+keys*bits.Len(uint(keys))/4, 0)
	w := walk{table: t, keys: SortedKeys(t)}
	s.Charge(l, 0, len(w.keys)*slotBytes)
	return w
}

func (w *walk) step(l *lua.LState) int {
	for w.done < len(w.keys) {
		key := w.keys[w.done]
		w.done++
		if value := w.table.RawGet(key); value != lua.LNil {
			return push(l, key, value)
		}
	}
	return push(l, lua.LNil)
}

func (s *State) pairs(l *lua.LState) int {
	w := s.startWalk(l, l.CheckTable(1))
	// The upvalues let the census see what the iterator keeps alive.
	return push(l, l.NewClosure(w.step, w.table, lua.LNumber(len(w.keys))), w.table, lua.LNil)
}

func (s *State) next(l *lua.LState) int {
	t, key := l.CheckTable(1), l.Get(2)
	if w := &s.walk; key == lua.LNil || w.table != t || w.done == 0 || w.keys[w.done-1] != key {
		*w = s.startWalk(l, t)
		if key != lua.LNil {
			if w.done = slices.Index(w.keys, key) + 1; w.done == 0 {
				w.done, _ = slices.BinarySearchFunc(w.keys, key, compareKeys) // it was cleared on the way
			}
		}
	}
	return s.walk.step(l)
}

func (s *State) openTable() {
	s.open("table", library{
		"concat": s.join, "insert": s.insert, "remove": s.remove, "sort": s.sort, "maxn": s.highest, "unpack": s.unpack,
		"getn": func(l *lua.LState) int { return push(l, lua.LNumber(s.size(l, l.CheckTable(1)))) },
	})
}

func (s *State) join(l *lua.LState) int {
	t, separator := l.CheckTable(1), optionalText(l, 2)
	var joined strings.Builder
	for i, last := optionalWhole(l, 3, 1), optionalWhole(l, 4, s.size(l, t)); i <= last; i++ {
		part, ok := asText(t.RawGet(lua.LNumber(i)))
		if !ok {
			l.RaiseError("invalid value (at index %d) in table for 'concat'", i)
		}
		if s.write(l, &joined, part); i < last {
			s.write(l, &joined, separator)
		}
	}
	return push(l, lua.LString(joined.String()))
}

func (s *State) insert(l *lua.LState) int {
	t := l.CheckTable(1)
	end := s.size(l, t) + 1
	place := end
	switch l.GetTop() {
	case 2:
	case 3:
		place = whole(l, 2)
	default:
		l.RaiseError("wrong number of arguments to 'insert'")
	}
	if end >= maxArray {
		l.RaiseError("a list may hold at most %d values", maxArray-1)
	}
	s.chargeStore(l, t, lua.LNumber(max(place, end)))
	if place < 1 || place >= end {
		t.RawSet(lua.LNumber(place), l.Get(-1))
		return 0
	}
	s.Charge(l, (end-place)*slotBytes/bytesAFuel/4, 0)
	t.Insert(place, l.Get(-1))
	return 0
}

func (s *State) remove(l *lua.LState) int {
	t := l.CheckTable(1)
	n := s.size(l, t)
	place := optionalWhole(l, 2, n)
	if place < 1 || place > n {
		return 0
	}
	s.Charge(l, (n-place)*slotBytes/bytesAFuel/4, 0)
	removed := t.RawGetInt(place)
	t.RawSetInt(place, lua.LNil) // or the last slot would keep it alive unseen
	t.Remove(place)
	return push(l, removed)
}

func (s *State) sort(l *lua.LState) int {
	t := l.CheckTable(1)
	values := make([]lua.LValue, s.size(l, t))
	s.Charge(l, len(values), len(values)*slotBytes)
	for i := range values {
		values[i] = t.RawGetInt(i + 1)
	}
	less := l.LessThan
	if l.Get(2) != lua.LNil {
		order := l.CheckFunction(2)
		less = func(a, b lua.LValue) bool { return lua.LVAsBool(callOne(l, order, a, b)) }
	}
	slices.SortStableFunc(values, func(a, b lua.LValue) int {
		text, _ := a.(lua.LString)
		if s.Charge(l, 1+len(text)/bytesAFuel, 0); less(a, b) {
			return -1
		}
		return 1
	})
	for i, value := range values {
		t.RawSetInt(i+1, value)
	}
	return 0
}

func (s *State) highest(l *lua.LState) int {
	var most lua.LNumber
	for _, key := range s.startWalk(l, l.CheckTable(1)).keys {
		if n, ok := key.(lua.LNumber); ok {
			most = max(most, n)
		}
	}
	return push(l, most)
}
