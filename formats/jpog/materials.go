package jpog

import (
	"cmp"
	"fmt"
	"image/color"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/formats/picture"
)

// untextured is the colour of a mesh whose material is missing.
var untextured = color.NRGBA{R: 150, G: 145, B: 130, A: 255}

// materialFinder finds a model's materials. A model does not say which library they are in.
type materialFinder struct {
	fsys     fs.FS
	model    string
	entries  map[string]materialEntry  // by material name in lower case
	surfaces map[string]*asset.Surface // likewise
	textures map[textureKey]*asset.Texture
	pixels   picture.Budget
	warnings []string
}

// materialEntry is where a material is kept.
type materialEntry struct {
	library  string
	material Material
}

type textureKey struct {
	library string
	id      uint32
}

func newMaterialFinder(fsys fs.FS, model string) *materialFinder {
	f := &materialFinder{
		fsys: fsys, model: model,
		entries: map[string]materialEntry{}, surfaces: map[string]*asset.Surface{}, textures: map[textureKey]*asset.Texture{},
	}
	for _, name := range slices.Backward(librariesFor(fsys, model)) {
		library, err := OpenLibrary(fsys, name)
		if err != nil {
			f.warnings = append(f.warnings, fmt.Sprintf("%s: a texture library is passed over: %v", model, err))
			continue
		}
		for _, m := range library.Materials {
			f.entries[strings.ToLower(m.Name)] = materialEntry{name, m}
		}
		_ = library.Close()
	}
	return f
}

// pathsIn lists the paths in a folder whose last element matches.
func pathsIn(fsys fs.FS, dir string, match func(name string) bool) []string {
	list, _ := fs.ReadDir(fsys, dir) // a folder that cannot be read holds nothing of use
	var paths []string
	for _, entry := range list {
		if match(entry.Name()) {
			paths = append(paths, path.Join(dir, entry.Name()))
		}
	}
	return paths
}

// librariesFor lists the libraries that may hold a model's materials, best first. Those ending in 16 have
// fewer colours, and those ending in _hi go with the models that do.
func librariesFor(fsys fs.FS, model string) []string {
	dir := path.Dir(model)
	var libraries []string
	folders := pathsIn(fsys, path.Dir(dir), func(name string) bool { return strings.EqualFold(name, "matlibs") })
	for _, folder := range append(folders, dir) {
		libraries = append(libraries, pathsIn(fsys, folder, func(name string) bool { return strings.EqualFold(path.Ext(name), ".tml") })...)
	}
	penalty := func(library string) (p int) {
		if stemEnds(library, "16") {
			p += 2
		}
		if stemEnds(library, "_hi") != stemEnds(model, "_hi") {
			p++
		}
		return p
	}
	slices.SortStableFunc(libraries, func(a, b string) int { return cmp.Compare(penalty(a), penalty(b)) })
	return libraries
}

func stemEnds(name, suffix string) bool {
	return strings.HasSuffix(strings.ToLower(strings.TrimSuffix(name, path.Ext(name))), suffix)
}

func (f *materialFinder) surface(material string) *asset.Surface {
	key := strings.ToLower(material)
	if known := f.surfaces[key]; known != nil {
		return known
	}
	surface := &asset.Surface{Name: material, Colour: untextured}
	f.surfaces[key] = surface
	entry, found := f.entries[key]
	if !found {
		f.warnings = append(f.warnings, fmt.Sprintf("%s: material %q is in no .tml file in ../matlibs or beside the model", f.model, material))
		return surface
	}
	surface.TwoSided = entry.material.Flags&materialTwoSided != 0
	skins, err := f.skins(entry)
	if err != nil {
		f.warnings = append(f.warnings, fmt.Sprintf("%s: material %q: %v", f.model, material, err))
	}
	if len(skins) == 0 {
		return surface
	}
	surface.Texture = skins[0]
	if len(skins) > 1 {
		surface.Frames = skins
	}
	if entry.material.Flags&materialBlends != 0 {
		surface.Alpha = alphaOf(skins[0])
	}
	return surface
}

// skins decodes a material's textures. It returns those that it could, and the last failure.
func (f *materialFinder) skins(entry materialEntry) (skins []*asset.Texture, failure error) {
	library, err := OpenLibrary(f.fsys, entry.library)
	if err != nil {
		return nil, err
	}
	defer library.Close() //nolint:errcheck // it was only read
	for _, id := range entry.material.Textures {
		key := textureKey{entry.library, id}
		texture, tried := f.textures[key]
		if !tried {
			texture, err = library.texture(id, &f.pixels)
			if err != nil {
				failure = err
			}
			f.textures[key] = texture
		}
		if texture != nil {
			skins = append(skins, texture)
		}
	}
	return skins, failure
}

// alphaOf tells leaves and fences, whose texels are nearly all solid or clear, from glass.
// The game blends both, but a cutout is far cheaper and needs no sorting.
func alphaOf(texture *asset.Texture) asset.Alpha {
	const nearly, maxPartial = 32, 0.25
	partial := 0
	for i := 3; i < len(texture.Pix); i += 4 {
		if alpha := texture.Pix[i]; alpha > nearly && alpha < 255-nearly {
			partial++
		}
	}
	if float64(partial) > maxPartial*float64(texture.Width*texture.Height) {
		return asset.Blend
	}
	return asset.Cutout
}
