package window

import (
	"slices"
	"strings"
	"time"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render"
)

const (
	// degreesPerCount is the default speed of the mouse.
	degreesPerCount = 0.12
	// stickDegreesPerSecond is the default turn with a stick pushed all the way.
	stickDegreesPerSecond = 180
	// deadZone is the share of a stick's travel that does nothing. With less, a worn stick drifts.
	deadZone = 0.18
	// longestLook bounds the time for which a stick turns the view in one frame, as after a stall.
	longestLook = 100 * time.Millisecond
)

// Bindings turn the devices into the player's input.
type Bindings struct {
	Actions Actions
	Keys    Keymap
	// Look is the turn and the tilt, in radians, for a count of the mouse to the left and up.
	// A negative Y inverts the mouse.
	Look geom.Vec2
	// StickLook is the same for a second with the right stick pushed all the way.
	StickLook geom.Vec2

	// padInUse is set while the last thing touched was a gamepad.
	padInUse bool
}

// NewBindings returns the default controls for a game's actions.
func NewBindings(actions Actions) Bindings {
	return Bindings{
		Actions: actions, Keys: actions.DefaultKeys(),
		Look:      geom.V2(1, 1).Scale(geom.Radians(degreesPerCount)),
		StickLook: geom.V2(1, 1).Scale(geom.Radians(stickDegreesPerSecond)),
	}
}

// Describe names the control that does an action, on the device that the player is using.
// It returns nothing for a name that is no action's.
func (b *Bindings) Describe(action Action) string {
	binding, known := b.Keys[action]
	switch {
	case !known:
		return ""
	case b.padInUse && binding[PadSlot] != nil:
		return binding[PadSlot].Label()
	case b.padInUse && slices.Contains([]Action{Forward, Back, Left, Right}, action):
		return "Left stick"
	}
	for _, control := range binding {
		if control != nil {
			return control.Label()
		}
	}
	return "(no key)"
}

// Fill replaces each action's name in braces, such as {jump}, with what [Bindings.Describe] says.
func (b *Bindings) Fill(text string) string {
	if !strings.Contains(text, "{") {
		return text
	}
	for _, action := range b.Actions {
		text = strings.ReplaceAll(text, "{"+action.Name+"}", b.Describe(action.Name))
	}
	return text
}

// FillOverlays does [Bindings.Fill] to each text in a scene.
func (b *Bindings) FillOverlays(scene *render.Scene) {
	for i := range scene.Overlays {
		scene.Overlays[i].Text = b.Fill(scene.Overlays[i].Text)
	}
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
		Wheel:   d.Wheel,
	}
	for _, action := range b.Actions {
		if b.push(d, action.Name) > 0 {
			action.addTo(&input.Held, &input.Mods.Held)
		}
		if b.Pressed(d, action.Name) {
			action.addTo(&input.Pressed, &input.Mods.Pressed)
		}
	}
	return input
}

func (a ActionInfo) addTo(buttons *ecs.Buttons, names *ecs.NameSet) {
	*buttons |= a.button
	if a.OfMod {
		*names = names.With(a.Name)
	}
}

// beyondDeadZone spreads what is left of a stick's travel from 0 to 1.
func beyondDeadZone(stick geom.Vec2) geom.Vec2 {
	push := stick.Len()
	if !geom.Finite(push) || push <= deadZone {
		return geom.Vec2{}
	}
	return stick.Scale(min(1, (push-deadZone)/(1-deadZone)) / push)
}
