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
	"github.com/cycad-engine/cycad/systems/mind"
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
	return mind.Find(c.world, name)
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

func (h *Host) position(id ecs.ID) geom.Vec3 { return ecs.Transforms.Get(h.world, id).Position }

func (c *call) coordinate() float64 {
	n := c.number()
	if math.Abs(n) > farthest {
		c.expected(fmt.Sprintf("within %d metres of the origin", farthest))
	}
	return n
}

// spot is a place that was read.
type spot struct {
	at geom.Vec3
	// thing is set if the place is a thing's, and onGround if it was given as two numbers.
	thing    ecs.ID
	onGround bool
}

// place reads a thing, a thing's name, or two or three numbers, which may be in a table. Two stand for the ground there.
func (c *call) place() spot {
	if t, isTable := c.peek().(*lua.LTable); isTable {
		c.take()
		at, count := coordinatesIn(t)
		if count == 0 || !(max(math.Abs(at.X), math.Abs(at.Y), math.Abs(at.Z)) <= farthest) {
			c.expected(fmt.Sprintf("a table such as {x = 1, y = 2} or {1, 2, 3}, within %d metres of the origin", farthest))
		}
		if count == 2 {
			at.Z, _ = c.groundAt(at.XY())
		}
		return spot{at: at, onGround: count == 2}
	}
	if c.peek().Type() != lua.LTNumber {
		if kind := c.peek().Type(); kind != lua.LTUserData && kind != lua.LTString {
			c.take()
			c.expected("a thing, a name, the numbers x and y, or a table of them")
		}
		id := c.thing()
		return spot{at: c.position(id), thing: id}
	}
	at := geom.V2(c.coordinate(), c.coordinate())
	if c.peek().Type() == lua.LTNumber {
		return spot{at: at.At(c.coordinate())}
	}
	height, _ := c.groundAt(at)
	return spot{at: at.At(height), onGround: true}
}

// coordinatesIn returns a table's fields x, y and z, or else its first three values, and whether it has two, three or no good ones.
func coordinatesIn(t *lua.LTable) (at geom.Vec3, count int) {
	values := [...]lua.LValue{t.RawGetString("x"), t.RawGetString("y"), t.RawGetString("z")}
	if values[0] == lua.LNil {
		values = [...]lua.LValue{t.RawGetInt(1), t.RawGetInt(2), t.RawGetInt(3)}
	}
	x, hasX := values[0].(lua.LNumber)
	y, hasY := values[1].(lua.LNumber)
	z, hasZ := values[2].(lua.LNumber)
	switch at = geom.V3(float64(x), float64(y), float64(z)); {
	case !hasX || !hasY || !hasZ && values[2] != lua.LNil:
		return at, 0
	case hasZ:
		return at, 3
	}
	return at, 2
}

// atOptions reports whether the next argument is a table that is no place.
func (c *call) atOptions() bool {
	t, isTable := c.peek().(*lua.LTable)
	return isTable && t.RawGetString("x") == lua.LNil && t.RawGetInt(1) == lua.LNil
}

// placeTable returns a point as {x, y, z}.
func (c *call) placeTable(at geom.Vec3) *lua.LTable {
	const fuel, bytes = 15, 1100
	c.box.Charge(c.l, fuel, bytes)
	t := c.l.CreateTable(0, 3)
	t.RawSetString("x", lua.LNumber(at.X))
	t.RawSetString("y", lua.LNumber(at.Y))
	t.RawSetString("z", lua.LNumber(at.Z))
	return t
}

// planar reads x and y, or any other place.
func (c *call) planar() geom.Vec2 {
	if c.peek().Type() != lua.LTNumber {
		return c.place().at.XY()
	}
	return geom.V2(c.coordinate(), c.coordinate())
}

func (h *Host) groundAt(at geom.Vec2) (height float64, ok bool) {
	if terrain := h.world.Level.Terrain; terrain != nil {
		return terrain.Height(at)
	}
	return 0, false
}

// vector reads three numbers, or a table of them.
func (c *call) vector() geom.Vec3 {
	if c.peek().Type() == lua.LTTable {
		return c.place().at
	}
	return geom.V3(c.coordinate(), c.coordinate(), c.coordinate())
}

// cargo reads the plain data that a timer or message carries.
func (c *call) cargo() sandbox.Data {
	data, err := sandbox.Freeze(c.take())
	c.charge(data.Bytes() / 8)
	if err != nil {
		c.fail("%v", err)
	}
	if data.Bytes() > maxCargo {
		c.fail("the data is over %d KB; keep it in cycad.storage and pass its key", maxCargo>>10)
	}
	return data
}

// assetName adds to a name without a mod the program's own, if that has such an asset, or else base.
func (c *call) assetName(name string) string {
	name = strings.ToLower(name)
	if strings.Contains(name, ":") {
		return name
	}
	if m := c.modByID(c.mod); m != nil {
		c.charge(1000)
		for _, folder := range []string{"species/", "prefabs/"} {
			if _, err := m.Read(folder + name + ".toml"); err == nil {
				return m.ID + ":" + name
			}
		}
	}
	return baseID + ":" + name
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
