package land

import (
	"math"

	"github.com/cycad-engine/cycad/content/generate/paint"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// Hills describes rolling country.
type Hills struct {
	Seed   paint.Noise
	Height float64 // of the highest above the lowest, roughly
	Width  float64 // of one hill
	// Island sinks the edges below 0, and raises the middle to a peak.
	Island bool
}

// AddHills raises the field by hills. Unless they are an island, they are calm round the origin, where most levels start.
func (f *Field) AddHills(h Hills) {
	roll := func(p geom.Vec2) float64 {
		x, y := p.X/h.Width+0.31, p.Y/h.Width+0.77
		bend := 0.3 * (h.Seed+1).At(x, y)
		// Squaring broadens the valleys and sharpens the tops.
		rolling := geom.Clamp(0.55+0.65*h.Seed.Fractal(x+bend, y-bend, 5), 0, 2)
		return rolling * rolling
	}
	middle := roll(geom.Vec2{})
	f.raise(func(p geom.Vec2) float64 {
		x, y := p.X/h.Width, p.Y/h.Width
		rolling := geom.Lerp(middle, roll(p), geom.Smoothstep(0.05, 0.5, p.Len()/h.Width))
		if !h.Island {
			return h.Height * rolling
		}
		out := 2 * p.Len() / f.size()
		inland := 1 - out*(1.3+0.45*(h.Seed+2).Fractal(3*p.X/f.size(), 3*p.Y/f.size(), 4)*geom.Smoothstep(1, 0.8, out))
		const beachSlope = 0.25 // of the height, from the coast to the middle
		return h.Height * (beachSlope*inland + geom.Smoothstep(0, 0.7, inland)*(0.7*ridges(h.Seed+3, 1.4*x, 1.4*y)+0.3*rolling))
	})
}

// ridges is noise from 0 to about 1 with sharp crests, and less detail in the hollows between them.
func ridges(seed paint.Noise, x, y float64) float64 {
	sum, strength, weight := 0.0, 0.6, 1.0
	for range 4 {
		crest := 1 - math.Abs(seed.At(x, y))
		crest *= crest * weight
		sum, weight = sum+strength*crest, min(1, 1.5*crest)
		x, y, strength, seed = 1.7*x-1.2*y, 1.2*x+1.7*y, 0.45*strength, seed+1
	}
	return sum
}

// Rim describes mountains round the edge of a field, which keep the player in.
type Rim struct {
	Seed          paint.Noise
	Height, Width float64
	// Cliff is the least height of an unbroken step partway up.
	Cliff float64
}

// depth returns how far p is into the rim, from 0 at its foot to 1 at the field's edge.
func (r Rim) depth(p geom.Vec2, size float64) float64 {
	x, y := p.X*p.X, p.Y*p.Y
	depth := 1 - (size/2-math.Sqrt(math.Sqrt(x*x+y*y)))/r.Width // from a square with round corners
	if depth < -0.5 {
		return depth
	}
	return depth + 0.3*r.Seed.Fractal(p.X/r.Width, p.Y/r.Width, 4)
}

// AddMountains raises the slopes and peaks of a rim.
func (f *Field) AddMountains(r Rim) {
	f.raise(func(p geom.Vec2) float64 {
		rise := geom.Smoothstep(-0.25, 0.95, r.depth(p, f.size()))
		if rise == 0 {
			return 0
		}
		x, y := p.X/r.Width, p.Y/r.Width
		return r.Height * rise * math.Sqrt(rise) * (0.3 + 0.75*ridges(r.Seed+1, 0.9*x, 0.9*y) + 0.4*(r.Seed+9).At(0.45*x, 0.45*y))
	})
}

// AddCliff raises the cliff and crags of a rim. They come after erosion, which would wear them away.
func (f *Field) AddCliff(r Rim) {
	const cragsFrom, at = 0.15, 0.5   // of the way into the rim
	half := 0.5 * f.spacing / r.Width // the step is one cell wide, which makes it too steep to climb
	f.raise(func(p geom.Vec2) float64 {
		depth, x, y := r.depth(p, f.size()), p.X/r.Width, p.Y/r.Width
		if depth < cragsFrom {
			return 0
		}
		crags := 0.1 * r.Height * geom.Smoothstep(cragsFrom, 0.6, depth) * (ridges(r.Seed+5, 4.5*x, 4.5*y) - 0.5)
		return crags + r.Cliff*geom.Smoothstep(at-half, at+half, depth)*(1+1.2*math.Abs((r.Seed+2).At(2*x, 2*y)))
	})
}
