package systems

import (
	"reflect"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/systems/actions"
	"github.com/cycad-engine/cycad/systems/foley"
	"github.com/cycad-engine/cycad/systems/navigation"
	"github.com/cycad-engine/cycad/systems/physics"
	"github.com/cycad-engine/cycad/systems/script"
	"github.com/cycad-engine/cycad/systems/trigger"
)

// Provide makes a value the game's one resource of its type, for later plugins and the program to use.
// A resource is a service, such as the physical world. It is not saved: see [ecs.Register] for state.
func Provide[T any](g *Game, resource T) { g.resources[reflect.TypeFor[T]()] = resource }

// Resource returns what was given to [Provide] as a T, or the zero value.
func Resource[T any](g *Game) T {
	resource, _ := g.resources[reflect.TypeFor[T]()].(T)
	return resource
}

// Physics returns the game's physical world, for queries and for pushing things about.
// It is nil without the plugin "physics".
func (g *Game) Physics() *physics.World { return Resource[*physics.World](g) }

// Navigator returns what plans the paths of animals, for asking it the way. It is nil without the plugin "navigation".
func (g *Game) Navigator() *navigation.Navigator { return Resource[*navigation.Navigator](g) }

// Scripts returns what runs the game's Lua: for its errors, pilots, reloading and the console.
// In a game without scripts it serves only pilots. It is for Cycad's own commands, and may change.
func (g *Game) Scripts() *script.Host {
	if Resource[*script.Host](g) == nil {
		host := script.New(g.World, g.Physics(), g.options.Log)
		host.LevelID = g.options.LevelID
		Provide(g, host)
	}
	return Resource[*script.Host](g)
}

// Listen returns a source of audio, or nil without the plugin "sound".
// A game that nobody listens to makes no audio, and is otherwise the same.
func (g *Game) Listen() *foley.Listener {
	director := Resource[*foley.Director](g)
	if director == nil {
		return nil
	}
	listener := foley.NewListener(director, g.Physics())
	listener.Weather = g.Environment
	return listener
}

// Environment returns the level's light and air as actions have left them. Do not change it.
// Its Clock gives the hour, and package weather what that makes of the light.
func (g *Game) Environment() *asset.Environment {
	if effects := Resource[*actions.Effects](g); effects != nil {
		return effects.Environment()
	}
	return &g.World.Level.Environment
}

// Overlay returns the picture that an action has laid over the view. It has no texture if there is none.
func (g *Game) Overlay() asset.ShowPicture {
	if effects := Resource[*actions.Effects](g); effects != nil {
		return effects.Overlay()
	}
	return asset.ShowPicture{}
}

// Fired returns the names of the triggers that have fired, in the level's order.
func (g *Game) Fired() []string {
	if triggers := Resource[*trigger.Triggers](g); triggers != nil {
		return triggers.Fired()
	}
	return nil
}

// Mission returns the texts on show, the hint and the outcome. Unlike [ecs.MissionOf], it never changes the world.
func (g *Game) Mission() ecs.Mission {
	if g.World.Exists(ecs.PlayerID) && ecs.Missions.Get(g.World, ecs.PlayerID) == nil {
		return ecs.Mission{}
	}
	return *ecs.MissionOf(g.World)
}
