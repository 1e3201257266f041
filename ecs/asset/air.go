package asset

import (
	"image/color"
	"math"
	"reflect"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/schema"
)

// Air is changes to an [Environment], as a level and the action "air" type them. Nil changes nothing.
type Air struct {
	Sun          SunKeys   `key:"sun" help:"The light of the sun."`
	Ambient      LightKeys `key:"ambient" help:"The light of the sky, which reaches into shadows."`
	Fog          FogKeys   `key:"fog" help:"What hides things by their distance."`
	Sky          SkyKeys   `key:"sky" help:"The sheet overhead."`
	Time         TimeKeys  `key:"time" help:"The time of day. With it, the sun, the lights and the colours are those of noon."`
	Rain         RainKeys  `key:"rain" help:"Rain, which also dulls the light and the sky."`
	Mist         MistKeys  `key:"mist" help:"Fog that lies low."`
	ViewDistance *float64  `key:"view_distance" unit:"metres" range:"10,20000" help:"How far anything is drawn."`
}

// SunKeys is the sun's part of an [Air].
type SunKeys struct {
	Heading   *float64  `key:"heading" unit:"degrees" help:"Where it stands, anticlockwise from +Y."`
	Elevation *float64  `key:"elevation" unit:"degrees" range:"1,90" help:"How high it stands."`
	Light     LightKeys `key:",inline"`
}

// LightKeys is a [Light] as it is typed.
type LightKeys struct {
	Colour   *color.NRGBA `key:"colour" help:"Its colour."`
	Tint     *geom.Vec3   `key:"tint" range:"0,1" help:"Its red, green and blue, in place of a colour, for finer steps."`
	Strength *float64     `key:"strength" range:"0,2" help:"That of its brightest part. At 1 a surface shows its own colour."`
}

// FogKeys is the fog's part of an [Air].
type FogKeys struct {
	Colour *color.NRGBA `key:"colour" help:"Its colour."`
	Half   *float64     `key:"distance" unit:"metres" range:"0,100000" help:"Where half of a thing's colour is fog. 0 is no fog."`
	Power  *float64     `key:"power" range:"0,16" help:"Above 0, fog grows with this power of the distance, and not exponentially."`
}

// SkyKeys is the sky's part of an [Air].
type SkyKeys struct {
	Colour *color.NRGBA `key:"colour" help:"A plain colour, in place of clouds."`
	Height *float64     `key:"height" unit:"metres" range:"1,100000" help:"That of the clouds."`
	Repeat *float64     `key:"repeat" unit:"metres" range:"1,100000" help:"What one repeat of their picture covers."`
	Wind   *geom.Vec2   `key:"wind" unit:"metres a second" help:"Their drift."`
	Haze   *float64     `key:"haze" unit:"degrees" range:"1,90" help:"The elevation below which the sky fades into the fog."`
}

// TimeKeys is the clock's part of an [Air].
type TimeKeys struct {
	Hour  *float64 `key:"hour" range:"0,24" help:"The sun rises at 6 and sets at 18. Half past is .5."`
	Speed *float64 `key:"speed" range:"0,86400" help:"How many times faster than life the day runs. At 0 it stands still, and at 60 it takes 24 minutes."`
}

// RainKeys is the rain's part of an [Air].
type RainKeys struct {
	Amount *float64 `key:"amount" range:"0,1" help:"From 0, for none, to 1 for a downpour."`
}

// MistKeys is the mist's part of an [Air].
type MistKeys struct {
	Half   *float64 `key:"distance" unit:"metres" range:"0,100000" help:"Where it half hides things. 0 is no mist."`
	Height *float64 `key:"height" unit:"metres" range:"-100000,100000" help:"The level up to which it is evenly thick."`
	Depth  *float64 `key:"depth" unit:"metres" range:"0,10000" help:"How far above that it has thinned to nothing. 0 stands for 8."`
}

// AirOf returns the keys that give all of an environment but its clouds.
func AirOf(e Environment) Air {
	heading, elevation := sunAngles(e.SunDirection)
	air := Air{
		Sun: SunKeys{&heading, &elevation, e.Sun.Keys()}, Ambient: e.Ambient.Keys(), ViewDistance: &e.ViewDistance,
		Fog: FogKeys{&e.Fog.Colour, &e.Fog.Half, &e.Fog.Power},
		Sky: SkyKeys{&e.Sky.Colour, &e.Sky.Height, &e.Sky.Repeat, &e.Sky.Wind, &e.Sky.Haze},
	}
	if e.Clock.Set {
		air.Time = TimeKeys{new(e.Clock.At(0)), &e.Clock.Speed}
	}
	if e.Rain != 0 {
		air.Rain.Amount = &e.Rain
	}
	if e.Mist != (Mist{}) {
		air.Mist = MistKeys{&e.Mist.Half, &e.Mist.Height, &e.Mist.Depth}
	}
	return air
}

// Over returns an environment with the changes made. It leaves the clouds as they are.
func (a Air) Over(e Environment) Environment {
	if heading, elevation := sunAngles(e.SunDirection); a.Sun.Heading != nil || a.Sun.Elevation != nil {
		e.SunDirection = geom.Orient(or(a.Sun.Heading, heading), or(a.Sun.Elevation, elevation), 0).Forward().Neg()
	}
	e.Sun, e.Ambient, e.ViewDistance = a.Sun.Light.over(e.Sun), a.Ambient.over(e.Ambient), or(a.ViewDistance, e.ViewDistance)
	e.Fog = Fog{Colour: or(a.Fog.Colour, e.Fog.Colour), Half: or(a.Fog.Half, e.Fog.Half), Power: or(a.Fog.Power, e.Fog.Power)}
	e.Sky.Colour, e.Sky.Wind, e.Sky.Haze = or(a.Sky.Colour, e.Sky.Colour), or(a.Sky.Wind, e.Sky.Wind), or(a.Sky.Haze, e.Sky.Haze)
	e.Sky.Height, e.Sky.Repeat = or(a.Sky.Height, e.Sky.Height), or(a.Sky.Repeat, e.Sky.Repeat)
	e.Clock, e.Rain, e.Mist = a.Time.Over(e.Clock, 0), or(a.Rain.Amount, e.Rain), a.Mist.Over(e.Mist)
	return e
}

// Over returns a clock with the changes made, after some seconds of play.
func (k TimeKeys) Over(clock Clock, seconds float64) Clock {
	if k == (TimeKeys{}) {
		return clock
	}
	return Clock{Set: true, Hour: or(k.Hour, clock.At(seconds)), Since: seconds, Speed: or(k.Speed, clock.Speed)}
}

// Over returns a mist with the changes made.
func (k MistKeys) Over(mist Mist) Mist {
	return Mist{Half: or(k.Half, mist.Half), Height: or(k.Height, mist.Height), Depth: or(k.Depth, mist.Depth)}
}

// sunAngles returns where the sun stands, in radians, given the way that its light travels.
func sunAngles(direction geom.Vec3) (heading, elevation float64) {
	return direction.Neg().XY().Heading(), math.Atan2(-direction.Z, direction.XY().Len())
}

// Keys returns the light as it is typed.
func (l Light) Keys() LightKeys {
	keys := LightKeys{Strength: new(max(l.R, l.G, l.B))}
	if *keys.Strength > 0 {
		keys.Tint = new(geom.V3(l.R, l.G, l.B).Scale(1 / *keys.Strength))
	}
	return keys
}

// Complete lets a typed colour take the place of the tint that the light had.
func (k *LightKeys) Complete(given schema.Keys) {
	if given.Has("colour") && !given.Has("tint") {
		k.Tint = nil
	}
}

func (k LightKeys) over(light Light) Light {
	if k == (LightKeys{}) || reflect.DeepEqual(k, light.Keys()) { // there and back could change its last bits
		return light
	}
	if light == (Light{}) {
		light = DefaultEnvironment().Sun // darkness has no colour to keep
	}
	was := light.Keys()
	tint := or(was.Tint, geom.Vec3{})
	if c := k.Colour; c != nil {
		tint = geom.V3(float64(c.R)/255, float64(c.G)/255, float64(c.B)/255)
	}
	tint = or(k.Tint, tint).Scale(or(k.Strength, *was.Strength))
	return Light{R: tint.X, G: tint.Y, B: tint.Z}
}
