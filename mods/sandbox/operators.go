package sandbox

import (
	"math"
	"reflect"
	"strconv"
	"strings"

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

var arrayField, keysField = tableField("array"), tableField("keys")

func tableField(name string) int {
	field, _ := reflect.TypeFor[lua.LTable]().FieldByName(name)
	return field.Index[0]
}

// extent returns the slots and keys that a table holds room for, emptied ones included.
func extent(t *lua.LTable) (slots, keys int) {
	fields := reflect.ValueOf(t).Elem()
	return fields.Field(arrayField).Len(), fields.Field(keysField).Len()
}

// size returns #t. It pays for the emptied slots that it passes, and gives them up.
func (s *State) size(l *lua.LState, t *lua.LTable) int {
	n := t.Len()
	slots, _ := extent(t)
	s.Charge(l, (slots-n)/4, 0)
	for ; slots > n; slots-- {
		t.Remove(slots)
	}
	return n
}

// reserve pays for a string before it is made.
func (s *State) reserve(l *lua.LState, length int) {
	if length > MaxString {
		l.RaiseError("a string may hold at most %d KB", MaxString>>10)
	}
	s.Charge(l, length/bytesAFuel, length)
}

// formatNumber writes a number as Lua 5.1 does.
func formatNumber(n lua.LNumber) string {
	switch f := float64(n); {
	case math.IsNaN(f):
		return "nan"
	case math.IsInf(f, 1):
		return "inf"
	case math.IsInf(f, -1):
		return "-inf"
	default:
		return strconv.FormatFloat(f, 'g', 14, 64)
	}
}

// asText returns a string, or a number as one.
func asText(value lua.LValue) (string, bool) {
	switch v := value.(type) {
	case lua.LString:
		return string(v), true
	case lua.LNumber:
		return formatNumber(v), true
	}
	return "", false
}

// concat is the operator .. on all its arguments, from the right.
func (s *State) concat(l *lua.LState) int {
	right := l.Get(-1)
	for i := l.GetTop() - 1; i >= 1; i-- {
		left := l.Get(i)
		a, leftIsText := asText(left)
		b, rightIsText := asText(right)
		if leftIsText && rightIsText {
			s.reserve(l, len(a)+len(b))
			right = lua.LString(a + b)
			continue
		}
		method := l.GetMetaField(left, "__concat")
		if method == lua.LNil {
			method = l.GetMetaField(right, "__concat")
		}
		if method == lua.LNil {
			if leftIsText {
				left = right
			}
			l.RaiseError("attempt to concatenate a %s value", left.Type())
		}
		right = callOne(l, method, left, right)
	}
	l.Push(right)
	return 1
}

// callOne calls a function from inside a call, for one result.
func callOne(l *lua.LState, function lua.LValue, arguments ...lua.LValue) lua.LValue {
	l.Push(function)
	for _, argument := range arguments {
		l.Push(argument)
	}
	l.Call(len(arguments), 1)
	result := l.Get(-1)
	l.Pop(1)
	return result
}

// length is the operator #.
func (s *State) length(l *lua.LState) int {
	switch v := l.Get(1).(type) {
	case lua.LString:
		l.Push(lua.LNumber(len(v)))
	case *lua.LTable:
		l.Push(lua.LNumber(s.size(l, v)))
	default:
		l.RaiseError("attempt to get length of a %s value", v.Type())
	}
	return 1
}

// store is t[key] = value.
func (s *State) store(l *lua.LState) int {
	target, key := l.Get(1), l.Get(2)
	t, _ := target.(*lua.LTable)
	if t != nil && t.Metatable != lua.LNil && l.GetMetaField(t, "__newindex").Type() == lua.LTTable {
		t = nil // the store may land in another table
	}
	s.chargeStore(l, t, key)
	l.SetTable(target, key, l.Get(3))
	return 0
}

// chargeStore pays for a key of a table, which may be unknown. A list is filled out up to its highest key.
func (s *State) chargeStore(l *lua.LState, t *lua.LTable, key lua.LValue) {
	switch k := key.(type) {
	case lua.LString:
		s.Charge(l, len(k)/bytesAFuel, keyBytes)
	case lua.LNumber:
		if k < 1 || k >= maxArray || float64(k) != math.Trunc(float64(k)) {
			s.Charge(l, 0, keyBytes)
			return
		}
		gap := int(k)
		if t != nil {
			slots, _ := extent(t)
			gap = max(0, gap-slots)
		}
		s.Charge(l, gap/4, gap*slotBytes)
	default:
		s.Charge(l, 0, keyBytes)
	}
}

// chargeKey pays for a computed key in a constructor, and returns it.
func (s *State) chargeKey(l *lua.LState) int {
	s.chargeStore(l, nil, l.Get(1))
	return 1
}

// chargeTable pays for a new table with so many keys, and returns it.
func (s *State) chargeTable(l *lua.LState) int {
	const fuel = 8
	t, keys := l.CheckTable(1), l.CheckInt(2)
	slots, _ := extent(t)
	bytes := tableBytes + slots*slotBytes + keys*keyBytes
	if keys == 0 && slots == 0 {
		t = s.NewTable()
	} else if keys == 0 {
		bytes += firstKeyBytes / 2
	}
	s.Charge(l, fuel+slots/8, bytes)
	l.Push(t)
	return 1
}

// NewTable returns an empty table that stays small while it has few keys.
func (s *State) NewTable() *lua.LTable { return s.L.CreateTable(1, 1) }

// Describe words a value without running any script or showing an address.
func (s *State) Describe(value lua.LValue) string {
	if text, ok := asText(value); ok {
		return text
	}
	switch value.Type() {
	case lua.LTNil, lua.LTBool:
		return value.String()
	default:
		return value.Type().String()
	}
}

// Show words a value for a person, with the contents of its tables to a depth. Name words a handle.
func (s *State) Show(value lua.LValue, depth int, name func(Handle) string) string {
	const maxKeys = 20
	if h, ok := Unwrap(value); ok {
		return name(h)
	}
	t, ok := value.(*lua.LTable)
	if text, isString := value.(lua.LString); isString {
		return strconv.Quote(string(text[:min(len(text), 200)]))
	} else if !ok || depth == 0 {
		return s.Describe(value)
	}
	var parts []string
	for i, key := range SortedKeys(t) {
		if i == maxKeys {
			parts = append(parts, "...")
			break
		}
		part := s.Show(t.RawGet(key), depth-1, name)
		if key.Type() == lua.LTString {
			part = key.String() + " = " + part
		} else if key != lua.LNumber(i+1) {
			part = "[" + s.Show(key, 0, name) + "] = " + part
		}
		parts = append(parts, part)
	}
	return "{" + strings.Join(parts, ", ") + "}"
}
