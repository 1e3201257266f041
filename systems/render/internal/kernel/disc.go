package kernel

// Disc is a soft round spot of colour, such as the sun or a puff of dust, over part of one tile.
type Disc struct {
	// X and Y are its centre, in pixels from the centre of the tile's first.
	X, Y float32
	// Scale is one over the square of its radius.
	Scale float32
	// W is one over its depth.
	W float32
	// Alpha is how much it hides at the centre, out of 256.
	Alpha  float32
	Colour uint32
	Blocks
}

func blendDisc(t *Tile, d *Disc) {
	for y := int(d.Y0) * BlockHeight; y < int(d.Y1+1)*BlockHeight; y++ {
		for x := int(d.X0) * BlockWidth; x < int(d.X1+1)*BlockWidth; x++ {
			dx, dy, i := float32(x)-d.X, float32(y)-d.Y, PixelIndex(x, y)
			if inside := 1 - float32((float32(dx*dx)+float32(dy*dy))*d.Scale); inside > 0 && d.W > t.Depth[i] {
				t.Colours[i] = Mix(t.Colours[i], d.Colour, uint32(inside*inside*(3-(inside+inside))*d.Alpha))
			}
		}
	}
}
