package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

// overLayer sets the colours of each block of t in which the layer has a pixel.
// The body is given the fields of any tile at that block, and a mask of the layer's empty pixels.
func overLayer(t, layer reg.Register, body func(of func(reg.Register, string) mem, empty vec) vec) {
	loop("block", tileBytes, vectorBytes, func(at gp) {
		of := func(tile reg.Register, name string) mem { return tileField(tile, name).Idx(at, 1) }
		ids := load(of(layer, "IDs"))
		asm.VPTEST(ids, ids)
		asm.JZ(label("blockNext"))
		asm.VMOVDQU(body(of, equal(ids, ints(0))), of(t, "Colours"))
	})
	finish()
}

func blend() {
	function("blendAVX2", "func(t, layer *byte)")
	t, layer := pointer("t"), pointer("layer")
	overLayer(t, layer, func(of func(reg.Register, string) mem, empty vec) vec {
		over := load(of(layer, "Colours"))
		return mix(load(of(t, "Colours")), over, without(opacity(over), empty))
	})
}

func blendWater() {
	function("blendWaterAVX2", "func(t, water, mirror, f *byte)")
	t, water, mirror, f := pointer("t"), pointer("water"), pointer("mirror"), pointer("f")
	setting := func(name string) vec { return splat(field[kernel.Water](f, name)) }
	unit := func(v vec) vec { return atLeast(atMost(v, floats(1)), floats(0)) }
	overLayer(t, water, func(of func(reg.Register, string) mem, empty vec) vec {
		w, own := load(of(water, "Depth")), load(of(water, "Colours"))
		thickness, drop := sub(reciprocal(of(t, "Depth")), reciprocal(w)), mul(setting("Height"), w)
		slope := mul(toFloat(right(own, 24)), floats(1.0/256))
		edgeOn := unit(sub(sub(load(floats(1+kernel.Ripple/2)), drop), mul(slope, floats(kernel.Ripple))))
		edgeOn = mul(edgeOn, edgeOn)
		mirrored := add(mul(mul(edgeOn, edgeOn), floats(256*kernel.EdgeMirror)), floats(256*kernel.MinMirror))
		surface := mix(own, mirrorAt(mirror, of(t, "Colours").Index), toInt(mirrored))

		out := mul(mul(thickness, drop), setting("Surf"))
		// Most water is too deep for foam or the bed to show.
		asm.CMPL(signs(and(compare(out, greaterThan, floats(1)), compare(thickness, greaterThan, floats(kernel.OpaqueDepth)))).As32(), operand.U32(allLanes))
		asm.JNE(label("shallow"))
		asm.VMOVDQU(surface, of(t, "Colours"))
		asm.JMP(label("blockNext"))

		asm.Label("shallow")
		contour := add(mul(slope, floats(kernel.FoamLace)), out)
		lace := add(magnitude(sub(sub(contour, toFloat(toInt(contour))), floats(0.5))), floats(0.5))
		foam := mul(unit(mul(sub(slope, out), floats(kernel.FoamEdge))), unit(mul(out, floats(kernel.FoamRise))))
		foam = choose(load(of(t, "IDs")), mul(foam, mul(lace, lace)), zero())
		density := toInt(mul(unit(mul(thickness, floats(kernel.Clarity))), floats(256)))
		colour := mix(load(of(t, "Colours")), surface, without(density, empty))
		foam = mul(mul(foam, atMost(mul(w, floats(kernel.FoamRange)), floats(1))), toFloat(right(setting("Foam"), 24)))
		return mix(colour, setting("Foam"), without(toInt(foam), empty))
	})
}

func waterCovers() {
	function("waterCoversAVX2", "func(t, water *byte) bool")
	t, water, hidden := pointer("t"), pointer("water"), asm.GP8()
	loop("blocks", tileBytes, vectorBytes, func(at gp) {
		w, bed := load(tileField(water, "Depth").Idx(at, 1)), load(tileField(t, "Depth").Idx(at, 1))
		asm.CMPL(signs(compare(sub(w, bed), greaterThan, mul(mul(w, bed), floats(kernel.OpaqueDepth)))).As32(), operand.U32(allLanes))
		asm.SETEQ(hidden)
		asm.JNE(label("done"))
	})
	asm.Label("done")
	asm.Store(hidden, asm.ReturnIndex(0))
	finish()
}

// mirrorAt returns, in every lane, the pixel of a mirror that stands for the block at a place.
func mirrorAt(mirror, at reg.Register) vec {
	places := byLane(kernel.BlockRows*kernel.BlockColumns/kernel.Lanes, func(block int) uint32 {
		return uint32(kernel.PixelIndex(block%kernel.BlockColumns, block/kernel.BlockColumns))
	})
	block := copyOf(at)
	asm.SHRL(operand.U8(5), block.As32())
	return splat(tileField(mirror, "Colours").Idx(load32(mem{Base: address(places)}.Idx(block, 4)), 4))
}
