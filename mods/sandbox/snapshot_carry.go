package sandbox

import (
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// maxLosses bounds the losses that are given a path.
const maxLosses = 100

// Loss is a function or metatable that [State.Carry] found no match for.
type Loss struct {
	// What describes it, as in "the metatable Nest in farm:main.lua".
	What string
	// Path is the keys that lead from the root to the first table that had it. Count is how many had.
	Path  []lua.LValue
	Count int
}

// carrier copies data from a snapshot of other code.
type carrier struct {
	*State
	in     *Snapshot
	byName map[string]lua.LValue
	// copies holds the copy of each saved table, if it has one, and queue the indices of those in the order made.
	copies []*tableCopy
	queue  []int
	reused map[*lua.LTable]bool
	losses []Loss
	// lossIndex finds a loss by its What.
	lossIndex map[string]int
}

// tableCopy is a live table that stands for a saved one.
type tableCopy struct {
	table *lua.LTable
	// initial is what the old top level put in this place, or nil.
	initial *lua.LTable
	// parent holds it under key. For a metatable, key is nil.
	parent *tableCopy
	key    lua.LValue
	// isCode marks a metatable or a part of one, whose tables are matched by name before they are copied.
	isCode bool
}

// Carry copies data from a snapshot of other code: what the snapshot's root has under the keys that root has now.
//
// Tables that the new top level has put in the same places are refilled, so that its locals stay good. They keep the
// fields that it has added, compared with initial, which is the root as the old top level left it.
// Metatables and functions are replaced by those with the same names: see [State.NameValues]. Before that has
// been called they are left out. Carry returns those that have no match.
func (s *State) Carry(root *lua.LTable, snapshot Snapshot, initial Data) ([]Loss, error) {
	if err := snapshot.check(); err != nil {
		return nil, err
	}
	c := &carrier{
		State: s, in: &snapshot, byName: map[string]lua.LValue{}, copies: make([]*tableCopy, len(snapshot.Tables)),
		reused: map[*lua.LTable]bool{root: true}, lossIndex: map[string]int{},
	}
	for value, names := range s.names {
		for _, name := range names {
			// A name that stands for two values, as a.b can for a["b"] and _G["a.b"], matches neither.
			if _, taken := c.byName[name]; taken {
				c.byName[name] = lua.LNil
			} else {
				c.byName[name] = value
			}
		}
	}
	initialRoot, _ := s.Thaw(initial).(*lua.LTable)
	c.begin(0, &tableCopy{table: root, initial: initialRoot})
	// All data is copied before any metatable, since a metatable may be a table of the data.
	for filled, finished := 0, 0; finished < len(c.queue); {
		if filled < len(c.queue) {
			c.fill(c.queue[filled])
			filled++
		} else {
			c.setMetatable(c.queue[finished])
			finished++
		}
	}
	return c.losses, s.restoreRandom(snapshot.Random)
}

func (c *carrier) begin(i int, made *tableCopy) *lua.LTable {
	c.copies[i], c.queue = made, append(c.queue, i)
	c.unweighed += tableBytes + len(c.in.Tables[i].Pairs)*slotBytes
	return made.table
}

func (c *carrier) fill(i int) {
	made, saved := c.copies[i], c.in.Tables[i]
	t, before := made.table, *made.table
	Reset(t, saved.Length)
	for pair := range slices.Chunk(saved.Pairs, 2) {
		key := c.value(pair[0], made, lua.LString("(a key)"), lua.LNil)
		if !validKey(key) || made.parent == nil && Get(&before, key) == lua.LNil {
			continue
		}
		if value := c.value(pair[1], made, key, Get(&before, key)); value != lua.LNil {
			Set(t, key, value)
		}
	}
	trim(listOffset.in(t)) // its last value may have been lost
	for _, key := range SortedKeys(&before) {
		added := made.initial == nil || Get(made.initial, key) == lua.LNil
		if added && key.Type() != lua.LTNumber && Get(t, key) == lua.LNil {
			Set(t, key, Get(&before, key))
		}
	}
}

// value returns what takes the place of a saved value under a key, where the new top level has put present.
func (c *carrier) value(v Value, parent *tableCopy, key, present lua.LValue) lua.LValue {
	switch v.Kind {
	case tableKind:
		if parent.isCode {
			return c.code(int(v.Number), parent, key)
		}
		return c.data(int(v.Number), parent, key, present)
	case functionKind:
		saved := c.in.Functions[int(v.Number)]
		if match := c.match(saved.Names, lua.LTFunction); match != lua.LNil {
			return match
		}
		if present.Type() == lua.LTFunction {
			return present
		}
		return c.lose(c.describe(saved), parent, key)
	case builtInKind:
		if value, ok := c.builtIns.values[v.Text]; ok {
			return value
		}
		return c.lose(v.Text, parent, key)
	default:
		return c.decodeScalar(v)
	}
}

// data returns the copy of a table of data.
func (c *carrier) data(i int, parent *tableCopy, key, present lua.LValue) lua.LValue {
	if made := c.copies[i]; made != nil {
		return made.table
	}
	made := &tableCopy{parent: parent, key: key}
	if parent.initial != nil {
		made.initial, _ = Get(parent.initial, key).(*lua.LTable)
	}
	// A table with a name was put in this place by play, so it is not the one that a top level put there.
	t, isTable := present.(*lua.LTable)
	if _, builtIn := c.builtIns.names[present]; isTable && !builtIn && !c.reused[t] && len(c.in.Tables[i].Names) == 0 {
		made.table, c.reused[t] = t, true
	} else {
		made.table = c.NewTable()
	}
	return c.begin(i, made)
}

// code returns what takes the place of a metatable, or of a table inside one.
// One that has no name, such as {__index = Nest}, is rebuilt from its parts.
func (c *carrier) code(i int, parent *tableCopy, key lua.LValue) lua.LValue {
	saved := c.in.Tables[i]
	if match := c.match(saved.Names, lua.LTTable); match != lua.LNil {
		return match
	}
	if made := c.copies[i]; made != nil {
		return made.table
	}
	if len(saved.Names) > 0 && slices.ContainsFunc(saved.Pairs, func(v Value) bool { return v.Kind == functionKind }) {
		return c.lose("the metatable "+saved.Names[0], parent, key)
	}
	return c.begin(i, &tableCopy{table: c.NewTable(), parent: parent, key: key, isCode: true})
}

func (c *carrier) setMetatable(i int) {
	made, saved := c.copies[i], c.in.Tables[i].Metatable
	if saved == nil || c.names == nil {
		return
	}
	metatable := lua.LNil
	if saved.Kind == builtInKind {
		metatable = c.value(*saved, made, lua.LNil, lua.LNil)
	} else if saved.Kind == tableKind {
		metatable = c.match(c.in.Tables[int(saved.Number)].Names, lua.LTTable)
		if metatable == lua.LNil && made.table.Metatable == lua.LNil { // else the new top level has given it one
			metatable = c.code(int(saved.Number), made, lua.LNil)
		}
	}
	if metatable.Type() == lua.LTTable {
		made.table.Metatable = metatable
	}
}

// match returns the value of a type that has one of the names, or nil.
func (c *carrier) match(names []string, kind lua.LValueType) lua.LValue {
	for _, name := range names {
		if value, ok := c.byName[name]; ok && value.Type() == kind {
			return value
		}
	}
	return lua.LNil
}

func (c *carrier) describe(f Function) string {
	switch {
	case len(f.Names) > 0:
		return "the function " + f.Names[0]
	case f.Chunk == gmatchChunk:
		return "an iterator of gmatch"
	case f.Chunk == partialChunk:
		return "a function of another mod"
	}
	return fmt.Sprintf("the function that was at line %d of %.100s", f.Line, c.in.Chunks[f.Chunk])
}

// lose notes that a table has lost what it had under a key, and returns nil to take its place.
func (c *carrier) lose(what string, holder *tableCopy, key lua.LValue) lua.LValue {
	const maxPath = 16
	if i, known := c.lossIndex[what]; known {
		c.losses[i].Count++
		return lua.LNil
	}
	var path []lua.LValue
	for at := (&tableCopy{parent: holder, key: key}); at.parent != nil && len(c.losses) < maxLosses; at = at.parent {
		if at.key == lua.LNil {
			path = nil // the way ends at the table whose metatable this is
		} else {
			path = append(path, at.key)
		}
	}
	slices.Reverse(path)
	c.lossIndex[what], c.losses = len(c.losses), append(c.losses, Loss{what, path[:min(len(path), maxPath)], 1})
	return lua.LNil
}
