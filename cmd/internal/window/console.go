package window

import (
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/script"
)

// console is a line editor for Lua, under the scripts' latest output.
type console struct {
	scripts *script.Host
	open    bool
	scope   int
	line    []rune
	cursor  int
	history []string
	// recalled is how many lines back in the history the one being edited came from.
	recalled int
}

// typed reports whether a key has gone down, or has been held long enough to repeat.
func typed(key ebiten.Key) bool {
	const delay, period = 24, 3 // frames
	frames := inpututil.KeyPressDuration(key)
	return Key(key).Pressed() || frames > delay && frames%period == 0
}

func (c *console) input() (taken bool) {
	const toggle = Key(ebiten.KeyBackquote)
	if toggle.Pressed() && !ebiten.IsKeyPressed(ebiten.KeyShift) || c.open && Key(ebiten.KeyEscape).Pressed() {
		c.open = !c.open
		return true
	}
	if !c.open {
		return false
	}
	letters := ebiten.AppendInputChars(nil)
	c.line, c.cursor = slices.Insert(c.line, c.cursor, letters...), c.cursor+len(letters)
	switch {
	case Key(ebiten.KeyEnter).Pressed() && len(c.line) > 0:
		c.history = append(c.history, string(c.line))
		c.scripts.Execute(c.scopeName(), string(c.line))
		c.recall(0)
	case Key(ebiten.KeyTab).Pressed():
		c.scope++
	case typed(ebiten.KeyBackspace) && c.cursor > 0:
		c.line, c.cursor = slices.Delete(c.line, c.cursor-1, c.cursor), c.cursor-1
	case typed(ebiten.KeyDelete) && c.cursor < len(c.line):
		c.line = slices.Delete(c.line, c.cursor, c.cursor+1)
	case typed(ebiten.KeyArrowLeft):
		c.cursor = max(0, c.cursor-1)
	case typed(ebiten.KeyArrowRight):
		c.cursor = min(len(c.line), c.cursor+1)
	case typed(ebiten.KeyHome):
		c.cursor = 0
	case typed(ebiten.KeyEnd):
		c.cursor = len(c.line)
	case typed(ebiten.KeyArrowUp):
		c.recall(c.recalled + 1)
	case typed(ebiten.KeyArrowDown):
		c.recall(c.recalled - 1)
	}
	return true
}

func (c *console) recall(back int) {
	c.recalled, c.line = geom.Clamp(back, 0, len(c.history)), nil
	if c.recalled > 0 {
		c.line = []rune(c.history[len(c.history)-c.recalled])
	}
	c.cursor = len(c.line)
}

func (c *console) scopeName() string {
	scopes := c.scripts.Scopes()
	return scopes[c.scope%len(scopes)]
}

func (c *console) draw(target *ebiten.Image) {
	const linesShown = 12
	lines, size := c.scripts.Transcript(), extent(target)
	lines = append([]string{"Lua: self is the animal in view. Tab changes mod, Escape closes."}, lines[max(0, len(lines)-linesShown):]...)
	lines = append(lines, c.scopeName()+"> "+string(c.line[:c.cursor])+"│"+string(c.line[c.cursor:]))
	text := strings.ReplaceAll(strings.Join(lines, "\n"), "\t", "  ")
	Label{Text: text, Size: Pixels(codeSize), Fixed: true, Width: size.X - 4*Pixels(codeMargin), Anchor: geom.V2(0, 1)}.Draw(target, geom.V2(Pixels(codeMargin), size.Y-Pixels(codeMargin)))
}
