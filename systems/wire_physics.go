package systems

import (
	"github.com/cycad-engine/cycad/systems/physics"
	"github.com/cycad-engine/cycad/systems/player"
)

func wirePhysics(g *Game) error {
	if err := physics.Check(g.World.Level); err != nil {
		return err
	}
	g.physics = physics.New(g.World)
	g.Add(Move, g.physics.System())
	return nil
}

func wirePlayer(g *Game) error {
	p := player.New(g.World, g.physics)
	g.Add(Steer, p.Steer())
	g.Add(Pose, p.Look())
	return nil
}

// Physics returns the game's physical world, for queries and for pushing things about.
func (g *Game) Physics() *physics.World { return g.physics }
