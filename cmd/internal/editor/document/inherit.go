package document

import (
	"cmp"
	"maps"
	"slices"

	"github.com/cycad-engine/cycad/ecs/schema"
	"github.com/cycad-engine/cycad/formats/tomlfile"
)

// The keys by which an entry of the file names an inherited one, and says what becomes of it.
const nameKey, removeKey, replaceKey, unsetKey = "name", "remove", "replace", "unset"

// Inherited is an entry of the level that a document extends. A [table] has no name.
type Inherited struct {
	Kind, Name string
	Keys       schema.Document
}

// address is what an entry of the file and the inherited one that it changes have in common.
type address struct{ kind, name string }

func (e *Entry) address() address {
	if e.listed {
		return address{e.Kind, e.Get(nameKey).Text()}
	}
	return address{kind: e.Kind}
}

// inherited entries have ids below zero.
func (id ID) inherited() bool { return id < 0 }

// layer is an inherited entry, and what it comes to under the file's entry own. Merged is nil if that removes it.
type layer struct{ parent, own, merged *Entry }

// inheritance is what a document takes from the level that it extends.
type inheritance struct {
	order  []*layer
	layers map[ID]*layer
	// ids outlast a change of parent, so that the selection and the history do.
	ids      map[address]ID
	portable func(*Entry) (*Entry, error)
	// merged was made from the list mergedFrom.
	merged, mergedFrom []*Entry
}

// Inherit gives the document the entries of the level that it extends. Commands may change and remove those too,
// and the file gains the least that says so. Portable returns one with its names and paths as this file must type them.
func (d *Document) Inherit(parents []Inherited, portable func(*Entry) (*Entry, error)) {
	d.inheritance = inheritance{layers: map[ID]*layer{}, ids: d.ids, portable: portable}
	if d.ids == nil {
		d.ids = map[address]ID{}
	}
	for _, p := range parents {
		at := address{p.Kind, p.Name}
		if d.ids[at] == 0 {
			d.ids[at] = -d.newID()
		}
		keys := p.Keys
		if p.Name != "" {
			keys = overlay(schema.Document{{Key: nameKey, Value: p.Name}}, keys)
		}
		parent := &Entry{ID: d.ids[at], Kind: p.Kind, listed: p.Name != "", encoding: d.entries[0].encoding}
		parent.Text, parent.Parent = parent.textOf(keys), parent
		if d.layers[parent.ID] == nil { // of two with one name, only the first can be changed
			d.layers[parent.ID] = &layer{parent: parent, merged: parent}
			d.order = append(d.order, d.layers[parent.ID])
		}
	}
}

// Merged returns the level's entries: the top, those that are inherited as the file changes them, and then the file's others.
// Like [Document.Entries], the list and each entry stay the same until they are changed.
func (d *Document) Merged() []*Entry {
	if len(d.order) == 0 {
		return d.entries
	}
	if len(d.mergedFrom) == len(d.entries) && &d.mergedFrom[0] == &d.entries[0] {
		return d.merged
	}
	own, added := map[*layer]*Entry{}, make([]*Entry, 0, len(d.entries))
	for _, e := range d.entries[1:] {
		if l := d.layers[d.ids[e.address()]]; l != nil && own[l] == nil && e.listed == l.parent.listed && !e.stray {
			own[l] = e
		} else {
			added = append(added, e)
		}
	}
	merged := append(make([]*Entry, 0, 1+len(d.order)+len(added)), d.entries[0])
	for _, l := range d.order {
		if own[l] != l.own {
			l.own, l.merged = own[l], l.parent.under(own[l])
		}
		if l.merged != nil {
			merged = append(merged, l.merged)
		}
	}
	d.merged, d.mergedFrom = slices.Concat(merged, added), d.entries
	return d.merged
}

// under returns what an inherited entry comes to under one of the file's, which may be nil.
func (e *Entry) under(own *Entry) *Entry {
	if own == nil {
		return e
	}
	if own.Get(removeKey) == "true" {
		return nil
	}
	keys := e.Table().document()
	if own.Get(replaceKey) == "true" {
		keys = nil
	}
	keys = slices.DeleteFunc(overlay(keys, own.Table().document()), func(k schema.Entry) bool { return k.Key == removeKey || k.Key == replaceKey })
	return &Entry{ID: e.ID, Kind: e.Kind, Text: e.textOf(keys), Parent: e, Own: own, listed: e.listed, encoding: e.encoding}
}

// Source returns the text from which the level's reader makes the entry. For one that is inherited, that is only what the file says of it.
func (e *Entry) Source() *Entry {
	switch {
	case e.Parent == nil:
		return e
	case e.Own != nil:
		return e.Own
	}
	stub := &Entry{ID: e.ID, Kind: e.Kind, listed: e.listed, encoding: e.encoding}
	stub.Text = e.textOf(table(e.naming()))
	return stub
}

// naming returns the keys by which the file names an inherited entry.
func (e *Entry) naming() []Pair {
	if !e.listed {
		return nil
	}
	return []Pair{{nameKey, e.Get(nameKey)}}
}

// textOf returns the text of an entry of the same kind with other keys.
func (e *Entry) textOf(keys schema.Document) string {
	if e.listed {
		return string(tomlfile.Marshal(schema.Document{{Key: e.Kind, Value: []schema.Document{keys}}}))
	}
	// The comment keeps the header of a table that holds only tables.
	return string(tomlfile.Marshal(schema.Document{{Key: e.Kind, Value: append(schema.Document{{Value: tomlfile.Comment("")}}, keys...)}}))
}

// overlay returns some keys with others over them. Tables merge, lists do not, and "unset" takes keys away.
func overlay(keys, over schema.Document) schema.Document {
	unset, _ := over.Get(unsetKey).(tomlfile.Literal)
	gone := Value(unset).Texts()
	keys = slices.DeleteFunc(slices.Clone(keys), func(k schema.Entry) bool { return slices.Contains(gone, k.Key) })
	for _, entry := range over {
		i := slices.IndexFunc(keys, func(k schema.Entry) bool { return k.Key == entry.Key })
		if inner, isTable := entry.Value.(schema.Document); isTable {
			below, _ := keys.Get(entry.Key).(schema.Document)
			entry.Value = overlay(below, inner)
		}
		if i >= 0 {
			keys[i] = entry
		} else if entry.Key != unsetKey {
			keys = append(keys, entry)
		}
	}
	return keys
}

// document returns the table's keys and tables, with each value as it is typed.
func (t *Table) document() schema.Document {
	keys := schema.Document{}
	if t == nil {
		return keys
	}
	for _, key := range t.keys {
		if t.children[key] == nil {
			keys = append(keys, schema.Entry{Key: key, Value: tomlfile.Literal(t.Get(key))})
		}
	}
	for _, key := range slices.SortedFunc(maps.Keys(t.children), func(a, b string) int { return cmp.Compare(t.children[a][0].start, t.children[b][0].start) }) {
		var tables []schema.Document
		for _, inner := range t.children[key] {
			tables = append(tables, inner.document())
		}
		if t.children[key][0].listed {
			keys = append(keys, schema.Entry{Key: key, Value: tables})
		} else {
			keys = append(keys, schema.Entry{Key: key, Value: tables[0]})
		}
	}
	return keys
}

// Has reports whether a key has a value or a table.
func (t *Table) Has(key string) bool { return t.Get(key) != "" || t.Tables(key) != nil }
