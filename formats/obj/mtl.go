package obj

import (
	"cmp"
	"image/color"
	"path"
	"strconv"
	"strings"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/formats/picture"
)

// material is what is used of an MTL's entry.
type material struct {
	colour         [4]float64 // linear
	hasOpacity     bool
	diffuse, alpha textureMap
}

// textureMap is a picture and how it is laid on.
type textureMap struct {
	// paths are where the picture may be, from the model's folder.
	paths         []string
	scale, offset [2]float64
}

// readLibrary reads an MTL file. A problem costs the rest of that file.
func (r *reader) readLibrary(name string) {
	data, err := r.files.Read(name)
	if err != nil {
		// A file that was renamed with its model, or that is named by its place on the author's disk.
		for _, other := range []string{baseName(name), strings.TrimSuffix(path.Base(r.name), path.Ext(r.name)) + ".mtl"} {
			if found, failure := r.files.Read(other); err != nil && failure == nil {
				name, data, err = other, found, nil
			}
		}
	}
	m := &material{}
	if err == nil {
		err = eachStatement(name, data, func(keyword, rest string) error {
			if keyword != "newmtl" {
				return m.statement(keyword, rest, path.Dir(slashed(name)))
			}
			m = &material{colour: [4]float64{1, 1, 1, 1}}
			if _, used := r.parts[rest]; used {
				r.materials[rest] = m
			}
			return nil
		})
	}
	if err != nil {
		r.warn("materials are left out: %v", err)
	}
}

func slashed(name string) string { return strings.ReplaceAll(name, `\`, "/") }

func baseName(name string) string { return path.Base(slashed(name)) }

func (m *material) statement(keyword, rest, dir string) error {
	switch keyword {
	case "kd":
		v, count, err := numbers(rest, 1)
		for i := range 3 {
			m.colour[i] = v[min(i, max(count-1, 0))]
		}
		return err
	case "d":
		v, _, err := numbers(strings.TrimPrefix(rest, "-halo"), 1)
		m.colour[3], m.hasOpacity = v[0], true
		return err
	case "tr":
		// Programs disagree on which way it runs, but none means a material to be invisible.
		v, _, err := numbers(rest, 1)
		if !m.hasOpacity && v[0] < 1 {
			m.colour[3] = 1 - v[0]
		}
		return err
	case "map_kd":
		m.diffuse = parseMap(rest, dir)
	case "map_d":
		m.alpha = parseMap(rest, dir)
	}
	return nil
}

// parseMap reads options, and then a file's name, which may hold spaces.
func parseMap(text, dir string) textureMap {
	t := textureMap{scale: [2]float64{1, 1}}
	for strings.HasPrefix(text, "-") {
		var option string
		option, text = firstWord(text)
		for i := range 3 {
			word, rest := firstWord(text)
			v, _, err := numbers(word, 1)
			if i > 0 && err != nil || rest == "" {
				break
			}
			if into := map[string]*[2]float64{"-s": &t.scale, "-o": &t.offset}[option]; into != nil && err == nil && i < len(into) {
				into[i] = v[0]
			}
			text = rest
		}
	}
	if unquoted, err := strconv.Unquote(slashed(text)); err == nil {
		text = unquoted
	}
	// Exporters often write the picture's place on the author's disk, and the download has it beside the model.
	t.paths = []string{dir + "/" + text, path.Join(dir, baseName(text)), path.Join(dir, "textures", baseName(text))}
	return t
}

// addMaterials gives each part its material.
func (r *reader) addMaterials() {
	for _, line := range r.libraries {
		names := strings.Fields(line)
		if strings.Count(strings.ToLower(line), ".mtl") < 2 {
			names = []string{line}
		}
		for _, name := range names[:min(len(names), maxLibraries)] {
			r.readLibrary(name)
		}
	}
	maps := make([]textureMap, len(r.mesh.Parts))
	for i, part := range r.mesh.Parts {
		s, m := part.Surface, r.materials[part.Surface.Name]
		if m == nil {
			if s.Name != "" && len(r.libraries) > 0 {
				r.warn("there is no material %q", s.Name)
			}
			continue
		}
		if s.Colour = picture.FromLinear(m.colour); s.Colour.A < white.A {
			s.Alpha = asset.Blend
		}
		if err := r.addTexture(s, m); err != nil {
			r.warn("material %q is left untextured: %v", s.Name, err)
		}
		maps[i] = m.diffuse
	}
	for i, c := range r.corners {
		if t, uv := maps[c.part], &r.mesh.UVs[i]; t.paths != nil && (t.scale != [2]float64{1, 1} || t.offset != [2]float64{}) {
			uv.U, uv.V = float32(float64(uv.U)*t.scale[0]+t.offset[0]), float32(1-(1-float64(uv.V))*t.scale[1]-t.offset[1])
		}
	}
}

// addTexture gives a surface its picture, which takes the place of its colour, with the holes of its alpha map.
func (r *reader) addTexture(s *asset.Surface, m *material) error {
	diffuse, err := r.texture(m.diffuse)
	if err != nil {
		return err
	}
	s.Texture = diffuse
	alpha, err := r.texture(m.alpha)
	if err != nil {
		r.warn("material %q is left without its holes: %v", s.Name, err)
	}
	base := cmp.Or(diffuse, alpha)
	if base == nil || alpha == nil && s.Alpha == asset.Opaque {
		return nil
	}
	if err := r.pixels.Spend(base.Width, base.Height); err != nil {
		return err
	}
	// An alpha map is the alpha of its picture or, if that has none, its grey.
	grey := alpha != nil && alpha.Picture().Opaque()
	s.Texture, s.Alpha, s.TwoSided = asset.NewTexture(base.Name, base.Width, base.Height), max(s.Alpha, asset.Cutout), alpha != nil
	for y := range base.Height {
		for x := range base.Width {
			texel, mask := s.Colour, white
			if diffuse != nil {
				texel = diffuse.At(x, y)
			}
			if alpha != nil {
				mask = alpha.At(x*alpha.Width/base.Width, y*alpha.Height/base.Height)
			}
			if grey {
				mask.A = mask.G
			}
			s.Texture.Set(x, y, color.NRGBA{R: texel.R, G: texel.G, B: texel.B, A: uint8(int(mask.A) * int(s.Colour.A) / 255)})
		}
	}
	return nil
}

// texture returns the picture of a map, which is nil if the material has no such map.
func (r *reader) texture(t textureMap) (_ *asset.Texture, first error) {
	for _, name := range t.paths {
		if known := r.textures[name]; known != nil {
			return known, nil
		}
		data, err := r.files.Read(name)
		if err != nil {
			first = cmp.Or(first, err)
			continue
		}
		size, err := picture.Size(baseName(name), data)
		if err != nil {
			return nil, err
		}
		if err := r.pixels.Spend(size.X, size.Y); err != nil {
			return nil, err
		}
		decoded, err := picture.Decode(baseName(name), data)
		if err != nil {
			return nil, err
		}
		r.textures[name] = asset.TextureOf(baseName(name), decoded)
		return r.textures[name], nil
	}
	return nil, first
}
