package tomlfile

import (
	"strconv"

	"golang.org/x/text/unicode/norm"

	"github.com/cycad-engine/cycad/ecs/schema"
)

// FromDocument makes a table of values that were not typed in a file, such as a Lua table's, so that the
// same readers serve both. Its problems have the given name for their file, and no line.
func FromDocument(name string, document schema.Document) *Table {
	return (&Table{report: new(report), place: place{file: name}}).fill(document)
}

func (t *Table) fill(document schema.Document) *Table {
	for _, entry := range document {
		key := norm.NFC.String(entry.Key)
		t.set(key, t.valueOf(key, entry.Value))
	}
	return t
}

func (t *Table) valueOf(key string, given any) *value {
	v := &value{place: t.place}
	switch given := given.(type) {
	case bool:
		v.kind, v.text = kindBool, strconv.FormatBool(given)
	case float64:
		v.kind, v.number, v.text = kindNumber, given, strconv.FormatFloat(given, 'g', -1, 64)
	case string:
		v.kind, v.text = kindText, given
	case schema.Document:
		v.kind, v.table = kindTable, (&Table{report: t.report, path: t.name(key), place: t.place}).fill(given)
	case []schema.Document:
		v.kind = kindList
		for _, item := range given {
			v.list = append(v.list, t.valueOf(key, item))
		}
	case []any:
		v.kind = kindList
		for _, item := range given {
			v.list = append(v.list, t.valueOf(key, item))
		}
	default:
		v.kind, v.reference = kindReference, given
	}
	return v
}

// Items returns the texts and references under key, which may be one or a list. A text is a string,
// and a reference is what [FromDocument] was given. Anything else is noted as a problem.
func (t *Table) Items(key string) (items []any) {
	for _, v := range t.items(key) {
		if v.kind == kindReference {
			items = append(items, v.reference)
		} else if t.is(key, v, kindText) {
			items = append(items, norm.NFC.String(v.text))
		}
	}
	return items
}
