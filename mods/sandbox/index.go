package sandbox

import (
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// What gopher-lua's values take, in bytes.
const (
	tableBytes, slotBytes, keyBytes = 700, 24, 130
	// firstKeyBytes is the room that a list is given on getting its first key by name.
	firstKeyBytes = 2400
	// bytesAFuel is how many bytes can be copied or scanned in the time of one instruction.
	bytesAFuel = 128
)

// maxChain bounds a chain of __index or __newindex tables, as in Lua 5.1.
const maxChain = 100

// index is target[key].
func (s *State) index(l *lua.LState, target, key lua.LValue) lua.LValue {
	for range maxChain {
		t, isTable := target.(*lua.LTable)
		if isTable {
			if value := Get(t, key); value != lua.LNil || t.Metatable == lua.LNil {
				return value
			}
		}
		method := l.GetMetaField(target, "__index")
		switch {
		case method == lua.LNil && isTable:
			return lua.LNil
		case method == lua.LNil:
			s.refuseIndex(l, target, key)
		case method.Type() == lua.LTFunction:
			return callOne(l, method, target, key)
		}
		target = method
	}
	l.RaiseError("loop in gettable")
	return lua.LNil
}

func (s *State) refuseIndex(l *lua.LState, target, key lua.LValue) {
	l.RaiseError("attempt to index a %s value with key '%.100s'", target.Type(), s.Describe(key))
}

// store is the helper for target[key] = value.
func (s *State) store(l *lua.LState) int {
	target, key, value := l.Get(1), l.Get(2), l.Get(3)
	for range maxChain {
		t, isTable := target.(*lua.LTable)
		method := lua.LNil
		if !isTable || t.Metatable != lua.LNil && Get(t, key) == lua.LNil {
			method = l.GetMetaField(target, "__newindex")
		}
		switch {
		case method == lua.LNil && isTable:
			s.set(l, t, key, value)
			return 0
		case method == lua.LNil:
			s.refuseIndex(l, target, key)
		case isTable:
			checkKey(l, key)
		}
		if method.Type() == lua.LTFunction {
			callOne(l, method, target, key, value)
			return 0
		}
		target = method
	}
	l.RaiseError("loop in settable")
	return 0
}

func checkKey(l *lua.LState, key lua.LValue) {
	if key == lua.LNil {
		l.RaiseError("table index is nil")
	}
	if n, ok := key.(lua.LNumber); ok && math.IsNaN(float64(n)) {
		l.RaiseError("table index is NaN")
	}
}

// set is [Set] on a script's behalf: it checks the key, and pays for the entry.
func (s *State) set(l *lua.LState, t *lua.LTable, key, value lua.LValue) {
	i, length := listIndex(key), len(*listOffset.in(t))
	switch {
	case i == 0 || i > length+1:
		checkKey(l, key)
		name, _ := key.(lua.LString)
		s.Charge(l, len(name)/bytesAFuel, keyBytes)
	case i > length && value != lua.LNil:
		s.growList(l, t)
	}
	Set(t, key, value)
	if i > length && len(*listOffset.in(t)) == maxList && item(t, maxList+1) != lua.LNil {
		refuseLongList(l) // hashed keys have joined the list and carried it past the limit
	}
}

func refuseLongList(l *lua.LState) { l.RaiseError("a list may hold at most %d values", maxList) }

// growList pays for one more slot. Each time that a long list doubles, it is moved to the hash part
// if it is mostly holes, as a queue becomes when it is emptied from the front.
func (s *State) growList(l *lua.LState, t *lua.LTable) {
	const longList = 256
	list := *listOffset.in(t)
	if n := len(list); n >= longList && n&(n-1) == 0 && list[n/2] == lua.LNil {
		used := 0
		for _, value := range list {
			if value != lua.LNil {
				used++
			}
		}
		s.Charge(l, n/16, 0)
		if used <= n/2 {
			s.Charge(l, used, used*keyBytes)
			cut(t, slices.Index(list, lua.LNil))
		}
	}
	if len(*listOffset.in(t)) == maxList {
		refuseLongList(l)
	}
	s.Charge(l, 0, slotBytes)
}

// tableFuel is the cost of making a table.
const tableFuel = 8

// finishTable is the helper that pays for a table that the machine has made with so many names, and returns it.
func (s *State) finishTable(l *lua.LState) int {
	t, keys := l.CheckTable(1), l.CheckInt(2)
	slots, _ := extent(t)
	bytes := tableBytes + slots*slotBytes + keys*keyBytes
	if keys == 0 && slots == 0 {
		t = s.NewTable()
	} else if keys == 0 {
		bytes += firstKeyBytes / 2
	}
	s.Charge(l, tableFuel+slots/8, bytes)
	finishList(t)
	return push(l, t)
}

// The letters that describe a constructor's fields to [State.buildTable].
const keyedField, listedField = 'k', 'v'

// buildTable is the helper that makes a table which the machine would make wrongly. It takes a letter
// for each field, and then lists that hold the fields' keys and values in order. Values beyond the
// last letter come from a final call, and are listed.
func (s *State) buildTable(l *lua.LState) int {
	shape := l.CheckString(1)
	var values []lua.LValue
	for i := 2; i <= l.GetTop(); i++ {
		values = append(values, *listOffset.in(l.CheckTable(i))...)
	}
	s.Charge(l, tableFuel+len(values)/2, tableBytes+len(values)*slotBytes)

	t := s.NewTable()
	var list []lua.LValue
	var keyed [][2]lua.LValue
	for _, field := range []byte(shape) {
		if field == listedField {
			list, values = append(list, values[0]), values[1:]
			continue
		}
		// Lua 5.1 stores listed values 50 at a time, so a key overrides only those of a finished batch.
		if i := listIndex(values[0]); i > 0 && i <= len(list)-len(list)%lua.FieldsPerFlush {
			list[i-1] = values[1]
		} else {
			keyed = append(keyed, [2]lua.LValue(values))
		}
		values = values[2:]
	}
	list = append(list, values...)
	*listOffset.in(t) = list
	finishList(t)
	for _, pair := range keyed {
		if i := listIndex(pair[0]); i == 0 || i > len(list) {
			s.set(l, t, pair[0], pair[1])
		}
	}
	return push(l, t)
}
