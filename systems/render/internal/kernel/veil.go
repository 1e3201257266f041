package kernel

import "math"

const (
	// VeilEnd is the number of times its half distance at which a veil hides everything.
	VeilEnd = 6.3
	// VeilClear is the fourth root of 256, and a little more so that rounding leaves what is clear unchanged.
	VeilClear = 4.003
)

// Depths is one over the depth of each pixel of a tile.
type Depths = [tilePixels]float32

// Veil is mist, or the murk under water, over one tile. A place's level is 0 at the top of it and 1 where it is
// whole, and goes on rising below that. Between those, its thickness is the cube of the level.
type Veil struct {
	// Level is the eye's, and Above what [VeilAbove] gives for it.
	Level, Above float32
	// Sink is the gain in level along a pixel's ray, and Length the ray's share of the way to [VeilEnd] times [VeilClear],
	// both for a metre of depth. MinSink keeps a level ray from dividing by zero.
	Sink, Length Gradient
	MinSink      float32
	// Farthest is one over the depth of the sky.
	Farthest float32
	// Colours has one for each row of blocks.
	Colours [BlockRows]uint32
}

// VeilAbove returns the integral of a veil's thickness from its top down to a level.
func VeilAbove(level float32) float32 {
	thinning := toUnit(level)
	thinning = float32(thinning * thinning)
	return float32(thinning*float32(thinning*0.25)) + atLeast(level-1, 0)
}

func applyVeil(t *Tile, ws *Depths, v *Veil) {
	for i, w := range ws {
		x, y := float32(i%rowPixels/Lanes*BlockWidth+i%BlockWidth), float32(i/rowPixels*BlockHeight+i%Lanes/BlockWidth)
		sink := v.Sink.at(x, y)
		sink += math.Float32frombits(math.Float32bits(sink)&signBit | math.Float32bits(v.MinSink))
		passed := VeilAbove(v.Level+sink/atLeast(w, v.Farthest)) - v.Above
		left := atLeast(VeilClear-float32(passed*(v.Length.at(x, y)/sink)), 0)
		left = float32(left * left)
		t.Colours[i] = Mix(v.Colours[i/rowPixels], t.Colours[i], uint32(atMost(left*left, 256)))
	}
}
