package kernel

import (
	"encoding/binary"
	"math"
)

const (
	// A pixel's rank is the logarithm of its W, in 16 steps to an octave, from 0 at 2 km to 255 at 3 cm.
	// It is the float's bits shifted by RankShift, less RankBase.
	RankShift, RankBase = exponentShift - 4, (exponentBias - 11) << 4
	// MaxBend is the greatest second difference between ranks that rounding gives a flat surface.
	MaxBend = 1
	// SmoothReach is how many pixels on each side Smooth reads, and SmoothStep the number that it takes at a time.
	SmoothReach, SmoothStep = 2, 2 * Lanes
)

func stash(t *Tile, ws *Depths, out []uint32, stride int) {
	for y := range TileHeight {
		row := (*[TileWidth]uint32)(out[y*stride:])
		for x := range row {
			i := PixelIndex(x, y)
			row[x] = t.Colours[i]&(1<<24-1) | uint32(clampToByte(int32(math.Float32bits(ws[i])>>RankShift)-RankBase))<<24
		}
	}
}

// meanOf returns the mean of each byte, rounded up.
func meanOf(a, b uint32) uint32 { return (a | b) - (a^b)&0xFEFEFEFE>>1 }

// smooth blurs each outline in depth along itself, which turns its steps into ramps and leaves it sharp across.
func smooth(pix []byte, from []uint32, stride int) {
	for x := range len(pix) / 4 {
		i := x + SmoothReach*(stride+1)
		centre := from[i]
		bent := func(step int) bool {
			return uint32(int32(from[i-step]>>24+from[i+step]>>24-2*(centre>>24))+MaxBend) > 2*MaxBend
		}
		near := func(step int) uint32 { return meanOf(from[i-step], from[i+step]) }
		along := func(step int) uint32 { return meanOf(meanOf(near(2*step), centre), near(step)) }
		colour := centre
		switch level, upright := bent(stride), bent(1); {
		case level && upright:
			colour = meanOf(meanOf(near(1), near(stride)), centre)
		case level:
			colour = along(1)
		case upright:
			colour = along(stride)
		}
		binary.LittleEndian.PutUint32(pix[4*x:], colour|math.MaxUint8<<24)
	}
}
