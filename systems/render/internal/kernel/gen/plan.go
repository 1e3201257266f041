package main

import (
	"math"

	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

// plan writes the shadePlan of one block.
func (s *shader) plan(blocks, column gp) {
	ids, pending := load(tileField(blocks, "IDs").Idx(column, 1)), copyOf(allLanes())
	s.x = load(mem{Base: address(columnTable())}.Idx(column, 1))
	write := func(parts []vec) {
		for i, part := range parts {
			store(part, s.note(column, i))
		}
	}
	settle := func(lanes vec) {
		assign(pending, bitXor(pending, signs(lanes)))
		jumpIf(pending, is, 0, "planned")
	}
	// The first comer writes all the lanes, so that a block with only one needs no blending.
	keep := func(name string, mine vec, r shadePlan) {
		parts := r.parts()
		for i := range parts {
			parts[i] = variable(parts[i])
		}
		jumpIf(pending, is, allLanes(), name+"Store")
		for i, part := range parts {
			set(part, choose(mine, part, load(s.note(column, i))))
		}
		label(name + "Store")
		write(parts)
		settle(mine)
	}

	isSky := equal(ids, ints(0))
	jumpIf(signs(isSky), is, 0, "solid")
	sky := s.sky(s.x)
	sky.light = unlit()
	write(sky.parts())
	settle(isSky)

	label("solid")
	s.depth, s.fog = load(s.note(column, depthNote)), load(s.note(column, fogNote))
	jumpIf(signs(ids), is, 0, "face")
	ground := s.ground(ids, load(tileField(blocks, "Depth").Idx(column, 1)), column)
	ground.light = unlit()
	keep("ground", ids, ground)

	label("face")
	lane := address(mem{Base: column}.Idx(lowestBit(pending), 4))
	id := tileField(blocks, "IDs").Idx(lane, 1)
	face := plus(times(load32(id), sizeOf[kernel.Face]()), base("faces"))
	r := s.textured(face, load32(tileField(blocks, "Depth").Idx(lane, 1)))
	keep("face", equal(splat(id), ids), r)
	jump("face")

	label("planned")
	s.prefetch(column)
}

// prefetch sends for the texels of the blocks in a vector.
func (s *shader) prefetch(column gp) {
	texels := copyOf(s.setting("Texels"))
	for block := 0; block < vectorBytes(); block += blockBytes {
		for i, lane := range outerLanes {
			target.prefetch(mem{Base: texels, Disp: i % 2 * stripStep}.Idx(load32(s.note(column, firstNote).Offset(block+4*lane)), 4))
		}
	}
}

// values returns a way to get a face's planes at the block's pixels. A half of a vector is one row of a
// block, so one vector holds four planes, from the one named, at the start of both rows.
func (s *shader) values(face gp, from string) func(name string) vec {
	term := func(plane, name string) mem { return field[kernel.Face](face, plane+"."+name) }
	rows := add(splatFour(term("Origin", from)), mul(splatFour(term("Down", from)), s.y))
	return func(name string) vec {
		across := mul(splat(term("Right", name)), s.x)
		if i := (term("Right", name).Disp - term("Right", from).Disp) / 4; i < 4 {
			return add(reorder(rows, i, i, i, i), across)
		}
		return add(add(splat(term("Origin", name)), mul(splat(term("Down", name)), s.y)), across)
	}
}

func (s *shader) fogAt(depth vec) vec {
	t := atMost(mul(depth, s.constants["FogScale"]), floats(kernel.LastFogStep))
	step := toInt(t)
	return fogWeight(add(lookUp(s.setting("FogBase"), step), mul(lookUp(s.setting("FogSlope"), step), t)))
}

func fogWeight(fog vec) vec { return left(toInt(fog), 16) }

// ground gives a plan's texels and weights. It writes every lane, so it keeps those of other faces inside the picture too.
func (s *shader) ground(ids, w vec, column gp) (r shadePlan) {
	setting := func(name string) mem { return s.constants["Ground."+name] }
	ray := func(axis int) vec { return add(load(s.groundColumns[axis].Idx(column, 1)), s.groundRow[axis]) }
	rayU, rayV, span := ray(0), ray(1), mul(s.depth, setting("Span"))
	footprint := addInt(subInt(magnitude(ids), w), setting("Stretch"))
	size := subInt(maxInt(footprint, maxInt(magnitude(rayU), magnitude(rayV))), w)
	size = addInt(size, byLane(1, func(lane int) uint32 { return uint32(kernel.Dither[lane]) }))
	level := minInt(right(maxInt(size, ints(0)), exponentShift), setting("Coarsest"))
	place := func(ray vec, eye string) vec {
		return subInt(rightSignedBy(addInt(toInt(mul(ray, span)), setting(eye)), level), ints(kernel.Subtexels/2))
	}
	u, v := place(rayU, "EyeU"), place(rayV, "EyeV")
	offset := stripOffset(u, v, ints(kernel.GroundSize/kernel.StripWidth-1|(kernel.GroundSize-1)<<16), ints(kernel.GroundStrip|kernel.StripStride<<16))
	r.first = addInt(addInt(mulInt(level, ints(kernel.GroundArea)), setting("First")), offset)
	r.weights = or(fractions(u, v), s.fog)
	return r
}

func unlit() vec { return load(ints(-1<<32 + kernel.FullLight*0x01010101)) }

// level is Shading.level. W holds the bits of a float.
func (s *shader) level(face, material, w gp) gp {
	property := func(name string) mem { return field[kernel.Material](material, name) }
	level := minus(load32(field[kernel.Face](face, "Origin.Stretch")), shiftLeft(bitAnd(w, math.MaxInt32), 1))
	level = lesserOf(greaterOf(plus(shiftRight(level, exponentShift), exponentBias), copyOf(0)), load32(property("Coarsest")))
	return plus(shiftLeft(plus(level, load32(property("First"))), shiftFor[kernel.Level]()), s.setting("Levels"))
}

// find makes all of a plan but its light, from places in repeats.
func find(level gp, u, v, fog vec) (r shadePlan) {
	layout := func(name string) vec { return splat(field[kernel.Level](level, name)) }
	u = subInt(toInt(mul(u, layout("ScaleU"))), ints(kernel.Subtexels/2))
	v = subInt(toInt(mul(v, layout("ScaleV"))), ints(kernel.Subtexels/2))
	r.first = addInt(stripOffset(u, v, layout("LastX"), layout("StepX")), layout("Base"))
	r.weights = or(fractions(u, v), fog)
	return r
}

// skyRow is what the sky's pixels in one row of blocks share, each in a block that stands for every block.
type skyRow struct {
	// starts are W, U, V and the slant at the first column, and steps their changes from each column to the next.
	starts, steps [4]mem
	edge, level   mem
}

// aimSky fills the shader's skyRow.
func (s *shader) aimSky() {
	face, row := base("faces"), &s.skyRow
	for i := range row.starts {
		origin, toRight, toDown := tileField(s.tile, "Slant"), tileField(s.tile, "Slant").Offset(4), tileField(s.tile, "Slant").Offset(8)
		if i < 3 {
			term := func(plane string) mem { return field[kernel.Face](face, plane+".W").Offset(4 * i) }
			origin, toRight, toDown = term("Origin"), term("Right"), term("Down")
		}
		row.starts[i], row.steps[i] = spill(add(splat(origin), mul(splat(toDown), s.y))).forEveryBlock(), spill(splat(toRight)).forEveryBlock()
	}
	material := s.material(face)
	row.edge, row.level = spill(splat(field[kernel.Material](material, "Edge"))).forEveryBlock(), local(8)
	store64(s.level(face, material, target.lane(atLeast(load(row.starts[0]), floats(kernel.MinW)), 0)), row.level)
}

// sky gives the texels and weights of the sky at some columns.
func (s *shader) sky(x vec) shadePlan {
	value := func(i int) vec { return add(mul(x, s.skyRow.steps[i]), s.skyRow.starts[i]) }
	w := atLeast(value(0), floats(kernel.MinW))
	depth := reciprocal(w)
	edgeOn := atLeast(sub(load(floats(1)), mul(mul(w, s.skyRow.edge), value(3))), floats(0))
	haze := fogWeight(mul(mul(edgeOn, edgeOn), floats(kernel.FullFog)))
	return find(copyOf(s.skyRow.level), mul(value(1), depth), mul(value(2), depth), haze)
}

func (s *shader) textured(face, w gp) shadePlan {
	values, material := s.values(face, "U"), s.material(face)
	value := func(name string) vec { return mul(values(name), s.depth) }
	fog := without(s.fog, splat(field[kernel.Material](material, "Fogless")))
	r := find(s.level(face, material, w), value("U"), value("V"), fog)
	red := value("R")
	r.light = toBytes(red, value("G"), value("B"), add(mul(red, s.constants["ShareScale"]), s.constants["ShareBase"]))
	return r
}
