package script

import (
	"fmt"
	"math"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods/sandbox"
	"github.com/cycad-engine/cycad/mods/store"
)

const (
	// largestNumber bounds every number that a script hands over, and farthest every coordinate, in metres.
	largestNumber, farthest = 1e9, tomlfile.Reach
	// longestName bounds names, and longestText subtitles, in bytes.
	longestName, longestText = 200, 2000
)

// call is one call of the API. Its readers take the arguments in turn, and raise a Lua error on a wrong one.
type call struct {
	*program
	l    *lua.LState
	name string
	read int
	// signature lists the parameters, as a [function] declares them.
	signature string
}

func (c *call) fail(format string, values ...any) {
	c.l.RaiseError("%s: %s", c.name, fmt.Sprintf(format, values...))
}

func (c *call) charge(fuel int) { c.box.Charge(c.l, fuel, 0) }

func (c *call) peek() lua.LValue { return c.l.Get(c.read + 1) }

func (c *call) take() lua.LValue {
	c.read++
	return c.l.Get(c.read)
}

// absent skips the next argument if it is nil.
func (c *call) absent() bool {
	if c.peek() != lua.LNil {
		return false
	}
	c.read++
	return true
}

// expected fails on the argument that was just taken.
func (c *call) expected(what string) {
	got := c.box.Show(c.l.Get(c.read), 0, c.nameOf)
	first := 1
	if strings.HasPrefix(c.name, "thing:") {
		first = 2
	}
	if c.read < first {
		c.fail("call it on a thing, with a colon")
	}
	c.fail("argument %d%s must be %s, not %s", c.read-first+1, c.parameterAt(c.read, first), what, got)
}

// parameterAt names, in brackets, the parameter that an argument belongs to. A place may take up to three.
func (c *call) parameterAt(argument, first int) string {
	next := first
	for _, parameter := range declarations(c.signature) {
		name, kind, _ := strings.Cut(parameter, ": ")
		next++
		if kind == "Place" && c.l.Get(next-1).Type() == lua.LTNumber {
			next++
			if c.l.Get(next).Type() == lua.LTNumber {
				next++
			}
		}
		if argument < next {
			return " (" + strings.TrimSuffix(name, "?") + ")"
		}
	}
	return ""
}

func (c *call) number() float64 {
	n, ok := c.take().(lua.LNumber)
	if !ok || !(math.Abs(float64(n)) <= largestNumber) {
		c.expected("a number within a thousand million of zero")
	}
	return float64(n)
}

func (c *call) numberOr(fallback float64) float64 {
	if c.absent() {
		return fallback
	}
	return c.number()
}

func (c *call) textUpTo(longest int) string {
	text, ok := c.take().(lua.LString)
	if !ok || len(text) > longest {
		c.expected(fmt.Sprintf("a string of at most %d bytes", longest))
	}
	return string(text)
}

func (c *call) text() string { return c.textUpTo(longestName) }

func (c *call) textOr(fallback string) string {
	if c.absent() {
		return fallback
	}
	return c.text()
}

// choice reads one of some words. If it is left out, it is the first.
func (c *call) choice(words ...string) string {
	word := c.textOr(words[0])
	if !slices.Contains(words, word) {
		c.expected(`one of "` + strings.Join(words, `", "`) + `"`)
	}
	return word
}

// flag reads a boolean that is true if it is left out.
func (c *call) flag() bool { return c.take() != lua.LFalse }

func (c *call) function() lua.LValue {
	f := c.take()
	if f.Type() != lua.LTFunction {
		c.expected("a function")
	}
	return f
}

// anyThing reads a thing, or a thing's name, that may have been removed.
func (c *call) anyThing() ecs.ID {
	value := c.take()
	if h, ok := sandbox.Unwrap(value); ok {
		return ecs.ID(h)
	}
	name, ok := value.(lua.LString)
	if !ok || c.read == 1 && strings.HasPrefix(c.name, "thing:") {
		c.expected("a thing")
	}
	id := c.search(string(name))
	if id == ecs.None {
		c.fail("nothing is named %.200q", string(name))
	}
	return id
}

func (c *call) search(name string) ecs.ID {
	c.charge(ecs.Identities.Len(c.world) / 8)
	return c.world.Find(name)
}

func (c *call) thing() ecs.ID {
	id := c.anyThing()
	if !c.world.Exists(id) {
		c.fail("thing #%d has been removed; ask thing:exists() first", id)
	}
	return id
}

func (h *Host) nameOf(handle sandbox.Handle) string {
	id := ecs.ID(handle)
	if h.world == nil || !h.world.Exists(id) {
		return fmt.Sprintf("removed thing #%d", id)
	}
	if name := h.world.Name(id); name != "" {
		return name
	}
	return fmt.Sprintf("thing #%d", id)
}

// payload reads the plain data that a timer or message carries.
func (c *call) payload() sandbox.Data {
	data, err := sandbox.Freeze(c.take())
	c.charge(data.Bytes() / 8)
	if err != nil {
		c.fail("%v", err)
	}
	if data.Bytes() > maxPayload {
		c.fail("the data is over %d KB; keep it in cycad.storage and pass its key", maxPayload>>10)
	}
	return data
}

// assetName adds to a name without a mod the program's own, if that has such an asset, or else base.
func (c *call) assetName(name string) string {
	name = store.FoldName(name)
	if strings.Contains(name, ":") {
		return name
	}
	if m := c.modByID(c.mod); m != nil {
		c.charge(1000)
		for _, folder := range []string{"species/", "prefabs/"} {
			if store.Exists(m.Files, folder+name+".toml") {
				return m.ID + ":" + name
			}
		}
	}
	return store.BaseID + ":" + name
}

// give returns values to the script.
func (c *call) give(values ...lua.LValue) int {
	for _, value := range values {
		c.l.Push(value)
	}
	return len(values)
}

func (c *call) numbers(values ...float64) int {
	for _, value := range values {
		c.l.Push(lua.LNumber(value))
	}
	return len(values)
}

func (c *call) point(p geom.Vec3) int { return c.numbers(p.X, p.Y, p.Z) }

func (c *call) truth(is bool) int { return c.give(lua.LBool(is)) }

func (c *call) word(text string) int { return c.give(optionalText(text)) }

func (c *call) things(ids []ecs.ID) int {
	c.box.Charge(c.l, len(ids), listBytes+listSlotBytes*len(ids))
	list := c.l.CreateTable(len(ids), 0)
	for _, id := range ids {
		list.Append(c.handle(id))
	}
	return c.give(list)
}

// age returns the seconds since a tick.
func (h *Host) age(tick int64) float64 { return float64(h.world.Tick()-tick) * ecs.TickSeconds }
