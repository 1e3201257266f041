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
	// First is the index of the mesh's first vertex.
	First uint32
}

// KeepBacks keeps triangles that face away.
const KeepBacks = 1<<32 - 1

// CullRun is the most blocks that are culled at once.
const CullRun = 32

// Survivors are the triangles that culling has left.
type Survivors struct {
	// Corners index their vertices, clockwise on the screen. Fewer than [Lanes] may be left from the last run.
	Corners [3][(CullRun + 2) * Lanes]uint32
	// Crossing has a bit for each triangle of each block of the run that must first be clipped.
	Crossing [CullRun]uint32
	Count    int
}

// pixelBox returns the first column and row of the screen whose centres a triangle may cover, then the last.
func (s *CullParams) pixelBox(p, q, r *Vertex) (x0, y0, x1, y1 int32) {
	const half = Subpixels / 2
	x0, x1 = max((min(p.X, q.X, r.X)+half-1)>>SubpixelBits, 0), min((max(p.X, q.X, r.X)-half)>>SubpixelBits, s.LastX)
	y0, y1 = max((min(p.Y, q.Y, r.Y)+half-1)>>SubpixelBits, 0), min((max(p.Y, q.Y, r.Y)-half)>>SubpixelBits, s.LastY)
	return x0, y0, x1, y1
}

// doubleArea is in subpixels, and above zero for a triangle that runs clockwise.
// Rounding can make a sliver's zero, but never changes its sign.
func doubleArea(p, q, r *Vertex) float32 {
	return float32(float32(q.X-p.X)*float32(r.Y-p.Y)) - float32(float32(q.Y-p.Y)*float32(r.X-p.X))
}

func cullTriangles(s *CullParams, vertices []Vertex, blocks []TriangleBlock, out *Survivors) (crossing bool) {
	for i := range blocks {
		block := &blocks[i]
		out.Crossing[i] = 0
		for lane := range Lanes {
			a, b, c := s.First+block.A[lane], s.First+block.B[lane], s.First+block.C[lane]
			p, q, r := &vertices[a], &vertices[b], &vertices[c]
			if min(p.X, q.X, r.X) == Outside {
				if max(p.X, q.X, r.X) != Outside || p.Y&q.Y&r.Y == 0 {
					out.Crossing[i], crossing = out.Crossing[i]|1<<lane, true
				}
				continue
			}
			// Whether a triangle faces the eye or misses every pixel is too random for a branch.
			x0, y0, x1, y1 := s.pixelBox(p, q, r)
			front := math.Float32bits(doubleArea(p, q, r) - 0.5)
			swap := (b ^ c) & uint32(int32(front)>>31)
			out.Corners[0][out.Count], out.Corners[1][out.Count], out.Corners[2][out.Count] = a, b^swap, c^swap
			out.Count += int((front | s.Backs) &^ uint32((x1-x0)|(y1-y0)) >> 31)
		}
	}
	return crossing
}
