package rigid

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// faceRadius is the mean distance of a square's surface from its middle, over that of its corners.
const faceRadius = 0.54

// pointFriction is friction at one point.
type pointFriction struct {
	armA, armB geom.Vec3
	friction   geom.Vec3 // the impulse
	rubMass    float64   // zero until it is needed
}

// faceFriction is the friction of a whole face: at its middle, and about its normal.
type faceFriction struct {
	pointFriction
	twist, twistMass float64
	twistA, twistB   geom.Vec3 // each body's change of spin for a unit of twist
	// spread is the sum of the squares of its points' distances from it.
	spread, radius float64
}

// gather takes over the friction of a face's points.
func (m *faceFriction) gather(contacts []Contact, a, b *Body) {
	normal, share := contacts[0].normal, 1/float64(len(contacts))
	for i := range contacts {
		m.armA, m.armB = m.armA.AddScaled(contacts[i].armA, share), m.armB.AddScaled(contacts[i].armB, share)
	}
	for i := range contacts {
		c := &contacts[i]
		offset := c.armA.Sub(m.armA)
		m.friction, m.twist, m.spread = m.friction.Add(c.friction), m.twist+offset.Cross(c.friction).Dot(normal), m.spread+offset.Dot(offset)
		c.friction = geom.Vec3{}
	}
	m.radius = faceRadius * math.Sqrt(m.spread*share)
	m.twistA, m.twistB = a.spinFrom(normal), b.spinFrom(normal)
	if give := m.twistA.Add(m.twistB).Dot(normal); give > 0 {
		m.twistMass = 1 / give
	}
}

// scatter hands the friction back to the points, for the next tick to start from.
func (m *faceFriction) scatter(contacts []Contact) {
	for i := range contacts {
		c := &contacts[i]
		c.friction = m.friction.Scale(1 / float64(len(contacts)))
		if m.spread > 0 {
			c.friction = c.friction.AddScaled(c.normal.Cross(c.armA.Sub(m.armA)), m.twist/m.spread)
		}
	}
}

// solveFriction solves a manifold's friction.
func (s *Solver) solveFriction(p *manifold) {
	a, b, contacts := &s.Bodies[p.a], &s.Bodies[p.b], s.Contacts[p.first:p.end]
	if !p.flush {
		for i := range contacts {
			if c := &contacts[i]; c.normalImpulse != 0 || c.friction != (geom.Vec3{}) {
				c.solve(a, b, c.normal, p.friction*c.normalImpulse)
			}
		}
		return
	}
	m, normal, limit := &p.face, p.plane.normal.linear, 0.0
	for i := range contacts {
		limit += p.friction * contacts[i].normalImpulse
	}
	twist := m.twist - m.twistMass*a.Spin.Sub(b.Spin).Dot(normal)
	if math.Abs(twist) > limit*m.radius {
		twist = math.Copysign(limit*m.radius, twist)
	}
	a.Spin = a.Spin.AddScaled(m.twistA, twist-m.twist)
	b.Spin = b.Spin.AddScaled(m.twistB, m.twist-twist)
	m.twist = twist
	m.solve(a, b, normal, limit)
}

// solve stops the slip at a point, with an impulse of at most limit.
func (r *pointFriction) solve(a, b *Body, normal geom.Vec3, limit float64) {
	if r.rubMass == 0 {
		r.setEffectiveMass(a, b, normal)
	}
	slip := a.Velocity.Add(a.Spin.Cross(r.armA)).Sub(b.Velocity).Sub(b.Spin.Cross(r.armB))
	rub := r.friction.AddScaled(slip.AddScaled(normal, -slip.Dot(normal)), -r.rubMass)
	if squared := rub.Dot(rub); squared > limit*limit {
		rub = rub.Scale(limit / math.Sqrt(squared))
	}
	change := rub.Sub(r.friction)
	r.friction = rub
	a.Velocity = a.Velocity.AddScaled(change, a.InverseMass)
	a.Spin = a.Spin.Add(a.spinFrom(r.armA.Cross(change)))
	if b.InverseMass != 0 {
		b.Velocity = b.Velocity.AddScaled(change, -b.InverseMass)
		b.Spin = b.Spin.Sub(b.spinFrom(r.armB.Cross(change)))
	}
}

// setEffectiveMass finds the least mass along the surface. With one mass for all directions, a sliding
// body is slowed straight against its motion.
func (r *pointFriction) setEffectiveMass(a, b *Body, normal geom.Vec3) {
	u := normal.Perpendicular()
	v := normal.Cross(u)
	uA, vA, uB, vB := r.armA.Cross(u), r.armA.Cross(v), r.armB.Cross(u), r.armB.Cross(v)
	turnA, turnB := a.spinFrom(uA), b.spinFrom(uB)
	uu, uv, vv := uA.Dot(turnA)+uB.Dot(turnB), vA.Dot(turnA)+vB.Dot(turnB), vA.Dot(a.spinFrom(vA))+vB.Dot(b.spinFrom(vB))
	if give := a.InverseMass + b.InverseMass + (uu+vv)/2 + math.Sqrt((uu-vv)*(uu-vv)/4+uv*uv); give > 0 {
		r.rubMass = 1 / give
	}
}
