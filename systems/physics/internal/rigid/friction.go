package rigid

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// faceRadius is the mean distance of a square's surface from its middle, over that of its corners.
const faceRadius = 0.54

// rubbing is friction at one point.
type rubbing struct {
	armA, armB geom.Vec3
	rub        geom.Vec3 // the impulse
	rubMass    float64   // zero until it is needed
}

// middle is the friction of a whole face: at its middle, and about its normal.
type middle struct {
	rubbing
	twist, twistMass float64
	// spread is the sum of the squares of its points' distances from it.
	spread, radius float64
}

// gather takes over the friction of a face's points.
func (m *middle) gather(contacts []Contact, a, b *Body) {
	normal, share := contacts[0].normal.linear, 1/float64(len(contacts))
	for i := range contacts {
		m.armA, m.armB = m.armA.AddScaled(contacts[i].armA, share), m.armB.AddScaled(contacts[i].armB, share)
	}
	for i := range contacts {
		c := &contacts[i]
		offset := c.armA.Sub(m.armA)
		m.rub, m.twist, m.spread = m.rub.Add(c.rub), m.twist+offset.Cross(c.rub).Dot(normal), m.spread+offset.Dot(offset)
		c.rub = geom.Vec3{}
	}
	m.radius = faceRadius * math.Sqrt(m.spread*share)
	if give := a.turnBy(normal).Add(b.turnBy(normal)).Dot(normal); give > 0 {
		m.twistMass = 1 / give
	}
}

// scatter hands the friction back to the points, for the next tick to start from.
func (m *middle) scatter(contacts []Contact) {
	for i := range contacts {
		c := &contacts[i]
		if c.rub = m.rub.Scale(1 / float64(len(contacts))); m.spread > 0 {
			c.rub = c.rub.AddScaled(c.normal.linear.Cross(c.armA.Sub(m.armA)), m.twist/m.spread)
		}
	}
}

// rub solves a patch's friction.
func (s *Solver) rub(p *patch) {
	a, b, contacts := &s.Bodies[p.a], &s.Bodies[p.b], s.Contacts[p.first:p.end]
	if !p.flush {
		for i := range contacts {
			contacts[i].resist(a, b, contacts[i].normal.linear, p.friction*contacts[i].push)
		}
		return
	}
	m, normal, limit := &p.middle, contacts[0].normal.linear, 0.0
	for i := range contacts {
		limit += p.friction * contacts[i].push
	}
	twist := geom.Clamp(m.twist-m.twistMass*a.Spin.Sub(b.Spin).Dot(normal), -limit*m.radius, limit*m.radius)
	change := normal.Scale(twist - m.twist)
	m.twist, a.Spin, b.Spin = twist, a.Spin.Add(a.turnBy(change)), b.Spin.Sub(b.turnBy(change))
	m.resist(a, b, normal, limit)
}

// resist stops the slip at a point, with an impulse of at most limit.
func (r *rubbing) resist(a, b *Body, normal geom.Vec3, limit float64) {
	if limit == 0 && r.rub == (geom.Vec3{}) {
		return
	}
	if r.rubMass == 0 {
		r.weigh(a, b, normal)
	}
	slip := a.Velocity.Add(a.Spin.Cross(r.armA)).Sub(b.Velocity).Sub(b.Spin.Cross(r.armB))
	rub := r.rub.AddScaled(slip.AddScaled(normal, -slip.Dot(normal)), -r.rubMass)
	if squared := rub.Dot(rub); squared > limit*limit {
		rub = rub.Scale(limit / math.Sqrt(squared))
	}
	change := rub.Sub(r.rub)
	r.rub = rub
	a.Velocity, a.Spin = a.Velocity.AddScaled(change, a.InverseMass), a.Spin.Add(a.turnBy(r.armA.Cross(change)))
	if b.InverseMass != 0 {
		b.Velocity, b.Spin = b.Velocity.AddScaled(change, -b.InverseMass), b.Spin.Sub(b.turnBy(r.armB.Cross(change)))
	}
}

// weigh finds the least mass along the surface. With one mass for all directions, a sliding
// body is slowed straight against its motion.
func (r *rubbing) weigh(a, b *Body, normal geom.Vec3) {
	u := normal.Perpendicular()
	v := normal.Cross(u)
	uA, vA, uB, vB := r.armA.Cross(u), r.armA.Cross(v), r.armB.Cross(u), r.armB.Cross(v)
	turnA, turnB := a.turnBy(uA), b.turnBy(uB)
	uu, uv, vv := uA.Dot(turnA)+uB.Dot(turnB), vA.Dot(turnA)+vB.Dot(turnB), vA.Dot(a.turnBy(vA))+vB.Dot(b.turnBy(vB))
	if give := a.InverseMass + b.InverseMass + (uu+vv)/2 + math.Sqrt((uu-vv)*(uu-vv)/4+uv*uv); give > 0 {
		r.rubMass = 1 / give
	}
}
