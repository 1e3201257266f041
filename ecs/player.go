package ecs

// Controls is on the player.
var Controls = NewComponent[Control]("control")

// Control is how other systems take over some of the player's input. Each flag holds until it is cleared.
type Control struct {
	// MouseTaken keeps the mouse from turning the view, as while it moves the arm.
	MouseTaken bool `cbor:"MouseTaken"`
	// Stoop crouches the player without the button, as to reach the ground.
	Stoop bool `cbor:"Stoop"`
	// Limp drops the player to the ground and ignores all input, as in death.
	Limp bool `cbor:"Limp"`
	// Burden is the share of speed, from 0 to 1, lost to a load.
	Burden float64 `cbor:"Burden"`

	// Crouch is how far down the player is, from 0 to 1. The player system sets it.
	Crouch float64 `cbor:"Crouch"`
}
