package asset

import (
	"iter"
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// trianglesPerChunk is the mean number of triangles that a chunk of terrain aims to hold.
	// Fewer makes queries quicker and the index larger.
	trianglesPerChunk = 2
	// edgeTolerance is how far outside a triangle, as a fraction of it, a point still counts as on it.
	edgeTolerance = 1e-9
)

// Terrain is the ground: a triangle mesh with one height at each point, indexed by square chunks.
// Make one with [NewTerrain] or [NewGridTerrain].
type Terrain struct {
	Positions []geom.Vec3f
	Triangles []Triangle // anticlockwise from above
	Bounds    geom.Bounds

	side           int     // chunks along each axis
	chunksPerMetre float64 // on both axes
	starts         []int32 // where each chunk's triangles begin in members
	members        []member
	holes          holeSet
	lattice        lattice
}

// member is a triangle's entry in one chunk: its index, shifted up past two flags.
type member uint32

// The flags say that the triangle is in no chunk further west, or further south.
const (
	westmost member = 1 << iota
	southmost
	memberFlags = iota
)

func (m member) triangle() int { return int(m >> memberFlags) }

// NewTerrain indexes a mesh. Its positions must be finite and its indices in range.
func NewTerrain(positions []geom.Vec3f, triangles []Triangle) *Terrain {
	t := &Terrain{Positions: positions, Triangles: triangles, Bounds: (&Mesh{Positions: positions}).Bounds()}
	size := t.Bounds.Size()
	// Long thin triangles each cross many chunks; coarsen until the index is in proportion to the mesh.
	const maxChunksPerTriangle = 16
	for t.side = int(math.Sqrt(float64(len(triangles))/trianglesPerChunk)) + 1; ; t.side = (t.side + 1) / 2 {
		t.chunksPerMetre = float64(t.side) / max(size.X, size.Y, 1)
		if t.memberCount() <= maxChunksPerTriangle*len(triangles) {
			break
		}
	}
	t.starts = make([]int32, t.side*t.side+2)
	t.eachMember(func(chunk int, _ member) { t.starts[chunk+2]++ })
	for i := 2; i < len(t.starts); i++ {
		t.starts[i] += t.starts[i-1]
	}
	t.members = make([]member, t.starts[len(t.starts)-1])
	t.eachMember(func(chunk int, m member) {
		t.members[t.starts[chunk+1]] = m
		t.starts[chunk+1]++
	})
	return t
}

// NewGridTerrain makes terrain from rows of heights, south to north, the first at origin.
// There must be at least two rows of at least two columns.
func NewGridTerrain(origin geom.Vec2, spacing float64, columns int, heights []float32) *Terrain {
	rows := len(heights) / columns
	g := lattice{origin, 1 / spacing, columns, rows}
	positions := make([]geom.Vec3f, 0, rows*columns)
	triangles := make([]Triangle, 0, 2*(rows-1)*(columns-1))
	for y := range rows {
		for x := range columns {
			at := origin.Add(geom.V2(float64(x), float64(y)).Scale(spacing))
			positions = append(positions, at.At(float64(heights[y*columns+x])).F32())
			if x == 0 || y == 0 {
				continue
			}
			triangles = append(triangles, g.triangle(x-1, y-1, 0), g.triangle(x-1, y-1, 1))
		}
	}
	t := NewTerrain(positions, triangles)
	t.lattice = g
	return t
}

// chunkRange is a rectangle of chunks, both ends included.
type chunkRange struct{ x0, y0, x1, y1 int }

func (t *Terrain) chunkAt(x, y float64) (cx, cy int) {
	last := float64(t.side - 1)
	index := func(metres float64) int {
		if v := metres * t.chunksPerMetre; v > 0 {
			return int(min(v, last))
		}
		return 0
	}
	return index(x - t.Bounds.Min.X), index(y - t.Bounds.Min.Y)
}

func (t *Terrain) chunksOf(triangle Triangle) (r chunkRange) {
	a, b, c := t.Positions[triangle[0]], t.Positions[triangle[1]], t.Positions[triangle[2]]
	r.x0, r.y0 = t.chunkAt(float64(min(a.X, b.X, c.X)), float64(min(a.Y, b.Y, c.Y)))
	r.x1, r.y1 = t.chunkAt(float64(max(a.X, b.X, c.X)), float64(max(a.Y, b.Y, c.Y)))
	return r
}

func (t *Terrain) memberCount() int {
	count := 0
	for _, triangle := range t.Triangles {
		r := t.chunksOf(triangle)
		count += (r.x1 - r.x0 + 1) * (r.y1 - r.y0 + 1)
	}
	return count
}

func (t *Terrain) eachMember(visit func(chunk int, m member)) {
	for i, triangle := range t.Triangles {
		r := t.chunksOf(triangle)
		for y, row := r.y0, member(i)<<memberFlags|southmost; y <= r.y1; y, row = y+1, row&^southmost {
			for x, m := r.x0, row|westmost; x <= r.x1; x, m = x+1, row {
				visit(y*t.side+x, m)
			}
		}
	}
}

func (t *Terrain) chunk(x, y int) []member {
	i := y*t.side + x
	return t.members[t.starts[i]:t.starts[i+1]]
}

// Corners returns the corners of triangle i.
func (t *Terrain) Corners(i int) (a, b, c geom.Vec3) {
	var v Triangle
	if g := &t.lattice; g.columns > 0 {
		y := int(uint32(i/2) / uint32(g.columns-1)) // working it out is quicker than a miss of the cache
		v = g.triangle(i/2-y*(g.columns-1), y, i%2)
	} else {
		v = t.Triangles[i]
	}
	return t.Positions[v[0]].F64(), t.Positions[v[1]].F64(), t.Positions[v[2]].F64()
}

// Within yields, once each and in a fixed order, the index of every triangle that lies over the
// rectangle from low to high, and of some that lie near it.
func (t *Terrain) Within(low, high geom.Vec2) iter.Seq[int] {
	return func(yield func(int) bool) {
		x0, y0 := t.chunkAt(low.X, low.Y)
		x1, y1 := t.chunkAt(high.X, high.Y)
		for y := y0; y <= y1; y++ {
			for x := x0; x <= x1; x++ {
				for _, m := range t.chunk(x, y) {
					// A triangle is reported from the first chunk that it shares with the rectangle.
					if (x == x0 || m&westmost != 0) && (y == y0 || m&southmost != 0) && !yield(m.triangle()) {
						return
					}
				}
			}
		}
	}
}

// Locate returns the triangle over p and the height there. Off the terrain, or on nil, ok is false.
func (t *Terrain) Locate(p geom.Vec2) (triangle int, height float64, ok bool) {
	if t == nil {
		return 0, 0, false
	}
	if triangle, height, ok = t.locateInCell(p); ok {
		return triangle, height, true
	}
	for _, m := range t.chunk(t.chunkAt(p.X, p.Y)) {
		a, b, c := t.Corners(m.triangle())
		if height, ok = heightOn(a, b, c, p, edgeTolerance); ok {
			return m.triangle(), height, true
		}
	}
	return 0, 0, false
}

// Height returns the height of the ground at p. Off the terrain, or on nil, ok is false.
func (t *Terrain) Height(p geom.Vec2) (height float64, ok bool) {
	_, height, ok = t.Locate(p)
	return height, ok
}

// Normal returns the upward unit normal of the ground at p; off the terrain, straight up.
func (t *Terrain) Normal(p geom.Vec2) geom.Vec3 {
	i, _, ok := t.Locate(p)
	if !ok {
		return geom.Vec3{Z: 1}
	}
	a, b, c := t.Corners(i)
	return b.Sub(a).Cross(c.Sub(a)).Normalize()
}
