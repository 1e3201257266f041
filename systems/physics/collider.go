package physics

import (
	"cmp"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics/internal/bvh"
	"github.com/cycad-engine/cycad/systems/physics/internal/collide"
)

// nonSolids tags the entities that [World.SetSolid] has taken out of physics.
var nonSolids = ecs.NewComponent[nonSolid]("physics-ghost")

type nonSolid struct{}

// collider is an entity that collides: fixed, a rigid body or a walker. All of it is derived from components.
type collider struct {
	source
	id     ecs.ID
	layer  ecs.Layers // none while it has no boxes that physics can use
	walker *walker    // nil unless it is one
	links  []*link    // in id order
	// ragdoll is nil unless it is a bone, and bone its index there.
	ragdoll *ragdoll
	bone    int

	parts  []part        // none for a walker
	boxes  []collide.Box // the parts, in the world
	bounds geom.Bounds
	// swept bounds where it could get to in this tick. Outside the solver, it equals bounds.
	swept        geom.Bounds
	leaf         bvh.Leaf
	inBroadPhase bool // it is solid, and so in a BVH
	massProperties

	listed bool // it is in the awake list
	paired bool // its contacts for this tick have been found
	calm   bool // it is in the solver, and all but still
	slot   int  // its index in the solver, or rigid.Static
	drive  *ecs.Drive
	motion *motion // nil unless it is kinematic in this tick
	// leader is what it was last made to follow, and ledAt the tick of that.
	leader ecs.ID
	ledAt  int64
	isHand bool // it is the hand of the walker with its id
	index  int  // in the tracker's list
}

// updateBoxes places the collider's boxes at its transform.
func (c *collider) updateBoxes() {
	for i := range c.boxes {
		c.boxes[i] = c.parts[i].placed(*c.at)
	}
	c.seenAt = *c.at
	c.updateBounds()
}

func (c *collider) updateBounds() {
	c.bounds = c.boxes[0].Bounds()
	for i := 1; i < len(c.boxes); i++ {
		c.bounds = c.bounds.Union(c.boxes[i].Bounds())
	}
	c.swept = c.bounds
}

// velocityAt returns the velocity of a point of the collider, which may be nil.
func (c *collider) velocityAt(point geom.Vec3) geom.Vec3 {
	if c.isKinematic() {
		return c.motion.velocityAt(point)
	}
	if c == nil || c.body == nil || c.body.Asleep {
		return geom.Vec3{}
	}
	return c.body.Velocity.Add(c.body.Spin.Cross(point.Sub(c.centreOfMass())))
}

// sleep stops the collider's body, if it has one. The active set drops it at the next tick.
func (c *collider) sleep() {
	if c.body != nil {
		c.body.Velocity, c.body.Spin, c.body.Still = geom.Vec3{}, geom.Vec3{}, 0
		c.setAsleep(true)
	}
}

func (c *collider) setAsleep(asleep bool) { c.body.Asleep, c.seenAsleep = asleep, asleep }

func byID(a, b *collider) int { return cmp.Or(cmp.Compare(a.id, b.id), cmp.Compare(a.bone, b.bone)) }

// ignores reports whether a body passes through an entity: its holder, or one that a link exempts.
func (c *collider) ignores(id ecs.ID) bool {
	if id == ecs.None {
		return false
	}
	if c.isHand {
		return id == c.id
	}
	return c.drive != nil && c.drive.Holder == id || c.ragdoll != nil && c.ragdoll.holder == id ||
		slices.ContainsFunc(c.links, func(l *link) bool { return l.A == id || l.B == id || slices.Contains(l.Frame, id) })
}
