package levels

import (
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods/store"
)

// Package store merges a level's entries over those of the files that it extends. A level is also given entries
// that were never tables: those of an imported level, and the parts of assemblies. It amends these by the same rules.

// removals holds the entries with remove = true that named nothing in a file.
type removals struct {
	lineage  *store.Lineage
	sections map[store.EntryName]*store.Source
	used     map[store.EntryName]bool
}

// takeRemovals takes the entries with remove = true out of their lists, and makes known the keys that any entry may have.
func takeRemovals(s *store.Source, lists []string) *removals {
	r := &removals{s.Lineage, map[store.EntryName]*store.Source{}, map[store.EntryName]bool{}}
	for _, list := range lists {
		holder, key := s.Holder(list)
		if !holder.Sets(key) {
			continue
		}
		entries := holder.Tables(key)
		kept := slices.DeleteFunc(slices.Clone(entries), func(entry *tomlfile.Table) bool {
			name := entry.String(store.NameKey, "")
			readEntryKeys(entry)
			if !flag(entry, store.RemoveKey) {
				return false
			}
			entry.Require(store.NameKey)
			r.sections[store.EntryName{List: list, Name: name}] = s.Within(entry)
			return true
		})
		if len(kept) < len(entries) {
			holder.SetTables(key, kept)
		}
	}
	return r
}

// readEntryKeys reads the keys that any entry may have. It asks only for those that are set,
// so that an editor does not offer them in its forms.
func readEntryKeys(entry *tomlfile.Table) {
	const groupKey = "group" // the editor's
	entry.Uses([]string{groupKey, tomlfile.UnsetKey, store.RemoveKey, store.ReplaceKey})
	if entry.Sets(groupKey) {
		entry.String(groupKey, "")
	}
	if entry.Sets(tomlfile.UnsetKey) {
		entry.Strings(tomlfile.UnsetKey)
	}
	flag(entry, store.ReplaceKey)
}

func flag(entry *tomlfile.Table, key string) bool { return entry.Sets(key) && entry.Bool(key, false) }

// unsets reports whether an entry keeps nothing of what it is given under a key.
func unsets(s *store.Source, key string) bool {
	return s.Sets(key) || flag(s.Table, store.ReplaceKey) || s.Sets(tomlfile.UnsetKey) && slices.Contains(s.Strings(tomlfile.UnsetKey), key)
}

// removes reports whether the level takes away the entry that has a name in any of some lists.
func (r *removals) removes(name string, lists ...string) bool {
	return slices.ContainsFunc(lists, func(list string) bool {
		key := store.EntryName{List: list, Name: name}
		if r.sections[key] != nil {
			r.used[key] = true
		}
		return r.used[key] || r.lineage.Removed(list, name)
	})
}

// warnOfIdle points out the removals that removed nothing. They are no errors, since what a level extends may lose entries.
func (r *removals) warnOfIdle(level *asset.Level) {
	first := len(level.Warnings)
	for key, section := range r.sections {
		if !r.used[key] && key.Name != "" {
			doubt(section, level, store.NameKey, "there is no [[%s]] named %q to remove", key.List, key.Name)
		}
	}
	slices.Sort(level.Warnings[first:])
}

// given is an entry that a level has without typing it.
type given[T any] struct {
	name  string
	value T
}

// entry is one of a list, once the given ones and the typed ones are paired. Either part may be missing.
type entry[T any] struct {
	name    string
	section *store.Source
	was     *T
}

// pair returns the entries of a list: those of the imported level, then those that are only typed, then those of assemblies.
func pair[T any](y *layout, list string, imported, parts []given[T]) (entries []entry[T]) {
	sections, byName := y.source.Sections(list), map[string]*store.Source{}
	for _, section := range slices.Backward(sections) {
		if name := section.String(store.NameKey, ""); name != "" {
			byName[name] = section
		}
	}
	claimed := map[*store.Source]bool{}
	claim := func(all []given[T], onlyTyped bool) (kept []entry[T]) {
		for i, g := range all {
			e := entry[T]{g.name, byName[g.name], &all[i].value}
			if y.removals.removes(g.name, list) || e.section == nil && onlyTyped {
				y.gone[store.EntryName{List: list, Name: g.name}] = true
				continue
			}
			if e.section != nil && flag(e.section.Table, store.ReplaceKey) {
				e.was = nil
			}
			delete(byName, g.name)
			kept, claimed[e.section] = append(kept, e), true
		}
		return kept
	}
	if !y.source.Lineage.Replaced(list) {
		entries = claim(imported, y.onlyTyped)
	}
	last := claim(parts, false)
	for i, section := range sections {
		if !claimed[section] {
			entries = append(entries, entry[T]{name: section.String(store.NameKey, asset.DefaultName(list, i)), section: section})
		}
	}
	return append(entries, last...)
}

// named pairs each of an imported level's entries with its name.
func named[T any](values []T, name func(index int, value *T) string) []given[T] {
	all := make([]given[T], len(values))
	for i := range values {
		all[i] = given[T]{name(i, &values[i]), values[i]}
	}
	return all
}

// owners returns the names of the copies that a name could be a part of, the innermost first.
func owners(name string) []string {
	var all []string
	for end := strings.LastIndex(name, "/"); end > 0; end = strings.LastIndex(name[:end], "/") {
		all = append(all, name[:end])
	}
	return all
}
