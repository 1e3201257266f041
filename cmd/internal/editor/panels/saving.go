package panels

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/cycad-engine/cycad/cmd/internal/editor/document"
)

// commitField takes what is typed in the open field, if there is one. A refused value leaves it open, and gives false.
func (d *Screen) commitField() bool { return d.prompt == nil || d.prompt.finish(d) }

// save writes the level, with what is typed in an open field. If that works it calls then, which may be nil.
func (d *Screen) save(then func()) {
	committed := d.commitField()
	refusal := d.editor.Status
	switch err := d.editor.Save(); {
	case errors.Is(err, document.ErrConflict):
		d.showConflict(func() { d.save(then) })
	case err != nil:
		d.show("The level was not saved", []string{err.Error()}, answer{label: "Close"}, answer{"Save a copy in my home folder", d.saveCopy})
	case !committed:
		d.complain(errors.New("saved, but without the open field: " + refusal))
	case then != nil:
		then()
	}
}

func (d *Screen) saveCopy() {
	home, err := os.UserHomeDir()
	if !d.complain(err) {
		d.reportBackup(d.editor.File.SaveCopy(home))
	}
}

// reportBackup shows where a backup was written, if one was, and reports whether there was no error.
func (d *Screen) reportBackup(path string, err error) bool {
	if path != "" {
		d.editor.Status, d.editor.Failed = "Wrote a backup: "+path, false
	}
	return !d.complain(err)
}

// showConflict asks which version of the file is to stand. Kept, which may be nil, follows if it is the editor's.
func (d *Screen) showConflict(kept func()) {
	file := d.editor.File
	mine, theirs := file.Bytes(), file.OnDisk()
	lines := slices.Concat(
		[]string{"Another program has changed the file, and the editor holds a different version."},
		differences("in the file", theirs, mine), differences("here", mine, theirs),
		[]string{"The one that you do not choose goes to a .bak file beside the level, and Undo brings it back."})
	d.show(filepath.Base(file.Path)+" was changed outside", lines,
		answer{label: "Decide later"},
		answer{"Take the file", func() { d.reportBackup(file.TakeTheirs()) }},
		answer{"Keep mine", func() {
			settled := d.reportBackup(file.KeepMine())
			if settled && kept != nil {
				kept()
			}
		}})
}

// differences lists the first few lines that one version has and another lacks.
func differences(where string, version, other []byte) (lines []string) {
	const maxLines = 4
	only := document.LinesOnlyIn(version, other)
	for _, line := range only[:min(len(only), maxLines)] {
		lines = append(lines, fmt.Sprintf("Only %s, line %d\t%s", where, line.Number, line.Text))
	}
	if len(only) > maxLines {
		lines = append(lines, fmt.Sprintf("\tand %d more", len(only)-maxLines))
	}
	return lines
}

func (d *Screen) askToClose() {
	committed := d.commitField()
	switch file := d.editor.File; {
	case d.dialog != nil:
	case !committed:
		d.prompt.dismiss(d) // the status says why the value was refused, and closing again goes ahead
	case !file.Dirty():
		d.window.Close()
	default:
		d.show("Save before closing?", []string{filepath.Base(file.Path) + " has changes that are not saved."},
			answer{"Save and close", func() { d.save(d.window.Close) }},
			answer{"Close without saving", func() {
				d.complain(file.Discard())
				d.window.Close()
			}},
			answer{label: "Keep editing"})
	}
}

// greet says if another editor has the file open, and then offers back any unsaved work.
func (d *Screen) greet() {
	file := d.editor.File
	if !file.Shared {
		d.offerLeftover()
		return
	}
	d.show(filepath.Base(file.Path)+" is already open in another editor",
		[]string{"Each editor keeps its own unsaved work, and sees the other's saves as changes from outside."},
		answer{"Edit it here too", d.offerLeftover},
		answer{"Close this editor", d.window.Close})
}

// offerLeftover offers back what a run that did not end well had not saved.
func (d *Screen) offerLeftover() {
	file := d.editor.File
	left := file.Leftover()
	if left == nil {
		return
	}
	lines := []string{"The editor last stopped with changes that were not saved, from " + left.Time.Format("2 January at 15:04") + "."}
	if left.Stale {
		lines = append(lines, "The file has been changed since then. If you restore, it goes to a .bak file beside the level.")
	}
	d.show("Restore unsaved work?", lines,
		answer{"Restore", func() { d.reportBackup(file.RestoreLeftover()) }},
		answer{"Discard it", func() { d.complain(file.DiscardLeftover()) }})
}
