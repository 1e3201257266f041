package main

import "github.com/cycad-engine/cycad/systems/render/internal/kernel"

// smallTriangle is the width plus height, in pixels, below which bands cost more than they save.
const smallTriangle = 24

// setup is a triangle made ready for one tile. Most of it is on the stack, from where a value
// is broadcast at the cost of a load.
type setup struct {
	tile    gp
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
func prepare(tile, vertices, triangle gp, skip string) *setup {
	s := &setup{tile: tile}
	var places [3]vec // x, y, x, y
	first := splatTwo(tileField(tile, "X"))
	for i, name := range []string{"A", "B", "C"} {
		s.corners[i] = plus(shiftLeft(load32(field[kernel.Triangle](triangle, name)), shiftFor[kernel.Vertex]()), vertices)
		places[i] = subInt(splatTwo(mem{Base: s.corners[i]}), first)
	}
	s.bound(places, skip)
	s.testCells(skip)
	s.exact = s.edges(places)
	return s
}

func (s *setup) bound(places [3]vec, skip string) {
	least := minInt(minInt(places[0], places[1]), places[2])
	box := target.blend(0xCC, maxInt(maxInt(places[0], places[1]), places[2]), addInt(least, ints(kernel.Subpixels-1)))
	const far = 1 << 30
	box = maxInt(rightSigned(box, kernel.SubpixelBits), quad(0, 0, -far, -far))
	box = minInt(box, quad(far, far, kernel.TileWidth-1, kernel.TileHeight-1))
	jumpIf(bitAnd(signs(subInt(reorder(box, 2, 3, 0, 1), box)), 3), isNot, 0, skip)
	s.box = spill(box)
}

func cellStarts() mem {
	return byLane(1, func(lane int) uint32 { return uint32(lane * kernel.CellSize) })
}

func (s *setup) testCells(skip string) {
	w := func(corner int) vec { return splat(field[kernel.Vertex](s.corners[corner], "W")) }
	nearest := atLeast(atLeast(w(0), w(1)), w(2))
	s.nearest = spill(nearest)
	side := func(i int) vec { return splat(s.box.Offset(4 * i)) }
	// A lane is negative where its cell is wholly before or after the box.
	misses := func(first, last vec) vec {
		return or(subInt(addInt(load(cellStarts()), ints(kernel.CellSize-1)), first), subInt(last, cellStarts()))
	}
	columns := misses(side(0), side(2))
	rows := misses(side(1), side(3))
	rows = lowHalves(rows, rows)
	inBand := func(band int) gp {
		outside := or(columns, reorder(rows, band, band, band, band))
		return signs(without(greater(nearest, tileField(s.tile, "HiZ").Offset(band*blockBytes)), outside))
	}
	cells := inBand(0)
	for band := 1; band < kernel.CellRows; band++ {
		cells = bitOr(cells, shiftLeft(inBand(band), band*kernel.CellColumns))
	}
	jumpIf(cells, is, 0, skip)

	size := minus(minus(plus(s.side(2), s.side(3)), s.side(0)), s.side(1))
	s.cells = pick(size, below, smallTriangle, copyOf(0), cells)
}

func (s *setup) side(i int) gp { return load32(s.box.Offset(4 * i)) }

// edges returns the exact value of each edge at the tile's first pixel, as doubles.
func (s *setup) edges(places [3]vec) vec {
	ab, cc := zipLow(places[0], places[1]), zipLow(places[2], places[2])
	xs, ys := zipLow64(ab, cc), zipHigh64(ab, cc)                      // of a, b, c, c
	nextXs, nextYs := reorder(xs, 1, 2, 0, 2), reorder(ys, 1, 2, 0, 2) // of b, c, a, c
	toRight, toDown := subInt(ys, nextYs), subInt(nextXs, xs)
	s.right, s.down = spill(toRight), spill(toDown)

	exact := sub64(mul64(intToDouble(xs), intToDouble(nextYs)), mul64(intToDouble(ys), intToDouble(nextXs)))
	bias := greaterInt(load(ints(1)), subInt(toRight, greaterInt(toDown, ints(0))))
	origin := mul64(add64(exact, intToDouble(bias)), doubles(1.0/kernel.Subpixels))
	origin = max64(min64(floor64(origin), doubles(kernel.EdgeLimit)), doubles(-kernel.EdgeLimit))
	s.origin = spill(doubleToInt(origin))
	return exact
}

// planes writes a face's planes, and returns its steps.
func (s *setup) planes(face gp) (toRight, toDown vec) {
	sum := add64(s.exact, swapHalves(s.exact))
	scale := reciprocal(splat(doubleToFloat(add64(sum, reorder(sum, 2, 3, 0, 1)))))
	step := mul(scale, floats(kernel.Subpixels))

	values := func(corner int) vec { return floatsOf(mem{Base: s.corners[corner]}) }
	a := values(0)
	toB, toC := sub(values(1), a), sub(values(2), a)
	weigh := func(weights vec) vec {
		at := spill(weights)
		return add(mul(toB, splat(at.Offset(2*4))), mul(toC, splat(at)))
	}
	store(add(weigh(mul(doubleToFloat(s.exact), scale)), a), field[kernel.Face](face, "Origin"))
	toRight, toDown = weigh(mul(toFloat(load(s.right)), step)), weigh(mul(toFloat(load(s.down)), step))
	store(toRight, field[kernel.Face](face, "Right"))
	store(toDown, field[kernel.Face](face, "Down"))
	return toRight, toDown
}

// floatsOf loads a Vertex or a Plane without its first two lanes. Taken as floats, those would be
// denormal, and slow the arithmetic down.
func floatsOf(from mem) vec {
	return target.blend(0xFC, from, zero())
}
