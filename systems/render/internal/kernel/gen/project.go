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
		x, y, w, inside := onScreen(p, row("Right"), row("Down"), row("Depth"))
		vertex := []vec{
			x, y, w,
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

func projectPlaces() {
	function("ProjectPlaces", "p", "blocks", "out")
	p, block, count, out := pointer("p"), base("blocks"), length("blocks"), base("out")
	setting := func(path string, index int) vec { return splat(field[kernel.Projection](p, path).Offset(4 * index)) }
	in := func(name string) mem { return field[kernel.PlaceBlock](block, name) }

	repeat(count, func() {
		away := func(name string, axis int) vec { return magnitude(sub(load(in(name)), setting("Eye", axis))) }
		z := sub(load(in("Z")), atMost(mul(add(add(away("X", 0), away("Y", 1)), away("Z", 2)), setting("Droop", 0)), in("Sag")))
		row := func(name string) vec {
			sum := add(mul(setting(name+".X", 0), in("X")), mul(setting(name+".Y", 0), in("Y")))
			return add(add(sum, mul(setting(name+".Z", 0), z)), setting(name+".Offset", 0))
		}
		x, y, w, _ := onScreen(p, row("Right"), row("Down"), row("Depth"))
		storeTransposed([]vec{x, y, w, w}, mem{Base: out})

		advance(block, sizeOf[kernel.PlaceBlock]())
		advance(out, kernel.Lanes*sizeOf[kernel.Vertex]())
	})
	finish()
}

// onScreen is Projection.onScreen for a vertex's place. Inside is set in the lanes that are inside all the planes.
func onScreen(p gp, across, down, depth vec) (x, y, w, inside vec) {
	setting := func(path string) vec { return splat(field[kernel.Projection](p, path)) }
	guard, planes := mul(setting("Guard"), depth), zero()
	for bit, distance := range []vec{
		sub(depth, setting("Near")), sub(guard, across), add(guard, across), sub(guard, down), add(guard, down),
	} {
		planes = or(planes, and(notAtLeast(distance, floats(0)), ints(1<<bit)))
	}
	inside = equal(planes, ints(0))
	w = and(reciprocal(depth), inside)
	x = choose(inside, addInt(toInt(mul(across, w)), setting("CentreX")), load(ints(kernel.Outside)))
	y = choose(inside, addInt(toInt(mul(down, w)), setting("CentreY")), planes)
	return x, y, w, inside
}

// storeTransposed writes four or eight vectors as eight records of a block's size, each of which has one lane of them all.
func storeTransposed(fields []vec, to mem) {
	for half := range len(fields) / 4 {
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
