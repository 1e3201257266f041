package sandbox

import (
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// Snapshot is all that a state holds between calls. States that no script could tell apart give equal
// snapshots: things are numbered in the order of a walk, and code is named by its chunk's key.
type Snapshot struct {
	// Tables begins with the root.
	Tables    []Table    `cbor:"1,keyasint,omitempty"`
	Functions []Function `cbor:"2,keyasint,omitempty"`
	Upvalues  []Upvalue  `cbor:"3,keyasint,omitempty"`
	// Chunks are the keys of the chunks that the functions come from.
	Chunks []string `cbor:"4,keyasint,omitempty"`
	// Libraries holds what scripts have changed in built-in tables, by name. The globals are "_G".
	Libraries map[string]Table `cbor:"5,keyasint,omitempty"`
	// Random is the generator that math.randomseed made, if any.
	Random []byte `cbor:"6,keyasint,omitempty"`
}

// Table is a table in a [Snapshot].
type Table struct {
	// Pairs holds keys and values in turn, in the order of [SortedKeys].
	Pairs     []Value `cbor:"1,keyasint,omitempty"`
	Length    int     `cbor:"2,keyasint,omitempty"`
	Metatable *Value  `cbor:"3,keyasint,omitempty"`
	// Names are those that [State.NameValues] gave it.
	Names []string `cbor:"4,keyasint,omitempty"`
}

// Function is a closure in a [Snapshot].
type Function struct {
	// Chunk is an index of the snapshot's Chunks, gmatchChunk or partialChunk. Proto is the function's place in the chunk.
	Chunk int `cbor:"1,keyasint,omitempty"`
	Proto int `cbor:"2,keyasint,omitempty"`
	Line  int `cbor:"3,keyasint,omitempty"`
	// Upvalues are indices of the snapshot's, in the order of their names. The helpers are left out.
	Upvalues []int    `cbor:"4,keyasint,omitempty"`
	Names    []string `cbor:"5,keyasint,omitempty"`
}

// Two kinds of Go function are made as scripts run: an iterator of string.gmatch, and one from [State.Partial].
const gmatchChunk, partialChunk = -1, -2

// Upvalue is a captured local, which several closures may share.
type Upvalue struct {
	Name  string `cbor:"1,keyasint,omitempty"`
	Value Value  `cbor:"2,keyasint"`
}

// protos lists a chunk's functions, breadth first.
func (c *Chunk) protos() []*lua.FunctionProto {
	list := []*lua.FunctionProto{c.proto}
	for i := 0; i < len(list); i++ {
		list = append(list, list[i].FunctionPrototypes...)
	}
	return list
}

// captured returns the indices of the upvalues that are a script's own, in the order of their names.
func captured(proto *lua.FunctionProto) (indices []int) {
	for i, name := range proto.DbgUpvalues {
		if !slices.Contains(helperNames, name) {
			indices = append(indices, i)
		}
	}
	slices.SortStableFunc(indices, func(a, b int) int { return strings.Compare(proto.DbgUpvalues[a], proto.DbgUpvalues[b]) })
	return indices
}

// protoPlace is where a function's code is.
type protoPlace struct {
	chunk string
	index int
}

// encoder walks a state.
type encoder struct {
	*State
	places    map[*lua.FunctionProto]protoPlace
	tables    numbering[*lua.LTable]
	functions numbering[*lua.LFunction]
	upvalues  numbering[*lua.Upvalue]
	chunks    numbering[string]
	out       Snapshot
}

// Snapshot copies all that can be reached from the libraries, the globals and a table of what the host holds.
// Chunks holds, by a key that is the same on every machine, each chunk that the state has loaded.
func (s *State) Snapshot(root *lua.LTable, chunks map[string]*Chunk) Snapshot {
	return s.encode(root, chunks).out
}

func (s *State) encode(root *lua.LTable, chunks map[string]*Chunk) *encoder {
	e := &encoder{State: s, places: map[*lua.FunctionProto]protoPlace{}, out: Snapshot{Libraries: map[string]Table{}}}
	for key, chunk := range chunks {
		for i, proto := range chunk.protos() {
			e.places[proto] = protoPlace{key, i}
		}
	}
	e.tables.of(root)
	for _, name := range slices.Sorted(maps.Keys(s.builtIns.tables)) {
		e.library(name, s.builtIns.tables[name])
	}
	for out := &e.out; len(out.Tables) < len(e.tables.list) || len(out.Functions) < len(e.functions.list); {
		if next := len(out.Tables); next < len(e.tables.list) {
			out.Tables = append(out.Tables, e.table(e.tables.list[next]))
		} else {
			out.Functions = append(out.Functions, e.function(e.functions.list[len(out.Functions)]))
		}
	}
	e.out.Chunks = e.chunks.list
	if s.seeded != nil {
		e.out.Random, _ = s.seeded.MarshalBinary() // it cannot fail
	}
	return e
}

func (e *encoder) value(value lua.LValue) Value {
	switch v := value.(type) {
	case *lua.LTable:
		if name, ok := e.builtIns.names[value]; ok {
			return Value{Kind: builtInKind, Text: name}
		}
		return Value{Kind: tableKind, Number: float64(e.tables.of(v))}
	case *lua.LFunction:
		if name, ok := e.builtIns.names[value]; ok {
			return Value{Kind: builtInKind, Text: name}
		}
		return Value{Kind: functionKind, Number: float64(e.functions.of(v))}
	}
	return encodeScalar(value)
}

func (e *encoder) table(t *lua.LTable) Table {
	keys := SortedKeys(t)
	out := Table{Pairs: make([]Value, 0, 2*len(keys)), Length: Length(t), Names: e.names[t]}
	for _, key := range keys {
		out.Pairs = append(out.Pairs, e.value(key), e.value(Get(t, key)))
	}
	if t.Metatable != lua.LNil {
		out.Metatable = new(e.value(t.Metatable))
	}
	return out
}

// library notes how a built-in table differs from what it was when the state was sealed.
// So a save does not depend on which functions the libraries have.
func (e *encoder) library(name string, library builtInTable) {
	t := library.table
	out := Table{Length: Length(t)}
	for _, key := range SortedKeys(t) {
		if value := Get(t, key); value != library.contents[key] {
			out.Pairs = append(out.Pairs, e.value(key), e.value(value))
		}
	}
	for _, key := range library.keys {
		if Get(t, key) == lua.LNil {
			out.Pairs = append(out.Pairs, e.value(key), Value{})
		}
	}
	if t.Metatable != library.metatable {
		out.Metatable = new(e.value(t.Metatable))
	}
	if len(out.Pairs) > 0 || out.Metatable != nil {
		e.out.Libraries[name] = out
	}
}

func (e *encoder) function(f *lua.LFunction) Function {
	if f.IsG {
		out := Function{Chunk: gmatchChunk}
		if len(f.Upvalues) > 0 && f.Upvalues[0].Value().Type() == lua.LTFunction {
			out.Chunk = partialChunk
		}
		for _, upvalue := range f.Upvalues {
			out.Upvalues = append(out.Upvalues, e.upvalue("", upvalue))
		}
		return out
	}
	place := e.places[f.Proto]
	out := Function{Chunk: e.chunks.of(place.chunk), Proto: place.index, Line: f.Proto.LineDefined, Names: e.names[f]}
	for _, i := range captured(f.Proto) {
		out.Upvalues = append(out.Upvalues, e.upvalue(f.Proto.DbgUpvalues[i], f.Upvalues[i]))
	}
	return out
}

func (e *encoder) upvalue(name string, upvalue *lua.Upvalue) int {
	i := e.upvalues.of(upvalue)
	if i == len(e.out.Upvalues) {
		e.out.Upvalues = append(e.out.Upvalues, Upvalue{name, e.value(upvalue.Value())})
	}
	return i
}

// DropHandles makes every handle in the snapshot's tables nil, but for one, before it is carried to another world.
func (s *Snapshot) DropHandles(kept Handle) {
	for _, table := range s.Tables {
		for i, value := range table.Pairs {
			if value.Kind == handleKind && value.Number != float64(kept) {
				table.Pairs[i] = Value{}
			}
		}
	}
}
