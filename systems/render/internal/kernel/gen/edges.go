package main

import (
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

func stash() {
	function("Stash", "t", "ws", "out", "stride")
	t, ws, out, stride := pointer("t"), pointer("ws"), base("out"), shiftLeft(pointer("stride"), 2)
	alpha := load(ints(-1 << 24))
	loop("rows", tileBytes, rowBytes, func(at gp) {
		below := plus(out, stride)
		for column := 0; column < kernel.BlockColumns; column += 2 {
			ranked := func(offset int) vec {
				rank := left(load(mem{Base: ws, Disp: offset}.Idx(at, 1)), kernel.RankShift)
				return or(without(load(tileField(t, "Colours").Idx(at, 1).Offset(offset)), alpha), and(rank, alpha))
			}
			first, second := ranked(column*blockBytes), ranked((column+1)*blockBytes)
			store(lowHalves(first, second), mem{Base: out, Disp: column * kernel.BlockWidth * 4})
			store(highHalves(first, second), mem{Base: below, Disp: column * kernel.BlockWidth * 4})
		}
		assign(out, plus(below, stride))
	})
	finish()
}

// smoothAhead is how many pixels on the next row is asked for, since a run without edges does not read it.
const smoothAhead = 256

func smooth() {
	function("Smooth", "pix", "from", "stride")
	pix, end, stride := base("pix"), length("pix"), shiftLeft(pointer("stride"), 2)
	rows := []gp{plus(base("from"), 4*kernel.SmoothReach)}
	for range 2 * kernel.SmoothReach {
		rows = append(rows, plus(rows[len(rows)-1], stride))
	}
	pixels := func(name string, write func(vec, mem)) {
		wide(func() {
			alpha, flat := load(ints(-1<<24)), load(ints(kernel.MaxBend))
			loop(name, end, vectorBytes(), func(at gp) {
				from := func(x, y int) mem { return mem{Base: rows[kernel.SmoothReach+y], Disp: 4 * x}.Idx(at, 1) }
				centre := load(from(0, 0))
				rank := and(centre, alpha)
				// Axis returns the mean of the two neighbours, and a mask that is negative where the depths bend.
				axis := func(x, y int) (near, bent vec) {
					near = mean8(load(from(-x, -y)), from(x, y))
					bend := subInt(near, rank)
					return near, or(bend, subInt(flat, bend))
				}
				beside, upright := axis(1, 0)
				above, level := axis(0, 1)
				target.prefetch(from(smoothAhead, kernel.SmoothReach))
				jumpIf(signs(or(upright, level)), isNot, 0, name+"Bent")
				write(or(centre, alpha), mem{Base: pix}.Idx(at, 1))
				jump(name + "Next")

				label(name + "Bent")
				along := func(x, y int, near vec) vec {
					return mean8(mean8(mean8(load(from(-2*x, -2*y)), from(2*x, 2*y)), centre), near)
				}
				ifLevel := choose(upright, mean8(mean8(beside, above), centre), along(1, 0, beside))
				colour := choose(level, ifLevel, choose(upright, along(0, 1, above), centre))
				write(or(colour, alpha), mem{Base: pix}.Idx(at, 1))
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
