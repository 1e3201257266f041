package panels

import (
	"image"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/cycad-engine/cycad/cmd/internal/ui"
	"github.com/cycad-engine/cycad/cmd/internal/window"
)

// The width of a dialog and where its second column starts, in points.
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

// showDialog opens one. A tab in a line starts its second column.
func (s *Screen) showDialog(title string, lines []string, answers ...answer) {
	s.editor.History.Cancel()
	s.closeMenu()
	if s.prompt != nil {
		s.prompt.dismiss(s)
	}
	words := ui.NewCanvas(px(dialogWidth), len(lines)*px(rowHeight)+px(2*gap), func(target *ebiten.Image, box image.Rectangle) {
		letters := lettering(ui.Regular, letterSize)
		for i, line := range lines {
			row := image.Rect(box.Min.X+px(gap), 0, box.Max.X, px(rowHeight)).Add(image.Pt(0, box.Min.Y+i*px(rowHeight)))
			if first, second, split := strings.Cut(line, "\t"); split {
				letters.In(ui.Amber).Write(target, first, row)
				line, row = second, inset(row, px(secondColumn), 0)
			}
			letters.Write(target, line, row)
		}
	})
	open, buttons := &dialog{answers: answers}, []part{spacer(0)}
	for _, a := range answers {
		buttons = append(buttons, s.button(a.label, "", func() { open.give(s, a) }))
	}
	panel := floating(stack([]part{caption(func() string { return title }), words, beside(buttons, 0)}), 4*gap)
	open.close = s.popUp(panel, func(size image.Point) image.Rectangle {
		return image.Rectangle{Max: size}.Add(s.window.Size().Sub(size).Div(2))
	})
	s.dialog = open
}

func (open *dialog) update(s *Screen) {
	for i, a := range open.answers {
		if i == 0 && enterPressed() || a.do == nil && pressed(ebiten.KeyEscape) {
			open.give(s, a)
			return
		}
	}
}

func (open *dialog) give(s *Screen, a answer) {
	open.close()
	s.dialog = nil
	if a.do != nil {
		a.do()
	}
}

func (s *Screen) showKeys() {
	var lines []string
	for _, help := range keyHelp {
		lines = append(lines, window.NameKeys(help[0]+"\t"+help[1]))
	}
	s.showDialog("Keys", lines, answer{label: "Close"})
}
