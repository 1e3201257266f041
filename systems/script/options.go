package script

import (
	"image/color"
	"math"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/cycad-engine/cycad/ecs/schema"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods/sandbox"
)

// options are a table of named arguments, which may be missing.
type options struct {
	c     *call
	table *lua.LTable
}

// options reads a table that may hold only the given keys.
func (c *call) options(keys ...string) options {
	if c.absent() {
		return options{c: c}
	}
	t, ok := c.take().(*lua.LTable)
	if !ok {
		c.expected("a table")
	}
	for _, key := range sandbox.SortedKeys(t) {
		if name := c.box.Describe(key); !slices.Contains(keys, name) {
			c.fail("unknown field %.40q: it takes %s", name, strings.Join(keys, ", "))
		}
	}
	return options{c, t}
}

func (o options) get(key string, kind lua.LValueType) lua.LValue {
	if o.table == nil {
		return lua.LNil
	}
	value := o.table.RawGetString(key)
	if value != lua.LNil && value.Type() != kind {
		o.c.fail("%s must be a %s, not %s", key, kind, o.c.box.Show(value, 0, o.c.nameOf))
	}
	return value
}

func (o options) number(key string, fallback float64) float64 {
	n, set := o.get(key, lua.LTNumber).(lua.LNumber)
	if !set {
		return fallback
	}
	if !(math.Abs(float64(n)) <= largestNumber) {
		o.c.fail("%s must be within a thousand million of zero", key)
	}
	return float64(n)
}

func (o options) text(key, fallback string) string {
	text, set := o.get(key, lua.LTString).(lua.LString)
	if !set {
		return fallback
	}
	if len(text) > longestName {
		o.c.fail("%s is over %d bytes long", key, longestName)
	}
	return string(text)
}

func (o options) colour(key string, fallback color.NRGBA) color.NRGBA {
	if o.get(key, lua.LTString) == lua.LNil {
		return fallback
	}
	t := tomlfile.FromDocument("options", schema.Document{{Key: key, Value: o.text(key, "")}})
	colour := t.Colour(key, fallback)
	if err := t.Err(); err != nil {
		o.c.fail("%v", err)
	}
	return colour
}

func (o options) flag(key string) bool { return o.get(key, lua.LTBool) == lua.LTrue }

func (o options) function(key string) lua.LValue { return o.get(key, lua.LTFunction) }

// texts reads a string or a list of them.
func (o options) texts(key string) (texts []string) {
	const maxNames = 100
	list, isList := o.table.RawGetString(key).(*lua.LTable)
	if !isList {
		if text := o.text(key, ""); text != "" {
			return []string{text}
		}
		return nil
	}
	for i := range list.Len() {
		text, ok := list.RawGetInt(i + 1).(lua.LString)
		if !ok || i >= maxNames || len(text) > longestName {
			o.c.fail("%s must be a list of at most %d names", key, maxNames)
		}
		texts = append(texts, string(text))
	}
	return texts
}
