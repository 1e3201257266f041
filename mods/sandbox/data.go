package sandbox

import (
	"fmt"
	"math"
	"strconv"

	lua "github.com/yuin/gopher-lua"
)

// Data is a Lua value as plain data, without functions or metatables. Its zero value is nil.
// Equal values give equal Data, and tables that were shared or circular come back so.
type Data struct {
	Root Value `cbor:"Root"`
	// Tables holds each table's keys and values in turn.
	Tables [][]Value `cbor:"Tables"`
}

// Value is one value in [Data] or a [Snapshot].
type Value struct {
	Kind Kind `cbor:"1,keyasint,omitempty"`
	// Number is also a boolean, a handle, or the index of a table or function.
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
	functionKind
	// builtInKind is a function or table of the libraries, with its name in Text.
	builtInKind
	// bitsKind is minus zero or a NaN, whose sign CBOR would lose. Text has its bits in hexadecimal.
	bitsKind
)

// valueBytes estimates the memory of a [Value] without its text.
const valueBytes = 40

// index returns the place in a list of that length to which a table or function refers, if there is one.
func (v Value) index(length int) (int, bool) {
	if v.Number >= 0 && v.Number < float64(length) {
		return int(v.Number), true
	}
	return 0, false
}

// Bytes estimates the memory that the data takes.
func (d Data) Bytes() int {
	bytes := valueBytes + len(d.Root.Text)
	for _, table := range d.Tables {
		bytes += valueBytes
		for _, value := range table {
			bytes += valueBytes + len(value.Text)
		}
	}
	return bytes
}

// Snapshot returns the data of a table as a snapshot, for [State.Carry].
func (d Data) Snapshot() (snapshot Snapshot) {
	for _, pairs := range d.Tables {
		snapshot.Tables = append(snapshot.Tables, Table{Pairs: pairs})
	}
	return snapshot
}

// encodeScalar returns nil for a table or a function.
func encodeScalar(value lua.LValue) Value {
	switch v := value.(type) {
	case lua.LBool:
		if v {
			return Value{Kind: boolKind, Number: 1}
		}
		return Value{Kind: boolKind}
	case lua.LNumber:
		if n := float64(v); math.IsNaN(n) || n == 0 && math.Signbit(n) {
			return Value{Kind: bitsKind, Text: strconv.FormatUint(math.Float64bits(n), 16)}
		}
		return Value{Kind: numberKind, Number: float64(v)}
	case lua.LString:
		return Value{Kind: stringKind, Text: string(v)}
	}
	if h, ok := Unwrap(value); ok {
		return Value{Kind: handleKind, Number: float64(h)}
	}
	return Value{}
}

func (s *State) decodeScalar(v Value) lua.LValue {
	switch v.Kind {
	case boolKind:
		return lua.LBool(v.Number != 0)
	case numberKind:
		return lua.LNumber(v.Number)
	case bitsKind:
		bits, _ := strconv.ParseUint(v.Text, 16, 64) // damaged text gives some other number
		return lua.LNumber(math.Float64frombits(bits))
	case stringKind:
		return lua.LString(v.Text)
	case handleKind:
		return s.Wrap(Handle(v.Number))
	default:
		return lua.LNil
	}
}

// validKey reports whether a table can have a value as a key.
func validKey(key lua.LValue) bool {
	n, isNumber := key.(lua.LNumber)
	return key != lua.LNil && (!isNumber || !math.IsNaN(float64(n)))
}

// Freeze copies a value. It leaves out functions and metatables, and its error names the first function.
func Freeze(root lua.LValue) (data Data, err error) {
	var tables numbering[*lua.LTable]
	freeze := func(value lua.LValue) Value {
		if t, isTable := value.(*lua.LTable); isTable {
			return Value{Kind: tableKind, Number: float64(tables.of(t))}
		}
		if value.Type() == lua.LTFunction && err == nil {
			err = fmt.Errorf("%s: a function is not plain data; pass numbers, strings, booleans, things and tables of those", Place(value))
		}
		return encodeScalar(value)
	}
	data.Root = freeze(root)
	for len(data.Tables) < len(tables.list) { // freezing one table may find more
		var pairs []Value
		t := tables.list[len(data.Tables)]
		for _, key := range SortedKeys(t) {
			k, v := freeze(key), freeze(Get(t, key))
			if k.Kind != nilKind && v.Kind != nilKind {
				pairs = append(pairs, k, v)
			}
		}
		data.Tables = append(data.Tables, pairs)
	}
	return data, err
}

// Thaw makes a new value from data.
func (s *State) Thaw(data Data) lua.LValue {
	s.unweighed += data.Bytes() + len(data.Tables)*tableBytes
	tables := make([]*lua.LTable, len(data.Tables))
	for i := range tables {
		tables[i] = s.NewTable()
	}
	thaw := func(v Value) lua.LValue {
		if i, ok := v.index(len(tables)); ok && v.Kind == tableKind {
			return tables[i]
		}
		return s.decodeScalar(v)
	}
	for i, pairs := range data.Tables {
		for ; len(pairs) >= 2; pairs = pairs[2:] {
			if key := thaw(pairs[0]); validKey(key) {
				Set(tables[i], key, thaw(pairs[1]))
			}
		}
	}
	return thaw(data.Root)
}

// numbering numbers things in the order in which they are first met.
type numbering[T comparable] struct {
	list    []T
	indices map[T]int
}

func (n *numbering[T]) of(thing T) int {
	i, seen := n.indices[thing]
	if !seen {
		if n.indices == nil {
			n.indices = map[T]int{}
		}
		i = len(n.list)
		n.indices[thing], n.list = i, append(n.list, thing)
	}
	return i
}
