// Package mods loads mods, finds their assets by mod:name, and opens levels of any kind.
//
// [Load] returns a [Catalogue] of the built-in mod and the player's. Assets are read or generated
// when first asked for, and then kept.
package mods

import (
	"io/fs"
	"maps"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/formats/model"
	"github.com/cycad-engine/cycad/mods/assets"
	"github.com/cycad-engine/cycad/mods/levels"
	"github.com/cycad-engine/cycad/mods/store"
)

type (
	// Mod is one loaded mod.
	Mod = store.Mod
	// Progress is told what is being loaded and how much of the whole, from 0 to 1, is done.
	Progress = levels.Progress
)

// Options say where mods are, and how to read further formats. The zero value loads only the built-in mod.
type Options struct {
	// Paths are folders or zips. Each takes the place of an installed or embedded mod with the same id.
	Paths []string
	// UserFolder holds installed mods, which are loaded unless the player has turned them off. It need not exist.
	UserFolder string
	// Embedded are built into the program. Each holds a mod.toml, at its top or in its only folder.
	Embedded []fs.FS
	// Extras are the ids of those to load among the mods that come with the game, such as waves.
	Extras []string
	// TrespasserFolder, if set, holds a copy of Trespasser. A fan level that lies elsewhere takes from it the files that it lacks.
	TrespasserFolder string
	// ModelLoaders and LevelLoaders read files by their ending, such as ".ply", in any letter case.
	ModelLoaders map[string]model.Loader
	LevelLoaders map[string]LevelLoader
}

// Catalogue is a set of mods and their assets. Any number of goroutines may use it.
type Catalogue struct {
	*store.Store

	levelLoaders     map[string]LevelLoader
	trespasserFolder string
}

// Load opens the mods and puts them in order. It reads their manifests and fonts, and no more.
func Load(options Options) (*Catalogue, error) {
	opened, err := store.Open(store.Options{Paths: options.Paths, UserFolder: options.UserFolder, Embedded: options.Embedded, Extras: options.Extras})
	if err != nil {
		return nil, err
	}
	levelLoaders := byEnding(options.LevelLoaders)
	opened.Models.Loaders, opened.Importer = byEnding(options.ModelLoaders), importForExtending
	opened.LevelEndings = slices.Sorted(maps.Keys(levelLoaders))
	return &Catalogue{Store: opened, levelLoaders: levelLoaders, trespasserFolder: options.TrespasserFolder}, nil
}

// Prefab returns a prefab, or the prefab of a species. One name always gives the same pointer.
func (c *Catalogue) Prefab(name string) (*asset.Prefab, error) {
	return assets.PrefabKind(c.Store, name).Find(c.Store, nil, name)
}

// Prefabs returns the names of all prefabs, in order.
func (c *Catalogue) Prefabs() []string { return c.Names(assets.Prefabs.Folder) }

// Species returns the names of all species, in order.
func (c *Catalogue) Species() []string { return c.Names(assets.SpeciesKind.Folder) }

// Lineage returns the name of a species, and then those of all that it extends, nearest first.
func (c *Catalogue) Lineage(species string) []string {
	ancestors, _ := store.Once(c.Store, "lineage", species, func() ([]string, error) { // one that no file defines has none
		s, err := c.OpenAsset(assets.SpeciesKind.Folder, species)
		if err != nil {
			return nil, err
		}
		return s.Lineage.Ancestors, nil
	})
	return append([]string{species}, ancestors...)
}

// Levels returns the names of all levels, in order.
func (c *Catalogue) Levels() []string { return c.LevelNames() }

// Texture returns a texture.
func (c *Catalogue) Texture(name string) (*asset.Texture, error) {
	return assets.Textures.Find(c.Store, nil, name)
}

// Textures returns the names of all textures, in order.
func (c *Catalogue) Textures() []string { return c.Names(assets.Textures.Folder) }

// Avatar returns a body, voice and health for the player.
func (c *Catalogue) Avatar(name string) (*asset.Avatar, error) {
	return assets.Avatars.Find(c.Store, nil, name)
}

// Materials returns the names of all materials, in order.
func (c *Catalogue) Materials() []string { return c.Names(assets.Materials.Folder) }

// LevelTitle returns the name that a level, given as mod:name, gives itself. It does not build the level.
func (c *Catalogue) LevelTitle(name string) string {
	s, err := c.OpenAsset(store.LevelFolder, store.Fold(name))
	if err != nil {
		return name // opening it will say what is wrong
	}
	return s.String("name", name)
}

// Sound returns a sound: sounds/NAME.toml, or else a recording of that name. One name always gives the same pointer.
func (c *Catalogue) Sound(name string) (*asset.Sound, error) { return assets.LoadSound(c.Store, name) }

// Sounds returns the names of all sounds, in order.
func (c *Catalogue) Sounds() []string { return assets.SoundList(c.Store) }

// Material returns the material with a mod:name, or the one that best matches any other name.
func (c *Catalogue) Material(name string) (*asset.Material, error) {
	return assets.LoadMaterial(c.Store, name)
}

// Draft returns the draft of a level file, for an editor.
func (c *Catalogue) Draft(path string) (*levels.Draft, error) { return levels.NewDraft(c.Store, path) }

// Model returns the model of a prefab or species, or the one in a file given as mod:path.
func (c *Catalogue) Model(name string) (*asset.Model, error) { return assets.FindModel(c.Store, name) }

// Components returns the components that mods declare, in order of name.
func (c *Catalogue) Components() []*ecs.ComponentInfo { return assets.ModComponents(c.Store) }

// Label is the title and kind of a prefab or species.
type Label = assets.Label

// Kinds lists the kinds that a [Label] can have.
var Kinds = assets.Kinds

// Label returns the label of a prefab or species. It reads only the TOML, and passes over what is wrong there.
func (c *Catalogue) Label(name string) Label {
	name = store.Fold(name)
	label, _ := store.Once(c.Store, "label", name, func() (Label, error) {
		s, err := c.OpenAsset(assets.PrefabKind(c.Store, name).Folder, name)
		if err != nil {
			return Label{Title: name, Kind: assets.KindProp}, nil //nolint:nilerr // using it will say what is wrong
		}
		return assets.ReadLabel(s), nil
	})
	return label
}
