package weather

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/internal/rgb"
)

const (
	// hourAngle is how far the sky turns in an hour, in radians.
	hourAngle = math.Pi / 12
	// shadowSteps is how many times in an hour shadows move. Each move has their masks and maps drawn again.
	shadowSteps = 60
	// moonArc is the share of the sun's arc that the moon covers in a night, so that it is up from dusk to dawn.
	moonArc = 0.62
	// sunset is the height of the sun at which the moon takes over as the light that casts shadows.
	sunset = -0.02
	// lastShadowHour is the most hours from noon for which the sun's shadows are cast, so that it never shines from below.
	lastShadowHour = 5.9
	// reddestSun is the height of the sun below which its disc keeps its colour, while its light fades.
	reddestSun = 0.03
)

// shade is what one height of the sun does to the colours of noon. Each is turned towards grey, and then multiplied.
type shade struct {
	// height is 1 at noon, 0 on the horizon and -1 at midnight.
	height, greying                     float64
	direct, ambient, fog, clear, clouds geom.Vec3
}

// shades run from day to night.
var shades = [...]shade{
	{0.6, 0, white, white, white, white, white},
	{0.3, 0, geom.V3(1.12, 0.98, 0.78), geom.V3(0.92, 0.88, 0.86), geom.V3(1.06, 0.96, 0.86), geom.V3(0.95, 0.92, 0.9), geom.V3(1, 0.93, 0.8)},
	{0.11, 0.3, geom.V3(1.35, 0.76, 0.38), geom.V3(0.8, 0.68, 0.7), geom.V3(1.2, 0.8, 0.56), geom.V3(0.8, 0.7, 0.76), geom.V3(1, 0.7, 0.5)},
	{0.03, 0.5, geom.V3(0.9, 0.36, 0.16), geom.V3(0.68, 0.55, 0.62), geom.V3(1.08, 0.61, 0.42), geom.V3(0.6, 0.53, 0.68), geom.V3(0.98, 0.52, 0.4)},
	{sunset, 0.6, geom.Vec3{}, geom.V3(0.58, 0.49, 0.6), geom.V3(0.84, 0.47, 0.39), geom.V3(0.44, 0.42, 0.62), geom.V3(0.76, 0.38, 0.36)},
	{-0.14, 0.8, geom.V3(0.09, 0.12, 0.2), geom.V3(0.33, 0.35, 0.52), geom.V3(0.3, 0.26, 0.38), geom.V3(0.17, 0.21, 0.42), geom.V3(0.25, 0.2, 0.3)},
	{-0.32, 0.9, geom.V3(0.26, 0.34, 0.52), geom.V3(0.21, 0.27, 0.43), geom.V3(0.11, 0.15, 0.24), geom.V3(0.06, 0.09, 0.19), geom.V3(0.14, 0.17, 0.25)},
}

func shadeAt(height float64) shade {
	i := 1
	for i < len(shades)-1 && shades[i].height > height {
		i++
	}
	a, b := &shades[i-1], &shades[i]
	t := geom.Clamp((a.height-height)/(a.height-b.height), 0, 1)
	return shade{
		height, geom.Lerp(a.greying, b.greying, t), a.direct.Lerp(b.direct, t), a.ambient.Lerp(b.ambient, t),
		a.fog.Lerp(b.fog, t), a.clear.Lerp(b.clear, t), a.clouds.Lerp(b.clouds, t),
	}
}

// setHour moves the sun from its place at noon along a great circle, to the right of one who faces it.
func (l *Look) setHour(hour float64) {
	noon := l.ToSun
	west := geom.Facing(noon.XY().Heading() - math.Pi/2).At(0)
	after := func(hours float64) geom.Vec3 {
		sin, cos := math.Sincos(hours * hourAngle)
		return noon.Scale(cos).AddScaled(west, sin)
	}
	sinceNoon, sinceMidnight := hour-asset.Noon, math.Remainder(hour, 24)
	height := math.Cos(sinceNoon * hourAngle)
	l.ToSun, l.ToMoon = after(sinceNoon), after(sinceMidnight*moonArc)
	l.Heavens = geom.RotationVector(noon.Cross(west).Scale(sinceNoon * hourAngle))

	stepped := func(hours float64) float64 { return math.Round(hours*shadowSteps) / shadowSteps }
	if height > sunset {
		l.SunDirection = after(geom.Clamp(stepped(sinceNoon), -lastShadowHour, lastShadowHour)).Neg()
	} else {
		l.SunDirection = after(stepped(sinceMidnight * moonArc)).Neg()
	}

	s := shadeAt(height)
	graded := func(c, by geom.Vec3) geom.Vec3 { return times(c.Lerp(grey(c), s.greying), by) }
	l.SunColour = graded(l.SunColour, shadeAt(max(height, reddestSun)).direct)
	l.Sun, l.Ambient = light(graded(vector(l.Sun), s.direct)), light(graded(vector(l.Ambient), s.ambient))
	l.Fog.Colour = rgb.Colour(graded(rgb.Vector(l.Fog.Colour), s.fog))
	l.Clear.Gain, l.Cloud.Gain = times(l.Clear.Gain, s.clear), times(l.Cloud.Gain, s.clouds)

	l.SunDisc, l.MoonDisc, l.Stars = geom.Smoothstep(-0.02, 0.05, height), geom.Smoothstep(0.05, -0.2, height), geom.Smoothstep(-0.06, -0.3, height)
	l.Afterglow = geom.Smoothstep(0.35, 0.08, height) * geom.Smoothstep(-0.25, -0.02, height)
}
