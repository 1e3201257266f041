package ui

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/cycad-engine/cycad/cmd/internal/window"
)

// Alert returns a screen that shows a message until the user closes it.
func Alert(title, message string) window.Screen {
	a := &alert{}
	dismiss := func() { a.dismissed = true }
	a.menu.Show(Page{Style: Dialog, Title: title, Back: dismiss, Items: func() []Item { return []Item{Text(Sentence(message)), Button("Close", dismiss)} }})
	return a
}

type alert struct {
	menu      Menu
	dismissed bool
}

func (a *alert) Update(w *window.Window) error {
	a.menu.Update(w)
	if a.dismissed {
		w.Close()
	}
	return nil
}

func (a *alert) Draw(_ *window.Window, target *ebiten.Image) {
	target.Fill(Moss)
	a.menu.Draw(target)
}
