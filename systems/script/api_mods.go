package script

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods/sandbox"
	"github.com/cycad-engine/cycad/mods/store"
)

func modsAPI() section {
	return section{"cycad", "Between mods", "What passes from one mod to another is a copy of plain data: numbers, strings, booleans, things, and tables of those.", []function{
		{"export", "functions: table<string, function>", "", declares, "Offers functions to the mods that depend on yours. They run in your state, on the caller's budget.", export},
		{"import", "mod: string", "functions: table?", always, "The functions that a dependency exports, or nil for an optional one that is not loaded.", importMod},
		{"emit", "event: string, data?: any", "", changes, "Sends an event, which any script hears in the next tick with `cycad.on(\"yourmod:event\", ...)`.", emitEvent},
		{"version", "mod: string", "version: string?", always, "The version of a mod, or nil if it is not loaded.",
			func(c *call) int {
				if m := c.modByID(store.Fold(c.text())); m != nil {
					return c.word(m.Version)
				}
				return c.give(lua.LNil)
			}},
		{"option", "name: string", "value: boolean|number|string", reads, "The value of an `[[option]]` of your mod or, as `mod:name`, of another. It stays the same for a whole game.", optionValue},
	}}
}

func export(c *call) int {
	functions, isTable := c.take().(*lua.LTable)
	if !isTable {
		c.expected("a table of functions")
	}
	for _, key := range sandbox.SortedKeys(functions) {
		name, function := c.box.Describe(key), sandbox.Get(functions, key)
		switch {
		case key.Type() != lua.LTString || len(name) > longestName:
			c.fail("each function needs a name of at most %d bytes, as in { count = count }", longestName)
		case function.Type() != lua.LTFunction:
			c.fail("%s must be a function, not %s", name, c.box.Show(function, 0, c.nameOf))
		case c.exports[name] != nil:
			c.fail("%q is exported twice", name)
		}
		c.declare(newCallback(exportKind, name, function))
	}
	return 0
}

// importMod makes a table of functions that pass their calls on. Its metatable finds those that an edit has added since.
func importMod(c *call) int {
	id := store.Fold(c.text())
	own, wanted := c.modByID(c.mod), c.modByID(id)
	listed := own != nil && own.Dependency(id) != nil
	switch {
	case wanted == nil && listed:
		return c.give(lua.LNil)
	case wanted == nil:
		c.fail("the mod %q is not loaded%s", id, cmp.Or(tomlfile.Suggest(id, store.IDsOf(c.mods)), "; name it in depends or optional_depends in mod.toml"))
	case c.role == modRole && c.id == id:
		c.fail("a mod cannot import itself")
	case c.role == modRole && own != nil && !listed && id != c.mod:
		c.fail("the mod %q is not among those that mod.toml depends on", id)
	}
	imported, meta := c.box.NewTable(), c.box.NewTable()
	if from := c.programByID(id); from != nil {
		for name := range from.exports {
			imported.RawSetString(name, c.box.Partial(c.hidden[callExportName], lua.LString(id), lua.LString(name)))
		}
		c.box.Charge(c.l, valueFuel*len(from.exports), listBytes*len(from.exports))
	}
	meta.RawSetString("__index", c.box.Partial(c.hidden[findExportName], lua.LString(id)))
	imported.Metatable = meta
	return c.give(imported)
}

// findExport looks for a name that an imported table lacks. A slip is an error, and any other name is nil.
func findExport(c *call) int {
	id := c.text()
	c.take()
	name, from := c.box.Describe(c.take()), c.programByID(id)
	if from == nil || from.exports[name] != nil {
		return c.give(c.box.Partial(c.hidden[callExportName], lua.LString(id), lua.LString(name)))
	}
	name = name[:min(len(name), longestName)]
	c.charge(len(from.exports) * len(name))
	if hint := tomlfile.Suggest(name, slices.Sorted(maps.Keys(from.exports))); hint != "" {
		c.fail("the mod %q exports no %q%s", id, name, hint)
	}
	return c.give(lua.LNil)
}

// emitted is an event that a script has sent.
type emitted struct {
	Name string       `cbor:"Name"` // mod:name
	Data sandbox.Data `cbor:"Data"`
}

func emitEvent(c *call) int {
	name := strings.TrimPrefix(c.text(), c.topicOwner()+":")
	if name == "" || strings.Contains(name, ":") {
		c.expected("a name without a colon, as your mod's id is put before it")
	}
	c.post()
	c.state.Emitted = append(c.state.Emitted, emitted{c.topicOwner() + ":" + name, c.payload()})
	return 0
}

// hearEmitted delivers scripts' own events. Each handler gets a copy of the data.
func (p *program) hearEmitted(events []emitted) {
	for _, e := range events {
		for _, handler := range p.handlers[e.Name] {
			p.invoke(handler, scope{foreign: !strings.HasPrefix(e.Name, p.topicOwner()+":")}, handler.function, p.box.Thaw(e.Data))
		}
	}
}

// memoryOf is thing:memory_of.
func memoryOf(c *call) int {
	id, other := c.thing(), c.programByID(store.Fold(c.text()))
	if other == nil {
		return c.give(lua.LNil)
	}
	return c.copyOf(cmp.Or(other.memories[id], c.box.NewTable()))
}
