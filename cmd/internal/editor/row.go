package editor

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/cycad-engine/cycad/cmd/internal/editor/document"
	"github.com/cycad-engine/cycad/formats/tomlfile"
)

// RowKind is what a row of a form is for.
type RowKind uint8

// The kinds of row. An item is one table of a list, such as an action, and can be moved and removed.
const (
	FieldRow RowKind = iota
	HeadingRow
	ItemRow
	AddRow
)

// Row is one line of a form.
type Row struct {
	Kind  RowKind
	Label string
	Depth int
	tomlfile.Field
	// Value is as it is shown and typed. It is empty if the key is not set, or if the selection is Mixed.
	Value string
	Mixed bool
	// Folded says that the rows under a heading are left out.
	Folded bool

	target
	fold string
}

// Unit returns that of the row's numbers, if its key is declared with one.
func (r Row) Unit() string {
	if r.Declared == nil {
		return ""
	}
	return r.Declared.Unit
}

// FullLabel names a row apart from its form, as in "mind.sight", "action 2.target" or "Add action".
func (r Row) FullLabel() string {
	var words []string
	if r.ofLevel {
		words = append(words, r.kind)
	}
	for _, step := range r.path {
		word := step.Key
		if noun := nouns[word]; noun != "" || step.Index > 0 {
			word = fmt.Sprint(cmp.Or(noun, word), " ", step.Index+1)
		}
		words = append(words, word)
	}
	switch {
	case r.Kind == FieldRow:
		return strings.Join(append(words, r.Key), ".")
	case len(words) > 0:
		return "Add " + r.Label + " to " + strings.Join(words, ".")
	}
	return "Add " + r.Label
}

// Help says what the row's key means and takes, with its unit and range, if it is declared.
func (r Row) Help() string {
	switch d := r.Declared; {
	case d == nil:
		return r.Field.Help
	case r.Kind != FieldRow || r.Choices != nil || r.Type == tomlfile.Boolean: // the row itself shows what it takes
		return d.Help
	default:
		return strings.TrimSpace(fmt.Sprintf("%s (%s)", d.Help, d.Takes()))
	}
}

// target is a table of an entry. The entry is 0 for a [kind] that the level lacks so far.
type target struct {
	entry document.ID
	kind  string
	path  document.Path
	// listed says that the path leads through a list.
	listed bool
	// ofLevel marks a [table] in the form of the level.
	ofLevel bool
}

func (t target) into(key string, index int) target {
	return target{t.entry, t.kind, t.path.Into(key, index), t.listed, t.ofLevel}
}
