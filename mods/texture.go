package mods

import "github.com/cycad-engine/cycad/ecs/asset"

var textures = &kind[*asset.Texture]{folder: folder{"texture", "textures"}, read: readTexture}

func readTexture(s *source) *asset.Texture {
	t := asset.NewTexture(s.name, 1, 1)
	t.Set(0, 0, s.Colour("colour", t.Average))
	return t
}

func readTextureAt(s *source, key string) *asset.Texture { return textures.at(s, key) }
