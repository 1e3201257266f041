package main

import (
	"math"

	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

// eachPixel runs body over a whole tile in wide vectors. It is given their place in the tile's arrays, and
// Gradient.at for each of some gradients. To pass over a vector, jump to pixelsNext.
func eachPixel(gradients []mem, body func(at gp, value func(gradient int) vec)) {
	columns, rows := address(columnTable()), address(rowTable())
	wide(func() {
		loop("rows", kernel.BlockRows*blockBytes, blockBytes, func(row gp) {
			var starts []vec
			for _, g := range gradients {
				starts = append(starts, add(splat(g), mul(splat(g.Offset(8)), mem{Base: rows}.Idx(row, 1).forEveryBlock())))
			}
			first := times(row, kernel.BlockColumns)
			loop("pixels", rowBytes, vectorBytes(), func(column gp) {
				body(plus(first, column), func(i int) vec {
					return add(starts[i], mul(splat(gradients[i].Offset(4)), mem{Base: columns}.Idx(column, 1)))
				})
			})
		})
	})
}

func applyVeil() {
	function("ApplyVeil", "t", "ws", "v")
	t, ws, v := pointer("t"), pointer("ws"), pointer("v")
	setting := func(name string) mem { return field[kernel.Veil](v, name) }
	const sinking, lengths, shades = 0, 1, 2
	eachPixel([]mem{setting("Sink"), setting("Length"), setting("Shade")}, func(at gp, value func(int) vec) {
		depth := reciprocal(atLeast(load(mem{Base: ws}.Idx(at, 1)), splat(setting("Farthest"))))
		sink := mul(value(sinking), depth)
		sink = add(sink, or(and(sink, ints(math.MinInt32)), floats(kernel.MinSink)))
		level := add(splat(setting("Level")), sink)
		thinning := toUnit(level)
		above := add(mul(mul(thinning, thinning), floats(0.5)), atLeast(sub(level, floats(1)), floats(0)))
		thickness := toUnit(div(sub(above, splat(setting("Above"))), sink))
		left := atLeast(sub(load(floats(1)), mul(mul(value(lengths), depth), thickness)), floats(0))
		left = mul(left, left)
		colour := mix(splat(setting("Low")), splat(setting("High")), toInt(atLeast(atMost(value(shades), floats(256)), floats(0))))
		colours := tileField(t, "Colours").Idx(at, 1)
		store(mix(colour, load(colours), toInt(atMost(add(mul(mul(left, left), floats(256)), floats(0.5)), floats(256)))), colours)
	})
	finish()
}
