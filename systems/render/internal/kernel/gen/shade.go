package main

import (
	"math"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

// Shading takes three passes over each row of blocks. The first visits each face in a block and
// notes, for every pixel, where its texels are and how to weigh and light them. The second
// fetches and filters them, and the third lights and fogs them. Each loop is short enough for the
// processor to overlap several rounds of it, and with them their cache misses.

// The layout of a float32.
const exponentShift, exponentBias = 23, 127

const allLanes = 1<<kernel.Lanes - 1

// recipe is what the first pass leaves for the others.
type recipe struct {
	upper, lower vec // the first of each row's two texels
	weights      vec // a byte each for u and v, then 16 bits of fog
	light        vec
}

func (r *recipe) parts() []vec { return []vec{r.upper, r.lower, r.weights, r.light} }

// shader holds the registers that last through a tile.
type shader struct {
	tile, faces, settings reg.Register
	x, y                  vec
}

func (s *shader) setting(path string) mem { return field[kernel.Shading](s.settings, path) }

// note returns where part i of a block's recipe is kept.
func (s *shader) note(column gp, i int) mem {
	return tileField(s.tile, "Scratch").Idx(column, 1).Offset(i * rowBytes)
}

func shade() {
	function("shadeAVX2", "func(t *byte, faces []byte, s *byte)")
	s := &shader{tile: pointer("t"), faces: base("faces"), settings: pointer("s")}
	s.measure()
	blocks := copyOf(s.tile)
	loop("row", kernel.BlockRows*vectorBytes, vectorBytes, func(row gp) {
		s.skipEmptyRow(blocks)
		s.y = load(mem{Base: address(rowTable())}.Idx(row, 1))
		loop("plan", rowBytes, vectorBytes, func(column gp) { s.plan(blocks, column) })
		texels := copyOf(s.setting("Texels"))
		loop("fetch", rowBytes, vectorBytes, func(column gp) {
			for half, pixels := range filter(texels, [2]mem{s.note(column, 0), s.note(column, 1)}, load(s.note(column, 2))) {
				asm.VMOVDQU(pixels, s.note(column, 4+half))
			}
		})
		fog := unary(asm.VPBROADCASTQ, s.setting("FogColour"))
		loop("paint", rowBytes, vectorBytes, func(column gp) {
			weights, light := load(s.note(column, 2)), load(s.note(column, 3))
			done := func(half int) vec { return finishPixels(load(s.note(column, 4+half)), weights, light, fog, half) }
			asm.VMOVDQU(apply(asm.VPACKUSWB, done(0), done(1)), tileField(blocks, "Colours").Idx(column, 1))
		})
		asm.Label("rowDone")
		asm.ADDQ(operand.U32(rowBytes), blocks)
	})
	finish()
}

func (s *shader) material(face gp) gp {
	material := load32(field[kernel.Face](face, "Origin.Material"))
	asm.SHLQ(shiftFor[kernel.Material](), material)
	asm.ADDQ(s.setting("Materials"), material)
	return material
}

// measure is Face.measure, for every face.
func (s *shader) measure() {
	face, count := copyOf(s.faces), length("faces")
	asm.Label("measure")
	plane := func(name string) vec { return floatsOf(field[kernel.Face](face, name)) }
	toRight, toDown := plane("Right"), plane("Down")
	at := add(add(plane("Origin"), mul(toDown, floats(kernel.TileHeight/2))), mul(toRight, floats(kernel.TileWidth/2)))
	const w, u, v = 2, 3, 4
	pick := func(from vec, first, second int32) vec {
		return apply(asm.VPERMPS, load(quad(first, second, first, second)), from)
	}
	steps := func(first, second int32) vec {
		return apply(asm.VUNPCKLPD, pick(toRight, first, second), pick(toDown, first, second))
	}
	top := sub(mul(steps(u, v), pick(at, w, w)), mul(pick(at, u, v), steps(w, w)))
	largest := magnitude(mul(top, unary(asm.VPBROADCASTQ, field[kernel.Material](s.material(face), "SizeU"))))
	largest = maxInt(largest, apply(asm.VPSHUFD, largest, operand.U8(0x4E)))
	largest = maxInt(largest, apply(asm.VPSHUFD, largest, operand.U8(0xB1)))
	asm.VMOVD(largest.AsX(), field[kernel.Face](face, "Origin.Stretch"))
	asm.ADDQ(sizeOf[kernel.Face](), face)
	asm.DECQ(count)
	asm.JG(label("measure"))
}

func (s *shader) skipEmptyRow(blocks gp) {
	asm.CMPB(s.setting("Sparse"), operand.U8(0))
	asm.JE(label("rowNeeded"))
	all := zero()
	for column := range kernel.BlockColumns {
		all = or(all, tileField(blocks, "IDs").Offset(column*vectorBytes))
	}
	asm.VPTEST(all, all)
	asm.JZ(label("rowDone"))
	asm.Label("rowNeeded")
}

// plan writes the recipe of one block.
func (s *shader) plan(blocks, column gp) {
	ids := tileField(blocks, "IDs").Idx(column, 1)
	s.x = load(mem{Base: address(columnTable())}.Idx(column, 1))
	first, pending, lane := address(ids), signs(load(ids)), asm.GP64()
	asm.XORL(lane.As32(), lane.As32())
	asm.XORL(operand.U32(allLanes), pending.As32())
	asm.CMPL(pending.As32(), operand.U32(allLanes))
	asm.JE(label("face"))
	ground := s.ground(ids, tileField(blocks, "Depth").Idx(column, 1))
	for i, part := range ground.parts() {
		asm.VMOVDQU(part, s.note(column, i))
	}
	asm.BSFL(pending.As32(), lane.As32())
	asm.JZ(label("planNext"))

	asm.Label("face")
	id := mem{Base: first, Index: lane, Scale: 4}
	face := load32(id)
	asm.IMUL3Q(sizeOf[kernel.Face](), face, face)
	asm.ADDQ(s.faces, face)

	// The first comer writes all the lanes, so that a block with only one needs no blending.
	keep := func(kind string, r recipe) {
		asm.CMPL(pending.As32(), operand.U32(allLanes))
		asm.JE(label(kind + "Store"))
		mine := apply(asm.VPCMPEQD, splat(id), ids)
		for i, part := range r.parts() {
			asm.VBLENDVPS(mine, part, load(s.note(column, i)), part)
		}
		asm.Label(kind + "Store")
		for i, part := range r.parts() {
			asm.VMOVDQU(part, s.note(column, i))
		}
	}
	at := s.locate(face)
	asm.CMPL(at.property("Kind"), operand.U8(kernel.Sky))
	asm.JE(label("sky"))
	keep("textured", s.textured(at))
	asm.JMP(label("kept"))
	asm.Label("sky")
	keep("sky", s.sky(at))
	asm.Label("kept")

	asm.XORL(signs(apply(asm.VPCMPEQD, splat(id), ids)).As32(), pending.As32())
	asm.BSFL(pending.As32(), lane.As32())
	asm.JNZ(label("face"))
}

// spots is one face over one block.
type spots struct {
	face, material gp
	w, depth, u, v vec
}

func (at *spots) property(name string) mem { return field[kernel.Material](at.material, name) }

// value returns a face's plane at the block's pixels.
func (s *shader) value(face gp, name string) vec {
	term := func(plane string) vec { return splat(field[kernel.Face](face, plane+"."+name)) }
	return add(add(term("Origin"), mul(term("Down"), s.y)), mul(term("Right"), s.x))
}

func (s *shader) locate(face gp) *spots {
	at := &spots{face: face, material: s.material(face)}
	at.w = atLeast(s.value(face, "W"), floats(kernel.LeastW))
	at.depth = reciprocal(at.w)
	at.u, at.v = mul(s.value(face, "U"), at.depth), mul(s.value(face, "V"), at.depth)
	return at
}

func (at *spots) stretch() mem { return field[kernel.Face](at.face, "Origin.Stretch") }

func (s *shader) fog(depth vec) vec {
	t := atMost(mul(depth, splat(s.setting("FogScale"))), floats(kernel.LastFogStep))
	step := toInt(t)
	return add(apply(asm.VPERMPS, step, s.setting("FogBase")), mul(apply(asm.VPERMPS, step, s.setting("FogSlope")), t))
}

// ground writes every lane, so it keeps those of other faces inside the picture too.
func (s *shader) ground(ids, depths mem) (r recipe) {
	setting := func(path string) vec { return splat(s.setting("Ground." + path)) }
	depth := reciprocal(depths)
	column, row := add(splat(tileField(s.tile, "Column")), s.x), add(splat(tileField(s.tile, "Row")), s.y)
	along := func(axis string) vec {
		return mul(add(add(setting(axis+".Origin"), mul(setting(axis+".North"), row)), mul(setting(axis+".East"), column)), depth)
	}
	texelsU, texelsV := along("U"), along("V")
	// As a float, a face's id is denormal and would slow the arithmetic down.
	slope := maxInt(apply3(asm.VPXOR, load(ids), ints(-1<<31)), ints(0))
	distance := mul(maxInt(magnitude(texelsU), magnitude(texelsV)), setting("Reach"))
	dither := byLane(1, func(lane int) uint32 { return math.Float32bits(kernel.Dither[lane]) })
	size := mul(maxInt(mul(mul(depth, depth), mul(slope, setting("Stretch"))), distance), dither)
	level := apply(asm.VPMINSD, apply(asm.VPSUBUSW, right(size, exponentShift), ints(exponentBias)), setting("Coarsest"))
	place := func(texels vec, eye string) vec {
		finest := addInt(toInt(mul(texels, floats(kernel.Subtexels))), setting(eye))
		return subInt(apply(asm.VPSRAVD, finest, level), ints(kernel.Subtexels/2))
	}
	u, v := place(texelsU, "EyeU"), place(texelsV, "EyeV")
	offset := texelOffset(u, v, ints((kernel.GroundSize-1)*0x10001), ints(1|kernel.GroundStride<<16))
	r.upper = addInt(addInt(mulInt(level, ints(kernel.GroundArea)), setting("First")), offset)
	r.lower = addInt(r.upper, ints(kernel.GroundStride))
	r.weights, r.light = weights(u, v, s.fog(depth)), fullLight()
	return r
}

func fullLight() vec {
	return load(byLane(1, func(int) uint32 { return kernel.FullLight * 0x01010101 }))
}

// level is run.level.
func (s *shader) level(at *spots) gp {
	level, w, coarsest, none := load32(at.stretch()), asm.GP64(), load32(at.property("Coarsest")), load32(operand.U32(0))
	asm.VMOVD(at.w.AsX(), w.As32())
	asm.ADDQ(w, w)
	asm.SUBQ(w, level)
	asm.SARQ(operand.U8(exponentShift), level)
	asm.ADDQ(operand.U8(exponentBias), level)
	asm.CMOVQMI(none, level)
	asm.CMPQ(level, coarsest)
	asm.CMOVQGT(coarsest, level)
	asm.ADDL(at.property("First"), level.As32())
	asm.SHLQ(shiftFor[kernel.Level](), level)
	asm.ADDQ(s.setting("Levels"), level)
	return level
}

// find begins a recipe, and returns the pixels' places in subtexels.
func (s *shader) find(at *spots) (r recipe, u, v vec) {
	level := s.level(at)
	layout := func(name string) vec { return splat(field[kernel.Level](level, name)) }
	u = subInt(toInt(mul(at.u, layout("ScaleU"))), ints(kernel.Subtexels/2))
	v = subInt(toInt(mul(at.v, layout("ScaleV"))), ints(kernel.Subtexels/2))
	r.upper = addInt(texelOffset(u, v, layout("LastX"), layout("StepX")), layout("Base"))
	r.lower = addInt(r.upper, layout("Stride"))
	return r, u, v
}

func (s *shader) haze(at *spots) vec {
	term := func(i int) vec { return splat(tileField(s.tile, "Slant").Offset(4 * i)) }
	slant := add(add(term(0), mul(term(2), s.y)), mul(term(1), s.x))
	edgeOn := atLeast(sub(load(floats(1)), mul(mul(at.w, splat(at.property("Edge"))), slant)), floats(0))
	return mul(mul(edgeOn, edgeOn), floats(kernel.FullFog))
}

func (s *shader) sky(at *spots) recipe {
	r, u, v := s.find(at)
	r.weights, r.light = weights(u, v, s.haze(at)), fullLight()
	return r
}

func (s *shader) textured(at *spots) recipe {
	r, u, v := s.find(at)
	fog := s.fog(at.depth)
	asm.CMPL(at.property("Kind"), operand.U8(kernel.Backdrop))
	asm.JNE(label("fogged"))
	asm.VPXOR(fog, fog, fog)
	asm.Label("fogged")
	r.weights = weights(u, v, fog)

	light := func(channel string) vec { return mul(s.value(at.face, channel), at.depth) }
	red := light("R")
	share := add(mul(red, splat(s.setting("ShareScale"))), splat(s.setting("ShareBase")))
	r.light = toBytes(red, light("G"), light("B"), share)
	return r
}

// finishPixels is Shading.finish.
func finishPixels(texels, weights, light, fogColour vec, half int) vec {
	inHighBytes := permute(light, shuffle(func(i int) int { return max(8*half+i/2, (1-i%2)*zeroByte) }))
	lit := apply(asm.VPMINUW, apply(asm.VPMULHUW, texels, inHighBytes), ints(math.MaxUint8*kernel.FullLight*0x10001))
	change := apply(asm.VPMULHRSW, apply(asm.VPSUBW, fogColour, lit), spread(weights, half, 2))
	return apply(asm.VPSRLW, apply(asm.VPADDW, lit, change), operand.U8(7))
}
