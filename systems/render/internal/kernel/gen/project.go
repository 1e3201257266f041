package main

import "github.com/cycad-engine/cycad/systems/render/internal/kernel"

func project() {
	function("Project", "p", "blocks", "out")
	p, block, count, out := pointer("p"), base("blocks"), length("blocks"), base("out")
	setting := func(path string, index int) vec { return splat(field[kernel.Projection](p, path).Offset(4 * index)) }
	in := func(name string) mem { return field[kernel.VertexBlock](block, name) }

	repeat(count, func() {
		height := atLeast(sub(load(in("Z")), setting("Root", 0)), floats(0))
		bend := mul(height, height)
		row := func(name string) vec {
			sum := mul(setting(name+".X", 0), in("X"))
			sum = add(sum, mul(setting(name+".Y", 0), in("Y")))
			sum = add(sum, mul(setting(name+".Z", 0), in("Z")))
			sum = add(sum, mul(setting(name+".Bend", 0), bend))
			return add(sum, setting(name+".Offset", 0))
		}
		across, down, depth := row("Right"), row("Down"), row("Depth")

		guard, planes := mul(setting("Guard", 0), depth), zero()
		for bit, distance := range []vec{
			sub(depth, setting("Near", 0)), sub(guard, across), add(guard, across), sub(guard, down), add(guard, down),
		} {
			planes = or(planes, and(notAtLeast(distance, floats(0)), ints(1<<bit)))
		}
		inside := equal(planes, ints(0))
		w := and(reciprocal(depth), inside)
		vertex := []vec{
			choose(inside, addInt(toInt(mul(across, w)), setting("CentreX", 0)), load(ints(kernel.Outside))),
			choose(inside, addInt(toInt(mul(down, w)), setting("CentreY", 0)), planes),
			w,
			and(mul(add(setting("OffsetU", 0), in("U")), w), inside),
			and(mul(add(setting("OffsetV", 0), in("V")), w), inside),
		}

		along := func(direction string, offset op) vec {
			sum := mul(setting(direction, 0), in("NX"))
			sum = add(sum, mul(setting(direction, 1), in("NY")))
			return add(add(sum, mul(setting(direction, 2), in("NZ"))), offset)
		}
		sun, sky := atLeast(along("ToSun", in("Wrap")), floats(0)), along("Up", setting("Level", 0))
		for c, tint := range []string{"R", "G", "B"} {
			light := mul(add(mul(setting("Sun", c), sun), mul(setting("Ambient", c), sky)), in(tint))
			vertex = append(vertex, mul(atMost(add(light, in("Glow")), floats(kernel.MaxLight)), w))
		}
		storeTransposed(vertex, mem{Base: out})

		advance(block, sizeOf[kernel.VertexBlock]())
		advance(out, kernel.Lanes*sizeOf[kernel.Vertex]())
	})
	finish()
}

// storeTransposed writes eight vectors as eight records, each of which has one lane of them all.
func storeTransposed(fields []vec, to mem) {
	for half := range 2 {
		f := fields[4*half:]
		low, high := zipLow(f[0], f[1]), zipHigh(f[0], f[1])
		nextLow, nextHigh := zipLow(f[2], f[3]), zipHigh(f[2], f[3])
		for lane, pair := range []vec{
			zipLow64(low, nextLow), zipHigh64(low, nextLow),
			zipLow64(high, nextHigh), zipHigh64(high, nextHigh),
		} {
			target.storeHalf(pair, 0, to.Offset(lane*blockBytes+16*half))
			target.storeHalf(pair, 1, to.Offset((lane+4)*blockBytes+16*half))
		}
	}
}
