// Launch is Cycad with one more action and one more Lua function. In this level, a trigger throws a crate into
// the air, and a script throws it again once it is down:
//
//	go run ./docs/examples/launch play docs/examples/launch/pad.toml
package main

import (
	"fmt"

	"github.com/cycad-engine/cycad/cmd"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems"
	"github.com/cycad-engine/cycad/systems/script"
)

// Launch holds the action's arguments. Its tags are all that triggers, Lua and the editor need.
type Launch struct {
	Thing   string  `key:"thing,required" names:"thing" help:"What to throw."`
	Impulse float64 `key:"impulse,required" range:"0,100000" help:"How hard, in newton seconds."`
}

var _ = asset.NewAction("launch:up", "Throws a thing straight up.", Launch{})

// Scripts call this as launch.height(thing). The struct's fields are its parameters.
var height = script.Function("launch:height", script.Reads, "How far a thing's origin is above the ground, in metres.",
	func(call script.Call, a struct{ Thing ecs.ID }) (float64, error) {
		at := ecs.Transforms.Get(call.World, a.Thing)
		if at == nil {
			return 0, fmt.Errorf("thing %d is gone", a.Thing)
		}
		ground, _ := call.World.Level.Terrain.Height(at.Position.XY())
		return at.Position.Z - ground, nil
	})

var plugin = systems.Plugin{Name: "launch:up", Needs: []string{"physics"}, Build: build, Lua: []script.Declaration{height}}

func main() { cmd.Main(cmd.Options{Plugins: systems.DefaultPlugins().With(plugin)}) }

func build(game *systems.Game) error {
	ecs.BindAction(game.World, func(call *ecs.ActionCall, l Launch) error {
		for _, id := range call.Things(l.Thing) {
			game.Physics().Impulse(id, ecs.Transforms.Get(game.World, id).Position, geom.Vec3{Z: l.Impulse})
		}
		return nil
	})
	return nil
}
