package mods

import (
	"slices"

	"github.com/cycad-engine/cycad/ecs"

	"github.com/cycad-engine/cycad/mods/assets"
	"github.com/cycad-engine/cycad/mods/store"
)

// Provided lists the assets of a kind, such as "levels", that a mod defines or overrides.
func (c *Catalogue) Provided(m *Mod, kind string) []string {
	f := store.Folder{Path: kind}
	names := slices.DeleteFunc(c.Names(f), func(name string) bool {
		return !slices.ContainsFunc(c.Versions(f, name), func(version store.File) bool { return version.Mod == m })
	})
	for name, file := range c.LoaderLevels() {
		if kind == store.LevelFolder.Path && file.Mod == m {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// Check reads every asset but the levels that a mod defines or overrides, and returns what is wrong.
func (c *Catalogue) Check(m *Mod) []error {
	return slices.Concat(
		readAll(c, m, "components", func(name string) (*ecs.ComponentInfo, error) { return assets.Components.Find(c.Store, nil, name) }),
		readAll(c, m, "prefabs", c.Prefab), readAll(c, m, "species", c.Prefab), readAll(c, m, "textures", c.Texture),
		readAll(c, m, "materials", c.Material), readAll(c, m, "sounds", c.Sound), readAll(c, m, "avatars", c.Avatar),
		assets.CheckSoundFiles(c.Store, m), m.CheckCampaigns(c.Levels()),
	)
}

// CheckSounds decodes every sound that has been read so far, and returns what is wrong.
func (c *Catalogue) CheckSounds() []error { return assets.DecodeLoadedSounds(c.Store) }

func readAll[T any](c *Catalogue, m *Mod, kind string, read func(string) (T, error)) (problems []error) {
	for _, name := range c.Provided(m, kind) {
		if _, err := read(name); err != nil {
			problems = append(problems, err)
		}
	}
	return problems
}
