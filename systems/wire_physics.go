package systems

import "github.com/cycad-engine/cycad/systems/physics"

func wirePhysics(g *Game) error {
	g.physics = physics.New(g.World)
	g.Add(Move, g.physics.System())
	return nil
}

func wirePlayer(*Game) error { return nil }

// Physics returns the game's physical world, for queries and for pushing things about.
func (g *Game) Physics() *physics.World { return g.physics }
