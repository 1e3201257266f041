package render

import (
	"image/color"
	"math"
	"sync"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// rippleRepeat is the metres covered by the picture of ripples, which is rippleSize texels across.
	rippleRepeat, rippleSize = 16.0, 512
	// For each unit of slope, a texel is darker by the share rippleShade, and its alpha is greater by the share rippleRelief.
	rippleShade, rippleRelief = 0.07, 0.3
)

// rippleShift returns how far, in repeats, the ripples have drifted. They surge a little as they go.
func rippleShift(time float64) geom.Vec2 {
	return geom.V2(math.Mod(0.011*time+0.003*math.Sin(1.3*time), 1), math.Mod(0.006*time+0.003*math.Sin(0.9*time), 1))
}

// rippleSlopes sums waves that each repeat a whole number of times across the picture.
var rippleSlopes = sync.OnceValue(func() []float64 {
	const waves, goldenAngle = 26, 2.39996
	const fewest, growth = 3, 1.14 // the first wave's crests across the picture, and the factor from each wave to the next
	var sines [rippleSize]float64
	for i := range sines {
		sines[i] = math.Sin(2 * math.Pi * float64(i) / rippleSize)
	}
	slopes := make([]float64, rippleSize*rippleSize)
	for k := range waves {
		heading := geom.Facing(goldenAngle * float64(k)).Scale(fewest * math.Pow(growth, float64(k)))
		across, along := int(math.Round(heading.X)), int(math.Round(heading.Y))
		for i := range slopes {
			slopes[i] += sines[(i%rippleSize*across+i/rippleSize*along+k*k*37)&(rippleSize-1)] / math.Sqrt(waves)
		}
	}
	return slopes
})

// paintRipples gives the waves a colour. Alpha is their slope, which decides where the sky is mirrored and where foam lies.
func paintRipples(deep color.NRGBA) *asset.Texture {
	texture := asset.NewTexture("ripples", rippleSize, rippleSize)
	for i, slope := range rippleSlopes() {
		shade := func(c uint8) uint8 { return uint8(geom.Clamp(float64(c)*(1-rippleShade*slope), 0, math.MaxUint8)) }
		alpha := uint8(geom.Clamp(0.5+rippleRelief*slope, 0, 1) * math.MaxUint8)
		texture.Set(i%rippleSize, i/rippleSize, color.NRGBA{R: shade(deep.R), G: shade(deep.G), B: shade(deep.B), A: alpha})
	}
	return texture
}
