package editor

import (
	"fmt"

	"github.com/cycad-engine/cycad/cmd/internal/editor/document"
)

// masks are the entries that the user has hidden or locked. They are no part of the level, so neither is saved or undone.
type masks struct{ hidden, locked map[document.ID]bool }

// outOfReach reports whether the pointer passes an item by.
func (m masks) outOfReach(it *item) bool { return m.hidden[it.entry.ID] || m.locked[it.entry.ID] }

// Hidden reports whether an entry is left out of the view.
func (c *Commands) Hidden(id document.ID) bool { return c.scene.hidden[id] }

// Locked reports whether an entry is kept from being picked, moved and deleted.
func (c *Commands) Locked(id document.ID) bool { return c.scene.locked[id] }

// Hide takes the selection out of the view or, if all of it is hidden, shows it again.
func (c *Commands) Hide() { c.toggle(&c.scene.hidden, "Hid", "Showed") }

// Lock locks the selection or, if all of it is locked, unlocks it.
func (c *Commands) Lock() { c.toggle(&c.scene.locked, "Locked", "Unlocked") }

// ShowAll brings back all that is hidden.
func (c *Commands) ShowAll() { c.clear(&c.scene.hidden, "Showed") }

// UnlockAll frees all that is locked.
func (c *Commands) UnlockAll() { c.clear(&c.scene.locked, "Unlocked") }

// toggle replaces a set, which a snapshot in the making may be reading.
func (c *Commands) toggle(set *map[document.ID]bool, added, removed string) {
	c.history.Cancel()
	if len(c.selection.ids) == 0 {
		return
	}
	next := map[document.ID]bool{}
	for id := range *set {
		next[id] = true
	}
	for _, id := range c.selection.ids {
		next[id] = true
	}
	if len(next) > len(*set) {
		c.history.status.Show(added + " " + c.selection.label())
		c.selection.Set()
	} else {
		c.history.status.Show(removed + " " + c.selection.label())
		for _, id := range c.selection.ids {
			delete(next, id)
		}
	}
	*set = next
	c.scene.touch()
}

func (c *Commands) clear(set *map[document.ID]bool, verb string) {
	c.history.status.Show(fmt.Sprintf("%s all (%d)", verb, len(*set)))
	*set = nil
	c.scene.touch()
}

// withoutHiddenScenery returns the level's text without the rows, scatter and water that are hidden, or nil if none is.
func (s *scene) withoutHiddenScenery() []byte {
	var gone []*document.Entry
	for i := 0; len(s.hidden) > 0 && i < len(s.entries); i++ {
		if e := s.entries[i]; s.hidden[e.ID] && (e.Kind == kindRow || e.Kind == kindScatter || e.Kind == "water") {
			gone = append(gone, e)
		}
	}
	if gone == nil {
		return nil
	}
	return document.Without(s.own, gone)
}
