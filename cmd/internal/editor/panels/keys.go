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

// keyHelp is shown in two columns. The menus show the other keys.
var keyHelp = [][2]string{
	{"{W} {A} {S} {D}, {Q} {E}", "Fly; Shift is faster"},
	{"Right drag", "Look round; with {Alt}, orbit"},
	{"Middle drag, wheel", "Slide, and zoom to the pointer"},
	{"1 to 0, {Minus}, {Equal}", "Choose a tool"},
	{"Tab, Shift+Tab", "The next tool that draws or sculpts, and the last"},
	{"Arrows, Page Up and Down", "Nudge by the grid"},
	{"Ctrl while dragging", "No snapping"},
	{"{BracketLeft} and {BracketRight}", "Change the brush's radius"},
	{"Enter, Backspace", "End a line, take back its last point"},
	{"Escape", "Cancel a drag or a line, leave a tool, select nothing"},
	{"Ctrl+F", "Search the assets"},
	{"Space", "Find any tool, command or property by name"},
	{"F5, Shift+F5", "Play from here, or from the start"},
	{"File, Edit and View", "These menus show the keys of their commands"},
}

func pressed(key ebiten.Key) bool { return window.Key(key).Pressed() }

// altHeld reports whether the keys are the desktop's or the window's, as Alt+Tab and Alt+Enter are, or are typing a letter:
// Windows reports AltGr as Ctrl+Alt.
func altHeld() bool { return ebiten.IsKeyPressed(ebiten.KeyAlt) }

func enterPressed() bool {
	return !altHeld() && (pressed(ebiten.KeyEnter) || pressed(ebiten.KeyNumpadEnter))
}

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
	return ctrlHeld() && !altHeld() && slices.ContainsFunc(inpututil.AppendJustPressedKeys(nil), func(key ebiten.Key) bool { return letterOf(key) == letter })
}

// shortcut is a key with what is held down beside it. The zero value is none.
type shortcut struct {
	key              ebiten.Key
	set, ctrl, shift bool
}

func plain(key ebiten.Key) shortcut { return shortcut{key: key, set: true} }

func ctrl(key ebiten.Key) shortcut { return shortcut{key: key, set: true, ctrl: true} }

func (k shortcut) shifted() shortcut {
	k.shift = true
	return k
}

func (k shortcut) String() (words string) {
	if k.ctrl {
		words = "Ctrl+"
	}
	if k.shift {
		words += "Shift+"
	}
	if !k.set {
		return ""
	}
	if k.ctrl { // it goes by the letter, wherever that is
		return words + k.key.String()
	}
	return words + window.Key(k.key).Label()
}

func (s *Screen) shortcuts() {
	if altHeld() {
		return
	}
	for _, key := range inpututil.AppendJustPressedKeys(nil) {
		typed := shortcut{key, true, ctrlHeld(), shiftHeld()}
		if typed.ctrl {
			typed.key = letterOf(key)
		}
		if typed == ctrl(ebiten.KeyZ).shifted() {
			typed = ctrl(ebiten.KeyY)
		}
		if i := slices.IndexFunc(s.commands, func(c command) bool { return c.keys == typed }); i >= 0 {
			s.commands[i].do()
		} else if !typed.ctrl {
			s.plainKey(key)
		}
		if s.poppedUp() {
			return
		}
	}
}

var nudges = map[ebiten.Key]geom.Vec3{
	ebiten.KeyRight: {X: 1}, ebiten.KeyLeft: {X: -1}, ebiten.KeyUp: {Y: 1}, ebiten.KeyDown: {Y: -1}, ebiten.KeyPageUp: {Z: 1}, ebiten.KeyPageDown: {Z: -1},
}

func (s *Screen) plainKey(key ebiten.Key) {
	e := s.editor
	if i := slices.IndexFunc(toolHelp[:], func(h toolUse) bool { return h.keyed && h.key == key }); i >= 0 {
		e.Tools.Use(editor.Tool(i))
	}
	if steps, found := nudges[key]; found {
		e.Commands.Nudge(steps, e.Tools.Snap.Grid)
	}
	switch key {
	case ebiten.KeyBackspace:
		if e.Tools.Sketching() {
			e.Tools.Retract()
		} else if e.Tools.Tool.Selects() {
			e.Commands.Delete()
		}
	case ebiten.KeyEnter, ebiten.KeyNumpadEnter:
		e.Tools.Finish()
	case ebiten.KeyTab:
		s.nextInFamily()
	case ebiten.KeyBracketLeft:
		e.Tools.Brush.Radius = max(e.Tools.Brush.Radius/brushStep, editor.MinRadius)
	case ebiten.KeyBracketRight:
		e.Tools.Brush.Radius = min(e.Tools.Brush.Radius*brushStep, editor.MaxRadius)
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
	case e.Tools.Sketching():
		e.Tools.Use(e.Tools.Tool)
	case !e.Tools.Tool.Selects():
		e.Tools.Use(editor.Move)
	default:
		e.Selection.Set()
	}
}

// searchKeys are those that work while a search field has the keyboard.
func (s *Screen) searchKeys() {
	if enterPressed() && s.browser.search.IsFocused() && s.browser.search.GetText() != "" {
		s.browser.refresh() // the last letters may have come in this frame
		if len(s.browser.assets) > 0 {
			s.browser.choose(0, image.Point{})
		}
	}
	if enterPressed() || pressed(ebiten.KeyEscape) {
		s.browser.search.Focus(false)
		s.outline.search.Focus(false)
	}
}
