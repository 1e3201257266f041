package ecs

// Input is everything that the player does in one tick.
type Input struct {
	// Forward and Right are the wish to move, each from -1 to 1.
	Forward, Right float64
	// Turn (anticlockwise) and Tilt (upwards) are how far the mouse has moved, in radians.
	Turn, Tilt float64
	// Held are the buttons that are down. Pressed are those that went down since the last tick,
	// even if they are up again, so that no tap is lost.
	Held, Pressed Buttons
}

// Buttons is a set of the player's controls. Replays store the values, so new ones go at the end.
type Buttons uint32

// The player's buttons.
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
)

// Has reports whether any of the given buttons is in the set.
func (b Buttons) Has(buttons Buttons) bool { return b&buttons != 0 }
