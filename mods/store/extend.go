package store

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/formats/tomlfile"
)

const extendsKey = "extends"

// Lineage is what is left to know of the files that an asset extends, once they are merged.
type Lineage struct {
	// Ancestors are the assets that it extends, nearest first.
	Ancestors []string
	// Imported, if it has a Mod, is the level of another game that the first of the files extends.
	Imported File
	// Warnings say what is doubtful in how they were merged.
	Warnings []string
	// formats gives that of each file, by its name in messages.
	formats map[string]int
	// removed holds the entries that a file took away, changed those that one named again, and replaced the lists that one gave whole.
	removed  map[EntryName]bool
	changed  map[EntryName]bool
	replaced map[string]bool
	// had gives, for each file, the lists that it or an earlier one sets.
	had map[string][]string
	// counts gives how many entries each list has had, for numbering those without names.
	counts map[string]int
}

func newLineage() *Lineage {
	return &Lineage{
		formats: map[string]int{}, removed: map[EntryName]bool{}, changed: map[EntryName]bool{}, replaced: map[string]bool{},
		had: map[string][]string{}, counts: map[string]int{},
	}
}

func (l *Lineage) clone() *Lineage {
	twin := newLineage()
	twin.Imported, twin.formats, twin.replaced, twin.had = l.Imported, l.formats, l.replaced, l.had
	return twin
}

// Removed reports whether a file took away an entry that it inherited.
func (l *Lineage) Removed(list, name string) bool { return l.removed[EntryName{list, name}] }

// Changed reports whether a file has an entry with the name of one that it inherited.
func (l *Lineage) Changed(list, name string) bool { return l.changed[EntryName{list, name}] }

// Replaced reports whether a file gave a list whole, in place of the one that it would inherit.
func (l *Lineage) Replaced(list string) bool { return l.replaced[list] }

// Had reports whether a file, or one that it extends, sets a list.
func (l *Lineage) Had(list, file string) bool { return slices.Contains(l.had[file], list) }

// FormatOf returns the format of the file in which key, or else the table, was typed.
func (s *Source) FormatOf(key string) int {
	name, _ := s.Where(key)
	if format := s.Lineage.formats[name]; format > 0 {
		return format
	}
	return NewestFormat
}

// OpenSource parses a file and fills in what it lacks from the asset that its key "extends" names.
// An override that extends the asset it replaces gets the version before itself.
func (c *Store) OpenSource(f Folder, name string, top File) (*Source, error) {
	table, err := top.parse()
	if err != nil {
		return nil, err
	}
	return c.Extend(f, name, top, table)
}

// Extend is the second half of [Store.OpenSource], for a file that is already parsed.
func (c *Store) Extend(f Folder, name string, top File, table *tomlfile.Table) (*Source, error) {
	s := &Source{Table: table, Store: c, Name: name, files: map[string]File{top.String(): top}, Generated: new(int), Lineage: newLineage()}
	chain := []*Source{s}
	for child := s; child.Has(extendsKey); child = chain[len(chain)-1] {
		file, err := child.parentFile(f)
		if err == nil && f == LevelFolder && slices.Contains(importedEndings, Fold(path.Ext(file.Path))) {
			s.Lineage.Imported = file
			break
		}
		var parent *tomlfile.Table
		if err == nil {
			s.files[file.String()] = file
			parent, err = file.parse()
		}
		if !child.Check(extendsKey, err) {
			s.Skip()
			return nil, s.Err()
		}
		s.Lineage.Ancestors = append(s.Lineage.Ancestors, child.FullName(extendsKey, child.String(extendsKey, "")))
		s.Adopt(parent)
		chain = append(chain, s.Within(parent))
	}
	var merged *Source
	for _, child := range slices.Backward(chain) {
		child.over(merged, listsOf(f))
		merged = child
	}
	if len(chain) > 1 && !s.LimitTables(maxTables) {
		s.Skip()
		return nil, s.Err()
	}
	return s, nil
}

// importedEndings are those of the files of other games that a level can extend.
var importedEndings = []string{".scn", ".grf"}

// parentFile returns the file that the key "extends" names: by the name of its asset or, for a level, by its path.
func (s *Source) parentFile(f Folder) (File, error) {
	if ending := Fold(path.Ext(s.String(extendsKey, ""))); f == LevelFolder && (ending == ".toml" || slices.Contains(importedEndings, ending)) {
		file, err := s.findFile(extendsKey)
		if err == nil && s.files[file.String()].Mod != nil {
			err = fmt.Errorf("%s extends itself in a circle", file)
		}
		return file, err
	}
	name := s.AssetName(extendsKey)
	versions := s.Store.Versions(f, name)
	switch seen := slices.IndexFunc(versions, func(v File) bool { return s.files[v.String()] == v }); {
	case len(versions) == 0:
		return File{}, s.Store.missing(f, name)
	case seen == 0:
		return File{}, fmt.Errorf("%q extends itself in a circle", name)
	case seen > 0:
		return versions[seen-1], nil
	}
	return versions[len(versions)-1], nil
}

// over merges a file over all that it extends. The parent is nil for the first file.
func (s *Source) over(parent *Source, lists []string) {
	file, _ := s.Where("")
	if s.Sets("format") {
		s.Lineage.formats[file] = s.Int("format", NewestFormat, 1, tomlfile.Limit)
	}
	s.Lineage.had[file] = slices.DeleteFunc(slices.Clone(lists), func(list string) bool { return !s.Sets(list) && (parent == nil || !parent.Sets(list)) })
	if parent == nil && s.Lineage.Imported.Mod == nil {
		return
	}
	whole := s.wholeLists(parent, lists)
	for _, list := range lists {
		if slices.Contains(whole, list) {
			s.Lineage.replaced[list] = true
			delete(s.Lineage.counts, list)
			if parent != nil {
				table, key := holderOf(parent.Table, list)
				table.Delete(key)
			}
		} else if parent != nil {
			s.mergeList(parent, list)
		}
	}
	if parent != nil {
		s.warn(s.Inherit(parent.Table)...)
	}
	s.Delete(tomlfile.UnsetKey)
}

// wholeLists returns the lists of which a file inherits nothing. This is the migration of format 1,
// which is read as if its key "replace" named every list that it has.
func (s *Source) wholeLists(parent *Source, lists []string) (whole []string) {
	if s.FormatOf("") > 1 && len(lists) > 0 {
		defer s.Delete(ReplaceKey)
		for _, typed := range s.Strings(ReplaceKey) {
			whole = append(whole, Fold(typed))
			if !slices.Contains(lists, Fold(typed)) {
				s.Errorf(ReplaceKey, "there is no list %q%s", typed, tomlfile.Suggest(typed, lists))
			}
		}
		return whole
	}
	for _, list := range lists {
		table, key := holderOf(s.Table, list)
		if !table.Sets(key) {
			continue
		}
		whole = append(whole, list)
		if parent == nil || len(entriesOf(s.Table, list)) == 0 {
			continue
		}
		if lost := len(entriesOf(parent.Table, list)); lost > 0 {
			file, line := table.Where(key)
			s.warn(tomlfile.Problem{File: file, Line: line, Message: fmt.Sprintf(
				"in format 1 this takes the place of the %d inherited [[%s]]; with format = 2 it adds to them", lost, list)})
		}
	}
	return whole
}

func (s *Source) warn(remarks ...tomlfile.Problem) {
	for _, remark := range remarks {
		s.Lineage.Warnings = append(s.Lineage.Warnings, remark.String())
	}
}

// IsOwn reports whether a key was typed in a file of the asset itself or in an override of it, and not in another that it extends.
func (s *Source) IsOwn(key string) bool {
	_, short, _ := strings.Cut(s.Name, ":")
	return strings.HasSuffix(Fold(s.origin(key).Path), "/"+short+".toml")
}
