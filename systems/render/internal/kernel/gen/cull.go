package main

import (
	"math/bits"

	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

// corners has one value of each corner of eight triangles.
type corners [3]vec

func (c corners) least() vec { return minInt(minInt(c[0], c[1]), c[2]) }
func (c corners) most() vec  { return maxInt(maxInt(c[0], c[1]), c[2]) }

func doubleArea(xs, ys corners) vec {
	side := func(of corners, corner int) vec { return toFloat(subInt(of[corner], of[0])) }
	return sub(mul(side(xs, 1), side(ys, 2)), mul(side(ys, 1), side(xs, 2)))
}

// pixelSpan is one axis of CullParams.pixelBox.
func pixelSpan(places corners, last mem) (from, to vec) {
	const half = kernel.Subpixels / 2
	pixel := func(v vec, offset int32) vec { return rightSigned(addInt(v, ints(offset)), kernel.SubpixelBits) }
	return maxInt(pixel(places.least(), half-1), ints(0)), minInt(pixel(places.most(), -half), splat(last))
}

// vertexWords keeps the indices of vertices on the stack, as gathers take them.
func vertexWords(indices vec) mem { return spill(left(indices, shiftFor[kernel.Vertex]()-2)) }

// compactions has a word for each set of lanes: their numbers in three bits each, and their count in the top byte.
func compactions() mem {
	return byLane(1<<kernel.Lanes/kernel.Lanes, func(lanes int) (word uint32) {
		count := 0
		for ; lanes != 0; lanes, count = lanes&(lanes-1), count+1 {
			word |= uint32(bits.TrailingZeros(uint(lanes))) << (3 * count)
		}
		return word | uint32(count)<<24
	})
}

func survivorCorner(survivors gp, corner int, index gp) mem {
	return field[kernel.Survivors](survivors, "Corners").Offset(corner*4*len(kernel.Survivors{}.Corners[0])).Idx(index, 4)
}

func cullTriangles() {
	function("CullTriangles", "s", "vertices", "blocks", "out")
	s, vertices, block, count, out := pointer("s"), base("vertices"), base("blocks"), length("blocks"), pointer("out")
	setting := func(name string) mem { return field[kernel.CullParams](s, name) }
	kept, crossing, anyCrossing := copyOf(field[kernel.Survivors](out, "Count")), address(field[kernel.Survivors](out, "Crossing")), copyOf(0)
	table := address(compactions())

	repeat(count, func() {
		index := func(corner int) vec {
			return addInt(splat(setting("First")), mem{Base: block, Disp: corner * blockBytes})
		}
		var xs, ys corners
		for i := range xs {
			xs[i], ys[i] = gatherBoth(vertices, vertexWords(index(i)))
		}
		outside := equal(xs.least(), ints(kernel.Outside))
		beyond := without(equal(xs.most(), ints(kernel.Outside)), equal(and(and(ys[0], ys[1]), ys[2]), ints(0)))
		crosses := signs(without(outside, beyond))
		store32(crosses, mem{Base: crossing})
		assign(anyCrossing, bitOr(anyCrossing, crosses))

		x0, x1 := pixelSpan(xs, setting("LastX"))
		y0, y1 := pixelSpan(ys, setting("LastY"))
		missed, front := or(or(subInt(x1, x0), subInt(y1, y0)), outside), sub(doubleArea(xs, ys), floats(0.5))
		compaction := mem{Base: table}.Idx(signs(without(or(front, splat(setting("Backs"))), missed)), 4)
		order := rightSignedBy(splat(compaction), byLane(1, func(lane int) uint32 { return uint32(3 * lane) }))
		b, c := index(1), index(2)
		for i, indices := range []vec{index(0), choose(front, c, b), choose(front, b, c)} {
			store(lookUp(indices, order), survivorCorner(out, i, kept))
		}
		advance(kept, load8(compaction.Offset(3)))

		advance(block, sizeOf[kernel.TriangleBlock]())
		advance(crossing, 4)
	})
	store64(kept, field[kernel.Survivors](out, "Count"))
	finishWith(isSome(anyCrossing))
}

// isSome returns one if a set of a block's lanes holds any, and otherwise zero.
func isSome(lanes gp) gp { return shiftRight(plus(lanes, allLanes()), kernel.Lanes) }
