package main

import "github.com/cycad-engine/cycad/systems/render/internal/kernel"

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
	arguments := []string{"t", "vertices", "triangles", "faces", "count", "s"} // each takes as many as it needs
	function([]string{"RasterOpaque", "RasterAlphaTested", "RasterTerrain"}[style], arguments...)
	tile, triangle := pointer("t"), base("triangles")
	id, left := local(8), local(8)
	if style != terrain {
		store64(pointer("count"), id)
	}
	store64(length("triangles"), left)
	jump("test")

	label("triangle")
	prefetch(triangle, left)
	s := &scanner{setup: prepare(tile, base("vertices"), triangle, "skip"), id: id}
	if style == terrain {
		s.face = address(tileField(tile, "Scratch"))
		toRight, toDown := s.planes(s.face)
		s.storeSlope(triangle, toRight, toDown)
		s.scan(s.write)
	} else {
		s.drawFace(triangle, style)
	}

	label("skip")
	advance(triangle, sizeOf[kernel.Triangle]())
	label("test")
	remaining := minus(copyOf(left), 1)
	store64(remaining, left)
	jumpIf(remaining, notBelow, 0, "triangle")
	if style == terrain {
		finish()
	} else {
		finishWith(copyOf(id))
	}
}

// prefetch sends for the vertices of a later triangle, which another core may have written.
func prefetch(triangle gp, left mem) {
	const ahead = 2
	later, vertices := address(mem{Base: triangle, Disp: ahead * sizeOf[kernel.Triangle]()}), base("vertices")
	target.prefetch(mem{Base: later, Disp: 2 * cacheLine})
	later = pick(copyOf(left), below, ahead, triangle, later)
	for _, corner := range []string{"A", "B", "C"} {
		target.prefetch(mem{Base: vertices}.Idx(shiftLeft(load32(field[kernel.Triangle](later, corner)), shiftFor[kernel.Vertex]()), 1))
	}
}

// storeSlope sets the id of a triangle of terrain from its planes' steps.
func (s *scanner) storeSlope(triangle gp, toRight, toDown vec) {
	const w, marks = 2, kernel.Sheer | kernel.AlongY
	steepest := or(and(maxInt(magnitude(toRight), magnitude(toDown)), ints(^marks)), ints(-1<<31))
	steepest = or(steepest, and(splat(field[kernel.Triangle](triangle, "Material")), ints(marks)))
	store32(target.lane(steepest, w), s.id)
}

// drawFace writes the next face, and keeps it if the triangle shows.
func (s *scanner) drawFace(triangle gp, style style) {
	s.face = plus(times(copyOf(s.id), sizeOf[kernel.Face]()), base("faces"))
	s.planes(s.face)
	store32(load32(field[kernel.Triangle](triangle, "Material")), field[kernel.Face](s.face, "Origin.Material"))
	s.stipple = leftBy(splat(field[kernel.Triangle](triangle, "Stipple")), byLane(1, func(lane int) uint32 { return uint32(31 - lane) }))
	if style == alphaTested {
		s.listed = copyOf(0)
		s.scan(s.list)
		s.alphaTest(triangle)
	} else {
		s.shown = variable(zero())
		s.scan(s.write)
	}
	store64(plus(anyNegative(s.shown), s.id), s.id)
}

// anyNegative returns one if some lane of a block is negative, and otherwise zero.
func anyNegative(v vec) gp { return shiftRight(plus(signs(v), allLanes()), kernel.Lanes) }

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

	x0, y0, x1, y1 := s.side(0), s.side(1), s.side(2), s.side(3)
	jumpIf(s.cells, is, 0, "rectangle")
	s.nextBand(x0, y0, x1, y1)

	label("rectangle")
	for i, side := range []gp{x0, y0, x1, y1} {
		assign(side, bitAnd(side, []int{-kernel.BlockWidth, -kernel.BlockHeight}[i%2]))
	}
	start := spill(addInt(mulInt(splat(x0), s.right), mulInt(splat(y0), s.down)))
	var edges [3]vec
	for e := range edges {
		edges[e] = variable(addInt(splat(start.Offset(4*e)), firstBlock[e]))
	}
	s.scanRectangle(x0, y0, x1, y1, edges, nextColumn, nextRow, visit)

	label("bandDone")
	jumpIf(s.cells, isNot, 0, "band")
}

// nextBand takes the first band from cells, and sets the rectangle of it that the triangle may cover.
func (s *scanner) nextBand(x0, y0, x1, y1 gp) {
	var bestOfCells [3]mem // each edge's greatest value in each cell of the first band
	rise := addInt(maxInt(zero(), s.right), maxInt(zero(), s.down))
	best := spill(addInt(subInt(left(rise, 3), rise), s.origin))
	for e := range bestOfCells {
		bestOfCells[e] = spill(addInt(splat(best.Offset(4*e)), mulInt(splat(s.right.Offset(4*e)), cellStarts())))
	}

	label("band")
	// A band's first row of pixels is also the place of its bits in cells.
	assign(y0, bitAnd(lowestBit(s.cells), -kernel.CellSize))
	live := bitAnd(shiftRight(s.cells, y0), 1<<kernel.CellColumns-1)
	assign(s.cells, bitXor(s.cells, shiftLeft(live, y0)))

	drop := spill(mulInt(splat(y0), s.down))
	outside := zero()
	for e := range bestOfCells {
		outside = or(outside, addInt(splat(drop.Offset(4*e)), bestOfCells[e]))
	}
	live = bitAnd(live, bitXor(signs(outside), -1))
	jumpIf(live, is, 0, "bandDone")

	assign(y1, lesserOf(plus(y0, kernel.CellSize-1), s.side(3)))
	assign(y0, greaterOf(y0, s.side(1)))
	assign(x0, greaterOf(shiftLeft(lowestBit(live), 3), s.side(0)))
	assign(x1, lesserOf(plus(shiftLeft(highestBit(live), 3), kernel.CellSize-1), s.side(2)))
}

func (s *scanner) scanRectangle(x0, y, x1, y1 gp, edges [3]vec, nextColumn, nextRow [3]mem, visit visitor) {
	// From here on columns and rows are in bytes of their tables.
	x0, x1, y, y1 = shiftLeft(x0, 3), shiftLeft(x1, 3), shiftLeft(y, 4), shiftLeft(y1, 4)
	slope, nearest := s.plane("Right.W"), load(s.nearest)

	label("row")
	rowW := add(s.plane("Origin.W"), mul(s.plane("Down.W"), mem{Base: address(rowTable())}.Idx(y, 1)))
	block := shiftLeft(y, 4)
	column := minus(address(columnTable()), block) // so that one counter indexes both the tile and the table
	last := address(mem{Base: block}.Idx(x1, 1))
	advance(block, x0)
	var here [3]vec
	for e := range here {
		here[e] = variable(edges[e])
		set(edges[e], addInt(edges[e], nextRow[e]))
	}

	label("block")
	outside := or(or(here[0], here[1]), here[2])
	w := atMost(add(rowW, mul(slope, mem{Base: column}.Idx(block, 1))), nearest)
	depths := load(s.depths(block))
	visit(block, w, depths, without(greater(w, depths), outside))
	for e := range here {
		set(here[e], addInt(here[e], nextColumn[e]))
	}
	advance(block, blockBytes)
	jumpIf(block, upTo, last, "block")

	advance(y, blockBytes)
	jumpIf(y, upTo, y1, "row")
}

func (s *scanner) write(block gp, w, depths, passes vec) {
	s.store(block, w, depths, splat(s.id), passes)
}

// store draws the lanes of a block in which passes is negative.
func (s *scanner) store(block gp, w, depths, id, passes vec) {
	ids := tileField(s.tile, "IDs").Idx(block, 1)
	store(choose(passes, w, depths), s.depths(block))
	store(choose(passes, id, load(ids)), ids)
	if s.shown != nil {
		set(s.shown, or(s.shown, passes))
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
	return tileField(s.tile, "Scratch").Offset(vector*(tileBytes+tileBytes/8)).Idx(i, blockBytes/4)
}

func (s *scanner) listedPlace(i gp) mem { return s.entry(i, listedVectors).Idx(i, 1) }

func (s *scanner) list(block gp, w, _, passes vec) {
	store32(block, s.listedPlace(s.listed))
	store(or(w, without(load(ints(-1<<31)), passes)), s.entry(s.listed, listedDepths))
	assign(s.listed, address(mem{Base: s.listed}.Idx(anyNegative(passes), 4)))
}

// alphaTest writes the listed pixels that are not in a hole.
func (s *scanner) alphaTest(triangle gp) {
	jumpIf(s.listed, is, 0, "skip")
	settings := pointer("s")
	mask := plus(times(load32(field[kernel.Triangle](triangle, "Mask")), sizeOf[kernel.Level]()), field[kernel.Shading](settings, "Levels"))
	bits := plus(shiftLeft(load32(field[kernel.Level](mask, "Base")), 2), field[kernel.Shading](settings, "Texels"))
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
	loop("aim", s.listed, 4, func(i gp) {
		block := load32(s.listedPlace(i))
		row, column := bitAnd(shiftRight(block, 4), -blockBytes), bitAnd(block, rowBytes-1)
		x, y, depth := load(mem{Base: columns}.Idx(column, 1)), load(mem{Base: rows}.Idx(row, 1)), reciprocal(s.entry(i, listedDepths))
		place := func(p [3]vec) vec { return toInt(mul(add(add(p[0], mul(p[1], y)), mul(p[2], x)), depth)) }
		bit := texelOffset(place(planes[0]), place(planes[1]), wrap, steps)
		store(right(bit, 5), s.entry(i, listedWords))
		store(and(bit, ints(31)), s.entry(i, listedBits))
	})
	id := splat(s.id)
	s.shown = variable(zero())
	loop("punch", s.listed, 4, func(i gp) {
		block, w := load32(s.listedPlace(i)), load(s.entry(i, listedDepths))
		solid := leftBy(gather(bits, s.entry(i, listedWords)), s.entry(i, listedBits))
		s.store(block, w, load(s.depths(block)), id, without(solid, w))
	})
}
