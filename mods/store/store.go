package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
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
	// Embedded are built into the program. A mod in Paths or UserFolder with the same id takes the place of one.
	Embedded []fs.FS
	// Extras are the ids of those of [content.Extras] to load, or [AllExtras]. One that a mod depends on loads anyway.
	Extras []string
}

// AllExtras stands for every id in [Options].Extras.
const AllExtras = "*"

// Store is a set of mods and their assets. Any number of goroutines may use it.
type Store struct {
	mutex  sync.Mutex
	mods   []*Mod // in load order
	assets map[assetKey]*Entry
	Models model.Library
	// LevelEndings are those, such as ".maze", of the levels that a program reads with loaders of its own.
	LevelEndings []string
	// Importer reads a level of another game, for one that extends it.
	Importer func(files fs.FS, name string) (*asset.Level, error)
	// defined remembers the answers of Has, by assetKey.
	defined sync.Map
	// warnings are those of the assets read so far, which the next level to be opened carries.
	warnings []string
}

// Open opens the mods and puts them in order. It reads their manifests and fonts, and no more.
func Open(options Options) (*Store, error) {
	builtIn, err := openEmbedded(append([]fs.FS{content.Base()}, options.Embedded...))
	if err != nil {
		return nil, err
	}
	extras, err := openEmbedded(content.Extras())
	if err != nil {
		return nil, err
	}
	given, givenErr := openMods(options.Paths)
	installed, installedErr := openInstalled(options.UserFolder)
	c := &Store{mods: given, assets: map[assetKey]*Entry{}}
	for _, m := range append(installed, builtIn...) {
		if ModByID(c.mods, m.ID) == nil {
			c.mods = append(c.mods, m)
		} else {
			_ = m.Close() // nothing was written
		}
	}
	for _, extra := range extras {
		needs := func(m *Mod) bool { return m.Dependency(extra.ID) != nil && !m.Dependency(extra.ID).Optional }
		wanted := slices.Contains(options.Extras, extra.ID) || slices.Contains(options.Extras, AllExtras) || slices.ContainsFunc(c.mods, needs)
		if wanted && ModByID(c.mods, extra.ID) == nil {
			c.mods = append(c.mods, extra)
		}
	}
	if err := errors.Join(givenErr, installedErr); err != nil {
		return nil, errors.Join(err, c.Close())
	}
	order, err := loadOrder(c.mods)
	if err != nil {
		return nil, errors.Join(err, c.Close())
	}
	c.mods = order
	c.warnOfIdleOverrides()
	for _, m := range order {
		c.Warn(m.installFonts()...)
	}
	return c, nil
}

// openEmbedded opens mods that are built into the program.
func openEmbedded(embedded []fs.FS) (mods []*Mod, err error) {
	for _, files := range embedded {
		if files == nil {
			return nil, errors.New("an embedded mod is nil")
		}
		m := &Mod{Files: AnyCase{files}}
		if top, wrapped := wrapperIn(m.Files, "."); wrapped {
			m.Files, err = fs.Sub(m.Files, top)
			if err != nil {
				return nil, err
			}
		}
		if err := m.readManifest(); err != nil {
			return nil, err
		}
		if ModByID(mods, m.ID) != nil {
			return nil, fmt.Errorf("two embedded mods have the id %q", m.ID)
		}
		mods = append(mods, m)
	}
	return mods, nil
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
		twin := ModByID(mods, m.ID)
		if twin == nil {
			mods = append(mods, m)
			continue
		}
		if !samePath(twin.Path, m.Path) {
			problems = append(problems, fmt.Errorf("%s and %s are both the mod %q; keep one", twin.Path, m.Path, m.ID))
		}
		problems = append(problems, m.Close())
	}
	return mods, errors.Join(problems...)
}

func samePath(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}

// Mods returns the mods in load order.
func (c *Store) Mods() []*Mod {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return slices.Clone(c.mods)
}

// Close lets go of the mods' files. Assets that were already returned stay good.
func (c *Store) Close() error {
	var problems []error
	for _, m := range c.Mods() {
		problems = append(problems, m.Close())
	}
	return errors.Join(problems...)
}

// Warn keeps warnings for the next level that is opened to carry.
func (c *Store) Warn(warnings ...string) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.warnings = append(c.warnings, warnings...)
}

// TakeWarnings returns the warnings so far, in order and each once, and forgets them.
func (c *Store) TakeWarnings() []string {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	warnings := c.warnings
	c.warnings = nil
	slices.Sort(warnings)
	return slices.Compact(warnings)
}
