package mods

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/formats/trespasser"
	"github.com/cycad-engine/cycad/mods/levels"
	"github.com/cycad-engine/cycad/mods/store"
)

// Open loads a level. It takes a .scn, .grf or .toml file, one that a [LevelLoader] reads, a folder that holds
// one level, or a name such as base:valley. A level file that lies in a mod adds that mod to the catalogue.
// Progress may be nil. What is wrong in TOML comes back as [tomlfile.FileErrors].
func (c *Catalogue) Open(level string, progress Progress) (*asset.Level, error) {
	if progress == nil {
		progress = func(string, float64) {}
	}
	info, err := os.Stat(level)
	if id, _, named := strings.Cut(level, ":"); err != nil && named && store.IDPattern.MatchString(id) && filepath.VolumeName(level) == "" {
		if f, found := c.LoaderLevels()[store.FoldName(level)]; found {
			return c.loadLevel(f.Mod.Files, f.Path, f.String())
		}
		s, err := c.OpenAsset(store.LevelFolder, store.FoldName(level))
		if err != nil {
			return nil, err
		}
		return levels.Read(s, progress)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w%s", level, store.Cause(err), suggestLevel(c.Store, level))
	}
	if info.IsDir() {
		level, err = OnlyLevel(level)
		if err != nil {
			return nil, err
		}
	}
	if c.levelLoader(level) != nil {
		return c.loadLevelFile(level)
	}
	switch store.Fold(filepath.Ext(level)) {
	case ".scn", ".grf":
		return c.openTrespasser(level, progress)
	case ".toml":
		return openLevelFile(c.Store, level, progress)
	}
	return nil, fmt.Errorf("%s is not a level: give a .scn, .grf or .toml file, a folder, or a name such as base:valley", level)
}

func suggestLevel(c *store.Store, typed string) string {
	for _, name := range c.Names(store.LevelFolder) {
		if strings.HasSuffix(name, ":"+store.Fold(typed)) {
			return fmt.Sprintf("; did you mean %q?", name)
		}
	}
	return tomlfile.Suggest(filepath.Base(typed), store.NamesIn(os.DirFS(filepath.Dir(typed)), "."))
}

// OnlyLevel returns the one level in a folder, or in its levels or data folder. For Trespasser or one of
// its fan missions, it returns the first.
func OnlyLevel(folder string) (string, error) {
	files := os.DirFS(folder)
	if first, found := trespasser.First(files); found {
		return filepath.Join(folder, filepath.FromSlash(first)), nil
	}
	places := []string{"."}
	for _, name := range store.NamesIn(files, ".") {
		if store.Fold(name) == store.LevelFolder.Path || store.Fold(name) == "data" {
			places = append(places, name)
		}
	}
	for _, place := range places {
		// A scene names its own .grf files, so those count only where there is no scene.
		for _, extensions := range [][]string{{".scn", ".toml"}, {".grf"}} {
			found := slices.DeleteFunc(store.NamesIn(files, place), func(name string) bool {
				return store.Fold(name) == store.ManifestName || !slices.Contains(extensions, store.Fold(filepath.Ext(name)))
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

func openLevelFile(c *store.Store, path string, progress Progress) (*asset.Level, error) {
	d, err := levels.NewDraft(c, path)
	if err != nil {
		return nil, err
	}
	defer d.Close() //nolint:errcheck // nothing was written
	return d.Read(progress)
}

// OpenIn loads a level from a file anywhere in a mod. Progress is not reported.
func (c *Catalogue) OpenIn(m *Mod, name string) (*asset.Level, error) {
	f, err := store.File{Mod: m, Path: "."}.Beside(name)
	if err != nil {
		return nil, err
	}
	s, err := c.OpenSource(store.LevelFolder, m.ID+":"+store.Fold(path.Base(f.Path)), f)
	if err != nil {
		return nil, err
	}
	return levels.Read(s, func(string, float64) {})
}
