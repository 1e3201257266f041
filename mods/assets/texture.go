package assets

import (
	"image"
	"math"
	"math/bits"
	"path"
	"slices"

	"github.com/cycad-engine/cycad/content/generate/paint"
	painted "github.com/cycad-engine/cycad/content/generate/textures"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/formats/picture"
	"github.com/cycad-engine/cycad/mods/store"
)

// Textures are those in textures/NAME.toml.
var Textures = &store.Kind[*asset.Texture]{Folder: store.Folder{Noun: "texture", Path: "textures"}, Read: readTexture}

// readTexture reads textures/NAME.toml.
func readTexture(s *store.Source) *asset.Texture { return readMaps(s, readColours(s)) }

func readColours(s *store.Source) *asset.Texture {
	if s.Has("image") {
		return readImageTexture(s, "image")
	}
	if !s.Has("generator") {
		t := asset.NewTexture(s.Name, 1, 1)
		s.Require("colour")
		t.Set(0, 0, s.Colour("colour", t.Average))
		return t
	}
	generator := s.Choice("generator", "", painted.Generators()...)
	if generator == "" || !mayGenerate(s) {
		s.Skip()
		return nil
	}
	r := painted.Default(generator)
	r.Seed, r.Amount = ReadSeed(s, 0), s.Float("amount", r.Amount, 0, 1)
	r.Colour, r.Accent = paint.Of(s.Colour("colour", r.Colour.NRGBA())), paint.Of(s.Colour("accent", r.Accent.NRGBA()))
	r.Size = s.Int("size", r.Size, 16, 2048)
	if bits.OnesCount(uint(r.Size)) != 1 {
		s.Errorf("size", "must be a power of two, such as 256")
		r.Size = painted.Default(generator).Size
	}
	if generator == "sign" {
		const maxLetters, longest = 500, 16
		r.Text, r.Aspect = s.String("text", ""), s.Float("aspect", r.Aspect, 1.0/longest, longest)
		if len([]rune(r.Text)) > maxLetters {
			s.Errorf("text", "a sign holds at most %d letters", maxLetters)
			return nil
		}
		r.Font = store.ReadOnce(s, "font", "font", store.File.ReadFont)
	}
	if !s.Has(bumpKey) {
		r.Depth = s.Float(depthKey, r.Depth, 0, maxBumpDepth)
	}
	texture := r.Paint(s.Name)
	*s.Generated += len(texture.Pix)
	if texture.Normals != nil {
		*s.Generated += len(texture.Normals.Pix)
	}
	return texture
}

// ReadSeed reads the key "seed".
func ReadSeed(s *store.Source, fallback paint.Noise) paint.Noise {
	if !s.Has("seed") {
		return fallback
	}
	return paint.Noise(s.Int("seed", 0, 0, math.MaxInt32))
}

// ReadTextureAt returns the texture that key gives: an asset's name, the path of a picture, or a
// table of a texture's own keys. It is nil if the key is not set or a problem was noted.
func ReadTextureAt(s *store.Source, key string) *asset.Texture {
	if s.HasTable(key) {
		return readTexture(s.Section(key))
	}
	if name := s.String(key, ""); picture.IsFile(name) || slices.Contains(picture.UnreadExtensions(), store.Fold(path.Ext(name))) {
		return readImageTexture(s, key)
	}
	return Textures.At(s, key)
}

// ReadTextureOr is like [ReadTextureAt], with the name of a texture for when key is not set.
func ReadTextureOr(s *store.Source, key, fallback string) *asset.Texture {
	if s.Has(key) {
		return ReadTextureAt(s, key)
	}
	t, err := Textures.Find(s.Store, s.Entry, fallback)
	s.Check(key, err)
	return t
}

func readImageTexture(s *store.Source, key string) *asset.Texture {
	return store.ReadOnce(s, key, "texture", func(f store.File) (*asset.Texture, error) {
		decoded, err := decodeImage(f)
		if err != nil {
			return nil, err
		}
		return asset.TextureOf(f.Path, decoded), nil
	})
}

// ReadImage returns the picture in the file that key names; nil if it is not set or a problem was noted.
func ReadImage(s *store.Source, key string) image.Image {
	f, ok := s.File(key)
	if !ok {
		return nil
	}
	decoded, err := decodeImage(f)
	s.Check(key, err)
	return decoded
}

func decodeImage(f store.File) (image.Image, error) {
	data, err := f.Read()
	if err != nil {
		return nil, err
	}
	return picture.Decode(f.String(), data)
}
