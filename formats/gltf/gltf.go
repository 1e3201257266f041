// Package gltf reads glTF 2.0 files, as text (.gltf) or binary (.glb), into an [asset.Model],
// and writes such a model as a .glb.
//
// The default scene becomes one mesh in its default pose, with the skins' joints, their clips
// and each material's base colour. Axes are turned from Y up to Z up the way Blender does it:
// (x, y, z) becomes (x, -z, y). Units are kept.
//
// The specification is at https://registry.khronos.org/glTF/specs/2.0/glTF-2.0.html.
package gltf

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	spec "github.com/qmuntal/gltf"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/formats/internal/companion"
	"github.com/cycad-engine/cycad/formats/picture"
)

// Limits on one model. They bound the memory that a small file can ask for.
const (
	maxFileSize   = 512 << 20 // bytes, of the file and of all that it refers to together
	maxNumbers    = 1 << 27   // read from all accessors together, a mesh counting each time it is placed
	maxWarnings   = 100
	maxPlaced     = 1 << 20 // primitives and skins' joints, counting each time they are placed
	maxJoints     = 4096
	maxObjects    = 1 << 22 // in the JSON; each takes some hundreds of bytes once decoded
	maxCoordinate = 1e9     // in the file's units
)

// Load reads the model called name, sharing textures with the library's other models. Buffers and images may be anywhere in fsys.
// The warnings say what was left out. To stop links from leading out of it, pass the
// file system of an [os.Root].
func (l *Library) Load(fsys fs.FS, name string) (model *asset.Model, warnings []string, err error) {
	defer func() {
		// The library's types panic on some damaged documents.
		if cause := recover(); cause != nil {
			err = fmt.Errorf("damaged document: %v", cause)
		}
		if err != nil {
			model, warnings, err = nil, nil, fmt.Errorf("%s: %w", name, err)
		}
	}()
	r := &reader{
		library: l, files: companion.Beside(fsys, name, maxFileSize), unpacked: map[int][]byte{},
		looks: map[int]*look{}, lookOf: map[*asset.Surface]*look{}, images: map[int]*asset.Texture{},
	}
	if err := r.decode(path.Base(name)); err != nil {
		return nil, nil, err
	}
	model, err = r.model(strings.TrimSuffix(path.Base(name), path.Ext(name)))
	for _, warning := range r.warnings {
		warnings = append(warnings, name+": "+warning)
	}
	return model, warnings, err
}

// reader holds a document while it is turned into a model.
type reader struct {
	library  *Library
	files    *companion.Folder
	doc      spec.Document
	nodes    []node
	joints   []asset.Joint
	looks    map[int]*look          // by material
	images   map[int]*asset.Texture // by image
	numbers  int                    // read so far
	placed   int                    // likewise
	shared   int                    // triangles on vertices that were already read
	pixels   picture.Budget
	warnings []string

	lookOf map[*asset.Surface]*look
	// unpacked is the compressed buffer views that have been decoded.
	unpacked map[int][]byte
}

func (r *reader) warn(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); len(r.warnings) < maxWarnings && !slices.Contains(r.warnings, text) {
		r.warnings = append(r.warnings, text)
	}
}

func (r *reader) model(name string) (*asset.Model, error) {
	shown, err := r.readNodes()
	if err != nil {
		return nil, err
	}
	collision, shown, err := r.collision(shown)
	if err != nil {
		return nil, err
	}
	variants, err := r.variants(shown)
	if err != nil {
		return nil, err
	}
	if err := r.readJoints(slices.Concat(shown, r.descend(variants.nodes()))); err != nil {
		return nil, err
	}
	mesh, err := r.mesh(shown)
	if err != nil {
		return nil, err
	}
	if mesh.TriangleCount() == 0 {
		return nil, errors.New("the scene has no triangles")
	}
	model := asset.NewModel(name, mesh)
	if err := r.addVariants(model, variants); err != nil {
		return nil, err
	}
	model.Joints, model.Collision, model.Lights = r.joints, collision, r.lights(shown)
	for i, animation := range r.doc.Animations {
		clip, err := r.clip(animation)
		if err != nil {
			r.warn("animation %d is left out: %v", i, err)
		} else if len(clip.Tracks) > 0 {
			model.Clips = append(model.Clips, clip)
		}
	}
	return model, nil
}

// place counts primitives or joints against the limit on the scene.
func (r *reader) place(count int) error {
	r.placed += count
	if r.placed > maxPlaced {
		return fmt.Errorf("the scene places more than %d primitives and joints", maxPlaced)
	}
	return nil
}

// item returns list[i], or an error if there is none.
func item[T any](what string, list []*T, i int) (*T, error) {
	if i < 0 || i >= len(list) || list[i] == nil {
		return nil, fmt.Errorf("there is no %s %d", what, i)
	}
	return list[i], nil
}
