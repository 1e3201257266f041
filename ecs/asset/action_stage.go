package asset

import "github.com/cycad-engine/cycad/ecs/schema"

var (
	_ = NewAction("camera", "Takes the view along a path, and then gives it back. Meanwhile the player has no control. The trigger does not wait for it.", MoveCamera{}).
		WithExample(`stop = [{ seconds = 0, position = [0, 0, 9] }, { seconds = 3, heading = 90 }]`)
	_ = NewAction("controls", "Takes controls from the player, or gives them back. What is left out stays as it is.", SetControls{}).
		WithExample(`sprint = false`)
	_ = NewAction("game_speed", "Makes the game run slower or faster in the window. Its ticks, and so its outcome, stay the same.", SetGameSpeed{}).
		WithExample(`speed = 0.25, seconds = 2`)
	_ = NewAction("rearm", "Gives a trigger a new number of firings, or a new chance.", Rearm{}).
		WithExample(`trigger = "alarm", times = 1`)
)

// MoveCamera is the action "camera".
type MoveCamera struct {
	Stops []Stop `key:"stop" help:"In order of time. The view cuts to the first. What one leaves out is as at the stop before, or as the player sees. With no stops, the view is given back at once."`
}

// Complete implements [schema.Completer].
func (a *MoveCamera) Complete(given schema.Keys) { (&Path{Stops: a.Stops}).Complete(given) }

// SetControls is the action "controls".
type SetControls struct {
	Move    *bool `key:"move" help:"Whether the player can walk, jump and crouch."`
	Sprint  *bool `key:"sprint" help:"Whether the player can sprint."`
	Swim    *bool `key:"swim" help:"Whether the player swims, or walks on the bottom."`
	Look    *bool `key:"look" help:"Whether the mouse turns the view and the arm."`
	Buttons *bool `key:"buttons" help:"Whether all other controls work. The menu's always do."`
}

// The least and the most speed of a game, as multiples of the usual.
const (
	MinGameSpeed = 0.05
	MaxGameSpeed = 4.0
)

// SetGameSpeed is the action "game_speed".
type SetGameSpeed struct {
	Speed   float64 `key:"speed,required" range:"0.05,4" help:"A multiple of the usual."`
	Seconds float64 `key:"seconds" unit:"seconds" range:"0,1000000" help:"How long it lasts, in real time. At 0, until it is changed."`
}

// Rearm is the action "rearm".
type Rearm struct {
	Trigger string   `key:"trigger,required" names:"trigger" help:"The trigger to change."`
	Times   *int     `key:"times" range:"-1,1000000000" help:"How many more times it may fire, or -1 for no end."`
	Chance  *float64 `key:"chance" range:"0,1" help:"How likely it is to fire."`
}
