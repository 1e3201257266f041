package systems_test

import (
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems"
)

// collapsingYard swings the wrecker into the pyramid and jolts every other loose thing, while the player wanders.
func collapsingYard() resumeCase {
	return resumeCase{
		name:  "the yard collapses",
		level: levelNamed("base:yard"),
		ticks: 3 * ecs.TickRate,
		input: newWanderer(3).input,
		prepare: func(_ *testing.T, game *systems.Game) {
			for id := range ecs.Bodies.All(game.World) {
				game.Physics().SetVelocity(id, geom.Vec3{Y: float64(id % 3)}, geom.Vec3{Z: 1})
			}
			game.Physics().SetVelocity(game.World.Find("wrecker"), geom.Vec3{Y: 9}, geom.Vec3{X: 2})
		},
		confirm: func(t *testing.T, game *systems.Game) {
			if top := ecs.Transforms.Get(game.World, game.World.Find("tower-6")).Position; top.Z > 2 {
				t.Errorf("the tower still stands, with its top at %v", top)
			}
		},
	}
}

func TestYardStaysAsPlacedWhenWoken(t *testing.T) {
	catalogue := baseCatalogue(t)
	game := newGame(t, levelNamed("base:yard")(t, catalogue), catalogue)
	for id := range ecs.Bodies.All(game.World) {
		game.Physics().Wake(id)
	}
	for range 10 * ecs.TickRate {
		game.Step(ecs.Input{})
	}
	for id, body := range ecs.Bodies.All(game.World) {
		object := game.World.Object(id)
		moved := ecs.Transforms.Get(game.World, id).Position.Dist(object.Transform.Position)
		if driven := object.Name == "turnstile"; body.Asleep == driven || moved > 0.05 && !body.Wet {
			t.Errorf("%s has moved %.2f m, and asleep is %v", object.Name, moved, body.Asleep)
		}
	}
}
