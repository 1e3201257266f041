package panels

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/cycad-engine/cycad/cmd/internal/editor/document"
	"github.com/cycad-engine/cycad/cmd/internal/ui"
)

// commitField takes what is typed in the open field, if there is one. A refused value leaves it open, and gives false.
func (s *Screen) commitField() bool {
	if s.prompt != nil && s.prompt.row.Key == "" {
		s.prompt.dismiss(s)
	}
	return s.prompt == nil || s.prompt.finish(s)
}

// save writes the level, with what is typed in an open field. If that works it calls then, which may be nil.
func (s *Screen) save(then func()) {
	committed := s.commitField()
	refusal := s.editor.Status.Text
	switch err := s.editor.Save(); {
	case errors.Is(err, document.ErrConflict):
		s.showConflict(func() { s.save(then) })
	case err != nil:
		s.showDialog("The level was not saved", wrapped(err.Error()), answer{label: "Close"}, answer{"Save a copy in my home folder", s.saveCopy})
	case !committed:
		s.editor.Status.ShowError(errors.New("saved, but without the open field: " + refusal))
	case then != nil:
		then()
	}
}

func (s *Screen) saveCopy() {
	home, err := os.UserHomeDir()
	s.editor.Status.ShowError(err)
	if err == nil {
		s.reportBackup(s.editor.File.SaveCopy(home))
	}
}

// reportBackup shows where a backup was written, if one was, and reports whether there was no error.
func (s *Screen) reportBackup(path string, err error) bool {
	if path != "" {
		s.editor.Status.Show("Wrote a backup: " + path)
	}
	s.editor.Status.ShowError(err)
	return err == nil
}

// showConflict asks which version of the file is to stand. Kept, which may be nil, follows if it is the editor's.
func (s *Screen) showConflict(kept func()) {
	file := s.editor.File
	mine, theirs := file.Bytes(), file.OnDisk()
	lines := slices.Concat(
		[]string{"Another program has changed the file, and the editor holds a different version."},
		differences("in the file", theirs, mine), differences("here", mine, theirs),
		[]string{"The one that you do not choose goes to a .bak file beside the level, and Undo brings it back."})
	s.showDialog(filepath.Base(file.Path)+" was changed outside", lines,
		answer{label: "Decide later"},
		answer{"Take the file", func() { s.reportBackup(file.TakeTheirs()) }},
		answer{"Keep mine", func() {
			settled := s.reportBackup(file.KeepMine())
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

func (s *Screen) askToClose() { s.leave("close", s.window.Close) }

// leave offers to save what is unsaved, and then goes on unless the user thinks better of it.
func (s *Screen) leave(verb string, then func()) {
	committed := s.commitField()
	switch file := s.editor.File; {
	case s.dialog != nil:
	case !committed:
		s.prompt.dismiss(s) // the status says why the value was refused, and trying again goes ahead
	case !file.Dirty():
		then()
	default:
		s.showDialog("Save first?", []string{filepath.Base(file.Path) + " has changes that are not saved."},
			answer{"Save and " + verb, func() { s.save(then) }},
			answer{ui.Sentence(verb) + " without saving", func() {
				s.editor.Status.ShowError(file.Discard())
				then()
			}},
			answer{label: "Keep editing"})
	}
}

// showStartupDialogs says if another editor has the file open, and then offers back any unsaved work.
func (s *Screen) showStartupDialogs() {
	file := s.editor.File
	if !file.Shared {
		s.offerLeftover()
		return
	}
	s.showDialog(filepath.Base(file.Path)+" is already open in another editor",
		[]string{"Each editor keeps its own unsaved work, and sees the other's saves as changes from outside."},
		answer{"Edit it here too", s.offerLeftover},
		answer{"Close this editor", s.window.Close})
}

// offerLeftover offers back what a run that did not end well had not saved.
func (s *Screen) offerLeftover() {
	file := s.editor.File
	left := file.Leftover()
	if left == nil {
		return
	}
	lines := []string{"The editor last stopped with changes that were not saved, from " + left.Time.Format("2 January at 15:04") + "."}
	if left.Stale {
		lines = append(lines, "The file has been changed since then. If you restore, it goes to a .bak file beside the level.")
	}
	s.showDialog("Restore unsaved work?", lines,
		answer{"Restore", func() { s.reportBackup(file.RestoreLeftover()) }},
		answer{"Discard it", func() { s.editor.Status.ShowError(file.DiscardLeftover()) }})
}
