package main

import "github.com/cycad-engine/cycad/systems/render/internal/kernel"

func blendUnderside() {
	function("BlendUnderside", "t", "water", "f")
	t, water, f := pointer("t"), pointer("water"), pointer("f")
	setting := func(name string) vec { return splat(field[kernel.Water](f, name)) }
	wide(func() {
		overLayer(t, water, func(of func(gp, string) mem, empty vec) vec {
			own, above := load(of(water, "Colours")), load(of(t, "Colours"))
			slope := mul(channel(own, 3), floats(1.0/256))
			rise := add(mul(setting("Height"), of(water, "Depth")), mul(slope, floats(kernel.WindowRipple)))
			surface := mix(own, setting("Foam"), toInt(mul(mul(slope, slope), mul(slope, floats(kernel.Glint)))))
			window := toUnit(mul(sub(rise, floats(kernel.WindowSine+kernel.WindowRipple/2)), floats(kernel.WindowRise)))
			return choose(empty, above, mix(surface, above, toInt(mul(window, floats(kernel.WindowClarity)))))
		})
	})
}

func applyRing() {
	function("ApplyRing", "t", "ws", "r")
	t, r := pointer("t"), pointer("r")
	toWater := minus(pointer("ws"), address(tileField(t, "Depth")))
	setting := func(path string) vec { return splat(field[kernel.Ring](r, path)) }
	starts := map[string]vec{}
	eachBlock(t, field[kernel.Ring](r, "Blocks"), func(y mem) {
		for _, ray := range []string{"X", "Y"} {
			starts[ray] = add(setting(ray+".Origin"), mul(setting(ray+".Down"), y))
		}
	}, func(x mem, of func(string) mem) {
		w := load(mem{Base: plus(address(of("Depth")), toWater)})
		depth := reciprocal(w)
		squared := func(ray string) vec {
			away := add(mul(add(starts[ray], mul(setting(ray+".Right"), x)), depth), setting(ray+".Eye"))
			return mul(away, away)
		}
		inwards := toUnit(mul(sub(load(floats(1)), add(squared("X"), squared("Y"))), setting("Narrowness")))
		swell := and(mul(inwards, sub(load(floats(1)), inwards)), greater(w, of("Depth")))
		jumpIf(signs(greater(swell, floats(0))), is, 0, "next")
		phase := mul(inwards, floats(kernel.RingWaves))
		wave := sub(load(floats(1)), mul(magnitude(sub(sub(phase, toFloat(toInt(phase))), floats(0.5))), floats(4)))
		height := mul(mul(swell, wave), setting("Strength"))
		store(mix(load(of("Colours")), choose(height, setting("Trough"), setting("Crest")), toInt(magnitude(height))), of("Colours"))
	})
	finish()
}
