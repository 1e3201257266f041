package main

import (
	"math"

	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

func channel(colours vec, k int) vec {
	return toFloat(permute(colours, shuffle(func(i int) int { return max(i/4*4+k, min(i%4, 1)*zeroByte) })))
}

func toUnit(v vec) vec { return atLeast(atMost(v, floats(1)), floats(0)) }

func tintGround() {
	function("TintGround", "t", "s", "tint")
	t, s, g := pointer("t"), pointer("s"), pointer("tint")
	shading := func(name string) mem { return field[kernel.Shading](s, name) }
	setting := func(name string, k int) vec { return splat(field[kernel.GroundTint](g, name).Offset(4 * k)) }
	wide(func() {
		loop("blocks", tileBytes, vectorBytes(), func(at gp) {
			of := func(name string) mem { return tileField(t, name).Idx(at, 1) }
			ids := load(of("IDs"))
			jumpIf(signs(ids), is, 0, "blocksNext")
			far := atMost(mul(reciprocal(of("Depth")), splat(shading("FogScale"))), floats(kernel.LastFogStep))
			step := toInt(far)
			haze := mul(toFloat(toInt(add(lookUp(shading("FogBase"), step), mul(lookUp(shading("FogSlope"), step), far)))), floats(1.0/kernel.FullFog))
			colours := load(of("Colours"))
			alpha := channel(colours, 3)
			share := atMost(div(alpha, atLeast(mul(sub(load(floats(1)), haze), floats(math.MaxUint8)), floats(1))), floats(1))
			gain := func(k int) vec { return add(setting("Base", k), mul(setting("Slope", k), share)) }
			lit := func(k int) vec {
				fog := mul(setting("Fog", k), haze)
				return add(add(mul(sub(channel(colours, k), fog), gain(k)), fog), floats(0.5))
			}
			sun := atMost(div(mul(alpha, setting("Sun", 0)), atLeast(gain(0), floats(kernel.MinW))), floats(math.MaxUint8))
			store(choose(ids, toBytes(lit(0), lit(1), lit(2), sun), colours), of("Colours"))
		})
	})
	finish()
}

func gradeSky() {
	function("GradeSky", "out", "from", "grade")
	out, from, g, end := base("out"), base("from"), pointer("grade"), shiftLeft(length("from"), 2)
	setting := func(name string, k int) vec { return splat(field[kernel.SkyGrade](g, name).Offset(4 * k)) }
	jumpIf(end, is, 0, "done")
	wide(func() {
		loop("texels", end, vectorBytes(), func(at gp) {
			texels := load(mem{Base: from}.Idx(at, 1))
			redness := div(channel(texels, 0), atLeast(channel(texels, 2), floats(1)))
			cloud := toUnit(mul(sub(redness, floats(kernel.ClearRed)), floats(kernel.CloudRise)))
			graded := func(k int) vec {
				blended := func(name string) vec { return add(setting(name, k), mul(setting("Cloud"+name, k), cloud)) }
				return add(mul(channel(texels, k), blended("Gain")), blended("Lift"))
			}
			store(toBytes(graded(0), graded(1), graded(2), mul(sub(load(floats(1)), cloud), floats(math.MaxUint8))), mem{Base: out}.Idx(at, 1))
		})
	})
	label("done")
	finish()
}
