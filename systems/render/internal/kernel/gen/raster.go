package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

// A small triangle's box is scanned whole. A larger one is scanned in bands, one row of cells each. Within a band, every block from the first
// cell that may show to the last is tested without a branch. RasterAlphaTested only lists the blocks that pass,
// and looks up their holes in a second loop, so that it pays for no hidden block.

// scanner holds what lasts through one triangle.
type scanner struct {
	*setup
	face  gp
	id    mem
	shown vec // negative in a lane that has been written
	// listed is the number of blocks in RasterAlphaTested's list.
	listed gp
	// stipple is negative in the lanes that are left undrawn, or nil if there are none.
	stipple vec
}

// style is one of the three kernels that draw triangles.
type style int

const (
	opaque style = iota
	alphaTested
	terrain
)

func raster(style style) {
	function([]string{"rasterOpaqueAVX2", "rasterAlphaTestedAVX2", "rasterTerrainAVX2"}[style], []string{
		"func(t *byte, vertices, triangles, faces []byte, count int) int",
		"func(t *byte, vertices, triangles, faces []byte, count int, s *byte) int",
		"func(t *byte, vertices, triangles []byte)",
	}[style])
	tile, triangle := pointer("t"), base("triangles")
	id, left := asm.AllocLocal(8), asm.AllocLocal(8)
	if style != terrain {
		asm.MOVQ(pointer("count"), id)
	}
	asm.MOVQ(length("triangles"), left)
	asm.JMP(label("test"))

	asm.Label("triangle")
	prefetch(triangle, left)
	s := &scanner{setup: prepare(tile, base("vertices"), triangle, label("skip")), id: id}
	if style == terrain {
		s.face = address(tileField(tile, "Scratch"))
		toRight, toDown := s.planes(s.face)
		s.storeSlope(triangle, toRight, toDown)
		s.scan(s.write)
	} else {
		s.drawFace(triangle, style)
	}

	asm.Label("skip")
	asm.ADDQ(sizeOf[kernel.Triangle](), triangle)
	asm.Label("test")
	asm.DECQ(left)
	asm.JGE(label("triangle"))
	if style != terrain {
		asm.Store(copyOf(id), asm.ReturnIndex(0))
	}
	finish()
}

// prefetch sends for the vertices of a later triangle, which another core may have written.
func prefetch(triangle reg.Register, left mem) {
	const ahead = 2
	later, vertices := address(mem{Base: triangle, Disp: ahead * int(sizeOf[kernel.Triangle]())}), base("vertices")
	asm.PREFETCHT0(mem{Base: later, Disp: 2 * cacheLine})
	asm.CMPQ(left, operand.U8(ahead))
	asm.CMOVQLT(triangle, later)
	for _, corner := range []string{"A", "B", "C"} {
		index := load32(field[kernel.Triangle](later, corner))
		asm.SHLQ(shiftFor[kernel.Vertex](), index)
		asm.PREFETCHT0(mem{Base: vertices}.Idx(index, 1))
	}
}

// storeSlope sets the id of a triangle of terrain from its planes' steps.
func (s *scanner) storeSlope(triangle reg.Register, toRight, toDown vec) {
	const w, marks = 2, kernel.Sheer | kernel.AlongY
	steepest := or(and(maxInt(magnitude(toRight), magnitude(toDown)), ints(^marks)), ints(-1<<31))
	steepest = or(steepest, and(splat(field[kernel.Triangle](triangle, "Material")), ints(marks)))
	asm.VPEXTRD(operand.U8(w), steepest.AsX(), s.id)
}

// drawFace writes the next face, and keeps it if the triangle shows.
func (s *scanner) drawFace(triangle reg.Register, style style) {
	s.face = asm.GP64()
	asm.IMUL3Q(sizeOf[kernel.Face](), s.id, s.face)
	asm.ADDQ(base("faces"), s.face)
	s.planes(s.face)
	asm.MOVL(load32(field[kernel.Triangle](triangle, "Material")).As32(), field[kernel.Face](s.face, "Origin.Material"))
	s.stipple = apply(asm.VPSLLVD, splat(field[kernel.Triangle](triangle, "Stipple")), byLane(1, func(lane int) uint32 { return uint32(31 - lane) }))
	if style == alphaTested {
		s.listed = asm.GP64()
		asm.XORL(s.listed.As32(), s.listed.As32())
		s.scan(s.list)
		s.alphaTest(triangle)
	} else {
		s.shown = zero()
		s.scan(s.write)
	}
	asm.CMPL(signs(s.shown).As32(), operand.U8(1))
	asm.SBBQ(operand.I8(-1), s.id) // adds one unless no sign was set
}

func (s *scanner) plane(path string) vec { return splat(field[kernel.Face](s.face, path)) }

// visitor is given a block's place in the tile's arrays, the triangle's depths and the tile's, and a mask of those that pass.
type visitor func(block gp, w, depths, passes vec)

func (s *scanner) scan(visit visitor) {
	var firstBlock, nextColumn, nextRow [3]mem
	for e := range 3 {
		toRight, toDown := splat(s.right.Offset(4*e)), splat(s.down.Offset(4*e))
		columns := mulInt(toRight, byLane(1, func(lane int) uint32 { return uint32(lane % kernel.BlockWidth) }))
		rows := and(toDown, byLane(1, func(lane int) uint32 { return uint32(-(lane / kernel.BlockWidth)) }))
		first := addInt(addInt(splat(s.origin.Offset(4*e)), rows), columns)
		if e == 0 && s.stipple != nil { // so far outside that no step brings them in
			first = choose(s.stipple, ints(-kernel.EdgeLimit), first)
		}
		firstBlock[e] = spill(first)
	}
	columnSteps, rowSteps := spill(left(load(s.right), 2)), spill(left(load(s.down), 1))
	for e := range 3 {
		nextColumn[e], nextRow[e] = spill(splat(columnSteps.Offset(4*e))), spill(splat(rowSteps.Offset(4*e)))
	}

	x0, y0, x1, y1 := load32(s.box), load32(s.box.Offset(4)), load32(s.box.Offset(8)), load32(s.box.Offset(12))
	asm.TESTL(s.cells.As32(), s.cells.As32())
	asm.JZ(label("rectangle"))
	s.nextBand(x0, y0, x1, y1)

	asm.Label("rectangle")
	for i, side := range []gp{x0, y0, x1, y1} {
		asm.ANDL(operand.I8([]int8{-kernel.BlockWidth, -kernel.BlockHeight}[i%2]), side.As32())
	}
	start := spill(addInt(mulInt(broadcast(x0), s.right), mulInt(broadcast(y0), s.down)))
	var edges [3]vec
	for e := range edges {
		edges[e] = addInt(splat(start.Offset(4*e)), firstBlock[e])
	}
	s.scanRectangle(x0, y0, x1, y1, edges, nextColumn, nextRow, visit)

	asm.Label("bandDone")
	asm.TESTL(s.cells.As32(), s.cells.As32())
	asm.JNZ(label("band"))
}

// nextBand takes the first band from cells, and sets the rectangle of it that the triangle may cover.
func (s *scanner) nextBand(x0, y0, x1, y1 gp) {
	var bestOfCells [3]mem // each edge's greatest value in each cell of the first band
	rise := addInt(maxInt(zero(), s.right), maxInt(zero(), s.down))
	best := spill(addInt(subInt(left(rise, 3), rise), s.origin))
	for e := range bestOfCells {
		bestOfCells[e] = spill(addInt(splat(best.Offset(4*e)), mulInt(splat(s.right.Offset(4*e)), cellStarts())))
	}

	asm.Label("band")
	// A band's first row of pixels is also the place of its bits in cells.
	asm.BSFL(s.cells.As32(), y0.As32())
	asm.ANDL(operand.U32(0xF8), y0.As32())
	asm.MOVL(y0.As32(), reg.ECX)
	live := copyOf(s.cells)
	asm.SHRL(reg.CL, live.As32())
	asm.ANDL(operand.U32(0xFF), live.As32())
	taken := copyOf(live)
	asm.SHLL(reg.CL, taken.As32())
	asm.XORL(taken.As32(), s.cells.As32())

	drop := spill(mulInt(broadcast(y0), s.down))
	outside := zero()
	for e := range bestOfCells {
		outside = or(outside, addInt(splat(drop.Offset(4*e)), bestOfCells[e]))
	}
	missed := signs(outside)
	asm.NOTL(missed.As32())
	asm.ANDL(missed.As32(), live.As32())
	asm.JZ(label("bandDone"))

	asm.LEAQ(mem{Base: y0, Disp: kernel.CellSize - 1}, y1)
	asm.BSFL(live.As32(), x0.As32())
	asm.BSRL(live.As32(), x1.As32())
	asm.SHLL(operand.U8(3), x0.As32())
	asm.SHLL(operand.U8(3), x1.As32())
	asm.ORL(operand.U8(kernel.CellSize-1), x1.As32())
	s.clipToBox(x0, y0, x1, y1)
}

func broadcast(r gp) vec {
	x := asm.XMM()
	asm.VMOVD(r.As32(), x)
	return splat(x)
}

// clipToBox narrows a rectangle of pixels to the triangle's box.
func (s *scanner) clipToBox(x0, y0, x1, y1 gp) {
	for i, side := range []gp{x0, y0, x1, y1} {
		limit := s.box.Offset(4 * i)
		asm.CMPL(side.As32(), limit)
		if i < 2 {
			asm.CMOVLLT(limit, side.As32())
		} else {
			asm.CMOVLGT(limit, side.As32())
		}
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
	depths := load(s.depths(block))
	visit(block, w, depths, without(compare(w, greaterThan, depths), outside))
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

func (s *scanner) write(block gp, w, depths, passes vec) {
	s.store(block, w, depths, splat(s.id), passes)
}

// store draws the lanes of a block in which passes is negative.
func (s *scanner) store(block gp, w, depths, id, passes vec) {
	ids := tileField(s.tile, "IDs").Idx(block, 1)
	asm.VMOVDQU(choose(passes, w, depths), s.depths(block))
	asm.VMOVDQU(choose(passes, id, load(ids)), ids)
	if s.shown != nil {
		asm.VPOR(passes, s.shown, s.shown)
	}
}

func (s *scanner) depths(block gp) mem { return tileField(s.tile, "Depth").Idx(block, 1) }

// The vectors of an entry in RasterAlphaTested's list.
const (
	listedDepths = iota // with the sign set where the pixel has failed
	listedWords         // the word of the mask that holds each pixel,
	listedBits          // and the bit in that
	listedVectors
)

// entry returns a vector of an entry in RasterAlphaTested's list, and listedPlace its block. Entries are counted in fours.
func (s *scanner) entry(i gp, vector int) mem {
	return tileField(s.tile, "Scratch").Offset(vector*(tileBytes+tileBytes/8)).Idx(i, vectorBytes/4)
}

func (s *scanner) listedPlace(i gp) mem { return s.entry(i, listedVectors).Idx(i, 1) }

func (s *scanner) list(block gp, w, _, passes vec) {
	asm.MOVL(block.As32(), s.listedPlace(s.listed))
	asm.VMOVDQU(or(w, apply3(asm.VPANDN, passes, ints(-1<<31))), s.entry(s.listed, listedDepths))
	some := signs(passes)
	asm.ADDL(operand.U32(0xFF), some.As32())
	asm.SHRL(operand.U8(8), some.As32())
	asm.LEAQ(mem{Base: s.listed, Index: some, Scale: 4}, s.listed)
}

// alphaTest writes the listed pixels that are not in a hole.
func (s *scanner) alphaTest(triangle reg.Register) {
	asm.TESTL(s.listed.As32(), s.listed.As32())
	asm.JZ(label("skip"))
	settings, mask := pointer("s"), load32(field[kernel.Triangle](triangle, "Mask"))
	asm.IMUL3Q(sizeOf[kernel.Level](), mask, mask)
	asm.ADDQ(field[kernel.Shading](settings, "Levels"), mask)
	bits := load32(field[kernel.Level](mask, "Base"))
	asm.SHLQ(operand.U8(2), bits)
	asm.ADDQ(field[kernel.Shading](settings, "Texels"), bits)
	layout := func(name string) vec { return splat(field[kernel.Level](mask, name)) }
	// A mask's scale is a power of two, so it changes no rounding to apply it to the planes.
	var planes [2][3]vec
	for i, name := range []string{"U", "V"} {
		scale := layout("Scale" + name)
		for k, term := range []string{"Origin.", "Down.", "Right."} {
			planes[i][k] = mul(s.plane(term+name), scale)
		}
	}
	wrap, steps := layout("LastX"), layout("StepX")
	columns, rows := address(columnTable()), address(rowTable())

	// Two short loops overlap their rounds better than one long one.
	eachListed := func(name string, body func(i gp)) {
		i := asm.GP64()
		asm.XORL(i.As32(), i.As32())
		asm.Label(name)
		body(i)
		asm.ADDQ(operand.U8(4), i)
		asm.CMPQ(i, s.listed)
		asm.JB(label(name))
	}
	eachListed("aim", func(i gp) {
		column := load32(s.listedPlace(i))
		row := copyOf(column)
		asm.ANDL(operand.U32(rowBytes-1), column.As32())
		asm.SHRL(operand.U8(4), row.As32())
		asm.ANDL(operand.I8(-vectorBytes), row.As32())
		x, y, depth := load(mem{Base: columns}.Idx(column, 1)), load(mem{Base: rows}.Idx(row, 1)), reciprocal(s.entry(i, listedDepths))
		place := func(p [3]vec) vec { return toInt(mul(add(add(p[0], mul(p[1], y)), mul(p[2], x)), depth)) }
		bit := texelOffset(place(planes[0]), place(planes[1]), wrap, steps)
		asm.VMOVDQU(right(bit, 5), s.entry(i, listedWords))
		asm.VMOVDQU(and(bit, ints(31)), s.entry(i, listedBits))
	})
	id := splat(s.id)
	s.shown = zero()
	eachListed("punch", func(i gp) {
		block, w := load32(s.listedPlace(i)), load(s.entry(i, listedDepths))
		solid := apply(asm.VPSLLVD, gather(bits, s.entry(i, listedWords)), s.entry(i, listedBits))
		s.store(block, w, load(s.depths(block)), id, without(solid, w))
	})
}
