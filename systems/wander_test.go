package systems_test

import (
	"math/rand/v2"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/testenv"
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
			if playerPlace(game).XY().Len() < 1 {
				t.Errorf("the player is still at %v", playerPlace(game))
			}
		},
	}
}

func TestRandomWalkInTheValley(t *testing.T) { randomWalk(t, "base:valley") }

func TestRandomWalkInTheDemo(t *testing.T) { randomWalk(t, testenv.Data(t, "trespasser-demo")) }

// randomWalk wanders for ten seconds, or in a long run for ten minutes, and again through saves.
func randomWalk(t *testing.T, name string) {
	ticks, saves := int64(10*ecs.TickRate), int64(1)
	if testenv.IsLong() {
		ticks, saves = 60*ticks, 10
	}
	catalogue := baseCatalogue(t)
	straight := newGame(t, levelNamed(name)(t, catalogue), catalogue)
	resumed := newGame(t, straight.World.Level, catalogue)
	player, travelled := newWanderer(2), 0.0
	for tick := int64(1); tick <= ticks; tick++ {
		input, from := player.input(straight), playerPlace(straight)
		for _, game := range []*systems.Game{straight, resumed} {
			// The dead do not walk, and cliffs and animals are not what is being tried.
			if health := ecs.Healths.Get(game.World, ecs.PlayerID); health != nil {
				health.Points, health.Max = invulnerable, invulnerable
			}
			game.Step(input)
		}
		travelled += from.XY().Dist(playerPlace(straight).XY())
		requireInTheOpen(t, straight)
		if tick%(ticks/(saves+1)+1) == 0 {
			resumed = resume(t, resumed)
		}
	}
	requireSameState(t, straight, resumed)
	if speed := travelled / straight.World.Time(); speed < 0.5 {
		t.Errorf("the player averaged %.2f m/s, and ended stuck at %v", speed, playerPlace(straight))
	}
	t.Logf("walked %.0f m to %v", travelled, playerPlace(straight))
}

// invulnerable is more health than one tick can take.
const invulnerable = 1e6

// requireInTheOpen fails if the player's feet are under the ground, or the pelvis or eye is in a box.
func requireInTheOpen(t *testing.T, game *systems.Game) {
	t.Helper()
	const give = 0.05 // metres
	w, pelvis := game.World, playerPlace(game)
	ground, onTerrain := w.Level.Terrain.Height(pelvis.XY())
	if feet := ecs.Walkers.Get(w, ecs.PlayerID).Feet; !onTerrain || feet < ground-give {
		t.Fatalf("tick %d: at %v the player's feet are at %.3f and the ground (%t) at %.3f", w.Tick(), pelvis, feet, onTerrain, ground)
	}
	notBoxes := ecs.Filter{Skip: ecs.TerrainLayer | ecs.WalkerLayer}
	for _, point := range []geom.Vec3{pelvis, ecs.Views.Get(w, ecs.PlayerID).Eye} {
		for _, solid := range game.Physics().Solids(nil, geom.NoBounds().Include(point).Grow(give), notBoxes) {
			if solid.Box.Contains(point) {
				t.Fatalf("tick %d: the player, at %v, is inside %q: %+v", w.Tick(), point, w.Name(solid.ID), solid)
			}
		}
	}
}
