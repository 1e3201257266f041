package main

import (
	asm "github.com/mmcloughlin/avo/build"

	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

func applyShadow() {
	function("applyShadowAVX2", "func(t, s *byte)")
	t, s := pointer("t"), pointer("s")
	setting := func(path string) mem { return field[kernel.Shadow](s, path) }
	mask, limit := copyOf(setting("Mask")), toFloat(left(splat(setting("Size")), 4))
	starts := map[string]vec{}
	eachBlock(t, setting("Blocks"), func(y mem) {
		for _, ray := range []string{"U", "V", "Fall"} {
			starts[ray] = add(splat(setting(ray+".Origin")), mul(splat(setting(ray+".Down")), y))
		}
	}, func(x mem, of func(string) mem) {
		reached := compare(splat(setting("Farthest")), lessThan, of("Depth"))
		asm.VTESTPS(reached, reached)
		asm.JZ(label("next"))
		depth := reciprocal(of("Depth"))
		along := func(ray string) vec {
			return add(mul(add(starts[ray], mul(splat(setting(ray+".Right")), x)), depth), splat(setting(ray+".Eye")))
		}
		u, v, fall := along("U"), along("V"), along("Fall")
		inside := and(compare(u, greaterThan, floats(0)), compare(v, greaterThan, floats(0)))
		inside = and(inside, and(compare(u, lessThan, limit), compare(v, lessThan, limit)))
		inside = and(inside, and(reached, compare(fall, lessThan, splat(setting("End")))))
		asm.VPTEST(inside, inside)
		asm.JZ(label("next"))

		iu, iv := toInt(u), toInt(v)
		texel := and(gather(mask, spill(and(addInt(apply(asm.VPMADDWD, right(iv, 4), splat(setting("Size"))), right(iu, 4)), inside))), inside)
		texel = and(texel, compare(fall, greaterThan, toFloat(right(texel, 16))))
		shadeBlock(of("Colours"), cover(texel, iu, iv), setting("Tint"))
	})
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
