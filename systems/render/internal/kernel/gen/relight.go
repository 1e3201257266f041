package main

import (
	"math"

	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

func toGain(v vec) vec {
	return toInt(atMost(atLeast(add(mul(v, floats(kernel.UnitGain)), floats(0.5)), floats(0)), floats(kernel.MaxGain)))
}

func findGains() {
	function("FindGains", "s", "r")
	s, r := pointer("s"), pointer("r")
	setting := func(name string, k int) vec { return splat(field[kernel.Relighting](r, name).Offset(4 * k)) }
	eachSample(s, func(of sampleArrays) {
		has := func(f kernel.Finish) vec { return equal(load(of("Finish", 0)), ints(int32(f))) }
		seen := mul(add(mul(oneMinus(of("Sky", 0)), setting("Adaptation", 0)), floats(1)), of("Sky", 0))
		sky := add(mul(oneMinus(setting("Gloom", 0)), seen), setting("Gloom", 0))
		sun := mul(atMost(mul(load(of("Sky", 0)), floats(1/kernel.SunCutoff)), floats(1)), of("Sun", 0))
		brightness := mul(add(add(load(of("Lamps", 0)), of("Lamps", 1)), of("Lamps", 2)), floats(1.0/3))
		open := add(mul(setting("Rise", 0), of("Normal", 2)), setting("Level", 0))
		response := lookUp(field[kernel.Relighting](r, "Response"), load(of("Finish", 0)))
		taken := div(response, mul(add(mul(brightness, floats(1.0/kernel.Brightest)), floats(1)), open))
		facing := atLeast(trioOf(func(k int) vec { return setting("ToSun", k) }).dot(of.parts("Normal")), floats(0))

		others := add(mul(mul(sky, setting("Ambient", 1)), setting("AmbientGain", 1)), mul(mul(mul(sun, setting("Sun", 1)), setting("SunGain", 1)), facing))
		scale := reciprocal(add(add(brightness, others), floats(kernel.MinW)))
		for k := range 3 {
			store(mul(scale, of("Toward", k)), of("Toward", k))
		}
		lost := toInt(atLeast(mul(oneMinus(atLeast(sky, setting("EyeLight", 0))), floats(1<<kernel.HazeBits)), floats(0)))
		fogged := greaterInt(load(ints(int32(kernel.Distant))), of("Finish", 0))
		store(and(or(left(lost, 16), ints(1<<kernel.HazeBits)), fogged), of("Haze", 0))

		store(blends(of), of("Blends", 0))

		var alpha vec
		for c := range 3 {
			inShade := add(mul(sky, setting("AmbientGain", c)), div(mul(taken, of("Lamps", c)), setting("Ambient", c)))
			inSun := mul(sun, setting("SunGain", c))
			if c == 0 {
				usual := add(add(inShade, mul(sub(inSun, inShade), setting("UsualShare", 0))), floats(kernel.MinW))
				alpha = left(toGain(atMost(div(inSun, usual), floats(1))), 16)
			}
			direct := mul(facing, setting("Sun", c))
			exact := add(inShade, mul(sub(inSun, inShade), div(direct, add(mul(open, setting("Ambient", c)), direct))))
			flat, glowing := has(kernel.Flat), or(has(kernel.Glowing), has(kernel.DistantGlowing))
			for i, name := range []string{"Shade", "Sunlit"} {
				if i == 1 {
					exact = without(exact, without(without(less(load(of("Sky", 0)), floats(1)), greater(facing, floats(0))), setting("Layer", 0)))
				}
				gain := choose(glowing, ints(kernel.UnitGain), toGain(choose(flat, exact, []vec{inShade, inSun}[i])))
				switch c {
				case 1:
					gain = or(gain, alpha)
				case 2:
					gain = or(left(gain, 16), of(name, 0))
				}
				store(gain, of(name, c%2))
			}
		}
	})
	finish()
}

// blends is Samples.blends.
func blends(of sampleArrays) vec {
	next := func(name string, k int) vec { return load(of(name, k).Offset(4)) }
	gap := func(name string, k int) vec { return magnitude(sub(next(name, k), of(name, k))) }
	beside := equal(addInt(load(of("Pixel", 0)), ints(kernel.Lanes)), next("Pixel", 0))
	beside = without(beside, equal(and(next("Pixel", 0), ints(rowBytes/4-1)), ints(0)))
	asFace := func(ids vec) vec { return or(ids, rightSigned(ids, 31)) }
	alike := and(equal(asFace(load(of("ID", 0))), asFace(next("ID", 0))), less(gap("W", 0), mul(load(of("W", 0)), floats(kernel.SameSurface))))
	return and(and(beside, alike), greater(add(gap("Lamps", 1), gap("Sun", 0)), floats(kernel.Steep)))
}

func between(from, to, weight vec) vec {
	return add16(sub16(from, mulHigh16(from, weight)), mulHigh16(to, weight))
}

// runShift turns an offset in a tile into a run of blocks.
const runShift = 7

func runAt(g, at gp) gp {
	return load32(field[kernel.Gains](g, "Runs").Idx(shiftRight(at, runShift), 4))
}

// picked returns a way to look up the sample of each pixel at an offset in the tile, or one further on, in a field of kernel.Gains.
func picked(g, at gp) func(name string, k, further int) vec {
	picks, run := load(field[kernel.Gains](g, "Picks").Idx(at, 1)), runAt(g, at)
	return func(name string, k, further int) vec {
		return lookUp(field[kernel.Gains](g, name).Offset(4*(k*len(kernel.Gains{}.Haze)+further)).Idx(run, 4), picks)
	}
}

func relight() {
	function("Relight", "t", "gains", "r", "s")
	t, g, r, s := pointer("t"), pointer("gains"), pointer("r"), pointer("s")
	setting := func(name string, k int) vec { return splat(field[kernel.Relighting](r, name).Offset(4 * k)) }
	shading := func(name string) mem { return field[kernel.Shading](s, name) }
	twice := func(v vec, first int) vec { // in each half of a lane
		return permute(v, shuffle(func(i int) int { return i/4*4 + first + i%2 }))
	}
	wide(func() {
		redGreen, blueAlpha := splat(shading("FogColour")), splat(shading("FogColour").Offset(4))
		hazes := [2]vec{join16(redGreen, left(blueAlpha, 16)), right(redGreen, 16)}
		dimmed := load8(field[kernel.Relighting](r, "Dimmed"))
		loop("blocks", tileBytes, vectorBytes(), func(at gp) {
			jumpIf(bitOr(runAt(g, at), dimmed), is, 0, "blocksNext")
			of := func(name string) mem { return tileField(t, name).Idx(at, 1) }
			jumpIf(signs(equal(load(of("IDs")), ints(0))), is, allLanes(), "blocksNext")
			along := atMost(mul(reciprocal(of("Depth")), splat(shading("FogScale"))), floats(kernel.LastFogStep))
			step, sample := toInt(along), picked(g, at)
			fog := toInt(add(lookUp(shading("FogBase"), step), mul(lookUp(shading("FogSlope"), step), along)))
			fogs := right16(mul16(twice(fog, 0), sample("Haze", 0, 0)), kernel.HazeBits)
			given, lost, colour := twice(fogs, 0), twice(fogs, 2), load(of("Colours"))
			alpha := toFloat(or(without(right(colour, 24), setting("Layer", 0)), setting("LayerAlpha", 0)))
			whole := choose(load(of("IDs")), floats(math.MaxUint8), add(alpha, setting("ShareBias", 0)))
			share := twice(toInt(div(mul(alpha, floats(math.MaxUint16)), whole)), 0)
			gains := [2]vec{variable(zero()), variable(zero())}
			findGains := func(table func(name string, pair int) vec) {
				for pair, gain := range gains {
					set(gain, between(table("Shade", pair), table("Sunlit", pair), mulHigh16(share, setting("Tint", pair))))
				}
			}
			blending := sample("Blends", 0, 0)
			jumpIf(signs(blending), isNot, 0, "blend")
			findGains(func(name string, pair int) vec { return sample(name, pair, 0) })
			jump("found")
			label("blend")
			weight := and(blending, byLane(1, func(lane int) uint32 { return uint32(lane % kernel.BlockWidth << 16 / kernel.BlockWidth * 0x10001) }))
			findGains(func(name string, pair int) vec { return between(sample(name, pair, 0), sample(name, pair, 1), weight) })
			label("found")
			channels := func(pair int, value vec) vec {
				bare := subSaturated16(value, right16(mul16(hazes[pair], given), 8))
				haze := sub16(sub16(value, bare), right16(mul16(hazes[pair], lost), 8))
				return add16(haze, mulHigh16(or(toHighByte(bare), ints(kernel.Rounding*0x10001)), gains[pair]))
			}
			packed := pack8(channels(0, and(colour, ints(0xFF00FF))), channels(1, right16(colour, 8)))
			kept := or(equal(load(of("IDs")), ints(0)), left(setting("Layer", 0), 24))
			store(or(and(colour, kept), without(permute(packed, shuffle(func(i int) int { return i%2*8 + i/2 })), kept)), of("Colours"))
		})
	})
	finish()
}
