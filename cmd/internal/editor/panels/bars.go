package panels

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/ebitenui/ebitenui/widget"
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"

	"github.com/cycad-engine/cycad/cmd/internal/editor"
	"github.com/cycad-engine/cycad/cmd/internal/ui"
	"github.com/cycad-engine/cycad/cmd/internal/window"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/tomlfile"
)

// toolUse is a tool's key, if it is keyed, and how it is used.
type toolUse struct {
	key   ebiten.Key
	keyed bool
	use   string
}

const sketchUse = " Enter ends it, and Backspace takes a point back."

var toolHelp = [editor.ToolCount]toolUse{
	editor.Move:    {ebiten.Key1, true, "Click or box to select; Shift adds. Drag what is selected; Ctrl frees it from the grid."},
	editor.Turn:    {ebiten.Key2, true, "Drag a ring. Ctrl frees from the steps."},
	editor.Scale:   {ebiten.Key3, true, "Drag the hub. The arms stretch the sides of a box."},
	editor.Place:   {ebiten.Key4, true, "Choose an asset, then click the ground, a floor or a wall. {R} turns it."},
	editor.Trigger: {ebiten.Key5, true, "Click where the trigger is to be, then add its actions on the right."},
	editor.Road:    {ebiten.KeyEqual, true, "Click along the road." + sketchUse},
	editor.River:   {use: "Click along the river." + sketchUse},
	editor.Fence:   {use: "Choose a piece, and click the corners. A click on the first closes it, and Enter ends it."},
	editor.Wall:    {use: "Choose a piece, and click the corners. A click on the first closes it, and Enter ends it."},
	editor.Zone:    {use: "Click the corners of a trigger's zone." + sketchUse},
	editor.Patrol:  {use: "Click an animal, and then along its route." + sketchUse},
	editor.Room:    {use: "Drag from one corner to the other."},
	editor.Doorway: {use: "Click a room, a wall or a fence. Choose a door or a gate first, to put that in the gap."},
	editor.Raise:   {ebiten.Key6, true, "Hold to raise the ground. Shift lowers."},
	editor.Lower:   {ebiten.Key7, true, "Hold to lower the ground. Shift raises."},
	editor.Smooth:  {ebiten.Key8, true, "Hold to even out the ground."},
	editor.Flatten: {ebiten.Key9, true, "Drag to spread the height at which you began."},
	editor.Height:  {use: "Drag to set the ground to the height above. Shift and a click takes that from the ground."},
	editor.Ramp:    {use: "Drag from one end to the other."},
	editor.Hole:    {use: "Drag to cut the ground away. Shift fills holes in."},
	editor.Paint:   {ebiten.Key0, true, "Choose a texture, then drag. Shift rubs out."},
	editor.Scatter: {ebiten.KeyMinus, true, "Choose a plant or rock, then drag. Shift rubs out."},
}

// family is a run of tools that share a button of the toolbar.
type family struct {
	name        string
	first, last editor.Tool
}

func familyOf(tool editor.Tool) family {
	for _, f := range [...]family{{"Draw", editor.Road, editor.Doorway}, {"Sculpt", editor.Raise, editor.Hole}} {
		if tool >= f.first && tool <= f.last {
			return f
		}
	}
	return family{tool.String(), tool, tool}
}

// nextInFamily takes up the next tool of the family or, with Shift, the one before.
func (s *Screen) nextInFamily() {
	tools := s.editor.Tools
	f, step := familyOf(tools.Tool), editor.Tool(1)
	if shiftHeld() {
		step = f.last - f.first
	}
	tools.Use(f.first + (tools.Tool-f.first+step)%(f.last-f.first+1))
}

func toolHint(tool editor.Tool) string {
	if help := toolHelp[tool]; help.keyed {
		return fmt.Sprintf("Key %s. %s", window.Key(help.key).Label(), help.use)
	}
	return toolHelp[tool].use
}

// button returns one that shows a hint while under the pointer.
func (s *Screen) button(label, hint string, click func()) *widget.Button {
	options := widget.ButtonOpts
	return widget.NewButton(options.TextLabel(label), options.DisableDefaultKeys(), options.TextPadding(theme().Insets(7, 5)),
		options.ClickedHandler(func(*widget.ButtonClickedEventArgs) { click() }),
		options.CursorEnteredHandler(func(*widget.ButtonHoverEventArgs) { s.hint = hint }),
		options.CursorExitedHandler(func(*widget.ButtonHoverEventArgs) {
			if s.hint == hint {
				s.hint = ""
			}
		}))
}

// enabledWhen greys a button out unless a test passes.
func (s *Screen) enabledWhen(enabled func() bool, b *widget.Button) part {
	s.refreshers = append(s.refreshers, func() { b.GetWidget().Disabled = !enabled() })
	return b
}

// checkedWhen shows a button as held down while a test passes.
func (s *Screen) checkedWhen(on func() bool, b *widget.Button) part {
	b.ToggleMode = true
	s.refreshers = append(s.refreshers, func() {
		if on() {
			b.SetState(widget.WidgetChecked)
		} else {
			b.SetState(widget.WidgetUnchecked)
		}
	})
	return b
}

func (s *Screen) toolbar() part {
	const groupGap = 8
	e := s.editor
	parts := []part{
		s.menuButton(fileMenu), s.menuButton(editMenu), s.menuButton(viewMenu), spacer(px(groupGap)),
		s.enabledWhen(e.File.CanUndo, s.button("Undo", "Ctrl+Z", e.History.Undo)),
		s.enabledWhen(e.File.CanRedo, s.button("Redo", "Ctrl+Y", e.History.Redo)),
	}
	for tool := range editor.ToolCount {
		f := familyOf(tool)
		if tool == editor.Move || tool == editor.Place || tool == editor.Raise {
			parts = append(parts, spacer(px(groupGap)))
		}
		if tool == f.first {
			parts = append(parts, s.checkedWhen(func() bool { return familyOf(e.Tools.Tool) == f }, s.button(f.name, toolHint(tool), func() { e.Tools.Use(tool) })))
		}
	}
	spare := len(parts)
	return beside(append(parts, spacer(0),
		s.button("Play here", "F5. Start under the camera; Escape comes back.", func() { s.play(true) }),
		s.button("From start", "Shift+F5. Play from the player's start; Escape comes back.", func() { s.play(false) }),
		s.button("Keys", "F1", s.showKeys)), spare)
}

// stepper returns a button that shows a number, and at each click moves it on to the next of some.
func (s *Screen) stepper(format, hint string, value *float64, steps ...float64) part {
	b := s.button("", hint, func() { *value = steps[(slices.Index(steps, *value)+1)%len(steps)] })
	b.GetWidget().MinWidth = px(84)
	s.refreshers = append(s.refreshers, func() {
		if *value == 0 {
			b.SetText("No snap")
		} else {
			b.SetText(fmt.Sprintf(format, *value))
		}
	})
	return b
}

// slider returns a bar that is dragged to set a number. Small values get more of its length.
func slider(format string, scale float64, value *float64, low, high float64) part {
	const width, curve = 115, 2
	letters, held := lettering(ui.Regular, letterSize).Aligned(text.AlignCenter), false
	return ui.NewCanvas(px(width), 0, func(target *ebiten.Image, box image.Rectangle) {
		held = held && leftButton.Held()
		if held {
			x, _ := ebiten.CursorPosition()
			*value = geom.Lerp(low, high, math.Pow(geom.Clamp(float64(x-box.Min.X)/float64(box.Dx()), 0, 1), curve))
		}
		ui.Fill(target, box, wellColour)
		ui.Fill(target, inset(box, 0, int(float64(box.Dx())*(1-math.Pow((*value-low)/(high-low), 1.0/curve)))), ui.Lichen)
		letters.Write(target, fmt.Sprintf(format, *value*scale), box)
	}, widget.WidgetOpts.MouseButtonPressedHandler(func(*widget.WidgetMouseButtonPressedEventArgs) { held = true }))
}

// toolOptions returns the tools of a tool's family, and its settings.
func (s *Screen) toolOptions(tool editor.Tool) (parts []part) {
	e, f := s.editor, familyOf(tool)
	for member := f.first; member <= f.last && f.first != f.last; member++ {
		parts = append(parts, s.checkedWhen(func() bool { return e.Tools.Tool == member }, s.button(member.String(), toolHint(member), func() { e.Tools.Use(member) })))
	}
	if parts != nil {
		parts = append(parts, spacer(px(2*gap)))
	}
	switch {
	case tool.IsBrush():
		parts = append(parts, slider("Radius %.1f m", 1, &e.Tools.Brush.Radius, editor.MinRadius, editor.MaxRadius))
		if tool != editor.Ramp && tool != editor.Hole {
			parts = append(parts, slider("Strength %.0f%%", 100, &e.Tools.Brush.Strength, 0.02, 1))
		}
	case tool == editor.Turn:
		parts = append(parts, s.stepper("Step %g°", "The angle that turns snap to. Click for the next.", &e.Tools.Snap.Degrees, 0, 1, 5, 15, 45, 90))
	case tool == editor.Scale:
		parts = append(parts, s.stepper("Step %g", "The step that scaling snaps to. Click for the next.", &e.Tools.Snap.Scale, 0, 0.05, 0.1, 0.25, 0.5))
	default:
		parts = append(parts, s.stepper("Grid %g m", "The grid that things snap to. Click for the next.", &e.Tools.Snap.Grid, 0, 0.1, 0.25, 0.5, 1, 2, 5))
	}
	switch some := s.hasSelection; {
	case tool == editor.Height:
		parts = append(parts, s.numberButton("Height %g m", "The height to set the ground to, in metres", &e.Tools.Brush.Height, -tomlfile.Reach))
	case tool == editor.Doorway:
		const narrowest = 0.1 // metres
		parts = append(parts, s.numberButton("Width %g m", "The width of an empty doorway, in metres", &e.Tools.Opening, narrowest),
			s.checkedWhen(func() bool { return e.Tools.Filling.Name == "" }, s.button("Empty", "Put nothing in the gap.", func() { e.Tools.Filling = editor.Asset{} })))
	case tool.Selects():
		parts = append(parts,
			s.enabledWhen(some, s.button("Drop", "{G}. Stand the selection on what is under it.", e.Commands.Drop)),
			s.enabledWhen(some, s.button("Duplicate", "Ctrl+D", e.Commands.Duplicate)),
			s.enabledWhen(some, s.button("Delete", "Delete", e.Commands.Delete)),
			s.button("Frame", "{F}. Bring the selection into view.", e.Frame))
	}
	return parts
}

// numberButton returns one that shows a number, and asks for another when it is clicked.
func (s *Screen) numberButton(format, title string, value *float64, least float64) part {
	b := s.button("", title+". Click to type another.", func() {
		s.askFor(title, fmt.Sprint(*value), nil, func(typed string) error {
			n, err := strconv.ParseFloat(typed, 64)
			if err != nil || !(n >= least && n <= tomlfile.Reach) {
				return fmt.Errorf("%q is not a number from %g to %d", typed, least, tomlfile.Reach)
			}
			*value = n
			return nil
		})
	})
	b.GetWidget().MinWidth = px(110)
	s.refreshers = append(s.refreshers, func() { b.SetText(fmt.Sprintf(format, *value)) })
	return b
}

// optionsBar holds the settings of the tool in hand, and the switches of the view.
func (s *Screen) optionsBar() part {
	e := s.editor
	bar := widget.NewContainer(widget.ContainerOpts.Layout(widget.NewRowLayout(widget.RowLayoutOpts.Spacing(px(gap)))))
	bar.GetWidget().MinHeight = px(rowHeight) + px(gap)
	shown, made := editor.ToolCount, map[editor.Tool][]part{}
	s.refreshers = append(s.refreshers, func() {
		if shown == e.Tools.Tool {
			return
		}
		shown, s.hint = e.Tools.Tool, ""
		if made[shown] == nil {
			made[shown] = s.toolOptions(shown)
		}
		bar.RemoveChildren()
		for _, p := range made[shown] {
			p.GetWidget().LayoutData = widget.RowLayoutData{Stretch: true}
			bar.AddChild(p)
		}
	})
	parts := []part{bar}
	for _, c := range s.commands {
		if c.button != "" {
			parts = append(parts, s.checkedWhen(c.checked, s.button(c.button, c.keys.String()+". "+c.label, c.do)))
		}
	}
	return beside(parts, 0)
}

func (s *Screen) statusBar() part {
	const coordinatesWidth = 170
	letters := lettering(ui.Regular, letterSize)
	return ui.NewCanvas(0, px(rowHeight)-px(gap), func(target *ebiten.Image, box image.Rectangle) {
		e, status := s.editor, letters
		if e.Status.Failed {
			status = letters.In(ui.Danger)
		}
		box = inset(box, px(gap), px(gap))
		if at, found := e.Tools.Pointed(); found {
			letters.In(ui.Leaf).Aligned(text.AlignEnd).Write(target, strings.ReplaceAll(fmt.Sprintf("%.2f, %.2f, %.2f", at.X, at.Y, at.Z), "-0.00", "0.00"), box)
			box = inset(box, 0, px(coordinatesWidth))
		}
		box = inset(box, status.Write(target, e.Status.Text, box)+px(4*gap), 0)
		letters.In(ui.Faint).Aligned(text.AlignEnd).Write(target, cmp.Or(window.NameKeys(s.hint), s.inspector.help(), s.browser.help(), window.NameKeys(toolHelp[e.Tools.Tool].use)), box)
	})
}
