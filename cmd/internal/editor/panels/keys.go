package panels

import (
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/cycad-engine/cycad/cmd/internal/editor"
	"github.com/cycad-engine/cycad/cmd/internal/window"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	leftButton   = window.MouseButton(ebiten.MouseButtonLeft)
	middleButton = window.MouseButton(ebiten.MouseButtonMiddle)
	rightButton  = window.MouseButton(ebiten.MouseButtonRight)
	// brushStep is what one press multiplies the brush's radius by.
	brushStep = 1.25
)

// keyHelp is shown in two columns.
var keyHelp = [][2]string{
	{"W A S D, Q E", "Fly; Shift is faster"},
	{"Right drag", "Look round; with Alt, orbit"},
	{"Middle drag, wheel", "Slide, and zoom to the pointer"},
	{"F", "Bring the selection into view"},
	{"1 to 0, -", "Choose a tool"},
	{"Arrows, Page Up and Down", "Nudge by the grid"},
	{"Ctrl while dragging", "No snapping"},
	{"G", "Drop to what is underneath"},
	{"Ctrl+D, Delete, Ctrl+A", "Duplicate, delete, select all"},
	{"[ and ]", "Change the brush's radius"},
	{"Escape", "Cancel a drag, leave a tool, select nothing"},
	{"Ctrl+Z, Ctrl+Y", "Undo, redo"},
	{"Ctrl+F", "Search the assets"},
	{"Ctrl+R", "Read the mods again"},
	{"F5, Shift+F5", "Play from here, or from the start"},
	{"Ctrl+S, Ctrl+Q", "Save, close"},
}

func pressed(key ebiten.Key) bool { return inpututil.IsKeyJustPressed(key) }

func enterPressed() bool { return pressed(ebiten.KeyEnter) || pressed(ebiten.KeyNumpadEnter) }

func shiftHeld() bool { return ebiten.IsKeyPressed(ebiten.KeyShift) }

// ctrlHeld reports whether Ctrl is held or, as on a Mac, Command.
func ctrlHeld() bool {
	return ebiten.IsKeyPressed(ebiten.KeyControl) || ebiten.IsKeyPressed(ebiten.KeyMeta)
}

// letterOf returns the key that has the same letter on a US keyboard, so that Ctrl+Z is where the Z is.
func letterOf(key ebiten.Key) ebiten.Key {
	if name := ebiten.KeyName(key); len(name) == 1 && name[0] >= 'a' && name[0] <= 'z' {
		return ebiten.KeyA + ebiten.Key(name[0]-'a')
	}
	return key
}

// chord reports whether Ctrl and a letter have just been pressed.
func chord(letter ebiten.Key) bool {
	return ctrlHeld() && slices.ContainsFunc(inpututil.AppendJustPressedKeys(nil), func(key ebiten.Key) bool { return letterOf(key) == letter })
}

func (s *Screen) shortcuts() {
	for _, key := range inpututil.AppendJustPressedKeys(nil) {
		if ctrlHeld() {
			s.command(letterOf(key))
		} else {
			s.plainKey(key)
		}
	}
}

func (s *Screen) command(key ebiten.Key) {
	switch e := s.editor; {
	case key == ebiten.KeyY, key == ebiten.KeyZ && shiftHeld():
		e.History.Redo()
	case key == ebiten.KeyZ:
		e.History.Undo()
	case key == ebiten.KeyD:
		e.Commands.Duplicate()
	case key == ebiten.KeyA:
		e.Selection.SetAll()
	case key == ebiten.KeyF:
		s.browser.search.Focus(true)
		s.browser.search.SelectAll()
	case key == ebiten.KeyR:
		e.ReloadAssets()
	}
}

var nudges = map[ebiten.Key]geom.Vec3{
	ebiten.KeyRight: {X: 1}, ebiten.KeyLeft: {X: -1}, ebiten.KeyUp: {Y: 1}, ebiten.KeyDown: {Y: -1}, ebiten.KeyPageUp: {Z: 1}, ebiten.KeyPageDown: {Z: -1},
}

func (s *Screen) plainKey(key ebiten.Key) {
	e := s.editor
	for tool, help := range toolHelp {
		if key == help.key {
			s.editor.Tools.Use(editor.Tool(tool))
		}
	}
	if steps, found := nudges[key]; found {
		e.Commands.Nudge(steps, e.Tools.Snap.Grid)
	}
	switch key {
	case ebiten.KeyDelete, ebiten.KeyBackspace:
		e.Commands.Delete()
	case ebiten.KeyG:
		e.Commands.Drop()
	case ebiten.KeyF:
		e.Frame()
	case ebiten.KeyT:
		e.Tools.ShowMarkers = !e.Tools.ShowMarkers
	case ebiten.KeyBracketLeft:
		e.Tools.Brush.Radius = max(e.Tools.Brush.Radius/brushStep, editor.MinRadius)
	case ebiten.KeyBracketRight:
		e.Tools.Brush.Radius = min(e.Tools.Brush.Radius*brushStep, editor.MaxRadius)
	case ebiten.KeyF1:
		s.showKeys()
	case ebiten.KeyF5:
		s.play(!shiftHeld())
	case ebiten.KeyEscape:
		s.escape()
	default:
	}
}

// escape backs out by one step.
func (s *Screen) escape() {
	switch e := s.editor; {
	case e.History.InGesture():
		e.History.Cancel()
	case !e.Tools.Tool.Selects():
		e.Tools.Tool = editor.Move
	default:
		e.Selection.Set()
	}
}

// searchKeys are those that work while a search field has the keyboard.
func (s *Screen) searchKeys() {
	if enterPressed() && s.browser.search.IsFocused() && len(s.browser.assets) > 0 {
		s.browser.choose(0, image.Point{})
	}
	if enterPressed() || pressed(ebiten.KeyEscape) {
		s.browser.search.Focus(false)
		s.outline.search.Focus(false)
	}
}
