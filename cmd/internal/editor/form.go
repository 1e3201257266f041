package editor

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/cmd/internal/editor/document"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods/store"
)

// manyFields is the number of keys above which a table's less usual ones are folded away. A component's first
// leadingFields show in any case, since it declares its most important first.
const manyFields, leadingFields = 7, 3

var (
	// hiddenKeys are not for typing, and commonKeys are shown even when they are not set.
	hiddenKeys = []string{"format", "extends", "replace", "unset", patchKey, kindSculpt}
	commonKeys = []string{"name", "position", "heading", "scale", "when", "who", "radius", "size", "times", "action", "target", "generator", "slope", "kind", "width", "depth", "to"}
	// subjectKeys say what one table of a list, such as an action, is about. They too are always shown.
	subjectKeys = []string{"prefab", "species"}
	// leadingKeys come before an entry's others.
	leadingKeys = []string{"name", "prefab", "species", "generator", "when", "object", "position", pointsKey, "heading", "scale"}
	// leadingTables come before a thing's other tables, and are open until they are folded.
	leadingTables = []string{patrolKey, "guard", "mind", "gun"}
	// nouns name the tables of lists whose keys would not.
	nouns = map[string]string{"do": "action", "also": "condition", "ground": "ground layer", kindScatter: "scatter rule"}
	// variantKeys give, for a list, the key that decides what else each of its tables can have.
	variantKeys = map[string]string{"do": "action", "also": "when"}
)

// Form returns the title and the rows of the selection's properties or, with none, of the level's.
// They are whatever the level's reader asks for.
func (in *Inspector) Form() (title string, rows []Row) { return in.form(false) }

// AllRows returns the rows of the form that set or add something, those that are folded away too.
func (in *Inspector) AllRows() []Row {
	_, rows := in.form(true)
	return slices.DeleteFunc(rows, func(r Row) bool { return r.Kind != FieldRow && r.Kind != AddRow })
}

func (in *Inspector) form(unfolded bool) (title string, rows []Row) {
	f := formBuilder{Inspector: in, unfolded: unfolded}
	if len(in.selection.ids) == 0 {
		f.level()
		return "Level", f.rows
	}
	entry := in.scene.byID[in.selection.ids[0]].entry
	f.table(in.scene.describe(entry.Source()), entry.Table(), target{entry: entry.ID, kind: entry.Kind}, 0, true)
	if len(in.selection.ids) == 1 {
		if name := in.scene.byID[entry.ID].name; wholeOf(name) != name && entry.Parent == nil {
			f.rows = slices.DeleteFunc(f.rows, func(r Row) bool { return r.Key == store.RemoveKey && len(r.path) == 0 })
			field := tomlfile.Field{Key: store.RemoveKey, Type: tomlfile.Boolean, Default: "false", Help: "Leaves the part out of this copy."}
			f.rows = slices.Insert(f.rows, min(1, len(f.rows)), Row{Label: field.Key, Field: field, Value: string(entry.Get(field.Key)), target: target{entry: entry.ID, kind: entry.Kind}})
		}
		if parts := in.scene.byID[entry.ID].partEntries(); parts != nil {
			choices := slices.Sorted(maps.Keys(parts))
			f.rows = append(f.rows, Row{Kind: AddRow, Label: "change to a part", Field: tomlfile.Field{Key: partsKey, Choices: choices}, target: target{entry: entry.ID}})
		}
		return entry.Kind, f.rows
	}
	peers := in.selection.peers()
	f.rows = slices.DeleteFunc(f.rows, func(r Row) bool { return r.listed || r.Key == "name" || r.Kind > HeadingRow })
	for i, row := range f.rows {
		if row.Kind == FieldRow && slices.ContainsFunc(peers, func(id document.ID) bool {
			return in.scene.byID[id].entry.Table().At(row.path).Get(row.Key) != entry.Table().At(row.path).Get(row.Key)
		}) {
			f.rows[i].Value, f.rows[i].Mixed = "", true
		}
	}
	return fmt.Sprintf("%s × %d", entry.Kind, len(peers)), f.rows
}

// describe returns an entry's own table as the reader saw it, or nil if the reader knows no such table.
func (s *scene) describe(entry *document.Entry) *tomlfile.Table {
	text := entry.Text
	if entry.Kind == document.Top {
		_, text = entry.Separate(parentKeys...)
	} else if name := entry.Get("name").Text(); wholeOf(name) != name { // a part is read after its whole
		if whole := s.first(kindObject, func(it *item) bool { return it.name == wholeOf(name) }); whole != nil {
			text = whole.entry.Source().Text + "\n" + text
		}
	}
	_, top, err := s.draft.Describe([]byte(text))
	if err != nil || entry.Kind == document.Top {
		return top
	}
	return within(top, document.Path{{Key: entry.Kind, Index: max(0, len(fieldOf(top, entry.Kind).Tables)-1)}})
}

// within follows a path through the tables that a reader asked for.
func within(t *tomlfile.Table, path document.Path) *tomlfile.Table {
	for _, step := range path {
		tables := fieldOf(t, step.Key).Tables
		if step.Index >= len(tables) {
			return nil
		}
		t = tables[step.Index]
	}
	return t
}

// fieldOf returns what a reader asked of a key. Its own Key is empty if the reader did not.
func fieldOf(t *tomlfile.Table, key string) tomlfile.Field {
	if t != nil {
		for _, field := range t.Fields() {
			if field.Key == key {
				return field
			}
		}
	}
	return tomlfile.Field{}
}

// formBuilder builds a form.
type formBuilder struct {
	*Inspector
	unfolded bool
	rows     []Row
}

// heading adds one, and reports whether the rows under it are to show.
func (f *formBuilder) heading(kind RowKind, label string, at target, depth int, open bool) bool {
	fold := fmt.Sprint(at.kind, at.path, kind == ItemRow, label == more)
	if folded, clicked := f.folded[fold]; clicked {
		open = !folded
	}
	open = open || f.unfolded
	f.rows = append(f.rows, Row{Kind: kind, Label: label, Depth: depth, Folded: !open, target: at, fold: fold})
	return open
}

const more = "more"

// level adds the keys at the top of the file, each [table], and a way to add each [[table]].
func (f *formBuilder) level() {
	entries := f.scene.entries
	singles := slices.DeleteFunc(slices.Clone(entries[1:]), func(e *document.Entry) bool { return !e.Single() })
	_, text := entries[0].Separate(parentKeys...)
	for _, single := range singles {
		text += "\n" + single.Source().Text
	}
	_, top, err := f.scene.draft.Describe([]byte(text))
	if err != nil {
		return
	}
	f.fields(top, entries[0].Table(), target{entry: entries[0].ID}, 0, false)
	inherited := f.scene.draft.InheritedKeys()
	for i, row := range f.rows {
		if value := inherited.Get(row.Key); value != nil {
			f.rows[i].Default = display(document.Value(tomlfile.FormatValue(value)), false)
		}
	}
	for _, field := range top.Fields() {
		if field.Type != tomlfile.Section || len(field.Tables[0].Fields()) == 0 {
			continue
		}
		at, stored := target{kind: field.Key, ofLevel: true}, (*document.Table)(nil)
		if i := slices.IndexFunc(singles, func(e *document.Entry) bool { return e.Kind == field.Key }); i >= 0 {
			at.entry, stored = singles[i].ID, singles[i].Table()
		} else if inline := entries[0].Table().Tables(field.Key); inline != nil {
			at, stored = target{entry: entries[0].ID}.into(field.Key, 0), inline[0]
		}
		if f.heading(HeadingRow, field.Key, at, 0, field.Key == kindTerrain) {
			f.table(field.Tables[0], stored, at, 1, true)
		}
	}
	for _, field := range top.Fields() {
		if field.Type == tomlfile.Sections && slices.Contains(addableLists, field.Key) {
			f.rows = append(f.rows, Row{Kind: AddRow, Label: cmp.Or(nouns[field.Key], field.Key), Field: field})
		}
	}
}

// table adds the rows of a table and of those within it. With foldRare, the less common go under a heading.
func (f *formBuilder) table(read *tomlfile.Table, stored *document.Table, at target, depth int, foldRare bool) {
	if read == nil {
		read = &tomlfile.Table{}
	}
	rare := f.fields(read, stored, at, depth, foldRare && len(read.Fields()) > manyFields && !read.Named())
	var rareTables []tomlfile.Field
	if read.Named() {
		f.rows = append(f.rows, Row{Kind: AddRow, Label: "key", Depth: depth, Field: tomlfile.Field{Default: "name = value", Help: "Type a name and its value, as in hunger = 1."}, target: at})
	}
	fields := slices.Clone(read.Fields())
	sortLeading(fields, leadingTables)
	for _, field := range fields {
		switch {
		case field.Type < tomlfile.Section || slices.Contains(hiddenKeys, field.Key):
		case foldRare && stored.Tables(field.Key) == nil && field.Key != "do" && !hasComponent(field, stored) && !hasEntries(field):
			rareTables = append(rareTables, field)
		default:
			f.inner(field, stored, at, depth)
		}
	}
	if len(rare)+len(rareTables) > 0 && f.heading(HeadingRow, more, at, depth, false) {
		f.rows = append(f.rows, rare...)
		for _, field := range rareTables {
			f.inner(field, stored, at, depth)
		}
	}
}

// sortLeading puts first, in their order, the fields that have some keys.
func sortLeading(fields []tomlfile.Field, keys []string) {
	rank := func(f tomlfile.Field) int { return (slices.Index(keys, f.Key) + len(keys) + 1) % (len(keys) + 1) }
	slices.SortStableFunc(fields, func(a, b tomlfile.Field) int { return rank(a) - rank(b) })
}

// hasEntries reports whether a field is a table of names, such as a mind's drives, that has some.
func hasEntries(field tomlfile.Field) bool {
	return field.Type == tomlfile.Section && field.Tables[0].Named() && len(field.Tables[0].Fields()) > 0
}

// isEssential reports whether a key shows even when it is not set: it is common or required, or the prefab gives it a value of its own.
func isEssential(field tomlfile.Field) bool {
	d := field.Declared
	switch {
	case slices.Contains(commonKeys, field.Key), d != nil && d.Required:
		return true
	case d == nil, field.Default == d.Default, strings.Trim(field.Default, "0, ") == "":
		return false
	case field.Type == tomlfile.Boolean:
		return field.Default == "true" != d.Inverse
	}
	return len(field.Choices) == 0 || field.Default != field.Choices[0]
}

// hasDefault reports whether a field's default is a value, and not a zero that stands for the key's being left out.
func hasDefault(field tomlfile.Field, stored *document.Table) bool {
	if field.Key == "position" && stored.Has(pointsKey) {
		return false
	}
	return field.Default != "0" || field.Declared == nil || field.Declared.Min <= 0
}

// fields adds the keys that hold plain values. With commonOnly, it returns the rows of other unset keys instead of adding them.
func (f *formBuilder) fields(read *tomlfile.Table, stored *document.Table, at target, depth int, commonOnly bool) (rare []Row) {
	fields := slices.Clone(read.Fields())
	for _, key := range stored.Keys() {
		if fieldOf(read, key).Key == "" {
			fields = append(fields, tomlfile.Field{Key: key}) // a mistake, which can then be cleared
		}
	}
	if len(at.path) == 0 {
		sortLeading(fields, leadingKeys)
	}
	for i, field := range fields {
		if field.Type >= tomlfile.Section || len(at.path) == 0 && slices.Contains(hiddenKeys, field.Key) || stored.Tables(field.Key) != nil {
			continue
		}
		if !hasDefault(field, stored) {
			field.Default = ""
		}
		value := stored.Get(field.Key)
		row := Row{Label: field.Key, Depth: depth, Field: field, Value: display(value, field.Type == tomlfile.Strings), target: at}
		essential := isEssential(field) || at.listed && slices.Contains(subjectKeys, field.Key)
		if commonOnly && value == "" && !essential && (i >= leadingFields || len(at.path) == 0 || at.listed) {
			rare = append(rare, row)
		} else {
			f.rows = append(f.rows, row)
		}
	}
	return rare
}

// inner adds the table, or the list of them, under a key.
func (f *formBuilder) inner(field tomlfile.Field, stored *document.Table, at target, depth int) {
	noun := cmp.Or(nouns[field.Key], field.Key)
	tables := field.Tables
	if field.Type == tomlfile.Sections { // those before the entry's own are inherited
		tables = tables[max(0, len(tables)-len(stored.Tables(field.Key))):]
	}
	for i, read := range tables {
		own, inside := stored.At(document.Path{{Key: field.Key, Index: i}}), at.into(field.Key, i)
		kind, label := HeadingRow, noun
		if field.Type == tomlfile.Sections {
			kind, label, inside.listed = ItemRow, fmt.Sprintf("%s %d", noun, i+1), true
		} else if own == nil && len(read.Fields()) == 0 && !field.Switchable && !read.Named() {
			continue
		}
		open := f.heading(kind, label, inside, depth, own != nil || hasComponent(field, stored) && slices.Contains(leadingTables, field.Key) || hasEntries(field))
		heading := &f.rows[len(f.rows)-1]
		heading.Declared, heading.Field.Help = field.Declared, field.Help
		if open && field.Switchable {
			f.rows = append(f.rows, switchRow(field, stored, at, depth+1))
			open = hasComponent(field, stored)
		}
		if open {
			f.table(read, own, inside, depth+1, true)
		}
	}
	if field.Type == tomlfile.Sections {
		field.Choices = f.variantsOf(at.kind, field.Key)
		f.rows = append(f.rows, Row{Kind: AddRow, Label: noun, Depth: depth, Field: field, target: at})
	}
}

// switchValue returns "true" or "false" if an entry itself gives or takes away a component, and otherwise nothing.
func switchValue(field tomlfile.Field, stored *document.Table) string {
	if stored.Tables(field.Key) != nil {
		return "true"
	}
	return string(stored.Get(field.Key))
}

// hasComponent reports whether a field is a component that an entry has, by its own keys or by its prefab.
func hasComponent(field tomlfile.Field, stored *document.Table) bool {
	return field.Switchable && cmp.Or(switchValue(field, stored), field.Default) == "true"
}

// switchRow returns the check box that adds and removes a component.
func switchRow(field tomlfile.Field, stored *document.Table, at target, depth int) Row {
	field.Type, field.Tables = tomlfile.Boolean, nil
	return Row{Label: "enabled", Depth: depth, Field: field, Value: switchValue(field, stored), target: at}
}

// variantsOf returns the choices for the variant key of a list, or nil if it has none.
func (in *Inspector) variantsOf(kind, key string) []string {
	if variantKeys[key] == "" {
		return nil
	}
	probe := &document.Entry{Kind: kind, Text: fmt.Sprintf("[[%s]]\n[[%[1]s.%s]]", kind, key)}
	return fieldOf(within(in.scene.describe(probe), document.Path{{Key: key}}), variantKeys[key]).Choices
}

// Fold shows or hides the rows under a heading.
func (in *Inspector) Fold(row Row) {
	in.folded[row.fold] = !row.Folded
	in.version++
}
