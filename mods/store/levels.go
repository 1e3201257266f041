package store

import (
	"maps"
	"path"
	"slices"
	"strings"
)

// LevelFolder is where a mod keeps its levels.
var LevelFolder = Folder{"level", "levels"}

// LevelNames returns the names of all levels, in order.
func (c *Store) LevelNames() []string {
	names := slices.AppendSeq(c.Names(LevelFolder), maps.Keys(c.LoaderLevels()))
	slices.Sort(names)
	return names
}

// LoaderLevels returns, by mod:name, the files in the mods' levels folders that have one of the LevelEndings.
// It leaves out each that has the name of a TOML level.
func (c *Store) LoaderLevels() map[string]File {
	found := map[string]File{}
	for _, m := range c.Mods() {
		for _, file := range NamesIn(m.Files, LevelFolder.Path) {
			ending := path.Ext(file)
			name := m.ID + ":" + Fold(strings.TrimSuffix(file, ending))
			if slices.Contains(c.LevelEndings, Fold(ending)) && len(c.Versions(LevelFolder, name)) == 0 {
				found[name] = File{m, path.Join(LevelFolder.Path, file)}
			}
		}
	}
	return found
}
