package main

import (
	"math"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

func applyDetail() {
	function("applyDetailAVX2", "func(t, grain *byte)")
	t, g := pointer("t"), pointer("grain")
	setting := func(path string) mem { return field[kernel.DetailTexture](g, path) }
	starts := map[string]vec{}
	eachBlock(t, setting("Blocks"), func(y mem) {
		for _, ray := range []string{"X", "Y", "Z"} {
			starts[ray] = add(splat(setting(ray+".Origin")), mul(splat(setting(ray+".Down")), y))
		}
	}, func(x mem, of func(string) mem) {
		ids := load(of("IDs"))
		steepness := and(and(ids, ints(kernel.Sheer)), apply(asm.VPSRAD, ids, operand.U8(31)))
		steepness = and(steepness, compare(splat(setting("Farthest")), lessThan, of("Depth")))
		steep := signs(apply(asm.VPCMPGTD, steepness, ints(0)))
		asm.BSFL(steep.As32(), steep.As32())
		asm.JZ(label("next"))
		level, depth := detailLevel(setting, of, steep), reciprocal(of("Depth"))
		along := func(ray string) vec {
			return add(mul(add(starts[ray], mul(splat(setting(ray+".Right")), x)), depth), splat(setting(ray+".Eye")))
		}
		r := find(level, choose(apply(asm.VPCMPGTD, and(ids, ints(kernel.AlongY)), ints(0)), along("Y"), along("X")), along("Z"), zero())
		strength := toInt(atLeast(sub(splat(setting("Strength")), mul(depth, splat(setting("Fade")))), floats(0)))
		weight := apply(asm.VPMULLW, strength, steepness)
		texels := filter(r.weights, listed(copyOf(setting("Texels")), spill(r.upper), spill(r.lower)))
		light, colour := mix(unlit(), apply(asm.VPACKUSWB, texels[0], texels[1]), weight), load(of("Colours"))
		lit := func(half int) vec {
			return apply(asm.VPSRLW, applyLight(widen(colour, half), light, half), operand.U8(8))
		}
		asm.VMOVDQU(apply(asm.VPACKUSWB, lit(0), lit(1)), of("Colours"))
	})
	finish()
}

// detailLevel returns the level that a lane of a block chooses.
func detailLevel(setting, of func(string) mem, lane gp) gp {
	inLane := func(name string) gp { return load32(mem{Base: address(of(name))}.Idx(lane, 4)) }
	size, w := inLane("IDs"), inLane("Depth")
	asm.ANDL(operand.U32(math.MaxInt32), size.As32())
	asm.SUBL(w.As32(), size.As32())
	asm.ADDL(setting("Stretch"), size.As32())
	asm.CMPL(size.As32(), setting("Width"))
	asm.CMOVLLT(setting("Width"), size.As32())
	asm.SUBL(w.As32(), size.As32())
	asm.SARL(operand.U8(exponentShift), size.As32())
	asm.CMOVLMI(load32(operand.U32(0)).As32(), size.As32())
	last := copyOf(setting("Levels").Offset(8))
	asm.DECQ(last)
	asm.CMPQ(size, last)
	asm.CMOVQGT(last, size)
	asm.SHLQ(shiftFor[kernel.Level](), size)
	asm.ADDQ(setting("Levels"), size)
	return size
}
