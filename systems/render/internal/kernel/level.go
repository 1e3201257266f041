package kernel

const (
	// StripWidth is the number of columns in each of the upright strips in which a picture of colours is stored.
	// Texels that are near each other in any direction then share a page of memory, and often a cache line.
	StripWidth = 1 << StripBits
	// StripBits is its logarithm.
	StripBits = 3
	// StripStride is the texels from one to that below it. Each strip also holds a copy of the next one's
	// first column, and of its own first row, so that filtering never has to leave it.
	StripStride = StripWidth + 1
	// MaxLevelSide is the most texels along a side of a picture of colours. A strip's length must fit 15 bits.
	MaxLevelSide = 2048
)

// Level is one size of a picture in [Shading].Texels. Its sides are powers of two.
//
// A picture of colours lies in strips, and one that is narrower than a strip is repeated across it.
// A mask lies in rows. It has one bit for each texel, from the top bit down, set where it is solid.
type Level struct {
	ScaleU, ScaleV float32 // subtexels in one repeat
	// LastX is the last strip, or a mask's last column, and LastY the last row. StepX and StepY lead from each to the next.
	LastX, LastY uint16
	StepX, StepY uint16
	Base         uint32    // the first texel
	_            [3]uint32 // pad to 32 bytes
}

// NewLevel describes a picture of colours, and returns the number of texels that it takes.
func NewLevel(base, width, height int) (level Level, texels int) {
	strips, length := (width+StripWidth-1)/StripWidth, StripStride*(height+1)
	return Level{
		ScaleU: float32(width * Subtexels), ScaleV: float32(height * Subtexels),
		LastX: uint16(strips - 1), LastY: uint16(height - 1), StepX: uint16(length), StepY: StripStride, Base: uint32(base),
	}, strips * length
}

// NewMask describes a mask, and returns the number of texels that it takes.
func NewMask(base, width, height int) (level Level, texels int) {
	return Level{
		ScaleU: float32(width * Subtexels), ScaleV: float32(height * Subtexels),
		LastX: uint16(width - 1), LastY: uint16(height - 1), StepX: 1, StepY: uint16(width), Base: uint32(base),
	}, (width*height + 31) / 32
}

// Size returns the level's width and height in texels.
func (l *Level) Size() (width, height int) { return int(l.ScaleU) / Subtexels, int(l.LastY) + 1 }

// Store writes a rectangle of colours, given row by row, whose first is in column x of row y. It must cover
// whole strips, or else the whole level. Rectangles that do not overlap may be stored at the same time.
func (l *Level) Store(texels []uint32, x, y, width int, colours []uint32) {
	rows := len(colours) / width
	for column := 0; column < width; column += StripWidth {
		strip, before := texels[l.index(x+column, 0):], texels[l.index(x+column-StripWidth, 0)+StripWidth:]
		put := func(row int, from []uint32) {
			if to := (*[StripWidth]uint32)(strip[row*StripStride:]); len(from) >= StripWidth {
				whole := [StripWidth]uint32(from) // by way of a copy, since a move between slices is a call
				*to = whole
			} else {
				for i := range to {
					to[i] = from[i%len(from)]
				}
			}
			before[row*StripStride] = from[0]
		}
		for row := range rows {
			put(y+row, colours[row*width+column:(row+1)*width])
		}
		if y == 0 {
			put(int(l.LastY)+1, colours[column:width])
		}
	}
}

// At returns the colour of a texel.
func (l *Level) At(texels []uint32, x, y int) uint32 { return texels[l.index(x, y)] }

func (l *Level) index(x, y int) uint32 {
	return l.texel(int32(x)<<SubtexelBits, int32(y)<<SubtexelBits)
}

// offset counts the steps to a column or strip, and a row, each given in subtexels.
func (l *Level) offset(u, v int32) uint32 {
	return uint32(u>>SubtexelBits)&uint32(l.LastX)*uint32(l.StepX) + uint32(v>>SubtexelBits)&uint32(l.LastY)*uint32(l.StepY)
}

// texel returns the index of the colour that holds a position in subtexels.
func (l *Level) texel(u, v int32) uint32 {
	return l.Base + l.offset(u>>StripBits, v) + uint32(u>>SubtexelBits)%StripWidth
}

// Sample returns the filtered colour at a position in subtexels.
func (l *Level) Sample(texels []uint32, u, v int32) uint32 {
	u, v = u-Subtexels/2, v-Subtexels/2
	first := l.texel(u, v)
	return pack(filter(pair(texels, first), pair(texels, first+StripStride), u, v))
}

// Solid reports whether a mask is set at a place in repeats.
func (l *Level) Solid(texels []uint32, u, v float32) bool {
	bit := l.offset(int32(u*l.ScaleU), int32(v*l.ScaleV))
	return texels[l.Base+bit/32]<<(bit%32)>>31 != 0
}
