package app

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/cycad-engine/cycad/cmd/internal/settings"
	"github.com/cycad-engine/cycad/cmd/internal/ui"
	"github.com/cycad-engine/cycad/cmd/internal/window"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/systems/render"
)

var (
	windowSizes = []image.Point{
		{640, 480}, {800, 600}, {960, 540}, {1024, 768}, {1280, 720}, {1280, 800}, {1366, 768}, {1600, 900},
		{1920, 1080}, {1920, 1200}, {2560, 1080}, {2560, 1440}, {3440, 1440}, {3840, 2160},
	}
	renderScales = []float64{settings.Automatic, 1, 0.85, 0.75, 0.67, 0.5, 0.33, 0.25}

	fieldsOfView  = stops(40, 110, 1, 1)
	volumes       = stops(0, 100, 5, 100)
	sensitivities = slices.Concat(stops(10, 195, 5, 100), stops(20, 50, 2, 10))
)

// stops returns the numbers from low to high at a step, each divided by a whole.
func stops(low, high, step int, whole float64) (numbers []float64) {
	for n := low; n <= high; n += step {
		numbers = append(numbers, float64(n)/whole)
	}
	return numbers
}

func percent(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) }
func times(factor float64) string  { return fmt.Sprintf("%.2f×", factor) }

func armName(classic bool) string {
	if classic {
		return "Classic"
	}
	return "Assisted"
}

// setting finds one value in the settings.
type setting[T any] func(*settings.Settings) *T

func (field setting[T]) setter(a *App) func(T) {
	return func(value T) { a.change(func(s *settings.Settings) { *field(s) = value }) }
}

func (a *App) toggle(label string, field setting[bool]) ui.Item {
	return ui.Toggle(label, *field(&a.live), field.setter(a))
}

func (a *App) slider(label string, stops []float64, name func(float64) string, field setting[float64]) ui.Item {
	return ui.Slider(label, stops, *field(&a.live), name, field.setter(a))
}

func choice[T comparable](a *App, label string, values []T, name func(T) string, field setting[T]) ui.Item {
	return ui.Choice(label, values, *field(&a.live), name, field.setter(a))
}

const keysTab = 2

func (a *App) settingsPage() ui.Page { return a.settingsAt(0) }

func (a *App) settingsAt(tab int) ui.Page {
	names := []string{"Picture", "Controls", keysTab: "Keys", "Sound", "Effects"}
	parts := []func() []ui.Item{a.pictureItems, a.controlItems, keysTab: a.keyItems, a.soundItems, a.effectItems}
	return ui.Page{
		Title: "Settings",
		Items: func() []ui.Item {
			return append([]ui.Item{ui.Tabs(names, tab, func(chosen int) { tab = chosen }).WithHelp("Changes take effect at once.")}, parts[tab]()...)
		},
		Back: func() {
			a.storeSettings()
			a.menu.Pop()
		},
	}
}

func (a *App) pictureItems() []ui.Item {
	scales := renderScales
	if !slices.Contains(scales, a.live.RenderScale) {
		scales = append(slices.Clone(scales), a.live.RenderScale)
	}
	scaleName := func(scale float64) string {
		if scale == settings.Automatic {
			return "Automatic"
		}
		return percent(scale)
	}
	return []ui.Item{
		a.toggle("Full screen", func(s *settings.Settings) *bool { return &s.Fullscreen }).WithHelp(window.FullscreenKeys() + " switches at any time."),
		a.sizeChoice().WithHelp("You can also drag the window to any size and shape."),
		choice(a, "Render scale", scales, scaleName, func(s *settings.Settings) *float64 { return &s.RenderScale }).
			WithHelp("Lower is faster. Automatic lowers it only while the game would fall below 60 frames a second."),
		a.slider("Field of view", fieldsOfView, func(degrees float64) string { return fmt.Sprintf("%.0f°", degrees) },
			func(s *settings.Settings) *float64 { return &s.FOV }).WithHelp("From top to bottom. A wider window shows more at the sides."),
	}
}

func (a *App) effectItems() (items []ui.Item) {
	for _, effect := range render.AllEffects {
		show := func(on bool) { a.change(func(s *settings.Settings) { *effect.Off(&s.Effects) = !on }) }
		items = append(items, ui.Toggle(effect.Label, !*effect.Off(&a.live.Effects), show).WithHelp(effect.Help))
	}
	return items
}

func (a *App) sizeChoice() ui.Item {
	current, sizes := image.Pt(a.live.Width, a.live.Height), windowSizes
	if monitor := ebiten.Monitor(); monitor != nil {
		width, height := monitor.Size()
		sizes = slices.DeleteFunc(slices.Clone(sizes), func(size image.Point) bool { return size.X > width || size.Y > height })
	}
	sizes = append(slices.Clone(sizes), current)
	slices.SortFunc(sizes, func(a, b image.Point) int { return cmp.Or(a.X-b.X, a.Y-b.Y) })
	return ui.Choice("Window size", slices.Compact(sizes), current, func(size image.Point) string { return fmt.Sprintf("%d × %d", size.X, size.Y) },
		func(size image.Point) {
			a.change(func(s *settings.Settings) { s.Width, s.Height = size.X, size.Y })
			ebiten.SetWindowSize(size.X, size.Y)
		})
}

func (a *App) controlItems() []ui.Item {
	var arm []ui.Item
	if a.live.Actions.Has(ecs.ArmMode.Name()) {
		arm = append(arm, choice(a, "Arm", []bool{false, true}, armName, func(s *settings.Settings) *bool { return &s.ClassicArm }).
			WithHelp("The assisted arm takes and aims for you. The classic one follows the mouse, as in 1998."))
	}
	return slices.Concat([]ui.Item{
		a.slider("Mouse sensitivity", sensitivities, times, func(s *settings.Settings) *float64 { return &s.Sensitivity }),
		a.toggle("Invert looking", func(s *settings.Settings) *bool { return &s.Invert }).WithHelp("Look down when the mouse or the stick goes up."),
	}, arm, []ui.Item{
		a.toggle("Gamepad", func(s *settings.Settings) *bool { return &s.Gamepad }).WithHelp("The left stick moves and the right one looks."),
		a.slider("Stick sensitivity", sensitivities, times, func(s *settings.Settings) *float64 { return &s.StickSensitivity }),
	})
}

func (a *App) soundItems() []ui.Item {
	return []ui.Item{
		a.slider("Everything", volumes, percent, func(s *settings.Settings) *float64 { return &s.Volumes.Master }),
		a.slider("Effects", volumes, percent, func(s *settings.Settings) *float64 { return &s.Volumes.Effects }),
		a.slider("Speech", volumes, percent, func(s *settings.Settings) *float64 { return &s.Volumes.Speech }),
		a.slider("Music", volumes, percent, func(s *settings.Settings) *float64 { return &s.Volumes.Music }),
		a.slider("Surroundings", volumes, percent, func(s *settings.Settings) *float64 { return &s.Volumes.Ambient }),
		a.toggle("Subtitles", func(s *settings.Settings) *bool { return &s.Subtitles }),
		a.toggle("Original collision sounds", func(s *settings.Settings) *bool { return &s.RecordedCollisions }).
			WithHelp("In a Trespasser level that has them, play its recordings in place of synthesised knocks."),
	}
}

func (a *App) keyItems() []ui.Item {
	items := []ui.Item{ui.Heading("Action", "Key", "Other key", "Gamepad")}
	for _, action := range a.live.Actions {
		var names []string
		for _, control := range a.live.Keys[action.Name] {
			names = append(names, "")
			if control != nil {
				names[len(names)-1] = control.Label()
			}
		}
		item := ui.Cells(action.Label, names, func(slot int) {
			what := "a key or mouse button"
			if slot == window.PadSlot {
				what = "a gamepad button"
			}
			a.menu.Await(fmt.Sprintf("Press %s for “%s”", what, action.Label), func(control window.Control) { a.bind(action.Name, slot, control) })
		})
		item.Help, item.Erase = "Click or press Enter to change it. Delete clears it.", func(slot int) { a.bind(action.Name, slot, nil) }
		items = append(items, item)
	}
	return append(items, ui.Button("Back to the usual keys", func() {
		a.change(func(s *settings.Settings) { s.Keys = s.Actions.DefaultKeys() })
	}))
}

// bind gives an action a control, or nil, and says if another action has lost it.
func (a *App) bind(action window.Action, slot int, control window.Control) {
	if _, onPad := control.(window.PadButton); control != nil && onPad != (slot == window.PadSlot) {
		a.say("%s belongs in another column", control.Label())
		return
	}
	for _, other := range a.live.Actions {
		if binding := a.live.Keys[other.Name]; control != nil && other.Name != action && slices.Contains(binding[:], control) {
			a.say("%s no longer does “%s”", control.Label(), other.Label)
		}
	}
	a.change(func(s *settings.Settings) { s.Keys = s.Keys.With(action, slot, control) })
}

// legends lists the controls as they are now bound.
func (a *App) legends() []ui.Legend {
	bindings := window.Bindings{Keys: a.live.Keys}
	if a.game != nil {
		bindings = a.game.screen.Bindings
	}
	var move []string
	for _, action := range []window.Action{window.Forward, window.Left, window.Back, window.Right} {
		move = append(move, bindings.Describe(action))
	}
	legends := []ui.Legend{{Keys: slices.Compact(move), Does: "Move"}}
	for _, action := range a.live.Actions[len(move):] {
		legends = append(legends, ui.Legend{Keys: []string{bindings.Describe(action.Name)}, Does: action.Label})
	}
	return legends
}

func (a *App) controlsPage() ui.Page {
	return ui.Page{Title: "Controls", Items: func() []ui.Item {
		return []ui.Item{
			ui.Card(append(a.legends(), ui.Legend{Keys: []string{"Esc"}, Does: "Pause"}, ui.Legend{Keys: []string{window.FullscreenKeys()}, Does: "Full screen"})),
			ui.Text(a.plugins.Tips()),
			a.link("Change the keys", func() ui.Page { return a.settingsAt(keysTab) }),
			ui.Button("Back", a.menu.Pop),
		}
	}}
}
