package locomotion

import (
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// holdsPose reports whether the creature keeps its pose through this tick. One that is [ecs.Remote] is posed at intervals,
// unless it is doing something quick, is near an obstacle, or has been put somewhere other than where it last stood.
func (c *creature) holdsPose(stood geom.Vec3) bool {
	const ticksEach, maxTicks = 2, 8 // between poses, for each time that it is slowed, and at most
	action := c.activity.Action
	return c.slowing > 1 && c.was.Position == stood && (c.world.Tick()+int64(c.id))%min(c.slowing*ticksEach, maxTicks) != 0 &&
		(action == ecs.NoAction || action == ecs.Eat || action == ecs.Drink || action == ecs.LieDown) &&
		c.walker.Grounded && !c.down && !c.seized && !c.Yield.Hemmed && c.activity.Stagger == 0
}

// inTheOpenAfar reports whether the creature is remote, and has nothing but the terrain to step over.
func (c *creature) inTheOpenAfar() bool { return c.slowing > 1 && !c.Yield.Hemmed }

// keepUp is the tick of a creature that holds its pose. Its feet and its gaze go on, and the rest of its posture waits.
func (c *creature) keepUp() {
	if c.Gait.Stepping || c.was.Position != c.at.Position || c.Gait.Turned != 0 {
		c.walk()
		c.followGround()
		c.carryParts()
		c.ram()
	}
	if c.intent.Look.Set {
		c.look(c.gesture())
	}
}

// carryParts moves the snout and the hit boxes with the body.
func (c *creature) carryParts() {
	turn := angles{heading: c.Gait.Turned}.quat()
	carry := func(p geom.Vec3) geom.Vec3 { return c.at.Position.Add(turn.Rotate(p.Sub(c.was.Position))) }
	c.activity.Snout, c.activity.Gaze = carry(c.activity.Snout), turn.Rotate(c.activity.Gaze)
	if boxes := ecs.HitBoxes.Get(c.world, c.id); boxes != nil {
		for i := range boxes {
			box := &boxes[i].Box
			box.Centre, box.Rotation = carry(box.Centre), turn.Mul(box.Rotation)
		}
	}
}
