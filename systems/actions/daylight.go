package actions

import (
	"image/color"
	"math"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// daylightSteps is how many shades there are from night to day. The renderer keeps a picture of the clouds for each,
// and lights the ground anew at each change.
const daylightSteps = 16

// These are the shares of red, green and blue that are left at night: of light, and of the sky and the fog.
var moonlight, nightSky = geom.V3(0.28, 0.35, 0.55), geom.V3(0.07, 0.1, 0.2)

// dim returns an environment at some share of daylight.
func (e *Effects) dim(day asset.Environment, daylight float64) asset.Environment {
	step := int(math.Round(geom.Clamp(daylight, 0, 1) * daylightSteps))
	if step == daylightSteps {
		return day
	}
	white, share := geom.V3(1, 1, 1), float64(step)/daylightSteps
	light, sky := moonlight.Lerp(white, share), nightSky.Lerp(white, share)
	for _, l := range []*asset.Light{&day.Sun, &day.Ambient} {
		l.R, l.G, l.B = l.R*light.X, l.G*light.Y, l.B*light.Z
	}
	day.Fog.Colour, day.Sky.Colour = tinted(day.Fog.Colour, sky), tinted(day.Sky.Colour, sky)
	if clouds := day.Sky.Clouds; clouds != nil && hasPixels(clouds) {
		if e.dimClouds[step] == nil {
			e.dimClouds[step] = asset.NewTexture(clouds.Name, clouds.Width, clouds.Height)
			for i := range clouds.Width * clouds.Height {
				x, y := i%clouds.Width, i/clouds.Width
				e.dimClouds[step].Set(x, y, tinted(clouds.At(x, y), sky))
			}
		}
		day.Sky.Clouds = e.dimClouds[step]
	}
	return day
}

func tinted(c color.NRGBA, by geom.Vec3) color.NRGBA {
	return color.NRGBA{R: uint8(float64(c.R) * by.X), G: uint8(float64(c.G) * by.Y), B: uint8(float64(c.B) * by.Z), A: c.A}
}
