// Package raster sorts triangles into the tiles of the screen.
package raster

import (
	"math/bits"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/systems/render/internal/atlas"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

// Pass is a stage in drawing a tile.
type Pass int

// The passes, in order. Opaque things go first, as they are cheap to draw and then hide leaves, which are not.
const (
	Terrain Pass = iota
	Cliff
	Opaque
	AlphaTested
	Water
	Translucent
	passCount
)

// roomPerTile is the vertices and triangles that a batch has room for from the start, for each tile
// of the screen. It is enough for a forest, so that walking into one allocates nothing.
const roomPerTile = 48

// defaultCrossing is the number of one mesh's triangles that a batch has room to clip from the start.
const defaultCrossing = 1024

// Screen is a picture's size in pixels and in tiles.
type Screen struct{ Width, Height, Columns, Rows int }

// NewScreen returns the screen of the given size in pixels.
func NewScreen(width, height int) Screen {
	return Screen{width, height, (width + kernel.TileWidth - 1) / kernel.TileWidth, (height + kernel.TileHeight - 1) / kernel.TileHeight}
}

// Tiles returns the number of tiles.
func (s Screen) Tiles() int { return s.Columns * s.Rows }

// Style is how a set of triangles is drawn.
type Style struct {
	Pass     Pass
	Material uint32
	// Picture supplies the masks of the Holed and Translucent passes.
	Picture  *atlas.Picture
	TwoSided bool
	Stipple  uint8 // see [kernel.Triangle]
}

// Batch is a run of meshes, projected and sorted into tiles by one worker.
type Batch struct {
	Vertices []kernel.Vertex
	// Triangles counts those that face the eye and may cover a pixel.
	Triangles int

	kernels *kernel.Set
	screen  Screen
	bins    bins
	passes  uint8 // a bit for each that may have triangles

	// The mesh that was last projected.
	projection *kernel.Projection
	blocks     []kernel.VertexBlock
	first      uint32

	sieve    kernel.CullParams
	culled   [16]kernel.CullResult
	fan      []kernel.TriangleBlock // of the triangle last clipped
	crossing []asset.Triangle       // those that cross a plane and wait to be clipped
}

// Reset empties the batch.
func (b *Batch) Reset(kernels *kernel.Set, screen Screen) {
	b.kernels, b.sieve = kernels, kernel.CullParams{LastX: int32(screen.Width - 1), LastY: int32(screen.Height - 1)}
	b.Vertices = slices.Grow(b.Vertices[:0], roomPerTile*screen.Tiles())
	b.fan, b.crossing = slices.Grow(b.fan[:0], 1), slices.Grow(b.crossing[:0], defaultCrossing)
	b.screen, b.passes = screen, 0
	b.bins.reset(screen)
}

// Close sorts what has been added. Only then can the batch's bins be read.
func (b *Batch) Close() { b.Triangles = b.bins.sort() }

// Bin returns the triangles of a pass that may touch a tile, in the order they were added.
func (b *Batch) Bin(pass Pass, tile int) []kernel.Triangle {
	if b.passes>>pass&1 == 0 {
		return nil
	}
	key := tile*int(passCount) + int(pass)
	return b.bins.sorted[b.bins.starts[key]:b.bins.starts[key+1]]
}

// Project adds a mesh's vertices. Its triangles follow through [Batch.Add].
func (b *Batch) Project(projection *kernel.Projection, blocks []kernel.VertexBlock) {
	first, count := len(b.Vertices), len(blocks)*kernel.Lanes
	b.Vertices = slices.Grow(b.Vertices, count)[:first+count]
	b.kernels.Project(projection, blocks, b.Vertices[first:])
	b.projection, b.blocks, b.first = projection, blocks, uint32(first)
}

// Add sorts triangles of the last mesh into the tiles.
func (b *Batch) Add(triangles []kernel.TriangleBlock, style *Style) {
	b.sieve.Backs, b.passes = 0, b.passes|1<<style.Pass
	if style.TwoSided {
		b.sieve.Backs = kernel.KeepBacks
	}
	b.add(triangles, b.first, style)
	if len(b.crossing) > 0 {
		b.clipCrossing(style)
	}
}

// add bins the triangles that may show, and sets aside those that must be clipped.
func (b *Batch) add(triangles []kernel.TriangleBlock, first uint32, style *Style) {
	for len(triangles) > 0 {
		some := triangles[:min(len(triangles), len(b.culled))]
		b.kernels.CullTriangles(&b.sieve, b.Vertices[first:], some, b.culled[:])
		for i := range some {
			block, culled := &some[i], &b.culled[i]
			if culled.Kept != 0 {
				b.bin(block, culled, first, style)
			}
			for lanes := culled.Crossing; lanes != 0; lanes &= lanes - 1 {
				lane := bits.TrailingZeros32(lanes)
				b.crossing = append(b.crossing, asset.Triangle{block.A[lane], block.B[lane], block.C[lane]})
			}
		}
		triangles = triangles[len(some):]
	}
}
