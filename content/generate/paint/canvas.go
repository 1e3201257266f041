package paint

import (
	"math"
	"sync"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// Texel is one point of a canvas.
type Texel struct {
	Colour  Colour
	Height  float64 // from 0 to 1; paint shows only where it is at least as high as what is there
	Painted bool
}

// Canvas is a picture with relief. Places on it run from (0, 0), top left, to (1, 1); widths are
// fractions of its width.
type Canvas struct {
	Width, Height int
	Texels        []Texel
	// Wraps makes paint that leaves one edge come in at the other, for a texture that tiles.
	Wraps bool
}

// NewCanvas returns an unpainted canvas that does not wrap.
func NewCanvas(width, height int) *Canvas {
	c, _ := spareCanvases.Get().(*Canvas)
	if c == nil || cap(c.Texels) < width*height {
		return &Canvas{Width: width, Height: height, Texels: make([]Texel, width*height)}
	}
	*c = Canvas{Width: width, Height: height, Texels: c.Texels[:width*height]}
	clear(c.Texels)
	return c
}

// spareCanvases holds those that were released. A canvas is ten times the size of its texture, so leaving each to
// the collector nearly doubles the memory that a level with many large textures takes to load.
var spareCanvases sync.Pool

// Release gives the canvas up for reuse. It must not be used afterwards.
func (c *Canvas) Release() { spareCanvases.Put(c) }

// Fill paints every texel, and makes the canvas wrap.
func (c *Canvas) Fill(at func(u, v float64) (colour Colour, height float64)) {
	c.Wraps = true
	for y := range c.Height {
		for x := range c.Width {
			colour, height := at((float64(x)+0.5)/float64(c.Width), (float64(y)+0.5)/float64(c.Height))
			c.Texels[y*c.Width+x] = Texel{colour, height, true}
		}
	}
}

// At returns the texel in column x of row y, wrapping round.
func (c *Canvas) At(x, y int) *Texel { return &c.Texels[wrap(y, c.Height)*c.Width+wrap(x, c.Width)] }

// Shape is the outline of a stroke: its width, from 0 to 1, at each share of its length.
type Shape func(along float64) float64

// Line is the shape of a stem, which narrows a little.
func Line(along float64) float64 { return 1 - 0.5*along }

// Blade is the shape of a blade of grass or a needle, which narrows to a point.
func Blade(along float64) float64 { return 1 - along*along }

// Leaf is the shape of a leaf: widest near its base, and pointed.
func Leaf(along float64) float64 { return 2.6 * math.Sqrt(along) * (1 - along) }

// Oval is the shape of a pebble.
func Oval(along float64) float64 { return 2 * math.Sqrt(along*(1-along)) }

// Stroke is one straight mark of the brush.
type Stroke struct {
	From, To  geom.Vec2
	Width     float64
	Shape     Shape
	Base, Tip Colour
	Height    float64 // at the base
	Rise      float64 // added to the height at the tip
	Dome      float64 // added to the height along the middle
	Crease    float64 // how much lighter one side is, and darker the other
}

// Draw paints a stroke, at least one texel wide.
func (c *Canvas) Draw(s Stroke) {
	const minHalfWidth = 0.55 // texels
	w, h := float64(c.Width), float64(c.Height)
	from, to := geom.V2(s.From.X*w, s.From.Y*h), geom.V2(s.To.X*w, s.To.Y*h)
	length, half := from.Dist(to), s.Width*w/2
	if length == 0 {
		return
	}
	axis, reach := to.Sub(from).Scale(1/length), max(half, minHalfWidth)
	x0, x1 := int(math.Floor(min(from.X, to.X)-reach)), int(max(from.X, to.X)+reach)
	y0, y1 := int(math.Floor(min(from.Y, to.Y)-reach)), int(max(from.Y, to.Y)+reach)
	if !c.Wraps {
		x0, x1, y0, y1 = max(x0, 0), min(x1, c.Width-1), max(y0, 0), min(y1, c.Height-1)
	}
	for y := y0; y <= y1; y++ {
		for x := x0; x <= x1; x++ {
			p := geom.V2(float64(x)+0.5, float64(y)+0.5).Sub(from)
			along, aside := p.Dot(axis)/length, axis.Cross(p)
			if along < 0 || along > 1 || math.Abs(aside) > reach {
				continue
			}
			outline := s.Shape(along)
			across := aside / max(half*outline, minHalfWidth)
			if across*across > 1 {
				continue
			}
			height := s.Height + s.Rise*along + s.Dome*outline*math.Sqrt(1-across*across)
			if texel := c.At(x, y); !texel.Painted || height >= texel.Height {
				*texel = Texel{s.Base.Mix(s.Tip, along).Scale(1 + math.Copysign(s.Crease, across)), height, true}
			}
		}
	}
}

// Emboss lights the relief from the top left, and darkens its hollows. Strengths near 1 suit both.
func (c *Canvas) Emboss(light, hollows float64) {
	const reach = 3 // texels to the surroundings that a hollow is measured against
	for y := range c.Height {
		for x := range c.Width {
			texel := c.At(x, y)
			rise := func(dx, dy int) float64 {
				if other := c.At(x+dx, y+dy); other.Painted {
					return other.Height - texel.Height
				}
				return 0
			}
			if !texel.Painted {
				continue
			}
			facing := rise(1, 0) + rise(0, 1) - rise(-1, 0) - rise(0, -1)
			sunken := (rise(reach, 0) + rise(-reach, 0) + rise(0, reach) + rise(0, -reach)) / 4
			texel.Colour = texel.Colour.Scale(geom.Clamp(1+light*facing-hollows*sunken, 0.4, 1.5))
		}
	}
}

// Average returns the mean colour of what is painted.
func (c *Canvas) Average() Colour {
	var sum Colour
	count := 0
	for _, texel := range c.Texels {
		if texel.Painted {
			sum, count = sum.Add(texel.Colour), count+1
		}
	}
	return sum.Scale(1 / float64(max(count, 1)))
}

// Cutout returns a texture with holes where nothing is painted. The holes take the colour of the
// paint beside them, so that filtering leaves no dark fringe.
func (c *Canvas) Cutout(name string) *asset.Texture {
	t, average := asset.NewTexture(name, c.Width, c.Height), c.Average()
	t.Average = average.NRGBA()
	for y := range c.Height {
		for x := range c.Width {
			if texel := c.At(x, y); texel.Painted {
				t.Set(x, y, texel.Colour.NRGBA())
				continue
			}
			hole := t.Average
			for _, beside := range [...]*Texel{c.At(x-1, y), c.At(x+1, y), c.At(x, y-1), c.At(x, y+1)} {
				if beside.Painted {
					hole = beside.Colour.NRGBA()
				}
			}
			hole.A = 0
			t.Set(x, y, hole)
		}
	}
	return t
}

// Relief returns a texture whose alpha is the height, as ground layers want. It suits any opaque surface.
func (c *Canvas) Relief(name string) *asset.Texture {
	t := asset.NewTexture(name, c.Width, c.Height)
	t.Average = c.Average().NRGBA()
	for i, texel := range c.Texels {
		colour := texel.Colour.NRGBA()
		colour.A = max(Byte(texel.Height), 1)
		t.Set(i%c.Width, i/c.Width, colour)
	}
	return t
}
