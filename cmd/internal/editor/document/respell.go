package document

import (
	"regexp"
	"slices"

	"github.com/cycad-engine/cycad/formats/tomlfile"
)

// Spelling is a text as it is typed under a key. Where the two are the same, it stands for the key itself too.
type Spelling struct{ Key, Text string }

// Spellings gives new texts for old.
type Spellings map[Spelling]string

// Respelled returns the entry with other texts in any of its tables, and all else as it is.
func (e *Entry) Respelled(spellings Spellings) *Entry {
	if len(spellings) == 0 {
		return e
	}
	patches := e.Table().respell(spellings)
	slices.SortFunc(patches, func(a, b patch) int { return b.start - a.start })
	next := *e
	next.table = nil
	for _, p := range patches {
		next.Text = next.Text[:p.start] + p.text + next.Text[p.end:]
	}
	for old, key := range spellings {
		if old.Key == old.Text && (e.Get(old.Key) != "" || e.Table().Tables(old.Key) != nil) {
			typed := regexp.MustCompile(`((?:^|[\r\n])[ \t]*(?:\[+[ \t]*` + regexp.QuoteMeta(e.Kind) + `[ \t]*\.[ \t]*)?)` + regexp.QuoteMeta(old.Key) + `([ \t]*[\].=])`)
			next.Text = typed.ReplaceAllString(next.Text, "${1}"+tomlfile.FormatKey(key)+"${2}")
		}
	}
	return &next
}

func (t *Table) respell(spellings Spellings) (patches []patch) {
	for _, key := range t.Keys() {
		places := []span{t.pairs[key].value}
		if t.Get(key).IsList() {
			places = (&scanner{t.text, places[0].start}).items()
		}
		for _, place := range places {
			if text, found := spellings[Spelling{key, Value(t.text[place.start:place.end]).Text()}]; found {
				patches = append(patches, patch{place, string(Text(text))})
			}
		}
	}
	for _, tables := range t.Children() {
		for _, inner := range tables {
			patches = append(patches, inner.respell(spellings)...)
		}
	}
	return patches
}
