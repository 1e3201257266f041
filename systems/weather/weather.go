// Package weather works out what the time of day, rain and mist make of a level's light and air.
// The renderer draws the result, and animals see by it.
package weather

import (
	"cmp"
	"math"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/internal/rgb"
)

const (
	// rainHalf is the distance, in metres, at which a downpour half hides things.
	rainHalf = 170.0
	// overcastRain is the amount of rain at which clouds cover the whole sky.
	overcastRain = 0.45
	// wetDarkening is the share of its brightness that soaked ground loses.
	wetDarkening = 0.2
	// murkiness is the share of the sun's light that is lost to thick mist.
	murkiness = 0.35
	// thickMist is the distance, in metres, of a mist that takes half of that.
	thickMist = 60.0
)

// byDaylight is a number by night and by day.
type byDaylight struct{ night, day float64 }

func (b byDaylight) at(daylight float64) float64 { return geom.Lerp(b.night, b.day, daylight) }

var (
	// A downpour multiplies the sun, the sky's light and its colours by these. A wet night is left light enough to find the way.
	rainySun, rainyAmbient, rainySky = byDaylight{0.35, 0.12}, byDaylight{1.3, 0.95}, byDaylight{1.15, 0.72}
	// rainGreying is how far it turns them towards rainGrey.
	rainGreying, rainGrey = byDaylight{0.15, 0.8}, geom.V3(0.92, 1, 1.1)
)

// Look is the light and air at one moment.
type Look struct {
	// Environment has the lights and fog of the moment. By night its sun is the moon.
	asset.Environment
	// ToSun and ToMoon point at them, even below the horizon.
	ToSun, ToMoon geom.Vec3
	// Heavens turns the stars from their places at noon.
	Heavens geom.Quat
	// SunDisc, MoonDisc, Stars and Afterglow are how much of each shows, from 0 to 1.
	SunDisc, MoonDisc, Stars, Afterglow float64
	// SunColour is that of its disc, at any brightness.
	SunColour geom.Vec3
	// Clear and Cloud recolour those parts of the sky's picture.
	Clear, Cloud Grade
	// Wetness is the share of its brightness that the ground has lost.
	Wetness float64
}

// Grade changes a colour, whose channels run from 0 to 1: it is multiplied by Gain, and Lift is added.
type Grade struct{ Gain, Lift geom.Vec3 }

var white = geom.V3(1, 1, 1)

// Unchanged is the grade that does nothing.
var Unchanged = Grade{Gain: white}

// At returns how an environment looks after some seconds of play. Without a clock, rain or mist, it looks as it says.
func At(e *asset.Environment, seconds float64) Look {
	kept := white.Sub(vector(e.Sky.Dimming))
	look := Look{
		Environment: *e, ToSun: e.SunDirection.Neg(), SunDisc: 1, SunColour: vector(e.Sun),
		Clear: Grade{Gain: kept}, Cloud: Grade{Gain: kept},
	}
	if hour := e.Clock.At(seconds); e.Clock.Set && geom.Finite(hour) {
		look.setHour(hour)
	}
	if e.Rain > 0 {
		look.setRain(min(e.Rain, 1))
	}
	if e.Mist.Half > 0 {
		look.Sun = light(vector(look.Sun).Scale(1 - murkiness*thickMist/(thickMist+e.Mist.Half)))
	}
	return look
}

func (l *Look) setRain(amount float64) {
	cover := geom.Smoothstep(0, overcastRain, amount)
	gloom, day := cover*geom.Lerp(0.7, 1, amount), l.Daylight()
	dull := func(c geom.Vec3, left byDaylight) geom.Vec3 {
		return c.Lerp(times(grey(c), rainGrey), rainGreying.at(day)*cover).Scale(geom.Lerp(1, left.at(day), gloom))
	}
	fog := dull(rgb.Vector(l.Fog.Colour), rainySky)
	l.Sun, l.Ambient, l.Fog.Colour = light(dull(vector(l.Sun), rainySun)), light(dull(vector(l.Ambient), rainyAmbient)), rgb.Colour(fog)
	// What was cloud becomes the darker part of an even grey.
	l.Clear = l.Clear.towards(Grade{Gain: fog.Scale(0.1), Lift: fog.Scale(0.9)}, cover)
	l.Cloud = l.Cloud.towards(Grade{Gain: fog.Scale(0.2), Lift: fog.Scale(0.66)}, cover)
	if l.Fog.Half > 0 {
		l.Fog.Half = 1 / (1/l.Fog.Half + amount/rainHalf)
	} else {
		l.Fog.Half, l.Fog.Power = rainHalf/amount, 0
	}
	for _, shown := range [...]*float64{&l.SunDisc, &l.MoonDisc, &l.Stars, &l.Afterglow} {
		*shown *= 1 - cover
	}
	l.Wetness = wetDarkening * cover
}

func (g Grade) towards(other Grade, share float64) Grade {
	return Grade{g.Gain.Lerp(other.Gain, share), g.Lift.Lerp(other.Lift, share)}
}

// Daylight returns how bright it is in the open, from 0 by moonlight to 1 by day.
func (l *Look) Daylight() float64 {
	const moonlit, sunlit = 0.3, 0.65
	return geom.Smoothstep(moonlit, sunlit, brightness(vector(l.Ambient))+brightness(vector(l.Sun))/2)
}

// MistBetween returns the share, from 0 to 1, of a point that a mist hides from another.
func MistBetween(mist asset.Mist, from, to geom.Vec3) float64 {
	if !(mist.Half > 0) {
		return 0
	}
	depth := cmp.Or(mist.Depth, asset.DefaultMistDepth)
	a, b := 1+(mist.Height-from.Z)/depth, 1+(mist.Height-to.Z)/depth // 0 at its top; its thickness is the cube of that, up to 1
	integral := func(u float64) float64 { c := geom.Clamp(u, 0, 1); return c*c*c*c/4 + max(u-1, 0) }
	mean := math.Pow(geom.Clamp(a, 0, 1), 3)
	if math.Abs(b-a) > 1e-6 {
		mean = (integral(b) - integral(a)) / (b - a)
	}
	return 1 - math.Exp2(-mean*from.Dist(to)/mist.Half)
}

func brightness(c geom.Vec3) float64 { return c.Dot(geom.V3(0.3, 0.59, 0.11)) }
func grey(c geom.Vec3) geom.Vec3     { return white.Scale(brightness(c)) }
func times(a, b geom.Vec3) geom.Vec3 { return geom.V3(a.X*b.X, a.Y*b.Y, a.Z*b.Z) }
func vector(l asset.Light) geom.Vec3 { return geom.V3(l.R, l.G, l.B) }
func light(v geom.Vec3) asset.Light  { return asset.Light{R: v.X, G: v.Y, B: v.Z} }
