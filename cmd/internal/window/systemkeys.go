package window

import (
	"runtime"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
)

// takenBy returns the keys that no action has by default on a system, as named by [runtime.GOOS].
// With an arrow key, Ctrl changes a Mac's desktop.
func takenBy(system string) []Control {
	if system == "darwin" {
		return []Control{Key(ebiten.KeyControl)}
	}
	return nil
}

// without returns a binding less some controls.
func (b Binding) without(controls []Control) Binding {
	for slot, control := range b {
		if slices.Contains(controls, control) {
			b[slot] = nil
		}
	}
	return b
}

// FullscreenKeys names what fills the screen. F11 does so too, but a Mac keeps that to show its desktop.
func FullscreenKeys() string {
	if runtime.GOOS == "darwin" {
		return NameKeys("{Alt}+{Enter}")
	}
	return "F11"
}

// takeChords removes the presses that belong to the window or the desktop, and reports whether one asks to switch the full screen.
func (d *Devices) takeChords() (fullscreen bool) {
	enter := []Control{Key(ebiten.KeyEnter), Key(ebiten.KeyNumpadEnter)}
	alt := d.Holds(Key(ebiten.KeyAlt))
	fullscreen = d.Presses(Key(ebiten.KeyF11)) || alt && d.Presses(enter...)
	taken := func(control Control) bool {
		return alt && slices.Contains(enter, control) || control == Key(ebiten.KeyTab) && (alt || d.Holds(Key(ebiten.KeyMeta)))
	}
	d.Pressed = slices.DeleteFunc(d.Pressed, taken)
	return fullscreen
}
