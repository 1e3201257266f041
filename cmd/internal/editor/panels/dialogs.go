package panels

import (
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/cycad-engine/cycad/cmd/internal/editor/document"
	"github.com/cycad-engine/cycad/cmd/internal/ui"
	"github.com/cycad-engine/cycad/formats/tomlfile"
)

// The width of a dialog and where its second column starts, in pixels.
const dialogWidth, secondColumn = 560, 190

// answer is a button of a dialog. Do may be nil.
type answer struct {
	label string
	do    func()
}

// dialog is a question that must be answered. Enter gives its first answer, and Escape any that does nothing.
type dialog struct {
	answers []answer
	close   func()
}

// show opens a dialog. A tab in a line starts its second column.
func (d *Screen) show(title string, lines []string, answers ...answer) {
	d.editor.Cancel()
	if d.prompt != nil {
		d.prompt.dismiss(d)
	}
	words := newPlate(dialogWidth, len(lines)*rowHeight+2*gap, func(target *ebiten.Image, box image.Rectangle) {
		letters := lettering(ui.Regular, letterSize)
		for i, line := range lines {
			row := image.Rect(box.Min.X+gap, 0, box.Max.X, rowHeight).Add(image.Pt(0, box.Min.Y+i*rowHeight))
			if first, second, split := strings.Cut(line, "\t"); split {
				letters.In(ui.Amber).Write(target, first, row)
				line, row = second, inset(row, secondColumn, 0)
			}
			letters.Write(target, line, row)
		}
	})
	open, buttons := &dialog{answers: answers}, []part{spacer(0)}
	for _, a := range answers {
		buttons = append(buttons, d.button(a.label, "", func() { open.give(d, a) }))
	}
	panel := floating(stack([]part{caption(func() string { return title }), words, beside(buttons, 0)}), 4*gap)
	open.close = d.popUp(panel, func(size image.Point) image.Rectangle {
		return image.Rectangle{Max: size}.Add(d.window.Size().Sub(size).Div(2))
	})
	d.dialog = open
}

func (open *dialog) update(d *Screen) {
	for i, a := range open.answers {
		if i == 0 && entered() || a.do == nil && pressed(ebiten.KeyEscape) {
			open.give(d, a)
			return
		}
	}
}

func (open *dialog) give(d *Screen, a answer) {
	open.close()
	if d.dialog = nil; a.do != nil {
		a.do()
	}
}

func (d *Screen) showKeys() {
	var lines []string
	for _, help := range keyHelp {
		lines = append(lines, help[0]+"\t"+help[1])
	}
	d.show("Keys", lines, answer{label: "Close"})
}

// save writes the level and, if that works, calls then, which may be nil.
func (d *Screen) save(then func()) {
	switch err := d.editor.Save(); {
	case errors.Is(err, document.ErrConflict):
		d.showConflict(func() { d.save(then) })
	case err != nil:
		d.show("The level was not saved", []string{err.Error()}, answer{label: "Close"})
	case then != nil:
		then()
	}
}

// showConflict asks which version of the file is to stand. Kept, which may be nil, follows if it is the editor's.
func (d *Screen) showConflict(kept func()) {
	file := d.editor.File
	lines := append([]string{"Another program has changed the file, and the editor holds a different version."}, differences(file.Bytes(), file.OnDisk())...)
	d.show(filepath.Base(file.Path)+" was changed outside", append(lines, "If you take the file, Undo still brings back yours."),
		answer{label: "Decide later"},
		answer{"Take the file", func() { d.complain(file.Reload()) }},
		answer{"Keep mine", func() {
			if !d.complain(file.KeepMine()) && kept != nil {
				kept()
			}
		}})
}

// differences lists the first few lines that only one of two versions has.
func differences(mine, theirs []byte) (lines []string) {
	const most = 4
	only := func(where string, these, others []byte) {
		these, _ = tomlfile.Text("", these) // what is not text has no lines to show
		others, _ = tomlfile.Text("", others)
		spare, found := map[string]int{}, 0
		for line := range strings.SplitSeq(string(others), "\n") {
			spare[line]++
		}
		for i, line := range strings.Split(string(these), "\n") {
			if spare[line]--; spare[line] < 0 && strings.TrimSpace(line) != "" {
				if found++; found <= most {
					lines = append(lines, fmt.Sprintf("Only %s, line %d\t%s", where, i+1, line))
				}
			}
		}
		if found > most {
			lines = append(lines, fmt.Sprintf("\tand %d more", found-most))
		}
	}
	only("in the file", theirs, mine)
	only("here", mine, theirs)
	return lines
}

func (d *Screen) askToClose() {
	switch file := d.editor.File; {
	case d.dialog != nil:
	case !file.Dirty():
		d.complain(file.Protect())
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

// offerUnsaved offers back what a run that did not end well had not saved.
func (d *Screen) offerUnsaved() {
	file := d.editor.File
	left := file.Unsaved()
	if left == nil {
		return
	}
	lines := []string{"The editor last stopped with changes that were not saved, from " + left.Time.Format("2 January at 15:04") + "."}
	if left.Stale {
		lines = append(lines, "The file has been changed since then. Undo brings it back as it is now.")
	}
	d.show("Restore unsaved work?", lines,
		answer{"Restore", func() { d.complain(file.Replace("restore unsaved work", left.Data)) }},
		answer{"Discard it", func() { d.complain(file.Discard()) }})
}
