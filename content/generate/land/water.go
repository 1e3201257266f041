package land

import (
	"math"

	"github.com/cycad-engine/cycad/content/generate/paint"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// Flood returns triangles that cover the ground below a height in a square, and little else.
// If the square holds the whole site and all of its edge is under water, they reach the horizon.
func (s *Site) Flood(height float64, centre geom.Vec2, size float64) [][3]geom.Vec2 {
	const (
		cells   = 28     // along a side; more fit the shore better and make each query slower
		horizon = 20_000 // metres
	)
	corner := centre.Sub(geom.V2(size, size).Scale(0.5))
	if size >= s.heights.size() && s.isIsland(height) {
		return square(centre.Sub(geom.V2(horizon, horizon)), centre.Add(geom.V2(horizon, horizon)))
	}
	var triangles [][3]geom.Vec2
	l, margin := lattice{corner, size / cells, cells + 1}, geom.V2(s.heights.spacing, s.heights.spacing)
	for cell := range cells * cells {
		i := cell + cell/cells
		low, high, wet := l.point(i), l.point(i+l.side+1), false
		s.heights.within(low.Sub(margin), high.Add(margin), func(i int, _ geom.Vec2) { wet = wet || float64(s.heights.heights[i]) < height })
		if wet {
			triangles = append(triangles, square(low, high)...)
		}
	}
	return triangles
}

// Shores returns the cover of the ground that is under a water or beside it, up to a little above its surface.
func (s *Site) Shores(waters []asset.Water) *asset.Grid {
	const reach = 8 // metres beyond the sheet, by which it has faded
	grid, margin := s.heights.grid(), geom.V2(reach, reach)
	for i := range waters {
		surface := waters[i].Height
		for _, t := range waters[i].Triangles {
			sheet := geom.NoBounds().Include(t[0].At(0)).Include(t[1].At(0)).Include(t[2].At(0))
			s.heights.within(sheet.Min.XY().Sub(margin), sheet.Max.XY().Add(margin), func(j int, p geom.Vec2) {
				if grid.Values[j] == math.MaxUint8 {
					return
				}
				if low := s.shoreness(p, float64(s.heights.heights[j]), surface); low > 0 {
					grid.Values[j] = max(grid.Values[j], paint.Byte(low*geom.Smoothstep(reach, reach/2, distanceTo(t, p))))
				}
			})
		}
	}
	return grid
}

// shoreness returns 1 for ground that is low enough to be a water's shore, or at the top of its low bank, and 0 for the rest.
func (s *Site) shoreness(p geom.Vec2, height, surface float64) float64 {
	const (
		rise, bank = 1, 3 // metres above the surface
		beside     = 5    // metres from the waterline, within which a bank counts
	)
	below := func(height, top float64) float64 { return between(height, [2]float64{-math.MaxFloat32, top}, 1) }
	low, onBank := below(height, surface+rise), below(height, surface+bank)
	if low == 1 || onBank == 0 {
		return low
	}
	for i := range 8 {
		low = max(low, onBank*below(s.heights.At(p.Add(geom.Facing(float64(i)*math.Pi/4).Scale(beside))), surface))
	}
	return low
}

// distanceTo returns how far a point is outside a triangle.
func distanceTo(t [3]geom.Vec2, p geom.Vec2) float64 {
	distance, least, most := math.Inf(1), 0.0, 0.0
	for i, from := range t {
		to := t[(i+1)%3]
		turn, nearest := to.Sub(from).Cross(p.Sub(from)), nearestOnSegment(from, to, p)
		distance, least, most = min(distance, p.Dist(nearest)), min(least, turn), max(most, turn)
	}
	if (least == 0) != (most == 0) {
		return 0
	}
	return distance
}

func (s *Site) isIsland(sea float64) bool {
	side, h := s.heights.side, s.heights.heights
	for i := range side {
		if float64(max(h[i], h[len(h)-1-i], h[i*side], h[i*side+side-1])) >= sea {
			return false
		}
	}
	return true
}

func square(low, high geom.Vec2) [][3]geom.Vec2 {
	return [][3]geom.Vec2{{low, geom.V2(high.X, low.Y), high}, {low, high, geom.V2(low.X, high.Y)}}
}
