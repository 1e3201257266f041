package systems

import (
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/systems/arm"
	"github.com/cycad-engine/cycad/systems/combat"
	"github.com/cycad-engine/cycad/systems/physics"
)

type hands struct {
	// verdict decides who has died. It runs after every other system.
	verdict ecs.System
}

// armPhysics gives the arm the one fact about links that it needs.
type armPhysics struct{ *physics.World }

func (p armPhysics) Tethered(id ecs.ID) bool { return len(p.Links(id)) > 0 }

func wireHands(g *Game) error {
	limb, harm := arm.New(g.World, armPhysics{g.physics}), combat.New(g.World, g.physics)
	g.Add(Steer, limb.Steering())
	g.Add(Pose, limb.Posing())
	g.Add(Judge, harm.System())
	g.hands.verdict = harm.Verdict()
	g.Show(limb.Show)
	g.Show(harm.Show)
	return nil
}
