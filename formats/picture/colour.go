package picture

import (
	"image/color"
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// FromLinear encodes a linear red, green, blue and alpha, as model files give them, in sRGB.
func FromLinear(c [4]float64) color.NRGBA {
	quantise := func(v float64) uint8 { return uint8(math.Round(255 * geom.Clamp(v, 0, 1))) }
	encode := func(v float64) uint8 {
		if v <= 0.0031308 {
			return quantise(12.92 * v)
		}
		return quantise(1.055*math.Pow(v, 1/2.4) - 0.055)
	}
	return color.NRGBA{R: encode(c[0]), G: encode(c[1]), B: encode(c[2]), A: quantise(c[3])}
}

// ToLinear is the inverse of [FromLinear].
func ToLinear(c color.NRGBA) [4]float64 {
	decode := func(b uint8) float64 {
		v := float64(b) / 255
		if v <= 0.04045 {
			return v / 12.92
		}
		return min(1, math.Pow((v+0.055)/1.055, 2.4))
	}
	return [4]float64{decode(c.R), decode(c.G), decode(c.B), float64(c.A) / 255}
}
