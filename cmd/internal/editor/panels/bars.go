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
func (d *Screen) button(label, hint string, click func()) *widget.Button {
	options := widget.ButtonOpts
	return widget.NewButton(options.TextLabel(label), options.DisableDefaultKeys(), options.TextPadding(theme.Insets(7, 5)),
		options.ClickedHandler(func(*widget.ButtonClickedEventArgs) { click() }),
		options.CursorEnteredHandler(func(*widget.ButtonHoverEventArgs) { d.hint = hint }),
		options.CursorExitedHandler(func(*widget.ButtonHoverEventArgs) {
			if d.hint == hint {
				d.hint = ""
			}
		}))
}

// when greys a button out unless a test passes.
func (d *Screen) when(enabled func() bool, b *widget.Button) part {
	d.refreshers = append(d.refreshers, func() { b.GetWidget().Disabled = !enabled() })
	return b
}

// lit shows a button as held down while a test passes.
func (d *Screen) lit(on func() bool, b *widget.Button) part {
	b.ToggleMode = true
	d.refreshers = append(d.refreshers, func() {
		if on() {
			b.SetState(widget.WidgetChecked)
		} else {
			b.SetState(widget.WidgetUnchecked)
		}
	})
	return b
}

func (d *Screen) toolbar() part {
	const groupGap = 8
	e := d.editor
	parts := []part{
		d.button("Save", "Ctrl+S", func() { d.save(nil) }),
		d.when(e.File.CanUndo, d.button("Undo", "Ctrl+Z", e.Undo)),
		d.when(e.File.CanRedo, d.button("Redo", "Ctrl+Y", e.Redo)),
	}
	for tool := range editor.ToolCount {
		if tool == editor.Move || tool == editor.Place || tool == editor.Raise || tool == editor.Paint {
			parts = append(parts, spacer(groupGap))
		}
		hint := fmt.Sprintf("Key %c. %s", toolKeys[tool], toolHelp[tool].use)
		parts = append(parts, d.lit(func() bool { return e.Tool == tool }, d.button(tool.String(), hint, func() { d.use(tool) })))
	}
	spare := len(parts)
	return beside(append(parts, spacer(0),
		d.button("Play here", "F5. Start under the camera; Escape comes back.", func() { d.play(true) }),
		d.button("From start", "Shift+F5. Play from the player's start; Escape comes back.", func() { d.play(false) }),
		d.button("Keys", "F1", d.showKeys)), spare)
}

func (d *Screen) use(tool editor.Tool) {
	d.editor.Cancel()
	d.editor.Tool = tool
}

// stepper returns a button that shows a number, and at each click moves it on to the next of some.
func (d *Screen) stepper(format, hint string, value *float64, steps ...float64) part {
	b := d.button("", hint, func() { *value = steps[(slices.Index(steps, *value)+1)%len(steps)] })
	b.GetWidget().MinWidth = 84
	d.refreshers = append(d.refreshers, func() {
		if *value == 0 {
			b.SetText("No snap")
		} else {
			b.SetText(fmt.Sprintf(format, *value))
		}
	})
	return b
}

// slider returns a bar that is dragged to set a number. Small values get more of its length.
func slider(format string, scale float64, value *float64, least, most float64) part {
	const width, curve = 130, 2
	letters, held := lettering(ui.Regular, letterSize).Aligned(text.AlignCenter), false
	return newPlate(width, 0, func(target *ebiten.Image, box image.Rectangle) {
		held = held && leftButton.Held()
		if held {
			x, _ := ebiten.CursorPosition()
			*value = geom.Lerp(least, most, math.Pow(geom.Clamp(float64(x-box.Min.X)/float64(box.Dx()), 0, 1), curve))
		}
		ui.Fill(target, box, wellColour)
		ui.Fill(target, inset(box, 0, int(float64(box.Dx())*(1-math.Pow((*value-least)/(most-least), 1.0/curve)))), ui.Lichen)
		letters.Write(target, fmt.Sprintf(format, *value*scale), box)
	}, widget.WidgetOpts.MouseButtonPressedHandler(func(*widget.WidgetMouseButtonPressedEventArgs) { held = true }))
}

// optionsBar holds the settings of the tool in hand.
func (d *Screen) optionsBar() part {
	e := d.editor
	some := func() bool { return len(e.Selection()) > 0 }
	commands := []part{
		d.when(some, d.button("Drop", "G. Stand the selection on what is under it.", e.Drop)),
		d.when(some, d.button("Duplicate", "Ctrl+D", e.Duplicate)),
		d.when(some, d.button("Delete", "Delete", e.Delete)),
		d.button("Frame", "F. Bring the selection into view.", e.Frame),
		d.lit(func() bool { return e.ShowMarkers }, d.button("Triggers", "T. Show triggers and their links.", func() { e.ShowMarkers = !e.ShowMarkers })),
	}
	snaps := map[editor.Tool]part{
		editor.Move:  d.stepper("Grid %g m", "The grid that things snap to. Click for the next.", &e.Snap.Grid, 0, 0.1, 0.25, 0.5, 1, 2, 5),
		editor.Turn:  d.stepper("Step %g°", "The angle that turns snap to. Click for the next.", &e.Snap.Degrees, 0, 1, 5, 15, 45, 90),
		editor.Scale: d.stepper("Step %g", "The step that scaling snaps to. Click for the next.", &e.Snap.Scale, 0, 0.05, 0.1, 0.25, 0.5),
	}
	brushes := []part{
		slider("Radius %.1f m", 1, &e.Brush.Radius, editor.LeastRadius, editor.MostRadius),
		slider("Strength %.0f%%", 100, &e.Brush.Strength, 0.02, 1),
	}
	options := widget.RowLayoutOpts
	bar := widget.NewContainer(widget.ContainerOpts.Layout(widget.NewRowLayout(options.Spacing(gap))))
	bar.GetWidget().MinHeight = rowHeight + gap
	shown := editor.ToolCount
	d.refreshers = append(d.refreshers, func() {
		if shown == e.Tool {
			return
		}
		parts := append([]part{cmp.Or(snaps[e.Tool], snaps[editor.Move])}, commands...)
		shown = e.Tool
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

func (d *Screen) statusBar() part {
	letters := lettering(ui.Regular, letterSize)
	return newPlate(0, rowHeight-gap, func(target *ebiten.Image, box image.Rectangle) {
		e, status := d.editor, letters
		if e.Failed {
			status = letters.In(ui.Danger)
		}
		box = inset(box, gap, gap)
		box = inset(box, status.Write(target, e.Status, box)+4*gap, 0)
		usual := toolHelp[e.Tool].use + "  Right button looks; W A S D Q E fly."
		letters.In(ui.Faint).Aligned(text.AlignEnd).Write(target, cmp.Or(d.hint, usual), box)
	})
}
