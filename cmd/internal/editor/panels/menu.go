package panels

import (
	"image"
	"slices"

	"github.com/ebitenui/ebitenui/widget"
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"

	"github.com/cycad-engine/cycad/cmd/internal/ui"
)

// menuWidth is in points.
const menuWidth = 320

// menu is an open list of commands.
type menu struct {
	panel *widget.Container
	close func()
}

func (s *Screen) menuButton(name string) part {
	var b *widget.Button
	b = s.button(name, "", func() { s.openMenu(name, image.Pt(b.GetWidget().Rect.Min.X, b.GetWidget().Rect.Max.Y)) })
	return b
}

func (s *Screen) openMenu(name string, corner image.Point) {
	commands := slices.DeleteFunc(slices.Clone(s.commands), func(c command) bool { return c.menu != name })
	enabled := func(i int) bool { return commands[i].enabled == nil || commands[i].enabled() }
	l := newList(len(commands)*px(rowHeight), image.Pt(0, px(rowHeight)))
	l.count, l.MinWidth = len(commands), px(menuWidth)
	l.drawCell = func(target *ebiten.Image, i int, box image.Rectangle, _ bool) {
		letters := lettering(ui.Regular, letterSize)
		if !enabled(i) {
			letters = letters.In(ui.Alpha(ui.Faint, 0.45))
		} else if checked := commands[i].checked; checked != nil && checked() {
			letters = letters.In(ui.Amber)
		}
		letters.Write(target, commands[i].label, inset(box, px(2*gap), 0))
		letters.In(dim).Aligned(text.AlignEnd).Write(target, commands[i].keys.String(), box)
	}
	l.click = func(i int, _ image.Point) {
		if enabled(i) {
			s.closeMenu()
			commands[i].do()
		}
	}
	s.menu = &menu{panel: floating(l, 1)}
	s.menu.close = s.popUp(s.menu.panel, func(size image.Point) image.Rectangle { return image.Rectangle{Max: size}.Add(corner) })
}

func (m *menu) update(s *Screen) {
	if pressed(ebiten.KeyEscape) || leftButton.Pressed() && !image.Pt(ebiten.CursorPosition()).In(m.panel.GetWidget().Rect) {
		s.closeMenu()
	}
}

func (s *Screen) closeMenu() {
	if s.menu != nil {
		s.menu.close()
		s.menu = nil
	}
}
