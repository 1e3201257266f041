package textures

import (
	"math"

	"github.com/cycad-engine/cycad/content/generate/paint"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// fraction returns what v has beyond the whole number below it.
func fraction(v float64) float64 { return v - math.Floor(v) }

// board returns the wood at a point of one of count boards that run along u, and its relief.
func (r Recipe) board(u, v float64, count int, colour paint.Colour) (paint.Colour, float64) {
	index, across := int(math.Floor(v*float64(count))), fraction(v*float64(count))
	own := r.Seed + paint.Noise(index)*7
	rings := math.Sin(2 * math.Pi * (3*across + 2.2*own.Tiled(u, v, 2, 8, 2)))
	fibre := own.Tiled(u, v, 4, 96, 2)
	gap := geom.Smoothstep(0.07, 0.01, min(across, 1-across))
	shade := 0.88 + 0.22*r.Seed.White(index, 0) + 0.045*rings + 0.17*fibre
	return colour.Scale(shade * (1 - 0.55*gap)), 0.6 + 0.04*fibre - 0.3*gap
}

// stud paints a nail or rivet.
func stud(c *paint.Canvas, at geom.Vec2, width float64, colour paint.Colour) {
	half := geom.V2(width/2, 0)
	c.Draw(paint.Stroke{From: at.Sub(half), To: at.Add(half), Width: width, Shape: paint.Oval, Base: colour, Tip: colour, Height: 0.9, Dome: 0.1})
}

var iron = paint.Hex(0x45403a)

// planks are weathered boards that run across the texture.
func planks(r Recipe) *paint.Canvas {
	const count = 8
	c := r.filled(func(u, v float64) (paint.Colour, float64) {
		return r.board(u, v, count, r.Colour.Mix(r.Accent, r.Amount*(0.6+1.5*r.Seed.Tiled(u, v, 3, 6, 3))))
	})
	for i := range 4 * count {
		stud(c, geom.V2(0.25+0.5*float64(i%2), (float64(i/2)+0.5)/(2*count)), 0.009, iron)
	}
	c.Emboss(0.3, 0.3)
	return c
}

// crate is one side of a crate: boards inside a frame, with a brace.
func crate(r Recipe) *paint.Canvas {
	const battens = 8 // that would cover the side
	const batten = 1.0 / battens
	c := r.filled(func(u, v float64) (paint.Colour, float64) {
		raised := func(along, across, lift float64) (paint.Colour, float64) {
			colour, height := r.board(along, across, battens, r.Colour)
			return colour, height + lift
		}
		fromEdge, fromBrace := min(u, 1-u, v, 1-v), (u+v-1)/math.Sqrt2
		switch {
		case min(v, 1-v) < batten:
			return raised(u, v, 0.25)
		case fromEdge < batten:
			return raised(v, u+1, 0.25)
		case math.Abs(fromBrace) < batten/2:
			return raised((u-v)/2, 2+fromBrace+batten/2, 0.2)
		}
		colour, height := r.board(u, v+3, 6, r.Accent)
		return colour.Scale(0.68 + 0.32*geom.Smoothstep(0, 0.05, min(fromEdge-batten, math.Abs(fromBrace)-batten/2))), height - 0.1
	})
	for _, along := range []float64{0.045, 0.09, 0.5, 0.91, 0.955} {
		stud(c, geom.V2(along, batten/2), 0.016, iron)
		stud(c, geom.V2(along, 1-batten/2), 0.016, iron)
	}
	c.Emboss(0.3, 0.3)
	return c
}

// concrete is cast in courses, pitted, and stained by rain.
func concrete(r Recipe) *paint.Canvas {
	c := r.filled(func(u, v float64) (paint.Colour, float64) {
		rough, course := r.Seed.Tiled(u, v, 4, 4, 5), fraction(2*v)
		stain := r.Amount * (0.3 + (r.Seed+1).Tiled(u, v, 16, 2, 3) + rough) * (1 - 0.6*course)
		height := 0.6 + 0.1*rough - 0.2*geom.Smoothstep(0.015, 0, course)
		if r.speckle(v, u, 1) < 0.015 {
			height -= 0.2
		}
		return r.Colour.Mix(r.Accent, stain).Scale((1 + 0.07*rough) * r.speckle(u, v, 0.035)), height
	})
	c.Emboss(0.4, 1)
	return c
}

// metal is riveted plate, rusting from its seams.
func metal(r Recipe) *paint.Canvas {
	c := r.filled(func(u, v float64) (paint.Colour, float64) {
		fromSeam := 0.5 - max(math.Abs(fraction(2*u)-0.5), math.Abs(fraction(2*v)-0.5))
		wear := r.Seed.Tiled(u, v, 8, 4, 5)
		rust := geom.Smoothstep(0, 0.35, wear+0.3*geom.Smoothstep(0.12, 0, fromSeam)+r.Amount-0.75)
		colour := r.Colour.Scale(1-0.1*wear).Mix(r.Accent.Scale(r.speckle(u, v, 0.15)), rust)
		return colour, 0.7 - 0.3*geom.Smoothstep(0.015, 0, fromSeam)
	})
	const rivets = 16
	for i := range rivets {
		for _, seam := range []float64{0.03, 0.47, 0.53, 0.97} {
			stud(c, geom.V2((float64(i)+0.5)/rivets, seam), 0.016, r.Colour)
		}
	}
	c.Emboss(0.6, 0.8)
	return c
}
