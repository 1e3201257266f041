package physics

import (
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics/internal/collide"
	"github.com/cycad-engine/cycad/systems/physics/internal/rigid"
)

const (
	// A walker pushes a thing at pushSpeed, in metres a second, or at pushPerWeight times as many
	// as it outweighs it. So a person who runs at a crate moves it without kicking it away.
	pushSpeed     = 1.3
	pushPerWeight = 0.12
	// minPush is the closing speed, in metres a second, at which a walker wakes a thing.
	minPush = 0.02
	// debrisMassRatio is how many times a walker must outweigh a small thing to kick through it.
	debrisMassRatio = 50.0
	// kickHeight is the share of its step above which a walker kicks debris. It walks over what lies lower.
	kickHeight = 0.4
	// limbShare is the share of a walker's mass that is behind a blow from its head or tail.
	limbShare = 0.1
	// topDepth is the depth, in metres, within which a thing is on top of a segment rather than beside it.
	topDepth = 0.15
	// maxLoadRatio is the most times its own mass that a walker can load a thing with. More makes it jitter.
	maxLoadRatio = 15.0
	// landingShare is how much of the momentum of a landing reaches the floor at once. Legs take the rest.
	landingShare = 0.4
	// maxLandingAcceleration, in metres a second squared, bounds that force for each kilogram of the floor.
	maxLandingAcceleration = 300.0
	// sinkSpeed is the fastest, in metres a second, that a standing walker presses its floor down.
	sinkSpeed = 3.0
)

// proxySet couples walkers to rigid bodies. At each contact, a point mass stands in for the walker in the 3D solver.
type proxySet struct {
	broad  *broadPhase
	active *activeSet
	narrow *narrowPhase
	solver *rigid.Solver
	list   []proxyContact
	slicer slicer
}

// proxyContact is one contact between a rigid body and the proxy of a walker.
type proxyContact struct {
	walker   *walker
	manifold int
	share    float64
}

// isDebris reports whether a body is so small that the walker kicks it aside, and never stands on it or is stopped by it.
func (w *walker) isDebris(c *collider) bool {
	if c == nil || c.body == nil || c.body.Frozen || len(c.links) > 0 {
		return false
	}
	radius, half := w.Segments[0].Radius, c.boxes[0].Half
	slices.Sort(half[:])
	return c.radius < 2.5*radius && (2*half[1] < radius || c.body.ScaledMass*debrisMassRatio < w.Mass)
}

func (w *walker) standsOn(c *collider) bool { return (w.Grounded || w.Sliding) && w.Floor.ID == c.id }

// pushVelocity returns the velocity with which a point of a segment bears on a loose thing.
func (w *walker) pushVelocity(c *collider, s *ecs.Segment, point geom.Vec2) geom.Vec2 {
	arm := point.Sub(w.position())
	velocity := w.Velocity.XY().Add(geom.V2(-arm.Y, arm.X).Scale(s.Spin))
	switch {
	case w.isDebris(c):
		return velocity
	case !w.Grounded || w.PushLimit > 0 && c.body.ScaledMass >= w.PushLimit && !c.hung():
		return w.Carried.XY()
	}
	limit := max(pushSpeed, pushPerWeight*w.Mass/c.body.ScaledMass)
	return w.Carried.Add(velocity.At(0).Sub(w.Carried).Limit(limit)).XY()
}

// pushBand returns the heights between which a segment pushes a thing.
func (w *walker) pushBand(segment int, c *collider) (low, high float64) {
	low, high = w.band(segment)
	if segment == 0 && w.isDebris(c) {
		low = w.Feet + w.step*kickHeight
	}
	return low, high
}

// wakeAhead wakes what a walker is about to push, and its floor if it does more than stand.
func (ps *proxySet) wakeAhead(w *walker) {
	if w.Jumped || w.Grounded && (w.landed > 0 || w.Wish != geom.Vec2{}) {
		ps.active.keepAwake(ps.broad.colliders[w.Floor.ID])
	}
	for i := range w.near {
		c := w.near[i].collider
		if c == nil || c.body == nil || !c.body.Asleep {
			continue
		}
		for j := range w.Segments {
			s := &w.Segments[j]
			low, high := w.pushBand(j, c)
			ps.slicer.collide(w, s, &w.near[i].box, low, high, w.sweepMargin(s))
			for _, point := range ps.slicer.points {
				if closing := -w.pushVelocity(c, s, point.Point).Dot(point.Normal); closing > minPush && point.Gap < contactMargin+closing*dt {
					ps.active.keepAwake(c)
				}
			}
		}
	}
}

// collideWalker adds the contacts between an awake thing and a walker.
func (ps *proxySet) collideWalker(c *collider, w *walker) {
	if w.standsOn(c) {
		return
	}
	for part := range c.boxes {
		own := c.shape(part)
		bounds := own.box.Bounds()
		for j := range w.Segments {
			low, high := w.pushBand(j, c)
			if bounds.Min.Z > high-topDepth {
				ps.collideFromAbove(&own, w, j)
				continue
			}
			s, first := &w.Segments[j], len(ps.narrow.points)
			ps.slicer.collide(w, s, &own.box, low, high, pairMargin(c, nil)+w.sweepMargin(s)-lookAhead)
			height := geom.Clamp(c.centreOfMass().Z, max(low, bounds.Min.Z), min(high, bounds.Max.Z))
			for _, point := range ps.slicer.points {
				ps.narrow.points = append(ps.narrow.points, collide.ContactPoint{Position: point.Point.At(height), Normal: point.Normal.At(0).Neg(), Gap: point.Gap})
			}
			if len(ps.slicer.points) > 0 {
				ps.addProxy(&own, w, j, first)
			}
		}
	}
}

func (ps *proxySet) addProxy(own *shape, w *walker, segment, first int) {
	c, share := own.collider, 1.0
	if segment > 0 {
		share = limbShare
	}
	proxy := w.contactBody(segment)
	proxy.mass, proxy.velocity = w.Mass*share, w.pushVelocity(c, &w.Segments[segment], ps.narrow.points[first].Position.XY()).At(0)
	proxy.slot = ps.solver.Add(rigid.Body{Velocity: proxy.velocity, InverseMass: 1 / (proxy.mass * c.massRatio())})
	ps.list = append(ps.list, proxyContact{w, len(ps.narrow.manifolds), share})
	m := ps.narrow.newManifold(own, nil, first)
	m.b = proxy
	ps.narrow.addManifold(m, 0)
}

func (w *walker) contactBody(segment int) contactBody {
	return contactBody{shapeID: shapeID{w.collider.id, int32(segment)}, collider: w.collider, part: segment, material: w.Material}
}

// collideFromAbove lets a thing land on a segment. The top is slippery and does not give.
func (ps *proxySet) collideFromAbove(own *shape, w *walker, segment int) {
	const friction = 0.1
	if segment >= len(w.collider.boxes) {
		return
	}
	first := len(ps.narrow.points)
	ps.narrow.points = collide.BoxManifold(ps.narrow.points, &own.box, &w.collider.boxes[segment], pairMargin(own.collider, nil))
	if len(ps.narrow.points) == first || ps.narrow.points[first].Normal.Z < ecs.MinFloorNormalZ {
		ps.narrow.points = ps.narrow.points[:first]
		return
	}
	ps.list = append(ps.list, proxyContact{w, len(ps.narrow.manifolds), 0})
	m := ps.narrow.newManifold(own, nil, first)
	m.b = w.contactBody(segment)
	ps.narrow.addManifold(m, friction)
}

// addWeight presses a walker's weight, and the force of its landing, on a floor that is awake.
func (ps *proxySet) addWeight(w *walker) {
	c := ps.broad.colliders[w.Floor.ID]
	if c == nil || c.slot == rigid.Static || !w.standsOn(c) || !inRange(w.Floor.Point) || c.launched() {
		return
	}
	mass := min(w.Mass*c.massRatio(), maxLoadRatio*c.body.SolverMass)
	ps.solver.Bodies[c.slot].Shocked = true
	j := ps.solver.AddJoint(c.slot, rigid.Static)
	force := mass*ecs.Gravity + min(mass*landingShare*w.landed/dt, maxLandingAcceleration*c.body.SolverMass)
	j.Motor(j.Linear(w.Floor.Point, geom.Vec3{Z: -1}, 0), max(sinkSpeed, w.landed), 0, force)
	j.Rows()[0].Impulse = force * rigid.Substep
}

// applyToWalkers passes each proxy's change of velocity on to its walker.
func (ps *proxySet) applyToWalkers() {
	for _, s := range ps.list {
		c, w := &ps.narrow.manifolds[s.manifold], s.walker
		if !slices.ContainsFunc(ps.solver.Contacts[c.first:][:c.count], func(c rigid.Contact) bool { return c.Total > 0 }) {
			continue
		}
		// Nothing sleeps against a walker, which could leave it hanging in the air.
		c.a.collider.body.Still = 0
		// Two things that each stop a walker do not send it backwards.
		change := ps.solver.Bodies[c.b.slot].Velocity.Sub(c.b.velocity).XY().Scale(s.share)
		change = change.Normalize().Scale(max(0, change.Len()-max(0, w.pushed.Dot(change.Normalize()))))
		w.pushed, w.Velocity = w.pushed.Add(change), w.Velocity.Add(change.At(0))
	}
}
