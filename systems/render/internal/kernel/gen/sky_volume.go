package main

import "github.com/cycad-engine/cycad/systems/render/internal/kernel"

func addSkyVolume() {
	function("AddSkyVolume", "s", "v")
	s, v := pointer("s"), pointer("v")
	setting := func(name string, k int) vec { return splat(field[kernel.SkyVolume](v, name).Offset(4 * k)) }
	const insideNote, partNote = 1, 2
	cells := copyOf(field[kernel.SkyVolume](v, "Cells"))
	eachChosenSample(s, func(of sampleArrays) {
		kept := oneMinus(atMost(mul(setting("Bias", 0), of("W", 0)), floats(kernel.EyeBias)))
		lift := atMost(mul(load(of("Depth", 0)), floats(kernel.NormalBias)), setting("Bias", 0))
		p := trioOf(func(k int) vec { return add(mul(kept, of("Position", k)), mul(lift, of("Normal", k))) })
		inside := load(ints(-1))
		at := trioOf(func(k int) vec {
			at := add(p.dot(splats(field[kernel.SkyVolume](v, "Axes").Offset(12*k))), setting("Offset", k))
			inside = and(inside, and(greater(at, floats(0)), less(at, setting("Size", k))))
			return at
		})
		jumpIf(signs(inside), is, 0, "samplesNext")

		cell := trioOf(func(k int) vec { return toInt(at[k]) })
		for k := range cell {
			store(sub(at[k], toFloat(cell[k])), of("Scratch", partNote+k))
		}
		index := addInt(addInt(mulInt(cell[0], setting("StepX", 0)), mulInt(cell[1], setting("StepY", 0))), cell[2])
		store(and(index, inside), of("Scratch", indexNote))
		store(inside, of("Scratch", insideNote))
	}, func(of sampleArrays) {
		lower, upper := gatherBoth(cells, of("Scratch", indexNote))
		part := trioOf(func(k int) vec { return load(of("Scratch", partNote+k)) })
		for k := range part {
			cut := and(right(lower, kernel.FirstCut+k*kernel.CutBits), ints(1<<kernel.CutBits-1))
			beyond := and(greater(mul(part[k], floats(1<<kernel.CutBits)), toFloat(cut)), floats(1))
			part[k] = choose(equal(cut, ints(0)), part[k], beyond)
		}
		between := func(a, b, t vec) vec { return add(a, mul(sub(b, a), t)) }
		floor := func(word vec) vec {
			corner := func(i int) vec { return toFloat(and(right(word, i*kernel.CornerBits), ints(kernel.FullCorner))) }
			return between(between(corner(0), corner(1), part[0]), between(corner(2), corner(3), part[0]), part[1])
		}
		light := mul(between(floor(lower), floor(upper), part[2]), floats(1.0/kernel.FullCorner))
		store(atMost(load(of("Sky", 0)), choose(load(of("Scratch", insideNote)), light, load(floats(1)))), of("Sky", 0))
	})
	finish()
}
