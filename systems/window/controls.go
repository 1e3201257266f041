package window

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// Control is a key or a mouse button. One that went down and up again within a frame counts
// as held and pressed in that frame.
type Control interface {
	Held() bool
	// Pressed reports whether it went down since the last frame.
	Pressed() bool
}

// Key is a key, named by its place on a US keyboard.
type Key ebiten.Key

// Held implements [Control].
func (k Key) Held() bool { return ebiten.IsKeyPressed(ebiten.Key(k)) }

// Pressed implements [Control].
func (k Key) Pressed() bool { return inpututil.IsKeyJustPressed(ebiten.Key(k)) }

// MouseButton is a button of the mouse.
type MouseButton ebiten.MouseButton

// Held implements [Control].
func (b MouseButton) Held() bool { return ebiten.IsMouseButtonPressed(ebiten.MouseButton(b)) }

// Pressed implements [Control].
func (b MouseButton) Pressed() bool { return inpututil.IsMouseButtonJustPressed(ebiten.MouseButton(b)) }

// Bindings say which controls do what. Any control of a list will do.
type Bindings struct {
	Forward, Back, Left, Right []Control
	Buttons                    map[ecs.Buttons][]Control
	// Look is the turn and the tilt, in radians, for a pixel of movement to the left and up.
	// A negative Y inverts the mouse.
	Look geom.Vec2
}

// DefaultBindings returns the controls that docs/playing.md lists.
func DefaultBindings() Bindings {
	const degreesPerPixel = 0.12
	return Bindings{
		Forward: keys(ebiten.KeyW, ebiten.KeyArrowUp),
		Back:    keys(ebiten.KeyS, ebiten.KeyArrowDown),
		Left:    keys(ebiten.KeyA, ebiten.KeyArrowLeft),
		Right:   keys(ebiten.KeyD, ebiten.KeyArrowRight),
		Buttons: map[ecs.Buttons][]Control{
			ecs.Jump:    keys(ebiten.KeySpace),
			ecs.Crouch:  keys(ebiten.KeyControlLeft, ebiten.KeyControlRight, ebiten.KeyC),
			ecs.Walk:    keys(ebiten.KeyShiftLeft, ebiten.KeyShiftRight),
			ecs.Use:     {MouseButton(ebiten.MouseButtonLeft)},
			ecs.Reach:   {MouseButton(ebiten.MouseButtonRight)},
			ecs.Grab:    {Key(ebiten.KeyE), MouseButton(ebiten.MouseButtonMiddle)},
			ecs.Throw:   keys(ebiten.KeyF),
			ecs.Stow:    keys(ebiten.KeyQ),
			ecs.Wrist:   keys(ebiten.KeyAltLeft, ebiten.KeyAltRight),
			ecs.Roll:    keys(ebiten.KeyR),
			ecs.ArmMode: keys(ebiten.KeyTab),
		},
		Look: geom.V2(1, 1).Scale(geom.Radians(degreesPerPixel)),
	}
}

func keys(list ...ebiten.Key) []Control {
	controls := make([]Control, len(list))
	for i, key := range list {
		controls[i] = Key(key)
	}
	return controls
}

// read returns what the player is doing in this frame.
func (b *Bindings) read(mouse *Mouse) ecs.Input {
	input := ecs.Input{
		Forward: push(b.Forward) - push(b.Back),
		Right:   push(b.Right) - push(b.Left),
		Turn:    -mouse.Moved().X * b.Look.X,
		Tilt:    -mouse.Moved().Y * b.Look.Y,
	}
	for button, controls := range b.Buttons {
		if slices.ContainsFunc(controls, Control.Held) {
			input.Held |= button
		}
		if slices.ContainsFunc(controls, Control.Pressed) {
			input.Pressed |= button
		}
	}
	return input
}

func push(controls []Control) float64 {
	if slices.ContainsFunc(controls, Control.Held) {
		return 1
	}
	return 0
}
