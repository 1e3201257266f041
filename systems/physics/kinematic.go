package physics

import (
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics/internal/rigid"
)

// minKinematicMove is a move, in metres or radians, too small to wake anything. Rounding makes such moves.
const minKinematicMove = 1e-6

// targets are on the entities that are to be kinematic in the next step, which removes them.
var targets = ecs.NewComponent[target]("physics-target")

// target is where an entity is to be at the end of a step: in the world, or in the space of a leader.
type target struct {
	Leader ecs.ID         `cbor:"Leader"`
	Pose   geom.Transform `cbor:"Pose"`
}

// MoveTo takes an entity to a pose in the course of the next step, as a kinematic body: it carries what is on it,
// pushes what is in its way, and is stopped by nothing. A walker is teleported, as is anything asked to exceed the greatest speed.
func (p *World) MoveTo(id ecs.ID, position geom.Vec3, rotation geom.Quat) {
	p.Follow(id, ecs.None, geom.Pose(position, rotation))
}

// Follow is [World.MoveTo] for a pose in the space of a leader, as that will be after the step. The two do not collide.
// For a leader that is loose or walks, that is a forecast from its velocity.
func (p *World) Follow(id, leader ecs.ID, local geom.Transform) {
	if p.world.Exists(id) && (leader == ecs.None || p.world.Exists(leader)) && inRange(local.Position) && local.Rotation.Finite() {
		targets.Set(p.world, id, target{leader, geom.Pose(local.Position, local.Rotation.Normalize())})
	}
}

// motion is how a kinematic collider moves in this tick.
type motion struct {
	collider *collider
	leader   ecs.ID
	to       geom.Transform
	// It turns by turn about its origin, while that moves from where it starts at velocity.
	origin, velocity, spin geom.Vec3
	turn                   geom.Quat
	slot                   int // in the solver
}

// velocityAt returns the velocity that takes a point to where the motion does: along the chord, not the tangent.
func (m *motion) velocityAt(point geom.Vec3) geom.Vec3 {
	arm := point.Sub(m.origin)
	return m.velocity.AddScaled(m.turn.Rotate(arm).Sub(arm), 1/dt)
}

// isKinematic reports whether a collider, which may be nil, is being moved to a target in this tick.
func (c *collider) isKinematic() bool { return c != nil && c.motion != nil }

// follows reports whether a collider, which may be nil, is being moved with an entity.
func (c *collider) follows(id ecs.ID) bool { return c.isKinematic() && c.motion.leader == id }

// kinematicSet moves the entities that have targets.
type kinematicSet struct {
	world    *ecs.World
	broad    *broadPhase
	active   *activeSet
	ragdolls *ragdollSet
	teleport func(id ecs.ID, position geom.Vec3, rotation geom.Quat)
	list     []*motion
	// walkers are teleported once they have moved, so that they end the tick at their targets.
	walkers []*motion
}

// begin turns each target into a motion, and wakes what that will disturb.
func (ks *kinematicSet) begin() {
	for id := range targets.All(ks.world) {
		ks.start(id)
	}
}

// start uses up an entity's target, if it still has one, after that of its leader.
func (ks *kinematicSet) start(id ecs.ID) {
	found := targets.Get(ks.world, id)
	if found == nil {
		return
	}
	goal := *found
	targets.Remove(ks.world, id)
	if goal.Leader != ecs.None {
		if !ks.world.Exists(goal.Leader) {
			return
		}
		ks.start(goal.Leader)
		goal.Pose = ks.forecast(goal.Leader).Mul(goal.Pose)
	}
	at, c := ecs.Transforms.Get(ks.world, id), ks.broad.colliders[id]
	if c != nil {
		c.leader, c.ledAt = goal.Leader, ks.world.Tick()
	}
	m := &motion{collider: c, leader: goal.Leader, to: goal.Pose, origin: at.Position, turn: goal.Pose.Rotation.Mul(at.Rotation.Inverse())}
	m.to.Scale, m.velocity, m.spin = at.Scale, m.to.Position.Sub(at.Position).Scale(1/dt), m.turn.Vector().Scale(1/dt)
	switch {
	case c.isKinematic(): // it is pinned to something else that moves
	case ks.ragdolls.carry(id, goal.Leader, m.to.Position):
	case c != nil && c.walker != nil:
		ks.walkers = append(ks.walkers, m)
	case c != nil && c.inBroadPhase && m.velocity.Len() <= rigid.MaxSpeed && m.spin.Len() <= rigid.MaxSpin:
		ks.add(m)
	case m.moves():
		ks.teleport(id, m.to.Position, m.to.Rotation)
	}
}

func (m *motion) moves() bool { return max(m.velocity.Len(), m.spin.Len())*dt > minKinematicMove }

// forecast returns where an entity will be after this step, if nothing gets in its way.
func (ks *kinematicSet) forecast(id ecs.ID) geom.Transform {
	at, c := *ecs.Transforms.Get(ks.world, id), ks.broad.colliders[id]
	switch {
	case c == nil:
	case c.motion != nil:
		return c.motion.to
	case c.walker != nil && c.walker.Walker != nil && inRange(c.walker.Velocity):
		at.Position = at.Position.AddScaled(c.walker.Velocity, dt)
	case c.body != nil && inRange(c.body.Velocity) && inRange(c.body.Spin):
		at.Position = at.Position.AddScaled(c.velocityAt(at.Position), dt)
		at.Rotation = geom.RotationVector(c.body.Spin.Scale(dt)).Mul(at.Rotation)
	}
	return at
}

// add makes a collider kinematic, with whatever is pinned to it.
func (ks *kinematicSet) add(m *motion) {
	c := m.collider
	c.motion, ks.list = m, append(ks.list, m)
	c.sleep()
	if !m.moves() {
		m.to, m.velocity, m.spin, m.turn = *c.at, geom.Vec3{}, geom.Vec3{}, geom.IdentityQuat()
		return
	}
	from := *c.at
	ks.place(c, m.to)
	ks.active.wakeAround(c)
	ahead := c.bounds
	ks.place(c, from)
	ks.active.wakeAround(c)
	c.swept = c.bounds.Union(ahead)
	ks.broad.treeOf(c).Move(c.leaf, c.swept)
	for _, l := range c.links {
		if l.b == c && l.pins() && !l.a.isKinematic() {
			targets.Set(ks.world, l.A, target{c.id, from.Inverse().Mul(*l.a.at)})
			ks.start(l.A)
		}
	}
}

func (ks *kinematicSet) place(c *collider, at geom.Transform) {
	*c.at = at
	ks.broad.refit(c)
}

// addBodies gives the solver a body of infinite mass for each motion.
func (ks *kinematicSet) addBodies(solver *rigid.Solver) {
	for _, m := range ks.list {
		m.slot = solver.Add(rigid.Body{Centre: m.origin, Velocity: m.velocity, Spin: m.spin})
	}
}

// arrive puts each collider at its target.
func (ks *kinematicSet) arrive() {
	for _, m := range ks.list {
		ks.place(m.collider, m.to)
	}
}

// end makes the colliders what they were. A loose one falls, unless it is given another target.
func (ks *kinematicSet) end() {
	for _, m := range ks.list {
		m.collider.motion = nil
		if m.collider.body != nil {
			m.collider.body.Wet = ks.active.surface.isWet(m.collider)
			ks.active.wake(m.collider)
		}
	}
	for _, m := range ks.walkers {
		ks.teleport(m.collider.id, m.to.Position, m.to.Rotation)
	}
	clear(ks.list)
	ks.list, ks.walkers = ks.list[:0], nil
}
