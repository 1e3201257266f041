package main

import (
	"math"

	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

func stash() {
	function("Stash", "t", "ws", "out", "stride")
	t, ws, out, stride := pointer("t"), pointer("ws"), base("out"), shiftLeft(pointer("stride"), 2)
	loop("rows", tileBytes, rowBytes, func(at gp) {
		below := plus(out, stride)
		for column := 0; column < kernel.BlockColumns; column += 2 {
			ranked := func(offset int) vec {
				rank := subInt(right(load(mem{Base: ws, Disp: offset}.Idx(at, 1)), kernel.RankShift), ints(kernel.RankBase))
				colours := and(load(tileField(t, "Colours").Idx(at, 1).Offset(offset)), ints(1<<24-1))
				return or(colours, left(minInt(maxInt(rank, ints(0)), ints(math.MaxUint8)), 24))
			}
			first, second := ranked(column*blockBytes), ranked((column+1)*blockBytes)
			store(lowHalves(first, second), mem{Base: out, Disp: column * kernel.BlockWidth * 4})
			store(highHalves(first, second), mem{Base: below, Disp: column * kernel.BlockWidth * 4})
		}
		assign(out, plus(below, stride))
	})
	finish()
}

func smooth() {
	function("Smooth", "pix", "from", "stride")
	pix, end, stride := base("pix"), length("pix"), shiftLeft(pointer("stride"), 2)
	rows := []gp{plus(base("from"), 4*kernel.SmoothReach)}
	for range 2 * kernel.SmoothReach {
		rows = append(rows, plus(rows[len(rows)-1], stride))
	}
	pixels := func(name string, write func(vec, mem)) {
		wide(func() {
			loop(name, end, vectorBytes(), func(at gp) {
				from := func(x, y int) mem { return mem{Base: rows[kernel.SmoothReach+y], Disp: 4 * x}.Idx(at, 1) }
				centre := load(from(0, 0))
				twice := subInt(left(right(centre, 24), 1), ints(kernel.MaxBend))
				// Axis returns the mean of the two neighbours, and a mask that is negative where the depths bend.
				axis := func(x, y int) (near, bent vec) {
					before, after := load(from(-x, -y)), load(from(x, y))
					bend := subInt(addInt(right(before, 24), right(after, 24)), twice)
					return mean8(before, after), or(bend, subInt(load(ints(2*kernel.MaxBend)), bend))
				}
				beside, upright := axis(1, 0)
				above, level := axis(0, 1)
				along := func(x, y int, near vec) vec {
					return mean8(mean8(mean8(load(from(-2*x, -2*y)), from(2*x, 2*y)), centre), near)
				}
				ifLevel := choose(upright, mean8(mean8(beside, above), centre), along(1, 0, beside))
				colour := choose(level, ifLevel, choose(upright, along(0, 1, above), centre))
				write(or(colour, ints(-1<<24)), mem{Base: pix}.Idx(at, 1))
			})
		})
	}
	jumpIf(end, is, 0, "done")
	jumpIf(bitAnd(pix, cacheLine-1), isNot, 0, "unaligned")
	pixels("stream", target.stream)
	target.fence()
	finish()
	label("unaligned")
	pixels("copy", store)
	label("done")
	finish()
}
