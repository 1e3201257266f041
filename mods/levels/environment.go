package levels

import (
	"math"

	"github.com/cycad-engine/cycad/content/generate/paint"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods/assets"
	"github.com/cycad-engine/cycad/mods/store"
)

const defaultSky = "base:clouds"

// readEnvironment reads [sun], [ambient], [fog] and [sky].
func readEnvironment(s *store.Source, level *asset.Level) {
	e := asset.DefaultEnvironment()
	sun := s.Section("sun")
	e.SunDirection = readSunDirection(sun, e.SunDirection)
	e.Sun, e.Ambient = readLight(sun, e.Sun), readLight(s.Section("ambient"), e.Ambient)

	fog := s.Section("fog")
	e.Fog.Colour = fog.Colour("colour", e.Fog.Colour)
	e.Fog.Half, e.Fog.Power = fog.Float("distance", e.Fog.Half, 0, tomlfile.Reach), fog.Float("power", e.Fog.Power, 0, 16)
	e.ViewDistance = s.Float("view_distance", e.ViewDistance, 10, maxSize)

	sky := s.Section("sky")
	if sky.Has("texture") || !sky.Has("colour") {
		e.Sky.Clouds = assets.ReadTextureOr(sky, "texture", defaultSky)
	}
	e.Sky.Colour, e.Sky.Wind = sky.Colour("colour", e.Sky.Colour), sky.Vec2("wind", e.Sky.Wind)
	e.Sky.Height, e.Sky.Repeat = sky.Float("height", e.Sky.Height, 1, tomlfile.Reach), sky.Float("repeat", e.Sky.Repeat, 1, tomlfile.Reach)
	e.Sky.Haze = geom.Radians(sky.Float("haze", geom.Degrees(e.Sky.Haze), 1, 90))
	level.Environment = e
}

// readSunDirection reads where the sun stands, and returns the way its light travels.
func readSunDirection(s *store.Source, usual geom.Vec3) geom.Vec3 {
	heading := s.Angle("heading", usual.Neg().XY().Heading())
	elevation := s.Float("elevation", geom.Degrees(math.Asin(-usual.Z)), 1, 90)
	return geom.Orient(heading, geom.Radians(elevation), 0).Forward().Neg()
}

// readLight reads a light as a "colour" or a finer "tint", and the "strength" of its brightest part.
func readLight(s *store.Source, usual asset.Light) asset.Light {
	peak := max(usual.R, usual.G, usual.B)
	colour := paint.Colour(usual).Scale(1 / peak)
	if s.Has("colour") {
		colour = paint.Of(s.Colour("colour", colour.NRGBA()))
	}
	if tint := s.Floats("tint", 0, 1, 3); tint != nil {
		colour = paint.Colour{R: tint[0], G: tint[1], B: tint[2]}
	}
	return asset.Light(colour.Scale(s.Float("strength", peak, 0, 2)))
}
