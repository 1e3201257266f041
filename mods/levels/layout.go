package levels

import (
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/mods/store"
)

// layout reads the lists that a level and an assembly have in common: what is placed, and how that works.
type layout struct {
	source *store.Source
	level  *asset.Level
	// imported is the level of another game that this one extends. Without one it is empty.
	imported *asset.Level
	// onlyTyped leaves out the imported entries that no table names, for an editor that reads a few tables at a time.
	onlyTyped bool
	removals  *removals
	// gone holds the given entries that were left out.
	gone map[store.EntryName]bool

	// placed says how each of the level's objects came to be where it is, and indices finds one by its name.
	placed  []placed
	indices map[string]int
	floors  *ecs.Floors
	// parts is what the copies of assemblies bring beside their objects.
	parts parts
	// suggestions counts the misspelt names so far.
	suggestions int
}

// placed is what the reader knows of an object beyond the [asset.Object].
type placed struct {
	// section is its table. It is nil for one that is as it was given.
	section *store.Source
	mount   asset.Mount
}

// newLayout begins to read some lists of a file. The imported level may be nil.
func newLayout(s *store.Source, lists []string, imported *asset.Level) *layout {
	if imported == nil {
		imported = &asset.Level{}
	}
	return &layout{
		source: s, level: &asset.Level{}, imported: imported, removals: takeRemovals(s, lists),
		gone: map[store.EntryName]bool{}, indices: map[string]int{}, floors: &ecs.Floors{},
	}
}

// readWorkings reads each list of [store.AssemblyLists] but the objects, which must have been read.
// A list that is added here, and to [layout.addParts], is one that assemblies can hold.
func (y *layout) readWorkings() {
	y.readKeepOuts()
	y.readDecals()
	y.readLinks()
	y.readTriggers()
	y.removals.warnOfIdle(y.level)
}

// wasRemoved reports whether the level has taken away an entry of any of some lists, or the copy that it was a part of.
func (y *layout) wasRemoved(name string, lists ...string) bool {
	removed := func(name string, lists []string) bool {
		return slices.ContainsFunc(lists, func(list string) bool {
			return y.gone[store.EntryName{List: list, Name: name}] || y.source.Lineage.Removed(list, name)
		})
	}
	return removed(name, lists) || slices.ContainsFunc(owners(name), func(owner string) bool { return removed(owner, thingLists) })
}

// isInherited reports whether a key was typed in a file that the level extends. Such a key may name what the level removes.
func (y *layout) isInherited(section *store.Source, key string) bool {
	top, _ := y.source.Where("")
	file, _ := section.Where(key)
	return file != top
}
