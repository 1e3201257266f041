package tomlfile

import (
	"fmt"
	"slices"

	"github.com/cycad-engine/cycad/ecs/schema"
)

// UnsetKey lists, in a table that is merged over another, the keys that it does not take from that one.
const UnsetKey = "unset"

// Adopt makes a table of another document report its problems, those so far included, with t's.
func (t *Table) Adopt(other *Table) {
	if other.report != t.report {
		t.report.add(other.report.problems...)
		other.reportTo(t.report)
	}
}

func (t *Table) reportTo(r *report) {
	t.report = r
	for _, v := range t.values {
		for _, item := range append([]*value{v}, v.list...) {
			if item.table != nil {
				item.table.reportTo(r)
			}
		}
	}
}

// Inherit takes from a parent each key that t lacks, but those that it lists under [UnsetKey]. Tables are merged;
// lists are not. It returns a remark on each listed key that the parent lacks. The parent must not be used afterwards.
func (t *Table) Inherit(parent *Table) (remarks []Problem) {
	t.Adopt(parent)
	var unset []string
	if t.values[UnsetKey] != nil {
		unset = t.Strings(UnsetKey)
	}
	for _, key := range unset {
		if at := t.placeOf(UnsetKey); parent.values[key] == nil {
			message := fmt.Sprintf("%s: no key %q is inherited%s", t.name(UnsetKey), key, Suggest(key, parent.keys))
			remarks = append(remarks, Problem{at.file, at.line, message})
		}
		parent.Delete(key)
	}
	for _, key := range parent.keys {
		switch own, inherited := t.values[key], parent.values[key]; {
		case own == nil:
			t.set(key, inherited)
		case own.kind == kindTable && inherited.kind == kindTable:
			remarks = append(remarks, own.table.Inherit(inherited.table)...)
			own.table.Delete(UnsetKey)
		}
	}
	return remarks
}

// InheritDocument is [Table.Inherit] for keys that were not typed. They count as set on the line that starts t.
func (t *Table) InheritDocument(document schema.Document) {
	t.Inherit((&Table{report: t.report, path: t.path, place: t.place}).fill(document))
}

// Sets reports whether key is set, without making it known.
func (t *Table) Sets(key string) bool { return t.values[key] != nil }

// SetsAny reports whether any key that is set passes a test.
func (t *Table) SetsAny(test func(key string) bool) bool { return slices.ContainsFunc(t.keys, test) }

// Set gives a key a value such as a [schema.Entry] holds, as if it were typed on the line that starts the table.
func (t *Table) Set(key string, given any) { t.set(key, t.valueOf(key, given)) }

// SetTables makes some tables of the same document the [[sections]] under key.
func (t *Table) SetTables(key string, tables []*Table) {
	list := &value{place: t.placeOf(key), kind: kindList}
	for _, table := range tables {
		list.list = append(list.list, &value{place: table.place, kind: kindTable, table: table})
	}
	t.set(key, list)
}

// Delete takes a key away.
func (t *Table) Delete(key string) {
	if t.values[key] != nil {
		delete(t.values, key)
		t.keys = slices.DeleteFunc(slices.Clone(t.keys), func(other string) bool { return other == key })
	}
}

// Clone returns an unread copy that is a document of its own, with only the keys that pass a test, which may be nil.
// It does not count as reading t, so any number of goroutines may call it.
func (t *Table) Clone(keep func(key string) bool) *Table { return t.clone(new(report), keep) }

func (t *Table) clone(r *report, keep func(key string) bool) *Table {
	twin := &Table{report: r, path: t.path, place: t.place}
	for _, key := range t.keys {
		if keep == nil || keep(key) {
			twin.set(key, t.values[key].clone(r))
		}
	}
	return twin
}

func (v *value) clone(r *report) *value {
	twin := *v
	if v.table != nil {
		twin.table = v.table.clone(r, nil)
	}
	twin.list = make([]*value, len(v.list))
	for i, item := range v.list {
		twin.list[i] = item.clone(r)
	}
	return &twin
}
