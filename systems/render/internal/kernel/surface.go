package kernel

import "math"

// The look of the water's surface from below.
const (
	// WindowSine is the sine of a ray's elevation above which the sky shows.
	WindowSine = 0.3
	// WindowRise is one over the further rise at which it shows wholly.
	WindowRise = 3.0
	// WindowRipple is how far a ripple's slope moves that sine.
	WindowRipple = 0.7
	// WindowClarity is how much of what is above shows at most, out of 256.
	WindowClarity = 215
	// Glint is how much a ripple is lightened, out of 256.
	Glint = 150
)

func blendUnderside(t, water *Tile, f *Water) {
	for i, id := range &water.IDs {
		if id == 0 {
			continue
		}
		own := water.Colours[i]
		slope := float32(channel(own, 3) * (1.0 / 256))
		rise := float32(f.Height*water.Depth[i]) + float32(slope*WindowRipple)
		surface := Mix(own, f.Foam, uint32(float32(slope*slope)*float32(slope*Glint)))
		t.Colours[i] = Mix(surface, t.Colours[i], uint32(toUnit((rise-(WindowSine+WindowRipple/2))*WindowRise)*WindowClarity))
	}
}

// RingWaves is the number of crests in a ring.
const RingWaves = 3

// Ring is the waves that spread from a place on the water, over part of one tile.
type Ring struct {
	// X and Y give a pixel's place from its centre, in radii.
	X, Y Ray
	// Narrowness is one over the share of its disc's area that has waves.
	Narrowness float32
	// Strength is four times how much the highest crest hides, out of 256.
	Strength float32
	// Crest and Trough are colours.
	Crest, Trough uint32
	Blocks
}

func applyRing(t *Tile, ws *Depths, r *Ring) {
	for y := int(r.Y0) * BlockHeight; y < int(r.Y1+1)*BlockHeight; y++ {
		for x := int(r.X0) * BlockWidth; x < int(r.X1+1)*BlockWidth; x++ {
			i := PixelIndex(x, y)
			if !(ws[i] > t.Depth[i]) {
				continue
			}
			depth := 1 / ws[i]
			dx, dy := r.X.at(float32(x), float32(y), depth), r.Y.at(float32(x), float32(y), depth)
			inwards := toUnit((1 - (float32(dx*dx) + float32(dy*dy))) * r.Narrowness)
			phase := float32(inwards * RingWaves)
			wave := 1 - float32(math.Float32frombits(magnitude(phase-float32(int32(phase))-0.5))*4)
			height := float32(float32(float32(inwards*(1-inwards))*wave) * r.Strength)
			colour := r.Crest
			if math.Signbit(float64(height)) {
				colour = r.Trough
			}
			t.Colours[i] = Mix(t.Colours[i], colour, uint32(math.Float32frombits(magnitude(height))))
		}
	}
}
