// Package document holds the text of a level while it is edited, and keeps it safe.
//
// A [Document] is the file cut into entries, such as one [[object]] each. A command replaces only the
// bytes that it must, in new entries, and undoing it puts the old ones back; so comments, layout,
// line ends and encoding all survive. A [File] saves a document, keeps a copy of unsaved work, and
// notices changes from outside. The package knows TOML and how one level extends another, but nothing of what other keys mean.
package document

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/formats/tomlfile"
)

// ID names an entry through all its changes, and through being removed and brought back.
type ID int

// The kinds of entry that no header names.
const (
	Top      = ""  // the keys before the first header; every document has one, first
	Comments = "#" // those that stand between entries
)

// Entry is one table at the top level, with the tables within it. It never changes.
type Entry struct {
	ID ID
	// Kind is the first word of its header.
	Kind string
	Text string
	// Parent is set if the entry is inherited: it is the entry as the level that is extended has it.
	// Text then has the keys of Own, the file's entry that changes it, over those. Own may be nil.
	Parent, Own *Entry

	encoding *fileEncoding
	// listed marks a [[table]], and stray an entry that carries on a table from elsewhere in the file.
	listed, stray bool
	table         *Table
}

// Table returns the entry's own table. One goroutine at a time may call it.
func (e *Entry) Table() *Table {
	if e.table == nil {
		e.table = parseTables(e.Text)
		if e.Kind != Top && e.Kind != Comments {
			e.table = e.table.At(Path{{Key: e.Kind}})
		}
	}
	return e.table
}

// Listed reports whether the entry is one of a list, as a [[table]] is.
func (e *Entry) Listed() bool { return e.listed }

// Single reports whether the entry is a [table], of which a document has only one.
func (e *Entry) Single() bool { return !e.listed && !e.stray && e.Kind != Top && e.Kind != Comments }

// Get returns the value of a key of the entry's own table.
func (e *Entry) Get(key string) Value { return e.Table().Get(key) }

// Separate returns the lines that set some keys of the entry's own table, and the rest of its text.
func (e *Entry) Separate(keys ...string) (lines, rest string) {
	var picked, others []byte
	at, table := 0, e.Table()
	for _, key := range table.Keys() {
		if pair := table.pairs[key]; slices.Contains(keys, key) {
			picked, others, at = append(picked, e.Text[pair.start:pair.end]...), append(others, e.Text[at:pair.start]...), pair.end
		}
	}
	return string(picked), string(others) + e.Text[at:]
}

// Less returns the entry without some keys of its own table.
func (e *Entry) Less(keys ...string) *Entry {
	less := *e
	_, less.Text = e.Separate(keys...)
	less.table = nil
	return &less
}

// Document is a TOML file and the history of its changes. Its text is always TOML.
type Document struct {
	name    string
	entries []*Entry // never changed in place
	byID    map[ID]*Entry
	lastID  ID
	history
	inheritance
}

// Parse makes a document of a file's bytes. Messages call it name.
func Parse(name string, data []byte) (*Document, error) {
	d := &Document{name: name, byID: map[ID]*Entry{}}
	entries, err := d.split(data)
	if err != nil {
		return nil, err
	}
	for _, e := range entries {
		e.ID = d.newID()
		d.byID[e.ID] = e
	}
	d.entries = entries
	return d, nil
}

func (d *Document) newID() ID {
	d.lastID++
	return d.lastID
}

// split cuts a file into entries that have no ids yet.
func (d *Document) split(data []byte) ([]*Entry, error) {
	if _, err := tomlfile.Parse(d.name, data); err != nil {
		return nil, err
	}
	text, encoding, err := decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", d.name, err)
	}
	entries, start, end := []*Entry{{Kind: Top, encoding: encoding}}, 0, 0
	// finish ends the last entry, and deals with the gap from there up to next.
	finish := func(next int) {
		end += attachedComments(text[end:next], next == len(text))
		if end == 0 {
			end = next
		}
		entries[len(entries)-1].Text, start = text[start:end], end
		if gap := text[end:next]; strings.Contains(gap, "#") || gap != "" && next == len(text) {
			entries, start = append(entries, &Entry{Kind: Comments, Text: gap, encoding: encoding}), next
		}
	}
	s := scanner{text: text}
	for st, ok := s.next(); ok; st, ok = s.next() {
		if st.header && (len(st.key) == 1 || st.key[0] != entries[len(entries)-1].Kind) {
			finish(st.start)
			entries = append(entries, &Entry{Kind: st.key[0], listed: st.listed && len(st.key) == 1, stray: len(st.key) > 1, encoding: encoding})
		}
		end = st.end
	}
	finish(len(text))
	return entries, nil
}

// attachedComments returns the length of the comments that hang on below an entry: those before
// the first blank line of the gap after it. Without one, they belong to the next header, if any.
func attachedComments(gap string, last bool) int {
	for s := (scanner{text: gap}); s.at < len(gap); s.skipLine() {
		start := s.at
		s.skipWhile(" \t")
		if s.peek() != '#' {
			return start
		}
	}
	if last {
		return len(gap)
	}
	return 0
}

// Entries returns the entries in the file's order. The list stays as it is through later changes.
func (d *Document) Entries() []*Entry { return d.entries }

// Entry returns the entry with an id, which may be inherited, or nil if it is not in the level now.
func (d *Document) Entry(id ID) *Entry {
	if id.inherited() {
		return (&Edit{document: d}).Entry(id)
	}
	return d.byID[id]
}

func size(entries []*Entry) (bytes int) {
	for _, e := range entries {
		bytes += len(e.Text)
	}
	return bytes
}

// Join returns the text of entries, in UTF-8.
func Join(entries []*Entry) []byte {
	text := make([]byte, 0, size(entries))
	for _, e := range entries {
		text = append(text, e.Text...)
	}
	return text
}

// Bytes returns the file.
func (d *Document) Bytes() []byte { return d.entries[0].encoding.encode(Join(d.entries)) }

// LineIndex finds entries by their lines.
type LineIndex struct {
	entries []*Entry
	starts  []int
}

// IndexLines numbers the lines of entries, from 1.
func IndexLines(entries []*Entry) LineIndex {
	index, line := LineIndex{entries, make([]int, len(entries))}, 1
	for i, e := range entries {
		index.starts[i] = line
		line += countLines(e.Text)
	}
	return index
}

// At returns the entry that holds a line.
func (x LineIndex) At(line int) *Entry {
	after, _ := slices.BinarySearch(x.starts, line+1)
	return x.entries[max(0, after-1)]
}

// Replace is a command that takes other bytes for the whole file. Entries that are the same keep their ids.
func (d *Document) Replace(label string, data []byte) error {
	entries, err := d.split(data)
	if err != nil {
		return err
	}
	known := map[string][]ID{}
	for _, e := range d.entries[1:] {
		known[e.Text] = append(known[e.Text], e.ID)
	}
	entries[0].ID = d.entries[0].ID
	for _, e := range entries[1:] {
		if ids := known[e.Text]; len(ids) > 0 {
			e.ID, known[e.Text] = ids[0], ids[1:]
		} else {
			e.ID = d.newID()
		}
	}
	d.record(Command{Label: label}, entries)
	return nil
}
