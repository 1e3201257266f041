package systems_test

import (
	"fmt"
	"image"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/systems"
	"github.com/cycad-engine/cycad/systems/render"
)

// This plays a level for a second, draws it, and resumes it from a save, all without a window.
func Example() {
	catalogue, err := mods.Load(mods.Options{})
	if err != nil {
		panic(err)
	}
	defer catalogue.Close() //nolint:errcheck // it only reads
	level, err := catalogue.Open("base:yard", nil)
	if err != nil {
		panic(err)
	}
	options := systems.Options{Catalogue: catalogue}
	game, err := systems.New(level, options)
	if err != nil {
		panic(err)
	}
	for range ecs.TickRate {
		game.Step(ecs.Input{Forward: 1})
	}

	picture := image.NewRGBA(image.Rect(0, 0, 160, 90))
	stats := render.New(level, render.Options{}).Draw(picture, game.Watch().Scene(1, 0, 0))
	fmt.Println("drew something:", stats.Triangles > 0)

	save, err := game.World.Save()
	if err != nil {
		panic(err)
	}
	resumed, _, err := systems.Resume(level, options, save)
	if err != nil {
		panic(err)
	}
	fmt.Println("resumed at tick", resumed.World.Tick())
	// Output:
	// drew something: true
	// resumed at tick 60
}
