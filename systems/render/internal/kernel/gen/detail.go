package main

import (
	"math"

	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

func applyDetail() {
	function("ApplyDetail", "t", "grain")
	t, g := pointer("t"), pointer("grain")
	setting := func(path string) mem { return field[kernel.DetailTexture](g, path) }
	starts := map[string]vec{}
	eachBlock(t, setting("Blocks"), func(y mem) {
		for _, ray := range []string{"X", "Y", "Z"} {
			starts[ray] = add(splat(setting(ray+".Origin")), mul(splat(setting(ray+".Down")), y))
		}
	}, func(x mem, of func(string) mem) {
		ids := load(of("IDs"))
		steepness := and(and(ids, ints(kernel.Sheer)), rightSigned(ids, 31))
		steepness = and(steepness, less(splat(setting("Farthest")), of("Depth")))
		steep := signs(greaterInt(steepness, ints(0)))
		jumpIf(steep, is, 0, "next")
		level, depth := detailLevel(setting, of, lowestBit(steep)), reciprocal(of("Depth"))
		along := func(ray string) vec {
			return add(mul(add(starts[ray], mul(splat(setting(ray+".Right")), x)), depth), splat(setting(ray+".Eye")))
		}
		r := find(level, choose(greaterInt(and(ids, ints(kernel.AlongY)), ints(0)), along("Y"), along("X")), along("Z"), zero())
		strength := toInt(atLeast(sub(splat(setting("Strength")), mul(depth, splat(setting("Fade")))), floats(0)))
		weight := mul16(strength, steepness)
		texels := filter(r.weights, copyOf(setting("Texels")), spill(r.first))
		light, colour := mix(unlit(), pack8(texels[0], texels[1]), weight), load(of("Colours"))
		lit := func(half int) vec {
			return right16(applyLight(widen(colour, half), light, half), 8)
		}
		store(pack8(lit(0), lit(1)), of("Colours"))
	})
	finish()
}

// detailLevel returns the level that a lane of a block chooses.
func detailLevel(setting, of func(string) mem, lane gp) gp {
	inLane := func(name string) gp { return load32(mem{Base: address(of(name))}.Idx(lane, 4)) }
	w := inLane("Depth")
	size := signed32(plus(minus(bitAnd(inLane("IDs"), math.MaxInt32), w), load32(setting("Stretch"))))
	size = signed32(minus(greaterOf(size, signed32(load32(setting("Width")))), w))
	last := minus(copyOf(setting("Levels").Offset(8)), 1)
	level := lesserOf(greaterOf(shiftRight(size, exponentShift), copyOf(0)), last)
	return plus(shiftLeft(level, shiftFor[kernel.Level]()), setting("Levels"))
}
