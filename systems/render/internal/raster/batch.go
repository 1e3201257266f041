// Package raster sorts triangles into the tiles of the screen.
package raster

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/systems/render/internal/atlas"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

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

	screen Screen
	bins   [passCount][][]kernel.Triangle
	used   [passCount]bool

	// The mesh that was last projected.
	projection *kernel.Projection
	blocks     []kernel.VertexBlock
	first      uint32

	survivors [64]survivor
	crossing  []asset.Triangle // those that cross a plane and wait to be clipped
}

// Reset empties the batch.
func (b *Batch) Reset(screen Screen) {
	b.Vertices, b.Triangles = b.Vertices[:0], 0
	for pass := range b.bins {
		if screen != b.screen {
			b.bins[pass] = make([][]kernel.Triangle, screen.Tiles())
		} else if b.used[pass] {
			for i, bin := range b.bins[pass] {
				b.bins[pass][i] = bin[:0]
			}
		}
	}
	b.screen, b.used = screen, [passCount]bool{}
}

// Bin returns the triangles of a pass that may touch a tile, in the order they were added.
func (b *Batch) Bin(pass Pass, tile int) []kernel.Triangle {
	if !b.used[pass] {
		return nil
	}
	return b.bins[pass][tile]
}

// Project adds a mesh's vertices. Its triangles follow through [Batch.Add].
func (b *Batch) Project(kernels *kernel.Set, projection *kernel.Projection, blocks []kernel.VertexBlock) {
	first, count := len(b.Vertices), len(blocks)*kernel.Lanes
	b.Vertices = slices.Grow(b.Vertices, count)[:first+count]
	kernels.Project(projection, blocks, b.Vertices[first:])
	b.projection, b.blocks, b.first = projection, blocks, uint32(first)
}

// survivor is a triangle that may cover a pixel.
type survivor struct {
	a, b, c uint32 // clockwise
	area    float32
	tiles   tileRange
}

// Add sorts triangles of the last mesh into the tiles.
func (b *Batch) Add(triangles []asset.Triangle, style *Style) {
	b.used[style.Pass] = true
	for some := range slices.Chunk(triangles, len(b.survivors)) {
		b.add(some, b.first, style)
	}
}

// add culls triangles, and then bins what is left. Whether one faces the eye or misses every pixel
// is too random to predict, so the first loop decides that without a branch.
func (b *Batch) add(triangles []asset.Triangle, first uint32, style *Style) {
	const half = kernel.Subpixels / 2
	vertices, count := b.Vertices[first:], 0
	lastX, lastY, backs := int32(b.screen.Width-1), int32(b.screen.Height-1), int64(0)
	if style.TwoSided {
		backs = -1
	}
	for i := range triangles {
		t := &triangles[i]
		p, q, r := &vertices[t[0]], &vertices[t[1]], &vertices[t[2]]
		left, right := min(p.X, q.X, r.X), max(p.X, q.X, r.X)
		if left == kernel.Outside {
			if right != kernel.Outside || p.Y&q.Y&r.Y == 0 {
				b.crossing = append(b.crossing, *t)
			}
			continue
		}
		x0, x1 := max((left+half-1)>>kernel.SubpixelBits, 0), min((right-half)>>kernel.SubpixelBits, lastX)
		y0 := max((min(p.Y, q.Y, r.Y)+half-1)>>kernel.SubpixelBits, 0)
		y1 := min((max(p.Y, q.Y, r.Y)-half)>>kernel.SubpixelBits, lastY)
		// With y down the screen, a triangle's front has a negative area.
		area := int64(q.X-p.X)*int64(r.Y-p.Y) - int64(q.Y-p.Y)*int64(r.X-p.X)
		swap := (t[1] ^ t[2]) & uint32(area>>63)
		b.survivors[count%len(b.survivors)] = survivor{first + t[0], first + (t[1] ^ swap), first + (t[2] ^ swap), float32(area), tileRange{
			uint16(x0) / kernel.TileWidth, uint16(y0) / kernel.TileHeight, uint16(x1) / kernel.TileWidth, uint16(y1) / kernel.TileHeight,
		}}
		count += int(uint64((area|-area&backs)&^int64((x1-x0)|(y1-y0))) >> 63)
	}
	b.bin(b.survivors[:count], style)
	if len(b.crossing) > 0 {
		b.clipCrossing(style)
	}
}

func (b *Batch) bin(survivors []survivor, style *Style) {
	b.Triangles += len(survivors)
	bins, masked := b.bins[style.Pass], style.Pass == Holed || style.Pass == Translucent
	for i := range survivors {
		s := &survivors[i]
		triangle := kernel.Triangle{A: s.a, B: s.b, C: s.c, Material: style.Material, Gaps: uint32(style.Gaps)}
		if masked {
			triangle.Mask = maskLevel(&b.Vertices[s.a], &b.Vertices[s.b], &b.Vertices[s.c], s.area, style.Picture)
		}
		first, last := int(s.tiles.y0)*b.screen.Columns+int(s.tiles.x0), int(s.tiles.y1)*b.screen.Columns+int(s.tiles.x1)
		switch {
		case first == last:
			bins[first] = append(bins[first], triangle)
		case s.tiles.x1-s.tiles.x0+s.tiles.y1-s.tiles.y0 == 1:
			bins[first], bins[last] = append(bins[first], triangle), append(bins[last], triangle)
		default:
			b.binLarge(triangle, s.tiles, bins)
		}
	}
}

// tileRange is a rectangle of tiles, both ends included.
type tileRange struct{ x0, y0, x1, y1 uint16 }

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
				row[x] = append(row[x], t)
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
