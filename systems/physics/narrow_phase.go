package physics

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics/internal/collide"
	"github.com/cycad-engine/cycad/systems/physics/internal/rigid"
)

// deepOverlap, in metres, is more than any impact leaves.
const deepOverlap = 0.1

// narrowPhase makes the contact manifolds between pairs of shapes, and reports them once they are solved.
type narrowPhase struct {
	world      *ecs.World
	surface    *surface
	active     *activeSet
	integrator *integrator
	solver     *rigid.Solver
	materials  materialCache

	manifolds []manifold
	// points has one entry for each of the solver's contacts, in the same order.
	points []collide.ContactPoint
	cache  contactCache
	// pairs is what the last tick left, and nextPairs what this one leaves.
	pairs, nextPairs pairCache
	lastPair         cursor
	warm             []geom.Vec3 // scratch
}

func (np *narrowPhase) collideColliders(a, b *collider) {
	// A pair has the same order whichever body finds it, so that its cached impulses are found again.
	if byID(b, a) < 0 && !a.isHand && np.active.movable(b) {
		a, b = b, a
	}
	for i := range a.boxes {
		own := a.shape(i)
		for j := range b.boxes {
			other := b.shape(j)
			np.collideShapes(&own, &other)
		}
	}
}

// pairMargin returns the widest gap that two things could close in this tick. The second may be nil.
func pairMargin(a, b *collider) float64 {
	if a.calm && b != nil && b.calm {
		return calmMargin
	}
	velocity := a.body.Velocity
	if b != nil && b.body != nil {
		velocity = velocity.Sub(b.body.Velocity)
	}
	if b.isKinematic() {
		velocity = velocity.Sub(b.motion.velocityAt(a.centreOfMass()))
	}
	return contactMargin + velocity.Len()*dt + a.speculativeMargin() + b.speculativeMargin()
}

// findPoints appends the contact points of two shapes.
func (np *narrowPhase) findPoints(a, b *shape) {
	first, key := len(np.points), pairKey{a.key(), b.key()}
	still := a.collider.calm && (b.collider == nil || b.collider.calm || b.collider.layer == ecs.FixedLayer && !b.collider.isKinematic())
	// A crust has no frame of its own from tick to tick.
	keeps := still && b.layer() != ecs.TerrainLayer
	if keeps && np.recall(key, a, &b.box) {
		return
	}
	np.points = collide.BoxManifold(np.points, &a.box, &b.box, pairMargin(a.collider, b.collider))
	if keeps {
		np.remember(key, &a.box, &b.box, np.points[first:])
	}
}

func (np *narrowPhase) collideShapes(a, b *shape) {
	first := len(np.points)
	np.findPoints(a, b)
	if b.layer() != ecs.LooseLayer {
		np.dropLocked(a.collider, first)
	}
	// A thing that only flies past does not wake another.
	meets := func(point collide.ContactPoint) bool {
		closing := b.collider.velocityAt(point.Position).Sub(a.collider.velocityAt(point.Position)).Dot(point.Normal)
		return point.Gap <= contactMargin || point.Gap <= contactMargin+closing*dt
	}
	if len(np.points) == first || np.buried(a.collider, np.points[first]) {
		np.points = np.points[:first]
		return
	}
	if asleep := a.collider.body.Asleep || b.collider != nil && b.collider.body != nil && b.collider.body.Asleep; asleep &&
		slices.ContainsFunc(np.points[first:], meets) {
		np.integrator.wakeInStep(a.collider)
		np.integrator.wakeInStep(b.collider)
	}
	np.addManifold(np.newManifold(a, b, first), math.Sqrt(frictionOf(a.geometry)*frictionOf(b.geometry)))
}

// buried reports whether a body lies so deep in a shape that the contact is better ignored:
// wholly inside it, or where the way out leads down into the terrain.
func (np *narrowPhase) buried(c *collider, point collide.ContactPoint) bool {
	if point.Gap < -2*c.radius-2*deepOverlap {
		return true
	}
	if point.Gap > -deepOverlap || point.Normal.Z > -ecs.MinFloorNormalZ {
		return false
	}
	exit := point.Position.AddScaled(point.Normal, -point.Gap)
	height, over := np.surface.terrain.Height(exit.XY())
	return over && exit.Z < height-deepOverlap && !np.integrator.rays.isUnderground(exit)
}

func (np *narrowPhase) collideTerrain(c *collider) {
	if np.surface.terrain == nil || slices.ContainsFunc(c.links, func(l *link) bool { return l.Sunk }) {
		return
	}
	if np.integrator.rays.isCrust(c.swept) {
		np.collideCrust(c)
		return
	}
	for part := range c.boxes {
		first, own := len(np.points), c.shape(part)
		key := pairKey{A: own.key()}
		if !c.calm || !np.recall(key, &own, &worldFrame) {
			np.points = collide.TerrainManifold(np.points, &own.box, np.surface.terrain, np.surface.slopes.steepest(c.bounds), pairMargin(c, nil))
			if c.calm {
				np.remember(key, &own.box, &worldFrame, np.points[first:])
			}
		}
		np.dropLocked(c, first)
		if len(np.points) > first {
			material, friction := np.surface.at(np.points[first].Position.XY())
			m := np.newManifold(&own, nil, first)
			m.b.material = material
			np.addManifold(m, math.Sqrt(frictionOf(&c.geometry)*friction))
		}
	}
}

func (np *narrowPhase) collideCrust(c *collider) {
	crust, found := np.surface.crust(c.swept)
	for part := 0; found && part < len(c.boxes); part++ {
		own := c.shape(part)
		np.collideShapes(&own, &crust)
	}
}

// newManifold appends a manifold of the points from first on. If b is nil, the caller describes the second body.
func (np *narrowPhase) newManifold(a, b *shape, first int) *manifold {
	np.manifolds = append(np.manifolds, manifold{})
	m := &np.manifolds[len(np.manifolds)-1]
	m.centre, m.first, m.count = a.box.Centre, first, len(np.points)-first
	np.describe(&m.a, a)
	if b != nil {
		np.describe(&m.b, b)
	}
	return m
}

func (np *narrowPhase) describe(made *contactBody, s *shape) {
	made.shapeID, made.collider, made.part, made.material = s.key(), s.collider, s.part, s.material(np.world)
	if c := s.collider; c != nil && c.slot != rigid.Static {
		made.slot, made.mass, made.velocity, made.spin = c.slot, c.body.ScaledMass, c.body.Velocity, c.body.Spin
		if c.isHand {
			made.Part, made.part = ecs.HandPart, ecs.HandPart
		}
	} else if c.isKinematic() {
		made.slot, made.velocity, made.spin = c.motion.slot, c.motion.velocity, c.motion.spin
	}
}

// addManifold gives the solver a manifold's points, each warm-started with its impulse of the last tick.
func (np *narrowPhase) addManifold(c *manifold, friction float64) {
	cached, persists := np.cache.find(c.key())
	c.began = !persists
	np.warm = np.warm[:0]
	for i := c.first; i < len(np.points); i++ {
		np.warm = append(np.warm, takeCachedImpulse(cached, np.points[i].Position.Sub(c.centre)))
	}
	np.solver.AddManifold(c.a.slot, c.b.slot, np.points[c.first:], np.warm, friction)
	np.materials.apply(np.solver, c)
}

// reportContacts caches the impulses for the next tick, and sends an event for each manifold that bore a load.
func (np *narrowPhase) reportContacts() {
	manifolds, cached := np.cache.manifolds[:0], np.cache.points[:0]
	for i := range np.manifolds {
		c := &np.manifolds[i]
		first, total := len(cached), 0.0
		var middle collide.ContactPoint
		for j := c.first; j < c.first+c.count; j++ {
			solved, point := &np.solver.Contacts[j], &np.points[j]
			if impulse := solved.Impulse(); (solved.Total > 0 || impulse != geom.Vec3{}) && inRange(impulse) {
				cached = append(cached, cachedPoint{point.Position.Sub(c.centre), impulse})
				middle.Position = middle.Position.AddScaled(point.Position.AddScaled(point.Normal, -point.Gap), solved.Total)
				middle.Normal = middle.Normal.AddScaled(point.Normal, solved.Total)
				total += solved.Total
			}
		}
		if total == 0 {
			continue
		}
		pressed, event := c.key(), np.contactEvent(c, middle.Position.Scale(1/total), middle.Normal.Normalize(), total)
		if event.Closing > rigid.ImpactSpeed {
			cached = cached[:first] // warm-starting from an impact would make it bounce
		}
		manifolds = append(manifolds, cachedManifold{pressed, first, len(cached) - first})
		if event.A != event.B || c.a.collider.ragdoll == nil {
			ecs.Contacts.Send(np.world, event)
		}
	}
	slices.SortFunc(manifolds, func(a, b cachedManifold) int { return a.Key.compare(b.Key) })
	np.swapPairs()
	np.cache.manifolds, np.cache.points = manifolds, cached
}

func (np *narrowPhase) contactEvent(c *manifold, point, normal geom.Vec3, impulse float64) ecs.Contact {
	a, b := &np.solver.Bodies[c.a.slot], &np.solver.Bodies[c.b.slot]
	beforeA, swingB := c.a.velocity.Add(c.a.spin.Cross(point.Sub(a.Centre))), c.b.spin.Cross(point.Sub(b.Centre))
	before := beforeA.Sub(c.b.velocity).Sub(swingB)
	after := a.VelocityAt(point).Sub(b.VelocityAt(point))
	if give := inverse(c.a.mass) + inverse(c.b.mass); give > 0 {
		impulse *= (a.InverseMass + b.InverseMass) / give
	}
	closing, closingA, closingB := max(0, -before.Dot(normal)), max(0, -beforeA.Dot(normal)), 0.0
	if c.b.collider == nil || c.b.collider.walker == nil {
		closingB = max(0, c.b.velocity.Add(swingB).Dot(normal))
	}
	if c.a.slot == rigid.Static {
		c.a, c.b, closingA, closingB, normal = c.b, c.a, closingB, closingA, normal.Neg()
	}
	return ecs.Contact{
		A: c.a.ID, B: c.b.ID, PartA: c.a.part, PartB: c.b.part, MaterialA: c.a.material, MaterialB: c.b.material,
		Point: point, Normal: normal, Began: c.began, Impulse: impulse, Closing: closing, ClosingA: closingA, ClosingB: closingB,
		Sliding: after.AddScaled(normal, -after.Dot(normal)).Len(), Energy: impulse * max(0, closing-after.Dot(normal)) / 2,
	}
}

// inverse returns one over a mass, where zero stands for an infinite one.
func inverse(mass float64) float64 {
	if mass == 0 {
		return 0
	}
	return 1 / mass
}
