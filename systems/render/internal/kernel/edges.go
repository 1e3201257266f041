package kernel

import (
	"encoding/binary"
	"math"
)

const (
	// RankShift moves a pixel's rank into the top byte of its W. The rank is the logarithm of W, in 32 steps to an octave.
	// It wraps round, so one outline in a hundred is missed.
	RankShift = 6
	// RankBits are those of a stashed pixel that hold it.
	RankBits = 0xFF << 24
	// MaxBend is the most by which rounding puts a flat surface's pixel below the mean of its neighbours, with the bits under the rank.
	MaxBend = 2<<24 - 1
	// SmoothReach is how many pixels on each side Smooth reads.
	SmoothReach = 2
	// SmoothStep is the number that it takes at a time.
	SmoothStep = 2 * Lanes
)

func stash(t *Tile, ws *Depths, out []uint32, stride int) {
	for y := range TileHeight {
		row := (*[TileWidth]uint32)(out[y*stride:])
		for x := range row {
			i := PixelIndex(x, y)
			row[x] = t.Colours[i]&^RankBits | math.Float32bits(ws[i])<<RankShift&RankBits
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
		near := func(step int) uint32 { return meanOf(from[i-step], from[i+step]) }
		bent := func(step int) bool { return near(step)-centre&RankBits > MaxBend }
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
