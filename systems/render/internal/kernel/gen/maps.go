package main

import (
	"math"

	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

// eachTexel is Maps.eachTexel. Paint is given the block's offset and colours, and returns its new colours.
func eachTexel(t, m gp, paint func(at, facet gp, colours, texels, strength vec) vec) {
	setting := func(name string) vec { return splat(field[kernel.Maps](m, name)) }
	s := pointer("s")
	before, last := subInt(setting("First"), ints(1)), setting("Last")
	loop("blocks", tileBytes, blockBytes, func(at gp) {
		of := func(name string) mem { return tileField(t, name).Idx(at, 1) }
		pending := copyOf(signs(without(greaterInt(load(of("IDs")), before), greaterInt(load(of("IDs")), last))))
		label("face")
		jumpIf(pending, is, 0, "blocksNext")
		lane := address(mem{Base: at}.Idx(lowestBit(pending), 4))
		mine, id := equal(splat(tileField(t, "IDs").Idx(lane, 1)), of("IDs")), load32(tileField(t, "IDs").Idx(lane, 1))
		assign(pending, bitXor(pending, signs(mine)))
		facet := plus(times(id, sizeOf[kernel.Facet]()), field[kernel.Maps](m, "Facets"))
		property := func(name string) gp { return load32(field[kernel.Facet](facet, name)) }
		jumpIf(property("Count"), is, 0, "face")

		level := minus(bitAnd(property("Stretch"), math.MaxInt32), shiftLeft(bitAnd(load32(tileField(t, "Depth").Idx(lane, 1)), math.MaxInt32), 1))
		level = greaterOf(lesserOf(plus(shiftRight(level, exponentShift), exponentBias), minus(property("Count"), 1)), copyOf(0))
		level = plus(shiftLeft(plus(level, property("First")), shiftFor[kernel.Level]()), field[kernel.Shading](s, "Levels"))
		x := load(mem{Base: address(columnTable())}.Idx(bitAnd(at, rowBytes-1), 1))
		y := load(mem{Base: address(rowTable())}.Idx(bitAnd(shiftRight(at, 4), -blockBytes), 1))
		face, depth := plus(times(id, sizeOf[kernel.Face]()), base("faces")), reciprocal(of("Depth"))
		value := func(name string) vec {
			term := func(plane string) vec { return splat(field[kernel.Face](face, plane+"."+name)) }
			return mul(add(add(term("Origin"), mul(term("Down"), y)), mul(term("Right"), x)), depth)
		}
		r := find(level, value("U"), value("V"), zero())
		halves := filter(r.weights, copyOf(field[kernel.Shading](s, "Texels")), spill(r.first))
		strength, colours := clampUnit(sub(setting("Strength"), mul(depth, setting("Fade")))), load(of("Colours"))
		store(choose(mine, paint(at, facet, colours, pack8(halves[0], halves[1]), strength), colours), of("Colours"))
		jump("face")
	})
}

func applyBumps() {
	function("ApplyBumps", "t", "faces", "m", "s", "gains")
	t, m := pointer("t"), pointer("m")
	setting := func(name string, k int) vec { return splat(field[kernel.Maps](m, name).Offset(4 * k)) }
	eachTexel(t, m, func(at, facet gp, colours, texels, strength vec) vec {
		sample, alpha := picked(pointer("gains"), at), toFloat(right(colours, 24))
		toLight := trioOf(func(k int) vec {
			return add(add(mul(sample("Toward", k), setting("Lamps", 0)), mul(alpha, setting("Sun", k))), setting("Sky", k))
		})
		channel := func(c int, zero int32) vec { return toFloat(subInt(and(right(texels, 8*c), ints(0xFF)), ints(zero))) }
		along := func(name string) vec { return toLight.dot(splats(field[kernel.Facet](facet, name))) }
		change := add(add(mul(channel(0, 128), along("Right")), mul(channel(1, 128), along("Up"))), mul(channel(2, 255), floats(kernel.Cavity)))
		grey := toInt(atMost(atLeast(add(mul(change, strength), floats(kernel.FullLight)), floats(0)), floats(kernel.MaxLight)))
		light := or(permute(grey, shuffle(func(i int) int { return max(i/4*4, i%4/3*zeroByte) })), ints(-1<<32+kernel.FullLight<<24))
		lit := func(half int) vec { return right16(applyLight(widen(colours, half), light, half), 8) }
		return pack8(lit(0), lit(1))
	})
	finish()
}

func applyGlow() {
	function("ApplyGlow", "t", "faces", "m", "s")
	eachTexel(pointer("t"), pointer("m"), func(_, _ gp, colours, texels, strength vec) vec {
		weight, glow := toInt(mul(strength, floats(256))), and(texels, ints(1<<24-1))
		sum := func(half int) vec {
			return add16(widen(colours, half), right16(mul16(widen(glow, half), spread(weight, half, 0)), 8))
		}
		return pack8(sum(0), sum(1))
	})
	finish()
}
