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

func entered() bool { return pressed(ebiten.KeyEnter) || pressed(ebiten.KeyNumpadEnter) }

func shifted() bool { return ebiten.IsKeyPressed(ebiten.KeyShift) }

// commanding reports whether Ctrl is held or, as on a Mac, Command.
func commanding() bool {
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
	return commanding() && slices.ContainsFunc(inpututil.AppendJustPressedKeys(nil), func(key ebiten.Key) bool { return letterOf(key) == letter })
}

func (d *Screen) shortcuts() {
	for _, key := range inpututil.AppendJustPressedKeys(nil) {
		if commanding() {
			d.command(letterOf(key))
		} else {
			d.plainKey(key)
		}
	}
}

func (d *Screen) command(key ebiten.Key) {
	switch e := d.editor; {
	case key == ebiten.KeyY, key == ebiten.KeyZ && shifted():
		e.Redo()
	case key == ebiten.KeyZ:
		e.Undo()
	case key == ebiten.KeyD:
		e.Duplicate()
	case key == ebiten.KeyA:
		e.SelectAll()
	case key == ebiten.KeyF:
		d.browser.search.Focus(true)
		d.browser.search.SelectAll()
	case key == ebiten.KeyR:
		e.ReloadAssets()
	}
}

var nudges = map[ebiten.Key]geom.Vec3{
	ebiten.KeyRight: {X: 1}, ebiten.KeyLeft: {X: -1}, ebiten.KeyUp: {Y: 1}, ebiten.KeyDown: {Y: -1}, ebiten.KeyPageUp: {Z: 1}, ebiten.KeyPageDown: {Z: -1},
}

func (d *Screen) plainKey(key ebiten.Key) {
	e := d.editor
	for tool, help := range toolHelp {
		if key == help.key {
			d.use(editor.Tool(tool))
		}
	}
	if steps, found := nudges[key]; found {
		e.Nudge(steps)
	}
	switch key {
	case ebiten.KeyDelete, ebiten.KeyBackspace:
		e.Delete()
	case ebiten.KeyG:
		e.Drop()
	case ebiten.KeyF:
		e.Frame()
	case ebiten.KeyT:
		e.ShowMarkers = !e.ShowMarkers
	case ebiten.KeyBracketLeft:
		e.Brush.Radius = max(e.Brush.Radius/brushStep, editor.LeastRadius)
	case ebiten.KeyBracketRight:
		e.Brush.Radius = min(e.Brush.Radius*brushStep, editor.MostRadius)
	case ebiten.KeyF1:
		d.showKeys()
	case ebiten.KeyF5:
		d.play(!shifted())
	case ebiten.KeyEscape:
		d.escape()
	default:
	}
}

// escape backs out by one step.
func (d *Screen) escape() {
	switch e := d.editor; {
	case e.Cancel():
	case !e.Tool.Selects():
		e.Tool = editor.Move
	default:
		e.Select()
	}
}

// searchKeys are those that work while a search field has the keyboard.
func (d *Screen) searchKeys() {
	if entered() && d.browser.search.IsFocused() && len(d.browser.assets) > 0 {
		d.browser.choose(0, image.Point{})
	}
	if entered() || pressed(ebiten.KeyEscape) {
		d.browser.search.Focus(false)
		d.outline.search.Focus(false)
	}
}
