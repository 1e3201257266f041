// Package model loads a model file of any format that Cycad reads, going by its extension.
package model

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/formats/gltf"
	"github.com/cycad-engine/cycad/formats/jpog"
	"github.com/cycad-engine/cycad/formats/obj"
)

// Extensions lists the endings of the names of the files that [Load] reads.
func Extensions() []string { return []string{".glb", ".gltf", ".obj", ".tmd"} }

// IsFile reports whether name has one of the [Extensions], in any letter case.
func IsFile(name string) bool { return slices.Contains(Extensions(), strings.ToLower(path.Ext(name))) }

// Unread returns an error that says what to do if name is that of a common kind of model that is not read.
func Unread(name string) error {
	unread := []string{".3ds", ".3mf", ".abc", ".blend", ".c4d", ".dae", ".fbx", ".ma", ".max", ".mb", ".ply", ".skp", ".stl", ".usd", ".usda", ".usdc", ".usdz", ".x", ".ztl"}
	if ending := strings.ToLower(path.Ext(name)); slices.Contains(unread, ending) {
		return fmt.Errorf("%s: %s models are not read; convert it to .glb, as with Blender's glTF export", name, ending)
	}
	return nil
}

// Load reads the model called name, with the files that go with it, Z up and in the file's
// own units. The warnings say what was left out. Errors and warnings start with the name.
func Load(fsys fs.FS, name string) (model *asset.Model, warnings []string, err error) {
	return new(Library).Load(fsys, name)
}

// Library loads models so that those with a picture in common share one texture.
// The zero value is ready, and any number of goroutines may use it.
type Library struct {
	// Loaders read further formats, by their ending in lower case, such as ".ply". They come before the built-in ones.
	Loaders map[string]Loader

	gltf gltf.Library
}

// IsFile is like the function [IsFile], and knows the library's loaders too.
func (l *Library) IsFile(name string) bool {
	return IsFile(name) || l.Loaders[strings.ToLower(path.Ext(name))] != nil
}

// Load is like the function [Load].
func (l *Library) Load(fsys fs.FS, name string) (model *asset.Model, warnings []string, err error) {
	ending := strings.ToLower(path.Ext(name))
	if loader := l.Loaders[ending]; loader != nil {
		model, err = loader.load(fsys, name)
		return model, nil, err
	}
	switch ending {
	case ".glb", ".gltf":
		return l.gltf.Load(fsys, name)
	case ".obj":
		return obj.Load(fsys, name)
	case ".tmd":
		return jpog.Load(fsys, name)
	}
	if err := Unread(name); err != nil {
		return nil, nil, err
	}
	endings := append(slices.Sorted(maps.Keys(l.Loaders)), ".glb", ".gltf", ".obj")
	return nil, nil, fmt.Errorf("%s: a model must be a %s or .tmd file", name, strings.Join(endings, ", "))
}

// Open is [Load] for a path on disk. What the file names cannot lead out of its mod or, if it is
// in none, out of its folder, even through a link.
func Open(file string) (model *asset.Model, warnings []string, err error) {
	return new(Library).Open(file)
}

// Open is like the function [Open].
func (l *Library) Open(file string) (model *asset.Model, warnings []string, err error) {
	file, err = filepath.Abs(file)
	if err != nil {
		return nil, nil, err
	}
	dir, name := filepath.Dir(file), filepath.Base(file)
	if strings.EqualFold(path.Ext(name), ".tmd") {
		// Its textures are in a folder next to its own. It names no paths, so links are safe.
		return l.Load(os.DirFS(filepath.Dir(dir)), path.Join(strings.Trim(filepath.Base(dir), `/\`), name))
	}
	if target, err := filepath.EvalSymlinks(file); err == nil && l.IsFile(target) {
		dir, name = filepath.Dir(target), filepath.Base(target)
	}
	dir, name = fromMod(dir, name)
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, nil, err
	}
	defer root.Close() //nolint:errcheck // it was only read
	return l.Load(root.FS(), name)
}

// fromMod returns the folder of the mod that a file is in, and the file's path from there. Outside a mod it changes neither.
func fromMod(dir, name string) (root, inside string) {
	for root, inside = dir, name; ; root, inside = filepath.Dir(root), path.Join(filepath.Base(root), inside) {
		if _, err := os.Stat(filepath.Join(root, "mod.toml")); err == nil {
			return root, inside
		}
		if filepath.Dir(root) == root {
			return dir, name
		}
	}
}
