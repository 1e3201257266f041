package animals

import (
	"math"

	"github.com/cycad-engine/cycad/content/generate/paint"
	"github.com/cycad-engine/cycad/ecs/geom"
)

type sphere struct {
	centre geom.Vec3
	radius float64
}

// colour returns the colour of a point, before its scales are drawn.
func (b *builder) colour(p *point) paint.Colour {
	colour := p.cover
	if p.bare < 1 {
		colour = b.skin.hide(p).Scale(b.openness(p)).Mix(p.cover, p.bare)
	}
	return colour.Scale(geom.Clamp(1-p.shade, 0.08, 1.4))
}

// openness is how much of the sky's light the body's own bulk lets through to a point.
func (b *builder) openness(p *point) float64 {
	const strength, darkest = 0.55, 0.55
	hidden := 0.0
	for _, mass := range b.masses {
		to := mass.centre.Sub(p.position)
		if facing := to.Dot(p.normal); facing > 0 {
			squared := max(to.Dot(to), mass.radius*mass.radius)
			hidden += facing * mass.radius * mass.radius / (squared * math.Sqrt(squared))
		}
	}
	return max(1-strength*hidden, darkest)
}

// hide returns the skin's colour: dark above and pale below, with its pattern and some mottling.
// It goes by place in the model, so that it carries over from one part to the next.
func (s *skinDesign) hide(p *point) paint.Colour {
	x, y := (p.position.Y+0.6*p.position.X)/s.size, (p.position.Z-0.8*p.position.X)/s.size
	broad, fine := s.noise.At(0.9*x, 0.9*y), (s.noise+1).At(3.7*x+1.1*y, 3.7*y-1.1*x)
	dorsal := p.dorsal + 0.13*broad + 0.09*fine

	colour := s.belly.Mix(s.flank, geom.Smoothstep(-0.68, -0.28, dorsal)).Mix(s.back, geom.Smoothstep(0.05, 0.9, dorsal))
	mark := 0.0
	switch s.pattern {
	case "stripes":
		mark = geom.Smoothstep(0, 0.35, math.Sin(2*math.Pi*p.along/s.size+2*broad+1.5*p.dorsal)+0.5*fine+1.25*dorsal-0.85)
	case "spots":
		mark = geom.Smoothstep(0.28, 0.42, (s.noise+2).At(2.2*x, 2.2*y)+0.15*fine) * geom.Smoothstep(-0.4, 0.1, dorsal)
	case "blotches":
		mark = geom.Smoothstep(0.1, 0.25, 0.7*(s.noise+2).At(1.3*x, 1.3*y)+0.4*fine+0.3*dorsal-0.08) * geom.Smoothstep(-0.45, 0, dorsal)
	}
	colour = colour.Mix(s.marks, 0.85*mark*(1-0.6*p.faded))
	if s.line {
		colour = colour.Mix(s.belly, p.line*(0.7+0.5*fine))
	}
	return colour.Mix(s.accent, p.accent*(1+0.5*fine)).Scale(1 + 0.11*fine - 0.1*broad)
}
