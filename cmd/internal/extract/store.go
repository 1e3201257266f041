package extract

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"image/png"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/schema"
	"github.com/cycad-engine/cycad/formats/gltf"
	"github.com/cycad-engine/cycad/formats/safefile"
)

// store writes the files of a mod. It names them, and writes what is the same only once.
type store struct {
	id     string // of the mod
	folder string
	// names gives the name that each content got, and taken lists the names as FOLDER/NAME.
	names map[content]string
	taken map[string]bool
	// bare gives, for each prefab that has gathered anything, the keys with which an object is that thing alone.
	bare  map[string]schema.Document
	files []string // with slashes, in the order written
	// err is the first failure to write, after which nothing more is tried.
	err error

	encoder png.Encoder
	sounds  map[soundKey]string
	// These spare the work of encoding an asset again.
	pictures map[*asset.Texture]picture
	models   map[*asset.Model]string
}

type content struct {
	wanted string // FOLDER/NAME
	sum    [sha256.Size]byte
}

type picture struct {
	name string
	data []byte
}

// encoderBuffers keeps the one buffer that a store's encoder needs.
type encoderBuffers struct{ kept *png.EncoderBuffer }

func (b *encoderBuffers) Get() *png.EncoderBuffer     { return b.kept }
func (b *encoderBuffers) Put(kept *png.EncoderBuffer) { b.kept = kept }

func newStore(id, folder string) *store {
	s := &store{
		id: id, folder: folder, names: map[content]string{}, taken: map[string]bool{}, sounds: map[soundKey]string{}, bare: map[string]schema.Document{},
		encoder: png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: &encoderBuffers{}},
	}
	s.forget()
	return s
}

// forget lets go of the assets seen so far. One that comes again is still written only once.
func (s *store) forget() {
	s.pictures, s.models = map[*asset.Texture]picture{}, map[*asset.Model]string{}
}

// slug is [safefile.Slug] for what must have some name.
func slug(name string) string { return cmp.Or(safefile.Slug(name), "unnamed") }

// kindName names a kind of thing after its first copy, which Trespasser numbers 00.
func kindName(name string) string { return slug(strings.TrimSuffix(name, "-00")) }

func (s *store) write(name string, data []byte) {
	if s.err != nil {
		return
	}
	file := filepath.Join(s.folder, filepath.FromSlash(name))
	s.err = os.MkdirAll(filepath.Dir(file), 0o777)
	if s.err == nil {
		s.err = os.WriteFile(file, data, 0o666)
	}
	s.files = append(s.files, name)
}

// reserve returns the wanted name or, if a folder has that, the same with a number.
func (s *store) reserve(folder, wanted string) string {
	if folder == speciesFolder {
		folder = prefabFolder // a name must not stand for both
	}
	name := wanted
	for n := 2; s.taken[folder+"/"+name]; n++ {
		name = fmt.Sprintf("%s-%d", wanted, n)
	}
	s.taken[folder+"/"+name] = true
	return name
}

// add writes FOLDER/NAME.EXTENSION unless it already has, and returns the name that it got.
func (s *store) add(folder, wanted, extension string, data []byte) (name string, fresh bool) {
	name, fresh = s.claim(folder, wanted, data)
	if fresh {
		s.write(folder+"/"+name+extension, data)
	}
	return name, fresh
}

// claim returns the name of the asset that some bytes identify, and whether they are new.
func (s *store) claim(folder, wanted string, identity []byte) (name string, fresh bool) {
	key := content{folder + "/" + wanted, sha256.Sum256(identity)}
	if name, known := s.names[key]; known {
		return name, false
	}
	s.names[key] = s.reserve(folder, wanted)
	return s.names[key], true
}

// The folders of a mod.
const (
	levelFolder, prefabFolder, speciesFolder, avatarFolder = "levels", "prefabs", "species", "avatars"
	modelFolder, textureFolder, soundFolder                = "models", "textures", "sounds"
)

// asset writes the TOML of an asset and returns its name.
func (s *store) asset(folder, wanted string, keys schema.Document) string {
	name, _ := s.add(folder, wanted, ".toml", marshal(keys))
	return name
}

// texture writes a texture as a PNG, with the TOML that names it.
func (s *store) texture(t *asset.Texture) (picture, error) {
	if known, ok := s.pictures[t]; ok {
		return known, nil
	}
	var file bytes.Buffer
	if err := s.encoder.Encode(&file, t.Picture()); err != nil {
		return picture{}, fmt.Errorf("texture %q: %w", t.Name, err)
	}
	name, fresh := s.add(textureFolder, slug(path.Base(t.Name)), ".png", file.Bytes())
	if fresh {
		s.write(path.Join(textureFolder, name+".toml"), marshal(entry("image", name+".png")))
	}
	s.pictures[t] = picture{name, file.Bytes()}
	return s.pictures[t], nil
}

// model writes a model as a GLB, and returns its path from any of the mod's folders.
func (s *store) model(wanted string, m *asset.Model) (string, error) {
	if s.models[m] == "" {
		data, err := gltf.Encode(m, func(t *asset.Texture) ([]byte, error) {
			p, err := s.texture(t)
			return p.data, err
		})
		if err != nil {
			return "", fmt.Errorf("model %q: %w", m.Name, err)
		}
		name, _ := s.add(modelFolder, wanted, ".glb", data)
		s.models[m] = "../" + modelFolder + "/" + name + ".glb"
	}
	return s.models[m], nil
}
