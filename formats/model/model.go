// Package model loads a model file of any format that Cycad reads, going by its extension.
package model

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/formats/gltf"
	"github.com/cycad-engine/cycad/formats/jpog"
)

// IsFile reports whether name ends in .glb, .gltf or .tmd, in any letter case.
func IsFile(name string) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".glb", ".gltf", ".tmd":
		return true
	}
	return false
}

// Load reads the model called name, with the files that go with it, Z up and in the file's
// own units. The warnings say what was left out. Errors and warnings start with the name.
func Load(fsys fs.FS, name string) (model *asset.Model, warnings []string, err error) {
	return new(Library).Load(fsys, name)
}

// Library loads models so that those with a picture in common share one texture.
// The zero value is ready, and any number of goroutines may use it.
type Library struct{ gltf gltf.Library }

// Load is like the function [Load].
func (l *Library) Load(fsys fs.FS, name string) (model *asset.Model, warnings []string, err error) {
	switch strings.ToLower(path.Ext(name)) {
	case ".glb", ".gltf":
		return l.gltf.Load(fsys, name)
	case ".tmd":
		return jpog.Load(fsys, name)
	}
	return nil, nil, fmt.Errorf("%s: a model must be a .glb, .gltf or .tmd file", name)
}

// Open is [Load] for a path on disk. What a glTF file names cannot lead out of its folder,
// even through a link.
func Open(file string) (model *asset.Model, warnings []string, err error) {
	file, err = filepath.Abs(file)
	if err != nil {
		return nil, nil, err
	}
	dir, name := filepath.Dir(file), filepath.Base(file)
	if strings.EqualFold(path.Ext(name), ".tmd") {
		// Its textures are in a folder next to its own. It names no paths, so links are safe.
		return Load(os.DirFS(filepath.Dir(dir)), path.Join(strings.Trim(filepath.Base(dir), `/\`), name))
	}
	if target, err := filepath.EvalSymlinks(file); err == nil && IsFile(target) {
		dir, name = filepath.Dir(target), filepath.Base(target)
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, nil, err
	}
	defer root.Close() //nolint:errcheck // it was only read
	return Load(root.FS(), name)
}
