// Sparks is the ECS alone, with no level's files and none of Cycad's systems: entities made from components,
// a query that finds them, and hooks that follow them.
//
//	go run ./docs/examples/sparks
package main

import (
	"fmt"
	"log"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems"
)

// Velocity is in metres a second.
type Velocity struct{ geom.Vec3 }

// Landed marks a spark that has come down.
type Landed struct{ Tick int64 }

var (
	velocities = ecs.NewComponent[Velocity]("sparks:velocity")
	landed     = ecs.NewComponent[Landed]("sparks:landed")
	flying     = ecs.NewQuery2(ecs.Transforms, velocities).Without(landed)
)

func main() {
	game, err := systems.New(&asset.Level{}, systems.Options{Plugins: systems.Plugins{{Name: "sparks:fly", Build: build}}})
	if err != nil {
		log.Fatal(err)
	}
	w := game.World
	for i, speed := range []float64{10, 5} {
		if _, err := w.Create(fmt.Sprint("spark ", i+1), geom.Identity(), velocities.With(Velocity{geom.V3(2, 0, speed)})); err != nil {
			log.Fatal(err)
		}
	}
	for flying.Len(w) > 0 {
		game.Step(ecs.Input{})
	}
}

func build(game *systems.Game) error {
	w := game.World
	game.Add(systems.Move, ecs.System{Name: "sparks:fly", Step: func() {
		flying.Each(w, func(id ecs.ID, at *geom.Transform, v *Velocity) {
			v.Z -= ecs.Gravity * ecs.TickSeconds
			at.Position = at.Position.AddScaled(v.Vec3, ecs.TickSeconds)
			if at.Position.Z < 0 {
				landed.Set(w, id, Landed{w.Tick()}) // which takes it out of the query
			}
		})
	}})
	// This system knows nothing of flight. It hears of the component, whoever adds it.
	game.Add(systems.Report, ecs.System{Name: "sparks:tell", Observers: []ecs.Observer{
		landed.Observe(ecs.Hooks[Landed]{Added: func(id ecs.ID, l *Landed) {
			fmt.Printf("%s lands %.0f m away after %.0f s\n", w.Name(id), ecs.Transforms.Get(w, id).Position.X, float64(l.Tick)*ecs.TickSeconds)
		}}),
	}})
	return nil
}
