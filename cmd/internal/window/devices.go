package window

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// Control is a key, or a button of the mouse or a gamepad. One that went down and up again within
// a frame counts as held and pressed in that frame.
type Control interface {
	Held() bool
	// Pressed reports whether it went down since the last frame.
	Pressed() bool
	// String returns the name that files hold, and that [ParseControl] reads.
	String() string
	// Label returns the name that the player sees, which for a key follows the keyboard's layout.
	Label() string
}

// Key is a key, named by its place on a US keyboard.
type Key ebiten.Key

// MouseButton is a button of the mouse.
type MouseButton ebiten.MouseButton

// PadButton is a button of any gamepad that has the standard layout.
type PadButton ebiten.StandardGamepadButton

var (
	mouseNames = [...]string{
		ebiten.MouseButtonLeft: "Left mouse", ebiten.MouseButtonMiddle: "Middle mouse", ebiten.MouseButtonRight: "Right mouse",
		ebiten.MouseButton3: "Mouse 4", ebiten.MouseButton4: "Mouse 5",
	}
	// padNames are in the order of the standard layout, and are those of an Xbox pad.
	padNames = [...]string{"A", "B", "X", "Y", "LB", "RB", "LT", "RT", "Back", "Start", "LS", "RS", "Up", "Down", "Left", "Right", "Home"}
	keyNames = strings.NewReplacer("Arrow", "", "Digit", "", "Control", "Ctrl")

	// eitherSide holds the keys that come in pairs, under the key that stands for both.
	eitherSide = map[ebiten.Key]ebiten.Key{
		ebiten.KeyAltLeft: ebiten.KeyAlt, ebiten.KeyAltRight: ebiten.KeyAlt,
		ebiten.KeyControlLeft: ebiten.KeyControl, ebiten.KeyControlRight: ebiten.KeyControl,
		ebiten.KeyShiftLeft: ebiten.KeyShift, ebiten.KeyShiftRight: ebiten.KeyShift,
		ebiten.KeyMetaLeft: ebiten.KeyMeta, ebiten.KeyMetaRight: ebiten.KeyMeta,
	}
)

// Held implements [Control].
func (k Key) Held() bool { return ebiten.IsKeyPressed(ebiten.Key(k)) }

// Pressed implements [Control].
func (k Key) Pressed() bool { return inpututil.IsKeyJustPressed(ebiten.Key(k)) }

func (k Key) String() string { return keyNames.Replace(ebiten.Key(k).String()) }

// Held implements [Control].
func (b MouseButton) Held() bool { return ebiten.IsMouseButtonPressed(ebiten.MouseButton(b)) }

// Pressed implements [Control].
func (b MouseButton) Pressed() bool { return inpututil.IsMouseButtonJustPressed(ebiten.MouseButton(b)) }

func (b MouseButton) String() string { return mouseNames[b] }

// Held implements [Control].
func (b PadButton) Held() bool { return b.onAnyPad(ebiten.IsStandardGamepadButtonPressed) }

// Pressed implements [Control].
func (b PadButton) Pressed() bool { return b.onAnyPad(inpututil.IsStandardGamepadButtonJustPressed) }

func (b PadButton) String() string { return "Pad " + padNames[b] }

func (b PadButton) onAnyPad(test func(ebiten.GamepadID, ebiten.StandardGamepadButton) bool) bool {
	return slices.ContainsFunc(ebiten.AppendGamepadIDs(nil), func(pad ebiten.GamepadID) bool {
		return test(pad, ebiten.StandardGamepadButton(b))
	})
}

// Axis returns 1 while one key is held, -1 while the other is, and 0 for both or neither.
func Axis(more, less ebiten.Key) (value float64) {
	if Key(more).Held() {
		value++
	}
	if Key(less).Held() {
		value--
	}
	return value
}

// everyControl lists all that can be bound. Of a pair of keys it has the one that stands for both.
var everyControl = func() (controls []Control) {
	for key := range ebiten.KeyMax + 1 {
		if _, sided := eitherSide[key]; !sided && key.String() != "" {
			controls = append(controls, Key(key))
		}
	}
	for button := range mouseNames {
		controls = append(controls, MouseButton(button))
	}
	for button := range padNames {
		controls = append(controls, PadButton(button))
	}
	return controls
}()

// ParseControl reads a control's name, in any letter case and with or without its spaces.
func ParseControl(name string) (Control, error) {
	plain := func(s string) string { return strings.ToLower(strings.Join(strings.Fields(s), "")) }
	for _, control := range everyControl {
		if plain(control.String()) == plain(name) {
			return control, nil
		}
	}
	var key ebiten.Key
	if key.UnmarshalText([]byte(plain(name))) != nil {
		return nil, fmt.Errorf(`%q is no key or button; names are like "W", "Space", "Left mouse" and "Pad A"`, name)
	}
	if both, sided := eitherSide[key]; sided {
		key = both
	}
	return Key(key), nil
}

// Devices is the state of the keyboard, the mouse and the gamepads in one frame.
type Devices struct {
	Held, Pressed []Control
	// Mouse is its movement, in counts to the right and down.
	Mouse geom.Vec2
	// Wheel is how far it has turned away from the player, in notches.
	Wheel float64
	// LeftStick and RightStick go from -1 to 1, to the right and up.
	LeftStick, RightStick geom.Vec2
}

// Holds reports whether any of the controls is down.
func (d *Devices) Holds(controls ...Control) bool { return overlap(d.Held, controls) }

// Presses reports whether any of the controls went down since the last frame.
func (d *Devices) Presses(controls ...Control) bool { return overlap(d.Pressed, controls) }

func overlap(a, b []Control) bool {
	return slices.ContainsFunc(a, func(control Control) bool { return slices.Contains(b, control) })
}

func (d *Devices) poll(mouse *Mouse, gamepads bool) {
	*d = Devices{Held: d.Held[:0], Pressed: d.Pressed[:0], Mouse: mouse.Moved()}
	_, d.Wheel = ebiten.Wheel()
	pads := ebiten.AppendGamepadIDs(nil)
	if !gamepads || !ebiten.IsFocused() {
		pads = nil
	}
	for _, control := range everyControl {
		if _, onPad := control.(PadButton); onPad && len(pads) == 0 || !control.Held() {
			continue
		}
		d.Held = append(d.Held, control)
		if control.Pressed() {
			d.Pressed = append(d.Pressed, control)
		}
	}
	for _, pad := range pads {
		d.LeftStick = further(d.LeftStick, pad, ebiten.StandardGamepadAxisLeftStickHorizontal, ebiten.StandardGamepadAxisLeftStickVertical)
		d.RightStick = further(d.RightStick, pad, ebiten.StandardGamepadAxisRightStickHorizontal, ebiten.StandardGamepadAxisRightStickVertical)
	}
}

// further returns a pad's stick if that is pushed further than another.
func further(other geom.Vec2, pad ebiten.GamepadID, across, down ebiten.StandardGamepadAxis) geom.Vec2 {
	if stick := geom.V2(ebiten.StandardGamepadAxisValue(pad, across), -ebiten.StandardGamepadAxisValue(pad, down)); stick.Len() > other.Len() {
		return stick
	}
	return other
}
