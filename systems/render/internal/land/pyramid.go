// Package land is the terrain as the renderer needs it: in chunks with levels of detail,
// and as a horizon that hides what lies behind it.
package land

import (
	"math"
	"math/bits"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// reliefCell is the smallest side, in metres, of the cells that heights are summarised in.
	reliefCell = 2.0
	// maxReliefSide bounds their number, and so the time to load.
	maxReliefSide = 512
	// noGround is the lowest height of a cell that has no terrain.
	noGround = -1e9
)

// span is a range of heights.
type span struct{ low, high float32 }

func (s span) with(t span) span {
	if t.low < s.low {
		s.low = t.low
	}
	if t.high > s.high {
		s.high = t.high
	}
	return s
}

// HeightPyramid is the lowest and highest ground in each cell of a square grid, at every halving of the grid.
type HeightPyramid struct {
	origin geom.Vec2
	size   float64 // metres
	side   int     // cells along the finest level
	levels [][]span
	// floors has, for each cell of each level, the lowest ground in it and in those to its east and north.
	floors [][]float32
}

func newHeightPyramid(t *asset.Terrain) *HeightPyramid {
	extent := t.Bounds.Size()
	r := &HeightPyramid{origin: t.Bounds.Min.XY(), size: max(extent.X, extent.Y, 1), side: 1}
	for r.side < maxReliefSide && r.size/float64(2*r.side) >= reliefCell {
		r.side *= 2
	}
	finest := make([]span, r.side*r.side)
	for i := range finest {
		finest[i] = span{-noGround, noGround}
	}
	for i := range t.Triangles {
		a, b, c := t.Corners(i)
		r.include(finest, a, b, c)
	}
	for i, cell := range finest {
		finest[i].low = min(cell.low, cell.high)
	}
	r.levels = append(r.levels, finest)
	for side := r.side / 2; side >= 1; side /= 2 {
		finer, level := r.levels[len(r.levels)-1], make([]span, side*side)
		for i := range level {
			first := i/side*4*side + i%side*2
			a, b, c, d := finer[first], finer[first+1], finer[first+2*side], finer[first+2*side+1]
			level[i] = a.with(b).with(c).with(d)
		}
		r.levels = append(r.levels, level)
	}
	for level, cells := range r.levels {
		side, floors := r.side>>level, make([]float32, len(cells))
		for i := range floors {
			east, north := min(1, side-1-i%side), min(1, side-1-i/side)*side
			floors[i] = min(cells[i].low, cells[i+east].low, cells[i+north].low, cells[i+north+east].low)
		}
		r.floors = append(r.floors, floors)
	}
	return r
}

// include widens the cells under a triangle by the heights that its plane has over each.
func (r *HeightPyramid) include(cells []span, a, b, c geom.Vec3) {
	normal := b.Sub(a).Cross(c.Sub(a))
	if normal.Z <= 0 {
		return
	}
	cell := r.size / float64(r.side)
	slope := normal.XY().Scale(-1 / normal.Z)
	spread := (math.Abs(slope.X) + math.Abs(slope.Y)) * cell / 2
	low, high := a.Min(b).Min(c), a.Max(b).Max(c)
	index := func(metres float64) int { return geom.Clamp(int(metres/cell), 0, r.side-1) }
	const inset = 1e-6 // metres; a triangle that ends on a border is not in the next cell
	for y := index(low.Y - r.origin.Y); y <= index(high.Y-r.origin.Y-inset); y++ {
		for x := index(low.X - r.origin.X); x <= index(high.X-r.origin.X-inset); x++ {
			centre := r.origin.Add(geom.V2(float64(x)+0.5, float64(y)+0.5).Scale(cell))
			if beyond(a, b, centre, cell) || beyond(b, c, centre, cell) || beyond(c, a, centre, cell) {
				continue
			}
			z, s := a.Z+slope.Dot(centre.Sub(a.XY())), &cells[y*r.side+x]
			s.low, s.high = min(s.low, float32(max(z-spread, low.Z))), max(s.high, float32(min(z+spread, high.Z)))
		}
	}
}

// beyond reports whether a square lies wholly to the right of the edge from p to q.
func beyond(p, q geom.Vec3, centre geom.Vec2, side float64) bool {
	edge := q.Sub(p).XY()
	return edge.Cross(centre.Sub(p.XY())) < -(math.Abs(edge.X)+math.Abs(edge.Y))*side/2
}

// Heights returns a range that holds the ground over a rectangle. Where there is none, low is far down.
func (r *HeightPyramid) Heights(from, to geom.Vec2) (low, high float64) {
	scale := float64(r.side) / r.size
	index := func(metres float64) int { return int(geom.Clamp(metres*scale, 0, float64(r.side-1))) }
	s := r.over(index(from.X-r.origin.X), index(from.Y-r.origin.Y), index(to.X-r.origin.X), index(to.Y-r.origin.Y))
	return float64(s.low), float64(s.high)
}

// over returns a range that holds a rectangle of the finest cells, both ends included.
func (r *HeightPyramid) over(x0, y0, x1, y1 int) span {
	level := max(bits.Len(uint(max(x1-x0, y1-y0, 0)))-1, 0) // no finer level can do
	x0, y0, x1, y1 = x0>>level, y0>>level, x1>>level, y1>>level
	if x1-x0 > 1 || y1-y0 > 1 {
		level, x0, y0, x1, y1 = level+1, x0>>1, y0>>1, x1>>1, y1>>1
	}
	cells, side := r.levels[level], r.side>>level
	return cells[y0*side+x0].with(cells[y0*side+x1]).with(cells[y1*side+x0]).with(cells[y1*side+x1])
}

// Middle returns a smooth, rough height of the ground at p.
func (r *HeightPyramid) Middle(p geom.Vec2) float64 {
	scale, last := float64(r.side)/r.size, float64(r.side-1)
	x, y := geom.Clamp((p.X-r.origin.X)*scale-0.5, 0, last), geom.Clamp((p.Y-r.origin.Y)*scale-0.5, 0, last)
	x0, y0 := int(x), int(y)
	row := func(y int) float64 {
		a, b := r.levels[0][y*r.side+x0], r.levels[0][y*r.side+min(x0+1, r.side-1)]
		return geom.Lerp(float64(a.low+a.high), float64(b.low+b.high), x-float64(x0)) / 2
	}
	return geom.Lerp(row(y0), row(min(y0+1, r.side-1)), y-float64(y0))
}
