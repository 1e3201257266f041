// Clock is the built-in game with one more system, which prints the time once a second.
//
//	go run ./docs/examples/clock sim base:yard --ticks 180
package main

import (
	"fmt"

	"github.com/cycad-engine/cycad/cmd"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/systems"
)

func main() {
	clock := systems.Plugin{Name: "clock:game", Build: build}
	cmd.Main(cmd.Options{Plugins: systems.DefaultPlugins().With(clock)})
}

func build(game *systems.Game) error {
	game.Add(systems.Report, ecs.System{Name: "clock:print", Step: func() {
		if tick := game.World.Tick(); tick%ecs.TickRate == 0 {
			fmt.Println(tick/ecs.TickRate, "s")
		}
	}})
	return nil
}
