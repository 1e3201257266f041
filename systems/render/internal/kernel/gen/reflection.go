package main

import (
	"math"

	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

// mirrorScenery takes a block of the mirror at a time, which stands for 4x2 blocks of the tile.
func mirrorScenery() {
	function("MirrorScenery", "mirror", "water", "r")
	mirror, water, r := pointer("mirror"), pointer("water"), pointer("r")
	setting := func(path string) vec { return splat(field[kernel.Reflection](r, path)) }
	scenery := copyOf(field[kernel.Reflection](r, "Scenery"))
	// Of each lane of each block of the mirror, these hold the column and row of the tile's block, and its first pixel.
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
		slope := without(sub(mul(channel(gather(address(tileField(water, "Colours")), first), 3), floats(1.0/256)), floats(0.5)), dry)
		x, y := load(mem{Base: columns}.Idx(at, 1)), load(mem{Base: rows}.Idx(at, 1))
		gradient := func(name string) vec {
			return add(add(setting(name+".Origin"), mul(setting(name+".North"), y)), mul(setting(name+".East"), x))
		}
		fall := gradient("Fall")
		w := mul(fall, setting("Nearness"))
		jumpIf(signs(greater(w, floats(0))), is, 0, "blocksNext")
		lift := atLeast(add(add(fall, fall), mul(slope, add(mul(fall, floats(2*kernel.MirrorStretch)), floats(kernel.MirrorTilt)))), floats(0))
		reach := div(lift, atLeast(add(mul(lift, setting("Ahead")), floats(1)), floats(kernel.LeastAhead)))
		dx, dy := spill(mul(add(gradient("Across"), mul(slope, setting("Sway"))), reach)), spill(mul(gradient("Up"), reach))
		fromX, fromY := spill(add(add(x, setting("X")), floats(0.5))), spill(add(add(y, setting("Y")), floats(0.5)))
		// Along gathers a word of the sights at a share of the way.
		along := func(share vec, word string) vec {
			row := atMost(atLeast(add(mul(share, dy), fromY), floats(0)), add(setting("Y"), floats(kernel.BlockRows-1)))
			above := less(row, setting("Y"))
			last := choose(above, setting("LastX"), add(setting("X"), floats(kernel.BlockColumns-1)))
			column := atMost(atLeast(add(mul(share, dx), fromX), without(setting("X"), above)), last)
			return gather(address(field[kernel.Sight](scenery, word)), spill(left(addInt(mulInt(toInt(row), setting("Stride")), toInt(column)), 1)))
		}

		depth, nearest := reciprocal(w), zero()
		meeting := func(at vec) vec { return sub(load(floats(1)), mul(at, depth)) }
		var probes []vec
		anything := zero()
		for _, share := range kernel.Probes {
			probed := along(load(floats(share)), "W")
			probed = and(probed, less(probed, w))
			probes, anything = append(probes, probed), or(anything, greater(probed, floats(0)))
		}
		jumpIf(signs(anything), is, 0, "blocksNext")
		for _, probed := range probes {
			met := along(meeting(probed), "W")
			taken := and(and(greater(probed, floats(0)), less(met, w)), greater(met, mul(probed, floats(kernel.ProbeSlack))))
			nearest = atLeast(and(mul(add(probed, met), floats(0.5)), taken), nearest)
		}
		share := meeting(nearest)
		seen := along(share, "Colour")
		weight := toInt(atLeast(atMost(mul(add(mul(share, dy), fromY), setting("Strength")), floats(256)), floats(0)))
		weight = and(and(weight, rightSigned(seen, 31)), greater(nearest, floats(0)))
		row := times(bitAnd(at, -mirrorRowBytes), rowBytes/mirrorRowBytes)
		colours := tileField(mirror, "Colours").Idx(plus(bitAnd(at, mirrorRowBytes-1), row), 1)
		store(mix(load(colours), seen, weight), colours)
	})
	finish()
}
