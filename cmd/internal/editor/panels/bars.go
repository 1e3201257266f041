package panels

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/ebitenui/ebitenui/widget"
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"

	"github.com/cycad-engine/cycad/cmd/internal/editor"
	"github.com/cycad-engine/cycad/cmd/internal/ui"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// toolHelp gives each tool's key and says how it is used.
var toolHelp = [editor.ToolCount]struct {
	key ebiten.Key
	use string
}{
	editor.Move:    {ebiten.Key1, "Click or box to select; Shift adds. Drag to move; Ctrl frees from the grid."},
	editor.Turn:    {ebiten.Key2, "Drag a ring. Ctrl frees from the steps."},
	editor.Scale:   {ebiten.Key3, "Drag the hub. The arms stretch the sides of a box."},
	editor.Place:   {ebiten.Key4, "Choose an asset, then click the ground or the top of a thing."},
	editor.Trigger: {ebiten.Key5, "Click where the trigger is to be, then add its actions on the right."},
	editor.Raise:   {ebiten.Key6, "Hold to raise the ground. Shift lowers."},
	editor.Lower:   {ebiten.Key7, "Hold to lower the ground. Shift raises."},
	editor.Smooth:  {ebiten.Key8, "Hold to even out the ground."},
	editor.Flatten: {ebiten.Key9, "Drag to spread the height at which you began."},
	editor.Paint:   {ebiten.Key0, "Choose a texture, then drag. Shift rubs out."},
	editor.Scatter: {ebiten.KeyMinus, "Choose a plant or rock, then drag. Shift rubs out."},
}

const toolKeys = "1234567890-"

// button returns one that shows a hint while under the pointer.
func (s *Screen) button(label, hint string, click func()) *widget.Button {
	options := widget.ButtonOpts
	return widget.NewButton(options.TextLabel(label), options.DisableDefaultKeys(), options.TextPadding(theme.Insets(7, 5)),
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
		s.button("Save", "Ctrl+S", func() { s.save(nil) }),
		s.enabledWhen(e.File.CanUndo, s.button("Undo", "Ctrl+Z", e.History.Undo)),
		s.enabledWhen(e.File.CanRedo, s.button("Redo", "Ctrl+Y", e.History.Redo)),
	}
	for tool := range editor.ToolCount {
		if tool == editor.Move || tool == editor.Place || tool == editor.Raise || tool == editor.Paint {
			parts = append(parts, spacer(groupGap))
		}
		hint := fmt.Sprintf("Key %c. %s", toolKeys[tool], toolHelp[tool].use)
		parts = append(parts, s.checkedWhen(func() bool { return e.Tools.Tool == tool }, s.button(tool.String(), hint, func() { s.editor.Tools.Use(tool) })))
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
	b.GetWidget().MinWidth = 84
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
	const width, curve = 130, 2
	letters, held := lettering(ui.Regular, letterSize).Aligned(text.AlignCenter), false
	return newCustomWidget(width, 0, func(target *ebiten.Image, box image.Rectangle) {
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

// optionsBar holds the settings of the tool in hand.
func (s *Screen) optionsBar() part {
	e := s.editor
	some := func() bool { return len(e.Selection.IDs()) > 0 }
	commands := []part{
		s.enabledWhen(some, s.button("Drop", "G. Stand the selection on what is under it.", e.Commands.Drop)),
		s.enabledWhen(some, s.button("Duplicate", "Ctrl+D", e.Commands.Duplicate)),
		s.enabledWhen(some, s.button("Delete", "Delete", e.Commands.Delete)),
		s.button("Frame", "F. Bring the selection into view.", e.Frame),
		s.checkedWhen(func() bool { return e.Tools.ShowMarkers }, s.button("Triggers", "T. Show triggers and their links.", func() { e.Tools.ShowMarkers = !e.Tools.ShowMarkers })),
	}
	snaps := map[editor.Tool]part{
		editor.Move:  s.stepper("Grid %g m", "The grid that things snap to. Click for the next.", &e.Tools.Snap.Grid, 0, 0.1, 0.25, 0.5, 1, 2, 5),
		editor.Turn:  s.stepper("Step %g°", "The angle that turns snap to. Click for the next.", &e.Tools.Snap.Degrees, 0, 1, 5, 15, 45, 90),
		editor.Scale: s.stepper("Step %g", "The step that scaling snaps to. Click for the next.", &e.Tools.Snap.Scale, 0, 0.05, 0.1, 0.25, 0.5),
	}
	brushes := []part{
		slider("Radius %.1f m", 1, &e.Tools.Brush.Radius, editor.MinRadius, editor.MaxRadius),
		slider("Strength %.0f%%", 100, &e.Tools.Brush.Strength, 0.02, 1),
	}
	options := widget.RowLayoutOpts
	bar := widget.NewContainer(widget.ContainerOpts.Layout(widget.NewRowLayout(options.Spacing(gap))))
	bar.GetWidget().MinHeight = rowHeight + gap
	shown := editor.ToolCount
	s.refreshers = append(s.refreshers, func() {
		if shown == e.Tools.Tool {
			return
		}
		parts := append([]part{cmp.Or(snaps[e.Tools.Tool], snaps[editor.Move])}, commands...)
		shown = e.Tools.Tool
		if shown.IsBrush() {
			parts = brushes
		}
		bar.RemoveChildren()
		for _, p := range parts {
			p.GetWidget().LayoutData = widget.RowLayoutData{Stretch: true}
			bar.AddChild(p)
		}
	})
	return bar
}

func (s *Screen) statusBar() part {
	letters := lettering(ui.Regular, letterSize)
	return newCustomWidget(0, rowHeight-gap, func(target *ebiten.Image, box image.Rectangle) {
		e, status := s.editor, letters
		if e.Status.Failed {
			status = letters.In(ui.Danger)
		}
		box = inset(box, gap, gap)
		box = inset(box, status.Write(target, e.Status.Text, box)+4*gap, 0)
		help := toolHelp[e.Tools.Tool].use + "  Right button looks; W A S D Q E fly."
		letters.In(ui.Faint).Aligned(text.AlignEnd).Write(target, cmp.Or(s.hint, s.inspector.help(), help), box)
	})
}
