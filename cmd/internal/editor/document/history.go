package document

import "slices"

// Command describes one step of the history.
type Command struct {
	Label string
	// Subjects are the entries that the user changed, without those that changed as a result: the
	// thing that was renamed, but not the triggers that name it.
	Subjects []ID
}

// history is the commands that were done, and after them those that were undone.
type history struct {
	steps []step
	done  int
	// revisions counts the states that the document has been in.
	revisions int
}

// step is one command: the entries that it took out and put in, each in order of place.
type step struct {
	Command
	revision int
	out, in  []placed
}

type placed struct {
	index int
	entry *Entry
}

// difference returns the step from one list to another, which has in the same order all that they share.
func difference(before, after []*Entry) (s step) {
	first := 0
	for first < min(len(before), len(after)) && before[first] == after[first] {
		first++
	}
	for first < min(len(before), len(after)) && before[len(before)-1] == after[len(after)-1] {
		before, after = before[:len(before)-1], after[:len(after)-1]
	}
	old := make(map[*Entry]int, len(before)-first)
	for i := first; i < len(before); i++ {
		old[before[i]] = i
	}
	for i := first; i < len(after); i++ {
		if _, kept := old[after[i]]; kept {
			delete(old, after[i])
		} else {
			s.in = append(s.in, placed{i, after[i]})
		}
	}
	for i := first; i < len(before); i++ {
		if _, gone := old[before[i]]; gone {
			s.out = append(s.out, placed{i, before[i]})
		}
	}
	return s
}

// exchange returns a list with some entries taken out, and then others put in.
func exchange(entries []*Entry, out, in []placed) []*Entry {
	next := make([]*Entry, 0, len(entries)-len(out)+len(in))
	fill := func() {
		for len(in) > 0 && in[0].index == len(next) {
			next, in = append(next, in[0].entry), in[1:]
		}
	}
	for i, e := range entries {
		fill()
		if len(out) > 0 && out[0].index == i {
			out = out[1:]
		} else {
			next = append(next, e)
		}
	}
	fill()
	return next
}

func (d *Document) apply(out, in []placed) {
	d.entries = exchange(d.entries, out, in)
	for _, p := range out {
		delete(d.byID, p.entry.ID)
	}
	for _, p := range in {
		d.byID[p.entry.ID] = p.entry
	}
}

// record makes a new list of entries the document's, as one command, unless it changes nothing.
func (d *Document) record(command Command, entries []*Entry) {
	s := difference(d.entries, entries)
	if len(s.out)+len(s.in) == 0 {
		return
	}
	d.revisions++
	s.Command, s.revision = command, d.revisions
	d.steps = append(d.steps[:d.done], s)
	d.Redo()
}

// Revision names the state that the document is in. It is 0 at first, and undoing brings back earlier ones.
func (d *Document) Revision() int {
	if d.done == 0 {
		return 0
	}
	return d.steps[d.done-1].revision
}

// Undo takes back the last command. It returns false if there is none.
func (d *Document) Undo() (Command, bool) {
	if d.done == 0 {
		return Command{}, false
	}
	d.done--
	s := &d.steps[d.done]
	d.apply(s.in, s.out)
	return s.Command, true
}

// Redo does again what was last undone.
func (d *Document) Redo() (Command, bool) {
	if d.done == len(d.steps) {
		return Command{}, false
	}
	s := &d.steps[d.done]
	d.done++
	d.apply(s.out, s.in)
	return s.Command, true
}

// CanUndo reports whether there is a command to undo.
func (d *Document) CanUndo() bool { return d.done > 0 }

// CanRedo reports whether there is a command to redo.
func (d *Document) CanRedo() bool { return d.done < len(d.steps) }

// Gesture is a command that is made a little at a time, as by a drag, and undone all at once.
// Nothing else may change the document while it is in use.
type Gesture struct {
	document *Document
	label    string
	before   []*Entry
	done     int
	undone   []step
}

// Begin starts a gesture.
func (d *Document) Begin(label string) *Gesture {
	return &Gesture{d, label, d.entries, d.done, slices.Clone(d.steps[d.done:])}
}

// Continue makes further changes.
func (g *Gesture) Continue(change func(*Edit)) error {
	d := g.document
	err := d.Do(g.label, change)
	if d.done > g.done+1 {
		whole := difference(g.before, d.entries)
		subjects := slices.Concat(d.steps[g.done].Subjects, d.steps[g.done+1].Subjects)
		slices.Sort(subjects)
		whole.Command, whole.revision = Command{g.label, slices.Compact(subjects)}, d.Revision()
		d.steps, d.done = append(d.steps[:g.done], whole), g.done+1
	}
	return err
}

// Cancel takes the gesture back, and leaves the history as it was before.
func (g *Gesture) Cancel() {
	if d := g.document; d.done > g.done {
		d.Undo()
		d.steps = append(d.steps[:d.done], g.undone...)
	}
}
