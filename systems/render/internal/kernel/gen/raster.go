package main

import "github.com/cycad-engine/cycad/systems/render/internal/kernel"

// A small triangle's box is scanned whole. A larger one is scanned in bands, one row of cells each. Within a band, every block from the first
// cell that may show to the last is tested without a branch. RasterAlphaTested only lists the blocks that pass,
// and looks up their holes in a second loop, so that it pays for no hidden block.

// scanner holds what lasts through one triangle.
type scanner struct {
	*setup
	lane  gp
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
	arguments := []string{"t", "vertices", "packets", "bin", "faces", "count", "s"} // each takes as many as it needs
	if style == terrain {
		arguments = []string{"t", "packets", "bin"}
	}
	function([]string{"RasterOpaque", "RasterAlphaTested", "RasterTerrain"}[style], arguments...)
	s := &scanner{setup: &setup{tile: pointer("t")}, id: local(8)}
	next, end, waiting := local(8), local(8), local(8)
	if style != terrain {
		store64(pointer("count"), s.id)
	}
	store64(base("bin"), next)
	store64(address(mem{Base: base("bin")}.Idx(length("bin"), 4)), end)

	label("packet")
	at := copyOf(next)
	jumpIf(at, notBelow, end, "done")
	store64(plus(at, 4), next)
	prefetchPacket(lesserOf(plus(at, 8), minus(copyOf(end), 4)), style)
	ref := load32(mem{Base: at})
	s.packet = packetOf(ref)
	lanes := bitAnd(bitAnd(bitXor(s.bound(), -1), ref), allLanes())
	jumpIf(lanes, is, 0, "packet")
	lanes = s.testCells(lanes, func(lane gp) {
		for i := 0; i < 3 && style != terrain; i++ { // another core may have written the vertices
			target.prefetch(s.corner(base("vertices"), lane, i))
		}
	})
	jumpIf(lanes, is, 0, "packet")
	store64(lanes, waiting)
	s.prepare()
	var ids mem
	if style == terrain {
		ids = s.terrainIDs()
	}

	label("triangle")
	lanes = copyOf(waiting)
	s.lane = lowestBit(lanes)
	store64(bitAnd(minus(lanes, 1), lanes), waiting)
	if style == terrain {
		store32(load32(s.own(ids)), s.id)
		s.scan(s.write)
	} else {
		s.drawFace(style)
	}

	label("skip")
	jumpIf(copyOf(waiting), isNot, 0, "triangle")
	jump("packet")

	label("done")
	if style == terrain {
		finish()
	} else {
		finishWith(copyOf(s.id))
	}
}

func packetOf(ref gp) gp {
	return plus(times(shiftRight(ref, kernel.Lanes), sizeOf[kernel.Packet]()), base("packets"))
}

// prefetchPacket sends for the packet that a later ref names.
func prefetchPacket(ref gp, style style) {
	packet := packetOf(load32(mem{Base: ref}))
	end := sizeOf[kernel.Packet]()
	if style == terrain {
		end = field[kernel.Packet](packet, "Corners").Disp
	}
	for at := 0; at < end; at += cacheLine {
		target.prefetch(mem{Base: packet, Disp: at})
	}
}

// own returns the place of the triangle's lane of a vector.
func (s *scanner) own(of mem) mem { return of.Idx(s.lane, 4) }

// drawFace draws a triangle, and adds its face if it shows.
func (s *scanner) drawFace(style style) {
	s.stipple = leftBy(splat(field[kernel.Packet](s.packet, "Stipple")), byLane(1, func(lane int) uint32 { return uint32(31 - lane) }))
	if style == alphaTested {
		s.listed = copyOf(0)
		s.scan(s.list)
		jumpIf(s.listed, is, 0, "skip")
		s.alphaTest(s.writeFace())
	} else {
		s.shown = variable(zero())
		s.scan(s.write)
		jumpIf(signs(s.shown), is, 0, "skip")
		s.writeFace()
	}
	store64(plus(isSome(signs(s.shown)), s.id), s.id)
}

// writeFace writes the next face, and returns its place.
func (s *scanner) writeFace() (face gp) {
	face, vertices := plus(times(copyOf(s.id), sizeOf[kernel.Face]()), base("faces")), base("vertices")
	values := func(corner int) vec { return floatsOf(s.corner(vertices, s.lane, corner)) }
	a := values(0)
	toB, toC := sub(values(1), a), sub(values(2), a)
	for term, name := range planeNames {
		plane := add(mul(toB, splat(s.own(s.weights[term][0]))), mul(toC, splat(s.own(s.weights[term][1]))))
		if term == 0 {
			plane = add(plane, a)
		}
		store(plane, field[kernel.Face](face, name))
	}
	store32(load32(field[kernel.Packet](s.packet, "Material")), field[kernel.Face](face, "Origin.Material"))
	return face
}

// visitor is given a block's place in the tile's arrays, the triangle's depths and the tile's, and a mask of those that pass.
type visitor func(block gp, w, depths, passes vec)

func (s *scanner) side(i int) gp { return load32(s.own(s.box[i])) }

func (s *scanner) scan(visit visitor) {
	var stipple mem
	if s.stipple != nil {
		stipple = spill(s.stipple)
	}
	x0, y0, x1, y1 := s.side(0), s.side(1), s.side(2), s.side(3)
	cells := copyOf(0)
	jumpIf(load32(s.own(s.size)), below, smallTriangle, "rectangle")
	assign(cells, load32(s.own(s.cells)))
	s.nextBand(cells, x0, y0, x1, y1)

	label("rectangle")
	assign(x0, bitAnd(x0, -kernel.BlockWidth))
	assign(y0, bitAnd(y0, -kernel.BlockHeight))
	x := addInt(splat(x0), byLane(1, func(lane int) uint32 { return uint32(lane % kernel.BlockWidth) }))
	y := addInt(splat(y0), byLane(1, func(lane int) uint32 { return uint32(lane / kernel.BlockWidth) }))
	var edges corners
	var nextColumn, nextRow [3]mem
	for e := range edges {
		toRight, toDown := splat(s.own(s.right[e])), splat(s.own(s.down[e]))
		origin := splat(s.own(s.origin[e]))
		if e == 0 && s.stipple != nil { // so far outside that no step brings them in
			origin = choose(load(stipple), ints(-kernel.EdgeLimit), origin)
		}
		edges[e] = variable(addInt(addInt(origin, mulInt(toRight, x)), mulInt(toDown, y)))
		nextColumn[e], nextRow[e] = spill(left(toRight, 2)), spill(left(toDown, 1))
	}
	s.scanRectangle(x0, y0, x1, y1, edges, nextColumn, nextRow, visit)

	label("bandDone")
	jumpIf(cells, isNot, 0, "band")
}

func cellStarts() mem {
	return byLane(1, func(lane int) uint32 { return uint32(lane * kernel.CellSize) })
}

// nextBand takes the first band from cells, and sets the rectangle of it that the triangle may cover.
func (s *scanner) nextBand(cells, x0, y0, x1, y1 gp) {
	var bestOfCells [3]mem // each edge's greatest value in each cell of the first band
	for e := range bestOfCells {
		toRight := splat(s.own(s.right[e]))
		rise := addInt(maxInt(toRight, ints(0)), maxInt(splat(s.own(s.down[e])), ints(0)))
		best := addInt(subInt(left(rise, 3), rise), splat(s.own(s.origin[e])))
		bestOfCells[e] = spill(addInt(best, mulInt(toRight, cellStarts())))
	}

	label("band")
	assign(y0, bitAnd(lowestBit(cells), -kernel.CellSize))
	live := bitAnd(shiftRight(cells, y0), 1<<kernel.CellColumns-1)
	assign(cells, bitXor(cells, shiftLeft(live, y0)))

	outside, drop := zero(), splat(y0)
	for e := range bestOfCells {
		outside = or(outside, addInt(mulInt(splat(s.own(s.down[e])), drop), bestOfCells[e]))
	}
	live = bitAnd(live, bitXor(signs(outside), -1))
	jumpIf(live, is, 0, "bandDone")

	assign(y1, lesserOf(plus(y0, kernel.CellSize-1), s.side(3)))
	assign(y0, greaterOf(y0, s.side(1)))
	assign(x0, greaterOf(shiftLeft(lowestBit(live), 3), s.side(0)))
	assign(x1, lesserOf(plus(shiftLeft(highestBit(live), 3), kernel.CellSize-1), s.side(2)))
}

func (s *scanner) scanRectangle(x0, y, x1, y1 gp, edges corners, nextColumn, nextRow [3]mem, visit visitor) {
	// From here on columns and rows are in bytes of their tables.
	x0, x1, y, y1 = shiftLeft(x0, 3), shiftLeft(x1, 3), shiftLeft(y, 4), shiftLeft(y1, 4)
	slope, nearest := splat(s.own(s.plane[1])), splat(s.own(s.nearest))

	label("row")
	rowW := add(splat(s.own(s.plane[0])), mul(splat(s.own(s.plane[2])), mem{Base: address(rowTable())}.Idx(y, 1)))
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
	assign(s.listed, address(mem{Base: s.listed}.Idx(isSome(signs(passes)), 4)))
}

// alphaTest writes the listed pixels that are not in a hole.
func (s *scanner) alphaTest(face gp) {
	settings := pointer("s")
	mask := plus(times(load32(s.own(field[kernel.Packet](s.packet, "Masks"))), sizeOf[kernel.Level]()), field[kernel.Shading](settings, "Levels"))
	bits := plus(shiftLeft(load32(field[kernel.Level](mask, "Base")), 2), field[kernel.Shading](settings, "Texels"))
	layout := func(name string) vec { return splat(field[kernel.Level](mask, name)) }
	// A mask's scale is a power of two, so it changes no rounding to apply it to the planes.
	var planes [2][3]vec
	for i, name := range []string{"U", "V"} {
		scale := layout("Scale" + name)
		for k, term := range []string{"Origin.", "Down.", "Right."} {
			planes[i][k] = mul(splat(field[kernel.Face](face, term+name)), scale)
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
