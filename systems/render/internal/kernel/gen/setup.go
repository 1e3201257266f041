package main

import "github.com/cycad-engine/cycad/systems/render/internal/kernel"

// smallTriangle is the width plus height, in pixels, below which bands cost more than they save.
const smallTriangle = 24

// setup is a packet made ready for one tile, all its triangles at once. It lies on the stack, from where
// one triangle's value is broadcast at the cost of a load.
type setup struct {
	tile, packet gp
	// box holds the first column and row, then the last.
	box [4]mem
	// right, down and origin hold the terms of the three edges.
	right, down, origin [3]mem
	nearest             mem
	// cells has a bit for each cell of the box that passes the hierarchical Z test.
	cells mem
	// size is the box's width plus its height.
	size mem
	// weights are those of the second and third corners, and plane that of W, in the order of planeNames.
	weights [3][2]mem
	plane   [3]mem
}

// planeNames are the terms of a face.
var planeNames = [...]string{"Origin", "Right", "Down"}

func quad(a, b, c, d int32) mem {
	return byLane(1, func(lane int) uint32 { return uint32([]int32{a, b, c, d}[lane%4]) })
}

// places returns the corners' positions from the tile's first pixel.
func (s *setup) places(axis string) (c corners) {
	first := splat(tileField(s.tile, axis))
	for i := range c {
		c[i] = subInt(load(packetField(s.packet, axis, i)), first)
	}
	return c
}

// bound finds the boxes, and returns the lanes whose boxes hold no pixel.
func (s *setup) bound() (empty gp) {
	span := func(places corners, last int32) (from, to vec) {
		from = maxInt(rightSigned(addInt(places.least(), ints(kernel.Subpixels-1)), kernel.SubpixelBits), ints(0))
		return from, minInt(rightSigned(places.most(), kernel.SubpixelBits), ints(last))
	}
	x0, x1 := span(s.places("X"), kernel.TileWidth-1)
	y0, y1 := span(s.places("Y"), kernel.TileHeight-1)
	width, height := subInt(x1, x0), subInt(y1, y0)
	s.box, s.size = [4]mem{spill(x0), spill(y0), spill(x1), spill(y1)}, spill(addInt(width, height))

	// A band's first row of pixels is also the place of its bits.
	const cellBits, eachBand = 3, 0x01010101
	cell := func(x vec) vec { return right(and(x, ints(kernel.TileWidth-1)), cellBits) }
	band := func(y vec) vec { return and(y, ints(kernel.TileHeight-kernel.CellSize)) }
	columns := subInt(leftBy(load(ints(2)), cell(x1)), leftBy(load(ints(1)), cell(x0)))
	bands := subInt(leftBy(load(ints(1<<kernel.CellColumns)), band(y1)), leftBy(load(ints(1)), band(y0)))
	s.cells = spill(mulInt(columns, and(bands, ints(eachBand))))

	w := packetCorners(s.packet, "W")
	s.nearest = spill(atLeast(atLeast(w[0], w[1]), w[2]))
	return signs(or(width, height))
}

// testCells is setup.mayShow for some lanes. It returns those that pass.
func (s *setup) testCells(lanes gp, each func(lane gp)) (passed gp) {
	passed = copyOf(0)
	var farthest [kernel.CellRows]vec
	for band := range farthest {
		farthest[band] = load(tileField(s.tile, "HiZ").Offset(band * blockBytes))
	}
	label("cells")
	lane := lowestBit(lanes)
	nearest := splat(s.nearest.Idx(lane, 4))
	cells := signs(greater(nearest, farthest[0]))
	for band := 1; band < kernel.CellRows; band++ {
		cells = bitOr(cells, shiftLeft(signs(greater(nearest, farthest[band])), band*kernel.CellColumns))
	}
	slot := s.cells.Idx(lane, 4)
	cells = bitAnd(cells, load32(slot))
	store32(cells, slot)
	rest := bitAnd(minus(lanes, 1), lanes)
	assign(passed, pick(cells, is, 0, passed, bitOr(passed, bitXor(lanes, rest))))
	each(lane)
	assign(lanes, rest)
	jumpIf(lanes, isNot, 0, "cells")
	return passed
}

// prepare is the rest of setup.prepare, as far as the plane of W.
func (s *setup) prepare() {
	xs, ys := s.places("X"), s.places("Y")
	var biases [3]mem
	var across, down [3]mem
	for e := range xs {
		toRight, toDown := subInt(ys[e], ys[(e+1)%3]), subInt(xs[(e+1)%3], xs[e])
		s.right[e], s.down[e] = spill(toRight), spill(toDown)
		biases[e] = spill(greaterInt(load(ints(1)), subInt(toRight, greaterInt(toDown, ints(0)))))
		across[e], down[e] = spill(xs[e]), spill(ys[e])
		s.origin[e] = local(blockBytes)
	}
	// The edges at the tile's first pixel are exact as doubles, of which a vector holds half as many.
	var halves [2][3]vec // the first and last edges, and the sum of all three, as floats
	for half := range halves {
		double := func(from mem) vec { return intToDouble(splatFour(from.Offset(half * blockBytes / 2))) }
		var x, y, exact corners
		for i := range x {
			x[i], y[i] = double(across[i]), double(down[i])
		}
		for e := range exact {
			exact[e] = sub64(mul64(x[e], y[(e+1)%3]), mul64(y[e], x[(e+1)%3]))
			origin := mul64(add64(exact[e], double(biases[e])), doubles(1.0/kernel.Subpixels))
			origin = max64(min64(floor64(origin), doubles(kernel.EdgeLimit)), doubles(-kernel.EdgeLimit))
			target.storeHalf(doubleToInt(origin), 0, s.origin[e].Offset(half*blockBytes/2))
		}
		halves[half] = [3]vec{doubleToFloat(exact[0]), doubleToFloat(exact[2]), doubleToFloat(add64(add64(exact[0], exact[1]), exact[2]))}
	}
	whole := func(i int) vec { return lowHalves(halves[0][i], halves[1][i]) }
	scale := reciprocal(whole(2))
	step := mul(scale, floats(kernel.Subpixels))
	stepOf := func(edge mem) vec { return mul(toFloat(load(edge)), step) }

	w := packetCorners(s.packet, "W")
	toB, toC := sub(w[1], w[0]), sub(w[2], w[0])
	for term, weights := range [][2]vec{
		{mul(whole(1), scale), mul(whole(0), scale)}, {stepOf(s.right[2]), stepOf(s.right[0])}, {stepOf(s.down[2]), stepOf(s.down[0])},
	} {
		s.weights[term] = [2]mem{spill(weights[0]), spill(weights[1])}
		depth := add(mul(toB, weights[0]), mul(toC, weights[1]))
		if term == 0 {
			depth = add(depth, w[0])
		}
		s.plane[term] = spill(depth)
	}
}

// terrainIDs returns the place of the id of each triangle of terrain.
func (s *setup) terrainIDs() mem {
	const marks = kernel.Sheer | kernel.AlongY
	steepest := or(and(maxInt(magnitude(load(s.plane[1])), magnitude(load(s.plane[2]))), ints(^marks)), ints(-1<<31))
	return spill(or(steepest, and(splat(field[kernel.Packet](s.packet, "Material")), ints(marks))))
}

// corner returns the place of a corner's vertex.
func (s *setup) corner(vertices, lane gp, i int) mem {
	return mem{Base: vertices}.Idx(shiftLeft(load32(packetField(s.packet, "Corners", i).Idx(lane, 4)), shiftFor[kernel.Vertex]()), 1)
}

// floatsOf loads a Vertex or a Plane without its first two lanes. Taken as floats, those would be
// denormal, and slow the arithmetic down.
func floatsOf(from mem) vec {
	return target.blend(0xFC, from, zero())
}
