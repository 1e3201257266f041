// Package raster sorts triangles into the tiles of the screen.
package raster

import (
	"math"
	"math/bits"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/systems/render/internal/atlas"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

// A batch has room from the start for so many vertices, and for so many triangles of one mesh that must be clipped.
const usualVertices, usualCrossing = 1 << 14, 1 << 11

// Pass is a stage in drawing a tile.
type Pass int

// The passes, in order. Solid things go first, as they are cheap to draw and then hide leaves, which are not.
const (
	Terrain Pass = iota
	Solid
	Holed
	Water
	Translucent
	passCount
)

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
	Gaps     uint8 // see [kernel.Triangle]
}

// Batch is a run of meshes, projected and sorted into tiles by one worker.
type Batch struct {
	Vertices []kernel.Vertex
	// Triangles counts those that face the eye and may cover a pixel.
	Triangles int

	kernels *kernel.Set
	screen  Screen
	bins    [passCount][][]kernel.Triangle
	// used is set for a pass with triangles, and roomy for one whose bins hold room in the store.
	used, roomy [passCount]bool
	store       store

	// The mesh that was last projected.
	projection *kernel.Projection
	blocks     []kernel.VertexBlock
	first      uint32

	sieve    kernel.Sieve
	sifted   [16]kernel.Sifted
	fan      []kernel.TriangleBlock // of the triangle last clipped
	crossing []asset.Triangle       // those that cross a plane and wait to be clipped
}

// Reset empties the batch.
func (b *Batch) Reset(kernels *kernel.Set, screen Screen) {
	b.kernels, b.sieve = kernels, kernel.Sieve{LastX: int32(screen.Width - 1), LastY: int32(screen.Height - 1)}
	b.Vertices, b.Triangles = slices.Grow(b.Vertices[:0], usualVertices), 0
	b.crossing, b.fan = slices.Grow(b.crossing[:0], usualCrossing), slices.Grow(b.fan[:0], 1)
	b.store.empty()
	for pass := range b.bins {
		if screen != b.screen {
			b.bins[pass] = make([][]kernel.Triangle, screen.Tiles())
		} else if b.used[pass] || b.roomy[pass] {
			b.store.renew(b.bins[pass])
		}
	}
	b.screen, b.roomy, b.used = screen, b.used, [passCount]bool{}
}

// Bin returns the triangles of a pass that may touch a tile, in the order they were added.
func (b *Batch) Bin(pass Pass, tile int) []kernel.Triangle {
	if !b.used[pass] {
		return nil
	}
	return b.bins[pass][tile]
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
	b.used[style.Pass], b.sieve.Backs = true, 0
	if style.TwoSided {
		b.sieve.Backs = kernel.KeepBacks
	}
	if b.add(triangles, b.first, style); len(b.crossing) > 0 {
		b.clipCrossing(style)
	}
}

// add bins the triangles that may show, and sets aside those that must be clipped.
func (b *Batch) add(triangles []kernel.TriangleBlock, first uint32, style *Style) {
	for len(triangles) > 0 {
		some := triangles[:min(len(triangles), len(b.sifted))]
		b.kernels.Sift(&b.sieve, b.Vertices[first:], some, b.sifted[:])
		for i := range some {
			block, sifted := &some[i], &b.sifted[i]
			if sifted.Kept != 0 {
				b.bin(block, sifted, first, style)
			}
			for lanes := sifted.Crossing; lanes != 0; lanes &= lanes - 1 {
				lane := bits.TrailingZeros32(lanes)
				b.crossing = append(b.crossing, asset.Triangle{block.A[lane], block.B[lane], block.C[lane]})
			}
		}
		triangles = triangles[len(some):]
	}
}

func (b *Batch) bin(block *kernel.TriangleBlock, sifted *kernel.Sifted, base uint32, style *Style) {
	bins, masked := b.bins[style.Pass], style.Pass == Holed || style.Pass == Translucent
	for lanes := sifted.Kept; lanes != 0; lanes &= lanes - 1 {
		lane := uint(bits.TrailingZeros32(lanes)) % kernel.Lanes
		area, packed := sifted.Area[lane], sifted.Tiles[lane]
		swap := (block.B[lane] ^ block.C[lane]) & uint32(int32(math.Float32bits(area-0.5))>>31) // a front, to run clockwise
		p, q, r, mask := base+block.A[lane], base+(block.B[lane]^swap), base+(block.C[lane]^swap), uint32(0)
		if masked {
			mask = maskLevel(&b.Vertices[p], &b.Vertices[q], &b.Vertices[r], area, style.Picture)
		}
		put := func(tile int) {
			t := b.store.extend(&bins[tile]) // filled in place, as a copy would wait for the stores that made it
			t.A, t.B, t.C, t.Material, t.Mask, t.Gaps = p, q, r, style.Material, mask, uint32(style.Gaps)
		}
		tiles := tileRange{uint8(packed), uint8(packed >> 8), uint8(packed >> 16), uint8(packed >> 24)}
		switch spread := int(tiles.x1-tiles.x0) + int(tiles.y1-tiles.y0); spread {
		case 1:
			put(int(tiles.y1)*b.screen.Columns + int(tiles.x1))
			fallthrough
		case 0:
			put(int(tiles.y0)*b.screen.Columns + int(tiles.x0))
		default:
			b.binLarge(kernel.Triangle{A: p, B: q, C: r, Material: style.Material, Mask: mask, Gaps: uint32(style.Gaps)}, tiles, bins)
		}
		b.Triangles++
	}
}

// tileRange is a rectangle of tiles, both ends included.
type tileRange struct{ x0, y0, x1, y1 uint8 }

// binLarge leaves out the tiles that lie wholly outside an edge.
func (b *Batch) binLarge(t kernel.Triangle, tiles tileRange, bins [][]kernel.Triangle) {
	const width, height = kernel.TileWidth * kernel.Subpixels, kernel.TileHeight * kernel.Subpixels
	var right, down, best [3]int64 // best is each edge's greatest value in tile (0, 0)
	if tiles.x0 != tiles.x1 && tiles.y0 != tiles.y1 {
		corners := [4]uint32{t.A, t.B, t.C, t.A}
		for e := range best {
			p, q := &b.Vertices[corners[e]], &b.Vertices[corners[e+1]]
			right[e], down[e] = int64(p.Y-q.Y)*width, int64(q.X-p.X)*height
			best[e] = int64(p.X)*int64(q.Y) - int64(p.Y)*int64(q.X) + max(right[e], 0) + max(down[e], 0)
		}
	}
	for y := int64(tiles.y0); y <= int64(tiles.y1); y++ {
		row := bins[int(y)*b.screen.Columns:]
		for x := int64(tiles.x0); x <= int64(tiles.x1); x++ {
			if (best[0]+right[0]*x+down[0]*y)|(best[1]+right[1]*x+down[1]*y)|(best[2]+right[2]*x+down[2]*y) >= 0 {
				*b.store.extend(&row[x]) = t
			}
		}
	}
}

// maskLevel chooses the mask that has about a texel for each pixel at the triangle's nearest corner.
func maskLevel(p, q, r *kernel.Vertex, area float32, picture *atlas.Picture) uint32 {
	volume := p.U*(q.V*r.W-q.W*r.V) - p.V*(q.U*r.W-q.W*r.U) + p.W*(q.U*r.V-q.V*r.U)
	nearest := math.Float32frombits(max(math.Float32bits(p.W), math.Float32bits(q.W), math.Float32bits(r.W)))
	texels := volume * picture.MaskArea * (kernel.Subpixels * kernel.Subpixels) / (area * nearest * nearest * nearest)
	return min(picture.FirstMask+atlas.Coarser(texels), picture.LastMask)
}
