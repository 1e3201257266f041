package levels

import (
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/mods/assets"
	"github.com/cycad-engine/cycad/mods/store"
)

const defaultSky = "base:clouds"

// readEnvironment reads [sun], [ambient], [fog] and [sky].
func readEnvironment(s *store.Source, level *asset.Level) {
	air := asset.AirOf(asset.DefaultEnvironment())
	assets.Decode(s, &air)
	level.Environment = air.Over(asset.DefaultEnvironment())
	sky := s.Section("sky")
	level.Environment.Sky.Clouds = decode[CloudsForm](sky).Texture
	if !sky.Has("texture") && !sky.Has("colour") {
		level.Environment.Sky.Clouds = assets.ReadTextureOr(sky, "texture", defaultSky)
	}
}
