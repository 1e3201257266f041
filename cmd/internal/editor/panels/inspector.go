package panels

import (
	"cmp"
	"encoding/hex"
	"image"
	"image/color"
	"slices"
	"strconv"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"

	"github.com/cycad-engine/cycad/cmd/internal/editor"
	"github.com/cycad-engine/cycad/cmd/internal/ui"
	"github.com/cycad-engine/cycad/formats/tomlfile"
)

// The columns of a form, in points.
const valueColumn, indent, itemButton = 112, 10, 24

// inspector shows the form of the selection, or of the level.
type inspector struct {
	screen *Screen
	list   *list
	title  string
	rows   []editor.Row
}

func newInspector(s *Screen) *inspector {
	in := &inspector{screen: s, list: newList(0, image.Pt(0, px(rowHeight)))}
	in.list.drawCell, in.list.click = in.drawRow, in.click
	return in
}

func (in *inspector) caption() string { return "Properties: " + in.title }

func (in *inspector) refresh() {
	title, rows := in.screen.editor.Inspector.Form()
	if title != in.title {
		in.list.scroll = 0
	}
	in.title, in.rows, in.list.count = title, rows, len(rows)
}

// help returns that of the row which is being typed in, or else of the one under the pointer.
func (in *inspector) help() string {
	if p := in.screen.prompt; p != nil {
		return p.row.Help()
	}
	if i := in.list.pointed(); i >= 0 && in.rows[i].Help() != "" {
		return in.rows[i].Label + ": " + in.rows[i].Help()
	}
	return ""
}

func isOn(row editor.Row) bool { return cmp.Or(row.Value, row.Default) == "true" }

func (in *inspector) click(i int, at image.Point) {
	e, row, box := in.screen.editor, in.rows[i], in.list.box(i)
	switch fromRight := (box.Dx() - at.X) / px(itemButton); {
	case row.Kind == editor.ItemRow && fromRight == 0:
		e.Inspector.Remove(row)
	case row.Kind == editor.ItemRow && fromRight == 1:
		e.Inspector.MoveUp(row)
	case row.Kind == editor.ItemRow, row.Kind == editor.HeadingRow:
		e.Inspector.Fold(row)
	case row.Kind == editor.AddRow, row.Type == tomlfile.Boolean:
		in.use(row, question{box: inset(box, px(indent), 0)})
	default:
		in.edit(i)
	}
}

// use adds what a row adds, flips its check box or asks for its value. The question says where to ask.
func (in *inspector) use(row editor.Row, q question) {
	inspector := in.screen.editor.Inspector
	q.row = row
	switch {
	case row.Kind == editor.AddRow && row.Choices == nil && !row.TakesName():
		inspector.Add(row, "")
	case row.Kind == editor.AddRow:
		q.choices, q.take = row.Choices, func(choice string) error {
			inspector.Add(row, choice)
			return nil
		}
		in.screen.ask(q)
	case row.Type == tomlfile.Boolean:
		typed := strconv.FormatBool(!isOn(row))
		if typed == row.Default {
			typed = ""
		}
		_ = inspector.SetField(row, typed) // the status shows a refusal
	default:
		q.choices, q.take = inspector.Suggestions(row), func(typed string) error { return inspector.SetField(row, typed) }
		in.screen.ask(q)
	}
}

// edit opens the field of a row for typing.
func (in *inspector) edit(i int) {
	row := in.rows[i]
	in.list.reveal(i)
	in.use(row, question{
		box: inset(in.list.box(i), px(valueColumn), 0),
		next: func() {
			in.refresh()
			from := min(i+1, len(in.rows))
			if next := slices.IndexFunc(in.rows[from:], func(r editor.Row) bool { return r.Kind == editor.FieldRow && r.Type != tomlfile.Boolean }); next >= 0 {
				in.edit(from + next)
			}
		},
	})
}

func (in *inspector) drawRow(target *ebiten.Image, i int, box image.Rectangle, _ bool) {
	row, letters := in.rows[i], lettering(ui.Regular, letterSize)
	label := inset(box, px(gap)+row.Depth*px(indent), 0)
	switch row.Kind {
	case editor.AddRow:
		letters.In(ui.Leaf).Write(target, "+ Add "+row.Label, inset(label, px(gap), 0))
	case editor.FieldRow:
		letters.In(ui.Faint).Write(target, strings.ReplaceAll(row.Label, "_", " "), inset(label, px(gap), box.Dx()-px(valueColumn)))
		drawValue(target, row, inset(box, px(valueColumn), 0).Inset(1))
	default:
		if row.Kind == editor.ItemRow {
			ui.Fill(target, box.Inset(1), ui.Moss)
			marks := lettering(ui.Regular, letterSize+2).Aligned(text.AlignCenter)
			marks.Write(target, "↑", inset(box, box.Dx()-px(2*itemButton), px(itemButton)))
			marks.In(ui.Danger).Write(target, "×", inset(box, box.Dx()-px(itemButton), 0))
		}
		drawDisclosure(target, inset(label, -px(gap), 0), !row.Folded)
		lettering(ui.Bold, letterSize).In(ui.Faint).Write(target, row.Label, inset(label, px(3*gap), px(2*itemButton)))
	}
}

func drawValue(target *ebiten.Image, row editor.Row, box image.Rectangle) {
	letters, square := lettering(ui.Regular, letterSize), inset(box, 0, box.Dx()-box.Dy()).Inset(px(3))
	if row.Type == tomlfile.Boolean && !row.Mixed {
		ui.Fill(target, square, ui.Lichen)
		ui.Fill(target, square.Inset(1), panelColour)
		if isOn(row) {
			ui.Fill(target, square.Inset(px(3)), ui.Amber)
		}
		return
	}
	ui.Fill(target, box, panelColour)
	shown := cmp.Or(row.Value, row.Default)
	if rgb, err := hex.DecodeString(strings.TrimPrefix(shown, "#")); row.Type == tomlfile.Colour && err == nil && len(rgb) == 3 {
		ui.Fill(target, square, color.NRGBA{R: rgb[0], G: rgb[1], B: rgb[2], A: 255})
		box = inset(box, box.Dy()-px(gap), 0)
	}
	if row.Choices != nil {
		drawDisclosure(target, inset(box, box.Dx()-px(4*gap), 0), true)
	}
	if row.Mixed {
		shown = "several"
	}
	if row.Value == "" {
		letters = letters.In(ui.Alpha(ui.Faint, 0.55))
	}
	box = inset(box, px(gap+2), px(gap))
	box = inset(box, letters.Write(target, shown, box)+px(2*gap), 0)
	lettering(ui.Regular, captionSize).In(dim).Aligned(text.AlignEnd).Write(target, row.Unit(), box)
}
