package main

import "github.com/cycad-engine/cycad/systems/render/internal/kernel"

func applyShadow() {
	function("ApplyShadow", "t", "s")
	t, s := pointer("t"), pointer("s")
	setting := func(path string) mem { return field[kernel.Shadow](s, path) }
	mask, limit := copyOf(setting("Mask")), toFloat(left(splat(setting("Size")), 4))
	starts := map[string]vec{}
	eachBlock(t, setting("Blocks"), func(y mem) {
		for _, ray := range []string{"U", "V", "Fall"} {
			starts[ray] = add(splat(setting(ray+".Origin")), mul(splat(setting(ray+".Down")), y))
		}
	}, func(x mem, of func(string) mem) {
		reached := less(splat(setting("Farthest")), of("Depth"))
		jumpIf(signs(reached), is, 0, "next")
		depth := reciprocal(of("Depth"))
		along := func(ray string) vec {
			return add(mul(add(starts[ray], mul(splat(setting(ray+".Right")), x)), depth), splat(setting(ray+".Eye")))
		}
		u, v, fall := along("U"), along("V"), along("Fall")
		inside := and(greater(u, floats(0)), greater(v, floats(0)))
		inside = and(inside, and(less(u, limit), less(v, limit)))
		inside = and(inside, and(reached, less(fall, splat(setting("End")))))
		jumpIf(signs(inside), is, 0, "next")

		iu, iv := toInt(u), toInt(v)
		texel := and(gather(mask, spill(and(addInt(dot16(right(iv, 4), splat(setting("Size"))), right(iu, 4)), inside))), inside)
		texel = and(texel, greater(fall, toFloat(right(texel, 16))))
		shadeBlock(of("Colours"), cover(texel, iu, iv), setting("Tint"))
	})
	finish()
}

func cover(texel, u, v vec) vec {
	fu, fv := and(u, ints(kernel.MaskSteps-1)), and(v, ints(kernel.MaskSteps-1))
	rows := addInt(
		mul16(and(texel, ints(0x0F0F)), subInt(load(ints(kernel.MaskSteps)), fu)),
		mul16(and(right(texel, 4), ints(0x0F0F)), fu))
	return dot8(rows, bytePair(fv, kernel.MaskSteps))
}

func shadeBlock(colours mem, cover vec, tints mem) {
	colour := load(colours)
	loss := right(dot16(right(colour, 24), cover), 4)
	tint := splatTwo(tints)
	dimmed := func(half int) vec {
		value := widen(colour, half)
		return sub16(value, mulHigh16(value, mulHigh16(spread(loss, half, 0), tint)))
	}
	alpha := left(subInt(right(colour, 24), right(loss, 8)), 24)
	store(or(and(pack8(dimmed(0), dimmed(1)), ints(1<<24-1)), alpha), colours)
}
