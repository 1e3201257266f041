package main

import (
	"math"

	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

// applyVeil takes three short passes over each row of blocks, which the processor overlaps better than one long one.
func applyVeil() {
	function("ApplyVeil", "t", "ws", "v")
	t, ws, v := pointer("t"), pointer("ws"), pointer("v")
	setting := func(path string) vec { return splat(field[kernel.Veil](v, path)) }
	columns, rows, scratch := address(columnTable()), address(rowTable()), address(tileField(t, "Scratch"))
	wide(func() {
		loop("rows", kernel.BlockRows*blockBytes, blockBytes, func(row gp) {
			y := mem{Base: rows}.Idx(row, 1).forEveryBlock()
			note := func(which int, column gp) mem { return mem{Base: scratch, Disp: which * rowBytes}.Idx(column, 1) }
			gradient := func(name string) func(column gp) vec {
				start, east := add(setting(name+".Origin"), mul(setting(name+".North"), y)), setting(name+".East")
				return func(column gp) vec { return add(start, mul(east, mem{Base: columns}.Idx(column, 1))) }
			}
			sinks, lengths := gradient("Sink"), gradient("Length")
			sign, least, farthest, eye := load(ints(math.MinInt32)), setting("MinSink"), setting("Farthest"), setting("Level")
			loop("levels", rowBytes, vectorBytes(), func(column gp) {
				sink := sinks(column)
				sink = add(sink, or(and(sink, sign), least))
				store(add(eye, div(sink, atLeast(load(mem{Base: ws}.Idx(column, 1)), farthest))), note(0, column))
				store(div(lengths(column), sink), note(1, column))
			})

			none, one, quarter, above := zero(), load(floats(1)), load(floats(0.25)), setting("Above")
			unveiled, whole := load(floats(kernel.VeilClear)), load(floats(256))
			loop("weights", rowBytes, vectorBytes(), func(column gp) {
				level := load(note(0, column))
				thinning := atLeast(atMost(level, one), none)
				thinning = mul(thinning, thinning)
				passed := sub(add(mul(thinning, mul(thinning, quarter)), atLeast(sub(level, one), none)), above)
				left := atLeast(sub(unveiled, mul(passed, note(1, column))), none)
				left = mul(left, left)
				store(toInt(atMost(mul(left, left), whole)), note(0, column))
			})

			// This is mix, on the even bytes and then the odd.
			even, colour := load(ints(0x00FF00FF)), splat(field[kernel.Veil](v, "Colours").Idx(shiftRight(row, 5), 4))
			evens, odds := and(colour, even), right16(colour, 8)
			highEvens, highOdds := toHighByte(evens), toHighByte(odds)
			loop("mixing", rowBytes, vectorBytes(), func(column gp) {
				at := tileField(t, "Colours").Idx(column, 1)
				pixels, weight := load(at), load(note(0, column))
				weight = or(weight, left(weight, 16))
				low := right16(add16(mul16(sub16(and(pixels, even), evens), weight), highEvens), 8)
				store(or(low, without(add16(mul16(sub16(right16(pixels, 8), odds), weight), highOdds), even)), at)
			})
			advance(ws, rowBytes)
			advance(t, rowBytes)
		})
	})
	finish()
}
