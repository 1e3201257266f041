package systems_test

import (
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems"
)

// movingAnimals has a wounded biped flinch, bite and limp at a run, while a quadruped collapses.
func movingAnimals() resumeCase {
	raptor, triceratops := ecs.ObjectID(0), ecs.ObjectID(1)
	return resumeCase{
		name: "moving animals", ticks: 180,
		level: levelWritten(`format = 1
[terrain]
generator = "flat"
size = 100
[player]
position = [40, -40]
[[creature]]
species = "base:raptor"
mind = { wake_range = 1 } # dormant, so that the test alone sets its intents
position = [0, 0]
[[creature]]
species = "base:triceratops"
mind = { wake_range = 1 } # dormant, so that the test alone sets its intents
position = [6, 6]
heading = 90
`),
		prepare: func(_ *testing.T, game *systems.Game) {
			w := game.World
			goal := ecs.SomePoint(geom.V3(0, 30, 0))
			*ecs.Intents.Get(w, raptor) = ecs.Intent{Goal: goal, Speed: 7, Action: ecs.Bite}
			ecs.Healths.Set(w, raptor, ecs.Health{Points: 20, Max: 100})
			ecs.Healths.Set(w, triceratops, ecs.Health{Max: 100, Dead: true})
			ecs.Hurts.Send(w, ecs.Harm{Victim: raptor, Points: 20})
		},
		confirm: func(t *testing.T, game *systems.Game) {
			t.Helper()
			w := game.World
			if far := ecs.Activities.Get(w, raptor).Travelled; far < 1 {
				t.Errorf("the raptor went only %.1f m", far)
			}
			if z := ecs.Transforms.Get(w, triceratops).Position.Z; z > 1.5 {
				t.Errorf("the triceratops is still %.1f m up", z)
			}
		},
	}
}
