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

// keyOrder returns the comparison that orders a table's keys.
func keyOrder(t *lua.LTable) func(a, b lua.LValue) int {
	return func(a, b lua.LValue) int {
		kindA, numberA := rank(a)
		kindB, numberB := rank(b)
		switch {
		case kindA != kindB:
			return cmp.Compare(kindA, kindB)
		case kindA == stringRank:
			return strings.Compare(a.String(), b.String())
		case kindA == otherRank:
			ages := *ageOffset.in(t)
			return cmp.Compare(ages[a], ages[b])
		}
		return cmp.Compare(numberA, numberB)
	}
}

// SortedKeys returns a table's keys as pairs visits them: numbers, strings, booleans and handles, each
// in rising order, and then tables and functions in the order in which they were stored.
func SortedKeys(t *lua.LTable) []lua.LValue {
	keys := make([]lua.LValue, 0, hashedCount(t))
	t.ForEach(func(key, _ lua.LValue) { keys = append(keys, key) })
	if hashedCount(t) > 0 {
		slices.SortFunc(keys, keyOrder(t))
	}
	return keys
}

// walk is a pass over the keys that a table had when the pass began.
type walk struct {
	keys []lua.LValue
	done int
}

func (s *State) sortedKeys(l *lua.LState, t *lua.LTable) []lua.LValue {
	hashed := hashedCount(t)
	s.Charge(l, Length(t)/2+hashed*bits.Len(uint(hashed))/4, (Length(t)+hashed)*slotBytes)
	return SortedKeys(t)
}

func (s *State) next(l *lua.LState) int {
	t, key := l.CheckTable(1), l.Get(2)
	if i := listIndex(key); hashedCount(t) == 0 && (i > 0 || key == lua.LNil) {
		return s.nextListed(l, t, i)
	}
	if key == lua.LNil {
		delete(s.walks, t)
		return s.firstEntry(l, t)
	}
	w := s.walks[t]
	if w == nil {
		w = &walk{keys: s.sortedKeys(l, t), done: 1}
		s.walks[t] = w
	}
	if w.done == 0 || w.done > len(w.keys) || w.keys[w.done-1] != key {
		i, found := slices.BinarySearchFunc(w.keys, key, keyOrder(t))
		w.done = i
		if found {
			w.done++
		}
	}
	for w.done < len(w.keys) {
		key = w.keys[w.done]
		w.done++
		if value := Get(t, key); value != lua.LNil {
			return push(l, key, value)
		}
	}
	delete(s.walks, t)
	return push(l, lua.LNil)
}

// nextListed is next for a table that is only a list, which needs no sorting.
func (s *State) nextListed(l *lua.LState, t *lua.LTable, after int) int {
	list := *listOffset.in(t)
	for i := after; i < len(list); i++ {
		if list[i] != lua.LNil {
			s.Charge(l, (i-after)/16, 0)
			return push(l, integer(i+1), list[i])
		}
	}
	return push(l, lua.LNil)
}

// firstEntry is next(t), which is often only a test for emptiness and so does not sort.
func (s *State) firstEntry(l *lua.LState, t *lua.LTable) int {
	first, order := lua.LNil, keyOrder(t)
	consider := func(key lua.LValue) {
		if first == lua.LNil || order(key, first) < 0 {
			first = key
		}
	}
	listed := slices.IndexFunc(*listOffset.in(t), func(value lua.LValue) bool { return value != lua.LNil })
	s.Charge(l, listed/16+hashedCount(t)/4, 0)
	if listed >= 0 {
		first = integer(listed + 1)
	}
	for key := range *hashedOffset.in(t) {
		consider(key)
	}
	name, named := "", false
	for other := range *namedOffset.in(t) {
		if !named || other < name {
			name, named = other, true
		}
	}
	if named {
		consider(lua.LString(name))
	}
	return push(l, first, Get(t, first))
}

// nextIndex is the iterator of ipairs.
func nextIndex(l *lua.LState) int {
	i := whole(l, 2) + 1
	if value := item(l.CheckTable(1), i); value != lua.LNil {
		return push(l, integer(i), value)
	}
	return 0
}
