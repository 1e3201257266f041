package tomlfile

import "slices"

// Table is a document or one of its sections. One goroutine at a time may read each table.
type Table struct {
	report *report
	path   string // dotted, from the root
	place
	keys   []string // in the file's order
	values map[string]*value

	asked   []string
	offered [][]string // keys that could have been used, for suggestions
	fields  []Field
	opened  bool // it was handed to a reader
	listed  bool // its keys are names of the writer's choosing
	skipped bool
}

func (t *Table) set(key string, v *value) {
	if t.values == nil {
		t.values = map[string]*value{}
	}
	if t.values[key] == nil {
		t.keys = append(t.keys, key)
	}
	t.values[key] = v
}

func (t *Table) name(key string) string {
	if t.path == "" || key == "" {
		return t.path + key
	}
	return t.path + "." + key
}

// get makes key known and returns its value, or nil.
func (t *Table) get(key string) *value {
	if !t.listed && !slices.Contains(t.asked, key) {
		t.asked = append(t.asked, key)
	}
	t.describe(Field{Key: key})
	return t.values[key]
}

// is reports whether v is set and of the wanted kind, noting a problem if it is of another.
func (t *Table) is(key string, v *value, want kind) bool {
	if v != nil && want == kindTable && v.kind == kindList && len(v.list) == 0 && v.line == 0 {
		return false // Lua's empty table is both, and counts as left out
	}
	if v != nil && v.kind != want {
		t.note(v.place, "%s: must be %s, not %s", t.name(key), want, v.kind)
	}
	return v != nil && v.kind == want
}

// items returns the list under key. A lone value counts as a list of one.
func (t *Table) items(key string) []*value {
	switch v := t.get(key); {
	case v == nil:
		return nil
	case v.kind == kindList:
		return v.list
	default:
		return []*value{v}
	}
}

// Has reports whether key is set.
func (t *Table) Has(key string) bool { return t.get(key) != nil }

// Uses reports whether any of some keys is set. It makes none known, but offers them in place of a misspelt one.
func (t *Table) Uses(keys []string) bool {
	t.offered = append(t.offered, keys)
	return t.sets(keys)
}

func (t *Table) sets(keys []string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return t.values[key] != nil })
}

// HasBool reports whether key is set to true or false.
func (t *Table) HasBool(key string) bool { return t.Has(key) && t.values[key].kind == kindBool }

// HasNumber reports whether key holds a number.
func (t *Table) HasNumber(key string) bool { return t.Has(key) && t.values[key].kind == kindNumber }

// HasTable reports whether key is set to a table.
func (t *Table) HasTable(key string) bool { return t.Has(key) && t.values[key].kind == kindTable }

// Require notes each of the keys that is not set, and reports whether all are.
func (t *Table) Require(keys ...string) bool {
	all := true
	for _, key := range keys {
		if !t.Has(key) {
			t.Errorf(key, "must be set")
			all = false
		}
	}
	return all
}

// Keys returns the keys in the file's order, for a table whose keys are names. None is then unknown.
func (t *Table) Keys() []string {
	t.listed = true
	return t.keys
}

// Skip stops the table's unread keys from being reported, for when a problem leaves their meaning open.
func (t *Table) Skip() { t.skipped = true }

// Where returns the file and line that set key or, if it is not set, that start the table.
func (t *Table) Where(key string) (file string, line int) {
	at := t.placeOf(key)
	return at.file, at.line
}

// Table returns the section under key; if there is none, an empty one.
func (t *Table) Table(key string) *Table {
	var table *Table
	if v := t.get(key); t.is(key, v, kindTable) {
		table, v.table.opened = v.table, true
	} else {
		table = &Table{report: t.report, path: t.name(key), place: t.placeOf(key)}
	}
	t.describe(Field{Key: key, Type: Section, Tables: []*Table{table}})
	return table
}

// Tables returns the [[sections]] under key.
func (t *Table) Tables(key string) []*Table {
	var tables []*Table
	for _, v := range t.items(key) {
		if t.is(key, v, kindTable) {
			v.table.opened = true
			tables = append(tables, v.table)
		}
	}
	t.describe(Field{Key: key, Type: Sections, Tables: tables})
	return tables
}

// TablesUpTo is [Table.Tables] for a list with a limit. It notes a problem if there are more, and leaves those out.
func (t *Table) TablesUpTo(key string, limit int) []*Table {
	tables := t.Tables(key)
	if len(tables) <= limit {
		return tables
	}
	t.note(tables[limit].place, "%s: there may be at most %d", t.name(key), limit)
	for _, extra := range tables[limit:] {
		extra.Skip()
	}
	return tables[:limit]
}

// Format checks the key "format", which must be set, against the newest that the caller reads.
func (t *Table) Format(newest int) int {
	const key = "format"
	if !t.Has(key) {
		t.Errorf(key, "must be set: start the file with format = %d", newest)
	}
	format := t.Int(key, newest, 1, Limit)
	if format > newest {
		t.Errorf(key, "%d needs a newer Cycad; this one reads up to format %d", format, newest)
		t.Skip()
	}
	return format
}
