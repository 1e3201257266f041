package sandbox

import (
	"fmt"
	"math"

	lua "github.com/yuin/gopher-lua"
)

// Data is a Lua value as plain data, fit for a save. Its zero value is nil.
// Equal values give equal Data, and tables that were shared or circular come back so.
type Data struct {
	Root Value `cbor:"Root"`
	// Tables holds each table's keys and values in turn.
	Tables [][]Value `cbor:"Tables"`
}

// Value is one value in [Data].
type Value struct {
	Kind Kind `cbor:"1,keyasint,omitempty"`
	// Number is also a boolean, a handle or an index of Tables.
	Number float64 `cbor:"2,keyasint,omitempty" ecs:"unbounded"`
	Text   string  `cbor:"3,keyasint,omitempty"`
}

// Kind is the type of a [Value]. Saves store the numbers.
type Kind uint8

const (
	nilKind Kind = iota
	boolKind
	numberKind
	stringKind
	handleKind
	tableKind
)

// Bytes estimates the memory that the data takes.
func (d Data) Bytes() int {
	const valueBytes = 40
	bytes := valueBytes + len(d.Root.Text)
	for _, table := range d.Tables {
		bytes += valueBytes
		for _, value := range table {
			bytes += valueBytes + len(value.Text)
		}
	}
	return bytes
}

// Freeze copies a value. Functions and metatables are not data: it leaves them out, and its error names the first function.
func Freeze(root lua.LValue) (data Data, err error) {
	var tables []*lua.LTable
	indices := map[*lua.LTable]int{}
	freeze := func(value lua.LValue) Value {
		switch v := value.(type) {
		case lua.LBool:
			if v {
				return Value{Kind: boolKind, Number: 1}
			}
			return Value{Kind: boolKind}
		case lua.LNumber:
			return Value{Kind: numberKind, Number: float64(v)}
		case lua.LString:
			return Value{Kind: stringKind, Text: string(v)}
		case *lua.LTable:
			if _, seen := indices[v]; !seen {
				indices[v], tables = len(tables), append(tables, v)
			}
			return Value{Kind: tableKind, Number: float64(indices[v])}
		}
		if h, ok := Unwrap(value); ok {
			return Value{Kind: handleKind, Number: float64(h)}
		}
		if value != lua.LNil && err == nil {
			err = fmt.Errorf("%s: a function cannot be saved; keep numbers, strings, booleans, things and tables of those", Place(value))
		}
		return Value{}
	}
	data.Root = freeze(root)
	for len(data.Tables) < len(tables) { // freezing one table may find more
		var pairs []Value
		i := len(data.Tables)
		for _, key := range SortedKeys(tables[i]) {
			if k, v := freeze(key), freeze(Get(tables[i], key)); k.Kind != nilKind && v.Kind != nilKind {
				pairs = append(pairs, k, v)
			}
		}
		data.Tables = append(data.Tables, pairs)
	}
	return data, err
}

// Thaw makes a new value from data.
func (s *State) Thaw(data Data) lua.LValue { return s.thaw(data, nil, false) }

// Restore puts frozen contents into a table. Tables inside it are refilled where they are, so that
// locals that name them stay good. With merge, keys that the data lacks are kept.
func (s *State) Restore(into *lua.LTable, data Data, merge bool) {
	if len(data.Tables) == 0 {
		data.Tables = [][]Value{nil}
	}
	s.thaw(data, into, merge)
}

func (s *State) thaw(data Data, root *lua.LTable, merge bool) lua.LValue {
	s.unweighed += data.Bytes() + len(data.Tables)*tableBytes
	tables := make([]*lua.LTable, len(data.Tables))
	reused := map[*lua.LTable]bool{}
	if root != nil {
		tables[0], reused[root] = root, true
	}
	thaw := func(v Value, old lua.LValue) lua.LValue {
		if v.Kind != tableKind || !(v.Number >= 0 && v.Number < float64(len(tables))) {
			return s.thawSimple(v)
		}
		i := int(v.Number)
		if t, ok := old.(*lua.LTable); ok && tables[i] == nil && !reused[t] {
			tables[i], reused[t] = t, true
		} else if tables[i] == nil {
			tables[i] = s.NewTable()
		}
		return tables[i]
	}
	for i, pairs := range data.Tables {
		if tables[i] == nil {
			tables[i] = s.NewTable()
		}
		t, old := tables[i], *tables[i]
		if !merge {
			*t = *s.NewTable()
			t.Metatable = old.Metatable
		}
		for ; len(pairs) >= 2; pairs = pairs[2:] {
			if key := thaw(pairs[0], lua.LNil); key != lua.LNil && !math.IsNaN(pairs[0].Number) {
				Set(t, key, thaw(pairs[1], Get(&old, key)))
			}
		}
	}
	return thaw(data.Root, lua.LNil)
}

func (s *State) thawSimple(v Value) lua.LValue {
	switch v.Kind {
	case boolKind:
		return lua.LBool(v.Number != 0)
	case numberKind:
		return lua.LNumber(v.Number)
	case stringKind:
		return lua.LString(v.Text)
	case handleKind:
		return s.Wrap(Handle(v.Number))
	default:
		return lua.LNil
	}
}
