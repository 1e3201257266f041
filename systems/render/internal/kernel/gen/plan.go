package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

// plan writes the recipe of one block.
func (s *shader) plan(blocks, column gp) {
	ids, pending, lane := load(tileField(blocks, "IDs").Idx(column, 1)), load32(operand.U32(allLanes)), asm.GP64()
	s.x = load(mem{Base: address(columnTable())}.Idx(column, 1))
	store := func(r shadePlan) {
		for i, part := range r.parts() {
			asm.VMOVDQU(part, s.note(column, i))
		}
	}
	// The first comer writes all the lanes, so that a block with only one needs no blending.
	keep := func(name string, mine vec, r shadePlan) {
		asm.CMPL(pending.As32(), operand.U32(allLanes))
		asm.JE(label(name + "Store"))
		for i, part := range r.parts() {
			asm.VBLENDVPS(mine, part, load(s.note(column, i)), part)
		}
		asm.Label(name + "Store")
		store(r)
		asm.XORL(signs(mine).As32(), pending.As32())
		asm.JZ(label("planned"))
	}

	isSky := equal(ids, ints(0))
	asm.VTESTPS(isSky, isSky)
	asm.JZ(label("solid"))
	store(s.sky())
	asm.XORL(signs(isSky).As32(), pending.As32())
	asm.JZ(label("planned"))

	asm.Label("solid")
	s.depth, s.fog = load(s.note(column, depthNote)), load(s.note(column, fogNote))
	asm.VTESTPS(ids, ids)
	asm.JZ(label("face"))
	ground := s.ground(ids, load(tileField(blocks, "Depth").Idx(column, 1)), column)
	ground.lower, ground.light = addInt(ground.upper, ints(kernel.GroundStride)), unlit()
	keep("ground", ids, ground)

	asm.Label("face")
	asm.BSFL(pending.As32(), lane.As32())
	asm.LEAQ(mem{Base: column, Index: lane, Scale: 4}, lane)
	id := tileField(blocks, "IDs").Idx(lane, 1)
	face := load32(id)
	asm.IMUL3Q(sizeOf[kernel.Face](), face, face)
	asm.ADDQ(base("faces"), face)
	r := s.textured(face, load32(tileField(blocks, "Depth").Idx(lane, 1)))
	keep("face", equal(splat(id), ids), r)
	asm.JMP(label("face"))

	asm.Label("planned")
	texels := copyOf(s.setting("Texels"))
	for i, lane := range corners {
		asm.PREFETCHT0(mem{Base: texels}.Idx(load32(s.note(column, i%2).Offset(4*lane)), 4))
	}
}

// values returns a way to get a face's planes at the block's pixels. A half of a vector is one row of a
// block, so one vector holds four planes, from the one named, at the start of both rows.
func (s *shader) values(face reg.Register, from string) func(name string) vec {
	term := func(plane, name string) mem { return field[kernel.Face](face, plane+"."+name) }
	four := func(plane string) vec {
		both := asm.YMM()
		asm.VBROADCASTF128(term(plane, from), both)
		return both
	}
	rows := add(four("Origin"), mul(four("Down"), s.y))
	return func(name string) vec {
		across := mul(splat(term("Right", name)), s.x)
		if i := (term("Right", name).Disp - term("Right", from).Disp) / 4; i < 4 {
			return add(apply(asm.VPSHUFD, rows, operand.U8(i*0x55)), across)
		}
		return add(add(splat(term("Origin", name)), mul(splat(term("Down", name)), s.y)), across)
	}
}

func (s *shader) fogAt(depth vec) vec {
	t := atMost(mul(depth, s.constants["FogScale"]), floats(kernel.LastFogStep))
	step := toInt(t)
	return fogWeight(add(apply(asm.VPERMPS, step, s.setting("FogBase")), mul(apply(asm.VPERMPS, step, s.setting("FogSlope")), t)))
}

func fogWeight(fog vec) vec { return left(toInt(fog), 16) }

// ground gives a recipe's upper texels and weights. It writes every lane, so it keeps those of other faces inside the picture too.
func (s *shader) ground(ids, w vec, column gp) (r shadePlan) {
	setting := func(name string) mem { return s.constants["Ground."+name] }
	ray := func(axis int) vec { return add(load(s.groundColumns[axis].Idx(column, 1)), s.groundRow[axis]) }
	rayU, rayV, span := ray(0), ray(1), mul(s.depth, setting("Span"))
	footprint := addInt(subInt(magnitude(ids), w), setting("Stretch"))
	size := subInt(maxInt(footprint, maxInt(magnitude(rayU), magnitude(rayV))), w)
	size = addInt(size, byLane(1, func(lane int) uint32 { return uint32(kernel.Dither[lane]) }))
	level := minInt(right(maxInt(size, ints(0)), exponentShift), setting("Coarsest"))
	place := func(ray vec, eye string) vec {
		return subInt(apply(asm.VPSRAVD, addInt(toInt(mul(ray, span)), setting(eye)), level), ints(kernel.Subtexels/2))
	}
	u, v := place(rayU, "EyeU"), place(rayV, "EyeV")
	offset := texelOffset(u, v, ints((kernel.GroundSize-1)*0x10001), ints(1|kernel.GroundStride<<16))
	r.upper = addInt(addInt(mulInt(level, ints(kernel.GroundArea)), setting("First")), offset)
	r.weights = or(fractions(u, v), s.fog)
	return r
}

func unlit() vec { return load(ints(-1<<32 + kernel.FullLight*0x01010101)) }

// level is Shading.level. It spends w, which holds the bits of a float.
func (s *shader) level(face reg.Register, material, w gp) gp {
	property := func(name string) mem { return field[kernel.Material](material, name) }
	level, coarsest, none := load32(field[kernel.Face](face, "Origin.Stretch")), load32(property("Coarsest")), load32(operand.U32(0))
	asm.ADDL(w.As32(), w.As32())
	asm.SUBQ(w, level)
	asm.SARQ(operand.U8(exponentShift), level)
	asm.ADDQ(operand.U8(exponentBias), level)
	asm.CMOVQMI(none, level)
	asm.CMPQ(level, coarsest)
	asm.CMOVQGT(coarsest, level)
	asm.ADDL(property("First"), level.As32())
	asm.SHLQ(shiftFor[kernel.Level](), level)
	asm.ADDQ(s.setting("Levels"), level)
	return level
}

// find makes all of a recipe but its light, from places in repeats.
func find(level gp, u, v, fog vec) (r shadePlan) {
	layout := func(name string) vec { return splat(field[kernel.Level](level, name)) }
	u = subInt(toInt(mul(u, layout("ScaleU"))), ints(kernel.Subtexels/2))
	v = subInt(toInt(mul(v, layout("ScaleV"))), ints(kernel.Subtexels/2))
	r.upper = addInt(texelOffset(u, v, layout("LastX"), layout("StepX")), layout("Base"))
	r.lower = addInt(r.upper, layout("Stride"))
	r.weights = or(fractions(u, v), fog)
	return r
}

func (s *shader) sky() shadePlan {
	face := base("faces")
	value, material, firstW := s.values(face, "W"), s.material(face), asm.GP64()
	w := atLeast(value("W"), floats(kernel.MinW))
	asm.VMOVD(w.AsX(), firstW.As32())
	depth := reciprocal(w)

	term := func(i int) vec { return splat(tileField(s.tile, "Slant").Offset(4 * i)) }
	slant := add(add(term(0), mul(term(2), s.y)), mul(term(1), s.x))
	edgeOn := atLeast(sub(load(floats(1)), mul(mul(w, splat(field[kernel.Material](material, "Edge"))), slant)), floats(0))
	haze := fogWeight(mul(mul(edgeOn, edgeOn), floats(kernel.FullFog)))
	r := find(s.level(face, material, firstW), mul(value("U"), depth), mul(value("V"), depth), haze)
	r.light = unlit()
	return r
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
