package rigid

import (
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics/internal/collide"
)

// flushGap is the gap, in metres, within which two faces lie together.
const flushGap = 0.002

// Contact is a point at which two bodies may not close past each other.
// While there is still a gap it only stops them from crossing it, which is what keeps fast things out of walls.
type Contact struct {
	// startGap is the gap at the start of the tick, and gap what it was after the last move.
	startGap, gap float64
	normalImpulse float64
	// Total is the impulse along the normal over the whole tick.
	Total float64

	planarPoint
	pointFriction
	normal geom.Vec3
}

// contactRow is what a contact needs if its manifold is not planar, or bounces. Kept apart, it stays out of the cache otherwise.
type contactRow struct {
	jacobian
	// rebound is the speed at which it is to part if it strikes in this tick, and bounce the impulse that gave that.
	rebound, bounce float64
}

// manifold is the contacts between two shapes. Its loops are where a tick's time goes, so they
// keep the two bodies' motion in local variables.
type manifold struct {
	a, b, first, end int
	friction         float64
	surface          surface
	soft             *softness // set by its batch
	impact           bool
	fast             bool // some point closes fast enough to bounce
	// flush is set where two faces lie together. Friction then acts at the middle alone, which is quicker.
	flush bool
	// planar is set where three or more points have one normal.
	planar bool
	plane  plane
	face   faceFriction
}

// AddManifold adds the contacts between two bodies, each of which pushes body a along its normal.
// Warm holds the last [Contact.Impulse] of each, or zero.
func (s *Solver) AddManifold(a, b int, points []collide.ContactPoint, warm []geom.Vec3, friction float64) {
	first, bodyA, bodyB := len(s.Contacts), &s.Bodies[a], &s.Bodies[b]
	s.Contacts = slices.Grow(s.Contacts, len(points))[:first+len(points)]
	s.contactRows = slices.Grow(s.contactRows[:first], len(points))[:len(s.Contacts)]
	s.manifolds = slices.Grow(s.manifolds, 1)[:len(s.manifolds)+1]
	p, contacts := &s.manifolds[len(s.manifolds)-1], s.Contacts[first:]
	*p = manifold{a: a, b: b, first: first, end: len(s.Contacts), friction: friction, flush: len(points) >= 4, planar: len(points) >= 3}
	for i := range points {
		c, point := &contacts[i], &points[i]
		c.startGap, c.gap, c.Total, c.normal = point.Gap, point.Gap, 0, point.Normal
		c.armA, c.armB = point.Position.Sub(bodyA.Centre), point.Position.Sub(bodyB.Centre)
		along := warm[i].Dot(point.Normal)
		c.normalImpulse, c.friction, c.rubMass = max(0, along), warm[i].AddScaled(point.Normal, -along), 0
		p.planar = p.planar && point.Normal == points[0].Normal
		p.flush = p.flush && p.planar && c.gap < flushGap
	}
	var motion planarMotion
	if p.planar {
		p.plane.set(contacts, bodyA, bodyB)
		motion = p.plane.project(bodyA.Velocity.Sub(bodyB.Velocity), bodyA.Spin, bodyB.Spin)
	}
	for i := range contacts {
		c := &contacts[i]
		closing := -motion.at(&c.planarPoint)
		if row := &s.contactRows[first+i]; !p.planar {
			row.set(bodyA, bodyB, c.normal, c.armA.Cross(c.normal), c.armB.Cross(c.normal))
			closing = -row.speed(bodyA, bodyB)
		}
		p.fast = p.fast || closing > bounceSpeed
		p.impact = p.impact || closing > ImpactSpeed && closing*ecs.TickSeconds > c.gap
	}
	if p.flush {
		p.face.gather(contacts, bodyA, bodyB)
	}
}

// Impulse returns what the contact gave body a in the last substep.
func (c *Contact) Impulse() geom.Vec3 { return c.friction.AddScaled(c.normal, c.normalImpulse) }

func (s *Solver) warmStartManifold(p *manifold, tally bool) {
	var total, twistA, twistB geom.Vec3
	var load planarMotion
	contacts := s.Contacts[p.first:p.end]
	for i := range contacts {
		c := &contacts[i]
		if tally {
			c.Total += c.normalImpulse
		}
		if p.flush {
			load = load.push(&c.planarPoint, c.normalImpulse)
		} else if c.normalImpulse != 0 || c.friction != (geom.Vec3{}) {
			impulse := c.Impulse()
			total, twistA, twistB = total.Add(impulse), twistA.Add(c.armA.Cross(impulse)), twistB.Add(c.armB.Cross(impulse))
		}
	}
	if m, pl := &p.face, &p.plane; p.flush {
		twist := pl.normal.linear.Scale(m.twist).AddScaled(pl.u, load.aboutU).AddScaled(pl.v, load.aboutV)
		total = m.friction.AddScaled(pl.normal.linear, load.along)
		twistA, twistB = m.armA.Cross(total).Add(twist), m.armB.Cross(total).Add(twist)
	} else if total == (geom.Vec3{}) {
		return
	}
	a, b := &s.Bodies[p.a], &s.Bodies[p.b]
	a.Velocity, a.Spin = a.Velocity.AddScaled(total, a.InverseMass), a.Spin.Add(a.spinFrom(twistA))
	b.Velocity, b.Spin = b.Velocity.AddScaled(total, -b.InverseMass), b.Spin.Sub(b.spinFrom(twistB))
}

// spinFrom returns the change of spin that an angular impulse gives.
func (b *Body) spinFrom(t geom.Vec3) geom.Vec3 {
	m := &b.InverseInertia // which is symmetric
	return geom.Vec3{X: m.X.Dot(t), Y: m.Y.Dot(t), Z: m.Z.Dot(t)}
}

// solveNormals solves a manifold along its normals. Without pushOut, it follows a move and measures the gaps again.
func (s *Solver) solveNormals(p *manifold, pushOut bool) {
	a, b, contacts := &s.Bodies[p.a], &s.Bodies[p.b], s.Contacts[p.first:p.end]
	switch {
	case !p.planar:
		solvePoints(contacts, s.contactRows[p.first:p.end], a, b, p.soft, pushOut)
	case pushOut:
		p.plane.push(contacts, a, b, p.soft)
	default:
		p.plane.relax(contacts, a, b, p.soft)
	}
}

// solvePoints is [Solver.solveNormals] for contacts that each have a normal of their own.
func solvePoints(contacts []Contact, rows []contactRow, a, b *Body, soft *softness, pushOut bool) {
	if !pushOut {
		moved := a.Moved.Sub(b.Moved)
		for i := range contacts {
			n := &rows[i]
			contacts[i].gap = contacts[i].startGap + n.linear.Dot(moved) + n.angularA.Dot(a.Turned) - n.angularB.Dot(b.Turned)
		}
	}
	var total geom.Vec3
	velocity, spinA, spinB, give := a.Velocity.Sub(b.Velocity), a.Spin, b.Spin, a.InverseMass+b.InverseMass
	for i := range contacts {
		c := &contacts[i]
		if !pushOut && c.gap > 0 && c.normalImpulse == 0 {
			continue // left to the next substep, a blow falls within one tick
		}
		n := &rows[i]
		speed := n.linear.Dot(velocity) + n.angularA.Dot(spinA) - n.angularB.Dot(spinB)
		push := soft.separate(c.gap, speed, n.mass, c.normalImpulse, pushOut)
		change := push - c.normalImpulse
		c.normalImpulse = push
		total, velocity = total.AddScaled(n.linear, change), velocity.AddScaled(n.linear, change*give)
		spinA, spinB = spinA.AddScaled(n.spinA, change), spinB.AddScaled(n.spinB, -change)
	}
	a.Velocity, a.Spin = a.Velocity.AddScaled(total, a.InverseMass), spinA
	b.Velocity, b.Spin = b.Velocity.AddScaled(total, -b.InverseMass), spinB
}
