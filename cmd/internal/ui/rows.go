package ui

import (
	"cmp"
	"image"
	"image/color"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
)

// Measures of a row, in points.
const (
	labelSize       = 19
	rowInset        = 16
	rowHeight       = 42
	detailRowHeight = 60
	frontRowHeight  = 46
	cellsHeight     = 34
	headingHeight   = 40
	tabsHeight      = 52
	legendHeight    = 30
	keyHeight       = 24
	pictureHeight   = 72
	controlWidth    = 300
	cellWidth       = 150
	fieldLabelWidth = 110
	endButtonWidth  = 70
	cardColumns     = 2
)

func (v *view) prosePen(item *Item) pen {
	if item.Troubled {
		return v.pen(Regular, 17, Danger)
	}
	return v.pen(Regular, 17, Alpha(Ink, 0.85))
}

func (v *view) heightOf(item *Item, width int) int {
	switch {
	case item.kind == prose:
		p := v.prosePen(item)
		return len(p.wrap(item.Label, width-2*v.Px(rowInset)))*p.leading() + v.Px(rowInset)
	case item.kind == card:
		return (len(item.legends)+cardColumns-1)/cardColumns*v.Px(legendHeight+6) + v.Px(rowInset)
	case item.kind == heading:
		return v.Px(headingHeight)
	case item.kind == tabs:
		return v.Px(tabsHeight)
	case item.kind == cells || item.kind == fact:
		return v.Px(cellsHeight)
	case item.Picture != nil:
		return v.Px(pictureHeight + 12)
	case item.Detail != "":
		return v.Px(detailRowHeight)
	case v.front():
		return v.Px(frontRowHeight)
	}
	return v.Px(rowHeight)
}

func (t Theme) inset(box image.Rectangle) image.Rectangle {
	return column(box, t.Px(rowInset), box.Dx()-2*t.Px(rowInset))
}

// control returns the part of a row that shows its value, track that which a slider moves in, and
// endButton that which deletes or submits it.
func (t Theme) control(row image.Rectangle) image.Rectangle {
	return column(row, row.Dx()-t.Px(controlWidth+rowInset), t.Px(controlWidth))
}

func (t Theme) track(row image.Rectangle) image.Rectangle {
	return centred(column(t.control(row), 0, t.Px(controlWidth-76)), t.Px(4))
}

func (t Theme) endButton(row image.Rectangle) image.Rectangle {
	return centred(column(row, row.Dx()-t.Px(endButtonWidth+rowInset), t.Px(endButtonWidth)), t.Px(keyHeight+4))
}

func (t Theme) cellBoxes(item *Item, row image.Rectangle) (boxes []image.Rectangle) {
	row = t.inset(row)
	width := t.Px(cellWidth)
	if item.kind == tabs {
		width = row.Dx() / len(item.cells)
	}
	for i := range item.cells {
		boxes = append(boxes, column(row, row.Dx()-(len(item.cells)-i)*width, width))
	}
	return boxes
}

func (v *view) drawItem(target *ebiten.Image, row int, box image.Rectangle) {
	item, chosen := &v.items[row], row == v.row
	switch item.kind {
	case prose:
		p := v.prosePen(item)
		p.writeLines(target, p.wrap(item.Label, v.inset(box).Dx()), v.inset(box))
	case fact:
		v.drawFact(target, Fact{item.Label, item.value}, v.inset(box), 17, 1)
	case card:
		v.drawLegends(target, item.legends, v.inset(box), cardColumns)
	case heading:
		v.drawHeading(target, item, v.inset(box))
		for i, cell := range v.cellBoxes(item, box) {
			v.pen(Regular, 14, Faint).aligned(text.AlignCenter).write(target, item.cells[i], strip(cell, v.Px(8), cell.Dy()-v.Px(8)))
		}
	case tabs:
		v.drawTabs(target, item, box, chosen)
	default:
		colour := Ink
		if chosen {
			colour = Amber
			fade(target, box, Alpha(Amber, 0.13))
			fill(target, column(box, 0, v.Px(3)), Amber)
		}
		v.drawLabel(target, item, box, colour)
		v.drawValue(target, item, box, chosen, colour)
	}
}

func (t Theme) drawHeading(target *ebiten.Image, item *Item, box image.Rectangle) {
	t.pen(Bold, 13, Leaf).writeSpaced(target, strings.ToUpper(item.Label), strip(box, t.Px(8), box.Dy()-t.Px(8)), t.Px(2))
}

func (v *view) drawTabs(target *ebiten.Image, item *Item, box image.Rectangle, chosen bool) {
	box = strip(box, 0, box.Dy()-v.Px(10))
	fill(target, strip(v.inset(box), box.Dy()-1, 1), Lichen)
	for i, cell := range v.cellBoxes(item, box) {
		colour := Faint
		if i == item.current {
			colour = Ink
			if chosen {
				colour = Amber
			}
			fill(target, cell, Alpha(Moss, 0.7))
			fill(target, strip(cell, cell.Dy()-v.Px(3), v.Px(3)), colour)
		}
		v.pen(Medium, 18, colour).aligned(text.AlignCenter).write(target, item.cells[i], cell)
	}
}

func (v *view) drawLabel(target *ebiten.Image, item *Item, row image.Rectangle, colour color.NRGBA) {
	box, label := v.inset(row), v.pen(Regular, labelSize, colour)
	if v.front() {
		label = v.pen(Medium, 25, colour)
	}
	if item.kind == toggle || item.kind == button && item.Erase != nil {
		box.Max.X = v.endButton(row).Min.X - v.Px(rowInset)
	}
	if item.Picture != nil {
		place := centred(column(box, 0, v.Px(pictureHeight*16/9)), v.Px(pictureHeight))
		stretch(target, item.Picture, place, color.White)
		outline(target, place, Lichen)
		box.Min.X = place.Max.X + v.Px(rowInset)
	}
	if item.Detail == "" {
		label.write(target, item.Label, box)
		return
	}
	detail, lines := v.pen(Regular, 14, Faint), centred(box, v.Px(48))
	if item.Troubled {
		detail.colour = Danger
	}
	label.write(target, item.Label, strip(lines, 0, v.Px(28)))
	detail.write(target, item.Detail, strip(lines, v.Px(28), v.Px(20)))
}

func (v *view) drawValue(target *ebiten.Image, item *Item, row image.Rectangle, chosen bool, colour color.NRGBA) {
	box, value := v.control(row), v.pen(Regular, 17, colour)
	switch item.kind {
	case toggle:
		groove := centred(column(box, box.Dx()-v.Px(46), v.Px(46)), v.Px(22))
		inner := groove.Inset(v.Px(3))
		knob, shade := column(inner, int(item.share)*(inner.Dx()-inner.Dy()), inner.Dy()), Faint
		fill(target, groove, Moss)
		if item.share > 0 {
			fill(target, groove, Leaf)
			shade = Night
		}
		fill(target, knob, shade)
	case choice:
		arrows := v.pen(Regular, 26, Faint)
		fill(target, centred(box, v.Px(30)), Alpha(Moss, 0.6))
		box = column(box, v.Px(10), box.Dx()-v.Px(20))
		arrows.write(target, "‹", box.Sub(image.Pt(0, v.Px(2))))
		arrows.aligned(text.AlignEnd).write(target, "›", box.Sub(image.Pt(0, v.Px(2))))
		value.aligned(text.AlignCenter).write(target, item.value, box)
	case slider:
		track := v.track(row)
		reached := int(item.share * float64(track.Dx()))
		fill(target, track, Moss)
		fill(target, column(track, 0, reached), Leaf)
		fill(target, centred(column(track, reached-v.Px(4), v.Px(8)), v.Px(20)), colour)
		value.aligned(text.AlignEnd).write(target, item.value, box)
	case cells:
		for i, cell := range v.cellBoxes(item, row) {
			colour := Ink
			if chosen && i == v.cell {
				colour = Amber
			} else if item.cells[i] == "" {
				colour = Lichen
			}
			v.drawKey(target, cmp.Or(item.cells[i], "–"), cell.Inset(v.Px(4)), colour)
		}
	case field:
		v.drawKey(target, item.action, v.endButton(row), colour)
	default:
		if chosen && item.Erase != nil {
			v.drawKey(target, "Delete", v.endButton(row), Faint)
		}
	}
}

// drawKey draws the cap of a key.
func (t Theme) drawKey(target *ebiten.Image, name string, box image.Rectangle, colour color.NRGBA) {
	fill(target, box, Alpha(Moss, 0.8))
	outline(target, box, Alpha(colour, 0.45))
	t.pen(Medium, 14, colour).aligned(text.AlignCenter).write(target, name, box)
}

// fitLegends cuts a list that a box has no room for, even with its keys touching.
func (t Theme) fitLegends(legends []Legend, box image.Rectangle) []Legend {
	room := max(1, box.Dy()/max(1, t.Px(keyHeight)))
	if len(legends) <= room {
		return legends
	}
	return append(legends[:room-1:room-1], Legend{Does: "More under Settings"})
}

func (t Theme) drawLegends(target *ebiten.Image, legends []Legend, box image.Rectangle, columns int) {
	const gutter = 40 // points
	rows, pitch := (len(legends)+columns-1)/columns, t.Px(legendHeight)
	if columns > 1 {
		pitch = t.Px(legendHeight + 6)
	} else {
		pitch = min(pitch, box.Dy()/max(1, rows))
	}
	width := (box.Dx() - (columns-1)*t.Px(gutter)) / columns
	for i, legend := range legends {
		line := strip(column(box, i/rows*(width+t.Px(gutter)), width), i%rows*pitch, pitch)
		for _, key := range slices.Backward(legend.Keys) {
			size := max(t.Px(keyHeight), t.pen(Medium, 14, Ink).width(key)+t.Px(14))
			t.drawKey(target, key, centred(column(line, line.Dx()-size, size), t.Px(keyHeight)), Ink)
			line.Max.X -= size + t.Px(4)
		}
		t.pen(Regular, 16, Alpha(Ink, 0.85)).write(target, legend.Does, line)
	}
}
