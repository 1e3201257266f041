package land

import (
	"image"
	"math"

	"github.com/cycad-engine/cycad/content/generate/paint"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// Site is finished terrain, surveyed for painting and planting.
type Site struct {
	terrain *asset.Terrain
	heights *Field
	slopes  *Field // radians
	// taken marks the points of plots that something solid stands on.
	plots lattice
	taken []bool
}

// Survey measures terrain.
func Survey(terrain *asset.Terrain) *Site {
	// Paint is worked out every metre, within these numbers of cells a side.
	const minCells, maxCells, maxPlots = 32, 400, 2048
	size := max(terrain.Bounds.Size().X, terrain.Bounds.Size().Y, 1)
	cells, plots := geom.Clamp(int(size), minCells, maxCells), geom.Clamp(int(size), minCells, maxPlots)
	s := &Site{terrain: terrain, heights: NewField(size, cells), slopes: NewField(size, cells)}
	s.heights.origin, s.slopes.origin = terrain.Bounds.Min.XY(), terrain.Bounds.Min.XY()
	s.plots, s.taken = lattice{s.heights.origin, size / float64(plots), plots + 1}, make([]bool, (plots+1)*(plots+1))
	middle := terrain.Bounds.Centre().XY()
	s.heights.raise(func(p geom.Vec2) float64 {
		if height, ok := terrain.Height(p.Lerp(middle, 1e-6)); ok { // drawn in, lest rounding miss the edge
			return height
		}
		return terrain.Bounds.Min.Z
	})
	step := 0.6 * s.heights.spacing
	s.slopes.raise(func(p geom.Vec2) float64 {
		rise := func(d geom.Vec2) float64 { return s.heights.At(p.Add(d)) - s.heights.At(p.Sub(d)) }
		return math.Atan(geom.V2(rise(geom.V2(step, 0)), rise(geom.V2(0, step))).Len() / (2 * step))
	})
	return s
}

// Zone picks out part of a site. Start from [Everywhere].
type Zone struct {
	Slope, Height [2]float64
	HeightFade    float64 // over which each end of Height fades; more than 0
	// Patches, if not 0, is the width of random patches that take up Share of the ground.
	Patches, Share  float64
	Seed            paint.Noise
	Inside, Outside []*asset.Grid
	Strength        float64 // from 0 to 1, where all else is met
}

// Everywhere returns the zone that leaves nothing out.
func Everywhere() Zone {
	return Zone{Slope: [2]float64{0, math.Pi / 2}, Height: [2]float64{-math.MaxFloat32, math.MaxFloat32}, HeightFade: 1, Share: 0.5, Strength: 1}
}

// between returns 1 well inside a range and 0 well outside it.
func between(v float64, ends [2]float64, fade float64) float64 {
	switch half := fade / 2; {
	case v <= ends[0]-half || v >= ends[1]+half:
		return 0
	case v >= ends[0]+half && v <= ends[1]-half:
		return 1
	default:
		return geom.Smoothstep(-half, half, min(v-ends[0], ends[1]-v))
	}
}

// measure returns a function that gives a zone's strength, from 0 to 1, at any point.
func (s *Site) measure(z Zone) func(geom.Vec2) float64 {
	const (
		slopeFade      = 0.16 // radians
		noiseDeviation = 0.3  // of three octaves
		patchEdge      = 0.12 // in units of noise
	)
	anyHeight, anySlope := z.Height == Everywhere().Height, z.Slope == Everywhere().Slope
	if z.Slope[0] == 0 {
		z.Slope[0] = -slopeFade // level ground is fully inside
	}
	if z.Slope[1] >= math.Pi/2 {
		z.Slope[1] += slopeFade // and so is a wall
	}
	threshold := noiseDeviation * math.Sqrt2 * math.Erfinv(geom.Clamp(1-2*z.Share, -0.9999999, 0.9999999))
	return func(p geom.Vec2) float64 {
		strength := z.Strength
		for _, grid := range z.Inside {
			strength *= grid.At(p)
			if strength == 0 {
				return 0
			}
		}
		if !anyHeight {
			strength *= between(s.heights.At(p), z.Height, z.HeightFade)
		}
		if strength > 0 && !anySlope {
			strength *= between(s.slopes.At(p), z.Slope, slopeFade)
		}
		for _, grid := range z.Outside {
			if strength > 0 {
				strength *= 1 - grid.At(p)
			}
		}
		if strength > 0 && z.Patches > 0 {
			strength *= geom.Smoothstep(-patchEdge, patchEdge, z.Seed.Fractal(p.X/z.Patches, p.Y/z.Patches, 3)-threshold)
		}
		return strength
	}
}

// extent returns the corners of a rectangle in the site, outside which a zone has no strength.
func (s *Site) extent(z Zone) (low, high geom.Vec2) {
	low, high = s.heights.origin, s.heights.point(len(s.heights.heights)-1)
	for _, grid := range z.Inside {
		rows := len(grid.Values) / grid.Columns
		first, last := image.Pt(grid.Columns, rows), image.Pt(-1, -1)
		for y := range rows {
			for x, value := range grid.Values[y*grid.Columns:][:grid.Columns] {
				if value != 0 {
					first, last = image.Pt(min(first.X, x), min(first.Y, y)), image.Pt(max(last.X, x), y)
				}
			}
		}
		// A value blends as far as the next, and one on the grid's edge is held beyond it.
		if first.X > 0 {
			low.X = max(low.X, grid.Origin.X+float64(first.X-1)*grid.Spacing)
		}
		if first.Y > 0 {
			low.Y = max(low.Y, grid.Origin.Y+float64(first.Y-1)*grid.Spacing)
		}
		if last.X < grid.Columns-1 {
			high.X = min(high.X, grid.Origin.X+float64(last.X+1)*grid.Spacing)
		}
		if last.Y < rows-1 {
			high.Y = min(high.Y, grid.Origin.Y+float64(last.Y+1)*grid.Spacing)
		}
	}
	return low, high
}

// Cover returns a zone's strength all over the site.
func (s *Site) Cover(z Zone) *asset.Grid {
	grid, strength := s.heights.grid(), s.measure(z)
	low, high := s.extent(z)
	margin := geom.V2(s.heights.spacing, s.heights.spacing)
	s.heights.within(low.Sub(margin), high.Add(margin), func(i int, p geom.Vec2) { grid.Values[i] = paint.Byte(strength(p)) })
	return grid
}

// Mask stretches a picture over the site, north at the top, and returns its brightness.
func (s *Site) Mask(picture image.Image) *asset.Grid {
	grid := s.heights.grid()
	for i := range grid.Values {
		grid.Values[i] = paint.Byte(brightness(picture, s.heights.point(i).Sub(s.heights.origin).Scale(1/s.heights.size())))
	}
	return grid
}
