package panels

import (
	"image"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/cycad-engine/cycad/cmd/internal/ui"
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
	d.dialog = nil
	if a.do != nil {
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
