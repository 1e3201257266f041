// Package rgb turns colours into vectors and back, so that they can be scaled and blended.
package rgb

import (
	"image/color"
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// Vector returns a colour's red, green and blue, each from 0 to 1.
func Vector(c color.NRGBA) geom.Vec3 {
	return geom.V3(float64(c.R), float64(c.G), float64(c.B)).Scale(1.0 / math.MaxUint8)
}

// Colour returns the opaque colour that is nearest to a vector. It undoes [Vector].
func Colour(v geom.Vec3) color.NRGBA {
	channel := func(share float64) uint8 { return uint8(geom.Clamp(share, 0, 1)*math.MaxUint8 + 0.5) }
	return color.NRGBA{R: channel(v.X), G: channel(v.Y), B: channel(v.Z), A: math.MaxUint8}
}
