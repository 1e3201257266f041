package systems

import (
	"slices"

	"github.com/cycad-engine/cycad/systems/navigation"
	"github.com/cycad-engine/cycad/systems/script"
	"github.com/cycad-engine/cycad/systems/senses"
)

type minds struct{ scripts *script.Host }

func wireMinds(g *Game) error {
	g.minds.scripts = script.New(g.World, g.physics, g.options.Log)
	if g.options.NoScripts {
		return nil
	}
	think, load := g.minds.scripts.Systems()
	g.Add(Sense, senses.New(g.World, g.physics))
	g.Add(Think, think)
	// A path must be laid before locomotion steers by it.
	g.phases[Steer] = slices.Insert(g.phases[Steer], 0, navigation.New(g.World, g.physics))
	g.Add(Report, load)
	return nil
}

// Scripts returns what runs the game's Lua: for its errors, pilots, reloading and the console.
// It is for Cycad's own commands: the type is internal, and may change.
func (g *Game) Scripts() *script.Host { return g.minds.scripts }
