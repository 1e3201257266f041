package main

import (
	"math/bits"

	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

// packetField returns the place of one corner's values in a packet.
func packetField(packet gp, name string, corner int) mem {
	return field[kernel.Packet](packet, name).Offset(corner * blockBytes)
}

func packetCorners(packet gp, name string) (c corners) {
	for i := range c {
		c[i] = load(packetField(packet, name, i))
	}
	return c
}

func laneNumbers() mem { return byLane(1, func(lane int) uint32 { return uint32(lane) }) }

// packer holds what lasts through a packet.
type packer struct{ params, packet, vertices gp }

func (p *packer) setting(name string) mem { return field[kernel.PackParams](p.params, name) }

func pack() {
	function("Pack", "p", "vertices", "from", "first", "packet", "entries")
	p, from, first := &packer{pointer("p"), pointer("packet"), base("vertices")}, pointer("from"), pointer("first")
	live := greaterInt(splat(minus(copyOf(field[kernel.Survivors](from, "Count")), first)), laneNumbers())
	contents := load32(p.setting("Contents"))
	for _, name := range []string{"Material", "Stipple"} {
		store32(load32(p.setting(name)), field[kernel.Packet](p.packet, name))
	}
	var words [3]mem
	var indices corners
	for i := range words {
		at := survivorCorner(from, i, first)
		indices[i] = choose(live, at, splat(at))
		words[i] = vertexWords(indices[i])
		low, high := gatherRows(p.vertices, words[i], 0, 0, 8), gatherRows(p.vertices, words[i], 1, 0, 8)
		store(evens(low[0], high[0]), packetField(p.packet, "X", i))
		store(odds(low[0], high[0]), packetField(p.packet, "Y", i))
		store(evens(low[1], high[1]), packetField(p.packet, "W", i))
	}
	lanes := signs(live)
	jumpIf(contents, below, int(kernel.Indexed), "bin")
	for i := range indices {
		store(indices[i], packetField(p.packet, "Corners", i))
	}
	jumpIf(contents, below, int(kernel.Masked), "bin")
	p.chooseMasks(words)

	label("bin")
	p.bin(lanes)
}

// chooseMasks is PackParams.mask.
func (p *packer) chooseMasks(words [3]mem) {
	area := doubleArea(packetCorners(p.packet, "X"), packetCorners(p.packet, "Y"))
	var u, v corners
	coordinates := address(field[kernel.Vertex](p.vertices, "U"))
	for i := range u {
		u[i], v[i] = gatherBoth(coordinates, words[i])
	}
	w := packetCorners(p.packet, "W")
	minor := func(a, b corners) vec { return sub(mul(a[1], b[2]), mul(b[1], a[2])) }
	volume := add(sub(mul(u[0], minor(v, w)), mul(v[0], minor(u, w))), mul(w[0], minor(u, v)))
	nearest := w.most()
	texels := div(mul(mul(volume, splat(p.setting("MaskArea"))), floats(kernel.Subpixels*kernel.Subpixels)), mul(mul(mul(area, nearest), nearest), nearest))
	coarser := right(maxInt(subInt(right(magnitude(texels), exponentShift), ints(exponentBias-1)), ints(0)), 1)
	store(minInt(addInt(coarser, splat(p.setting("FirstMask"))), splat(p.setting("LastMask"))), field[kernel.Packet](p.packet, "Masks"))
}

// leastOfEach returns the least lane of each of four vectors, in the first four lanes.
func leastOfEach(a, b, c, d vec) vec {
	two := func(a, b vec) vec { return minInt(zipLow(a, b), zipHigh(a, b)) }
	ab, cd := two(a, b), two(c, d)
	four := minInt(zipLow64(ab, cd), zipHigh64(ab, cd))
	return minInt(four, swapHalves(four))
}

// bin writes the entries, and ends the kernel.
func (p *packer) bin(live gp) {
	xs, ys := packetCorners(p.packet, "X"), packetCorners(p.packet, "Y")
	tiles := func(places corners, last string, side uint) (from, to vec) {
		from, to = pixelSpan(places, p.setting(last))
		return right(from, bits.TrailingZeros(side)), right(to, bits.TrailingZeros(side))
	}
	x0, x1 := tiles(xs, "LastX", kernel.TileWidth)
	y0, y1 := tiles(ys, "LastY", kernel.TileHeight)
	all := spill(magnitude32(leastOfEach(x0, y0, subInt(zero(), x1), subInt(zero(), y1))))
	box := [4]mem{spill(x0), spill(y0), spill(x1), spill(y1)}
	var origin, east, north [3]mem
	for e := range origin {
		toRight, toDown := subInt(ys[e], ys[(e+1)%3]), subInt(xs[(e+1)%3], xs[e])
		way := func(step, from vec, size int32) vec {
			return mul(toFloat(step), toFloat(subInt(and(greaterInt(step, ints(0)), ints(size)), from)))
		}
		origin[e] = spill(add(way(toRight, xs[e], kernel.TileSubWidth), way(toDown, ys[e], kernel.TileSubHeight)))
		east[e], north[e] = spill(mul(toFloat(toRight), floats(kernel.TileSubWidth))), spill(mul(toFloat(toDown), floats(kernel.TileSubHeight)))
	}

	entries, written, ref := base("entries"), copyOf(0), shiftLeft(load32(p.setting("Index")), kernel.Lanes)
	row, lastColumn, lastRow := load32(all.Offset(4)), load32(all.Offset(8)), load32(all.Offset(12))
	rows := variable(splat(all.Offset(4)))
	// There is no instruction here to multiply two scalars, so vectors do it.
	rowStart := target.lane(mulInt(rows, splat(p.setting("Columns"))), 0)

	label("row")
	missed, y := or(subInt(rows, box[1]), subInt(load(box[3]), rows)), toFloat(rows)
	var starts corners
	for e := range starts {
		starts[e] = add(mul(y, north[e]), origin[e])
	}
	column, columns := load32(all), variable(splat(all))

	label("tile")
	outside, x := or(or(subInt(columns, box[0]), subInt(load(box[2]), columns)), missed), toFloat(columns)
	for e := range starts {
		outside = or(outside, add(mul(x, east[e]), starts[e]))
	}
	lanes, entry := bitAnd(bitXor(signs(outside), -1), live), mem{Base: entries}.Idx(written, 8)
	store32(plus(column, rowStart), entry)
	store32(plus(lanes, ref), entry.Offset(4))
	advance(written, isSome(lanes))
	set(columns, addInt(columns, ints(1)))
	advance(column, 1)
	jumpIf(column, upTo, lastColumn, "tile")

	set(rows, addInt(rows, ints(1)))
	advance(rowStart, load32(p.setting("Columns")))
	advance(row, 1)
	jumpIf(row, upTo, lastRow, "row")
	finishWith(written)
}

// magnitude32 returns the absolute values of integers.
func magnitude32(v vec) vec { return maxInt(v, subInt(zero(), v)) }
