package physics

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics/internal/collide"
	"github.com/cycad-engine/cycad/systems/physics/internal/solver2d"
)

const (
	// separationRate is the share of an overlap, per second, by which walkers and their limbs ease out
	// of things, and maxSeparationSpeed the fastest that they do so, in metres a second.
	separationRate     = 10.0
	maxSeparationSpeed = 2.5
	// maxShift is the furthest, in metres, that a trunk is set back out of an obstacle in one tick.
	maxShift = 0.3
	// shiftPasses is how many times that goes round the obstacles, for corners.
	shiftPasses = 4
	// blockedCosine is the cosine between a wish and a surface's push beyond which the walker is blocked.
	blockedCosine = -0.3
)

// crowd moves the walkers in the ground plane, by the 2D solver.
type crowd struct {
	world   *ecs.World
	surface *surface
	broad   *broadPhase
	walkers *walkerSet
	footing footing
	chains  *solver2d.Crowd // nil when it must be rebuilt
	// pairs has one entry for each of the contacts.
	contacts []solver2d.Contact
	pairs    []contactPair
	slicer   slicer
	found    []*collider // scratch
	solved   []bool      // scratch, by chain
}

// contactPair identifies the two bodies of a 2D contact.
type contactPair struct {
	a       *walker
	segment int
	// other is the walker or obstacle that it meets. Terrain leaves it zero.
	other shape
	gap   float64
}

// step moves the walkers among everything else, which has already moved.
func (cr *crowd) step() {
	cr.rebuildChains()
	cr.contacts, cr.pairs = cr.contacts[:0], cr.pairs[:0]
	for _, w := range cr.walkers.moving {
		cr.collideWalkers(w)
	}
	// Obstacles are solved last, so that a heavy walker cannot push a light one into a wall.
	for _, w := range cr.walkers.moving {
		w.firstPair = len(cr.pairs)
		cr.collideObstacles(w)
		cr.collideCliffs(w)
		w.lastPair = len(cr.pairs)
	}
	cr.solve()
	cr.reportPairs()
	for _, w := range cr.walkers.moving {
		cr.footing.move(w, w.Velocity.XY().Scale(dt).Add(cr.depenetrate(w)))
		w.integrateRotation()
		cr.walkers.place(w)
		cr.footing.updateWading(w)
	}
}

// solve finds the walkers' velocities. A remote animal that is near nothing needs no solver.
func (cr *crowd) solve() {
	moving := cr.walkers.moving
	cr.solved = cr.solved[:0]
	for _, w := range moving {
		cr.solved = append(cr.solved, !ecs.Remotes.Has(cr.world, w.collider.id))
	}
	for i := range cr.contacts {
		c := &cr.contacts[i]
		cr.solved[c.A.Chain] = true
		if c.B.Chain != solver2d.Static {
			cr.solved[c.B.Chain] = true
		}
	}
	for i, w := range moving {
		if cr.solved[i] {
			cr.chains.Pose(w.chain, w.Walker, w.position(), w.heading, w.turnSpeed())
		} else {
			solver2d.Coast(w.Segments, w.turnSpeed())
		}
	}
	cr.chains.Solve(cr.contacts)
	for i, w := range moving {
		if cr.solved[i] {
			cr.chains.Read(w.chain, w.Walker)
		}
	}
}

// rebuildChains rebuilds Chipmunk's bodies if the walkers to be moved, or their chains, have changed.
func (cr *crowd) rebuildChains() {
	same := cr.chains != nil && cr.chains.Len() == len(cr.walkers.moving)
	for i, w := range cr.walkers.moving {
		same = same && w.chain == i && slices.EqualFunc(w.parents, w.Segments, func(parent int, s ecs.Segment) bool { return parent == s.Parent })
	}
	if same {
		return
	}
	for _, w := range cr.walkers.all {
		w.chain = solver2d.Static
	}
	components := make([]*ecs.Walker, len(cr.walkers.moving))
	for i, w := range cr.walkers.moving {
		components[i], w.chain, w.parents = w.Walker, i, w.parents[:0]
		for _, s := range w.Segments {
			w.parents = append(w.parents, s.Parent)
		}
	}
	cr.chains = solver2d.NewCrowd(components)
}

func (cr *crowd) addContact(b contactPair, other solver2d.Part, point collide.ContactPoint2D) {
	speed := -point.Gap / dt
	b.gap = point.Gap
	if point.Gap < 0 {
		speed = min(-point.Gap*separationRate, maxSeparationSpeed)
		if b.segment == 0 && b.other.layer() != ecs.WalkerLayer {
			speed = 0 // depenetrate parts these without leaving any speed
		}
	}
	cr.pairs = append(cr.pairs, b)
	cr.contacts = append(cr.contacts, solver2d.Contact{
		A: solver2d.Part{Chain: b.a.chain, Segment: b.segment}, B: other, Point: point.Point, Normal: point.Normal, Speed: speed,
	})
}

// collideWalkers adds the contacts with later walkers, and with those that are not moved.
func (cr *crowd) collideWalkers(w *walker) {
	cr.found = slices.DeleteFunc(cr.broad.walkers.Query(cr.found[:0], w.collider.swept), func(c *collider) bool {
		return c.walker.chain != solver2d.Static && c.id <= w.collider.id || !c.swept.Overlaps(w.collider.swept) || cr.world.Exists(c.walker.Carrier)
	})
	slices.SortFunc(cr.found, byID)
	for _, c := range cr.found {
		other := c.walker
		for i := range w.Segments {
			low, high := w.band(i)
			for j := range other.Segments {
				if otherLow, otherHigh := other.band(j); otherLow > high || otherHigh < low {
					continue
				}
				own, theirs := &w.Segments[i], &other.Segments[j]
				if point := collide.Capsules2D(capsuleOf(own), capsuleOf(theirs)); point.Gap < w.sweepMargin(own)+other.sweepMargin(theirs) {
					met := shape{shapeID: shapeID{c.id, int32(j)}, collider: c, part: j}
					cr.addContact(contactPair{a: w, segment: i, other: met}, solver2d.Part{Chain: other.chain, Segment: j}, point)
				}
			}
		}
	}
}

func (cr *crowd) collideObstacles(w *walker) {
	w.near = slices.DeleteFunc(w.near, func(s shape) bool { return w.isDebris(s.collider) })
	for j := range w.Segments {
		w.Segments[j].Rise = 0
	}
	var risen uint64
	for i := range w.near {
		obstacle := &w.near[i]
		if obstacle.collider != nil {
			obstacle.box.Follow(&obstacle.collider.boxes[obstacle.Part]) // it may have moved since it was found
		}
		for j := range w.Segments {
			cr.collideSegment(w, j, obstacle, &risen)
			for _, point := range cr.slicer.points {
				if obstacle.box.IsTriangle() {
					cr.slicer.keepIfExposed(meshContact{point, j, obstacle}, &w.Segments[j])
				} else {
					cr.addContact(contactPair{a: w, segment: j, other: *obstacle}, solver2d.Part{Chain: solver2d.Static}, point)
				}
			}
		}
	}
	for _, c := range cr.slicer.exposed {
		cr.addContact(contactPair{a: w, segment: c.segment, other: *c.triangle}, solver2d.Part{Chain: solver2d.Static}, c.ContactPoint2D)
	}
	cr.slicer.exposed = cr.slicer.exposed[:0]
}

// collideCliffs keeps the trunk, and whatever is ahead of it, out of ground that is too steep to climb.
func (cr *crowd) collideCliffs(w *walker) {
	terrain := cr.surface.terrain
	if terrain == nil || w.onCrust {
		return
	}
	for j := range w.Segments {
		s := &w.Segments[j]
		if j > 0 && s.To < s.From {
			continue
		}
		low, high := w.band(j)
		space := w.segmentBounds(s, low, high)
		if cr.surface.slopes.steepest(space) < math.Tan(w.MaxSlope) {
			continue
		}
		for i := range terrain.Within(space.Min.XY(), space.Max.XY()) {
			a, b, c := terrain.Corners(i)
			if max(a.Z, b.Z, c.Z) < low || collide.UpNormal(a, b, c).Z >= math.Cos(w.MaxSlope) {
				continue
			}
			cr.slicer.section.SliceTriangle([3]geom.Vec3{a, b, c}, low, high)
			cr.slicer.points = cr.slicer.section.Capsule(cr.slicer.points[:0], capsuleOf(s), w.sweepMargin(s))
			downhill := collide.UpNormal(a, b, c).XY()
			for _, point := range cr.slicer.points {
				// Only its face is a wall. Its other edges are where it joins more ground.
				if point.Normal.Dot(downhill) > 0 {
					cr.addContact(contactPair{a: w, segment: j}, solver2d.Part{Chain: solver2d.Static}, point)
				}
			}
		}
	}
}

// depenetrate returns the shift that takes a walker's trunk out of whatever it would end the tick in.
func (cr *crowd) depenetrate(w *walker) (shift geom.Vec2) {
	for range shiftPasses {
		for i := w.firstPair; i < w.lastPair; i++ {
			if b, c := &cr.pairs[i], &cr.contacts[i]; b.segment == 0 {
				speed := w.Velocity.XY().Dot(c.Normal) + w.Segments[0].Spin*c.Point.Sub(w.position()).Cross(c.Normal)
				shift = shift.Add(c.Normal.Scale(max(0, -(b.gap + speed*dt + shift.Dot(c.Normal)))))
			}
		}
	}
	return shift.At(0).Limit(maxShift).XY()
}

// integrateRotation turns a walker's segments by their spins.
func (w *walker) integrateRotation() {
	if trunk := &w.Segments[0]; w.isDisc() && !(w.TurnRate > 0) {
		w.heading, trunk.Spin = w.WishHeading, 0
	} else {
		w.heading += trunk.Spin * dt
	}
	w.collider.at.Rotation = geom.Yaw(geom.WrapAngle(w.heading))
	for i := 1; i < len(w.Segments); i++ {
		s := &w.Segments[i]
		s.Bend += (s.Spin - w.Segments[s.Parent].Spin) * dt
	}
}

// reportPairs sends a contact for each segment and thing that pressed on each other.
func (cr *crowd) reportPairs() {
	for i := range cr.contacts {
		b, c := &cr.pairs[i], &cr.contacts[i]
		if c.Impulse <= 0 {
			continue
		}
		began := b.a.recordTouch(b.other.ID, c.Normal)
		if col := b.other.collider; col != nil && col.walker != nil {
			col.walker.recordTouch(b.a.collider.id, c.Normal.Scale(-1))
		} else if col != nil && col.body != nil && !col.body.Asleep {
			continue // the 3D solver has reported it
		}
		low, high := b.a.band(b.segment)
		contact := ecs.Contact{
			A: b.a.collider.id, B: b.other.ID, PartA: b.segment, PartB: b.other.part, MaterialA: b.a.Material,
			Point: c.Point.At((low + high) / 2), Normal: c.Normal.At(0), Began: began,
			Impulse: c.Impulse, Closing: max(0, c.Closing), Sliding: c.Sliding, Energy: c.Impulse * max(0, c.Closing) / 2,
		}
		if b.other.geometry != nil {
			contact.Point.Z = b.other.box.Closest(contact.Point).Z
		}
		if b.other.shapeID == (shapeID{}) {
			contact.MaterialB, _ = cr.surface.at(c.Point)
		} else {
			contact.MaterialB = b.other.material(cr.world)
		}
		ecs.Contacts.Send(cr.world, contact)
	}
}

// recordTouch notes that something pushed a walker, and reports whether it did not in the last tick.
func (w *walker) recordTouch(id ecs.ID, normal geom.Vec2) (began bool) {
	w.Blocked = w.Blocked || w.Wish.Normalize().Dot(normal) < blockedCosine
	if slices.Contains(w.Touching, id) {
		return false
	}
	w.Touching = append(w.Touching, id)
	return !slices.Contains(w.touched, id)
}
