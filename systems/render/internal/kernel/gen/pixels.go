package main

import "github.com/cycad-engine/cycad/systems/render/internal/kernel"

// texelOffset is Level.offset. Wrap holds LastX and LastY, and steps StepX and StepY.
func texelOffset(u, v vec, wrap, steps op) vec {
	both := join16(right(u, kernel.SubtexelBits), left(v, 16-kernel.SubtexelBits))
	return dot16(and(both, wrap), steps)
}

// stripOffset is Level.texel, less the level's base.
func stripOffset(u, v vec, wrap, steps op) vec {
	both := join16(right(u, kernel.SubtexelBits+kernel.StripBits), left(v, 16-kernel.SubtexelBits))
	return addInt(dot16(and(both, wrap), steps), and(right(u, kernel.SubtexelBits), ints(kernel.StripWidth-1)))
}

// widen returns the bytes of pixels 0, 1, 4 and 5, or else of 2, 3, 6 and 7, in 16 bits each.
// Packing the two results puts the pixels back in order.
func widen(pixels vec, half int) vec {
	return permute(pixels, shuffle(func(i int) int {
		if i%2 == 1 {
			return zeroByte
		}
		return 8*half + i/2
	}))
}

// spread copies 16 bits of each pixel, from the given byte on, to all four channels of widen's layout.
func spread(values vec, half, first int) vec {
	return permute(values, shuffle(func(i int) int { return 8*half + i/8*4 + first + i%2 }))
}

// bytePair returns whole-f in the low byte of each lane and f in the next.
func bytePair(f vec, whole int32) vec { return addInt(subInt(left(f, 8), f), ints(whole)) }

// fractions packs the fractions of u and v into the two low bytes of each lane.
func fractions(u, v vec) vec {
	const fraction = kernel.Subtexels - 1
	return or(and(u, ints(fraction)), and(left(v, 8), ints(fraction<<8)))
}

// stripStep is the bytes from a texel to that below it.
const stripStep = 4 * kernel.StripStride

// filter returns eight pixels' texels in the two halves of widen's layout. It is given the index of the first of each one's four.
func filter(weights vec, texels gp, first mem) (halves [2]vec) {
	twice := func(place int) vec { // in each half of a lane
		return permute(weights, shuffle(func(i int) int { return max(i/4*4+place, i%2*zeroByte) }))
	}
	const left, right = 2*kernel.Subtexels - 1, 1 << 16
	both := add16(mul16(twice(0), ints(0xFFFE|2<<16)), ints(left|right))
	below := right16(mul16(both, twice(1)), kernel.SubtexelBits)
	above := sub16(both, below)
	for half := range halves {
		weighed := func(pairs, shares vec) vec {
			interleaved := permute(pairs, shuffle(func(i int) int { return i/8*8 + i%2*4 + i%8/2 }))
			return dot8(interleaved, permute(shares, shuffle(func(i int) int { return 8*half + i/8*4 + i%2*2 })))
		}
		rows := gatherRows(texels, first, half, 0, stripStep)
		sum := add16(weighed(rows[0], above), weighed(rows[1], below))
		halves[half] = mulRound16(sum, ints(0x10001<<15/(2*kernel.Subtexels)))
	}
	return halves
}

// applyLight returns half of a block's texels under their lights, times 256.
func applyLight(texels, light vec, half int) vec {
	halved := mul16(texels, widen(light, half))
	return addSaturated16(halved, halved)
}

// toBytes is toByte for four channels, which it packs into pixels.
func toBytes(r, g, b, a vec) vec {
	byChannel := pack8(pack16(toInt(r), toInt(g)), pack16(toInt(b), toInt(a)))
	return permute(byChannel, shuffle(func(i int) int { return i%4*4 + i/4 }))
}

// opacity returns each pixel's alpha as a weight from 0 to 256.
func opacity(pixels vec) vec { return addInt(right(pixels, 24), right(pixels, 31)) }

// mix is Mix.
func mix(under, over, weight vec) vec {
	mixed := func(half int) vec {
		from := widen(under, half)
		change := mul16(sub16(widen(over, half), from), spread(weight, half, 0))
		return right16(add16(toHighByte(from), change), 8)
	}
	return pack8(mixed(0), mixed(1))
}
