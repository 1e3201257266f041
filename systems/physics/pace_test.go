package physics_test

import (
	"testing"
	"time"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/systems/pace"
)

func TestTapsOfJumpOnACrateAtAnyFrameRate(t *testing.T) {
	onCrate := func() *scene {
		s := newScene(t).playerAt(0, 0, 1)
		s.put(crate(), 0, 0, 0.5)
		return s.start()
	}
	for _, rate := range []int{30, 60, 240} {
		s, clock, jumps := onCrate(), pace.Clock{}, 0
		var inputs []ecs.Input
		for frame := range 101 * rate {
			// Each second has a tap on the crate and, a third of a second later, another in the air.
			var controls ecs.Input
			if at := frame % rate; frame >= rate && (at == 0 || at == rate/3) {
				controls = ecs.Input{Held: ecs.Jump, Pressed: ecs.Jump}
			}
			clock.Frame(time.Second/time.Duration(rate), controls, func(input ecs.Input) {
				inputs = append(inputs, input)
				grounded := s.playerWalker().Grounded
				s.world.Step(input)
				if s.playerWalker().Jumped {
					jumps++
					s.expect("the player jumps from the crate", grounded && s.playerWalker().Floor.ID != ecs.None)
				}
			})
		}
		s.between("the count of jumps", float64(jumps), 100, 100)
		replay := onCrate()
		for _, input := range inputs {
			replay.world.Step(input)
		}
		s.expect("the same ticks without frames give the same hash", s.hash() == replay.hash())
	}
}
