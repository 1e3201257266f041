package main

import (
	"math/bits"

	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

func cullTriangles() {
	function("CullTriangles", "s", "vertices", "blocks", "out")
	s, vertices, block, count, out := pointer("s"), base("vertices"), base("blocks"), length("blocks"), base("out")
	setting := func(name string) vec { return splat(field[kernel.CullParams](s, name)) }
	result := func(name string) mem { return field[kernel.CullResult](out, name) }

	repeat(count, func() {
		var xs, ys [3]vec
		for i, corner := range []string{"A", "B", "C"} {
			xs[i], ys[i] = gatherBoth(vertices, spill(left(load(field[kernel.TriangleBlock](block, corner)), shiftFor[kernel.Vertex]()-2)))
		}
		side := func(of [3]vec, corner int) vec { return toFloat(subInt(of[corner], of[0])) }
		area := sub(mul(side(xs, 1), side(ys, 2)), mul(side(ys, 1), side(xs, 2)))
		store(area, result("Area"))

		least := func(of [3]vec) vec { return minInt(minInt(of[0], of[1]), of[2]) }
		most := func(of [3]vec) vec { return maxInt(maxInt(of[0], of[1]), of[2]) }
		leftmost, rightmost := least(xs), most(xs)
		outside := equal(leftmost, ints(kernel.Outside))
		beyond := without(equal(rightmost, ints(kernel.Outside)), equal(and(and(ys[0], ys[1]), ys[2]), ints(0)))
		store32(signs(without(outside, beyond)), result("Crossing"))

		const half = kernel.Subpixels / 2
		pixel := func(v vec, offset int32) vec {
			return rightSigned(addInt(v, ints(offset)), kernel.SubpixelBits)
		}
		x0, x1 := maxInt(pixel(leftmost, half-1), ints(0)), minInt(pixel(rightmost, -half), setting("LastX"))
		y0, y1 := maxInt(pixel(least(ys), half-1), ints(0)), minInt(pixel(most(ys), -half), setting("LastY"))
		missed := or(or(subInt(x1, x0), subInt(y1, y0)), outside)
		store32(signs(without(or(sub(area, floats(0.5)), setting("Backs")), missed)), result("Kept"))
		corner := func(x, y vec) vec {
			return or(right(x, bits.TrailingZeros(kernel.TileWidth)), left(right(y, bits.TrailingZeros(kernel.TileHeight)), 8))
		}
		store(or(corner(x0, y0), left(corner(x1, y1), 16)), result("Tiles"))

		advance(block, sizeOf[kernel.TriangleBlock]())
		advance(out, sizeOf[kernel.CullResult]())
	})
	finish()
}
