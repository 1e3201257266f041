package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

// A triangle is scanned in bands, one row of cells each. Within a band, every block from the first
// cell that may show to the last is tested without a branch. Cut only lists the blocks that pass,
// and looks up their holes in a second loop, so that it pays for no hidden block.

// scanner holds what lasts through one triangle.
type scanner struct {
	*setup
	face  gp
	id    mem
	shown vec // negative in a lane that has been written
	// listed is the number of blocks in Cut's list.
	listed gp
}

func raster(cut bool) {
	if cut {
		function("cutAVX2", "func(t *byte, vertices, triangles, faces []byte, count int, s *byte) int")
	} else {
		function("fillAVX2", "func(t *byte, vertices, triangles, faces []byte, count int) int")
	}
	tile, triangle := pointer("t"), base("triangles")
	count, left := asm.AllocLocal(8), asm.AllocLocal(8)
	asm.MOVQ(pointer("count"), count)
	asm.MOVQ(length("triangles"), left)
	asm.JMP(label("test"))

	asm.Label("triangle")
	s := &scanner{face: asm.GP64(), id: count}
	asm.IMUL3Q(sizeOf[kernel.Face](), count, s.face)
	asm.ADDQ(base("faces"), s.face)
	s.setup = prepare(tile, base("vertices"), triangle, s.face, label("skip"))
	if cut {
		s.listed = asm.GP64()
		asm.XORL(s.listed.As32(), s.listed.As32())
		s.scan(s.list)
		s.punch(triangle)
	} else {
		s.shown = zero()
		s.scan(s.write)
	}
	asm.CMPL(signs(s.shown).As32(), operand.U8(1))
	asm.SBBQ(operand.I8(-1), count) // adds one unless no sign was set

	asm.Label("skip")
	asm.ADDQ(sizeOf[kernel.Triangle](), triangle)
	asm.Label("test")
	asm.DECQ(left)
	asm.JGE(label("triangle"))
	asm.Store(copyOf(count), asm.ReturnIndex(0))
	finish()
}

func (s *scanner) plane(path string) vec { return splat(field[kernel.Face](s.face, path)) }

// visitor is given a block's place in the tile's arrays, its depths, and a mask of those that pass.
type visitor func(block gp, w, passes vec)

func (s *scanner) scan(visit visitor) {
	var firstBlock, nextColumn, nextRow, bestOfCells [3]mem
	for e := range 3 {
		toRight, toDown, origin := splat(s.right.Offset(4*e)), splat(s.down.Offset(4*e)), splat(s.origin.Offset(4*e))
		columns := mulInt(toRight, byLane(1, func(lane int) uint32 { return uint32(lane) }))
		lower := asm.YMM()
		asm.VPBLENDD(operand.U8(0xF0), subInt(toDown, left(toRight, 2)), zero(), lower)
		firstBlock[e] = spill(addInt(addInt(origin, lower), columns))
		nextColumn[e], nextRow[e] = spill(left(toRight, 2)), spill(left(toDown, 1))
		rise := addInt(maxInt(toRight, ints(0)), maxInt(toDown, ints(0)))
		bestOfCells[e] = spill(addInt(addInt(origin, subInt(left(rise, 3), rise)), left(columns, 3)))
	}

	asm.Label("band")
	top := asm.GP64() // the band's first row of pixels, and the place of its bits in cells
	asm.BSFL(s.cells.As32(), top.As32())
	asm.ANDL(operand.U32(0xF8), top.As32())
	asm.MOVL(top.As32(), reg.ECX)
	live := copyOf(s.cells)
	asm.SHRL(reg.CL, live.As32())
	asm.ANDL(operand.U32(0xFF), live.As32())
	taken := copyOf(live)
	asm.SHLL(reg.CL, taken.As32())
	asm.XORL(taken.As32(), s.cells.As32())

	drop := spill(mulInt(broadcast(top), s.down))
	outside := zero()
	for e := range 3 {
		outside = or(outside, addInt(splat(drop.Offset(4*e)), bestOfCells[e]))
	}
	missed := signs(outside)
	asm.NOTL(missed.As32())
	asm.ANDL(missed.As32(), live.As32())
	asm.JZ(label("bandDone"))

	x0, x1, y1 := asm.GP64(), asm.GP64(), address(mem{Base: top, Disp: kernel.CellSize - 1})
	asm.BSFL(live.As32(), x0.As32())
	asm.BSRL(live.As32(), x1.As32())
	asm.SHLL(operand.U8(3), x0.As32())
	asm.SHLL(operand.U8(3), x1.As32())
	asm.ORL(operand.U8(kernel.CellSize-1), x1.As32())
	s.clipToBox(x0, top, x1, y1)
	start := spill(addInt(mulInt(broadcast(x0), s.right), mulInt(broadcast(top), s.down)))
	var edges [3]vec
	for e := range edges {
		edges[e] = addInt(splat(start.Offset(4*e)), firstBlock[e])
	}
	s.scanRectangle(x0, top, x1, y1, edges, nextColumn, nextRow, visit)

	asm.Label("bandDone")
	asm.TESTL(s.cells.As32(), s.cells.As32())
	asm.JNZ(label("band"))
}

func broadcast(r gp) vec {
	x := asm.XMM()
	asm.VMOVD(r.As32(), x)
	return splat(x)
}

// clipToBox narrows a rectangle of pixels to the triangle's box, then widens it to whole blocks.
func (s *scanner) clipToBox(x0, y0, x1, y1 gp) {
	for i, side := range []gp{x0, y0, x1, y1} {
		limit := s.box.Offset(4 * i)
		asm.CMPL(side.As32(), limit)
		if i < 2 {
			asm.CMOVLLT(limit, side.As32())
		} else {
			asm.CMOVLGT(limit, side.As32())
		}
		asm.ANDL(operand.I8([]int8{-kernel.BlockWidth, -kernel.BlockHeight}[i%2]), side.As32())
	}
}

func (s *scanner) scanRectangle(x0, y, x1, y1 gp, edges [3]vec, nextColumn, nextRow [3]mem, visit visitor) {
	// From here on columns and rows are in bytes of their tables.
	asm.SHLL(operand.U8(3), x0.As32())
	asm.SHLL(operand.U8(3), x1.As32())
	asm.SHLL(operand.U8(4), y.As32())
	asm.SHLL(operand.U8(4), y1.As32())
	slope, nearest := s.plane("Right.W"), load(s.nearest)

	asm.Label("row")
	rowW := add(s.plane("Origin.W"), mul(s.plane("Down.W"), mem{Base: address(rowTable())}.Idx(y, 1)))
	block, column := copyOf(y), address(columnTable())
	asm.SHLL(operand.U8(4), block.As32())
	asm.SUBQ(block, column) // so that one counter indexes both the tile and the table
	last := address(mem{Base: block, Index: x1, Scale: 1})
	asm.ADDQ(x0, block)
	var here [3]vec
	for e := range here {
		here[e] = load(edges[e])
		asm.VPADDD(nextRow[e], edges[e], edges[e])
	}

	asm.Label("block")
	outside := or(or(here[0], here[1]), here[2])
	w := atMost(add(rowW, mul(slope, mem{Base: column}.Idx(block, 1))), nearest)
	visit(block, w, without(compare(w, greaterThan, tileField(s.tile, "Depth").Idx(block, 1)), outside))
	for e := range here {
		asm.VPADDD(nextColumn[e], here[e], here[e])
	}
	asm.ADDQ(operand.U8(vectorBytes), block)
	asm.CMPQ(block, last)
	asm.JBE(label("block"))

	asm.ADDQ(operand.U8(vectorBytes), y)
	asm.CMPQ(y, y1)
	asm.JBE(label("row"))
}

func (s *scanner) write(block gp, w, passes vec) {
	depths, ids := tileField(s.tile, "Depth").Idx(block, 1), tileField(s.tile, "IDs").Idx(block, 1)
	asm.VMOVDQU(choose(passes, w, load(depths)), depths)
	asm.VMOVDQU(choose(passes, splat(s.id), load(ids)), ids)
	asm.VPOR(passes, s.shown, s.shown)
}

// listedPlace and listedDepths return the two parts of entry i of Cut's list. The sign of a depth
// is set where the pixel has failed. To index the depths, i counts in fours.
func (s *scanner) listedPlace(i gp) mem {
	return tileField(s.tile, "Scratch").Offset(tileBytes).Idx(i, 1)
}
func (s *scanner) listedDepths(i gp) mem { return tileField(s.tile, "Scratch").Idx(i, vectorBytes/4) }

func (s *scanner) list(block gp, w, passes vec) {
	asm.MOVL(block.As32(), s.listedPlace(s.listed))
	asm.VMOVDQU(or(w, apply3(asm.VPANDN, passes, ints(-1<<31))), s.listedDepths(s.listed))
	some := signs(passes)
	asm.ADDL(operand.U32(0xFF), some.As32())
	asm.SHRL(operand.U8(8), some.As32())
	asm.LEAQ(mem{Base: s.listed, Index: some, Scale: 4}, s.listed)
}

// punch writes the listed pixels that are not in a hole.
func (s *scanner) punch(triangle reg.Register) {
	asm.TESTL(s.listed.As32(), s.listed.As32())
	asm.JZ(label("skip"))
	settings, mask := pointer("s"), load32(field[kernel.Triangle](triangle, "Mask"))
	asm.IMUL3Q(sizeOf[kernel.Level](), mask, mask)
	asm.ADDQ(field[kernel.Shading](settings, "Levels"), mask)
	bits := load32(field[kernel.Level](mask, "Base"))
	asm.SHLQ(operand.U8(2), bits)
	asm.ADDQ(field[kernel.Shading](settings, "Texels"), bits)
	layout := func(name string) vec { return splat(field[kernel.Level](mask, name)) }
	columns, rows := address(columnTable()), address(rowTable())
	s.shown = zero()

	asm.Label("punch")
	asm.SUBQ(operand.U8(4), s.listed)
	block, w := load32(s.listedPlace(s.listed)), load(s.listedDepths(s.listed))
	column, row := copyOf(block), copyOf(block)
	asm.ANDL(operand.U32(rowBytes-1), column.As32())
	asm.SHRL(operand.U8(4), row.As32())
	asm.ANDL(operand.I8(-vectorBytes), row.As32())
	x, y, depth := load(mem{Base: columns}.Idx(column, 1)), load(mem{Base: rows}.Idx(row, 1)), reciprocal(w)
	place := func(name string) vec {
		value := add(add(s.plane("Origin."+name), mul(s.plane("Down."+name), y)), mul(s.plane("Right."+name), x))
		return toInt(mul(mul(value, depth), layout("Scale"+name)))
	}
	bit := texelOffset(place("U"), place("V"), layout("LastX"), layout("StepX"))
	word := gather(bits, right(bit, 5), apply3(asm.VPXOR, w, ints(-1)))
	s.write(block, w, apply(asm.VPSLLVD, word, and(bit, ints(31))))
	asm.TESTL(s.listed.As32(), s.listed.As32())
	asm.JNZ(label("punch"))
}
