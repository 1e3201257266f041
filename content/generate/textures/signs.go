package textures

import (
	"cmp"
	"image"
	"math"
	"strings"

	"github.com/cycad-engine/cycad/content/generate/paint"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/typeset"
)

var rust = paint.Hex(0x7d4c2c)

// sign is a painted plate with a border and centred lines of text, rusting from its edges.
func sign(r Recipe) *paint.Canvas {
	const borderFrom, borderTo = 0.04, 0.065 // of the shorter side
	shape := geom.V2(min(1, r.Aspect), min(1, 1/r.Aspect))
	c := paint.NewCanvas(max(1, int(shape.X*float64(r.Size))), max(1, int(shape.Y*float64(r.Size))))
	ink := lettering(cmp.Or(r.Font, typeset.Bold), r.Text, c.Width, c.Height)
	c.Fill(func(u, v float64) (paint.Colour, float64) {
		fromEdge := min(min(u, 1-u)*shape.X, min(v, 1-v)*shape.Y) / min(shape.X, shape.Y)
		inked := float64(ink.AlphaAt(int(u*float64(c.Width)), int(v*float64(c.Height))).A) / 255
		if fromEdge > borderFrom && fromEdge < borderTo {
			inked = 1
		}
		wear := r.Seed.Tiled(u, v, 10, 3, 4)
		rusty := geom.Smoothstep(0, 0.4, wear+0.5*geom.Smoothstep(0.15, 0, fromEdge)+r.Amount-0.9)
		return r.Colour.Mix(r.Accent, inked).Scale(1-0.15*wear).Mix(rust, rusty), 0.5
	})
	return c
}

// lettering returns a stencil of some lines of text, each as large as will fit.
func lettering(font *typeset.Font, text string, width, height int) *image.Alpha {
	const across, down = 0.84, 0.8 // shares of the width and the height
	stencil, lines := image.NewAlpha(image.Rect(0, 0, width, height)), strings.Split(text, "\n")
	pitch := down * float64(height) / float64(len(lines))
	for i, words := range lines {
		line, top := font.Line(words), (1-down)/2*float64(height)+float64(i)*pitch
		size := min(pitch, pitch/(line.Above+line.Below), across*float64(width)/line.Width)
		// Capitals sit in the middle, unless marks above or below would then reach into the next line.
		baseline := max(top+line.Above*size, min(top+pitch/2+typeset.CapHeight*size/2, top+pitch-line.Below*size))
		line.Draw(stencil, image.Opaque, size, (float64(width)-line.Width*size)/2, baseline)
	}
	return stencil
}

// stripes are the slanting bands of a warning, scuffed.
func stripes(r Recipe) *paint.Canvas {
	return r.filled(func(u, v float64) (paint.Colour, float64) {
		band, wear := geom.Smoothstep(-0.1, 0.1, math.Sin(4*math.Pi*(u+v))), r.Seed.Tiled(u, v, 6, 6, 4)
		return r.Colour.Mix(r.Accent, band).Scale(1-0.2*wear).Mix(rust, geom.Smoothstep(0, 0.3, wear+r.Amount-0.75)), 0.5
	})
}

// corrugated is sheet iron whose ridges run down the texture, with streaks of rust.
func corrugated(r Recipe) *paint.Canvas {
	const ridges = 16
	return r.filled(func(u, v float64) (paint.Colour, float64) {
		wave := math.Sin(2 * math.Pi * ridges * u)
		rusty := geom.Smoothstep(0, 0.6, r.Seed.Tiled(u, v, 8, 2, 4)+r.Amount-0.5)
		return r.Colour.Mix(r.Accent, rusty).Scale((1 + 0.16*wave) * r.speckle(u, v, 0.04)), 0.5 + 0.2*wave
	})
}

// enamel is old paint on sheet metal, with blooms of rust.
func enamel(r Recipe) *paint.Canvas {
	return r.filled(func(u, v float64) (paint.Colour, float64) {
		wear := r.Seed.Tiled(u, v, 5, 3, 5)
		rusty := geom.Smoothstep(0, 0.3, wear+r.Amount-0.65)
		return r.Colour.Scale(1-0.2*wear).Mix(r.Accent.Scale(r.speckle(u, v, 0.15)), rusty), 0.5
	})
}

// netting is a cut-out of wire diamonds that tiles.
func netting(r Recipe) *paint.Canvas {
	const diamonds, halfWire = 8, 0.055 // along a side; of a diamond
	c := paint.NewCanvas(r.Size, r.Size)
	for i := range c.Texels {
		u, v := float64(i%r.Size)/float64(r.Size), float64(i/r.Size)/float64(r.Size)
		if min(math.Abs(fraction(diamonds*(u+v))-0.5), math.Abs(fraction(diamonds*(u-v))-0.5)) < halfWire {
			c.Texels[i] = paint.Texel{Colour: r.Colour.Mix(r.Accent, r.Amount+1.5*r.Seed.Tiled(u, v, 3, 3, 2)), Painted: true}
		}
	}
	return c
}

// creeper is a cut-out of leafy strands that hang from the top edge.
func creeper(r Recipe) *paint.Canvas {
	const strands, step, leaf = 26, 0.016, 0.042 // the last two as shares of the side
	c, rng := paint.NewCanvas(r.Size, r.Size), r.Seed.RNG()
	for range strands {
		at, drift := geom.V2(rng.Between(0.1, 0.9), rng.Between(0.03, 0.1)), 0.0
		length := rng.Between(0.3, 1) * (0.95 - 1.3*math.Abs(at.X-0.5))
		for at.Y < length {
			drift = 0.8*drift + rng.About(step/3)
			next := geom.V2(geom.Clamp(at.X+drift, leaf, 1-leaf), at.Y+step)
			colour := r.Colour.Mix(r.Accent, rng.Between(0, 2*r.Amount)).Scale(rng.Between(0.65, 1.1))
			sin, cos := math.Sincos(rng.About(1.5))
			c.Draw(paint.Stroke{From: at, To: next, Width: 0.004, Shape: paint.Line, Base: r.Colour.Scale(0.6), Tip: r.Colour.Scale(0.6)})
			c.Draw(paint.Stroke{
				From: at, To: at.Add(geom.V2(sin, cos).Scale(leaf)), Width: 0.7 * leaf, Shape: paint.Leaf,
				Base: colour.Scale(0.8), Tip: colour, Height: rng.Between(0.1, 1), Crease: 0.08,
			})
			at = next
		}
	}
	return c
}
