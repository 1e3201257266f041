package gltf

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image/color"

	spec "github.com/qmuntal/gltf"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/picture"
)

const (
	glossExtension     = "KHR_materials_pbrSpecularGlossiness"
	transformExtension = "KHR_texture_transform"
	// imageNoun is what a decoder's errors call an image, whose number is put before them.
	imageNoun = "the picture"
)

// pictureExtensions give a texture an image in a further format.
var pictureExtensions = []string{"EXT_texture_webp", "MSFT_texture_dds"}

var white = color.NRGBA{R: 255, G: 255, B: 255, A: 255}

// look is what a material gives to a primitive.
type look struct {
	surface *asset.Surface
	mapping mapping
	// texture, tint and cutoff are what the surface is painted from.
	texture *asset.Texture
	tint    color.NRGBA
	cutoff  float64
	wrap    [2]spec.WrappingMode
	// normals and glow are its maps, or nil.
	normals, glow *asset.Texture
}

// mapping is the KHR_texture_transform extension, which is baked into the vertices.
type mapping struct {
	Offset   [2]float32
	Scale    [2]float32
	Rotation float64
	TexCoord int
	// repeat is how many of the file's pictures make one of the texture, which holds a mirrored one twice.
	repeat [2]float64
}

func (m mapping) apply(uv []float64) asset.UV {
	const limit = 1e6 // repeats
	p := geom.V2(uv[0]*float64(m.Scale[0]), uv[1]*float64(m.Scale[1])).Rotate(-m.Rotation)
	return asset.UV{
		U: float32(geom.Clamp((p.X+float64(m.Offset[0]))/m.repeat[0], -limit, limit)),
		V: float32(geom.Clamp((p.Y+float64(m.Offset[1]))/m.repeat[1], -limit, limit)),
	}
}

// look returns the look of a primitive's material, or of none.
func (r *reader) look(p *spec.Primitive) (*look, error) {
	index, key, material := p.Material, -1, &spec.Material{}
	if index != nil {
		var err error
		material, err = item("material", r.doc.Materials, *index)
		if err != nil {
			return nil, err
		}
		key = *index
	}
	if r.looks[key] == nil {
		r.looks[key] = r.newLook(material, p)
		r.lookOf[r.looks[key].surface] = r.looks[key]
		r.addExtras(r.looks[key].surface, material)
	}
	return r.looks[key], nil
}

// glossy is what is used of a specular-glossiness material.
type glossy struct {
	DiffuseFactor  *[4]float64
	DiffuseTexture *spec.TextureInfo
}

func (r *reader) newLook(m *spec.Material, p *spec.Primitive) *look {
	_, unlit := m.Extensions[unlitExtension]
	surface := &asset.Surface{Name: m.Name, TwoSided: m.DoubleSided, Unlit: unlit}
	surface.Alpha = map[spec.AlphaMode]asset.Alpha{spec.AlphaMask: asset.Cutout, spec.AlphaBlend: asset.Blend}[m.AlphaMode]
	base := cmp.Or(m.PBRMetallicRoughness, &spec.PBRMetallicRoughness{})
	if loose, ok := m.Extensions[glossExtension]; ok {
		gloss := recast[glossy](loose)
		base = &spec.PBRMetallicRoughness{BaseColorFactor: gloss.DiffuseFactor, BaseColorTexture: gloss.DiffuseTexture}
	}
	if glow := emission(m, base); glow != nil {
		base, surface.Unlit = glow, true
	}
	l := &look{surface: surface, tint: picture.FromLinear(base.BaseColorFactorOrDefault()), cutoff: m.AlphaCutoffOrDefault()}
	l.mapping = mapping{Scale: [2]float32{1, 1}, repeat: [2]float64{1, 1}}
	var err error
	if base.BaseColorTexture != nil {
		err = r.addTexture(l, base.BaseColorTexture, m.Name)
	}
	if err == nil && !surface.Unlit {
		r.addMaps(l, m, p, base.BaseColorTexture)
	}
	if err = cmp.Or(err, r.paint(surface, l, 1)); err != nil {
		r.warn("material %q is left untextured: %v", m.Name, err)
		l.texture, l.normals, l.glow, l.wrap, surface.Texture = nil, nil, nil, [2]spec.WrappingMode{}, nil
	}
	return l
}

func (r *reader) addTexture(l *look, info *spec.TextureInfo, material string) (err error) {
	l.mapping.TexCoord = info.TexCoord
	if raw, ok := info.Extensions[transformExtension].(json.RawMessage); ok {
		if err := json.Unmarshal(raw, &l.mapping); err != nil {
			r.warn("material %q: texture transform: %v", material, err)
		}
	}
	if l.texture, err = r.texture(info.Index); err != nil || r.doc.Textures[info.Index].Sampler == nil {
		return err
	}
	sampler, err := item("sampler", r.doc.Samplers, *r.doc.Textures[info.Index].Sampler)
	if err != nil {
		return err
	}
	l.wrap = [2]spec.WrappingMode{sampler.WrapS, sampler.WrapT}
	copies := [2]int{1, 1}
	for axis, side := range [...]int{l.texture.Width, l.texture.Height} {
		if l.wrap[axis] == spec.WrapMirroredRepeat && 2*side > picture.MaxSide {
			r.warn("material %q: its texture is too large to mirror, and repeats", material)
		} else if l.wrap[axis] == spec.WrapMirroredRepeat {
			copies[axis], l.mapping.repeat[axis] = 2, 2
		}
	}
	if copies == [2]int{1, 1} {
		return nil
	}
	if err = r.pixels.Spend(copies[0]*l.texture.Width, copies[1]*l.texture.Height); err == nil {
		l.texture = mirrored(l.texture, copies[0], copies[1])
	}
	return err
}

func (r *reader) texture(index int) (*asset.Texture, error) {
	stored, err := item("texture", r.doc.Textures, index)
	if err != nil {
		return nil, err
	}
	texture := spec.Texture{Source: stored.Source}
	for _, extension := range pictureExtensions {
		texture.Source = cmp.Or(texture.Source, recast[spec.Texture](stored.Extensions[extension]).Source)
	}
	if texture.Source == nil {
		return nil, errors.New("its image is in a format that is not read; convert it to PNG, JPEG or WebP")
	}
	if known := r.images[*texture.Source]; known != nil {
		return known, nil
	}
	source, err := item("image", r.doc.Images, *texture.Source)
	if err != nil {
		return nil, err
	}
	decoded, err := r.decodeImage(source)
	if err != nil {
		return nil, fmt.Errorf("image %d: %w", *texture.Source, err)
	}
	r.images[*texture.Source] = decoded
	return decoded, nil
}

func (r *reader) imageBytes(source *spec.Image) ([]byte, error) {
	if source.BufferView == nil {
		return r.fetch(source.URI)
	}
	data, _, err := r.view(*source.BufferView)
	return data, err
}

func (r *reader) decodeImage(source *spec.Image) (*asset.Texture, error) {
	data, err := r.imageBytes(source)
	if err != nil {
		return nil, err
	}
	size, err := picture.Size(imageNoun, data)
	if err != nil {
		return nil, err
	}
	if err := r.pixels.Spend(size.X, size.Y); err != nil {
		return nil, err
	}
	return r.library.texture(source.Name, data)
}

// paint gives a surface a look's colour and texture, at some opacity. A surface has only one or the other, so the
// texture is multiplied by the colour. A cut-out's alpha is bent so that its cutoff falls at the renderer's half.
func (r *reader) paint(surface *asset.Surface, l *look, opacity float64) error {
	const half = 128
	defer l.attachMaps(surface)
	moved := surface.Alpha == asset.Cutout && l.cutoff != 0.5
	var levels [4][256]uint8
	for v := range 256 {
		for channel, factor := range [...]uint8{l.tint.R, l.tint.G, l.tint.B} {
			levels[channel][v] = uint8(v * int(factor) / 255)
		}
		alpha := opacity * float64(v*int(l.tint.A)) / (255 * 255)
		switch {
		case !moved:
			levels[3][v] = uint8(255*alpha + 1e-6)
		case alpha < l.cutoff:
			levels[3][v] = uint8((half - 1) * alpha / l.cutoff)
		default:
			levels[3][v] = 255 - uint8((255-half)*(1-alpha)/max(1-l.cutoff, 1e-9))
		}
	}
	surface.Colour, surface.Texture = l.tint, l.texture
	surface.Colour.A = levels[3][255]
	if l.texture == nil || l.tint == white && opacity == 1 && !moved {
		return nil
	}
	if err := r.pixels.Spend(l.texture.Width, l.texture.Height); err != nil {
		return err
	}
	surface.Texture = asset.NewTexture(l.texture.Name, l.texture.Width, l.texture.Height)
	for i, v := range l.texture.Pix {
		surface.Texture.Pix[i] = levels[i%4][v]
	}
	return nil
}
