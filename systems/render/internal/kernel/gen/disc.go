package main

import "github.com/cycad-engine/cycad/systems/render/internal/kernel"

func blendDisc() {
	function("BlendDisc", "t", "d")
	t, d := pointer("t"), pointer("d")
	setting := func(path string) vec { return splat(field[kernel.Disc](d, path)) }
	var dy vec
	eachBlock(t, field[kernel.Disc](d, "Blocks"), func(y mem) { dy = sub(load(y), setting("Y")) }, func(x mem, of func(string) mem) {
		dx := sub(load(x), setting("X"))
		inside := sub(load(floats(1)), mul(add(mul(dx, dx), mul(dy, dy)), setting("Scale")))
		shows := and(greater(inside, floats(0)), greater(setting("W"), of("Depth")))
		weight := mul(mul(mul(inside, inside), sub(load(floats(3)), add(inside, inside))), setting("Alpha"))
		store(mix(load(of("Colours")), setting("Colour"), and(toInt(weight), shows)), of("Colours"))
	})
	finish()
}
