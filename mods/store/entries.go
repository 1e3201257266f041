package store

import (
	"maps"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/formats/tomlfile"
)

// The keys with which an entry of a list changes the inherited one of its name.
const (
	NameKey    = "name"
	RemoveKey  = "remove"
	ReplaceKey = "replace"
)

// LightList is a level's lights. In a prefab it is the body's lamp, but for those with a name, which are parts of an assembly.
const LightList = "light"

var (
	// AssemblyLists are the lists of a level that a prefab may hold too.
	AssemblyLists = []string{"object", "creature", "link", "trigger", "keep_out", "decal"}
	// LevelLists are the keys of a level's [[tables]], whose entries a file of format 2 adds to, changes and removes.
	LevelLists = slices.Concat(AssemblyLists,
		[]string{"terrain.shape", "hole", "sculpt", "road", "river", "water", "ground", "paint", "row", "scatter", "occluder", LightList})
)

// EntryName identifies one of a list's tables.
type EntryName struct{ List, Name string }

func listsOf(f Folder) []string {
	switch f.Path {
	case LevelFolder.Path:
		return LevelLists
	case "prefabs":
		return AssemblyLists
	}
	return nil
}

func holderOf(top *tomlfile.Table, list string) (*tomlfile.Table, string) {
	if section, key, nested := strings.Cut(list, "."); nested {
		return top.Table(section), key
	}
	return top, list
}

// Holder returns the table that has a list, such as "terrain.shape", and the list's key there.
func (s *Source) Holder(list string) (*tomlfile.Table, string) { return holderOf(s.Table, list) }

func entriesOf(top *tomlfile.Table, list string) []*tomlfile.Table {
	table, key := holderOf(top, list)
	return table.Tables(key)
}

// nameEntries gives each entry without a name its default one, counting on from those that the list has had.
// So none changes as others are removed. It returns the names.
func (l *Lineage) nameEntries(list string, entries []*tomlfile.Table) (names []string) {
	for _, entry := range entries {
		name := asset.DefaultName(list[strings.LastIndex(list, ".")+1:], l.counts[list])
		if list == "link" {
			name = entry.String("object", name)
		} else if !entry.Sets(NameKey) {
			entry.Set(NameKey, name)
		}
		names = append(names, entry.String(NameKey, name))
		l.counts[list]++
	}
	return names
}

// Entries returns the tables of a list, such as "terrain.shape", and gives a name to each that has none.
func (s *Source) Entries(list string) (entries []*tomlfile.Table, names []string) {
	entries = entriesOf(s.Table, list)
	counted := s.Lineage.counts[list]
	s.Lineage.counts[list] = 0
	names = s.Lineage.nameEntries(list, entries)
	s.Lineage.counts[list] = max(counted, len(entries))
	return entries, names
}

// mergeList makes a file's list the parent's, with the file's entries changing, removing and adding to those.
// An entry that names none of them is left as it is, for it may change a part of an assembly or of an imported level.
func (s *Source) mergeList(parent *Source, list string) {
	table, key := holderOf(s.Table, list)
	if !table.Sets(key) {
		return
	}
	merged, names := parent.Entries(list)
	waiting := map[string][]int{}
	for i, name := range names {
		waiting[name] = append(waiting[name], i)
	}
	var added []*tomlfile.Table
	for _, entry := range table.Tables(key) {
		name := entry.String(NameKey, "")
		places := waiting[name]
		if entry.Sets(RemoveKey) {
			entry.Require(NameKey)
		}
		if name == "" || len(places) == 0 {
			added = append(added, entry)
			continue
		}
		delete(waiting, name)
		s.Lineage.changed[EntryName{list, name}] = true
		switch first := places[0]; {
		case entry.Bool(RemoveKey, false):
			s.Lineage.removed[EntryName{list, name}] = true
			for _, place := range places {
				merged[place] = nil
			}
		case entry.Bool(ReplaceKey, false):
			merged[first] = entry
		default:
			s.warn(entry.Inherit(merged[first])...)
			merged[first] = entry
		}
	}
	s.Lineage.nameEntries(list, added)
	table.SetTables(key, append(slices.DeleteFunc(merged, func(entry *tomlfile.Table) bool { return entry == nil }), added...))
}

// Inheritance is all that a level extends, merged, from which a few of its tables can be read by themselves.
// Any number of goroutines may use it.
type Inheritance struct {
	source  *Source
	entries map[EntryName]*tomlfile.Table
	// Names lists the entries, list by list.
	Names []EntryName
}

// InheritanceOf keeps a level that has no entries of its own. The source must not be used afterwards.
func InheritanceOf(s *Source) *Inheritance {
	h := &Inheritance{source: s, entries: map[EntryName]*tomlfile.Table{}}
	for _, list := range LevelLists {
		entries, names := s.Entries(list)
		for i, name := range names {
			if key := (EntryName{list, name}); h.entries[key] == nil {
				h.entries[key], h.Names = entries[i], append(h.Names, key)
			}
		}
		table, key := holderOf(s.Table, list)
		table.Delete(key)
	}
	return h
}

// Lineage returns that of the level.
func (h *Inheritance) Lineage() *Lineage { return h.source.Lineage }

// Entry returns a copy of an entry, or nil.
func (h *Inheritance) Entry(name EntryName) *tomlfile.Table {
	if entry := h.entries[name]; entry != nil {
		return entry.Clone(nil)
	}
	return nil
}

// Rest returns a copy of all but the lists.
func (h *Inheritance) Rest() *tomlfile.Table { return h.source.Clone(nil) }

// Under merges a few tables of the level over the inherited ones that have their keys and names.
func (h *Inheritance) Under(table *tomlfile.Table) *Source {
	s := h.source.Within(table)
	s.files, s.Generated, s.Lineage = maps.Clone(s.files), new(int), s.Lineage.clone()
	for _, list := range LevelLists {
		if holder, key := holderOf(table, list); !holder.Sets(key) {
			continue
		}
		for _, entry := range entriesOf(table, list) {
			if was := h.Entry(EntryName{list, entry.String(NameKey, "")}); was != nil && !entry.Bool(ReplaceKey, false) {
				entry.Inherit(was)
			}
		}
	}
	table.Inherit(h.source.Clone(table.Sets))
	return s
}
