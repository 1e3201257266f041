package sandbox

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// ErrStale says that a snapshot refers to code or built-in functions that are no longer as they were.
var ErrStale = errors.New("the code has changed since it was saved")

// maxSnapshotBytes bounds the memory that a snapshot asks for. No state that keeps its limits comes near it.
const maxSnapshotBytes = 8 * MaxMemory

// check confirms that a snapshot refers only to what it has, and is not too large to rebuild.
func (s *Snapshot) check() error {
	if len(s.Tables) == 0 {
		return errors.New("the saved Lua state is empty")
	}
	valid := true
	checkValue := func(v Value) {
		_, isTable := v.index(len(s.Tables))
		_, isFunction := v.index(len(s.Functions))
		valid = valid && v.Kind <= bitsKind && (v.Kind != tableKind || isTable) && (v.Kind != functionKind || isFunction)
	}
	bytes := 0
	checkTable := func(t Table) {
		valid = valid && len(t.Pairs)%2 == 0 && t.Length >= 0 && t.Length <= maxList
		bytes += tableBytes + min(max(0, t.Length), maxList)*slotBytes + len(t.Pairs)*slotBytes
		for _, v := range t.Pairs {
			checkValue(v)
		}
		if t.Metatable != nil {
			checkValue(*t.Metatable)
		}
	}
	for _, t := range s.Tables {
		checkTable(t)
	}
	for _, t := range s.Libraries {
		checkTable(t)
	}
	for _, f := range s.Functions {
		missing := slices.ContainsFunc(f.Upvalues, func(i int) bool { return i < 0 || i >= len(s.Upvalues) })
		valid = valid && !missing && f.Chunk >= partialChunk && f.Chunk < len(s.Chunks) && f.Proto >= 0
	}
	for _, upvalue := range s.Upvalues {
		checkValue(upvalue.Value)
	}
	if !valid {
		return errors.New("the saved Lua state is damaged: it refers to a table, function or local that it does not have")
	}
	if bytes > maxSnapshotBytes {
		return fmt.Errorf("the saved Lua state needs over %d MB", maxSnapshotBytes>>20)
	}
	return nil
}

// decoder rebuilds a state from a snapshot that has been checked.
type decoder struct {
	*State
	in        *Snapshot
	tables    []*lua.LTable
	functions []*lua.LFunction
	upvalues  []*lua.Upvalue
	// err is the first error.
	err error
}

// Restore makes a new, sealed state the same as the one that gave a snapshot, and returns the root.
// Chunk gives the chunk with a key. After an error, which may be [ErrStale], discard the state.
func (s *State) Restore(snapshot Snapshot, chunk func(key string) (*Chunk, error)) (*lua.LTable, error) {
	if err := snapshot.check(); err != nil {
		return nil, err
	}
	var protos [][]*lua.FunctionProto
	for _, key := range snapshot.Chunks {
		c, err := chunk(key)
		if err != nil {
			return nil, ErrStale
		}
		protos = append(protos, c.protos())
	}
	d := &decoder{State: s, in: &snapshot}
	s.names = map[lua.LValue][]string{}
	for _, t := range snapshot.Tables {
		table := s.NewTable()
		d.tables = append(d.tables, table)
		d.name(table, t.Names)
	}
	for range snapshot.Upvalues {
		d.upvalues = append(d.upvalues, &lua.Upvalue{})
	}
	for _, f := range snapshot.Functions {
		function, err := d.function(f, protos)
		if err != nil {
			return nil, err
		}
		d.functions = append(d.functions, function)
		d.name(function, f.Names)
	}
	for i, upvalue := range snapshot.Upvalues {
		d.upvalues[i].SetValue(d.value(upvalue.Value))
	}
	for i, t := range snapshot.Tables {
		Reset(d.tables[i], t.Length)
		d.fill(d.tables[i], t)
	}
	for _, name := range slices.Sorted(maps.Keys(snapshot.Libraries)) {
		d.library(name, snapshot.Libraries[name])
	}
	d.fail(s.restoreRandom(snapshot.Random))
	return d.tables[0], d.err
}

func (s *State) restoreRandom(saved []byte) error {
	if len(saved) == 0 {
		return nil
	}
	s.seeded = &rand.PCG{}
	return s.seeded.UnmarshalBinary(saved)
}

func (d *decoder) fail(err error) {
	if d.err == nil {
		d.err = err
	}
}

func (d *decoder) name(value lua.LValue, names []string) {
	if len(names) > 0 {
		d.names[value] = names
	}
}

func (d *decoder) value(v Value) lua.LValue {
	switch v.Kind {
	case tableKind:
		return d.tables[int(v.Number)]
	case functionKind:
		return d.functions[int(v.Number)]
	case builtInKind:
		if value, ok := d.builtIns.values[v.Text]; ok {
			return value
		}
		d.fail(ErrStale)
		return lua.LFalse
	default:
		return d.decodeScalar(v)
	}
}

func (d *decoder) function(f Function, protos [][]*lua.FunctionProto) (*lua.LFunction, error) {
	if f.Chunk < 0 {
		made := d.L.NewFunction(d.nextMatch)
		if f.Chunk == partialChunk {
			made.GFunction = callPartial
		}
		for _, i := range f.Upvalues {
			made.Upvalues = append(made.Upvalues, d.upvalues[i])
		}
		return made, nil
	}
	// Another release may compile the same source to other functions.
	if f.Proto >= len(protos[f.Chunk]) {
		return nil, ErrStale
	}
	proto := protos[f.Chunk][f.Proto]
	own := captured(proto)
	if proto.LineDefined != f.Line || len(own) != len(f.Upvalues) {
		return nil, ErrStale
	}
	function := d.L.NewFunctionFromProto(proto)
	for i, name := range proto.DbgUpvalues {
		if helper := slices.Index(helperNames, name); helper >= 0 {
			function.Upvalues[i] = &lua.Upvalue{}
			function.Upvalues[i].SetValue(d.helpers[helper])
		}
	}
	for n, i := range own {
		if d.in.Upvalues[f.Upvalues[n]].Name != proto.DbgUpvalues[i] {
			return nil, ErrStale
		}
		function.Upvalues[i] = d.upvalues[f.Upvalues[n]]
	}
	return function, nil
}

// fill stores a saved table's pairs in a table that has been reset to its length.
func (d *decoder) fill(t *lua.LTable, saved Table) {
	for pair := range slices.Chunk(saved.Pairs, 2) {
		key := d.value(pair[0])
		if !validKey(key) {
			d.fail(errors.New("the saved Lua state is damaged: a table has nil or NaN as a key"))
			return
		}
		Set(t, key, d.value(pair[1]))
	}
	if slots, _ := extent(t); slots != Length(t) {
		d.fail(errors.New("the saved Lua state is damaged: a list is shorter than its length"))
	}
	if saved.Metatable == nil {
		return
	}
	t.Metatable = d.value(*saved.Metatable)
	if t.Metatable != lua.LNil && t.Metatable.Type() != lua.LTTable {
		d.fail(errors.New("the saved Lua state is damaged: a metatable is not a table"))
	}
}

func (d *decoder) library(name string, changes Table) {
	library, ok := d.builtIns.tables[name]
	if !ok {
		d.fail(ErrStale)
		return
	}
	Reset(library.table, changes.Length)
	for _, key := range library.keys {
		Set(library.table, key, library.contents[key])
	}
	d.fill(library.table, changes)
}
