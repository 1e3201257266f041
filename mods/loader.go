package mods

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/mods/assets"
	"github.com/cycad-engine/cycad/mods/store"
)

// LevelLoader reads a level of a program's own format. It may read other files beside it, and take prefabs or
// a whole level to start from out of the catalogue. A level with no name, environment or avatar gets the default ones.
type LevelLoader func(fsys fs.FS, name string, catalogue *Catalogue) (*asset.Level, error)

// Ending returns the ending of a loader's files as it is matched: in lower case, with its dot.
func Ending(typed string) string { return "." + strings.TrimPrefix(store.Fold(typed), ".") }

func byEnding[T any](loaders map[string]T) map[string]T {
	folded := map[string]T{}
	for _, ending := range slices.Sorted(maps.Keys(loaders)) {
		folded[Ending(ending)] = loaders[ending]
	}
	return folded
}

func (c *Catalogue) levelLoader(name string) LevelLoader {
	return c.levelLoaders[store.Fold(path.Ext(name))]
}

// loadLevelFile reads a file on disk with its loader, which can reach nothing outside the file's folder.
func (c *Catalogue) loadLevelFile(file string) (*asset.Level, error) {
	root, err := os.OpenRoot(filepath.Dir(file))
	if err != nil {
		return nil, err
	}
	defer root.Close() //nolint:errcheck // it was only read
	return c.loadLevel(root.FS(), filepath.Base(file), file)
}

// loadLevel runs a file's loader. Errors call the file by where.
func (c *Catalogue) loadLevel(fsys fs.FS, name, where string) (*asset.Level, error) {
	level, err := c.levelLoader(name)(fsys, name, c)
	if err == nil {
		err = checkLoaded(level)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", where, err)
	}
	if level.Name == "" {
		level.Name = strings.TrimSuffix(path.Base(name), path.Ext(name))
	}
	if level.Environment.ViewDistance == 0 {
		level.Environment = asset.DefaultEnvironment()
	}
	assets.CompleteAvatar(&level.Start.Avatar)
	level.Warnings = append(level.Warnings, c.TakeWarnings()...)
	return level, nil
}

func checkLoaded(level *asset.Level) error {
	if level == nil {
		return errors.New("its loader gave no level")
	}
	for i, object := range level.Objects {
		if object.Prefab == nil || !object.Transform.Finite() || object.Transform.Scale <= 0 {
			return fmt.Errorf("object %d (%q) needs a prefab, a finite place and a scale above 0", i+1, object.Name)
		}
	}
	return nil
}
