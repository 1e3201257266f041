package mods

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/formats/tomlfile"
)

var levelFolder = folder{"level", "levels"}

// Progress is told what is being loaded and how much of the whole, from 0 to 1, is done.
// Calls never overlap, but may come from any goroutine.
type Progress = func(stage string, done float64)

// Open loads a level. It takes a .scn, .grf or .toml file, a folder that holds one level, or a
// name such as base:valley. A level file that lies in a mod adds that mod to the catalogue.
// Progress may be nil. What is wrong in TOML comes back as [tomlfile.FileErrors].
func (c *Catalogue) Open(level string, progress Progress) (*asset.Level, error) {
	if progress == nil {
		progress = func(string, float64) {}
	}
	info, err := os.Stat(level)
	if id, _, named := strings.Cut(level, ":"); err != nil && named && idPattern.MatchString(id) && filepath.VolumeName(level) == "" {
		s, err := c.openAsset(levelFolder, fold(level))
		if err != nil {
			return nil, err
		}
		return readLevel(s, progress)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w%s", level, cause(err), c.suggestLevel(level))
	}
	if info.IsDir() {
		if level, err = onlyLevel(level); err != nil {
			return nil, err
		}
	}
	switch fold(filepath.Ext(level)) {
	case ".scn", ".grf":
		return c.openTrespasser(level, progress)
	case ".toml":
		return c.openLevelFile(level, progress)
	}
	return nil, fmt.Errorf("%s is not a level: give a .scn, .grf or .toml file, a folder, or a name such as base:valley", level)
}

func (c *Catalogue) suggestLevel(typed string) string {
	for _, name := range c.Levels() {
		if strings.HasSuffix(name, ":"+fold(typed)) {
			return fmt.Sprintf("; did you mean %q?", name)
		}
	}
	return tomlfile.Suggest(filepath.Base(typed), namesIn(os.DirFS(filepath.Dir(typed)), "."))
}

// onlyLevel returns the one level in a folder, or in its levels or data folder.
func onlyLevel(folder string) (string, error) {
	files := os.DirFS(folder)
	places := []string{"."}
	for _, name := range namesIn(files, ".") {
		if fold(name) == levelFolder.path || fold(name) == "data" {
			places = append(places, name)
		}
	}
	for _, place := range places {
		// A scene names its own .grf files, so those count only where there is no scene.
		for _, extensions := range [][]string{{".scn", ".toml"}, {".grf"}} {
			found := slices.DeleteFunc(namesIn(files, place), func(name string) bool {
				return fold(name) == manifestName || !slices.Contains(extensions, fold(filepath.Ext(name)))
			})
			if len(found) == 1 {
				return filepath.Join(folder, place, found[0]), nil
			}
			if len(found) > 1 {
				return "", fmt.Errorf("%s holds several levels; name one of %s", filepath.Join(folder, place), strings.Join(found, ", "))
			}
		}
	}
	return "", fmt.Errorf("%s holds no level: there is no .scn, .grf or level .toml in it", folder)
}

func (c *Catalogue) openLevelFile(path string, progress Progress) (*asset.Level, error) {
	d, err := c.Draft(path)
	if err != nil {
		return nil, err
	}
	defer d.Close() //nolint:errcheck // nothing was written
	s, err := c.openSource(levelFolder, d.name, d.file)
	if err != nil {
		return nil, err
	}
	return readLevel(s, progress)
}

// homeOf returns the mod whose levels folder holds a file, and the file's path in it.
// For any other file it returns its folder, as a mod without an id that the caller closes.
func (c *Catalogue) homeOf(path string) (*Mod, string, error) {
	folder, name := filepath.Dir(path), filepath.Base(path)
	if fold(name) == manifestName {
		return nil, "", fmt.Errorf("%s is a mod's manifest, not a level", path)
	}
	if inLevelsOfMod(path) {
		m, err := c.include(filepath.Join(folder, ".."))
		return m, folderOf(path) + "/" + name, err
	}
	m, err := openFiles(folder)
	if err == nil && !fs.ValidPath(name) {
		return nil, "", errors.Join(fmt.Errorf("%q: the file's name is not UTF-8", path), m.close())
	}
	return m, name, err
}

// folderOf returns the name of the folder that holds a file.
func folderOf(path string) string {
	absolute, _ := filepath.Abs(path) // without a working folder, no such file opens
	return filepath.Base(filepath.Dir(absolute))
}

func inLevelsOfMod(path string) bool {
	return fold(folderOf(path)) == levelFolder.path && exists(anyCase{os.DirFS(filepath.Join(filepath.Dir(path), ".."))}, manifestName)
}

// include returns the mod in a folder, loading it if need be.
func (c *Catalogue) include(folder string) (*Mod, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if i := slices.IndexFunc(c.mods, func(m *Mod) bool { return samePath(m.Path, folder) }); i >= 0 {
		return c.mods[i], nil
	}
	m, err := openMod(folder)
	if err != nil {
		return nil, err
	}
	twin := modByID(c.mods, m.ID)
	others := slices.DeleteFunc(slices.Clone(c.mods), func(other *Mod) bool { return other == twin })
	order, err := loadOrder(append(others, m))
	if err != nil {
		return nil, errors.Join(err, m.close())
	}
	c.mods, c.assets = order, map[assetKey]*entry{}
	if twin != nil {
		err = twin.close()
	}
	return m, err
}
