package asset

import "github.com/cycad-engine/cycad/ecs/geom"

// lattice is the layout of a terrain that was made from rows of heights. It lets queries go straight to the vertices.
// The zero value is that of any other terrain.
type lattice struct {
	origin        geom.Vec2
	cellsPerMetre float64
	columns, rows int
}

// triangle returns the first or the second half of a cell. The diagonals alternate, as the squares of a chessboard do.
func (g *lattice) triangle(x, y, half int) Triangle {
	sw := uint32(y*g.columns + x)
	se, nw := sw+1, sw+uint32(g.columns)
	switch rising := (x+y)%2 == 0; {
	case rising && half == 0:
		return Triangle{sw, se, nw + 1}
	case rising:
		return Triangle{sw, nw + 1, nw}
	case half == 0:
		return Triangle{sw, se, nw}
	default:
		return Triangle{se, nw + 1, nw}
	}
}

// Covers reports whether there is ground at a point. On nil there is none.
func (t *Terrain) Covers(p geom.Vec2) bool {
	if t != nil && t.lattice.columns > 0 && p.X > t.Bounds.Min.X && p.Y > t.Bounds.Min.Y && p.X < t.Bounds.Max.X && p.Y < t.Bounds.Max.Y {
		return true
	}
	_, _, over := t.Locate(p)
	return over
}

// locateInCell is [Terrain.Locate] for a point well inside a triangle of a lattice. For any other, ok is false.
func (t *Terrain) locateInCell(p geom.Vec2) (triangle int, height float64, ok bool) {
	const inside = 1e-6 // share of a triangle, well beyond edgeTolerance, so that no neighbour has a claim
	g := &t.lattice
	at := p.Sub(g.origin).Scale(g.cellsPerMetre)
	if !(at.X >= 0 && at.Y >= 0 && at.X < float64(g.columns-1) && at.Y < float64(g.rows-1)) {
		return 0, 0, false
	}
	x, y := int(at.X), int(at.Y)
	east, north := at.X-float64(x), at.Y-float64(y)
	half := 1
	if (x+y)%2 == 0 && east > north || (x+y)%2 != 0 && east+north < 1 {
		half = 0
	}
	triangle, corners := 2*(y*(g.columns-1)+x)+half, g.triangle(x, y, half)
	height, ok = heightOn(t.Positions[corners[0]].F64(), t.Positions[corners[1]].F64(), t.Positions[corners[2]].F64(), p, -inside)
	return triangle, height, ok
}

// heightOn returns the height of a triangle at a point, if that is outside it by no more than a share of it.
func heightOn(a, b, c geom.Vec3, p geom.Vec2, tolerance float64) (height float64, ok bool) {
	ab, ac, ap := b.Sub(a).XY(), c.Sub(a).XY(), p.Sub(a.XY())
	area, u, v := ab.Cross(ac), ap.Cross(ac), ab.Cross(ap)
	if slack := area * tolerance; area > 0 && u >= -slack && v >= -slack && u+v <= area+slack {
		return a.Z + (u*(b.Z-a.Z)+v*(c.Z-a.Z))/area, true
	}
	return 0, false
}

// SurelyBelow is a quick test that all ground over the rectangle from low to high is under a height. False says nothing.
func (t *Terrain) SurelyBelow(low, high geom.Vec2, height float64) bool {
	const rounding = 0.01 // cells by which a vertex may be off its place
	g := &t.lattice
	if g.columns == 0 {
		return false
	}
	index := func(cells float64, count int) int { return int(max(0, min(cells, float64(count-1)))) }
	low, high = low.Sub(g.origin).Scale(g.cellsPerMetre), high.Sub(g.origin).Scale(g.cellsPerMetre)
	if !geom.Finite(low.X + low.Y + high.X + high.Y) {
		return false
	}
	west, east := index(low.X-rounding, g.columns), index(high.X+1+rounding, g.columns)
	for y, north := index(low.Y-rounding, g.rows), index(high.Y+1+rounding, g.rows); y <= north; y++ {
		for x := west; x <= east; x++ {
			if !(float64(t.Positions[y*g.columns+x].Z) < height) {
				return false
			}
		}
	}
	return true
}
