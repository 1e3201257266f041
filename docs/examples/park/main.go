// Park is another game made with Cycad. Fence a paddock, hatch animals in it, and visitors pay to see them.
// It has no player: the camera orbits, and the mouse builds.
//
//	go run ./docs/examples/park
package main

import (
	"embed"
	"io/fs"

	"github.com/cycad-engine/cycad/cmd"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/systems"
	"github.com/cycad-engine/cycad/systems/physics"
	"github.com/cycad-engine/cycad/systems/script"
)

// mod holds the level, what is for sale, and the rules that are in Lua.
//
//go:embed mod
var mod embed.FS

var (
	buildButton    = ecs.NewButton("park:build")
	demolishButton = ecs.NewButton("park:demolish")
	orbitButton    = ecs.NewButton("park:orbit")
)

func main() { cmd.Main(cmd.Options{Plugins: plugins()}) }

// plugins keeps Cycad's physics, animals, sound and scripts, and drops the player.
func plugins() systems.Plugins {
	controls := []systems.Control{
		{Button: buildButton, Label: "Build or hatch", Keys: []string{"Left mouse"}},
		{Button: demolishButton, Label: "Remove a fence", Keys: []string{"X"}},
		{Button: orbitButton, Label: "Turn the view", Keys: []string{"Right mouse", "Middle mouse"}},
	}
	for _, t := range tools {
		controls = append(controls, systems.Control{Button: t.button, Label: t.label, Keys: []string{t.key}})
	}
	return systems.DefaultPlugins().Without("player", "arm").With(systems.Plugin{
		Name:        "park:game",
		Needs:       []string{"physics", "actions"},
		Build:       build,
		Mods:        []fs.FS{mod},
		Lua:         []script.Declaration{luaPay, luaHatched},
		Controls:    controls,
		ShowPointer: true,
		Tips:        "Drag to fence a paddock, then choose an animal and click inside. Only penned animals earn. The wheel zooms.",
		Pages:       []systems.Page{{Title: "Animals", Rows: listAnimals}},
		About:       systems.About{Title: "Park", Tagline: "Fence first. Hatch second.", FirstLevel: "park:meadow", Folder: "cycad-park"},
	})
}

// park holds what the systems share. All that must last is in components, and so in saves.
type park struct {
	world   *ecs.World
	physics *physics.World
}

func build(game *systems.Game) error {
	p := park{game.World, game.Physics()}
	ecs.BindAction(p.world, p.layEgg)
	game.Add(systems.Steer,
		ecs.System{Name: "park:camera", Start: p.moveCamera, Step: p.moveCamera},
		ecs.System{Name: "park:tools", Step: p.useTools})
	game.Add(systems.Report,
		ecs.System{Name: "park:eggs", Step: p.incubate},
		ecs.System{Name: "park:takings", Step: p.countTakings})
	game.Show(p.showCursor)
	game.Show(p.showScore)
	return nil
}
