package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"

	"github.com/cycad-engine/cycad/ecs/asset"
)

// Import reads the level of another game that a level extends. It reads the files again at each call.
func (c *Store) Import(f File) (*asset.Level, error) {
	if c.Importer == nil {
		return nil, fmt.Errorf("%s: this program imports no such levels", f)
	}
	files := f.Mod.Files
	if f.Mod.ID == "" {
		files = AnyCase{lastingFolder(f.Mod.Path)} // recordings are read as they are played, after the level's folder is closed
	}
	name, _, err := AnyCase{files}.find(f.Path)
	if err == nil {
		files, err = fs.Sub(files, path.Dir(name))
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f, Cause(err))
	}
	return c.Importer(files, path.Base(name))
}

// lastingFolder is the files in a folder, like an [os.Root] that is opened for each use and so needs no closing.
type lastingFolder string

func (folder lastingFolder) Open(name string) (fs.File, error) {
	file, err := os.OpenInRoot(string(folder), name)
	if err != nil {
		return nil, err
	}
	return file, nil
}

func (folder lastingFolder) Stat(name string) (fs.FileInfo, error) {
	root, err := os.OpenRoot(string(folder))
	if err != nil {
		return nil, err
	}
	info, err := root.Stat(name)
	return info, errors.Join(err, root.Close())
}
