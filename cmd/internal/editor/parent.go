package editor

import (
	"errors"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/cmd/internal/editor/document"
	"github.com/cycad-engine/cycad/mods/levels"
	"github.com/cycad-engine/cycad/mods/store"
)

// parentKeys are those at the top of a file that say what it inherits.
var parentKeys = []string{"extends", "replace", "unset"}

// syncParent gives the document the entries of the level that it extends, if what it says of that has changed.
func (s *scene) syncParent(d *document.Document) {
	own, text := d.Entries(), ""
	if top := own[0]; top.Get("extends") != "" {
		text, _ = top.Separate(parentKeys...)
		if isFormat1(top) {
			text += "\n" + document.Lines(document.Pair{Key: "replace", Value: listsIn(own)})
		}
		text = "format = 2\n" + text
	}
	if s.own != nil && text == s.parentText {
		return
	}
	s.reset(s.plain)
	s.parentText, s.reserved = text, map[string]bool{}
	s.draft, _ = s.plain.Over([]byte(text)) // the checker says what is wrong
	var parents []document.Inherited
	for _, p := range s.draft.Inherited() {
		if !strings.Contains(p.List, ".") {
			parents, s.reserved[p.Name] = append(parents, document.Inherited{Kind: p.List, Name: p.Name, Keys: p.Keys}), p.Name != ""
		}
	}
	d.Inherit(parents, func(entry *document.Entry) (*document.Entry, error) {
		if s.extendsOriginal() {
			return nil, errors.New("the actions of the original game's own triggers cannot be changed one by one; add a trigger that waits for this one to fire")
		}
		return s.portable(entry), nil
	})
}

func isFormat1(top *document.Entry) bool { return top.Get("format").Number(0) == 1 }

// listsIn returns the names of the lists that some entries have, or nothing.
func listsIn(own []*document.Entry) document.Value {
	var names []document.Value
	for _, list := range store.LevelLists {
		kind, inner, nested := strings.Cut(list, ".")
		if slices.ContainsFunc(own, func(e *document.Entry) bool {
			if e.Kind == document.Top {
				return !nested && e.Table().Has(kind) || nested && e.Table().At(document.Path{{Key: kind}}).Has(inner)
			}
			return e.Kind == kind && (!nested || e.Table().Has(inner))
		}) {
			names = append(names, document.Text(list))
		}
	}
	if names == nil {
		return ""
	}
	return document.List(names...)
}

// upgrade makes a level that extends another in format 1 say the same in format 2. Otherwise its first entry of a kind
// would take the place of all that it inherits.
func (s *scene) upgrade(edit *document.Edit) {
	top := s.own[0]
	if top.Get("extends") == "" || !isFormat1(top) {
		return
	}
	edit.Set(top.ID, nil, "format", "2")
	edit.Set(top.ID, nil, "replace", listsIn(s.own))
	s.keepFromSwimming(edit)
	for _, it := range s.items {
		if it.entry.Kind == kindRow && it.entry.Parent == nil && edit.Entry(it.entry.ID) != nil {
			s.keepRowAsMade(edit, it)
		}
	}
}

// keepFromSwimming writes out what format 1 takes for granted, unless the level is one in which the player swims.
func (s *scene) keepFromSwimming(edit *document.Edit) {
	const key, no = "swim", "false"
	if level, _ := s.plain.Level(document.Join(s.own), s.base, nil); level == nil || !level.Start.NoSwim {
		return
	}
	switch top, player := s.own[0], s.first(kindPlayer, nil); {
	case top.Table().Has(kindPlayer):
		edit.Set(top.ID, document.Path{{Key: kindPlayer}}, key, no)
	case player != nil:
		edit.Set(player.entry.ID, nil, key, no)
	default:
		edit.AddSingle(kindPlayer, document.Pair{Key: key, Value: no})
	}
}

// keepRowAsMade writes out how format 1 lays a row that has a spacing: with each piece's X along the line, and its origin on the ground.
func (s *scene) keepRowAsMade(edit *document.Edit, row *item) {
	piece, entry := s.pieceOf(row).object.Prefab, row.entry
	if entry.Get("spacing") == "" || piece.UsualScale != 0 {
		return
	}
	if _, heading := levels.Span(piece); heading != 0 && entry.Get("heading") == "" {
		edit.Set(entry.ID, nil, "heading", "0")
	}
	if lift := levels.RowLift(piece) * entry.Get("scale").Number(1); lift != 0 {
		edit.Set(entry.ID, nil, "sink", document.Number(entry.Get("sink").Number(0)+lift))
	}
}
