package solver2d

import (
	"github.com/jakecoffman/cp"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// Static is the chain of a [Part] that does not move.
const Static = -1

// Part names one segment of one chain.
type Part struct{ Chain, Segment int }

// Contact keeps a segment from closing on something faster than the gap between them allows. It has no friction.
type Contact struct {
	A, B   Part
	Point  geom.Vec2
	Normal geom.Vec2 // the way that A is pushed
	// Speed is the least at which they must part. While there is a gap, it is negative.
	Speed float64
	// Closing is the speed at which they were approaching, and Impulse what it took to stop that.
	// Sliding is the speed at which they then rub. [Crowd.Solve] sets all three.
	Closing, Impulse, Sliding float64

	a, b *cp.Body
	mass float64
}

// contacts is all of a crowd's contacts, as one Chipmunk constraint.
type contacts struct {
	list   []Contact
	chains [][]link
}

func (c *Contact) velocity() cp.Vector {
	velocity := c.a.VelocityAtWorldPoint(vector(c.Point))
	if c.b != nil {
		return velocity.Sub(c.b.VelocityAtWorldPoint(vector(c.Point)))
	}
	return velocity
}

// inverseMassAt returns the speed that a unit impulse at the contact gives a body there.
func (c *Contact) inverseMassAt(body *cp.Body) float64 {
	lever := vector(c.Point).Sub(body.Position()).Cross(vector(c.Normal))
	return 1/body.Mass() + lever*lever/body.Moment()
}

// PreStep works out the masses.
func (all *contacts) PreStep(float64) {
	for i := range all.list {
		c := &all.list[i]
		c.a, c.b = all.chains[c.A.Chain][c.A.Segment].body, nil
		give := c.inverseMassAt(c.a)
		if c.B.Chain != Static {
			c.b = all.chains[c.B.Chain][c.B.Segment].body
			give += c.inverseMassAt(c.b)
		}
		c.mass, c.Impulse, c.Closing = 1/give, 0, -c.velocity().Dot(vector(c.Normal))
	}
}

// ApplyCachedImpulse does nothing, as no impulse outlives its tick.
func (*contacts) ApplyCachedImpulse(float64) {}

// ApplyImpulse makes one pass.
func (all *contacts) ApplyImpulse(float64) {
	for i := range all.list {
		c := &all.list[i]
		velocity, normal := c.velocity(), vector(c.Normal)
		total := max(0, c.Impulse+c.mass*(c.Speed-velocity.Dot(normal)))
		if total == c.Impulse {
			continue
		}
		impulse := normal.Mult(total - c.Impulse)
		c.a.ApplyImpulseAtWorldPoint(impulse, vector(c.Point))
		if c.b != nil {
			c.b.ApplyImpulseAtWorldPoint(impulse.Neg(), vector(c.Point))
		}
		c.Impulse, c.Sliding = total, max(velocity.Cross(normal), -velocity.Cross(normal))
	}
}

// GetImpulse is of no use for a whole list.
func (*contacts) GetImpulse() float64 { return 0 }
