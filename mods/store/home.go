package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// HomeOf returns the mod whose levels folder holds a file, and the file's path in it.
// For any other file it returns its folder, as a mod without an id that the caller closes.
func (c *Store) HomeOf(path string) (*Mod, string, error) {
	folder, name := filepath.Dir(path), filepath.Base(path)
	if Fold(name) == ManifestName {
		return nil, "", fmt.Errorf("%s is a mod's manifest, not a level", path)
	}
	if InLevelsOfMod(path) {
		m, err := c.include(filepath.Join(folder, ".."))
		return m, folderOf(path) + "/" + name, err
	}
	m, err := openFiles(folder)
	if err == nil && !fs.ValidPath(name) {
		return nil, "", errors.Join(fmt.Errorf("%q: the file's name is not UTF-8", path), m.Close())
	}
	return m, name, err
}

// folderOf returns the name of the folder that holds a file.
func folderOf(path string) string {
	absolute, _ := filepath.Abs(path) // without a working folder, no such file opens
	return filepath.Base(filepath.Dir(absolute))
}

// InLevelsOfMod reports whether a file lies in the levels folder of a mod.
func InLevelsOfMod(path string) bool {
	return Fold(folderOf(path)) == LevelFolder.Path && Exists(AnyCase{os.DirFS(filepath.Join(filepath.Dir(path), ".."))}, ManifestName)
}

// include returns the mod in a folder, loading it if need be.
func (c *Store) include(folder string) (*Mod, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if i := slices.IndexFunc(c.mods, func(m *Mod) bool { return samePath(m.Path, folder) }); i >= 0 {
		return c.mods[i], nil
	}
	m, err := openMod(folder)
	if err != nil {
		return nil, err
	}
	twin := ModByID(c.mods, m.ID)
	others := slices.DeleteFunc(slices.Clone(c.mods), func(other *Mod) bool { return other == twin })
	order, err := loadOrder(append(others, m))
	if err != nil {
		return nil, errors.Join(err, m.Close())
	}
	c.mods, c.assets = order, map[assetKey]*Entry{}
	c.defined.Clear()
	c.warnings = append(c.warnings, m.installFonts()...)
	if twin != nil {
		err = twin.Close()
	}
	return m, err
}
