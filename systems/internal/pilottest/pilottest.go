// Package pilottest runs pilots from Go tests.
package pilottest

import (
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/systems"
)

// Fly lets the pilot in a file play until the game ends, the pilot finishes or so many seconds have
// passed, and returns how the game stands. An error in any script fails the test.
func Fly(tb testing.TB, game *systems.Game, path string, seconds float64) ecs.Outcome {
	tb.Helper()
	pilot, err := game.Scripts().Pilot(path)
	if err != nil {
		tb.Fatal(err)
	}
	defer pilot.Close()
	w := game.World
	for end := w.Time() + seconds; w.Time() < end && ecs.OutcomeOf(w) == ecs.Playing && !pilot.Finished(); {
		game.Step(pilot.Input())
	}
	for _, message := range game.Scripts().Errors() {
		tb.Errorf("by %.1f s: %s", w.Time(), message)
	}
	return ecs.OutcomeOf(w)
}
