package script

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/schema"
	"github.com/cycad-engine/cycad/mods/sandbox"
)

const (
	// maxTableDepth is how deeply the tables of an argument may nest. It also ends a table that holds itself.
	maxTableDepth = 8
	// valueFuel is the cost of converting and decoding one value of a table, in instructions.
	valueFuel = 30
)

// table reads a table of keys as the document that TOML with those keys would be. A thing becomes its [ecs.ID].
func (c *call) table() schema.Document {
	t, ok := c.take().(*lua.LTable)
	if !ok {
		c.expected("a table")
	}
	document, isDocument := c.documentValue("", t, 0).(schema.Document)
	if !isDocument && t.Len() > 0 {
		c.expected("a table of keys")
	}
	return document
}

func (c *call) documentValue(path string, value lua.LValue, depth int) any {
	c.charge(valueFuel)
	if handle, isThing := sandbox.Unwrap(value); isThing {
		return ecs.ID(handle)
	}
	switch value := value.(type) {
	case lua.LBool:
		return bool(value)
	case lua.LNumber:
		return float64(value)
	case lua.LString:
		if len(value) > longestText {
			c.fail("%s: must be at most %d bytes long", path, longestText)
		}
		return string(value)
	case *lua.LTable:
		if depth >= maxTableDepth {
			c.fail("%s: tables may nest %d deep", path, maxTableDepth)
		}
		return c.listOrDocument(path, value, depth+1)
	}
	c.fail("%s: cannot be a %s", path, value.Type())
	return nil
}

func (c *call) listOrDocument(path string, t *lua.LTable, depth int) any {
	var document schema.Document
	list, items := []any{}, 0
	for _, key := range sandbox.SortedKeys(t) {
		name, isName := key.(lua.LString)
		if !isName {
			c.charge(1)
			items++
			continue
		}
		if len(name) > longestName {
			c.fail("a key must be at most %d bytes long", longestName)
		}
		document = append(document, schema.Entry{Key: string(name), Value: c.documentValue(strings.TrimPrefix(path+"."+string(name), "."), sandbox.Get(t, key), depth)})
	}
	for i := range items {
		item := sandbox.Get(t, lua.LNumber(i+1))
		if item == lua.LNil || document != nil {
			c.fail("%s must be a list with no gaps, or a table of named keys", strings.TrimSpace("the table "+path))
		}
		list = append(list, c.documentValue(path, item, depth))
	}
	if document == nil {
		return list
	}
	if at, count := coordinatesIn(t); count == len(document) && depth > 1 && path != "keys" { // a place, as {x = 1, y = 2}
		return []any{at.X, at.Y, at.Z}[:count]
	}
	return document
}

// luaOf is the reverse of documentValue.
func (c *call) luaOf(value any) lua.LValue {
	const entryBytes = 130
	c.box.Charge(c.l, valueFuel, entryBytes)
	switch value := value.(type) {
	case bool:
		return lua.LBool(value)
	case float64:
		return lua.LNumber(value)
	case string:
		return lua.LString(value)
	case ecs.ID:
		return c.handle(value)
	case schema.Document:
		t := c.box.NewTable()
		for _, entry := range value {
			t.RawSetString(entry.Key, c.luaOf(entry.Value))
		}
		return t
	case []schema.Document:
		return luaList(c, value)
	case []any:
		return luaList(c, value)
	}
	return lua.LNil
}

func luaList[T any](c *call, items []T) *lua.LTable {
	list := c.box.NewTable()
	for i, item := range items {
		sandbox.Set(list, lua.LNumber(i+1), c.luaOf(item))
	}
	return list
}
