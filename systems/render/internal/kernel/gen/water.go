package main

import "github.com/cycad-engine/cycad/systems/render/internal/kernel"

// overLayer sets the colours of each block of t in which the layer has a pixel.
// The body is given the fields of any tile at that block, and a mask of the layer's empty pixels.
func overLayer(t, layer gp, body func(of func(gp, string) mem, empty vec) vec) {
	loop("block", tileBytes, vectorBytes(), func(at gp) {
		of := func(tile gp, name string) mem { return tileField(tile, name).Idx(at, 1) }
		empty := equal(load(of(layer, "IDs")), ints(0))
		jumpIf(signs(empty), is, allLanes(), "blockNext")
		store(body(of, empty), of(t, "Colours"))
	})
	finish()
}

func blend() {
	function("Blend", "t", "layer")
	t, layer := pointer("t"), pointer("layer")
	wide(func() {
		overLayer(t, layer, func(of func(gp, string) mem, empty vec) vec {
			over := load(of(layer, "Colours"))
			return mix(load(of(t, "Colours")), over, without(opacity(over), empty))
		})
	})
}

// blendWater measures slower in wide vectors.
func blendWater() {
	function("BlendWater", "t", "water", "mirror", "f")
	t, water, mirror, f := pointer("t"), pointer("water"), pointer("mirror"), pointer("f")
	setting := func(name string) vec { return splat(field[kernel.Water](f, name)) }
	overLayer(t, water, func(of func(gp, string) mem, empty vec) vec {
		w, own := load(of(water, "Depth")), load(of(water, "Colours"))
		thickness, drop := sub(reciprocal(of(t, "Depth")), reciprocal(w)), mul(setting("Height"), w)
		slope := mul(toFloat(right(own, 24)), floats(1.0/256))
		edgeOn := toUnit(sub(sub(load(floats(1+kernel.Ripple/2)), drop), mul(slope, floats(kernel.Ripple))))
		edgeOn = mul(edgeOn, edgeOn)
		mirrored := add(mul(mul(edgeOn, edgeOn), floats(256*kernel.EdgeMirror)), floats(256*kernel.MinMirror))
		surface := mix(own, mirrorAt(mirror, of(t, "Colours").Index), toInt(mirrored))

		out := mul(mul(thickness, drop), setting("Surf"))
		// Most water is too deep for foam or the bed to show.
		jumpIf(signs(and(greater(out, floats(1)), greater(thickness, floats(kernel.OpaqueDepth)))), isNot, allLanes(), "shallow")
		store(surface, of(t, "Colours"))
		jump("blockNext")

		label("shallow")
		contour := add(mul(slope, floats(kernel.FoamLace)), out)
		lace := add(magnitude(sub(sub(contour, toFloat(toInt(contour))), floats(0.5))), floats(0.5))
		foam := mul(toUnit(mul(sub(slope, out), floats(kernel.FoamEdge))), toUnit(mul(out, floats(kernel.FoamRise))))
		foam = choose(load(of(t, "IDs")), mul(foam, mul(lace, lace)), zero())
		density := toInt(mul(toUnit(mul(thickness, floats(kernel.Clarity))), floats(256)))
		colour := mix(load(of(t, "Colours")), surface, without(density, empty))
		foam = mul(mul(foam, atMost(mul(w, floats(kernel.FoamRange)), floats(1))), toFloat(right(setting("Foam"), 24)))
		return mix(colour, setting("Foam"), without(toInt(foam), empty))
	})
}

func waterCovers() {
	function("WaterCovers", "t", "water")
	t, water := pointer("t"), pointer("water")
	wide(func() {
		loop("blocks", tileBytes, vectorBytes(), func(at gp) {
			w, bed := load(tileField(water, "Depth").Idx(at, 1)), load(tileField(t, "Depth").Idx(at, 1))
			jumpIf(signs(greater(sub(w, bed), mul(mul(w, bed), floats(kernel.OpaqueDepth)))), isNot, allLanes(), "shows")
		})
	})
	finishWith(copyOf(1))
	label("shows")
	finishWith(copyOf(0))
}

// mirrorAt returns, in every lane, the pixel of a mirror that stands for the block at a place.
func mirrorAt(mirror, at gp) vec {
	places := byLane(kernel.BlockRows*kernel.BlockColumns/kernel.Lanes, func(block int) uint32 {
		return uint32(kernel.PixelIndex(block%kernel.BlockColumns, block/kernel.BlockColumns))
	})
	entry := mem{Base: address(places)}.Idx(shiftRight(at, 5), 4)
	return splat(tileField(mirror, "Colours").Idx(load32(entry), 4))
}
