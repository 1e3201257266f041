package mods

import (
	"cmp"
	"strings"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/formats/tomlfile"
)

// source is a table of an asset's file, with what it takes to follow the names and paths in it.
type source struct {
	*tomlfile.Table
	catalogue *Catalogue
	name      string          // of the asset, as mod:name
	entry     *entry          // nil for a level
	files     map[string]file // the asset's and those that it extends, by the name in messages
	generated *int            // the bytes that its tables have generated so far
	shaped    *asset.Terrain  // if set, it stands in for what a level's [terrain] would make
}

// within returns a source for another table of the same asset.
func (s *source) within(t *tomlfile.Table) *source {
	inner := *s
	inner.Table = t
	return &inner
}

// section returns the [table] under key, which is empty if there is none.
func (s *source) section(key string) *source { return s.within(s.Table.Table(key)) }

// sections returns the [[tables]] under key.
func (s *source) sections(key string) []*source {
	var sections []*source
	for _, t := range s.Tables(key) {
		sections = append(sections, s.within(t))
	}
	return sections
}

// origin returns the file in which key was typed.
func (s *source) origin(key string) file {
	name, _ := s.Where(key)
	return s.files[name]
}

// fullName adds to a name typed under key the mod in which it was typed, if it has none.
func (s *source) fullName(key, name string) string {
	if name = fold(strings.TrimSpace(name)); !strings.Contains(name, ":") {
		return cmp.Or(s.origin(key).mod.ID, baseID) + ":" + name
	}
	return name
}

// assetName returns the mod:name that key holds, or nothing if it is not set.
func (s *source) assetName(key string) string {
	if s.Has(key) {
		return s.fullName(key, s.String(key, ""))
	}
	return ""
}

// file returns the file whose path key holds: from the file in which it is typed or, as mod:path, from
// the top of a mod. It is false if the key is not set or a problem was noted.
func (s *source) file(key string) (file, bool) {
	if !s.Has(key) {
		return file{}, false
	}
	from, typed := s.origin(key), s.String(key, "")
	// One letter is a Windows drive.
	if id, inside, named := strings.Cut(typed, ":"); named && len(id) > 1 && idPattern.MatchString(id) && !strings.HasPrefix(inside, "/") {
		m := modByID(s.catalogue.Mods(), fold(id))
		if m == nil {
			s.Errorf(key, "the mod %q is not loaded", id)
			return file{}, false
		}
		from, typed = file{m, manifestName}, inside
	}
	f, err := from.beside(typed)
	return f, s.Check(key, err)
}

// readOnce returns what decode makes of the file that key names, keeping it for the next that asks
// for the same use of it. It is the zero value if the key is not set or a problem was noted.
func readOnce[T any](s *source, key, use string, decode func(file) (T, error)) (value T) {
	f, ok := s.file(key)
	if !ok {
		return value
	}
	// A file refers to no asset, so there can be no circle. Each opening of a folder is a mod of its own.
	e, first, _ := s.catalogue.claim(nil, assetKey{folder: use, name: fold(f.path), mod: f.mod})
	if first {
		e.value, e.err = decode(f)
		close(e.ready)
	}
	<-e.ready
	if s.Check(key, e.err) {
		value, _ = e.value.(T)
	}
	return value
}
