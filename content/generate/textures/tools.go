package textures

import (
	"math"

	"github.com/cycad-engine/cycad/content/generate/paint"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// steel is brushed along u, scratched, and rubbed through to its accent in patches.
func steel(r Recipe) *paint.Canvas {
	const scratches = 60 // at the most
	c := r.filled(func(u, v float64) (paint.Colour, float64) {
		brushed, mottle := r.Seed.Tiled(u, v, 2, 48, 2), (r.Seed+1).Tiled(u, v, 3, 4, 5)
		rubbed := geom.Smoothstep(0, 0.5, mottle+0.4*brushed+r.Amount-0.7)
		return r.Colour.Mix(r.Accent, 0.6*rubbed).Scale((1 + 0.16*brushed + 0.2*mottle) * r.speckle(u, v, 0.04)), 0.6 + 0.01*brushed
	})
	rng := r.Seed.RNG()
	for range int(scratches * r.Amount) {
		from, colour := rng.Point(), r.Colour.Mix(r.Accent, rng.Between(0.3, 0.8))
		to := from.Add(geom.V2(rng.Between(0.03, 0.2), 0).Rotate(rng.About(0.7)))
		c.Draw(paint.Stroke{From: from, To: to, Width: 1 / float64(r.Size), Shape: paint.Oval, Base: colour, Tip: r.Colour, Height: 0.65})
	}
	return c
}

// grain is oiled wood, whose figure runs along u in the accent.
func grain(r Recipe) *paint.Canvas {
	const rings = 11
	return r.filled(func(u, v float64) (paint.Colour, float64) {
		ring := math.Pow(fraction(rings*v+1.6*r.Seed.Tiled(u, v, 1, 3, 3)), 3)
		pores := (r.Seed + 1).Tiled(u, v, 10, 96, 2)
		colour := r.Colour.Mix(r.Accent, r.Amount*(0.8*ring+0.35+(r.Seed+2).Tiled(u, v, 1, 5, 2)))
		return colour.Scale(1 + 0.24*pores), 0.6 + 0.02*pores
	})
}

// chequer is the diamonds that are cut into a grip, with the accent in their grooves.
func chequer(r Recipe) *paint.Canvas {
	const along, across = 6, 8
	c := r.filled(func(u, v float64) (paint.Colour, float64) {
		peak := 1 - 2*max(math.Abs(fraction(along*u+across*v)-0.5), math.Abs(fraction(along*u-across*v)-0.5))
		colour := r.Colour.Mix(r.Accent, 2*r.Amount*geom.Smoothstep(0.45, 0, peak))
		return colour.Scale(1 + 0.2*r.Seed.Tiled(u, v, 2, 2, 3)), 0.45 + 0.2*peak
	})
	c.Emboss(0.3, 0.2)
	return c
}
