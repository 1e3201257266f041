package kernel

import "math"

// The look of water. A ripple's slope, from 0 to 1, is the alpha of the water's texel.
const (
	// Clarity is one over the metres of water that hide the bed.
	Clarity = 1 / 2.5
	// MinMirror is the share of the sky that water mirrors from straight above.
	MinMirror = 0.06
	// EdgeMirror is how much more it mirrors edge on.
	EdgeMirror = 0.8
	// Ripple is how far a ripple's slope moves the sine of the angle from which it is seen.
	Ripple = 0.22
	// FoamRise is how sharply foam begins at the water's edge.
	FoamRise = 12.0
	// FoamEdge is how sharply it ends.
	FoamEdge = 2.5
	// FoamLace is how many lines of it a ripple has.
	FoamLace = 5.0
	// FoamRange is the distance, in metres, from which it thins.
	FoamRange = 70.0
)

// Water is one sheet of water in one frame.
type Water struct {
	// Height is that of the eye above the water, in metres.
	Height float32
	// Surf is one over the depth, in metres, out to which there is foam, and Foam its colour.
	Surf float32
	Foam uint32
}

// OpaqueDepth is a little more than the metres of water that hide the bed.
const OpaqueDepth = 1.01 / Clarity

func waterCovers(t, water *Tile) bool {
	for i, w := range &water.Depth {
		if bed := t.Depth[i]; !(w-bed > w*bed*OpaqueDepth) {
			return false
		}
	}
	return true
}

func blendWater(t, water, mirror *Tile, f *Water) {
	for i, id := range &water.IDs {
		if id == 0 {
			continue
		}
		w := water.Depth[i]
		thickness, drop := 1/t.Depth[i]-1/w, float32(f.Height*w) // drop is the ray's fall for a metre of depth
		slope := float32(float32(water.Colours[i]>>24) * (1.0 / 256))
		edgeOn := toUnit(1 + Ripple/2 - drop - float32(slope*Ripple))
		edgeOn *= edgeOn
		mirrored := float32(edgeOn*edgeOn*(256*EdgeMirror)) + 256*MinMirror
		surface := Mix(water.Colours[i], mirror.Colours[PixelIndex(i/Lanes%BlockColumns, i/Lanes/BlockColumns)], uint32(mirrored))

		var foam float32
		if out := float32(thickness * drop * f.Surf); t.IDs[i]&groundID != 0 {
			// The foam gathers along the contours of the ripples, and fades in from the water's edge.
			contour := float32(slope*FoamLace) + out
			lace := math.Float32frombits(magnitude(contour-float32(int32(contour))-0.5)) + 0.5
			foam = toUnit((slope-out)*FoamEdge) * toUnit(out*FoamRise) * float32(lace*lace)
		}
		colour := Mix(t.Colours[i], surface, uint32(toUnit(thickness*Clarity)*256))
		t.Colours[i] = Mix(colour, f.Foam, uint32(foam*atMost(w*FoamRange, 1)*float32(f.Foam>>24)))
	}
}
