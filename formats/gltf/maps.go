package gltf

import (
	"errors"
	"fmt"
	"image/color"
	"math"
	"slices"

	spec "github.com/qmuntal/gltf"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/picture"
)

// faintEmission is the factor below which emission is left out. Exporters leave such traces, which daylight would hide and night would not.
const faintEmission = 0.02

// minEmission is the least emissive factor that makes a whole surface glow, and so be unlit.
const minEmission = 0.5

// addMaps gives a look its material's normal map and emission. They lie as the base texture does, if there is one.
// P is the first primitive that uses the material.
func (r *reader) addMaps(l *look, m *spec.Material, p *spec.Primitive, base *spec.TextureInfo) {
	read := func(kind string, info *spec.TextureInfo, change func(x, y int, c color.NRGBA) color.NRGBA, changes bool) *asset.Texture {
		own := look{mapping: mapping{Scale: [2]float32{1, 1}, repeat: [2]float64{1, 1}}}
		err := r.addTexture(&own, info, m.Name)
		if err == nil && base == nil {
			base, l.mapping = info, own.mapping
		}
		if r.sameUVs(p, own.mapping.TexCoord, l.mapping.TexCoord) {
			own.mapping.TexCoord = l.mapping.TexCoord
		}
		if err == nil && own.mapping != l.mapping {
			err = errors.New("it is not laid on as the material's other textures are")
		}
		if err == nil && (changes || own.mapping.repeat != [2]float64{1, 1}) {
			err = r.recolour(&own, change)
		}
		if err != nil {
			r.warn("material %q: its %s map is left out: %v", m.Name, kind, err)
			return nil
		}
		return own.texture
	}
	if n := m.NormalTexture; n != nil && n.Index != nil {
		scale := n.ScaleOrDefault()
		l.normals = read("normal", &spec.TextureInfo{Index: *n.Index, TexCoord: n.TexCoord, Extensions: n.Extensions}, func(x, y int, c color.NRGBA) color.NRGBA {
			lean := func(part uint8, half int) uint8 { // a mirrored copy leans the other way
				return uint8(geom.Clamp(128+math.Round((float64(part)-128)*scale*float64(1-2*half)), 0, 255))
			}
			return color.NRGBA{R: lean(c.R, x), G: lean(c.G, y), B: c.B, A: c.A}
		}, scale != 1)
	}
	tint := picture.FromLinear([4]float64{m.EmissiveFactor[0], m.EmissiveFactor[1], m.EmissiveFactor[2], 1})
	switch {
	case max(m.EmissiveFactor[0], m.EmissiveFactor[1], m.EmissiveFactor[2]) < faintEmission:
	case m.EmissiveTexture == nil:
		l.glow = flatTexture(m.Name+" glow", tint)
	default:
		l.glow = read("emissive", m.EmissiveTexture, func(_, _ int, c color.NRGBA) color.NRGBA {
			times := func(a, b uint8) uint8 { return uint8(int(a) * int(b) / 255) }
			return color.NRGBA{R: times(c.R, tint.R), G: times(c.G, tint.G), B: times(c.B, tint.B), A: c.A}
		}, tint != white)
	}
}

// sameUVs reports whether two of a primitive's UV sets are alike. Some exporters give each texture a copy of its own.
func (r *reader) sameUVs(p *spec.Primitive, first, second int) bool {
	read := func(set int) []float64 {
		index, found := p.Attributes[fmt.Sprint("TEXCOORD_", set)]
		if !found {
			return nil
		}
		t, _ := r.table(index, 2) // a damaged set equals no good one
		return t.values
	}
	return first == second || slices.Equal(read(first), read(second))
}

// recolour replaces a look's texture with a changed copy. Change is told, for each axis, whether a texel is in the mirrored half.
func (r *reader) recolour(l *look, change func(x, y int, c color.NRGBA) color.NRGBA) error {
	from := l.texture
	if err := r.pixels.Spend(from.Width, from.Height); err != nil {
		return err
	}
	l.texture = asset.NewTexture(from.Name, from.Width, from.Height)
	for y := range from.Height {
		for x := range from.Width {
			l.texture.Set(x, y, change(x*int(l.mapping.repeat[0])/from.Width, y*int(l.mapping.repeat[1])/from.Height, from.At(x, y)))
		}
	}
	return nil
}

func flatTexture(name string, colour color.NRGBA) *asset.Texture {
	t := asset.NewTexture(name, 1, 1)
	t.Set(0, 0, colour)
	return t
}

// attachMaps gives a surface a texture of its own that has the look's maps, if there are any.
func (l *look) attachMaps(surface *asset.Surface) {
	if l.normals == nil && l.glow == nil {
		return
	}
	mapped := flatTexture(surface.Name, surface.Colour)
	if surface.Texture != nil {
		*mapped = *surface.Texture
	}
	mapped.Normals, mapped.Glow, surface.Texture = l.normals, l.glow, mapped
}

// emission returns the colour and texture with which the whole of a material glows, or nil if it does not.
func emission(m *spec.Material, base *spec.PBRMetallicRoughness) *spec.PBRMetallicRoughness {
	factor, own := m.EmissiveFactor, base.BaseColorTexture
	if max(factor[0], factor[1], factor[2]) < minEmission || (own == nil) != (m.EmissiveTexture == nil) || own != nil && m.EmissiveTexture.Index != own.Index {
		return nil
	}
	return &spec.PBRMetallicRoughness{
		BaseColorFactor: &[4]float64{factor[0], factor[1], factor[2], base.BaseColorFactorOrDefault()[3]}, BaseColorTexture: m.EmissiveTexture,
	}
}
