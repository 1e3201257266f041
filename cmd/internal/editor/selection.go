package editor

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/cycad-engine/cycad/cmd/internal/editor/document"
)

// Selection is the entries that commands act on.
type Selection struct {
	scene   *scene
	ids     []document.ID
	members map[document.ID]bool
	version int
}

// IDs returns the selected entries, in the order in which they were selected.
func (s *Selection) IDs() []document.ID { return s.ids }

// Has reports whether an entry is selected.
func (s *Selection) Has(id document.ID) bool { return s.members[id] }

// Set replaces the selection. Entries that are not in the level are left out.
func (s *Selection) Set(ids ...document.ID) {
	s.ids, s.members = nil, make(map[document.ID]bool, len(ids))
	for _, id := range ids {
		if it := s.scene.byID[id]; it != nil && it.entry.Kind != document.Top && !s.members[id] {
			s.ids, s.members[id] = append(s.ids, id), true
		}
	}
	s.version++
}

// Toggle adds an entry to the selection, or takes it out.
func (s *Selection) Toggle(id document.ID) {
	if i := slices.Index(s.ids, id); i >= 0 {
		s.Set(slices.Delete(slices.Clone(s.ids), i, i+1)...)
	} else {
		s.Set(append(slices.Clone(s.ids), id)...)
	}
}

// SetAll selects every object, creature, trigger and line that is neither hidden nor locked.
func (s *Selection) SetAll() {
	var ids []document.ID
	for _, it := range s.scene.items {
		if (it.isThing() || it.isLine() || it.entry.Kind == kindTrigger) && !s.scene.outOfReach(it) {
			ids = append(ids, it.entry.ID)
		}
	}
	s.Set(ids...)
}

// prune drops the entries that have left the level.
func (s *Selection) prune() {
	if slices.ContainsFunc(s.ids, func(id document.ID) bool { return s.scene.byID[id] == nil }) {
		s.Set(s.ids...)
	}
}

// placed returns the selected items that have a position.
func (s *Selection) placed() (items []*item) {
	for _, id := range s.ids {
		if it := s.scene.byID[id]; it.placed {
			items = append(items, it)
		}
	}
	return items
}

// movable returns those of them that are not locked.
func (s *Selection) movable() []*item {
	return slices.DeleteFunc(s.placed(), func(it *item) bool { return s.scene.locked[it.entry.ID] })
}

// SetGroup selects the entries of a group.
func (s *Selection) SetGroup(name string) {
	if it := slices.IndexFunc(s.scene.items, func(it *item) bool { return it.group == name }); it >= 0 {
		s.Set(s.scene.withGroups(s.scene.items[it].entry.ID)...)
	}
}

// peers returns the selected entries that are of the same kind as the first.
func (s *Selection) peers() []document.ID {
	kind := s.scene.byID[s.ids[0]].entry.Kind
	return slices.DeleteFunc(slices.Clone(s.ids), func(id document.ID) bool { return s.scene.byID[id].entry.Kind != kind })
}

// label names the selection in the label of a command.
func (s *Selection) label() string {
	if len(s.ids) == 1 {
		it := s.scene.byID[s.ids[0]]
		return cmp.Or(it.name, it.entry.Kind)
	}
	return fmt.Sprintf("%d things", len(s.ids))
}
