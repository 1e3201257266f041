package sandbox

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// builtIns names the functions and tables that a state has before any script runs. A snapshot holds only their names.
type builtIns struct {
	names  map[lua.LValue]string
	values map[string]lua.LValue
	tables map[string]builtInTable
}

// builtInTable is a library table, with what it held when the state was sealed.
type builtInTable struct {
	table     *lua.LTable
	keys      []lua.LValue
	contents  map[lua.LValue]lua.LValue
	metatable lua.LValue
}

const globalsName = "_G"

// Seal marks all that the state now holds as built in. Call it once the host has added its API, and before any script runs.
// Methods are the Go functions that scripts get from handles, by name.
func (s *State) Seal(methods map[string]lua.LValue) {
	b := builtIns{map[lua.LValue]string{}, map[string]lua.LValue{}, map[string]builtInTable{}}
	b.add(globalsName, s.L.G.Global)
	for _, name := range slices.Sorted(maps.Keys(methods)) {
		b.add("handle:"+name, methods[name])
	}
	for i, helper := range s.helpers[len(helperNames):] { // scripts cannot hold the others
		b.add(fmt.Sprintf("(iterator %d)", i), helper)
	}
	s.builtIns = b
}

// add names a value and what it holds. Protected metatables are out of scripts' reach, and need no names.
func (b builtIns) add(name string, value lua.LValue) {
	if _, named := b.names[value]; named || !isReference(value) {
		return
	}
	b.names[value], b.values[name] = name, value
	t, isTable := value.(*lua.LTable)
	if !isTable {
		return
	}
	library := builtInTable{t, SortedKeys(t), map[lua.LValue]lua.LValue{}, t.Metatable}
	for _, key := range library.keys {
		library.contents[key] = Get(t, key)
		b.add(strings.TrimPrefix(name+"."+key.String(), globalsName+"."), Get(t, key))
	}
	b.tables[name] = library
}

func isReference(value lua.LValue) bool {
	return value.Type() == lua.LTTable || value.Type() == lua.LTFunction
}

const (
	// maxNameDepth bounds the fields in a name, as in Animals.Raptor.attack, and maxNameBytes the length of each part.
	maxNameDepth, maxNameBytes = 4, 100
	// maxAliases bounds the names of one value, and maxNamed the values that have any.
	maxAliases, maxNamed = 4, 20_000
)

// holding is one way in which a script holds a value.
type holding struct {
	value lua.LValue
	// path is the variable and its fields. File is the chunk of a local or a module.
	path, file string
	depth      int
}

func (h holding) name() string {
	if h.file == "" {
		return h.path
	}
	return h.path + " in " + h.file
}

// NameValues gives each table and function the names under which scripts now hold it: as a module, a global or a captured
// local, or as a field of one. Call it as a top level ends, before play reassigns variables. [State.Carry] matches by these
// names. Root and chunks are as for [State.Snapshot]. Whatever can be reached from data gets no name.
func (s *State) NameValues(root, data *lua.LTable, modules map[string]lua.LValue, chunks map[string]*Chunk) {
	var queue []holding
	for _, key := range slices.Sorted(maps.Keys(modules)) {
		queue = append(queue, holding{value: modules[key], path: "(module)", file: key})
	}
	for _, key := range SortedKeys(s.L.G.Global) {
		if name, ok := key.(lua.LString); ok && len(name) <= maxNameBytes {
			queue = append(queue, holding{value: Get(s.L.G.Global, key), path: string(name)})
		}
	}
	queue = append(queue, s.encode(root, chunks).locals()...)
	isData := tablesIn(data)
	s.names = map[lua.LValue][]string{}
	for ; len(queue) > 0 && len(s.names) < maxNamed; queue = queue[1:] {
		h := queue[0]
		if _, builtIn := s.builtIns.names[h.value]; builtIn || !isReference(h.value) || isData[h.value] || len(s.names[h.value]) == maxAliases {
			continue
		}
		s.names[h.value] = append(s.names[h.value], h.name())
		if t, isTable := h.value.(*lua.LTable); isTable && len(s.names[t]) == 1 && h.depth < maxNameDepth {
			queue = h.appendFields(queue, t)
		}
	}
}

func (h holding) appendFields(queue []holding, t *lua.LTable) []holding {
	for _, key := range SortedKeys(t) {
		name, isText := asText(key)
		if !isText || len(name) > maxNameBytes || !isReference(Get(t, key)) {
			continue
		}
		step := "." + name
		if key.Type() == lua.LTNumber {
			step = "[" + name + "]"
		}
		queue = append(queue, holding{Get(t, key), h.path + step, h.file, h.depth + 1})
	}
	return queue
}

// locals lists the captured locals, but for names that stand for several values in one file.
func (e *encoder) locals() (list []holding) {
	values, ambiguous := map[string]lua.LValue{}, map[string]bool{}
	for _, f := range e.out.Functions {
		if f.Chunk < 0 {
			continue
		}
		for _, i := range f.Upvalues {
			h := holding{value: e.upvalues.list[i].Value(), path: e.out.Upvalues[i].Name, file: e.out.Chunks[f.Chunk]}
			if earlier, seen := values[h.name()]; !seen {
				values[h.name()], list = h.value, append(list, h)
			} else if earlier != h.value {
				ambiguous[h.name()] = true
			}
		}
	}
	return slices.DeleteFunc(list, func(h holding) bool { return ambiguous[h.name()] })
}

// tablesIn returns the tables that can be reached from one through keys and values.
func tablesIn(root *lua.LTable) map[lua.LValue]bool {
	found := map[lua.LValue]bool{root: true}
	for queue := []*lua.LTable{root}; len(queue) > 0; queue = queue[1:] {
		queue[0].ForEach(func(key, value lua.LValue) {
			for _, v := range [...]lua.LValue{key, value} {
				if t, isTable := v.(*lua.LTable); isTable && !found[t] {
					found[t], queue = true, append(queue, t)
				}
			}
		})
	}
	return found
}
