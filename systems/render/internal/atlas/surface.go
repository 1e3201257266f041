package atlas

import (
	"image/color"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

// Variant is added to the Material of a picture from [Atlas.Surface].
type Variant = uint32

// The variants, which may be combined.
const (
	// Near has the bump map.
	Near Variant = 1 << iota
	// Sunny is for a mesh whose vertices have the whole of the sun. Only that is [kernel.Flat].
	Sunny
	variants = 1 << iota
)

// Maps are the pictures that go with a material's colours. Either may be nil.
type Maps struct{ Normals, Glow *Picture }

type surfaceKey struct {
	picture *Picture
	texture *asset.Texture
	finish  kernel.Finish
}

// Surface is [Atlas.Picture] for a model: it has a finish, variants, a backdrop's material and the texture's maps.
func (a *Atlas) Surface(texture *asset.Texture, colour color.NRGBA, use Use, finish kernel.Finish) *Picture {
	k := surfaceKey{a.Picture(texture, colour, use), texture, finish}
	if p, found := a.surfaces[k]; found {
		return p
	}
	var near, far uint32
	if texture != nil && use != Translucent {
		maps := Maps{a.mapPicture(texture.Normals), a.mapPicture(texture.Glow)}
		near, far = a.addMaps(maps), a.addMaps(Maps{Glow: maps.Glow})
	}
	p, plain := *k.picture, a.Materials[k.picture.Material]
	p.Finish, p.Bumpy, p.Material = finish, a.Maps[near].Normals != nil, uint32(len(a.Materials))
	for variant := range Variant(variants) {
		m := plain
		m.Finish, m.Maps = finish, far
		if variant&Near != 0 && finish != kernel.Glowing {
			m.Maps = near
		}
		if variant&Sunny == 0 && finish == kernel.Flat {
			m.Finish = kernel.Matt
		}
		a.AddMaterial(m)
	}
	plain.Fogless, plain.Finish, plain.Maps = kernel.NoFog, kernel.Distant, far
	if finish == kernel.Glowing {
		plain.Finish = kernel.DistantGlowing
	}
	p.Backdrop, a.surfaces[k] = a.AddMaterial(plain), &p
	return &p
}

func (a *Atlas) mapPicture(texture *asset.Texture) *Picture {
	if texture == nil || len(texture.Pix) == 0 {
		return nil
	}
	return a.Picture(texture, color.NRGBA{}, Opaque)
}

func (a *Atlas) addMaps(maps Maps) uint32 {
	if maps == (Maps{}) {
		return 0
	}
	a.Maps = append(a.Maps, maps)
	return uint32(len(a.Maps) - 1)
}
