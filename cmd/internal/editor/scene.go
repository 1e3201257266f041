package editor

import (
	"slices"
	"time"

	"github.com/cycad-engine/cycad/cmd/internal/editor/document"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/mods/levels"
)

// scene is the level as read from the document one entry at a time, so that an edit rereads only what it changed.
type scene struct {
	// draft reads entries over those of the level's parent, which parentText names, and plain without them.
	draft, plain *levels.Draft
	parentText   string
	// entries are the level's, with those that it inherits, and own only those of its file.
	entries, own []*document.Entry
	items        []*item
	byID         map[document.ID]*item
	templates    map[string]*template
	serial       int
	// reserved holds the names of all that is inherited, even if it is removed.
	reserved map[string]bool
	// amended says that some entry changes a part of an assembly.
	amended bool
	masks

	// version counts the changes, and changed is the time of the last.
	version int
	changed time.Time

	ground
	paint []asset.GroundLayer
	// scenery is the rows and the scatter of the latest snapshot.
	scenery []asset.Scatter
	hulls   hulls
}

// reset forgets all that has been read, so that the next sync reads it again with another draft.
func (s *scene) reset(draft *levels.Draft) {
	*s = scene{draft: draft, plain: draft, serial: s.serial, version: s.version, masks: s.masks, byID: map[document.ID]*item{}, templates: map[string]*template{}}
}

// sync rereads the entries that have changed, and those that stand on ground that has.
func (s *scene) sync(d *document.Document) {
	if own := d.Entries(); len(own) == len(s.own) && &own[0] == &s.own[0] {
		return
	}
	s.syncParent(d)
	entries, before := d.Merged(), s.terrain
	s.syncTerrain(d.Entries(), entries)
	moved := terrainDiff(before, s.terrain)
	items := make([]*item, len(entries))
	var changed region
	s.paint = nil
	for i, entry := range entries {
		var it *item
		if i < len(s.items) && s.entries[i] == entry { // as nearly all are
			it = s.items[i]
		} else {
			it = s.byID[entry.ID]
		}
		if it == nil || it.entry != entry || it.grounded && it.bounds.Overlaps(moved) {
			changed.add(it)
			it = s.read(entry)
			s.byID[entry.ID] = it
			changed.add(it)
		}
		items[i] = it
		if it.template == nil {
			s.paint = append(s.paint, it.Paint...)
		}
	}
	if len(s.byID) != len(items) {
		for _, it := range s.items {
			if d.Entry(it.entry.ID) == nil {
				changed.add(it)
				delete(s.byID, it.entry.ID)
			}
		}
	}
	s.entries, s.own, s.items = entries, d.Entries(), items
	s.amend(&changed)
	s.settle(changed)
	s.touch()
}

// touch notes that what is to be drawn has changed.
func (s *scene) touch() { s.version, s.changed = s.version+1, time.Now() }

// idOf returns the id of the item that one of the file's entries makes or changes.
func (s *scene) idOf(own *document.Entry) document.ID {
	if i := slices.IndexFunc(s.entries, func(e *document.Entry) bool { return e.Own == own }); i >= 0 {
		return s.entries[i].ID
	}
	return own.ID
}

// first returns the first item of a kind that passes a test, or nil.
func (s *scene) first(kind string, passes func(*item) bool) *item {
	for _, it := range s.items {
		if it.entry.Kind == kind && (passes == nil || passes(it)) {
			return it
		}
	}
	return nil
}
