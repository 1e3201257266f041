package editor

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/cmd/internal/editor/document"
)

// Group is the entries of one kind in the outline.
type Group struct {
	// Kind is their kind or, if they are a group that the user made, its name.
	Kind  string
	Made  bool
	Lines []Line
}

// Line is one entry of the outline.
type Line struct {
	ID document.ID
	// Name is the entry's own or, without one, its Detail or kind. Detail is its prefab, species or the like.
	Name, Detail string
}

// kindOrder lists the kinds that come first in the outline.
var kindOrder = []string{kindPlayer, kindTrigger, kindCreature, kindObject}

// Outline returns the entries that match a query, by group and then by kind. Those that make up the level's own form are left out.
func (e *Editor) Outline(query string) []Group {
	groups := make([]Group, len(kindOrder))
	for i, kind := range kindOrder {
		groups[i].Kind = kind
	}
	for _, it := range e.scene.items {
		kind := it.entry.Kind
		if kind == kindSculpt || kind == document.Top || kind == document.Comments || it.entry.Single() && kind != kindPlayer {
			continue
		}
		line := it.line
		if query != "" && !Matches(line.Name+" "+line.Detail+" "+kind+" "+it.group, query) {
			continue
		}
		heading, made := cmp.Or(it.group, kind), it.group != ""
		i := slices.IndexFunc(groups, func(g Group) bool { return g.Kind == heading && g.Made == made })
		if i < 0 {
			i, groups = len(groups), append(groups, Group{Kind: heading, Made: made})
		}
		groups[i].Lines = append(groups[i].Lines, line)
	}
	rank := func(g Group) int {
		if g.Made {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(groups, func(a, b Group) int { return rank(a) - rank(b) })
	return slices.DeleteFunc(groups, func(g Group) bool { return len(g.Lines) == 0 })
}

func (it *item) outlined() Line {
	detail := ""
	for _, key := range [...]string{"model", "prefab", "species", "generator", "texture", "when", "object"} {
		if value := it.entry.Get(key); value != "" {
			detail = strings.Join(value.Texts(), ", ")
			break
		}
	}
	if it.name == "" {
		return Line{ID: it.entry.ID, Name: cmp.Or(detail, it.entry.Kind)}
	}
	return Line{it.entry.ID, it.name, detail}
}
