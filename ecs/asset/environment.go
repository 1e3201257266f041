package asset

import (
	"image/color"
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// Light is the strength of red, green and blue light. At 1 a surface shows its own colour;
// the renderer can show up to 2.
type Light struct {
	R float64 `cbor:"R"`
	G float64 `cbor:"G"`
	B float64 `cbor:"B"`
}

// Environment is the light and air of a level.
type Environment struct {
	SunDirection geom.Vec3 // the way its light travels, of length 1
	Sun          Light     // on a surface that faces it
	Ambient      Light     // on a surface that faces up; those that face down get less
	Fog          Fog
	Sky          Sky
	ViewDistance float64 // metres
	// Clock, if it is set, makes the rest the light of noon, and moves the sun from there.
	Clock Clock
	// Rain runs from 0, for none, to 1 for a downpour.
	Rain float64
	Mist Mist
}

// Noon is the hour at which an [Environment] looks just as it says.
const Noon = 12.0

// Clock gives the time of day.
type Clock struct {
	Set bool `cbor:"Set"`
	// Hour is what it showed at the moment Since, in seconds of play.
	Hour  float64 `cbor:"Hour"`
	Since float64 `cbor:"Since"`
	// Speed is its seconds in a second of play.
	Speed float64 `cbor:"Speed"`
}

// At returns the hour, from 0 up to 24, after some seconds of play.
func (c Clock) At(seconds float64) float64 {
	if !c.Set {
		return Noon
	}
	hour := c.Hour + (seconds-c.Since)*c.Speed/3600
	return hour - 24*math.Floor(hour/24)
}

// Mist is fog that lies low.
type Mist struct {
	// Half is the distance, in metres, at which it half hides things, at its Height. Zero means no mist.
	Half float64 `cbor:"Half"`
	// Up to Height it is evenly thick. Over the next Depth metres it thins to nothing; zero stands for [DefaultMistDepth].
	Height float64 `cbor:"Height"`
	Depth  float64 `cbor:"Depth"`
}

// DefaultMistDepth is in metres.
const DefaultMistDepth = 8.0

// Fog hides things by their distance.
type Fog struct {
	Colour color.NRGBA
	// Half is the distance, in metres, at which half of a thing's colour is fog. Zero means no fog.
	Half float64
	// Power shapes the curve 0.5 (distance/Half)^Power. Zero gives exponential fog instead.
	Power float64
}

// Amount returns the share of fog, from 0 to 1, at a distance in metres.
func (f Fog) Amount(distance float64) float64 {
	switch {
	case f.Half <= 0:
		return 0
	case f.Power == 0:
		return 1 - math.Pow(0.5, distance/f.Half)
	default:
		return min(1, 0.5*math.Pow(distance/f.Half, f.Power))
	}
}

// Sky is an endless level sheet overhead that fades into the fog towards the horizon.
type Sky struct {
	// Clouds is the picture on the sheet, the blue between the clouds included.
	Clouds *Texture
	Colour color.NRGBA // drawn when there is no picture
	Height float64     // of the sheet above the eye, in metres
	Repeat float64     // metres covered by one repeat of the picture
	Wind   geom.Vec2   // metres a second
	// Haze is the elevation, in radians, below which the sky fades into the fog.
	Haze float64
	// Dimming is the share of each colour, from 0 to 1, that is taken from the picture.
	Dimming Light
}

// DefaultEnvironment returns a clear late morning.
func DefaultEnvironment() Environment {
	return Environment{
		SunDirection: geom.V3(0.45, 0.35, -0.82).Normalize(),
		Sun:          Light{0.95, 0.86, 0.68},
		Ambient:      Light{0.46, 0.52, 0.62},
		Fog:          Fog{Colour: color.NRGBA{R: 196, G: 212, B: 226, A: 255}, Half: 450},
		Sky: Sky{
			Colour: color.NRGBA{R: 92, G: 146, B: 214, A: 255},
			Height: 1200, Repeat: 7000, Wind: geom.V2(14, 6), Haze: geom.Radians(30),
		},
		ViewDistance: 1500,
	}
}
