package window

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// degreesPerPixel is the usual speed of the mouse.
	degreesPerPixel = 0.12
	// stickDegreesPerSecond is the usual turn with a stick pushed all the way.
	stickDegreesPerSecond = 180
	// deadZone is the share of a stick's travel that does nothing. With less, a worn stick drifts.
	deadZone = 0.18
	// longestLook bounds the time for which a stick turns the view in one frame, as after a stall.
	longestLook = 100 * time.Millisecond
)

// Action is something that a control can be bound to, by the name that it has in settings and notices.
type Action = string

// The actions that are no button of the game's.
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

// ActionInfo describes an action.
type ActionInfo struct {
	Name Action
	// Does says what it does, to a player.
	Does  string
	Usual Binding

	button ecs.Buttons
}

var actions = []ActionInfo{
	{Forward, "Forward", Binding{Key(ebiten.KeyW), Key(ebiten.KeyArrowUp)}, 0},
	{Back, "Back", Binding{Key(ebiten.KeyS), Key(ebiten.KeyArrowDown)}, 0},
	{Left, "Left", Binding{Key(ebiten.KeyA), Key(ebiten.KeyArrowLeft)}, 0},
	{Right, "Right", Binding{Key(ebiten.KeyD), Key(ebiten.KeyArrowRight)}, 0},
	{"jump", "Jump", Binding{Key(ebiten.KeySpace), nil, PadButton(ebiten.StandardGamepadButtonRightBottom)}, ecs.Jump},
	{"crouch", "Crouch", Binding{Key(ebiten.KeyC), Key(ebiten.KeyControl), PadButton(ebiten.StandardGamepadButtonRightRight)}, ecs.Crouch},
	{"walk", "Walk slowly", Binding{Key(ebiten.KeyShift), nil, PadButton(ebiten.StandardGamepadButtonLeftStick)}, ecs.Walk},
	{"grab", "Take or drop", Binding{Key(ebiten.KeyE), MouseButton(ebiten.MouseButtonMiddle), PadButton(ebiten.StandardGamepadButtonRightLeft)}, ecs.Grab},
	{"use", "Fire, swing or press", Binding{MouseButton(ebiten.MouseButtonLeft), nil, PadButton(ebiten.StandardGamepadButtonFrontBottomRight)}, ecs.Use},
	{"reach", "Aim or reach", Binding{MouseButton(ebiten.MouseButtonRight), nil, PadButton(ebiten.StandardGamepadButtonFrontBottomLeft)}, ecs.Reach},
	{"throw", "Throw", Binding{Key(ebiten.KeyF), nil, PadButton(ebiten.StandardGamepadButtonFrontTopRight)}, ecs.Throw},
	{"stow", "Stow or draw", Binding{Key(ebiten.KeyQ), nil, PadButton(ebiten.StandardGamepadButtonRightTop)}, ecs.Stow},
	{"wrist", "Bend the wrist", Binding{Key(ebiten.KeyAlt), nil, PadButton(ebiten.StandardGamepadButtonFrontTopLeft)}, ecs.Wrist},
	{"roll", "Roll the wrist", Binding{Key(ebiten.KeyR), nil, PadButton(ebiten.StandardGamepadButtonLeftLeft)}, ecs.Roll},
	{"arm_mode", "Switch arm mode", Binding{Key(ebiten.KeyTab), nil, PadButton(ebiten.StandardGamepadButtonCenterLeft)}, ecs.ArmMode},
	{QuickSave, "Quick save", Binding{Key(ebiten.KeyF5)}, 0},
	{QuickLoad, "Quick load", Binding{Key(ebiten.KeyF9)}, 0},
}

// Actions lists all that can be bound, in the order in which to show it.
func Actions() []ActionInfo { return slices.Clone(actions) }

// Reserved reports whether a control has a fixed use, and so cannot be bound.
func Reserved(control Control) bool {
	return slices.Contains(pauseControls, control) || control == Key(ebiten.KeyF11)
}

// Keymap says which controls do what. Treat it as a value: [Keymap.With] makes a changed copy.
type Keymap map[Action]Binding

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

// Bindings turn the devices into the player's input.
type Bindings struct {
	Keys Keymap
	// Look is the turn and the tilt, in radians, for a pixel of movement to the left and up.
	// A negative Y inverts the mouse.
	Look geom.Vec2
	// StickLook is the same for a second with the right stick pushed all the way.
	StickLook geom.Vec2

	// padInUse is set while the last thing touched was a gamepad.
	padInUse bool
}

// DefaultBindings returns the controls that docs/playing.md lists.
func DefaultBindings() Bindings {
	b := Bindings{
		Keys:      Keymap{},
		Look:      geom.V2(1, 1).Scale(geom.Radians(degreesPerPixel)),
		StickLook: geom.V2(1, 1).Scale(geom.Radians(stickDegreesPerSecond)),
	}
	for _, action := range actions {
		b.Keys[action.Name] = action.Usual
	}
	return b
}

// Describe names the control that does an action, on the device that the player is using.
// It returns nothing for a name that is no action's.
func (b *Bindings) Describe(action Action) string {
	binding, known := b.Keys[action]
	switch {
	case !known:
		return ""
	case b.padInUse && binding[PadSlot] != nil:
		return binding[PadSlot].String()
	case b.padInUse && slices.Contains([]Action{Forward, Back, Left, Right}, action):
		return "Left stick"
	}
	for _, control := range binding {
		if control != nil {
			return control.String()
		}
	}
	return "(no key)"
}

// Fill replaces each action's name in braces, such as {jump}, with what [Bindings.Describe] says.
func (b *Bindings) Fill(text string) string {
	for _, action := range actions {
		text = strings.ReplaceAll(text, "{"+action.Name+"}", b.Describe(action.Name))
	}
	return text
}

// Pressed reports whether a control of an action went down in this frame.
func (b *Bindings) Pressed(d *Devices, action Action) bool {
	binding := b.Keys[action]
	return d.Presses(binding[:]...)
}

func (b *Bindings) push(d *Devices, action Action) float64 {
	if binding := b.Keys[action]; d.Holds(binding[:]...) {
		return 1
	}
	return 0
}

// read returns what the player is doing in a frame of the given length.
func (b *Bindings) read(d *Devices, elapsed time.Duration) ecs.Input {
	move, look := beyondDeadZone(d.LeftStick), beyondDeadZone(d.RightStick)
	if len(d.Pressed) > 0 {
		_, b.padInUse = d.Pressed[0].(PadButton)
	}
	b.padInUse = b.padInUse || move.Len()+look.Len() > 0

	look = look.Scale(look.Len() * min(elapsed, longestLook).Seconds()) // squared, so that a small push aims finely
	input := ecs.Input{
		Forward: geom.Clamp(b.push(d, Forward)-b.push(d, Back)+move.Y, -1, 1),
		Right:   geom.Clamp(b.push(d, Right)-b.push(d, Left)+move.X, -1, 1),
		Turn:    -d.Mouse.X*b.Look.X - look.X*b.StickLook.X,
		Tilt:    -d.Mouse.Y*b.Look.Y + look.Y*b.StickLook.Y,
	}
	for _, action := range actions {
		if b.push(d, action.Name) > 0 {
			input.Held |= action.button
		}
		if b.Pressed(d, action.Name) {
			input.Pressed |= action.button
		}
	}
	return input
}

// beyondDeadZone spreads what is left of a stick's travel from 0 to 1.
func beyondDeadZone(stick geom.Vec2) geom.Vec2 {
	push := stick.Len()
	if !geom.Finite(push) || push <= deadZone {
		return geom.Vec2{}
	}
	return stick.Scale(min(1, (push-deadZone)/(1-deadZone)) / push)
}
