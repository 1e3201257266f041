package actions

import (
	"image/color"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// These are the shares of red, green and blue that are left at night: of light, and of the sky and the fog.
var moonlight, nightSky = geom.V3(0.28, 0.35, 0.55), geom.V3(0.07, 0.1, 0.2)

// dim returns an environment at some share of daylight.
func dim(day asset.Environment, daylight float64) asset.Environment {
	if daylight >= 1 {
		return day
	}
	white, share := geom.V3(1, 1, 1), max(daylight, 0)
	light, sky := moonlight.Lerp(white, share), nightSky.Lerp(white, share)
	for _, l := range []*asset.Light{&day.Sun, &day.Ambient} {
		l.R, l.G, l.B = l.R*light.X, l.G*light.Y, l.B*light.Z
	}
	fog := day.Fog.Colour
	day.Fog.Colour = color.NRGBA{R: uint8(float64(fog.R) * sky.X), G: uint8(float64(fog.G) * sky.Y), B: uint8(float64(fog.B) * sky.Z), A: fog.A}
	day.Sky.Dimming = asset.Light{R: 1 - sky.X, G: 1 - sky.Y, B: 1 - sky.Z}
	return day
}
