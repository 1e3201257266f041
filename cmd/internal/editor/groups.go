package editor

import "github.com/cycad-engine/cycad/cmd/internal/editor/document"

// groupKey names the group of an entry. The game passes it over.
const groupKey = "group"

// Group makes the selection one group, which a click selects as a whole.
func (c *Commands) Group() { c.setGroup("group", c.scene.newNamer().after(groupKey)) }

// Ungroup takes the selection out of its groups.
func (c *Commands) Ungroup() { c.setGroup("ungroup", "") }

func (c *Commands) setGroup(verb string, name document.Value) {
	c.history.Cancel()
	if len(c.selection.ids) == 0 {
		return
	}
	c.history.do(verb+" "+c.selection.label(), func(edit *document.Edit) {
		for _, id := range c.selection.ids {
			if c.scene.byID[id].entry.Listed() {
				edit.Set(id, nil, groupKey, name)
			}
		}
	})
}

// withGroups returns some entries, and after them the others of their groups.
func (s *scene) withGroups(ids ...document.ID) []document.ID {
	groups := map[string]bool{}
	for _, id := range ids {
		if it := s.byID[id]; it != nil && it.group != "" {
			groups[it.group] = true
		}
	}
	for i := 0; len(groups) > 0 && i < len(s.items); i++ {
		if it := s.items[i]; groups[it.group] {
			ids = append(ids, it.entry.ID)
		}
	}
	return ids
}
