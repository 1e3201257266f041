package sandbox

import (
	"reflect"
	"slices"
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

// A table has a list part, for the keys 1 to #t, and a hash part for all others. The list may have
// holes, but its last slot is never empty and the key after it is never in the hash part.
//
// gopher-lua would put every positive integer key in the list, and fill the gap before it. So keys that
// may be numbers are read and written only through [Get] and [Set].

// maxList is the length of the longest list.
const maxList = 1 << 20

// The offsets of the parts of a table, which gopher-lua does not export.
var (
	listOffset    = tableOffset[[]lua.LValue]("array")
	namedOffset   = tableOffset[map[string]lua.LValue]("strdict")
	hashedOffset  = tableOffset[map[lua.LValue]lua.LValue]("dict")
	historyOffset = tableOffset[[]lua.LValue]("keys")
	ageOffset     = tableOffset[map[lua.LValue]int]("k2i")
)

// offset is the place of a field of type T in a table.
type offset[T any] uintptr

func tableOffset[T any](name string) offset[T] {
	field, _ := reflect.TypeFor[lua.LTable]().FieldByName(name)
	if field.Type != reflect.TypeFor[T]() {
		panic("sandbox: this version of gopher-lua has changed LTable." + name)
	}
	return offset[T](field.Offset)
}

func (o offset[T]) in(t *lua.LTable) *T { return (*T)(unsafe.Add(unsafe.Pointer(t), o)) }

// extent returns the slots and keys that a table holds room for, emptied ones included.
func extent(t *lua.LTable) (slots, keys int) {
	return len(*listOffset.in(t)), len(*historyOffset.in(t))
}

// hashedCount returns the number of keys in a table's hash part.
func hashedCount(t *lua.LTable) int { return len(*namedOffset.in(t)) + len(*hashedOffset.in(t)) }

// listIndex returns a key as an integer from 1 to one past the longest list, or else 0.
func listIndex(key lua.LValue) int {
	n, _ := key.(lua.LNumber)
	if n >= 1 && n <= maxList+1 && lua.LNumber(int(n)) == n {
		return int(n)
	}
	return 0
}

// Length returns #t. For a list with holes it depends on how the list was made, so a save must hold it.
func Length(t *lua.LTable) int { return t.Len() }

// Get is rawget.
func Get(t *lua.LTable, key lua.LValue) lua.LValue {
	list := *listOffset.in(t)
	if i := listIndex(key); i > 0 && i <= len(list) {
		return list[i-1]
	}
	return t.RawGetH(key)
}

// item is [Get] for an integer key.
func item(t *lua.LTable, i int) lua.LValue {
	if list := *listOffset.in(t); i > 0 && i <= len(list) {
		return list[i-1]
	}
	if value, ok := (*hashedOffset.in(t))[lua.LNumber(i)]; ok {
		return value
	}
	return lua.LNil
}

// Set is rawset, for a key that is neither nil nor NaN.
func Set(t *lua.LTable, key, value lua.LValue) {
	list := listOffset.in(t)
	switch i := listIndex(key); {
	case i > 0 && i <= len(*list):
		(*list)[i-1] = value
		if value == lua.LNil {
			trim(list)
		}
	case i == len(*list)+1 && i <= maxList && value != lua.LNil:
		*list = append(*list, value)
		absorb(t)
	default:
		setHashed(t, key, value)
	}
}

func setHashed(t *lua.LTable, key, value lua.LValue) {
	if kind, _ := rank(key); kind == otherRank && value != lua.LNil && t.RawGetH(key) == lua.LNil {
		// A key that returns goes last, as it would in a table that a save has rebuilt.
		if age, known := (*ageOffset.in(t))[key]; known {
			(*historyOffset.in(t))[age] = lua.LNil
			delete(*ageOffset.in(t), key)
		}
	}
	t.RawSetH(key, value)
}

// trim drops the empty slots at the end of a list, and frees its room once most of that is unused.
func trim(list *[]lua.LValue) {
	const spareSlots = 32
	n := len(*list)
	for n > 0 && (*list)[n-1] == lua.LNil {
		n--
	}
	*list = (*list)[:n]
	if cap(*list) > 4*n+spareSlots {
		*list = append(make([]lua.LValue, 0, 2*n), *list...)
	}
}

// absorb moves the keys that follow the list out of the hash part.
func absorb(t *lua.LTable) {
	list, hashed := listOffset.in(t), *hashedOffset.in(t)
	for len(hashed) > 0 && len(*list) < maxList {
		value, ok := hashed[lua.LNumber(len(*list)+1)]
		if !ok {
			return
		}
		*list = append(*list, value)
		delete(hashed, lua.LNumber(len(*list)))
	}
}

// cut ends the list just before a hole, and moves the values beyond it to the hash part.
func cut(t *lua.LTable, length int) {
	list := listOffset.in(t)
	for i := length; i < len(*list); i++ {
		if value := (*list)[i]; value != lua.LNil {
			t.RawSetH(lua.LNumber(i+1), value)
			(*list)[i] = lua.LNil
		}
	}
	trim(list)
}

// finishList mends a list that a constructor left ending in nil. It finds the length as Lua 5.1 does, by bisection.
func finishList(t *lua.LTable) {
	list := *listOffset.in(t)
	if len(list) == 0 || list[len(list)-1] != lua.LNil {
		absorb(t)
		return
	}
	full, empty := 0, len(list)
	for empty-full > 1 {
		if middle := (full + empty) / 2; list[middle-1] == lua.LNil {
			empty = middle
		} else {
			full = middle
		}
	}
	cut(t, full)
}

// Reset empties a table, but for its metatable, and gives it a list of empty slots. Setting the keys of
// another table of that [Length], in the order of [SortedKeys], then makes a copy that no script can tell from it.
func Reset(t *lua.LTable, length int) {
	*t = lua.LTable{Metatable: t.Metatable}
	*listOffset.in(t) = slices.Repeat([]lua.LValue{lua.LNil}, max(0, min(length, maxList)))
	*namedOffset.in(t) = map[string]lua.LValue{} // or gopher-lua would make room for 32 names
}

// NewTable returns an empty table that stays small while it has few keys.
func (s *State) NewTable() *lua.LTable { return s.L.CreateTable(1, 1) }
