package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

func darken() {
	function("darkenAVX2", "func(t, s *byte)")
	t, s := pointer("t"), pointer("s")
	setting := func(path string) mem { return field[kernel.Shadow](s, path) }
	mask, columns, rows := copyOf(setting("Mask")), address(columnTable()), address(rowTable())
	limit := toFloat(left(splat(setting("Size")), 4))
	inBytes := func(name string) gp {
		r := load32(setting(name))
		asm.SHLL(operand.U8(5), r.As32())
		return r
	}
	row, lastRow, lastColumn := inBytes("Y0"), inBytes("Y1"), inBytes("X1")

	asm.Label("row")
	starts := map[string]vec{}
	for _, ray := range []string{"U", "V", "Fall"} {
		starts[ray] = add(splat(setting(ray+".Origin")), mul(splat(setting(ray+".Down")), mem{Base: rows}.Idx(row, 1)))
	}
	blocks := copyOf(row)
	asm.SHLQ(operand.U8(4), blocks)
	asm.ADDQ(t, blocks)
	column := inBytes("X0")

	asm.Label("block")
	depth := reciprocal(tileField(blocks, "Depth").Idx(column, 1))
	along := func(ray string) vec {
		direction := add(starts[ray], mul(splat(setting(ray+".Right")), mem{Base: columns}.Idx(column, 1)))
		return add(mul(direction, depth), splat(setting(ray+".Eye")))
	}
	u, v, fall := along("U"), along("V"), along("Fall")
	inside := and(compare(u, greaterThan, floats(0)), compare(v, greaterThan, floats(0)))
	inside = and(inside, and(compare(u, lessThan, limit), compare(v, lessThan, limit)))
	inside = and(inside, compare(fall, lessThan, splat(setting("End"))))
	asm.VPTEST(inside, inside)
	asm.JZ(label("next"))

	iu, iv := toInt(u), toInt(v)
	texel := gather(mask, addInt(apply(asm.VPMADDWD, right(iv, 4), splat(setting("Size"))), right(iu, 4)), inside)
	texel = and(texel, compare(fall, greaterThan, toFloat(right(texel, 16))))
	shadeBlock(tileField(blocks, "Colours").Idx(column, 1), cover(texel, iu, iv), setting("Tint"))

	asm.Label("next")
	asm.ADDQ(operand.U8(vectorBytes), column)
	asm.CMPQ(column, lastColumn)
	asm.JBE(label("block"))
	asm.ADDQ(operand.U8(vectorBytes), row)
	asm.CMPQ(row, lastRow)
	asm.JBE(label("row"))
	finish()
}

func cover(texel, u, v vec) vec {
	fu, fv := and(u, ints(kernel.MaskSteps-1)), and(v, ints(kernel.MaskSteps-1))
	rows := addInt(
		apply(asm.VPMULLW, and(texel, ints(0x0F0F)), subInt(load(ints(kernel.MaskSteps)), fu)),
		apply(asm.VPMULLW, and(right(texel, 4), ints(0x0F0F)), fu))
	return apply(asm.VPMADDUBSW, rows, bytePair(fv, kernel.MaskSteps))
}

func shadeBlock(colours mem, cover vec, tints mem) {
	colour := load(colours)
	loss := right(apply(asm.VPMADDWD, right(colour, 24), cover), 4)
	tint := unary(asm.VPBROADCASTQ, tints)
	dimmed := func(half int) vec {
		value := widen(colour, half)
		return apply(asm.VPSUBW, value, apply(asm.VPMULHUW, value, apply(asm.VPMULHUW, spread(loss, half, 0), tint)))
	}
	alpha := left(subInt(right(colour, 24), right(loss, 8)), 24)
	asm.VMOVDQU(or(and(apply(asm.VPACKUSWB, dimmed(0), dimmed(1)), ints(1<<24-1)), alpha), colours)
}
