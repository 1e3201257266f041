package tomlfile

import (
	"github.com/cycad-engine/cycad/ecs/schema"
)

// Resolve checks keys that are to be decoded later, over a value that is not yet known, and returns them with
// every name in full and every reference found. Required keys and rules that span keys are left until then.
// It changes the table's values to match.
func (d Decoder) Resolve(t *Table, s *schema.Struct) schema.Document {
	d.resolving = true
	d.table(t, s, s.New())
	return t.Document()
}

// resolved stores what a key has come to, for [Decoder.Resolve].
func (d Decoder) resolved(t *Table, key string, found any) {
	if typed := t.values[key]; d.resolving && typed != nil {
		v := t.valueOf(key, found)
		v.place = typed.place
		t.values[key] = v
	}
}

// Document returns the keys as they are typed. It is the inverse of [FromDocument], and makes none known.
func (t *Table) Document() schema.Document {
	document := make(schema.Document, len(t.keys))
	for i, key := range t.keys {
		document[i] = schema.Entry{Key: key, Value: t.values[key].plain()}
	}
	return document
}

func (v *value) plain() any {
	switch v.kind {
	case kindBool:
		return v.text == "true"
	case kindNumber:
		return v.number
	case kindTable:
		return v.table.Document()
	case kindReference:
		return v.reference
	case kindList:
		items := make([]any, len(v.list))
		for i, item := range v.list {
			items[i] = item.plain()
		}
		return items
	default:
		return v.text
	}
}
