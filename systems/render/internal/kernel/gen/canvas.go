package main

import (
	"math"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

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

// ramp is Ramp.at.
func (s *sweep) ramp(r mem) vec {
	return add(add(splat(r), mul(splat(r.Offset(8)), s.y)), mul(splat(r.Offset(4)), s.x))
}

func sweepRows(canvas reg.Register, first, end gp, body func(*sweep), rowDone func()) {
	sweepPart(canvas, first, end, load32(operand.U32(0)), load32(operand.U32(canvasRowBytes)), body, rowDone)
}

// sweepPart runs body on each eight texels between two bytes of some rows, and then rowDone. To pass
// over the rest of the body, jump to texelsNext.
func sweepPart(canvas reg.Register, first, end, from, to gp, body func(*sweep), rowDone func()) {
	columns := address(byLane(kernel.CanvasSize/kernel.Lanes, func(i int) uint32 { return math.Float32bits(float32(i)) }))
	asm.JMP(label("test"))
	asm.Label("row")
	s := &sweep{row: asm.GP64(), y: toFloat(broadcast(first))}
	asm.IMUL3Q(operand.U32(canvasRowBytes), first, s.row)
	asm.ADDQ(canvas, s.row)
	s.column = copyOf(from)
	asm.Label("texels")
	s.x = load(mem{Base: columns}.Idx(s.column, 1))
	body(s)
	asm.Label("texelsNext")
	asm.ADDQ(operand.U8(vectorBytes), s.column)
	asm.CMPQ(s.column, to)
	asm.JB(label("texels"))
	rowDone()
	asm.INCQ(first)
	asm.Label("test")
	asm.CMPQ(first, end)
	asm.JB(label("row"))
	finish()
}

func sweepAll(canvas reg.Register, body func(*sweep), rowDone func()) {
	sweepRows(canvas, load32(operand.U32(0)), load32(operand.U32(kernel.CanvasSize)), body, rowDone)
}

func lerp() {
	function("lerpAVX2", "func(out, from, to *byte, t float32)")
	out, from, to, t := pointer("out"), pointer("from"), pointer("to"), splat(asm.Load(asm.Param("t"), asm.XMM()))
	for at := 0; at < canvasRowBytes; at += vectorBytes {
		v := load(mem{Base: from, Disp: at})
		asm.VMOVDQU(add(v, mul(sub(load(mem{Base: to, Disp: at}), v), t)), mem{Base: out, Disp: at})
	}
	finish()
}

func paint() {
	function("paintAVX2", "func(c, b *byte, texels []byte)")
	canvas, b, texels := pointer("c"), pointer("b"), base("texels")
	brush := func(path string) mem { return field[kernel.Brush](b, path) }
	sweepRows(canvas, load32(brush("First")), load32(brush("End")), func(s *sweep) {
		outside := zero()
		for e := range 3 {
			outside = or(outside, compare(s.ramp(brush("Edges").Offset(e*int(sizeOf[kernel.Gradient]()))), lessThan, floats(0)))
		}
		layered := asm.GP64()
		asm.MOVBLZX(brush("Layered"), layered.As32())
		asm.NEGL(layered.As32())
		isLayered, cover := broadcast(layered), load(s.of("Cover"))
		outside = or(outside, without(isLayered, compare(cover, greaterThan, floats(0))))
		asm.CMPL(signs(outside).As32(), operand.U32(1<<kernel.Lanes-1))
		asm.JE(label("texelsNext"))

		u := subInt(toInt(s.ramp(brush("U"))), ints(kernel.Subtexels/2))
		v := subInt(toInt(add(s.ramp(brush("V")), mul(splat(brush("Rise")), s.of("Height")))), ints(kernel.Subtexels/2))
		upper := addInt(texelOffset(u, v, splat(brush("Level.LastX")), splat(brush("Level.StepX"))), splat(brush("Level.Base")))
		filtered := filter(fractions(u, v), listed(texels, spill(upper), spill(addInt(upper, splat(brush("Level.Stride"))))))
		texel := apply(asm.VPACKUSWB, filtered[0], filtered[1])

		alpha := opacity(texel)
		relief := sub(mul(toFloat(alpha), floats(kernel.LayerRelief/256)), floats(kernel.LayerRelief/2))
		lifted := add(cover, mul(mul(relief, cover), sub(load(floats(1)), cover)))
		shown := atLeast(add(mul(lifted, floats(256*kernel.LayerContrast)), floats(128-128*kernel.LayerContrast)), floats(0))
		weight := without(choose(isLayered, toInt(atMost(shown, floats(256))), alpha), outside)
		asm.VMOVDQU(mix(load(s.of("Colours")), texel, weight), s.of("Colours"))
	}, func() {})
}

func bakeShadow() {
	function("bakeShadowAVX2", "func(c, p *byte)")
	canvas, p := pointer("c"), pointer("p")
	setting := func(path string) mem { return field[kernel.ShadowMap](p, path) }
	heights, width := copyOf(setting("Heights")), splat(setting("Width"))
	sweepAll(canvas, func(s *sweep) {
		height := load(s.of("Height"))
		place := func(axis string) (whole, fraction vec) {
			at := add(s.ramp(setting(axis)), mul(splat(setting("Drift"+axis)), height))
			at = atMost(atLeast(at, floats(0)), splat(setting("Last"+axis)))
			whole = toInt(at)
			return whole, sub(at, toFloat(whole))
		}
		column, fu := place("U")
		row, fv := place("V")
		ground, first := add(height, splat(setting("Bias"))), addInt(mulInt(row, width), column)
		across := func(at vec) vec {
			west, east := gatherBoth(heights, spill(at))
			return add(and(compare(west, lessThan, ground), sub(load(floats(1)), fu)), and(compare(east, lessThan, ground), fu))
		}
		upper, lower := across(first), across(addInt(first, width))
		asm.VMOVDQU(mul(add(upper, mul(sub(lower, upper), fv)), s.of("Sun")), s.of("Sun"))
	}, func() {})
}

func bakeImpostor() {
	function("bakeImpostorAVX2", "func(c, p *byte)")
	canvas, p := pointer("c"), pointer("p")
	setting := func(path string) mem { return field[kernel.Impostor](p, path) }
	cover := copyOf(setting("Cover"))
	from, to := load32(setting("Left")), load32(setting("Right"))
	asm.SHLL(operand.U8(2), from.As32())
	asm.SHLL(operand.U8(2), to.As32())
	sweepPart(canvas, load32(setting("First")), load32(setting("End")), from, to, func(s *sweep) {
		height := load(s.of("Height"))
		place := func(axis string) vec {
			return toInt(add(s.ramp(setting(axis)), mul(splat(setting("Drift"+axis)), height)))
		}
		u, v := place("U"), place("V")
		inside := equal(and(or(u, v), ints(-kernel.ImpostorSize)), ints(0))
		asm.VTESTPS(inside, inside)
		asm.JZ(label("texelsNext"))
		hidden := and(gather(cover, spill(and(addInt(mulInt(v, ints(kernel.ImpostorSize)), u), inside))), inside)
		asm.VMOVDQU(mul(sub(load(floats(1)), hidden), s.of("Sun")), s.of("Sun"))
	}, func() {})
}

func light() {
	function("lightAVX2", "func(c, l *byte, out []byte)")
	canvas, lamps, out := pointer("c"), pointer("l"), base("out")
	sweepAll(canvas, func(s *sweep) {
		from := func(lamp string, k int) vec {
			return mul(splat(field[kernel.Lights](lamps, lamp).Offset(4*k)), s.of(lamp))
		}
		strength := func(k int) vec { return add(from("Sun", k), from("Sky", k)) }
		lit := func(k int) vec { return mul(toFloat(and(right(load(s.of("Colours")), 8*k), ints(0xFF))), strength(k)) }
		share := apply(asm.VDIVPS, mul(from("Sun", 0), floats(math.MaxUint8)), add(strength(0), floats(kernel.MinW)))
		asm.VMOVDQU(toBytes(lit(0), lit(1), lit(2), share), mem{Base: out}.Idx(s.column, 1))
	}, func() { asm.ADDQ(operand.U32(4*kernel.GroundStride), out) })
}
