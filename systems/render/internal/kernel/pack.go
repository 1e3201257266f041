package kernel

import "math"

// Packet is up to eight triangles of one style that may show. Each runs clockwise on the screen, or lies in a line.
// Spare lanes repeat the first.
type Packet struct {
	// X, Y and W are those of each corner's [Vertex].
	X, Y     [3][Lanes]int32
	W        [3][Lanes]float32
	Material uint32
	// Stipple has a bit for each lane of a block that is left undrawn, to dissolve one mesh into another.
	Stipple uint32
	_       [6]uint32 // the terrain needs no cache line after this one
	// Corners index the vertices, unless the packet is [Bare].
	Corners [3][Lanes]uint32
	// Masks are the Levels that hold the triangles' holes, if it is [Masked].
	Masks [Lanes]uint32
}

// Contents says how much of a packet is filled.
type Contents uint32

// Each has more than the one before.
const (
	Bare Contents = iota
	Indexed
	Masked
)

// Ref names some triangles of a packet: the packet's index, above a bit for each lane.
type Ref uint32

// Entry puts some triangles in the bin of a tile.
type Entry struct {
	Tile uint32
	Ref  Ref
}

// PackParams is how triangles are packed and binned.
type PackParams struct {
	CullParams
	// Columns is the number of tiles across the screen, and Index the packet's among its fellows.
	Columns, Index    uint32
	Material, Stipple uint32
	Contents          Contents
	// FirstMask and LastMask are the finest and coarsest masks, and MaskArea is the texels in the first.
	FirstMask, LastMask uint32
	MaskArea            float32
}

// Coarser returns the level, counted from the finest, at which one sample covers about one
// texel, given how many texels of the finest level it covers.
func Coarser(texels float32) uint32 {
	return uint32(max(0, int32(magnitude(texels)>>exponentShift)-exponentBias+1) / 2)
}

// mask chooses that which has about a texel for each pixel at a triangle's nearest corner.
func (s *PackParams) mask(p, q, r *Vertex) uint32 {
	minor := func(a, b, c, d float32) float32 { return float32(a*b) - float32(c*d) }
	volume := float32(p.U*minor(q.V, r.W, q.W, r.V)) - float32(p.V*minor(q.U, r.W, q.W, r.U)) + float32(p.W*minor(q.U, r.V, q.V, r.U))
	nearest := math.Float32frombits(max(math.Float32bits(p.W), math.Float32bits(q.W), math.Float32bits(r.W)))
	texels := volume * s.MaskArea * (Subpixels * Subpixels) / (doubleArea(p, q, r) * nearest * nearest * nearest)
	return min(s.FirstMask+Coarser(texels), s.LastMask)
}

// The size of a tile in subpixels.
const (
	TileSubWidth  = TileWidth * Subpixels
	TileSubHeight = TileHeight * Subpixels
)

// footprint is the tiles that a triangle may touch.
type footprint struct {
	x0, y0, x1, y1 int32 // both ends included
	// best is each edge's greatest value in the first tile of the screen. Pixels' centres lie so far
	// inside a tile that rounding does not matter.
	best [3]Gradient
}

func (s *PackParams) footprint(corners [3]*Vertex) (f footprint) {
	x0, y0, x1, y1 := s.pixelBox(corners[0], corners[1], corners[2])
	f.x0, f.y0, f.x1, f.y1 = x0/TileWidth, y0/TileHeight, x1/TileWidth, y1/TileHeight
	for e, from := range corners {
		to := corners[(e+1)%3]
		right, down := from.Y-to.Y, to.X-from.X
		x, y := -right>>31&TileSubWidth-from.X, -down>>31&TileSubHeight-from.Y
		f.best[e] = Gradient{float32(float32(right)*float32(x)) + float32(float32(down)*float32(y)), float32(right) * TileSubWidth, float32(down) * TileSubHeight}
	}
	return f
}

func (f *footprint) touches(column, row int32) bool {
	if (column-f.x0)|(f.x1-column)|(row-f.y0)|(f.y1-row) < 0 {
		return false
	}
	at := func(e int) uint32 { return math.Float32bits(f.best[e].at(float32(column), float32(row))) }
	return (at(0)|at(1)|at(2))&signBit == 0
}

func packTriangles(s *PackParams, vertices []Vertex, from *Survivors, first int, packet *Packet, entries []Entry) (written int) {
	var footprints [Lanes]footprint
	count, all := min(from.Count-first, Lanes), footprint{x0: math.MaxInt32, y0: math.MaxInt32}
	packet.Material, packet.Stipple = s.Material, s.Stipple
	for lane := range Lanes {
		var corners [3]*Vertex
		for i := range corners {
			index := from.Corners[i][first]
			if lane < count {
				index = from.Corners[i][first+lane]
			}
			v := &vertices[index]
			corners[i], packet.X[i][lane], packet.Y[i][lane], packet.W[i][lane] = v, v.X, v.Y, v.W
			if s.Contents >= Indexed {
				packet.Corners[i][lane] = index
			}
		}
		if s.Contents == Masked {
			packet.Masks[lane] = s.mask(corners[0], corners[1], corners[2])
		}
		f := s.footprint(corners)
		footprints[lane], all.x0, all.y0, all.x1, all.y1 = f, min(all.x0, f.x0), min(all.y0, f.y0), max(all.x1, f.x1), max(all.y1, f.y1)
	}
	for row := all.y0; row <= all.y1; row++ {
		for column := all.x0; column <= all.x1; column++ {
			var lanes Ref
			for lane := range count {
				if footprints[lane].touches(column, row) {
					lanes |= 1 << lane
				}
			}
			if lanes != 0 {
				entries[written] = Entry{uint32(row)*s.Columns + uint32(column), Ref(s.Index)<<Lanes | lanes}
				written++
			}
		}
	}
	return written
}
