// Trails is Cycad with one more component and one more system: the player and every animal leave glowing
// marks to be tracked by. It takes cycad's own commands:
//
//	go run ./docs/examples/trails play base:valley
package main

import (
	"image/color"

	"github.com/cycad-engine/cycad/cmd"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems"
	"github.com/cycad-engine/cycad/systems/render"
)

const (
	markSpacing = 1.0  // metres
	markRadius  = 0.15 // metres
	mostMarks   = 40   // in one trail
)

// Trail is where something has walked, oldest mark first. A slice kept in the system's closure would look
// the same in play, and be lost on loading a save. A component is saved and hashed with the rest of the game.
type Trail struct{ Marks []geom.Vec3 }

var trails = ecs.NewComponent[Trail]("trails:trail")

func main() { cmd.Main(cmd.Options{Extensions: []systems.Extension{addTrails}}) }

// addTrails runs once for each game, whether it is new or loaded.
func addTrails(game *systems.Game) error {
	// Report comes after physics, so the marks lie where this tick left the feet.
	game.Add(systems.Report, ecs.System{Name: "trails:mark", Step: func() { mark(game.World) }})
	game.Show(func(scene *render.Scene) { show(game.World, scene) })
	return nil
}

func mark(w *ecs.World) {
	for id, walker := range ecs.Walkers.All(w) {
		trail := trails.Get(w, id)
		if trail == nil {
			trail = trails.Set(w, id, Trail{})
		}
		here := ecs.Transforms.Get(w, id).Position
		here.Z = walker.Feet + markRadius
		if n := len(trail.Marks); walker.Grounded && (n == 0 || here.Dist(trail.Marks[n-1]) >= markSpacing) {
			trail.Marks = append(trail.Marks[max(0, n+1-mostMarks):], here)
		}
	}
}

// show only reads the world, since it runs as often as there are pictures to draw, or never.
func show(w *ecs.World, scene *render.Scene) {
	for _, trail := range trails.All(w) {
		for i, at := range trail.Marks {
			age := len(trail.Marks) - 1 - i
			amber := color.NRGBA{R: 255, G: 190, B: 60, A: uint8(255 * (mostMarks - age) / mostMarks)}
			scene.Sprites = append(scene.Sprites, render.Sprite{Position: at, Radius: markRadius, Colour: amber})
		}
	}
}
