package document

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/formats/tomlfile"
)

var errGone = errors.New("that is no longer in the level")

// Edit gathers the changes of one command. If any of them fails, none is made.
type Edit struct {
	document *Document
	changed  map[ID]*Entry // nil for one that is removed
	added    []ID
	subjects []ID
	// overrides holds, for each inherited entry that is changed, the file's entry that does so.
	overrides map[ID]ID
	err       error
}

// Do makes changes as one command, which is undone as a whole.
func (d *Document) Do(label string, change func(*Edit)) error {
	e := &Edit{document: d, changed: map[ID]*Entry{}, overrides: map[ID]ID{}}
	change(e)
	if e.err != nil || len(e.changed) == 0 {
		return e.err
	}
	entries := e.result()
	if err := e.check(entries); err != nil {
		return fmt.Errorf("the way the file is laid out does not allow this; change it in a text editor (%w)", err)
	}
	if size(entries) > tomlfile.MaxSize {
		return fmt.Errorf("the file would be over the limit of %d MB", tomlfile.MaxSize>>20)
	}
	d.record(Command{label, slices.DeleteFunc(e.subjects, func(id ID) bool { return !e.touches(id) })}, entries)
	return nil
}

// result returns the new list. A new entry follows the last of its kind, or else comes last of all.
func (e *Edit) result() []*Entry {
	old, fresh := e.document.entries, map[string][]*Entry{}
	var kinds []string
	for _, id := range e.added {
		if entry := e.changed[id]; entry != nil {
			if fresh[entry.Kind] == nil {
				kinds = append(kinds, entry.Kind)
			}
			fresh[entry.Kind] = append(fresh[entry.Kind], entry)
		}
	}
	after := map[int][]*Entry{}
	for _, kind := range kinds {
		at := len(old) - 1
		for i, entry := range slices.Backward(old) {
			if entry.Kind == kind {
				at = i
				break
			}
		}
		after[at] = append(after[at], fresh[kind]...)
	}
	entries := make([]*Entry, 0, len(old)+len(e.added))
	for i, entry := range old {
		if now, changed := e.changed[entry.ID]; !changed {
			entries = append(entries, entry)
		} else if now != nil {
			entries = append(entries, now)
		}
		entries = append(entries, after[i]...)
	}
	return entries
}

// check makes sure that the text is still TOML. It reads only the changed entries, unless one is of
// a kind that some other part of the file has a say in.
func (e *Edit) check(entries []*Entry) error {
	top, singles, strays := entries[0].Table(), map[string]bool{}, map[string]bool{}
	for _, entry := range e.document.entries {
		if !entry.listed {
			singles[entry.Kind], strays[entry.Kind] = true, strays[entry.Kind] || entry.stray
		}
	}
	for id, entry := range e.changed {
		old := e.document.Entry(id)
		either := cmp.Or(entry, old)
		if either == nil {
			continue
		}
		kind := either.Kind
		if strays[kind] || old == nil && (singles[kind] || !entry.listed) || top.Get(kind) != "" || top.Tables(kind) != nil {
			_, err := tomlfile.Parse(e.document.name, Join(entries))
			return err
		}
		if entry != nil {
			if _, err := tomlfile.Parse(kind, []byte(entry.Text)); err != nil {
				return err
			}
		}
	}
	return nil
}

// MarkSubjects names entries that the user aimed the command at. Those that it changes are its [Command.Subjects].
func (e *Edit) MarkSubjects(ids ...ID) { e.subjects = append(e.subjects, ids...) }

func (e *Edit) touches(id ID) bool {
	_, changed := e.changed[cmp.Or(e.overrides[id], id)]
	return changed
}

// Fail gives the command up, so that [Document.Do] changes nothing and returns err.
func (e *Edit) Fail(err error) { e.err = cmp.Or(e.err, err) }

// Adds reports whether the command has added an entry so far.
func (e *Edit) Adds() bool { return len(e.added) > 0 }

// Entry returns an entry with the changes so far, or nil.
func (e *Edit) Entry(id ID) *Entry {
	if id.inherited() {
		return e.inheritedEntry(id)
	}
	if entry, changed := e.changed[id]; changed {
		return entry
	}
	return e.document.Entry(id)
}

func (e *Edit) add(kind, text string, listed bool) ID {
	id := e.document.newID()
	e.added, e.changed[id] = append(e.added, id), &Entry{ID: id, Kind: kind, Text: text, listed: listed, encoding: e.encoding()}
	return id
}

func (e *Edit) encoding() *fileEncoding { return e.document.entries[0].encoding }

// Add adds a [[kind]].
func (e *Edit) Add(kind string, pairs ...Pair) ID {
	return e.add(kind, e.encoding().adapt(section("[["+tomlfile.FormatKey(kind)+"]]", pairs)), true)
}

// AddSingle adds a [kind].
func (e *Edit) AddSingle(kind string, pairs ...Pair) ID {
	return e.add(kind, e.encoding().adapt(section("["+tomlfile.FormatKey(kind)+"]", pairs)), false)
}

// Copy adds a copy of a [[table]], which may come from another document.
func (e *Edit) Copy(entry *Entry) ID {
	text := strings.Trim(anyLineEnd.Replace(entry.Text), "\n")
	return e.add(entry.Kind, e.encoding().adapt("\n"+text+"\n"), entry.listed)
}

// Respell changes texts in one of the file's own entries, as [Entry.Respelled] does.
func (e *Edit) Respell(id ID, spellings Spellings) {
	if entry := e.Entry(id); entry != nil {
		e.rewrite(entry, entry.Respelled(spellings).Text)
	}
}

// Remove removes an entry, leaving the comments that stand above it.
func (e *Edit) Remove(id ID) {
	if id.inherited() {
		e.removeInherited(id)
	} else if entry := e.Entry(id); entry != nil && entry.Kind != Top {
		e.changed[id] = nil
	}
}

// change patches the table at a path.
func (e *Edit) change(id ID, path Path, plan func(*Table) patch) {
	entry := e.Entry(id)
	if entry == nil || entry.Table().At(path) == nil {
		e.Fail(errGone)
		return
	}
	p := plan(entry.Table().At(path))
	e.rewrite(entry, entry.Text[:p.start]+e.encoding().adapt(p.text)+entry.Text[p.end:])
}

func (e *Edit) rewrite(entry *Entry, text string) {
	if text != entry.Text {
		next := *entry
		next.Text, next.table = text, nil
		e.changed[entry.ID] = &next
	}
}

// Set gives a key of the table at a path a value. An empty value takes the key away.
// A table that is missing is made.
func (e *Edit) Set(id ID, path Path, key string, value Value) {
	if id.inherited() {
		e.setInherited(id, path, key, value)
		return
	}
	if entry := e.Entry(id); entry != nil && len(path) > 0 && entry.Table().At(path) == nil {
		if last := len(path) - 1; value != "" {
			e.Set(id, path[:last], path[last].Key, Inline(Pair{key, value}))
		}
		return
	}
	e.change(id, path, func(t *Table) patch { return t.set(key, value) })
}

// Push adds a table to the end of the list under a key.
func (e *Edit) Push(id ID, path Path, key string, pairs ...Pair) {
	if id.inherited() {
		id = e.adopt(id, path.Into(key, 0))
	}
	if entry := e.Entry(id); entry != nil && entry.Table().At(path) == nil {
		e.Set(id, path, key, List(Inline(pairs...)))
		return
	}
	e.change(id, path, func(t *Table) patch { return t.push(key, pairs) })
}

// Drop removes the table at a path, which must not be empty.
func (e *Edit) Drop(id ID, path Path) {
	if id.inherited() {
		e.dropInherited(id, path)
		return
	}
	last := len(path) - 1
	e.change(id, path, func(child *Table) patch { return e.Entry(id).Table().At(path[:last]).drop(path[last].Key, child) })
}

// Raise swaps the table at a path with the one before it in their list.
func (e *Edit) Raise(id ID, path Path) {
	if id.inherited() {
		id = e.adopt(id, path)
	}
	entry, last := e.Entry(id), len(path)-1
	if entry == nil {
		e.Fail(errGone)
		return
	}
	a, b := entry.Table().At(path[:last].Into(path[last].Key, path[last].Index-1)), entry.Table().At(path)
	if a == nil || b == nil {
		return
	}
	text, moved := entry.Text, entry.Text[b.start:b.end]
	if b.style != braced && !strings.ContainsAny(moved[len(moved)-1:], "\r\n") {
		moved += e.encoding().newline
	}
	e.rewrite(entry, text[:a.start]+moved+text[a.end:b.start]+text[a.start:a.end]+text[b.end:])
}
