package ecs

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// Input is everything that the player does in one tick. A replay records all of it.
type Input struct {
	// Forward and Right are the wish to move, each from -1 to 1.
	Forward, Right float64
	// Turn (anticlockwise) and Tilt (upwards) are how far the mouse has moved, in radians.
	Turn, Tilt float64
	// Held are the buttons that are down. Pressed are those that went down since the last tick,
	// even if they are up again, so that no tap is lost.
	Held, Pressed Buttons
	// Wheel is how far the mouse's wheel has turned away from the player, in notches.
	Wheel float64
	// Pointer is set in a game that shows the mouse's pointer, while that is in the window.
	Pointer Pointer
	Mods    ModInput
}

// Pointer is where the mouse points. It holds the ray that the player saw, so that a replay
// does not depend on the window's shape or the field of view.
type Pointer struct {
	// At is its place in the window, from (0, 0) at the top left to (1, 1).
	At geom.Vec2
	// Origin is the eye, and Direction is the unit vector from there through the pointer.
	Origin, Direction geom.Vec3
}

// Present reports whether there is a pointer.
func (p Pointer) Present() bool { return p.Direction != geom.Vec3{} }

// Along returns the point so many metres along the pointer's ray.
func (p Pointer) Along(metres float64) geom.Vec3 { return p.Origin.Add(p.Direction.Scale(metres)) }

// Buttons is a set of the player's controls.
type Buttons uint64

// MaxButtons is how many a program can have, with the built-in ones.
const MaxButtons = 64

// The built-in buttons. Replays of format 1 store these values, up to ArmMode.
const (
	Jump    Buttons = 1 << iota
	Crouch          // while held
	Walk            // while held, walk instead of running
	Reach           // while held, raise the arm
	Grab            // take or drop
	Use             // fire, swing or press
	Throw           // throw what is held
	Stow            // put away or draw
	Wrist           // while held, the mouse bends the wrist
	Roll            // while held, the mouse rolls the wrist
	ArmMode         // switch between the assisted and the classic arm
	Sprint          // while held, sprint instead of running
)

// buttonNames holds the name of each bit. It grows during package initialisation and is only read afterwards.
var buttonNames = []string{"jump", "crouch", "walk", "reach", "grab", "use", "throw", "stow", "wrist", "roll", "arm_mode", "sprint"}

// NewButton declares a button. Call it only to initialise a package-level variable.
// The name identifies it in settings and replays. Its value differs between builds, so keep it out of saved state.
func NewButton(name string) Buttons {
	if name == "" || ButtonNamed(name) != 0 || len(buttonNames) == MaxButtons {
		panic(fmt.Sprintf("ecs: the button %q has no name, is declared twice, or is over the limit of %d", name, MaxButtons))
	}
	buttonNames = append(buttonNames, name)
	return ButtonNamed(name)
}

// ButtonNamed returns a button, or 0 if none has the name.
func ButtonNamed(name string) Buttons {
	if i := slices.Index(buttonNames, name); i >= 0 {
		return 1 << i
	}
	return 0
}

// ButtonNames returns the names of all buttons, from the lowest bit up.
func ButtonNames() []string { return slices.Clone(buttonNames) }

// Name returns the name of a single button, or nothing for any other set.
func (b Buttons) Name() string {
	if i := bits.TrailingZeros64(uint64(b)); i < len(buttonNames) && b == 1<<i {
		return buttonNames[i]
	}
	return ""
}

// Has reports whether any of the given buttons is in the set.
func (b Buttons) Has(buttons Buttons) bool { return b&buttons != 0 }
