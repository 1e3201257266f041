package gltf

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/color"
	_ "image/jpeg" // glTF's two image formats
	_ "image/png"
	"math"
	"slices"

	spec "github.com/qmuntal/gltf"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

var white = color.NRGBA{R: 255, G: 255, B: 255, A: 255}

// look is what a material gives to a primitive.
type look struct {
	surface *asset.Surface
	uvSet   int
	mapping mapping
}

// mapping is the KHR_texture_transform extension, which is baked into the vertices.
type mapping struct {
	Offset   [2]float32
	Scale    [2]float32
	Rotation float64
}

func (m mapping) apply(uv []float64) asset.UV {
	const limit = 1e6 // repeats
	p := geom.V2(uv[0]*float64(m.Scale[0]), uv[1]*float64(m.Scale[1])).Rotate(-m.Rotation)
	return asset.UV{
		U: float32(geom.Clamp(p.X+float64(m.Offset[0]), -limit, limit)),
		V: float32(geom.Clamp(p.Y+float64(m.Offset[1]), -limit, limit)),
	}
}

// look returns the look of a material, or of none.
func (r *reader) look(index *int) (*look, error) {
	key, material := -1, &spec.Material{}
	if index != nil {
		var err error
		material, err = item("material", r.doc.Materials, *index)
		if err != nil {
			return nil, err
		}
		key = *index
	}
	if r.looks == nil {
		r.looks, r.images = map[int]*look{}, map[int]*asset.Texture{}
	}
	if r.looks[key] == nil {
		r.looks[key] = r.newLook(material)
		r.addExtras(r.looks[key].surface, material)
	}
	return r.looks[key], nil
}

func (r *reader) newLook(m *spec.Material) *look {
	_, unlit := m.Extensions[unlitExtension]
	surface := &asset.Surface{Name: m.Name, Colour: white, TwoSided: m.DoubleSided, Unlit: unlit}
	surface.Alpha = map[spec.AlphaMode]asset.Alpha{spec.AlphaMask: asset.Cutout, spec.AlphaBlend: asset.Blend}[m.AlphaMode]
	l := &look{surface: surface, mapping: mapping{Scale: [2]float32{1, 1}}}
	pbr := m.PBRMetallicRoughness
	if pbr == nil {
		return l
	}
	surface.Colour = fromLinear(pbr.BaseColorFactorOrDefault())
	info := pbr.BaseColorTexture
	if info == nil {
		return l
	}
	l.uvSet = info.TexCoord
	if raw, ok := info.Extensions["KHR_texture_transform"].(json.RawMessage); ok {
		if err := json.Unmarshal(raw, &l.mapping); err != nil {
			r.warn("material %q: texture transform: %v", m.Name, err)
		}
	}
	texture, err := r.texture(info.Index)
	if err == nil {
		surface.Texture, err = r.tinted(texture, surface.Colour)
	}
	if err != nil {
		r.warn("material %q is left untextured: %v", m.Name, err)
	}
	return l
}

func (r *reader) texture(index int) (*asset.Texture, error) {
	texture, err := item("texture", r.doc.Textures, index)
	if err != nil {
		return nil, err
	}
	if texture.Source == nil {
		return nil, errors.New("its image is neither PNG nor JPEG")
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
	switch {
	case source.BufferView != nil:
		data, _, err := r.view(*source.BufferView)
		return data, err
	case source.IsEmbeddedResource():
		return source.MarshalData()
	default:
		return r.files.ReadFile(source.URI)
	}
}

func (r *reader) decodeImage(source *spec.Image) (*asset.Texture, error) {
	data, err := r.imageBytes(source)
	if err != nil {
		return nil, err
	}
	size, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if err := r.spendPixels(size.Width, size.Height); err != nil {
		return nil, err
	}
	return r.library.texture(source.Name, data)
}

func (r *reader) spendPixels(width, height int) error {
	if min(width, height) < 1 || max(width, height) > maxImageSide {
		return fmt.Errorf("%d by %d pixels is not within 1 to %d a side", width, height, maxImageSide)
	}
	r.pixels += width * height
	if r.pixels > maxPixels {
		return fmt.Errorf("the model's textures are over the limit of %d pixels", maxPixels)
	}
	return nil
}

// tinted multiplies a texture by a material's colour, since a surface has only one or the other.
func (r *reader) tinted(texture *asset.Texture, tint color.NRGBA) (*asset.Texture, error) {
	if tint == white {
		return texture, nil
	}
	if err := r.spendPixels(texture.Width, texture.Height); err != nil {
		return nil, err
	}
	out := *texture
	out.Pix = slices.Clone(texture.Pix)
	factors := [4]uint8{tint.R, tint.G, tint.B, tint.A}
	for i, v := range out.Pix {
		out.Pix[i] = uint8(int(v) * int(factors[i%4]) / 255)
	}
	return &out, nil
}

// fromLinear encodes one of glTF's linear colours as sRGB.
func fromLinear(c [4]float64) color.NRGBA {
	quantise := func(v float64) uint8 { return uint8(math.Round(255 * geom.Clamp(v, 0, 1))) }
	encode := func(v float64) uint8 {
		if v <= 0.0031308 {
			return quantise(12.92 * v)
		}
		return quantise(1.055*math.Pow(v, 1/2.4) - 0.055)
	}
	return color.NRGBA{R: encode(c[0]), G: encode(c[1]), B: encode(c[2]), A: quantise(c[3])}
}
