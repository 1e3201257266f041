package ui

import (
	"image"
	"image/color"
	"strings"

	"github.com/ebitenui/ebitenui/input"
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
)

// Measures of a page, in points.
const (
	sheetWidth, dialogWidth = 740, 620 // of their items
	sheetHeight, minSheet   = 660, 440
	panelPadding            = 28
	panelHeader             = 76
	panelFooter             = 56
	frontWidth, frontMargin = 400, 64
	frontHeader             = 116
	coverHeader             = 196
	cardWidth               = 360
	edgeMargin              = 16
)

func init() {
	// Otherwise ebitenui frees the pointer, which a game holds, whenever it draws.
	input.CursorManagementEnabled = false
}

// frame is where the parts of a page lie. Those that it lacks are empty.
type frame struct{ panel, header, items, footer, back, card image.Rectangle }

func (v *view) front() bool { return v.Style == Front || v.Style == Cover }

func (v *view) columnWidth() int {
	return v.Px(map[Style]float64{Sheet: sheetWidth, Dialog: dialogWidth, Front: frontWidth, Cover: frontWidth}[v.Style])
}

func (v *view) place() (f frame) {
	whole, content := image.Rectangle{Max: v.size}, 0
	for _, shape := range v.shapes {
		content += shape.height
	}
	room := v.size.Y - 2*v.Px(edgeMargin)
	if v.front() {
		return v.placeFront(whole, content, room)
	}
	header, footer, height := v.Px(panelHeader), v.Px(panelFooter), v.Px(sheetHeight)
	if v.Style == Dialog {
		footer = v.Px(panelPadding)
		height = header + content + footer
	}
	height, width := min(height, room), v.columnWidth()
	inner := column(centred(whole, height), (v.size.X-width)/2, width)
	// A short sheet ends early, but starts where all do, so that its tabs stay under the pointer.
	height = min(height, max(v.Px(minSheet), header+content+footer+v.Px(edgeMargin)))
	inner = strip(inner, 0, height)
	f.panel = column(inner, -v.Px(panelPadding), width+2*v.Px(panelPadding))
	f.header, f.items = strip(inner, 0, header), strip(inner, header, height-header-footer)
	if v.Style == Sheet {
		f.footer, f.back = strip(inner, height-footer, footer), column(f.header, width-v.Px(120), v.Px(120))
	}
	return f
}

func (v *view) bannerHeight() int {
	if v.Style == Cover {
		return v.Px(coverHeader)
	}
	return v.Px(frontHeader)
}

func (v *view) placeFront(whole image.Rectangle, content, room int) (f frame) {
	header, margin := v.bannerHeight(), max(v.Px(edgeMargin), min(v.Px(frontMargin), (v.size.X-v.Px(frontWidth+cardWidth))/3))
	all := column(centred(whole, min(header+content, room)), margin, v.columnWidth())
	f.header, f.items = strip(all, 0, header), strip(all, header, all.Dy()-header)
	f.header.Max.X = v.size.X - margin
	if v.Card != nil {
		height := min(len(v.Card())*v.Px(legendHeight)+v.Px(2*edgeMargin+headingHeight), whole.Dy()-v.Px(edgeMargin))
		f.card = column(centred(whole, height), v.size.X-margin-v.Px(cardWidth), v.Px(cardWidth))
		f.header.Max.X = f.card.Min.X
	}
	return f
}

func (v *view) drawFrame(target *ebiten.Image) {
	f, whole := v.frame, target.Bounds()
	if v.Tint.A > 0 {
		fill(target, whole, v.Tint)
	}
	if v.front() {
		fade(target, column(whole, 0, f.items.Min.X+v.Px(700)), Alpha(Night, 0.9))
		v.drawBanner(target, column(f.header, v.Px(rowInset), f.header.Dx()-v.Px(rowInset)))
		if v.Card != nil {
			v.drawPanel(target, f.card, 0.8)
			inner := f.card.Inset(v.Px(edgeMargin))
			v.drawHeading(target, &Item{Label: "Controls"}, strip(inner, -v.Px(8), v.Px(headingHeight)))
			list := strip(inner, v.Px(headingHeight), inner.Dy()-v.Px(headingHeight))
			v.drawLegends(target, v.fitLegends(v.Card(), list), list, 1)
		}
		return
	}
	fill(target, whole, Alpha(Night, 0.35))
	v.drawPanel(target, f.panel, 0.93)
	title := v.inset(f.header)
	title.Max.X -= f.back.Dx()
	v.pen(Bold, 28, Ink).write(target, v.Title, title)
	if v.Style == Sheet {
		colour := Faint
		if image.Pt(ebiten.CursorPosition()).In(f.back) {
			colour = Amber
		}
		back := v.inset(f.back)
		v.pen(Regular, 17, colour).aligned(text.AlignEnd).write(target, "Back", back)
		v.drawKey(target, "Esc", column(centred(back, v.Px(keyHeight)), 0, v.Px(42)), colour)
		fill(target, strip(v.inset(f.footer), v.Px(4), 1), Moss)
		v.pen(Regular, 15, Faint).write(target, v.chosen().Help, v.inset(f.footer))
	}
}

func (t Theme) drawPanel(target *ebiten.Image, box image.Rectangle, opacity float64) {
	fill(target, box, Alpha(Night, opacity))
	outline(target, box, Alpha(Lichen, 0.7))
	fill(target, strip(box, 0, t.Px(3)), Amber)
}

// drawBanner sets the title of a Front or Cover page.
func (v *view) drawBanner(target *ebiten.Image, box image.Rectangle) {
	size, gap, height := 44.0, 5.0, 58.0
	if v.Style == Cover {
		size, gap, height = 92, 12, 108
		side := v.Px(150)
		if v.emblem == nil {
			v.emblem = ebiten.NewImageFromImage(Emblem(side))
		}
		stretch(target, v.emblem, strip(column(box, -v.Px(4), side), 0, side), color.White)
		box.Min = box.Min.Add(image.Pt(side+v.Px(16), v.Px(12)))
	}
	line := strip(box, 0, v.Px(height))
	v.pen(Bold, size, Alpha(Night, 0.55)).writeSpaced(target, strings.ToUpper(v.Title), line.Add(image.Pt(v.Px(2), v.Px(3))), v.Px(gap))
	v.pen(Bold, size, Ink).writeSpaced(target, strings.ToUpper(v.Title), line, v.Px(gap))
	v.pen(Medium, 19, Amber).write(target, v.Subtitle, strip(box, line.Dy(), v.Px(28)).Add(image.Pt(v.Px(3), 0)))
}

func (t Theme) drawPrompt(target *ebiten.Image, prompt string) {
	whole := target.Bounds()
	fill(target, whole, Alpha(Night, 0.6))
	box := column(centred(whole, t.Px(120)), (whole.Dx()-t.Px(dialogWidth))/2, t.Px(dialogWidth))
	t.drawPanel(target, box, 1)
	t.pen(Medium, 22, Ink).aligned(text.AlignCenter).write(target, prompt, strip(box, t.Px(24), t.Px(40)))
	t.pen(Regular, 15, Faint).aligned(text.AlignCenter).write(target, "Escape leaves it as it is.", strip(box, t.Px(66), t.Px(30)))
}

// Veil lays a colour over the whole target.
func Veil(target *ebiten.Image, colour color.NRGBA) { fill(target, target.Bounds(), colour) }

// DrawToast shows a short message low on the right, clear of any subtitles, as plainly as its opacity says.
func DrawToast(target *ebiten.Image, message string, troubled bool, opacity float64) {
	whole := target.Bounds()
	t, accent := ThemeFor(whole.Size()), Leaf
	if troubled {
		accent = Danger
	}
	p, pad := t.pen(Medium, 16, Alpha(Ink, opacity)), t.Px(12)
	lines, width := p.wrap(message, t.Px(dialogWidth)), 0
	for _, line := range lines {
		width = max(width, p.width(line)+1)
	}
	const subtitleShare = 5 // they take up to a fifth of the height
	corner := whole.Max.Sub(image.Pt(t.Px(edgeMargin), whole.Dy()/subtitleShare))
	box := image.Rectangle{Min: corner.Sub(image.Pt(width+2*pad, len(lines)*p.leading()+2*pad)), Max: corner}
	fill(target, box, Alpha(Night, 0.85*opacity))
	fill(target, column(box, -t.Px(3), t.Px(3)), Alpha(accent, opacity))
	p.writeLines(target, lines, box.Inset(pad))
}
