package systems

import "github.com/cycad-engine/cycad/systems/foley"

type sounds struct{ director *foley.Director }

func wireSounds(g *Game) error {
	g.sounds.director = foley.NewDirector(g.World, g.options.Log)
	g.Add(Report, g.sounds.director.System())
	return nil
}

// Listen returns a source of audio. A game that nobody listens to makes none, and is otherwise the same.
// It is for Cycad's own commands: the type is internal, and may change.
func (g *Game) Listen() *foley.Listener { return foley.NewListener(g.sounds.director, g.physics) }
