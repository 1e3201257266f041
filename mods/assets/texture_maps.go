package assets

import (
	"github.com/cycad-engine/cycad/content/generate/paint"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/mods/store"
)

// The keys that give a texture its maps.
const normalKey, bumpKey, depthKey, glowKey = "normal_map", "bump_map", "bump_depth", "glow_map"

// A bump map is defaultBumpDepth of its width deep, and at most maxBumpDepth.
const defaultBumpDepth, maxBumpDepth = 0.02, 1

// readMaps returns a copy of a texture with the maps that a table names, or the texture itself if it names none.
func readMaps(s *store.Source, texture *asset.Texture) *asset.Texture {
	normals, heights, glow := readImageTexture(s, normalKey), readImageTexture(s, bumpKey), readImageTexture(s, glowKey)
	if normals != nil && heights != nil {
		s.Errorf(bumpKey, "give either a %s or a %s", normalKey, bumpKey)
	}
	if s.Has(bumpKey) {
		depth := s.Float(depthKey, defaultBumpDepth, 0, maxBumpDepth)
		if heights != nil && mayGenerate(s) {
			normals = paint.NormalMap(heights.Name, heights.Width, heights.Height, depth, func(i int) float64 {
				texel := heights.Pix[4*i:]
				return (float64(texel[0]) + float64(texel[1]) + float64(texel[2])) / (3 * 255)
			})
			*s.Generated += len(normals.Pix)
		}
	}
	if texture == nil || normals == nil && glow == nil {
		return texture
	}
	mapped := *texture
	if normals != nil {
		mapped.Normals = normals
	}
	if glow != nil {
		mapped.Glow = glow
	}
	return &mapped
}
