package main

import "github.com/cycad-engine/cycad/systems/render/internal/kernel"

func wave(turns vec) vec {
	t := sub(mul(sub(turns, toFloat(toInt(turns))), floats(2)), floats(1))
	return mul(mul(t, floats(4)), sub(magnitude(t), floats(1)))
}

func placeGrove() {
	function("PlaceGrove", "s", "grove", "card", "out")
	s, g, card, count, out := pointer("s"), pointer("grove"), base("card"), length("card"), base("out")
	setting := func(name string, i int) vec { return splat(field[kernel.Stand](s, name).Offset(4 * i)) }
	plant := func(name string) mem { return field[kernel.Grove](g, name) }

	x, y, z := sub(load(plant("X")), setting("Eye", 0)), sub(load(plant("Y")), setting("Eye", 1)), sub(load(plant("Z")), setting("Eye", 2))
	level, rise := add(mul(x, x), mul(y, y)), add(z, mul(setting("Middle", 0), plant("Scale")))
	reach := atMost(load(plant("Reach")), setting("Far", 0))
	grown := mul(div(sub(reach, sqrt(add(level, mul(rise, rise)))), reach), setting("Growth", 0))
	scale := mul(atLeast(atMost(grown, floats(1)), floats(0)), plant("Scale"))
	away := atLeast(sqrt(level), floats(kernel.MinW))
	sine, cosine := div(x, away), div(y, away)
	lean := func(i int, share float32) vec {
		return mul(wave(add(setting("Phases", i), plant("Lags").Offset(i*blockBytes))), floats(share))
	}
	leanX, leanY := add(lean(0, kernel.MainLean), lean(1, kernel.FlutterLean)), lean(2, kernel.CrossLean)

	repeat(count, func() {
		in := func(name string) mem { return field[kernel.VertexBlock](card, name) }
		put := func(v vec, name string) { store(v, field[kernel.VertexBlock](out, name)) }
		turn := func(x, y string) (vec, vec) {
			return add(mul(cosine, in(x)), mul(sine, in(y))), sub(mul(cosine, in(y)), mul(sine, in(x)))
		}
		height := atLeast(sub(load(in("Z")), setting("Root", 0)), floats(0))
		bend := mul(mul(height, height), setting("Sway", 0))
		east, north := turn("X", "Y")
		put(add(mul(add(east, mul(leanX, bend)), scale), x), "X")
		put(add(mul(add(north, mul(leanY, bend)), scale), y), "Y")
		put(add(mul(scale, in("Z")), z), "Z")
		east, north = turn("NX", "NY")
		put(east, "NX")
		put(north, "NY")
		facing := add(add(mul(east, setting("ToSun", 0)), mul(north, setting("ToSun", 1))), mul(setting("ToSun", 2), in("NZ")))
		put(sub(mul(atLeast(add(facing, in("Wrap")), floats(0)), plant("Sunlight")), facing), "Wrap")
		for _, name := range []string{"NZ", "U", "V", "R", "G", "B", "Glow"} {
			put(load(in(name)), name)
		}
		advance(card, sizeOf[kernel.VertexBlock]())
		advance(out, sizeOf[kernel.VertexBlock]())
	})
	finish()
}
