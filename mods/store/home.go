package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// HomeOf returns the mod whose levels folder holds a file, and the file's path in it.
// For any other file it returns its folder, as a mod without an id that the caller closes.
func (c *Store) HomeOf(path string) (*Mod, string, error) {
	folder, name := filepath.Dir(path), filepath.Base(path)
	if Fold(name) == ManifestName {
		return nil, "", fmt.Errorf("%s is a mod's manifest, not a level", path)
	}
	if home, inside := LevelHome(path); home != "" {
		m, err := c.include(home)
		return m, inside, err
	}
	m, err := openFiles(folder)
	if err == nil && !fs.ValidPath(name) {
		return nil, "", errors.Join(fmt.Errorf("%q: the file's name is not UTF-8", path), m.Close())
	}
	return m, name, err
}

// LevelHome returns the folder of the mod that has a file in or below its levels folder, and the file's path in that mod.
// For any other file it returns nothing. The file need not exist.
func LevelHome(path string) (folder, inside string) {
	folder, inside = filepath.Dir(path), filepath.Base(path)
	for {
		absolute, err := filepath.Abs(folder)
		if err != nil || absolute == filepath.Dir(absolute) {
			return "", ""
		}
		name, above := filepath.Base(absolute), filepath.Join(folder, "..")
		if Fold(name) == LevelFolder.Path && Exists(AnyCase{os.DirFS(above)}, ManifestName) {
			return above, name + "/" + inside
		}
		folder, inside = above, name+"/"+inside
	}
}

// LevelName returns the name, less its mod, of the level at a path that [LevelHome] gave.
func LevelName(inside string) string {
	_, name, _ := strings.Cut(inside, "/")
	return Fold(strings.TrimSuffix(name, filepath.Ext(name)))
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
