package textures

import (
	"math"

	"github.com/cycad-engine/cycad/content/generate/paint"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// bark is long fibrous ridges that run down the texture, with moss.
func bark(r Recipe) *paint.Canvas {
	c := r.filled(func(u, v float64) (paint.Colour, float64) {
		sway, fibre := r.Seed.Tiled(u, v, 5, 5, 3), (r.Seed+1).Tiled(u, v, 48, 6, 3)
		plate := r.Seed.Cells(u+0.025*sway+0.008*fibre, v+0.05*fibre, 12, 2)
		ridge := geom.Smoothstep(0, 0.4, plate.Edge)
		colour := r.Colour.Mix(paint.Grey(0.5), 0.25*ridge*plate.Random)
		colour = colour.Mix(r.Accent, 0.7*geom.Smoothstep(0, 0.4, sway+0.4*fibre+r.Amount-0.7))
		return colour.Scale((0.6 + 0.45*ridge + 0.28*fibre) * r.speckle(u, v, 0.05)), 0.3 + 0.4*ridge + 0.2*fibre
	})
	c.Emboss(0.35, 0.5)
	return c
}

// scales are the spirals of old leaf bases on the trunk of a cycad, palm or tree fern.
func scales(r Recipe) *paint.Canvas {
	c := r.filled(func(u, v float64) (paint.Colour, float64) {
		rough := r.Seed.Tiled(u, v, 12, 12, 3)
		a, b := 6*u+8*v+0.2*rough, 8*v-6*u-0.2*rough
		tip := 1 - (fraction(a)+fraction(b))/2
		rim := geom.Smoothstep(0, 0.15, min(fraction(a), fraction(b)))
		colour := r.Colour.Mix(r.Accent, 2*r.Amount*tip*tip+0.5*rough)
		return colour.Scale((0.55 + 0.6*tip*rim + 0.2*rough) * r.speckle(u, v, 0.08)), 0.2 + 0.6*tip*rim
	})
	c.Emboss(0.25, 0.4)
	return c
}

// sprig paints foliage on a canvas that may be narrower than it is high. Its points are in widths
// of the canvas, from the middle of the bottom edge, with Y up.
type sprig struct {
	Recipe
	canvas *paint.Canvas
	rng    *paint.RNG
	length float64 // of the canvas, in widths
}

func newSprig(r Recipe, width, height int) sprig {
	return sprig{r, paint.NewCanvas(width, height), r.Seed.RNG(), float64(height) / float64(width)}
}

// draw paints a stroke from a point in a direction, and returns where it ends.
func (s sprig) draw(from geom.Vec2, heading, length float64, stroke paint.Stroke) geom.Vec2 {
	place := func(p geom.Vec2) geom.Vec2 { return geom.V2(0.5+p.X, 1-p.Y/s.length) }
	to := from.Add(geom.Facing(heading).Scale(length))
	stroke.From, stroke.To = place(from), place(to)
	s.canvas.Draw(stroke)
	return to
}

// leaf returns a stroke of green, which is nearer the accent the younger it is.
func (s sprig) leaf(width, youth float64, shape paint.Shape) paint.Stroke {
	shade := s.rng.Between(0.86, 1.12)
	return paint.Stroke{
		Width: width, Shape: shape, Height: s.rng.Between(0.2, 0.8), Crease: 0.06,
		Base: s.Colour.Mix(s.Accent, 2*s.Amount*(youth-0.25)).Scale(0.9 * shade),
		Tip:  s.Colour.Mix(s.Accent, 2*s.Amount*(youth+0.15)).Scale(shade),
	}
}

func stem(width, height float64, colour paint.Colour) paint.Stroke {
	return paint.Stroke{Width: width, Shape: paint.Line, Base: colour, Tip: colour, Height: height}
}

// pairs calls visit for each side of count points from first to 1.
func pairs(count int, first float64, visit func(along, side float64)) {
	for i := range 2 * count {
		visit(geom.Lerp(first, 1, float64(i)/float64(2*count)), float64(i%2*2-1))
	}
}

// taper is the outline of a frond or bough: widest a third of the way up.
func taper(along float64) float64 { return math.Sin(math.Pi * math.Pow(geom.Clamp(along, 0, 1), 0.68)) }

var twig = paint.Hex(0x4c3a28)

// needles is the bough of a conifer: side shoots that each carry needled twigs.
func needles(r Recipe) *paint.Canvas {
	s := newSprig(r, r.Size, r.Size)
	s.draw(geom.Vec2{}, 0, 0.9, stem(0.022, 0.45, twig))
	shoot := func(from geom.Vec2, heading, length, youth float64) {
		s.draw(from, heading, length, s.leaf(0.018, youth, paint.Leaf))
		pairs(2+int(length*70), 0, func(along, side float64) {
			at := from.Add(geom.Facing(heading).Scale(along * length))
			s.draw(at, heading+side*0.75, 0.026*(1.1-0.5*along), s.leaf(0.008, youth+0.3*along, paint.Blade))
		})
	}
	pairs(9, 0.07, func(along, side float64) {
		from, heading := geom.V2(0, 0.86*along), side*(0.95-0.35*along+s.rng.About(0.1))
		length := (0.06 + 0.47*taper(0.08+0.9*along)) * s.rng.Between(0.72, 1)
		s.draw(from, heading, 0.8*length, stem(0.008, 0.4, twig))
		shoot(from, heading, length, 0.25)
		pairs(1+int(length*13), 0.15, func(out, side float64) {
			at := from.Add(geom.Facing(heading).Scale(out * length * 0.9))
			shoot(at, heading+side*0.65, (0.115-0.06*out)*s.rng.Between(0.7, 1), 0.55*out+s.rng.About(0.2))
		})
	})
	shoot(geom.V2(0, 0.8), 0, 0.17, 0.6)
	return s.canvas
}

// leaves is a branchlet of a broad-leaved tree.
func leaves(r Recipe) *paint.Canvas {
	s := newSprig(r, r.Size, r.Size)
	branch := func(from geom.Vec2, heading, length float64) {
		s.draw(from, heading, length, stem(0.011, 0.25, twig))
		pairs(2+int(length*19), 0.2, func(along, side float64) {
			at, size := from.Add(geom.Facing(heading).Scale(along*length)), s.rng.Between(0.075, 0.115)
			s.draw(at, heading+side*(1.15-0.75*along)+s.rng.About(0.35), size, s.leaf(0.5*size, 0.45*along+s.rng.About(0.3), paint.Leaf))
		})
	}
	branch(geom.Vec2{}, 0, 0.88)
	pairs(5, 0.1, func(along, side float64) {
		branch(geom.V2(0, 0.75*along), side*(0.9-0.3*along+s.rng.About(0.12)), (0.1+0.38*taper(0.1+0.8*along))*s.rng.Between(0.8, 1))
	})
	s.canvas.Emboss(0, 0.35)
	return s.canvas
}

// frond is the twice-divided leaf of a fern.
func frond(r Recipe) *paint.Canvas {
	s := newSprig(r, r.Size/2, r.Size)
	pairs(19, 0, func(along, side float64) {
		from, heading := geom.V2(0, geom.Lerp(0.2, 1.93, along*(1.25-0.25*along))), side*(1.4-0.5*along)
		length := 0.03 + 0.45*taper(0.09+0.9*along)*s.rng.Between(0.93, 1)
		s.draw(from, heading, length, s.leaf(0.055, 0.2+0.3*along, paint.Blade))
		pairs(2+int(length*22), 0.04, func(out, side float64) {
			at := from.Add(geom.Facing(heading).Scale(out * length))
			s.draw(at, heading+side*1.1, (0.04+0.075*length)*(1-0.7*out), s.leaf(0.028, 0.35*along+0.3*out, paint.Blade))
		})
	})
	s.draw(geom.Vec2{}, 0, 1.97, stem(0.028, 1, r.Colour.Mix(twig, 0.4)))
	return s.canvas
}

// pinnate is the leaf of a cycad or palm: a comb of stiff leaflets.
func pinnate(r Recipe) *paint.Canvas {
	s := newSprig(r, r.Size/2, r.Size)
	pairs(27, 0, func(along, side float64) {
		length := (0.18 + 0.37*taper(0.04+0.92*along)) * s.rng.Between(0.92, 1)
		leaflet := s.leaf(0.052, 0.15+0.35*along, paint.Blade)
		leaflet.Crease = 0.13
		s.draw(geom.V2(0, geom.Lerp(0.2, 1.78, along)), side*(1.15-0.9*along*along*along+s.rng.About(0.04)), length, leaflet)
	})
	s.draw(geom.Vec2{}, 0, 1.85, stem(0.04, 1, r.Accent.Mix(twig, 0.2)))
	return s.canvas
}

// blades is a tuft of grass from the side.
func blades(r Recipe) *paint.Canvas {
	const joints = 4
	// Blades fan out from a few crowns, so that a card meets the ground at points and not along a line.
	crowns := [...]float64{-0.27, -0.11, 0.02, 0.17, 0.29}
	s := newSprig(r, r.Size, r.Size/2)
	for blade := range 70 {
		aside := s.rng.About(1)
		at := geom.V2(crowns[blade%len(crowns)]+0.012*aside, 0)
		heading, bend := -0.36*aside-0.3*at.X, s.rng.About(0.14)-0.06*aside
		length := s.rng.Between(0.2, 0.5) * (1 - 1.3*math.Abs(at.X))
		colour, depth := r.Colour.Scale(s.rng.Between(0.85, 1.15)), s.rng.Between(0, 1)
		tip := colour.Mix(r.Accent, 2*r.Amount*s.rng.Between(0.3, 1))
		for i := range joints {
			from, to := float64(i)/joints, float64(i+1)/joints
			at = s.draw(at, heading+bend*float64(i), length/joints, paint.Stroke{
				Width: 0.016, Shape: func(along float64) float64 {
					up := geom.Lerp(from, to, along)
					return paint.Blade(up) * min(1, 0.4+3*up)
				},
				Base: colour.Mix(tip, from), Tip: colour.Mix(tip, to), Height: depth, Crease: 0.05,
			})
		}
	}
	return s.canvas
}
