package window

import (
	"errors"
	"fmt"
	"maps"
	"runtime"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/systems"
	"github.com/cycad-engine/cycad/systems/script"
)

// Action is something that a control can be bound to, by the name that it has in settings and notices.
type Action = string

// The actions that every game has. The rest are the buttons of its plugins.
const (
	Forward   Action = "forward"
	Back      Action = "back"
	Left      Action = "left"
	Right     Action = "right"
	QuickSave Action = "quick_save"
	QuickLoad Action = "quick_load"
)

// Binding is the controls of one action: two of the keyboard or mouse, then one of a gamepad. Any may be nil.
type Binding [3]Control

// PadSlot is the place in a [Binding] for a gamepad's button.
const PadSlot = 2

// ParseBinding reads the names of an action's controls, none of which may be among the taken ones.
func ParseBinding(names []string, taken []Control) (binding Binding, err error) {
	for _, name := range names {
		control, err := ParseControl(name)
		if err != nil {
			return binding, err
		}
		slots := binding[:PadSlot]
		if _, onPad := control.(PadButton); onPad {
			slots = binding[PadSlot:]
		}
		switch free := slices.Index(slots, nil); {
		case Reserved(control) || slices.Contains(taken, control):
			return binding, fmt.Errorf("%q already has another use", name)
		case free < 0:
			return binding, errors.New("an action takes two keys or mouse buttons, and one button of a gamepad")
		default:
			slots[free] = control
		}
	}
	return binding, nil
}

// Reserved reports whether a control has a fixed use, and so cannot be bound.
func Reserved(control Control) bool {
	return slices.Contains(pauseControls, control) || control == Key(ebiten.KeyF11)
}

// ActionInfo describes an action.
type ActionInfo struct {
	Name Action
	// Label says what it does, to a player.
	Label   string
	Default Binding

	// OfMod marks a control that a script has declared. It has no button.
	OfMod bool

	button ecs.Buttons
}

// Actions lists all that can be bound in a game, in the order in which to show it. Movement comes first.
type Actions []ActionInfo

// NewActions returns the actions of a game with the given controls.
func NewActions(controls []systems.Control) (Actions, error) {
	actions := Actions{
		{Name: Forward, Label: "Forward", Default: Binding{Key(ebiten.KeyW), Key(ebiten.KeyArrowUp)}},
		{Name: Back, Label: "Back", Default: Binding{Key(ebiten.KeyS), Key(ebiten.KeyArrowDown)}},
		{Name: Left, Label: "Left", Default: Binding{Key(ebiten.KeyA), Key(ebiten.KeyArrowLeft)}},
		{Name: Right, Label: "Right", Default: Binding{Key(ebiten.KeyD), Key(ebiten.KeyArrowRight)}},
	}
	saving := Actions{
		{Name: QuickSave, Label: "Quick save", Default: Binding{Key(ebiten.KeyF5)}},
		{Name: QuickLoad, Label: "Quick load", Default: Binding{Key(ebiten.KeyF9)}},
	}
	for _, c := range controls {
		name := c.Button.Name()
		binding, err := ParseBinding(c.Keys, nil)
		if actions.Has(name) || saving.Has(name) {
			err = errors.New("there is another of that name")
		}
		if err != nil {
			return nil, fmt.Errorf("the control %q: %w", name, err)
		}
		actions = append(actions, ActionInfo{Name: name, Label: c.Label, Default: binding.without(takenBy(runtime.GOOS)), button: c.Button})
	}
	return append(actions, saving...), nil
}

// WithMods returns the actions with scripts' controls, in place of any that they had. One whose keys are wrong has none, and is in the error.
func (actions Actions) WithMods(controls []script.Control) (all Actions, err error) {
	all = slices.DeleteFunc(slices.Clone(actions), func(a ActionInfo) bool { return a.OfMod })
	for _, c := range controls {
		binding, wrong := ParseBinding(c.Keys, nil)
		if wrong != nil {
			binding, err = Binding{}, errors.Join(err, fmt.Errorf("the control %q: %w", c.Name, wrong))
		}
		if !all.Has(c.Name) {
			saving := slices.IndexFunc(all, func(a ActionInfo) bool { return a.Name == QuickSave })
			all = slices.Insert(all, max(0, saving), ActionInfo{Name: c.Name, Label: c.Label, Default: binding, OfMod: true})
		}
	}
	return all, err
}

// Has reports whether there is an action of a name.
func (actions Actions) Has(name Action) bool {
	return slices.ContainsFunc(actions, func(a ActionInfo) bool { return a.Name == name })
}

// DefaultKeys returns the keymap of a new player. Of two actions that ask for one control, the later has it,
// unless that is a mod's.
func (actions Actions) DefaultKeys() Keymap {
	keys := Keymap{}
	for _, action := range actions {
		keys[action.Name] = Binding{}
		for slot, control := range action.Default {
			if !action.OfMod {
				keys = keys.With(action.Name, slot, control)
			}
		}
	}
	for _, action := range actions {
		if action.OfMod {
			keys[action.Name] = keys.Free(action.Default)
		}
	}
	return keys
}

// Keymap says which controls do what. Treat it as a value: [Keymap.With] makes a changed copy.
type Keymap map[Action]Binding

// Free returns a binding without the controls that have a use already, such as those of the tools.
func (k Keymap) Free(binding Binding) Binding {
	for slot, control := range binding {
		used := slices.Contains(toolKeys, control)
		for _, other := range k {
			used = used || slices.Contains(other[:], control)
		}
		if used {
			binding[slot] = nil
		}
	}
	return binding
}

// toolKeys show the statistics, the wireframe, collision boxes, minds and the console.
var toolKeys = []Control{Key(ebiten.KeyF3), Key(ebiten.KeyF4), Key(ebiten.KeyF6), Key(ebiten.KeyF7), Key(ebiten.KeyBackquote)}

// With returns the keymap with a control, or nil, in one slot of an action. The control no longer does what it did.
func (k Keymap) With(action Action, slot int, control Control) Keymap {
	changed := maps.Clone(k)
	for name, binding := range changed {
		if i := slices.Index(binding[:], control); i >= 0 {
			binding[i] = nil
		}
		if name == action {
			binding[slot] = control
		}
		changed[name] = binding
	}
	return changed
}
