package levels

import (
	"cmp"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/mods/assets"
	"github.com/cycad-engine/cycad/mods/store"
)

const defaultSky = "base:clouds"

// readEnvironment reads [sun], [ambient], [fog], [sky], [time], [rain] and [mist], over those of an imported level if there is one.
func readEnvironment(s *store.Source, level, imported *asset.Level) {
	usual := cmp.Or(imported.Environment, asset.DefaultEnvironment())
	air := asset.AirOf(usual)
	assets.Decode(s, &air)
	isImported, sky := usual == imported.Environment, s.Section("sky")
	if isImported && !s.Sets("sun") {
		air.Sun = asset.SunKeys{} // there and back could change the last bits of its direction
	}
	level.Environment = air.Over(usual)
	if clouds := decode[CloudsForm](sky).Texture; sky.Has("texture") || sky.Has("colour") {
		level.Environment.Sky.Clouds = clouds
	} else if !isImported {
		level.Environment.Sky.Clouds = assets.ReadTextureOr(sky, "texture", defaultSky)
	}
}
