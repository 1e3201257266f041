package systems_test

import (
	"math/rand/v2"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems"
)

// wanderer is a player who runs about at random, jumping and crouching.
type wanderer struct {
	chance *rand.Rand
	whim   ecs.Input
}

func newWanderer(seed uint64) *wanderer { return &wanderer{chance: rand.New(rand.NewPCG(seed, 0))} }

func (p *wanderer) input(game *systems.Game) ecs.Input {
	const (
		ticksPerWhim = 45
		ticksPerJump = 70
		sharpestTurn = 0.06 // radians a tick
	)
	if game.World.Tick()%ticksPerWhim == 0 {
		pick := func(choices ...float64) float64 { return choices[p.chance.IntN(len(choices))] }
		p.whim = ecs.Input{
			Forward: pick(1, 1, 1, 1, 1, 0, -1), Right: pick(0, 0, 0, 1, -1),
			Turn: pick(0, 1, -1) * p.chance.Float64() * sharpestTurn,
			Held: []ecs.Buttons{0, 0, 0, 0, ecs.Crouch, ecs.Walk}[p.chance.IntN(6)],
		}
	}
	input := p.whim
	if p.chance.IntN(ticksPerJump) == 0 {
		input.Pressed, input.Held = ecs.Jump, input.Held|ecs.Jump
	}
	return input
}

func playerPlace(game *systems.Game) geom.Vec3 {
	return ecs.Transforms.Get(game.World, ecs.PlayerID).Position
}

func wanderingPlayer() resumeCase {
	return resumeCase{
		name: "a player wanders among crates",
		level: levelWritten(`format = 1
name = "Crates"
terrain = { generator = "flat", size = 200 }
player = { position = [0, 0] }
object = [
	{ name = "ahead", prefab = "base:crate", position = [0, 2], heading = 30 },
	{ name = "left", prefab = "base:crate", position = [-2, 0] },
	{ name = "right", prefab = "base:crate", position = [2, 1] },
]`),
		ticks: 10 * ecs.TickRate,
		input: newWanderer(1).input,
		confirm: func(t *testing.T, game *systems.Game) {
			if ecs.Walkers.Get(game.World, ecs.PlayerID) != nil && playerPlace(game).XY().Len() < 1 {
				t.Errorf("the player is still at %v", playerPlace(game))
			}
		},
	}
}
