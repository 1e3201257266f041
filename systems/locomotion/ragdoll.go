package locomotion

import (
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// isRagdoll reports whether physics has the creature's skeleton. It is then neither steered nor posed.
func (c *creature) isRagdoll() bool { return ecs.Ragdolls.Has(c.world, c.id) }

// goLimp ends whatever a ragdoll was in the middle of.
func (c *creature) goLimp() {
	c.fall()
	c.breakOff()
	c.activity.Stagger, c.activity.Airborne, c.walker.Thrust = 0, false, geom.Vec2{}
}

// getUp takes a creature back from physics. It starts on its belly, and stands up as it would after lying down.
func (l *locomotion) getUp(id ecs.ID, _ *ecs.Ragdoll) {
	var c creature
	if !l.creature(&c, id) {
		return
	}
	c.Posture, c.Act = posture{}, act{Limp: c.Act.Limp}
	c.activity.Action, c.activity.Progress = ecs.LieDown, 1
	c.resetStance()
}
