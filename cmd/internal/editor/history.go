package editor

import (
	"strings"

	"github.com/cycad-engine/cycad/cmd/internal/editor/document"
)

// History runs, undoes and redoes commands on the document, and keeps the scene and the selection in step with it.
// At most one gesture, such as a drag, is under way; any other command cancels it first.
type History struct {
	document  *document.Document
	scene     *scene
	selection *Selection
	status    *Status
	active    *gesture // or nil
}

// sync reads whatever has changed in the document.
func (h *History) sync() {
	h.scene.sync(h.document)
	h.selection.prune()
}

// try runs one command.
func (h *History) try(label string, change func(*document.Edit)) error {
	h.Cancel()
	defer h.sync()
	return h.document.Do(label, h.onSelection(change))
}

// do runs one command, and shows the outcome in the status.
func (h *History) do(label string, change func(*document.Edit)) {
	h.status.Report(strings.ToUpper(label[:1])+label[1:], h.try(label, change))
}

// onSelection marks the selection as the subjects of a command, and adds the changes that any command may need.
func (h *History) onSelection(change func(*document.Edit)) func(*document.Edit) {
	return func(edit *document.Edit) {
		edit.MarkSubjects(h.selection.ids...)
		change(edit)
		if edit.Adds() {
			h.scene.upgrade(edit)
		}
	}
}

// Undo takes back the last command, and selects its subjects. During a gesture it only cancels that.
func (h *History) Undo() { h.step("Undid: ", "Nothing to undo", h.document.Undo) }

// Redo does again what was last undone, and selects its subjects.
func (h *History) Redo() { h.step("Redid: ", "Nothing to redo", h.document.Redo) }

func (h *History) step(done, nothing string, move func() (document.Command, bool)) {
	if h.InGesture() {
		h.Cancel()
		return
	}
	command, ok := move()
	if !ok {
		h.status.Show(nothing)
		return
	}
	h.status.Show(done + command.Label)
	h.sync()
	if len(command.Subjects) > 0 {
		h.selection.Set(command.Subjects...)
	}
}

// gesture is a command that is made over many frames.
type gesture struct {
	history   *History
	changes   *document.Gesture
	cancelled bool
}

// begin starts a gesture, which lasts until [History.commit] or [History.Cancel].
func (h *History) begin(label string) *gesture {
	h.Cancel()
	h.active = &gesture{history: h, changes: h.document.Begin(label)}
	return h.active
}

// apply adds changes to the gesture.
func (g *gesture) apply(change func(*document.Edit)) error {
	defer g.history.sync()
	return g.changes.Continue(g.history.onSelection(change))
}

// InGesture reports whether a gesture is under way.
func (h *History) InGesture() bool { return h.active != nil }

// commit ends any gesture, and keeps what it has done.
func (h *History) commit() { h.active = nil }

// Cancel ends any gesture, and takes back what it has done.
func (h *History) Cancel() {
	g := h.active
	if g == nil {
		return
	}
	h.active, g.cancelled = nil, true
	g.changes.Cancel()
	h.status.Show("Cancelled")
	h.sync()
}
