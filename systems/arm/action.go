package arm

import "github.com/cycad-engine/cycad/ecs"

// action is something that takes the arm a while. Saves store the values, so new ones go at the end.
type action uint8

const (
	idle action = iota
	taking
	pressing
	swinging
	throwing
	stowing
)

// timer times the action under way.
type timer struct {
	world   *ecs.World
	current action
	// began is the tick in which the action began, or the last one ended.
	began int64
}

func (tm *timer) begin(next action) { tm.current, tm.began = next, tm.world.Tick() }

// elapsed returns the seconds since the action began.
func (tm *timer) elapsed() float64 { return float64(tm.world.Tick()-tm.began) * ecs.TickSeconds }
