package kernel

import "math"

const (
	// VeilEnd is the number of times its half distance at which a veil hides everything.
	VeilEnd = 6.3
	// MinSink keeps a level ray from dividing by zero.
	MinSink = 1.0 / 256
)

// Depths is one over the depth of each pixel of a tile.
type Depths = [tilePixels]float32

// Veil is mist, or the murk under water, over one tile. It is evenly thick up to some height, and then thins to nothing.
// A place's level is 0 at the top of it and 1 where it is whole, and goes on rising below that.
type Veil struct {
	// Level is the eye's, and Above what [VeilAbove] gives for it.
	Level, Above float32
	// Sink is the gain in level along a pixel's ray, and Length the ray's share of the way to [VeilEnd], both for a metre of depth.
	Sink, Length Gradient
	// Farthest is one over the depth of the sky.
	Farthest float32
	// Its colour runs from Low to High as Shade goes from 0 to 256.
	Shade     Gradient
	Low, High uint32
}

// VeilAbove returns the integral of a veil's thickness from its top down to a level.
func VeilAbove(level float32) float32 {
	thinning := toUnit(level)
	return float32(float32(thinning*thinning)*0.5) + atLeast(level-1, 0)
}

func applyVeil(t *Tile, ws *Depths, v *Veil) {
	for i, w := range ws {
		x, y, depth := stripX[i%rowPixels], float32(i/rowPixels*BlockHeight)+stripY[i%rowPixels], 1/atLeast(w, v.Farthest)
		sink := float32(v.Sink.at(x, y) * depth)
		sink += math.Float32frombits(math.Float32bits(sink)&signBit | math.Float32bits(MinSink))
		thickness := toUnit((VeilAbove(v.Level+sink) - v.Above) / sink)
		left := atLeast(1-float32(float32(v.Length.at(x, y)*depth)*thickness), 0)
		left = float32(left * left)
		colour := Mix(v.Low, v.High, uint32(atLeast(atMost(v.Shade.at(x, y), 256), 0)))
		t.Colours[i] = Mix(colour, t.Colours[i], uint32(atMost(float32(float32(left*left)*256)+0.5, 256)))
	}
}
