package main

import (
	"math"

	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

// canvasRowBytes is the size of one row of any of a canvas's arrays.
const canvasRowBytes = 4 * kernel.CanvasSize

// sweep is a place on a canvas.
type sweep struct {
	row, column gp // the canvas, moved on by whole rows, and the bytes along one
	x, y        vec
}

func (s *sweep) of(name string) mem { return field[kernel.Canvas](s.row, name).Idx(s.column, 1) }

// gradient is Gradient.at.
func (s *sweep) gradient(r mem) vec {
	return add(add(splat(r), mul(splat(r.Offset(8)), s.y)), mul(splat(r.Offset(4)), s.x))
}

// sweepRows is sweepPart for whole rows, in wide vectors.
func sweepRows(canvas, first, end gp, body func(*sweep), rowDone func()) {
	wide(func() { sweepPart(canvas, first, end, copyOf(0), copyOf(canvasRowBytes), body, rowDone) })
}

// sweepPart runs body on each vector of texels between two bytes of some rows, and then rowDone. To pass
// over the rest of the body, jump to texelsNext.
func sweepPart(canvas, first, end, from, to gp, body func(*sweep), rowDone func()) {
	columns := address(byLane(kernel.CanvasSize/kernel.Lanes, func(i int) uint32 { return math.Float32bits(float32(i)) }))
	jump("test")
	label("row")
	s := &sweep{row: plus(times(first, canvasRowBytes), canvas), y: toFloat(splat(first))}
	s.column = copyOf(from)
	label("texels")
	s.x = load(mem{Base: columns}.Idx(s.column, 1))
	body(s)
	label("texelsNext")
	advance(s.column, vectorBytes())
	jumpIf(s.column, below, to, "texels")
	rowDone()
	advance(first, 1)
	label("test")
	jumpIf(first, below, end, "row")
	finish()
}

func sweepAll(canvas gp, body func(*sweep), rowDone func()) {
	sweepRows(canvas, copyOf(0), copyOf(kernel.CanvasSize), body, rowDone)
}

func lerp() {
	function("Lerp", "out", "from", "to", "t")
	out, from, to := pointer("out"), pointer("from"), pointer("to")
	t := splat(argument("t", "", 0))
	for at := 0; at < canvasRowBytes; at += blockBytes {
		v := load(mem{Base: from, Disp: at})
		store(add(v, mul(sub(load(mem{Base: to, Disp: at}), v), t)), mem{Base: out, Disp: at})
	}
	finish()
}

func paint() {
	function("Paint", "c", "b", "texels")
	canvas, b, texels := pointer("c"), pointer("b"), base("texels")
	brush := func(path string) mem { return field[kernel.Brush](b, path) }
	sweepRows(canvas, load32(brush("First")), load32(brush("End")), func(s *sweep) {
		outside := zero()
		for e := range 3 {
			outside = or(outside, less(s.gradient(brush("Edges").Offset(e*sizeOf[kernel.Gradient]())), floats(0)))
		}
		isLayered, cover := splat(minus(copyOf(0), load8(brush("Layered")))), load(s.of("Cover"))
		outside = or(outside, without(isLayered, greater(cover, floats(0))))
		jumpIf(signs(outside), is, allLanes(), "texelsNext")

		u := subInt(toInt(s.gradient(brush("U"))), ints(kernel.Subtexels/2))
		v := subInt(toInt(add(s.gradient(brush("V")), mul(splat(brush("Rise")), s.of("Height")))), ints(kernel.Subtexels/2))
		first := addInt(stripOffset(u, v, splat(brush("Level.LastX")), splat(brush("Level.StepX"))), splat(brush("Level.Base")))
		filtered := filter(fractions(u, v), texels, spill(first))
		texel := pack8(filtered[0], filtered[1])

		alpha := opacity(texel)
		relief := sub(mul(toFloat(alpha), floats(kernel.LayerRelief/256)), floats(kernel.LayerRelief/2))
		lifted := add(cover, mul(mul(relief, cover), sub(load(floats(1)), cover)))
		shown := atLeast(add(mul(lifted, floats(256*kernel.LayerContrast)), floats(128-128*kernel.LayerContrast)), floats(0))
		weight := without(choose(isLayered, toInt(atMost(shown, floats(256))), alpha), outside)
		store(mix(load(s.of("Colours")), texel, weight), s.of("Colours"))
	}, func() {})
}

func bakeShadow() {
	function("BakeShadow", "c", "p")
	canvas, p := pointer("c"), pointer("p")
	setting := func(path string) mem { return field[kernel.ShadowMap](p, path) }
	heights := copyOf(setting("Heights"))
	sweepAll(canvas, func(s *sweep) {
		height, width := load(s.of("Height")), splat(setting("Width"))
		place := func(axis string) (whole, fraction vec) {
			at := add(s.gradient(setting(axis)), mul(splat(setting("Drift"+axis)), height))
			at = atMost(atLeast(at, floats(0)), splat(setting("Last"+axis)))
			whole = toInt(at)
			return whole, sub(at, toFloat(whole))
		}
		column, fu := place("U")
		row, fv := place("V")
		ground, first := add(height, splat(setting("Bias"))), addInt(mulInt(row, width), column)
		across := func(at vec) vec {
			west, east := gatherBoth(heights, spill(at))
			return add(and(less(west, ground), sub(load(floats(1)), fu)), and(less(east, ground), fu))
		}
		upper, lower := across(first), across(addInt(first, width))
		store(mul(add(upper, mul(sub(lower, upper), fv)), s.of("Sun")), s.of("Sun"))
	}, func() {})
}

func bakeImpostor() {
	function("BakeImpostor", "c", "p")
	canvas, p := pointer("c"), pointer("p")
	setting := func(path string) mem { return field[kernel.Impostor](p, path) }
	cover := copyOf(setting("Cover"))
	from, to := shiftLeft(load32(setting("Left")), 2), shiftLeft(load32(setting("Right")), 2)
	sweepPart(canvas, load32(setting("First")), load32(setting("End")), from, to, func(s *sweep) {
		height := load(s.of("Height"))
		place := func(axis string) vec {
			return toInt(add(s.gradient(setting(axis)), mul(splat(setting("Drift"+axis)), height)))
		}
		u, v := place("U"), place("V")
		inside := equal(and(or(u, v), ints(-kernel.ImpostorSize)), ints(0))
		jumpIf(signs(inside), is, 0, "texelsNext")
		hidden := and(gather(cover, spill(and(addInt(mulInt(v, ints(kernel.ImpostorSize)), u), inside))), inside)
		store(mul(sub(load(floats(1)), hidden), s.of("Sun")), s.of("Sun"))
	}, func() {})
}

func light() {
	function("Light", "c", "l", "out")
	canvas, lamps, out := pointer("c"), pointer("l"), base("out")
	sweepAll(canvas, func(s *sweep) {
		from := func(lamp string, k int) vec {
			return mul(splat(field[kernel.Lights](lamps, lamp).Offset(4*k)), s.of(lamp))
		}
		strength := func(k int) vec { return add(from("Sun", k), from("Sky", k)) }
		lit := func(k int) vec { return mul(toFloat(and(right(load(s.of("Colours")), 8*k), ints(0xFF))), strength(k)) }
		share := div(mul(from("Sun", 0), floats(math.MaxUint8)), add(strength(0), floats(kernel.MinW)))
		store(toBytes(lit(0), lit(1), lit(2), share), mem{Base: out}.Idx(s.column, 1))
	}, func() { advance(out, canvasRowBytes) })
}
