package physics

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// slopeCell is the least side, in metres, of a cell of the map of slopes, and maxSlopeCells the most along a side.
	slopeCell     = 4.0
	maxSlopeCells = 512
	// minGradient is the gradient below which ground is left off the map. No walker is stopped by less.
	minGradient = 0.1
)

// slopeGrid maps the steepest gradient in each cell of a grid, so that walkers on gentle ground
// need not look for cliffs, nor things high above it for contacts.
type slopeGrid struct {
	origin    geom.Vec2
	cell      float64
	side      int
	gradients []float32
	// whole is the rectangle of a terrain that fills it, or else empty.
	whole geom.Bounds
}

func newSlopeGrid(terrain *asset.Terrain) slopeGrid {
	if terrain == nil {
		return slopeGrid{}
	}
	size := max(terrain.Bounds.Size().X, terrain.Bounds.Size().Y)
	// Cells no smaller than the triangles keep the work in proportion to the mesh.
	s := slopeGrid{origin: terrain.Bounds.Min.XY(), cell: max(slopeCell, size/min(maxSlopeCells, math.Sqrt(float64(len(terrain.Triangles)))))}
	s.side = int(size/s.cell) + 1
	s.gradients = make([]float32, s.side*s.side)
	area := 0.0
	for i := range terrain.Triangles {
		a, b, c := terrain.Corners(i)
		up := b.Sub(a).Cross(c.Sub(a))
		area += math.Abs(up.Z) / 2
		if gradient := float32(min(up.XY().Len()/math.Abs(up.Z), maxMagnitude)); gradient > minGradient {
			x0, y0 := s.cellAt(a.Min(b).Min(c))
			x1, y1 := s.cellAt(a.Max(b).Max(c))
			for y := y0; y <= y1; y++ {
				for x := x0; x <= x1; x++ {
					s.gradients[y*s.side+x] = max(s.gradients[y*s.side+x], gradient)
				}
			}
		}
	}
	const tolerance = 1e-6
	s.whole = geom.NoBounds()
	if sides := terrain.Bounds.Size(); area > sides.X*sides.Y*(1-tolerance) {
		s.whole = terrain.Bounds
	}
	return s
}

// coversAll reports whether there is surely terrain under or over all of a region.
func (s *slopeGrid) coversAll(region geom.Bounds) bool {
	return region.Min.X >= s.whole.Min.X && region.Min.Y >= s.whole.Min.Y && region.Max.X <= s.whole.Max.X && region.Max.Y <= s.whole.Max.Y
}

func (s *slopeGrid) cellAt(p geom.Vec3) (x, y int) {
	last := float64(s.side - 1)
	return int(geom.ClampFinite((p.X-s.origin.X)/s.cell, 0, last)), int(geom.ClampFinite((p.Y-s.origin.Y)/s.cell, 0, last))
}

// steepest returns a gradient that no ground under a region exceeds.
func (s *slopeGrid) steepest(region geom.Bounds) float64 {
	steepest := float32(minGradient)
	x0, y0 := s.cellAt(region.Min)
	x1, y1 := s.cellAt(region.Max)
	for y := y0; y <= y1; y++ {
		for _, gradient := range s.gradients[y*s.side+x0 : y*s.side+x1+1] {
			steepest = max(steepest, gradient)
		}
	}
	return float64(steepest)
}
