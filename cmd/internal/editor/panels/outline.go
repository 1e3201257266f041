package panels

import (
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"

	"github.com/cycad-engine/cycad/cmd/internal/editor"
	"github.com/cycad-engine/cycad/cmd/internal/editor/document"
	"github.com/cycad-engine/cycad/cmd/internal/ui"
)

// doubleClick is the longest time between the two.
const doubleClick = 400 * time.Millisecond

// outline lists the level's entries under their kinds.
type outline struct {
	screen *Screen
	search field
	list   *list
	// lines has a heading, whose id is 0, before each group.
	lines  []editor.Line
	folded map[string]bool
	// groups are the headings of those that the user made.
	groups map[string]bool
	// anchor is the line that was last clicked, and followed the entry that was last scrolled to.
	anchor   int
	clicked  time.Time
	followed document.ID
}

func newOutline(s *Screen) *outline {
	o := &outline{screen: s, list: newList(0, image.Pt(0, px(rowHeight-2))), folded: map[string]bool{}}
	o.search = textField("Search the level", func(string) { o.refresh() })
	o.list.drawCell, o.list.click, o.list.empty = o.drawLine, o.click, "No match"
	return o
}

func (o *outline) refresh() {
	e := o.screen.editor
	o.lines, o.groups = o.lines[:0], map[string]bool{}
	for _, group := range e.Outline(o.search.GetText()) {
		o.lines = append(o.lines, editor.Line{Name: group.Kind, Detail: fmt.Sprint(len(group.Lines))})
		o.groups[group.Kind] = group.Made
		if !o.folded[group.Kind] {
			o.lines = append(o.lines, group.Lines...)
		}
	}
	o.list.count = len(o.lines)
	if selection := e.Selection.IDs(); len(selection) == 1 && selection[0] != o.followed {
		o.followed = selection[0]
		if i := slices.IndexFunc(o.lines, func(l editor.Line) bool { return l.ID == o.followed }); i >= 0 {
			o.list.reveal(i)
		}
	}
}

func (o *outline) click(i int, at image.Point) {
	e, line := o.screen.editor, o.lines[i]
	switch {
	case line.ID == 0 && o.groups[line.Name] && at.X > px(4*gap):
		e.Selection.SetGroup(line.Name)
	case line.ID == 0:
		o.folded[line.Name] = !o.folded[line.Name]
		o.refresh()
	case ctrlHeld():
		e.Selection.Toggle(line.ID)
	case shiftHeld():
		var ids []document.ID
		for _, l := range o.lines[min(i, o.anchor):min(max(i, o.anchor)+1, len(o.lines))] {
			ids = append(ids, l.ID)
		}
		e.Selection.Set(ids...)
		return
	case i == o.anchor && time.Since(o.clicked) < doubleClick:
		e.Frame()
	default:
		e.Selection.Set(line.ID)
	}
	o.anchor, o.clicked = i, time.Now()
	if !e.Tools.Tool.Selects() && e.Tools.Tool != editor.Patrol {
		o.screen.editor.Tools.Use(editor.Move)
	}
}

func (o *outline) drawLine(target *ebiten.Image, i int, box image.Rectangle, _ bool) {
	e, line, letters := o.screen.editor, o.lines[i], lettering(ui.Regular, letterSize)
	switch {
	case line.ID == 0:
		drawDisclosure(target, box, !o.folded[line.Name])
		letters = lettering(ui.Bold, letterSize).In(ui.Faint)
	case e.Selection.Has(line.ID):
		ui.Fill(target, box, chosenShade)
		letters = letters.In(ui.Amber)
	}
	if line.ID != 0 && slices.ContainsFunc(e.Checker.Problems(), func(p editor.Problem) bool { return p.Entry == line.ID }) {
		letters = letters.In(ui.Danger)
	}
	if e.Commands.Locked(line.ID) {
		line.Detail = "locked"
	}
	if e.Commands.Hidden(line.ID) {
		line.Detail, letters = "hidden", letters.In(ui.Alpha(letters.Colour, 0.5))
	}
	box = inset(box, px(4*gap), px(gap))
	box = inset(box, letters.Write(target, line.Name, box)+px(2*gap), 0)
	lettering(ui.Regular, captionSize).In(dim).Aligned(text.AlignEnd).Write(target, line.Detail, box)
}

func (s *Screen) problemsTitle() string {
	title := fmt.Sprintf("Problems (%d)", len(s.editor.Checker.Problems()))
	if s.editor.Checker.Checking() {
		title += "  checking…"
	}
	return title
}

// newProblems returns the list of what is wrong. A click goes to the entry at fault.
func (s *Screen) newProblems() *list {
	const rows, placeWidth = 3, 90
	e, l := s.editor, newList(rows*(px(rowHeight-2)), image.Pt(0, px(rowHeight-2)))
	l.empty = "None. The level is ready to play."
	l.drawCell = func(target *ebiten.Image, i int, box image.Rectangle, _ bool) {
		if i >= len(e.Checker.Problems()) {
			return
		}
		p, letters, colour := e.Checker.Problems()[i], lettering(ui.Regular, letterSize), ui.Danger
		if p.Warning {
			colour = ui.Amber
		}
		place := "warning"
		if p.Entry != 0 {
			place = fmt.Sprintf("line %d", p.Line)
		} else if p.File != "" {
			place = fmt.Sprintf("%s:%d", filepath.Base(p.File), p.Line)
		}
		width := letters.In(colour).Write(target, place, inset(box, px(2*gap), 0))
		letters.Write(target, p.Message, inset(box, max(width+px(4*gap), px(placeWidth)-px(4*gap)), px(gap)))
	}
	l.click = func(i int, _ image.Point) {
		if i >= len(e.Checker.Problems()) {
			return
		}
		p := e.Checker.Problems()[i]
		*e.Status = editor.Status{Text: p.String(), Failed: !p.Warning}
		if p.Entry != 0 {
			s.editor.Tools.Use(editor.Move)
			e.Selection.Set(p.Entry)
			e.Frame()
		}
	}
	return l
}
