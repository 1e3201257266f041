package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

// smallTriangle is the width plus height, in pixels, below which bands cost more than they save.
const smallTriangle = 24

// setup is a triangle made ready for one tile. Most of it is on the stack, from where a value
// is broadcast at the cost of a load.
type setup struct {
	tile    reg.Register
	corners [3]gp
	// box holds the first column and row, then the last.
	box mem
	// right, down and origin hold the terms of the three edges.
	right, down, origin mem
	nearest             mem
	// exact holds the edges at the tile's first pixel, as doubles.
	exact vec
	// cells has a bit for each cell of the box that passes the hierarchical Z test, or none
	// if the triangle is small.
	cells gp
}

func quad(a, b, c, d int32) mem {
	return byLane(1, func(lane int) uint32 { return uint32([]int32{a, b, c, d}[lane%4]) })
}

// prepare is setup.prepare. It jumps to skip for a triangle that cannot show.
func prepare(tile, vertices, triangle reg.Register, skip operand.LabelRef) *setup {
	s := &setup{tile: tile}
	var places [3]vec // x, y, x, y
	first := unary(asm.VPBROADCASTQ, tileField(tile, "X"))
	for i, name := range []string{"A", "B", "C"} {
		s.corners[i] = load32(field[kernel.Triangle](triangle, name))
		asm.SHLQ(shiftFor[kernel.Vertex](), s.corners[i])
		asm.ADDQ(vertices, s.corners[i])
		places[i] = subInt(unary(asm.VPBROADCASTQ, mem{Base: s.corners[i]}), first)
	}
	s.bound(places, skip)
	s.testCells(skip)
	s.exact = s.edges(places)
	return s
}

func (s *setup) bound(places [3]vec, skip operand.LabelRef) {
	least := minInt(minInt(places[0], places[1]), places[2])
	box := asm.YMM()
	asm.VPBLENDD(operand.U8(0xCC), maxInt(maxInt(places[0], places[1]), places[2]), addInt(least, ints(kernel.Subpixels-1)), box)
	const far = 1 << 30
	box = maxInt(apply(asm.VPSRAD, box, operand.U8(kernel.SubpixelBits)), quad(0, 0, -far, -far))
	box = minInt(box, quad(far, far, kernel.TileWidth-1, kernel.TileHeight-1))
	asm.TESTL(operand.U32(3), signs(subInt(apply(asm.VPSHUFD, box, operand.U8(0x4E)), box)).As32())
	asm.JNZ(skip)
	s.box = spill(box)
}

func cellStarts() mem {
	return byLane(1, func(lane int) uint32 { return uint32(lane * kernel.CellSize) })
}

func (s *setup) testCells(skip operand.LabelRef) {
	w := func(corner int) vec { return splat(field[kernel.Vertex](s.corners[corner], "W")) }
	nearest := atLeast(atLeast(w(0), w(1)), w(2))
	s.nearest = spill(nearest)
	side := func(i int) vec { return splat(s.box.Offset(4 * i)) }
	// A lane is negative where its cell is wholly before or after the box.
	misses := func(first, last vec) vec {
		return or(subInt(addInt(load(cellStarts()), ints(kernel.CellSize-1)), first), subInt(last, cellStarts()))
	}
	columns := misses(side(0), side(2))
	rows := apply(asm.VPERMQ, misses(side(1), side(3)), operand.U8(0x44)) // the low half, twice
	s.cells = asm.GP64()
	asm.XORL(s.cells.As32(), s.cells.As32())
	for band := range kernel.CellRows {
		outside := or(columns, apply(asm.VPSHUFD, rows, operand.U8(band*0x55)))
		bits := signs(without(compare(nearest, greaterThan, tileField(s.tile, "HiZ").Offset(band*vectorBytes)), outside))
		asm.SHLL(operand.U8(band*kernel.CellColumns), bits.As32())
		asm.ORL(bits.As32(), s.cells.As32())
	}
	asm.JZ(skip)

	size, none := load32(s.box.Offset(8)), load32(operand.U32(0))
	asm.ADDL(s.box.Offset(12), size.As32())
	asm.SUBL(s.box, size.As32())
	asm.SUBL(s.box.Offset(4), size.As32())
	asm.CMPL(size.As32(), operand.U8(smallTriangle))
	asm.CMOVLLT(none.As32(), s.cells.As32())
}

// edges returns the exact value of each edge at the tile's first pixel, as doubles.
func (s *setup) edges(places [3]vec) vec {
	ab, cc := apply(asm.VPUNPCKLDQ, places[0], places[1]), apply(asm.VPUNPCKLDQ, places[2], places[2])
	xs, ys := apply(asm.VPUNPCKLQDQ, ab, cc), apply(asm.VPUNPCKHQDQ, ab, cc) // of a, b, c, c
	const following = operand.U8(1 | 2<<2 | 0<<4 | 2<<6)                     // b, c, a, c
	nextXs, nextYs := apply(asm.VPSHUFD, xs, following), apply(asm.VPSHUFD, ys, following)
	toRight, toDown := subInt(ys, nextYs), subInt(nextXs, xs)
	s.right, s.down = spill(toRight), spill(toDown)

	wide := func(v vec) vec { return unary(asm.VCVTDQ2PD, v.AsX()) }
	exact := apply(asm.VSUBPD, apply(asm.VMULPD, wide(xs), wide(nextYs)), apply(asm.VMULPD, wide(ys), wide(nextXs)))
	bias := apply(asm.VPCMPGTD, load(ints(1)), subInt(toRight, apply(asm.VPCMPGTD, toDown, ints(0))))
	origin := apply(asm.VMULPD, apply(asm.VADDPD, exact, wide(bias)), doubles(1.0/kernel.Subpixels))
	const floor = operand.U8(9)
	asm.VROUNDPD(floor, origin, origin)
	origin = apply(asm.VMAXPD, apply(asm.VMINPD, origin, doubles(kernel.EdgeLimit)), doubles(-kernel.EdgeLimit))
	whole := asm.YMM()
	asm.VCVTTPD2DQY(origin, whole.AsX())
	s.origin = spill(whole)
	return exact
}

// planes writes a face's planes, and returns its steps.
func (s *setup) planes(face gp) (toRight, toDown vec) {
	exact := s.exact
	narrow := func(v vec) vec {
		result := asm.YMM()
		asm.VCVTPD2PSY(v, result.AsX())
		return result
	}
	sum := apply(asm.VADDPD, exact, apply(asm.VPERMQ, exact, operand.U8(0x4E)))
	sum = apply(asm.VADDPD, sum, apply(asm.VPSHUFD, sum, operand.U8(0x4E)))
	scale := reciprocal(splat(narrow(sum).AsX()))
	step := mul(scale, floats(kernel.Subpixels))

	values := func(corner int) vec { return floatsOf(mem{Base: s.corners[corner]}) }
	a := values(0)
	toB, toC := sub(values(1), a), sub(values(2), a)
	weigh := func(weights vec) vec {
		at := spill(weights)
		return add(mul(toB, splat(at.Offset(2*4))), mul(toC, splat(at)))
	}
	asm.VMOVDQU(add(weigh(mul(narrow(exact), scale)), a), field[kernel.Face](face, "Origin"))
	toRight, toDown = weigh(mul(toFloat(s.right), step)), weigh(mul(toFloat(s.down), step))
	asm.VMOVDQU(toRight, field[kernel.Face](face, "Right"))
	asm.VMOVDQU(toDown, field[kernel.Face](face, "Down"))
	return toRight, toDown
}

// floatsOf loads a Vertex or a Plane without its first two lanes. Taken as floats, those would be
// denormal, and slow the arithmetic down.
func floatsOf(from mem) vec {
	result := asm.YMM()
	asm.VPBLENDD(operand.U8(0xFC), from, zero(), result)
	return result
}
