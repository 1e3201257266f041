package kernel

import (
	"math"
	"math/bits"
)

// The low bits of the id of a pixel of ground are its packet's Material, which marks cliffs.
const (
	// Sheer is the steepness of the steepest cliff. Other ground has none.
	Sheer = 3
	// AlongY is added to the steepness of a cliff that runs nearer to Y than to X.
	AlongY     = 4
	cliffMarks = Sheer | AlongY
)

// DetailTexture is the picture of rock that lightens and darkens the cliffs of one tile. It is laid on
// from the side, and so stays sharp where the ground's own picture is stretched.
type DetailTexture struct {
	Texels []uint32
	// Levels run from the finest. [FullLight] changes nothing.
	Levels []Level
	// X, Y and Z give a pixel's place in repeats.
	X, Y, Z Ray
	// Width is the texels that choose a level in a pixel at a depth of one metre, and Stretch those in a metre of depth.
	Width, Stretch float32
	// Each step of steepness shows Strength, out of 256, less Fade for each metre of depth.
	Strength, Fade float32
	// Farthest is one over the depth at which none is left.
	Farthest float32
	Blocks
}

func applyDetail(t *Tile, g *DetailTexture) {
	for y := int(g.Y0) * BlockHeight; y <= int(g.Y1)*BlockHeight; y += BlockHeight {
		for x := int(g.X0) * BlockWidth; x <= int(g.X1)*BlockWidth; x += BlockWidth {
			g.applyToBlock(t, PixelIndex(x, y), float32(x), float32(y))
		}
	}
}

func (g *DetailTexture) applyToBlock(t *Tile, first int, left, top float32) {
	ids, ws, colours := (*[Lanes]uint32)(t.IDs[first:]), (*[Lanes]float32)(t.Depth[first:]), (*[Lanes]uint32)(t.Colours[first:])
	var steep uint8
	for lane, id := range ids {
		if id&groundID != 0 && id&Sheer != 0 && ws[lane] > g.Farthest {
			steep |= 1 << lane
		}
	}
	if steep == 0 {
		return
	}
	w := int32(math.Float32bits(ws[bits.TrailingZeros8(steep)]))
	size := max(int32(ids[bits.TrailingZeros8(steep)]&^groundID)-w+int32(math.Float32bits(g.Stretch)), int32(math.Float32bits(g.Width))) - w
	level := &g.Levels[max(0, min(int(size>>exponentShift), len(g.Levels)-1))]
	for ; steep != 0; steep &= steep - 1 {
		lane := bits.TrailingZeros8(steep)
		x, y, depth, along := left+stripX[lane], top+stripY[lane], 1/ws[lane], &g.X
		if ids[lane]&AlongY != 0 {
			along = &g.Y
		}
		texel := level.Sample(g.Texels, int32(along.at(x, y, depth)*level.ScaleU), int32(g.Z.at(x, y, depth)*level.ScaleV))
		light := Mix(FullLight*0x01010101, texel, uint32(atLeast(g.Strength-float32(depth*g.Fade), 0))*(ids[lane]&Sheer))
		colour := uint64(colours[lane])
		lit := applyLight((colour|colour<<24)&lowBytes, &[4]uint8{uint8(light), uint8(light >> 8), uint8(light >> 16), uint8(light >> 24)})
		colours[lane] = pack(lit >> 8 & lowBytes)
	}
}
