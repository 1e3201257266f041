package main

import (
	"math"

	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

// reflection is a kernel.Reflection.
type reflection struct{ at, scenery gp }

func (r reflection) setting(path string) vec { return splat(field[kernel.Reflection](r.at, path)) }

// mirrored is a kernel.mirrored, of which all but w is on the stack.
type mirrored struct {
	x, y, dx, dy, most mem
	w                  vec
}

// ray jumps to a label if no lane's ray meets the water.
func (r reflection) ray(column, row, slope vec, dry string) mirrored {
	gradient := func(name string) vec {
		return add(add(r.setting(name+".Origin"), mul(r.setting(name+".North"), row)), mul(r.setting(name+".East"), column))
	}
	fall := gradient("Fall")
	w := mul(fall, r.setting("Nearness"))
	jumpIf(signs(greater(w, floats(0))), is, 0, dry)
	lift := atLeast(add(add(fall, fall), mul(slope, add(mul(fall, floats(2*kernel.MirrorStretch)), floats(kernel.MirrorTilt)))), floats(0))
	reach := div(lift, atLeast(add(mul(lift, r.setting("Ahead")), floats(1)), floats(kernel.LeastAhead)))
	return mirrored{
		x: spill(add(add(column, r.setting("X")), floats(0.5))), y: spill(sub(add(row, r.setting("Y")), floats(0.25))), w: w,
		most: spill(atMost(mul(sub(load(floats(kernel.SteepFall)), fall), floats(256/(kernel.SteepFall-kernel.GrazingFall))), floats(256))),
		dx:   spill(mul(add(gradient("Across"), mul(slope, r.setting("Sway"))), reach)), dy: spill(mul(gradient("Up"), reach)),
	}
}

// along returns the indices, in words, of the sights at a share of the way.
func (r reflection) along(m mirrored, share vec) vec {
	row := atMost(atLeast(add(mul(share, m.dy), m.y), floats(0)), add(r.setting("Y"), floats(kernel.BlockRows-1)))
	above := less(row, r.setting("Y"))
	last := choose(above, r.setting("LastX"), add(r.setting("X"), floats(kernel.BlockColumns-1)))
	column := atMost(atLeast(add(mul(share, m.dx), m.x), without(r.setting("X"), above)), last)
	return left(addInt(mulInt(toInt(row), r.setting("Stride")), toInt(column)), 1)
}

func (m mirrored) meeting(w vec) vec { return sub(load(floats(1)), div(w, m.w)) }

// findDepths writes a block of depths for each two rows of a tile's blocks.
func (r reflection) findDepths(depths gp) {
	rows := address(byLane(kernel.MirrorRows, func(i int) uint32 { return math.Float32bits(float32(i/kernel.Lanes*2) + 0.5) }))
	loop("depths", kernel.MirrorRows*blockBytes, blockBytes, func(at gp) {
		nearest := zero()
		store(nearest, mem{Base: depths}.Idx(at, 1))
		columns := load(byLane(1, func(lane int) uint32 { return math.Float32bits(float32(2*lane) + 0.5) }))
		m := r.ray(columns, load(mem{Base: rows}.Idx(at, 1)), zero(), "depthsNext")
		var probes []vec
		for _, share := range kernel.Probes {
			probes = append(probes, gather(r.scenery, spill(r.along(m, load(floats(share))))))
		}
		for _, probed := range probes {
			met := gather(r.scenery, spill(r.along(m, m.meeting(probed))))
			taken := and(and(greater(probed, floats(0)), less(probed, m.w)), and(less(met, m.w), greater(met, mul(probed, floats(kernel.ProbeSlack)))))
			nearest = atLeast(and(mul(add(probed, met), floats(0.5)), taken), nearest)
		}
		store(nearest, mem{Base: depths}.Idx(at, 1))
	})
}

// mirrorScenery takes a block of the mirror at a time, which stands for 4x2 blocks of the tile.
func mirrorScenery() {
	function("MirrorScenery", "mirror", "water", "r")
	mirror, water, r := pointer("mirror"), pointer("water"), reflection{at: pointer("r")}
	r.scenery = copyOf(field[kernel.Reflection](r.at, "Scenery"))
	depths := address(tileField(mirror, "Scratch"))
	r.findDepths(depths)

	// Each lane of each block of the mirror stands for the tile's block in some column and row.
	table := func(value func(column, row int) uint32) gp {
		return address(byLane(kernel.MirrorColumns*kernel.MirrorRows, func(i int) uint32 {
			block, lane := i/kernel.Lanes, i%kernel.Lanes
			return value(block%kernel.MirrorColumns*kernel.BlockWidth+lane%kernel.BlockWidth, block/kernel.MirrorColumns*kernel.BlockHeight+lane/kernel.BlockWidth)
		}))
	}
	columns := table(func(column, _ int) uint32 { return math.Float32bits(float32(column)) })
	rows := table(func(_, row int) uint32 { return math.Float32bits(float32(row)) })
	firsts := table(func(column, row int) uint32 { return uint32((row*kernel.BlockColumns + column) * kernel.Lanes) })

	const mirrorRowBytes = kernel.MirrorColumns * blockBytes
	loop("blocks", kernel.MirrorRows*mirrorRowBytes, blockBytes, func(at gp) {
		first := mem{Base: plus(firsts, at)}
		dry := equal(gather(address(tileField(water, "IDs")), first), ints(0))
		own := choose(dry, ints(kernel.CalmWater-1<<32), gather(address(tileField(water, "Colours")), first))
		slope := sub(mul(channel(own, 3), floats(1.0/256)), floats(0.5))
		column, row := load(mem{Base: columns}.Idx(at, 1)), shiftRight(bitAnd(at, -mirrorRowBytes), 2)
		m := r.ray(column, load(mem{Base: rows}.Idx(at, 1)), slope, "blocksNext")
		nearest := lookUp(load(mem{Base: depths}.Idx(row, 1)), right(toInt(column), 1))
		share := m.meeting(nearest)
		w, colour := gatherBoth(r.scenery, spill(r.along(m, share)))
		beyond := less(w, m.w)
		colour = choose(beyond, colour, own)
		taken := without(and(greater(w, floats(0)), greater(m.w, floats(0))), without(dry, beyond))
		weight := toInt(atLeast(atMost(mul(sub(add(mul(share, m.dy), m.y), r.setting("Top")), r.setting("Strength")), m.most), floats(0)))
		colours := tileField(mirror, "Colours").Idx(plus(bitAnd(at, mirrorRowBytes-1), times(row, kernel.BlockColumns)), 1)
		store(mix(load(colours), colour, and(weight, taken)), colours)
	})
	finish()
}

func noteScenery() {
	function("NoteScenery", "t", "ws", "out", "stride")
	t, ws, out, stride := pointer("t"), pointer("ws"), base("out"), shiftLeft(pointer("stride"), shiftFor[kernel.Sight]())
	loop("rows", tileBytes, rowBytes, func(at gp) {
		for column := 0; column < kernel.BlockColumns; column += kernel.Lanes {
			// Firsts returns the first lanes of the blocks 0, 1, 4, 5, 2, 3, 6 and 7 from the column on.
			firsts := func(from mem) vec {
				two := func(block int) vec {
					first := from.Idx(at, 1).Offset((column + block) * blockBytes)
					return lowHalves(load(first), first.Offset(2*blockBytes))
				}
				return zipLow64(zipLow(two(0), two(1)), zipLow(two(4), two(5)))
			}
			solid := firsts(tileField(t, "Depth"))
			w, colours := without(solid, greater(firsts(mem{Base: ws}), solid)), firsts(tileField(t, "Colours"))
			store(zipLow(w, colours), mem{Base: out, Disp: column * sizeOf[kernel.Sight]()})
			store(zipHigh(w, colours), mem{Base: out, Disp: column*sizeOf[kernel.Sight]() + blockBytes})
		}
		advance(out, stride)
	})
	finish()
}
