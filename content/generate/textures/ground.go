package textures

import (
	"math"

	"github.com/cycad-engine/cycad/content/generate/paint"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// grass is a meadow from above: blades that lie in swirls over dark earth.
func grass(r Recipe) *paint.Canvas {
	c := r.filled(func(u, v float64) (paint.Colour, float64) {
		return r.Colour.Scale(0.8 * r.speckle(u, v, 0.12)), 0.1
	})
	rng := r.Seed.RNG()
	for range 9000 {
		at := rng.Point()
		tuft := (r.Seed + 1).Tiled(at.X, at.Y, 9, 9, 2)
		lie := geom.Facing(4*(r.Seed+2).Tiled(at.X, at.Y, 6, 6, 1) + rng.About(1.3))
		colour := r.Colour.Mix(r.Accent, r.Amount*(rng.Between(-0.5, 1.1)+tuft)).Scale(rng.Between(0.9, 1.1) + 0.08*tuft)
		c.Draw(paint.Stroke{
			From: at, To: at.Add(lie.Scale(rng.Between(0.012, 0.035))), Width: 0.005, Shape: paint.Blade,
			Base: colour.Scale(0.9), Tip: colour.Scale(1.08), Height: 0.35 + 0.35*tuft + rng.About(0.15), Rise: 0.3,
		})
	}
	c.Emboss(0.04, 0.15)
	return c
}

// pebbles strews stones, mostly small, up to the given length.
func pebbles(c *paint.Canvas, rng *paint.RNG, count int, longest float64, colour paint.Colour) {
	for range count {
		at, share := rng.Point(), 0.25+0.75*math.Pow(rng.Between(0, 1), 5)
		stone := colour.Mix(c.At(int(at.X*float64(c.Width)), int(at.Y*float64(c.Height))).Colour, rng.Between(0, 0.7)).Scale(rng.Between(0.85, 1.2))
		c.Draw(paint.Stroke{
			From: at, To: at.Add(geom.Facing(rng.Angle()).Scale(longest * share)), Width: longest * share * rng.Between(0.55, 0.9),
			Shape: paint.Oval, Base: stone, Tip: stone, Height: 0.4, Dome: 0.15 + 0.4*share,
		})
	}
}

// dirt is trodden earth with stones in it.
func dirt(r Recipe) *paint.Canvas {
	c := r.filled(func(u, v float64) (paint.Colour, float64) {
		lumps := r.Seed.Tiled(u, v, 7, 7, 5)
		return r.Colour.Scale((1 + 0.16*lumps) * r.speckle(u, v, 0.06)), 0.42 + 0.3*lumps
	})
	pebbles(c, r.Seed.RNG(), int(1300*r.Amount), 0.035, r.Accent)
	c.Emboss(0.45, 0.5)
	return c
}

// sand is fine and rippled, with a little shingle.
func sand(r Recipe) *paint.Canvas {
	c := r.filled(func(u, v float64) (paint.Colour, float64) {
		drift := r.Seed.Tiled(u, v, 5, 5, 3)
		ripple := math.Sin(2 * math.Pi * (14*v + 3*u + 1.5*drift))
		return r.Colour.Scale((1 + 0.07*drift) * r.speckle(u, v, 0.06)), 0.4 + 0.03*ripple + 0.25*drift
	})
	pebbles(c, r.Seed.RNG(), int(500*r.Amount), 0.03, r.Accent)
	c.Emboss(0.45, 0.4)
	return c
}

// litter is a forest floor: fallen needles, leaves and twigs, and cushions of moss.
func litter(r Recipe) *paint.Canvas {
	c := r.filled(func(u, v float64) (paint.Colour, float64) {
		moss := geom.Smoothstep(0, 0.3, r.Seed.Tiled(u, v, 5, 5, 4)+r.Amount-0.55)
		return r.Colour.Scale(0.8).Mix(r.Accent, moss).Scale(r.speckle(u, v, 0.18)), (0.15 + 0.42*moss) * r.speckle(v, u, 0.2)
	})
	rng := r.Seed.RNG()
	strew := func(count int, length, width, height float64, shape paint.Shape, tint paint.Colour) {
		for range count {
			at, colour := rng.Point(), r.Colour.Mul(paint.Grey(1).Mix(tint, rng.Between(0, 1))).Scale(rng.Between(0.8, 1.25))
			c.Draw(paint.Stroke{
				From: at, To: at.Add(geom.Facing(rng.Angle()).Scale(length * rng.Between(0.5, 1))), Width: width,
				Shape: shape, Base: colour, Tip: colour, Height: height + rng.About(0.18), Crease: 0.06,
			})
		}
	}
	strew(4500, 0.04, 0.004, 0.35, paint.Line, paint.Colour{R: 1.3, G: 1.12, B: 1})
	strew(500, 0.036, 0.015, 0.5, paint.Leaf, paint.Colour{R: 1.4, G: 1.25, B: 1})
	strew(30, 0.14, 0.007, 0.7, paint.Line, paint.Colour{R: 1.2, G: 1.3, B: 1.5})
	c.Emboss(0.2, 0.4)
	return c
}

// rock is weathered stone, broken into tilted faces, with lichen.
func rock(r Recipe) *paint.Canvas {
	c := r.filled(func(u, v float64) (paint.Colour, float64) {
		rough, warp := r.Seed.Tiled(u, v, 6, 6, 5), (r.Seed+1).Tiled(u, v, 4, 4, 3)
		block := r.Seed.Cells(u+0.05*warp, v+0.035*rough, 4, 6)
		chip := (r.Seed + 2).Cells(u+0.02*rough, v+0.03*warp, 13, 17)
		tilt := func(cell paint.Cell) float64 { return cell.Offset.Dot(geom.Facing(40 * cell.Random)) }
		crack := geom.Smoothstep(0.06, 0, block.Edge) * geom.Smoothstep(-0.15, 0.25, warp)
		colour := r.Colour.Mul(paint.Colour{R: 1 + 0.07*warp, G: 1, B: 1 - 0.1*warp})
		colour = colour.Mix(r.Accent, 0.75*geom.Smoothstep(0, 0.3, 0.7*rough-0.6*warp+r.Amount-0.7))
		shade := 0.89 + 0.13*block.Random + 0.09*chip.Random + 0.16*rough - 0.3*crack
		return colour.Scale(shade * r.speckle(u, v, 0.05)), 0.55 + 0.2*tilt(block) + 0.09*tilt(chip) + 0.3*rough - 0.2*crack
	})
	c.Emboss(0.9, 0.7)
	return c
}

// footprint is a cut-out of a three-toed track that points up the picture, in a rim of Accent.
func footprint(r Recipe) *paint.Canvas {
	const toe, sole, splay = 0.72, 0.36, 0.5 // shares of the side; radians
	c, heel := paint.NewCanvas(r.Size, r.Size), geom.V2(0.5, 0.8)
	press := func(spread, height float64, colour paint.Colour) {
		for _, turn := range []float64{-splay, 0, splay} {
			sin, cos := math.Sincos(turn)
			tip := heel.Add(geom.V2(sin, -cos).Scale(toe*cos + spread))
			c.Draw(paint.Stroke{From: heel, To: tip, Width: sole/2 + spread, Shape: paint.Blade, Base: colour, Tip: colour.Scale(0.8), Height: height})
		}
		half := geom.V2(0, (sole-0.08+spread)/2)
		c.Draw(paint.Stroke{From: heel.Add(half), To: heel.Sub(half), Width: sole - 0.1 + spread, Shape: paint.Oval, Base: colour, Tip: colour, Height: height})
	}
	press(0.1*r.Amount, 0.2, r.Accent)
	press(0, 0.5, r.Colour)
	return c
}

// clouds is a fair-weather sky from below. Colour is the blue, Accent the sunlit cloud and Amount the cover.
func clouds(r Recipe) *paint.Canvas {
	c := r.filled(func(u, v float64) (paint.Colour, float64) {
		return r.Colour, r.Seed.Tiled(u, v, 5, 5, 6) + 0.9*(r.Amount-0.6)
	})
	shadow, step := r.Accent.Mix(r.Colour, 0.3).Scale(0.8), max(1, r.Size/100)
	for y := range c.Height {
		for x := range c.Width {
			texel := c.At(x, y)
			// A cloud is dark where it is thick, and where more of it lies towards the sun.
			shaded := 1.5*(texel.Height-0.14) + 1.6*(c.At(x-step, y-step).Height-texel.Height)
			veil := 0.14 * geom.Smoothstep(-0.35, 0.05, texel.Height)
			texel.Colour = r.Colour.Mix(r.Accent.Mix(shadow, shaded), veil+0.86*geom.Smoothstep(-0.01, 0.2, texel.Height))
		}
	}
	for i := range c.Texels {
		c.Texels[i].Height = 1
	}
	return c
}
