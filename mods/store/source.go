package store

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/formats/tomlfile"
)

// Source is a table of an asset's file, with what it takes to follow the names and paths in it.
type Source struct {
	*tomlfile.Table
	Store     *Store
	Name      string          // of the asset, as mod:name
	Entry     *Entry          // nil for a level
	files     map[string]File // the asset's and those that it extends, by the name in messages
	Generated *int            // the bytes that its tables have generated so far
	Shaped    *asset.Terrain  // if set, it stands in for what a level's [terrain] would make
	Lineage   *Lineage
	// Noted, if set, hears of each name and path that is followed.
	Noted func(Reference)
}

// Reference is a name or a path as it is typed under a key, and what it leads to: an asset's full Name, or else a File.
type Reference struct {
	Key, Typed string
	// From is the file in which it is typed, as messages call it.
	From string
	Name string
	File File
}

// SourceOf returns a source for a table that was not read from a file, as if it had been typed in one.
func (c *Store) SourceOf(t *tomlfile.Table, typedIn File) *Source {
	name, _ := t.Where("")
	return &Source{Table: t, Store: c, Name: name, files: map[string]File{name: typedIn}, Generated: new(int), Lineage: newLineage()}
}

// Within returns a source for another table of the same asset.
func (s *Source) Within(t *tomlfile.Table) *Source {
	inner := *s
	inner.Table = t
	return &inner
}

// Section returns the [table] under key, which is empty if there is none.
func (s *Source) Section(key string) *Source { return s.Within(s.Table.Table(key)) }

// Sections returns the [[tables]] under key.
func (s *Source) Sections(key string) []*Source {
	var sections []*Source
	for _, t := range s.Tables(key) {
		sections = append(sections, s.Within(t))
	}
	return sections
}

// origin returns the file in which key was typed.
func (s *Source) origin(key string) File {
	name, _ := s.Where(key)
	return s.files[name]
}

// FullName adds to a name typed under key the mod in which it was typed, if it has none.
func (s *Source) FullName(key, typed string) string {
	name := FoldName(typed)
	if !strings.Contains(name, ":") {
		name = cmp.Or(s.origin(key).Mod.ID, BaseID) + ":" + name
	}
	if s.Noted != nil {
		s.Noted(Reference{Key: key, Typed: typed, From: s.origin(key).String(), Name: name})
	}
	return name
}

// AssetName returns the mod:name that key holds, or nothing if it is not set.
func (s *Source) AssetName(key string) string {
	if s.Has(key) {
		return s.FullName(key, s.String(key, ""))
	}
	return ""
}

// File returns the file whose path key holds: from the file in which it is typed or, as mod:path, from
// the top of a mod. It is false if the key is not set or a problem was noted.
func (s *Source) File(key string) (File, bool) {
	if !s.Has(key) {
		return File{}, false
	}
	f, err := s.findFile(key)
	return f, s.Check(key, err)
}

func (s *Source) findFile(key string) (File, error) {
	from, typed := s.origin(key), s.String(key, "")
	// One letter is a Windows drive.
	if id, inside, named := strings.Cut(typed, ":"); named && len(id) > 1 && IDPattern.MatchString(id) && !strings.HasPrefix(inside, "/") {
		m := ModByID(s.Store.Mods(), Fold(id))
		if m == nil {
			return File{}, fmt.Errorf("the mod %q is not loaded", id)
		}
		from, typed = File{m, ManifestName}, inside
	}
	f, err := from.Beside(typed)
	if err == nil && s.Noted != nil {
		s.Noted(Reference{Key: key, Typed: s.String(key, ""), From: s.origin(key).String(), File: f})
	}
	return f, err
}

// ReadOnce returns what decode makes of the file that key names, keeping it for the next that asks
// for the same use of it. It is the zero value if the key is not set or a problem was noted.
func ReadOnce[T any](s *Source, key, use string, decode func(File) (T, error)) (value T) {
	f, ok := s.File(key)
	if !ok {
		return value
	}
	// Each opening of a folder is a mod of its own.
	value, err := once(s.Store, assetKey{folder: use, name: Fold(f.Path), mod: f.Mod}, func() (T, error) { return decode(f) })
	s.Check(key, err)
	return value
}

// Over returns a source for another asset's file, with some keys of this table in place of its own.
// What is wrong in it is reported with this one. The other source must not be used afterwards.
func (s *Source) Over(other *Source, keys []string) *Source {
	table := s.Clone(func(key string) bool { return slices.Contains(keys, key) })
	s.Adopt(table)
	table.Inherit(other.Table)
	merged := s.Within(table)
	merged.files = other.files
	maps.Copy(merged.files, s.files)
	return merged
}
