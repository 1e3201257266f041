// Package mods loads mods, finds their assets by mod:name, and opens levels of any kind.
//
// [Load] returns a [Catalogue] of the built-in mod and the player's. Assets are read or generated
// when first asked for, and then kept.
package mods

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/cycad-engine/cycad/content"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/formats/model"
)

// Options say where mods are. The zero value loads only the built-in one.
type Options struct {
	// Paths are folders or zips. Each takes the place of an installed mod with the same id.
	Paths []string
	// UserFolder holds installed mods, which are loaded unless [Switch] has turned them off. It need not exist.
	UserFolder string
}

// UserFolder returns where the player's mods are installed: $CYCAD_MODS if that is set, or else
// cycad/mods in the user's configuration folder. It is empty if there is no such folder.
func UserFolder() string {
	if folder, set := os.LookupEnv("CYCAD_MODS"); set {
		return folder
	}
	configuration, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	return filepath.Join(configuration, "cycad", "mods")
}

// Catalogue is a set of mods and their assets. Any number of goroutines may use it.
type Catalogue struct {
	mutex  sync.Mutex
	mods   []*Mod // in load order
	assets map[assetKey]*entry
	models model.Library
	// speciesNames holds each name that Prefab has found to be a species. Spawned creatures ask in every tick.
	speciesNames sync.Map
	// warnings are those of the assets read so far, which the next level to be opened carries.
	warnings []string
}

// Load opens the mods and puts them in order. It reads their manifests and no more.
func Load(options Options) (*Catalogue, error) {
	base := &Mod{Files: anyCase{content.Base()}}
	if err := base.readManifest(); err != nil {
		return nil, err
	}
	given, givenErr := openMods(options.Paths)
	installed, installedErr := openInstalled(options.UserFolder)
	c := &Catalogue{mods: given, assets: map[assetKey]*entry{}}
	for _, m := range append(installed, base) {
		if modByID(c.mods, m.ID) == nil {
			c.mods = append(c.mods, m)
		} else {
			_ = m.close() // nothing was written
		}
	}
	err := errors.Join(givenErr, installedErr)
	if err == nil {
		var order []*Mod
		if order, err = loadOrder(c.mods); err == nil {
			c.mods = order
			c.warnOfIdleOverrides()
			return c, nil
		}
	}
	return nil, errors.Join(err, c.Close())
}

// installedPaths lists the zips in a folder, and those of its folders that hold a mod.
func installedPaths(folder string) []string {
	if folder == "" {
		return nil
	}
	files := anyCase{os.DirFS(folder)}
	var paths []string
	for _, name := range namesIn(files, ".") {
		_, wrapped := wrapperIn(files, name)
		if fold(filepath.Ext(name)) == ".zip" || exists(files, name+"/"+manifestName) || wrapped {
			paths = append(paths, filepath.Join(folder, name))
		}
	}
	return paths
}

// openMods returns the mods that open, and all that is wrong with the rest.
func openMods(paths []string) ([]*Mod, error) {
	var mods []*Mod
	var problems []error
	for _, path := range paths {
		m, err := openMod(path)
		if err != nil {
			problems = append(problems, err)
			continue
		}
		twin := modByID(mods, m.ID)
		if twin == nil {
			mods = append(mods, m)
			continue
		}
		if !samePath(twin.Path, m.Path) {
			problems = append(problems, fmt.Errorf("%s and %s are both the mod %q; keep one", twin.Path, m.Path, m.ID))
		}
		problems = append(problems, m.close())
	}
	return mods, errors.Join(problems...)
}

func samePath(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}

// Mods returns the mods in load order.
func (c *Catalogue) Mods() []*Mod {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return slices.Clone(c.mods)
}

// Close lets go of the mods' files. Assets that were already returned stay good.
func (c *Catalogue) Close() error {
	var problems []error
	for _, m := range c.Mods() {
		problems = append(problems, m.close())
	}
	return errors.Join(problems...)
}

// Prefab returns a prefab, or the prefab of a species. One name always gives the same pointer.
func (c *Catalogue) Prefab(name string) (*asset.Prefab, error) {
	return c.prefabKind(name).find(c, nil, name)
}

// Prefabs returns the names of all prefabs, in order.
func (c *Catalogue) Prefabs() []string { return c.names(prefabs.folder) }

// Species returns the names of all species, in order.
func (c *Catalogue) Species() []string { return c.names(speciesKind.folder) }

// Levels returns the names of all levels, in order.
func (c *Catalogue) Levels() []string { return c.names(levelFolder) }

// Texture returns a texture.
func (c *Catalogue) Texture(name string) (*asset.Texture, error) { return textures.find(c, nil, name) }

func (c *Catalogue) prefabKind(name string) *kind[*asset.Prefab] {
	if _, found := c.speciesNames.Load(name); found {
		return speciesKind
	}
	c.mutex.Lock()
	_, known := c.assets[assetKey{folder: prefabs.folder.path, name: name}]
	c.mutex.Unlock()
	if !known && len(c.versions(prefabs.folder, name)) == 0 && len(c.versions(speciesKind.folder, name)) > 0 {
		c.speciesNames.Store(name, true)
		return speciesKind
	}
	return prefabs
}

func (c *Catalogue) warn(warnings ...string) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.warnings = append(c.warnings, warnings...)
}

func (c *Catalogue) takeWarnings() []string {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	warnings := c.warnings
	c.warnings = nil
	slices.Sort(warnings)
	return slices.Compact(warnings)
}
