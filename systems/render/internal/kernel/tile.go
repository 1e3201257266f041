package kernel

import (
	"encoding/binary"
	"image"
	"math"
)

// A tile's depth and ids together fill half of a 32 KB first-level cache. It is stored in blocks,
// since a squat block is covered by fewer triangles than a run of the same length.
const (
	TileWidth    = 64
	TileHeight   = 32
	BlockWidth   = 4
	BlockHeight  = 2
	BlockColumns = TileWidth / BlockWidth
	BlockRows    = TileHeight / BlockHeight
	tileBlocks   = BlockColumns * BlockRows
	tilePixels   = TileWidth * TileHeight
	// CellSize is the side, in pixels, of the squares of the hierarchical Z test.
	CellSize    = 8
	CellColumns = TileWidth / CellSize
	CellRows    = TileHeight / CellSize
)

// Tile is the part of the screen that one core is drawing. Find a pixel with [PixelIndex].
type Tile struct {
	// Depth is one over the distance along the view, so greater is nearer and zero is the sky.
	Depth [tilePixels]float32
	// A load waits for any recent store that is a multiple of 4 KB away, so the arrays are set apart.
	_ [tilePixels / 8]uint32
	// IDs are the visibility buffer. They name the face that each pixel shows, or else mark it as [Ground]. Face zero is the sky.
	IDs [tilePixels]uint32
	_   [tilePixels / 8]uint32
	// Colours are RGBA from the low byte up. Until a tile is resolved, the alpha of a solid pixel
	// is the share of its red that is sunlight, which is what a shadow can take away.
	Colours [tilePixels]uint32
	// HiZ is the hierarchical Z: for each cell, a depth no nearer than that of any of its pixels.
	HiZ [CellColumns * CellRows]float32
	// Scratch is working space for the assembly.
	Scratch [3*(tilePixels+tilePixels/8) + 2*tileBlocks]uint32
	// X and Y are the subpixel position of the centre of the first pixel.
	X, Y int32
	// Column and Row are the same place in pixels.
	Column, Row float32
	// Slant is the cosine of the angle between the view and a pixel's ray: its value at the first
	// pixel, and its steps to the right and down.
	Slant [3]float32
}

// MoveTo puts the tile's first pixel at a place on the screen.
func (t *Tile) MoveTo(corner image.Point) {
	t.X, t.Y = int32(corner.X*Subpixels+Subpixels/2), int32(corner.Y*Subpixels+Subpixels/2)
	t.Column, t.Row = float32(corner.X), float32(corner.Y)
}

// Blocks is some columns and rows of a tile's blocks, both ends included.
type Blocks struct{ X0, Y0, X1, Y1 int32 }

// BlocksOver returns the blocks that hold some of a tile's pixels, of which there must be at least one.
func BlocksOver(pixels image.Rectangle) Blocks {
	return Blocks{
		int32(pixels.Min.X / BlockWidth), int32(pixels.Min.Y / BlockHeight),
		int32((pixels.Max.X - 1) / BlockWidth), int32((pixels.Max.Y - 1) / BlockHeight),
	}
}

// PixelIndex returns where a tile stores the pixel in column x of row y.
func PixelIndex(x, y int) int {
	ux, uy := uint(x), uint(y)
	return int((uy/BlockHeight*BlockColumns+ux/BlockWidth)*Lanes+uy%BlockHeight*BlockWidth+ux%BlockWidth) & (tilePixels - 1)
}

// Farthest returns the least of the hierarchical Z.
func (t *Tile) Farthest() float32 {
	least := uint32(math.MaxUint32)
	for _, w := range &t.HiZ {
		least = min(least, math.Float32bits(w))
	}
	return math.Float32frombits(least)
}

func clearTile(t *Tile) {
	clear(t.Depth[:])
	clear(t.IDs[:])
	clear(t.HiZ[:])
}

func updateHiZ(t *Tile) {
	const run = CellSize * BlockHeight // the pixels of a cell that lie together
	for cell := range t.HiZ {
		x, y := cell%CellColumns*CellSize, cell/CellColumns*CellSize
		farthest := uint32(math.MaxUint32) // depths are not negative, so their bits order as they do
		for row := y; row < y+CellSize && farthest > 0; row += BlockHeight {
			d := (*[run]float32)(t.Depth[PixelIndex(x, row):])
			least := func(i int) uint32 {
				return min(math.Float32bits(d[i]), math.Float32bits(d[i+1]), math.Float32bits(d[i+2]), math.Float32bits(d[i+3]))
			}
			farthest = min(farthest, least(0), least(4), least(8), least(12))
		}
		t.HiZ[cell] = math.Float32frombits(farthest)
	}
}

// opaque is the alpha of two finished pixels. Were it a constant, the compiler would store them a byte at a time.
var opaque uint64 = 0xFF<<24 | 0xFF<<56

func resolve(t *Tile, pix []byte, stride int) {
	for y := range TileHeight {
		row, blocks := (*[4 * TileWidth]byte)(pix[y*stride:]), (*[2*TileWidth - BlockWidth]uint32)(t.Colours[PixelIndex(0, y):])
		for x := 0; x < TileWidth; x += BlockWidth {
			binary.LittleEndian.PutUint64(row[4*x:], uint64(blocks[2*x])|uint64(blocks[2*x+1])<<32|opaque)
			binary.LittleEndian.PutUint64(row[4*x+8:], uint64(blocks[2*x+2])|uint64(blocks[2*x+3])<<32|opaque)
		}
	}
}

// Mix returns the colour that lies weight/256 of the way from a to b.
func Mix(a, b, weight uint32) uint32 {
	const even = 0x00FF00FF
	redBlue := (a&even*(256-weight) + b&even*weight) >> 8 & even
	greenAlpha := (a>>8&even*(256-weight) + b>>8&even*weight) &^ even
	return redBlue | greenAlpha
}

// Over blends one colour over another by its alpha.
func Over(under, colour uint32) uint32 { return Mix(under, colour, colour>>24+colour>>31) }

func blend(t, layer *Tile) {
	for i, id := range &layer.IDs {
		if id != 0 {
			t.Colours[i] = Over(t.Colours[i], layer.Colours[i])
		}
	}
}
