package script

import (
	"fmt"
	"math"

	lua "github.com/yuin/gopher-lua"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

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
