package main

import (
	"math"

	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

// The notes on a block that has a map. They are listed one block after another.
const (
	texelNote  = iota
	filterNote // and in its upper half the strength, out of 256
	leanNote
	placeNote
)

// eachTexel is Maps.eachTexel, in two passes so that the texels have time to arrive from memory. In the first, lean, unless it is nil, is
// given each block's offset and strength, and returns a way to make a note for a facet. In the second, paint returns a block's new colours.
func eachTexel(t, m gp, lean func(at gp, strength vec) func(facet gp) vec, paint func(colours, texels, weights vec, lean mem) vec) {
	setting := func(name string) vec { return splat(field[kernel.Maps](m, name)) }
	s, listed := pointer("s"), copyOf(0)
	note := func(which int, at gp) mem {
		return field[kernel.Maps](m, "Scratch").Offset(which*4*len(kernel.Maps{}.Scratch[0])).Idx(at, 1)
	}
	loop("blocks", tileBytes, blockBytes, func(at gp) {
		of := func(name string) mem { return tileField(t, name).Idx(at, 1) }
		pending := copyOf(signs(without(greaterInt(load(of("IDs")), subInt(setting("First"), ints(1))), greaterInt(load(of("IDs")), setting("Last")))))
		jumpIf(pending, is, 0, "blocksNext")
		if lean != nil {
			jumpIf(signs(greaterInt(and(load(of("Colours")), ints(kernel.Visible)), ints(0))), is, 0, "blocksNext")
		}
		depth := reciprocal(of("Depth"))
		strength := clampUnit(sub(setting("Strength"), mul(depth, setting("Fade"))))
		weight, notes := spill(left(toInt(mul(strength, floats(256))), 16)), []vec{variable(zero()), variable(zero())}
		var leanOf func(gp) vec
		if lean != nil {
			leanOf, notes = lean(at, strength), append(notes, variable(zero()))
		}

		label("face")
		lane := address(mem{Base: at}.Idx(lowestBit(pending), 4))
		mine, id := equal(splat(tileField(t, "IDs").Idx(lane, 1)), of("IDs")), load32(tileField(t, "IDs").Idx(lane, 1))
		assign(pending, bitXor(pending, signs(mine)))
		facet := plus(times(id, sizeOf[kernel.Facet]()), field[kernel.Maps](m, "Facets"))
		property := func(name string) gp { return load32(field[kernel.Facet](facet, name)) }
		jumpIf(property("Count"), is, 0, "faceDone")
		if lean != nil {
			set(notes[leanNote], choose(mine, leanOf(facet), notes[leanNote]))
		}
		level := minus(bitAnd(property("Stretch"), math.MaxInt32), shiftLeft(bitAnd(load32(tileField(t, "Depth").Idx(lane, 1)), math.MaxInt32), 1))
		level = greaterOf(lesserOf(plus(shiftRight(level, exponentShift), exponentBias), minus(property("Count"), 1)), copyOf(0))
		level = plus(shiftLeft(plus(level, property("First")), shiftFor[kernel.Level]()), field[kernel.Shading](s, "Levels"))
		x := mem{Base: address(columnTable())}.Idx(bitAnd(at, rowBytes-1), 1)
		y := mem{Base: address(rowTable())}.Idx(bitAnd(shiftRight(at, 4), -blockBytes), 1)
		face := plus(times(id, sizeOf[kernel.Face]()), base("faces"))
		value := func(name string) vec {
			term := func(plane string) vec { return splat(field[kernel.Face](face, plane+"."+name)) }
			return mul(add(add(term("Origin"), mul(term("Down"), y)), mul(term("Right"), x)), depth)
		}
		r := find(level, value("U"), value("V"), load(weight))
		set(notes[texelNote], choose(mine, r.first, notes[texelNote]))
		set(notes[filterNote], choose(mine, r.weights, notes[filterNote]))
		label("faceDone")
		jumpIf(pending, isNot, 0, "face")

		jumpIf(signs(greaterInt(notes[filterNote], ints(0xFFFF))), is, 0, "blocksNext")
		for i, value := range notes {
			store(value, note(i, listed))
		}
		store32(at, note(placeNote, listed))
		for _, lane := range []int{0, kernel.Lanes - 1} {
			target.prefetch(mem{Base: copyOf(field[kernel.Shading](s, "Texels"))}.Idx(load32(note(texelNote, listed).Offset(4*lane)), 4))
		}
		advance(listed, blockBytes)
	})

	jumpIf(listed, is, 0, "done")
	texels := copyOf(field[kernel.Shading](s, "Texels"))
	loop("paint", listed, blockBytes, func(at gp) {
		weights, colours := load(note(filterNote, at)), tileField(t, "Colours").Idx(load32(note(placeNote, at)), 1)
		halves := filter(weights, texels, note(texelNote, at))
		store(paint(load(colours), pack8(halves[0], halves[1]), weights, note(leanNote, at)), colours)
	})
	label("done")
	finish()
}

func applyBumps() {
	function("ApplyBumps", "t", "faces", "m", "s", "gains")
	t, m := pointer("t"), pointer("m")
	setting := func(name string, k int) vec { return splat(field[kernel.Maps](m, name).Offset(4 * k)) }
	eachTexel(t, m, func(at gp, strength vec) func(gp) vec {
		sample, alpha := picked(pointer("gains"), at), toFloat(right(load(tileField(t, "Colours").Idx(at, 1)), 24))
		toLight := trioOf(func(k int) vec {
			return add(add(mul(sample("Toward", k, 0), setting("Lamps", 0)), mul(alpha, setting("Sun", k))), setting("Sky", k))
		})
		scale := mul(strength, floats(1<<kernel.LeanBits))
		return func(facet gp) vec {
			along := func(name string) vec { return toInt(mul(toLight.dot(splats(field[kernel.Facet](facet, name))), scale)) }
			return join16(along("Right"), left(along("Up"), 16))
		}
	}, func(colours, texels, weights vec, lean mem) vec {
		redGreen := sub16(permute(texels, shuffle(func(i int) int { return max(i/4*4+i%4/2, i%2*zeroByte) })), ints(128*0x10001))
		cavity := mulInt(dot16(subInt(and(right(texels, 16), ints(0xFF)), ints(255)), right(weights, 16)), ints(kernel.Cavity))
		grey := addInt(addInt(rightSigned(dot16(redGreen, lean), kernel.LeanBits), rightSigned(cavity, 16)), ints(kernel.FullLight))
		grey = maxInt(minInt(grey, ints(kernel.MaxLight)), ints(0))
		light := or(permute(grey, shuffle(func(i int) int { return max(i/4*4, i%4/3*zeroByte) })), ints(-1<<32+kernel.FullLight<<24))
		lit := func(half int) vec { return right16(applyLight(widen(colours, half), light, half), 8) }
		return pack8(lit(0), lit(1))
	})
}

func applyGlow() {
	function("ApplyGlow", "t", "faces", "m", "s")
	eachTexel(pointer("t"), pointer("m"), nil, func(colours, texels, weights vec, _ mem) vec {
		glow := and(texels, ints(1<<24-1))
		sum := func(half int) vec {
			return add16(widen(colours, half), right16(mul16(widen(glow, half), spread(weights, half, 2)), 8))
		}
		return pack8(sum(0), sum(1))
	})
}
