package raster

import (
	"math"
	"math/bits"
	"slices"

	"github.com/cycad-engine/cycad/systems/render/internal/atlas"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

// bins are triangles by tile and pass. All lie in one array, which a counting sort fills, so a tile's
// are close together and no bin has memory of its own to grow.
type bins struct {
	triangles []kernel.Triangle
	entries   []entry
	sorted    []kernel.Triangle
	// starts has the place in sorted of each key's first triangle.
	starts []uint32
}

// entry puts a triangle in the bin whose key is its tile times passCount, plus its pass.
type entry struct{ key, triangle uint32 }

func (b *bins) reset(screen Screen) {
	keys, room := screen.Tiles()*int(passCount)+2, roomPerTile*screen.Tiles()
	b.triangles, b.entries, b.sorted = slices.Grow(b.triangles[:0], room), slices.Grow(b.entries[:0], room), slices.Grow(b.sorted[:0], room)
	b.starts = slices.Grow(b.starts[:0], keys)[:keys]
}

// sort returns the number of triangles.
func (b *bins) sort() int {
	clear(b.starts)
	counts, next, total := b.starts[2:], b.starts[1:], uint32(0)
	for _, e := range b.entries {
		counts[e.key]++
	}
	for i, count := range counts {
		total += count
		counts[i] = total
	}
	sorted := slices.Grow(b.sorted[:0], len(b.entries))[:len(b.entries)]
	for _, e := range b.entries {
		sorted[next[e.key]] = b.triangles[e.triangle]
		next[e.key]++
	}
	b.sorted = sorted
	return len(b.triangles)
}

// bin enters the triangles of a block that have been kept. Base is their mesh's first vertex.
func (b *Batch) bin(block *kernel.TriangleBlock, culled *kernel.CullResult, base uint32, style *Style) {
	index, masked := len(b.bins.triangles), style.Pass == AlphaTested || style.Pass == Translucent
	b.bins.triangles = slices.Grow(b.bins.triangles, kernel.Lanes)[:index+bits.OnesCount32(culled.Kept)]
	for lanes := culled.Kept; lanes != 0; lanes, index = lanes&(lanes-1), index+1 {
		lane := uint(bits.TrailingZeros32(lanes)) % kernel.Lanes
		t, area, packed := &b.bins.triangles[index], culled.Area[lane], culled.Tiles[lane]
		swap := (block.B[lane] ^ block.C[lane]) & uint32(int32(math.Float32bits(area-0.5))>>31) // a front, to run clockwise
		t.A, t.B, t.C = base+block.A[lane], base+(block.B[lane]^swap), base+(block.C[lane]^swap)
		t.Material, t.Mask, t.Stipple = style.Material, 0, uint32(style.Stipple)
		if masked {
			t.Mask = maskLevel(&b.Vertices[t.A], &b.Vertices[t.B], &b.Vertices[t.C], area, style.Picture)
		}
		tiles := tileRange{packed & 0xFF, packed >> 8 & 0xFF, packed >> 16 & 0xFF, packed >> 24}
		spread := tiles.x1 - tiles.x0 + tiles.y1 - tiles.y0
		if spread > 1 {
			b.binLarge(uint32(index), tiles, style.Pass)
			continue
		}
		// Whether a triangle has one tile or two is too random for a branch.
		count := len(b.bins.entries)
		b.bins.entries = append(b.bins.entries,
			entry{b.key(tiles.x0, tiles.y0, style.Pass), uint32(index)}, entry{b.key(tiles.x1, tiles.y1, style.Pass), uint32(index)},
		)[:count+1+int(spread)]
	}
}

func (b *Batch) key(column, row uint32, pass Pass) uint32 {
	return (row*uint32(b.screen.Columns)+column)*uint32(passCount) + uint32(pass)
}

// tileRange is a rectangle of tiles, both ends included.
type tileRange struct{ x0, y0, x1, y1 uint32 }

// binLarge leaves out the tiles that lie wholly outside an edge.
func (b *Batch) binLarge(index uint32, tiles tileRange, pass Pass) {
	const width, height = kernel.TileWidth * kernel.Subpixels, kernel.TileHeight * kernel.Subpixels
	var right, down, best [3]int64 // best is each edge's greatest value in tile (0, 0)
	if t := &b.bins.triangles[index]; tiles.x0 != tiles.x1 && tiles.y0 != tiles.y1 {
		corners := [4]*kernel.Vertex{&b.Vertices[t.A], &b.Vertices[t.B], &b.Vertices[t.C], &b.Vertices[t.A]}
		for e := range best {
			p, q := corners[e], corners[e+1]
			right[e], down[e] = int64(p.Y-q.Y)*width, int64(q.X-p.X)*height
			best[e] = int64(p.X)*int64(q.Y) - int64(p.Y)*int64(q.X) + max(right[e], 0) + max(down[e], 0)
		}
	}
	count := len(b.bins.entries)
	entries := slices.Grow(b.bins.entries, int((tiles.x1-tiles.x0+1)*(tiles.y1-tiles.y0+1)))
	entries = entries[:cap(entries)]
	for row := tiles.y0; row <= tiles.y1; row++ {
		for column := tiles.x0; column <= tiles.x1; column++ {
			x, y := int64(column), int64(row)
			outside := (best[0] + right[0]*x + down[0]*y) | (best[1] + right[1]*x + down[1]*y) | (best[2] + right[2]*x + down[2]*y)
			entries[count] = entry{b.key(column, row, pass), index}
			count += int(1 + outside>>63)
		}
	}
	b.bins.entries = entries[:count]
}

// maskLevel chooses the mask that has about a texel for each pixel at the triangle's nearest corner.
func maskLevel(p, q, r *kernel.Vertex, area float32, picture *atlas.Picture) uint32 {
	volume := p.U*(q.V*r.W-q.W*r.V) - p.V*(q.U*r.W-q.W*r.U) + p.W*(q.U*r.V-q.V*r.U)
	nearest := math.Float32frombits(max(math.Float32bits(p.W), math.Float32bits(q.W), math.Float32bits(r.W)))
	texels := volume * picture.MaskArea * (kernel.Subpixels * kernel.Subpixels) / (area * nearest * nearest * nearest)
	return min(picture.FirstMask+atlas.Coarser(texels), picture.LastMask)
}
