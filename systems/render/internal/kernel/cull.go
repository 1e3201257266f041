package kernel

import "math"

// TriangleBlock is the corners of eight triangles of a mesh, anticlockwise from the front.
// Those left over name the first vertex three times.
type TriangleBlock struct{ A, B, C [Lanes]uint32 }

// AppendBlocks puts triangles into blocks.
func AppendBlocks[T ~[3]uint32](blocks []TriangleBlock, triangles []T) []TriangleBlock {
	for i, t := range triangles {
		if i%Lanes == 0 {
			blocks = append(blocks, TriangleBlock{})
		}
		block := &blocks[len(blocks)-1]
		block.A[i%Lanes], block.B[i%Lanes], block.C[i%Lanes] = t[0], t[1], t[2]
	}
	return blocks
}

// CullParams is what decides whether a triangle may show.
type CullParams struct {
	// LastX and LastY are the screen's last column and row.
	LastX, LastY int32
	// Backs is zero, or [KeepBacks].
	Backs uint32
}

// KeepBacks keeps triangles that face away.
const KeepBacks = 1<<32 - 1

// CullResult is what has become of a block of triangles.
type CullResult struct {
	// Tiles has a byte each for the first column and row of tiles that a triangle may touch, then the last.
	Tiles [Lanes]uint32
	// Area is twice a triangle's, in subpixels. With y down the screen, its front has none above zero.
	// Rounding can make a sliver's zero, but never changes its sign.
	Area [Lanes]float32
	// Kept has a bit for each triangle that may cover a pixel, and Crossing for each that must first be clipped.
	Kept, Crossing uint32
}

func cullTriangles(s *CullParams, vertices []Vertex, blocks []TriangleBlock, out []CullResult) {
	const half = Subpixels / 2
	for i := range blocks {
		block, result := &blocks[i], &out[i]
		result.Kept, result.Crossing = 0, 0
		for lane := range Lanes {
			p, q, r := &vertices[block.A[lane]], &vertices[block.B[lane]], &vertices[block.C[lane]]
			left, right := min(p.X, q.X, r.X), max(p.X, q.X, r.X)
			if left == Outside {
				if right != Outside || p.Y&q.Y&r.Y == 0 {
					result.Crossing |= 1 << lane
				}
				continue
			}
			x0, x1 := max((left+half-1)>>SubpixelBits, 0), min((right-half)>>SubpixelBits, s.LastX)
			y0, y1 := max((min(p.Y, q.Y, r.Y)+half-1)>>SubpixelBits, 0), min((max(p.Y, q.Y, r.Y)-half)>>SubpixelBits, s.LastY)
			area := float32(float32(q.X-p.X)*float32(r.Y-p.Y)) - float32(float32(q.Y-p.Y)*float32(r.X-p.X))
			result.Tiles[lane] = uint32(x0)/TileWidth | uint32(y0)/TileHeight<<8 | uint32(x1)/TileWidth<<16 | uint32(y1)/TileHeight<<24
			result.Area[lane] = area
			// Whether a triangle faces the eye or misses every pixel is too random for a branch.
			front := math.Float32bits(area - 0.5)
			result.Kept |= (front | s.Backs) &^ uint32((x1-x0)|(y1-y0)) >> 31 << lane
		}
	}
}
