package ui

import (
	"github.com/ebitenui/ebitenui/widget"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/cycad-engine/cycad/cmd/internal/window"
)

// TextField is a line of text to type in, in any script and on any keyboard.
type TextField struct {
	*widget.TextInput
	// Placeholder shows while it is empty.
	Placeholder string
	face        *fieldFace
}

// NewTextField returns one with letters of a size, in points.
func (t Theme) NewTextField(points float64, placeholder string, options ...widget.TextInputOpt) *TextField {
	face := t.newFieldFace(points)
	options = append(options, widget.TextInputOpts.Placeholder(placeholder), widget.TextInputOpts.Face(&face.Face))
	return &TextField{widget.NewTextInput(options...), placeholder, face}
}

// Update keeps the characters that ebitenui drops because Ctrl is down: those that were typed just
// before a shortcut in the same frame, and those typed with AltGr, which Windows reports as Ctrl+Alt.
func (f *TextField) Update(update *widget.UpdateObject) {
	dropped := window.Key(ebiten.KeyControlLeft).Pressed() || window.Key(ebiten.KeyControlRight).Pressed() ||
		window.Key(ebiten.KeyControl).Held() && window.Key(ebiten.KeyAlt).Held()
	typed := ebiten.AppendInputChars(nil)
	if f.IsFocused() && len(typed) > 0 && dropped {
		f.Insert(string(typed))
	}
	f.TextInput.Update(update)
}

// Render implements [widget.Renderer].
func (f *TextField) Render(target *ebiten.Image) {
	f.face.cover(f.GetText() + f.Placeholder)
	f.TextInput.Render(target)
}
