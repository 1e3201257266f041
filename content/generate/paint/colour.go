package paint

import (
	"image/color"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// Colour is red, green and blue, from 0 to 1 as stored in a texture.
type Colour struct{ R, G, B float64 }

// Of converts a stored colour, ignoring its alpha.
func Of(c color.NRGBA) Colour {
	return Colour{float64(c.R) / 255, float64(c.G) / 255, float64(c.B) / 255}
}

// Hex returns the colour 0xrrggbb.
func Hex(rgb uint32) Colour {
	return Of(color.NRGBA{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb)})
}

// Grey returns the colour with that value in all three.
func Grey(value float64) Colour { return Colour{value, value, value} }

// Add returns c + d.
func (c Colour) Add(d Colour) Colour { return Colour{c.R + d.R, c.G + d.G, c.B + d.B} }

// Mul returns c as lit by d.
func (c Colour) Mul(d Colour) Colour { return Colour{c.R * d.R, c.G * d.G, c.B * d.B} }

// Scale returns c made s times as bright.
func (c Colour) Scale(s float64) Colour { return Colour{c.R * s, c.G * s, c.B * s} }

// Mix returns c at t = 0 or less, and d at t = 1 or more.
func (c Colour) Mix(d Colour, t float64) Colour {
	t = geom.Clamp(t, 0, 1)
	return Colour{geom.Lerp(c.R, d.R, t), geom.Lerp(c.G, d.G, t), geom.Lerp(c.B, d.B, t)}
}

// Byte converts a value from 0 to 1, holding it to that range.
func Byte(v float64) uint8 { return uint8(geom.Clamp(v, 0, 1)*255 + 0.5) }

// NRGBA returns c as an opaque stored colour.
func (c Colour) NRGBA() color.NRGBA {
	return color.NRGBA{R: Byte(c.R), G: Byte(c.G), B: Byte(c.B), A: 255}
}
