// Package pace turns frames, which come at any rate, into ticks, which come sixty times a second.
// It holds the player's input from each frame until a tick takes it, and when time is short it
// overlaps ticks with drawing and shrinks the picture. It needs no window.
package pace

import (
	"cmp"
	"time"

	"github.com/cycad-engine/cycad/ecs"
)

// longestFrame is the most time that one frame makes up for. After a longer stall the game falls
// behind the clock, rather than run so many ticks that the next frame stalls too.
const longestFrame = 250 * time.Millisecond

// Clock shares out time and input among ticks. The zero value is ready to use.
type Clock struct {
	// owed is the time that no tick has covered, multiplied by the tick rate so that a tick is
	// a whole number and rounding never adds up.
	owed time.Duration
	// pending gathers the frames since the last tick.
	pending ecs.Input
	// presses holds what the next ticks will see as pressed. A button pressed twice before one
	// tick waits for the next.
	presses []ecs.Buttons
}

// Frame takes the time since the last frame and the controls as they are now, and calls step
// for each tick that is due. In the controls, Turn, Tilt, Wheel and Pressed cover this frame only.
func (c *Clock) Frame(elapsed time.Duration, controls ecs.Input, step func(ecs.Input)) {
	c.gather(controls)
	c.owed += max(0, min(elapsed, longestFrame)) * ecs.TickRate
	for due := c.owed / time.Second; due > 0; due-- {
		c.owed -= time.Second
		step(c.take(controls, float64(due)))
	}
}

// Blend returns how far time has gone from the last tick towards the next, from 0 to 1.
func (c *Clock) Blend() float64 { return c.owed.Seconds() }

// Look returns the mouse movement, in radians, that no tick has taken yet.
func (c *Clock) Look() (turn, tilt float64) { return c.pending.Turn, c.pending.Tilt }

func (c *Clock) gather(controls ecs.Input) {
	c.pending.Forward = cmp.Or(controls.Forward, c.pending.Forward)
	c.pending.Right = cmp.Or(controls.Right, c.pending.Right)
	c.pending.Turn += controls.Turn
	c.pending.Tilt += controls.Tilt
	c.pending.Wheel += controls.Wheel
	c.pending.Pointer = controls.Pointer
	c.pending.Mods.Pressed = c.pending.Mods.Pressed.With(controls.Mods.Pressed.Names()...)

	waiting := controls.Pressed
	for i, taken := range c.presses {
		c.presses[i], waiting = taken|waiting, taken&waiting
	}
	if waiting != 0 {
		c.presses = append(c.presses, waiting)
	}
}

// take returns the input of the first of the ticks that are due. They share the mouse's movement
// evenly, so that a slow frame does not whip the arm round in one tick.
func (c *Clock) take(controls ecs.Input, due float64) ecs.Input {
	input := c.pending
	input.Forward, input.Right = cmp.Or(input.Forward, controls.Forward), cmp.Or(input.Right, controls.Right)
	input.Turn, input.Tilt = input.Turn/due, input.Tilt/due
	c.pending = ecs.Input{Turn: c.pending.Turn - input.Turn, Tilt: c.pending.Tilt - input.Tilt, Pointer: input.Pointer}
	if len(c.presses) > 0 {
		input.Pressed, c.presses = c.presses[0], c.presses[1:]
	}
	input.Held = controls.Held | input.Pressed
	input.Mods.Held = controls.Mods.Held.With(input.Mods.Pressed.Names()...)
	return input
}
