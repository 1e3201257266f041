package pace_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/pace"
)

var frameRates = []int{7, 30, 60, 144, 240}

// play runs some seconds of frames and returns the input of every tick.
func play(t *testing.T, rate, seconds int, controls func(frame int) ecs.Input) []ecs.Input {
	t.Helper()
	var clock pace.Clock
	var ticks []ecs.Input
	at := func(frame int) time.Duration { return time.Duration(frame) * time.Second / time.Duration(rate) }
	for frame := range rate * seconds {
		clock.Frame(at(frame+1)-at(frame), controls(frame), func(input ecs.Input) { ticks = append(ticks, input) })
		shown := (float64(len(ticks)) + clock.Blend()) * ecs.TickSeconds
		if math.Abs(shown-at(frame+1).Seconds()) > 1e-9 {
			t.Fatalf("%d fps: frame %d shows %v s at %v", rate, frame, shown, at(frame+1))
		}
	}
	return ticks
}

func TestHeldKeysAndMouseReachEveryTick(t *testing.T) {
	for _, rate := range frameRates {
		ticks := play(t, rate, 10, func(int) ecs.Input {
			return ecs.Input{Forward: 1, Turn: 1 / float64(rate), Held: ecs.Crouch}
		})
		turned := 0.0
		for i, input := range ticks {
			turned += input.Turn
			if input.Forward != 1 || input.Held != ecs.Crouch || input.Pressed != 0 || input.Turn <= 0 {
				t.Fatalf("%d fps: tick %d has %+v", rate, i+1, input)
			}
		}
		if len(ticks) != 10*ecs.TickRate || math.Abs(turned-10) > 1e-9 {
			t.Errorf("%d fps: %d ticks turned %v radians, want 600 and 10", rate, len(ticks), turned)
		}
	}
}

func TestEachOneFrameTapIsOnePress(t *testing.T) {
	const taps = 100
	for _, rate := range frameRates {
		for _, gap := range []int{2, 3, 7} { // frames; at 240 fps the first two put two taps into one tick
			ticks := play(t, rate, taps*gap/rate+3, func(frame int) ecs.Input {
				if frame%gap == 0 && frame < taps*gap {
					return ecs.Input{Held: ecs.Jump, Pressed: ecs.Jump}
				}
				return ecs.Input{}
			})
			presses := 0
			for _, input := range ticks {
				if input.Pressed.Has(ecs.Jump) && input.Held.Has(ecs.Jump) {
					presses++
				}
			}
			if presses != taps {
				t.Errorf("%d fps, every %d frames: %d presses, want %d", rate, gap, presses, taps)
			}
		}
	}
}

func TestStepTappedBetweenTicksMovesOneTick(t *testing.T) {
	ticks := play(t, 240, 1, func(frame int) ecs.Input {
		if frame == 9 {
			return ecs.Input{Right: -1}
		}
		return ecs.Input{}
	})
	moved := 0.0
	for _, input := range ticks {
		moved += input.Right
	}
	if moved != -1 {
		t.Errorf("the ticks moved %v, want -1", moved)
	}
}

func TestLookShowsTheMouseBeforeATickTakesIt(t *testing.T) {
	var clock pace.Clock
	clock.Frame(time.Millisecond, ecs.Input{Turn: 0.25, Tilt: -0.5}, func(ecs.Input) { t.Error("a tick came early") })
	if turn, tilt := clock.Look(); turn != 0.25 || tilt != -0.5 {
		t.Errorf("look = %v, %v", turn, tilt)
	}
}

func TestStallIsNotMadeUpFor(t *testing.T) {
	var clock pace.Clock
	ticks := 0
	clock.Frame(time.Hour, ecs.Input{}, func(ecs.Input) { ticks++ })
	if ticks != ecs.TickRate/4 {
		t.Errorf("an hour's stall ran %d ticks, want a quarter of a second's", ticks)
	}
}

func TestTheWheelIsGivenOnceAndThePointerToEveryTick(t *testing.T) {
	var clock pace.Clock
	var inputs []ecs.Input
	step := func(input ecs.Input) { inputs = append(inputs, input) }
	pointer := ecs.Pointer{Direction: geom.V3(0, 1, 0)}
	clock.Frame(time.Millisecond, ecs.Input{Wheel: 1}, step)
	clock.Frame(40*time.Millisecond, ecs.Input{Wheel: 2, Pointer: pointer}, step)
	if want := []ecs.Input{{Wheel: 3, Pointer: pointer}, {Pointer: pointer}}; !slices.Equal(inputs, want) {
		t.Errorf("the ticks get %+v", inputs)
	}
}
