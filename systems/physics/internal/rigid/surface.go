package rigid

import (
	"math"
)

const (
	// bounceSpeed is the closing speed, in metres a second, below which nothing bounces. Lower, and things chatter as they settle.
	bounceSpeed = 1.0
	// bouncePasses is how many times the bounces are solved, so that a box that lands flat leaves flat.
	bouncePasses = 8
)

// surface is how a manifold bounces and resists rolling.
type surface struct {
	bounces bool
	// rollingArm is the greatest torque against rolling, over the load, in metres.
	rollingArm float64
}

// CanBounce reports whether the manifold last added closes fast enough for restitution to matter.
func (s *Solver) CanBounce() bool { return s.manifolds[len(s.manifolds)-1].fast }

// SetRestitution makes the manifold last added rebound with a share of the speed at which it strikes.
func (s *Solver) SetRestitution(restitution float64) {
	p := &s.manifolds[len(s.manifolds)-1]
	a, b := &s.Bodies[p.a], &s.Bodies[p.b]
	p.surface.bounces = restitution > 0
	for i := p.first; i < p.end; i++ {
		c, row := &s.Contacts[i], &s.contactRows[i]
		n := c.normal
		row.set(a, b, n, c.armA.Cross(n), c.armB.Cross(n))
		row.rebound, row.bounce = 0, 0
		if closing := -row.speed(a, b); closing > bounceSpeed {
			// It gains or loses speed over what is left of the gap.
			pull := b.Acceleration.Sub(a.Acceleration).Dot(n)
			row.rebound = restitution * math.Sqrt(max(0, closing*closing+2*pull*max(0, c.gap)))
		}
	}
}

// SetRollingResistance gives the manifold last added a force against rolling, as a share of its load.
// It does nothing unless one of the bodies rolls.
func (s *Solver) SetRollingResistance(share float64) {
	p := &s.manifolds[len(s.manifolds)-1]
	c, radius := &s.Contacts[p.first], 0.0
	if s.Bodies[p.a].Rolls {
		radius = math.Abs(c.armA.Dot(c.normal))
	}
	if s.Bodies[p.b].Rolls {
		radius = max(radius, math.Abs(c.armB.Dot(c.normal)))
	}
	p.surface.rollingArm = share * radius
}

// bounce parts the contacts that struck in this tick. Its impulses are kept out of the next warm start.
func (b *batch) bounce(s *Solver) {
	for range bouncePasses {
		for _, p := range b.bouncing {
			bodyA, bodyB := &s.Bodies[p.a], &s.Bodies[p.b]
			for i := p.first; i < p.end; i++ {
				if c, row := &s.Contacts[i], &s.contactRows[i]; row.rebound > 0 && c.Total > 0 {
					change := max(-row.bounce, row.mass*(row.rebound-row.speed(bodyA, bodyB)))
					row.apply(bodyA, bodyB, change)
					row.bounce, c.Total = row.bounce+change, c.Total+change
				}
			}
		}
	}
}

// resistRolling slows the turning of two bodies against each other, about the normal too, for one substep.
func (s *Solver) resistRolling(p *manifold) {
	a, b, load := &s.Bodies[p.a], &s.Bodies[p.b], 0.0
	for i := p.first; i < p.end; i++ {
		load += s.Contacts[i].normalImpulse
	}
	spin := a.Spin.Sub(b.Spin)
	axis := spin.Normalize()
	byA, byB := a.spinFrom(axis), b.spinFrom(axis)
	if give := byA.Add(byB).Dot(axis); give > 0 {
		impulse := min(spin.Len()/give, load*p.surface.rollingArm)
		a.Spin, b.Spin = a.Spin.AddScaled(byA, -impulse), b.Spin.AddScaled(byB, impulse)
	}
}
