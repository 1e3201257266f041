package rigid

import "github.com/cycad-engine/cycad/ecs/geom"

// plane is a manifold whose points share a normal. They can only part the bodies along that and tilt them about
// two axes across it, so they are solved on those three numbers, with the same result.
type plane struct {
	normal jacobian // at the middle of the points
	u, v   geom.Vec3
	// These are each body's change of spin for a unit impulse about u and about v.
	uA, uB, vA, vB geom.Vec3
}

// planarMotion is a speed, travel or impulse between two bodies, in the three freedoms of a plane.
type planarMotion struct{ along, aboutU, aboutV float64 }

// planarPoint is a contact's place in its plane.
type planarPoint struct {
	leverU, leverV float64
	mass           float64
	response       planarMotion // to a unit impulse here
}

// at returns the motion along the normal at a point.
func (m planarMotion) at(p *planarPoint) float64 {
	return m.along + p.leverU*m.aboutU + p.leverV*m.aboutV
}

// push adds an impulse at a point.
func (m planarMotion) push(p *planarPoint, impulse float64) planarMotion {
	return planarMotion{m.along + impulse, m.aboutU + p.leverU*impulse, m.aboutV + p.leverV*impulse}
}

func (m planarMotion) addScaled(other planarMotion, by float64) planarMotion {
	return planarMotion{m.along + other.along*by, m.aboutU + other.aboutU*by, m.aboutV + other.aboutV*by}
}

func (pl *plane) set(contacts []Contact, a, b *Body) {
	var armA geom.Vec3
	for i := range contacts {
		armA = armA.Add(contacts[i].armA)
	}
	armA = armA.Scale(1 / float64(len(contacts)))
	n := contacts[0].normal
	pl.normal.set(a, b, n, armA.Cross(n), armA.Add(a.Centre).Sub(b.Centre).Cross(n))
	pl.u = n.Perpendicular()
	pl.v = n.Cross(pl.u)
	pl.uA, pl.uB, pl.vA, pl.vB = a.spinFrom(pl.u), b.spinFrom(pl.u), a.spinFrom(pl.v), b.spinFrom(pl.v)
	along := pl.project(n.Scale(a.InverseMass+b.InverseMass), pl.normal.spinA, pl.normal.spinB.Neg())
	byU, byV := pl.uA.Add(pl.uB), pl.vA.Add(pl.vB)
	aboutU, aboutV := planarMotion{along.aboutU, pl.u.Dot(byU), pl.v.Dot(byU)}, planarMotion{along.aboutV, pl.v.Dot(byU), pl.v.Dot(byV)}
	for i := range contacts {
		c := &contacts[i]
		offset := c.armA.Sub(armA)
		c.leverU, c.leverV, c.mass = offset.Dot(pl.v), -offset.Dot(pl.u), 0
		c.response = along.addScaled(aboutU, c.leverU).addScaled(aboutV, c.leverV)
		if give := c.response.at(&c.planarPoint); give > 0 {
			c.mass = 1 / give
		}
	}
}

// project returns the planar part of a relative velocity and two spins, or of a travel and two turns.
func (pl *plane) project(linear, angularA, angularB geom.Vec3) planarMotion {
	n, relative := &pl.normal, angularA.Sub(angularB)
	return planarMotion{n.linear.Dot(linear) + n.angularA.Dot(angularA) - n.angularB.Dot(angularB), pl.u.Dot(relative), pl.v.Dot(relative)}
}

// push is [Solver.solveNormals] for a plane, before a move.
func (pl *plane) push(contacts []Contact, a, b *Body, soft *softness) {
	var total planarMotion
	speed := pl.project(a.Velocity.Sub(b.Velocity), a.Spin, b.Spin)
	for i := range contacts {
		c := &contacts[i]
		impulse := soft.separate(c.gap, speed.at(&c.planarPoint), c.mass, c.normalImpulse, true)
		change := impulse - c.normalImpulse
		c.normalImpulse = impulse
		speed = speed.addScaled(c.response, change)
		total = total.push(&c.planarPoint, change)
	}
	pl.apply(a, b, total)
}

// relax is [Solver.solveNormals] for a plane, after a move.
func (pl *plane) relax(contacts []Contact, a, b *Body, soft *softness) {
	travel := pl.project(a.Moved.Sub(b.Moved), a.Turned, b.Turned)
	for i := range contacts {
		c := &contacts[i]
		c.gap = c.startGap + travel.at(&c.planarPoint)
	}
	var total planarMotion
	speed := pl.project(a.Velocity.Sub(b.Velocity), a.Spin, b.Spin)
	for i := range contacts {
		c := &contacts[i]
		if c.gap > 0 && c.normalImpulse == 0 {
			continue
		}
		impulse := soft.separate(c.gap, speed.at(&c.planarPoint), c.mass, c.normalImpulse, false)
		change := impulse - c.normalImpulse
		c.normalImpulse = impulse
		speed = speed.addScaled(c.response, change)
		total = total.push(&c.planarPoint, change)
	}
	pl.apply(a, b, total)
}

func (pl *plane) apply(a, b *Body, impulse planarMotion) {
	n := &pl.normal
	a.Velocity = a.Velocity.AddScaled(n.linear, impulse.along*a.InverseMass)
	a.Spin = a.Spin.AddScaled(n.spinA, impulse.along).AddScaled(pl.uA, impulse.aboutU).AddScaled(pl.vA, impulse.aboutV)
	b.Velocity = b.Velocity.AddScaled(n.linear, -impulse.along*b.InverseMass)
	b.Spin = b.Spin.AddScaled(n.spinB, -impulse.along).AddScaled(pl.uB, -impulse.aboutU).AddScaled(pl.vB, -impulse.aboutV)
}
