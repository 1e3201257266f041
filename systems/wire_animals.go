package systems

import "github.com/cycad-engine/cycad/systems/locomotion"

func wireAnimals(g *Game) error {
	steer, pose := locomotion.New(g.World, g.physics)
	g.Add(Steer, steer)
	g.Add(Pose, pose)
	return nil
}
