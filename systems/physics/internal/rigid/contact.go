package rigid

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics/internal/collide"
)

// Contact is a point at which two bodies may not close past each other.
// While there is still a gap it only stops them from crossing it, which is what keeps fast things out of walls.
type Contact struct {
	a, b          int32
	normal        axis
	tangents      [2]axis
	gap, friction float64
	soft          *softness
	push          float64
	rub           [2]float64
	// Total is the impulse along the normal over the whole tick.
	Total float64
}

// Touch adds a contact that pushes body a along its normal. Warm is its last [Contact.Impulse], if known.
// Patch is the number of points that the two boxes touch at.
func (s *Solver) Touch(a, b int, point collide.Point, patch int, friction float64, warm geom.Vec3) {
	if n := len(s.Contacts); n < cap(s.Contacts) {
		s.Contacts = s.Contacts[:n+1] // every field is set below, which saves clearing it
	} else {
		s.Contacts = append(s.Contacts, Contact{})
	}
	c, bodyA, bodyB := &s.Contacts[len(s.Contacts)-1], &s.Bodies[a], &s.Bodies[b]
	c.a, c.b, c.gap, c.friction, c.Total = int32(a), int32(b), point.Gap, friction, 0
	c.soft = &contactSoft[geom.Clamp(patch-4, 0, len(contactSoft)-1)]
	armA, armB := point.Position.Sub(bodyA.Centre), point.Position.Sub(bodyB.Centre)
	c.normal.set(bodyA, bodyB, point.Normal, armA.Cross(point.Normal), armB.Cross(point.Normal))
	c.push = max(0, warm.Dot(point.Normal))
	across := point.Normal.Perpendicular()
	for i, tangent := range [2]geom.Vec3{across, point.Normal.Cross(across)} {
		c.tangents[i].set(bodyA, bodyB, tangent, armA.Cross(tangent), armB.Cross(tangent))
		c.rub[i] = warm.Dot(tangent)
	}
}

// Impulse returns what the contact gave body a in the last substep.
func (c *Contact) Impulse() geom.Vec3 {
	return c.normal.linear.Scale(c.push).AddScaled(c.tangents[0].linear, c.rub[0]).AddScaled(c.tangents[1].linear, c.rub[1])
}

func (c *Contact) warmStart(a, b *Body) {
	if c.push != 0 || c.rub != [2]float64{} {
		c.normal.apply(a, b, c.push)
		c.applyRub(a, b, c.rub[0], c.rub[1])
	}
}

func (c *Contact) applyRub(a, b *Body, first, second float64) {
	u, v := &c.tangents[0], &c.tangents[1]
	impulse := u.linear.Scale(first).AddScaled(v.linear, second)
	a.Velocity, b.Velocity = a.Velocity.AddScaled(impulse, a.InverseMass), b.Velocity.AddScaled(impulse, -b.InverseMass)
	a.Spin = a.Spin.AddScaled(u.spinA, first).AddScaled(v.spinA, second)
	b.Spin = b.Spin.AddScaled(u.spinB, -first).AddScaled(v.spinB, -second)
}

func (c *Contact) press(a, b *Body, pushOut bool) {
	if push := c.normal.separate(a, b, c.gap, c.push, c.soft, pushOut); push != c.push {
		c.normal.apply(a, b, push-c.push)
		c.push = push
	}
}

func (c *Contact) rubAlong(a, b *Body) {
	if c.push == 0 && c.rub == [2]float64{} {
		return
	}
	// Both tangents take one mass, so that a sliding body is slowed straight against its motion.
	mass := c.tangents[0].mass
	if other := c.tangents[1].mass; other < mass {
		mass = other
	}
	first, second := c.rub[0]-mass*c.tangents[0].speed(a, b), c.rub[1]-mass*c.tangents[1].speed(a, b)
	if limit, squared := c.friction*c.push, first*first+second*second; squared > limit*limit {
		scale := limit / math.Sqrt(squared)
		first, second = first*scale, second*scale
	}
	c.applyRub(a, b, first-c.rub[0], second-c.rub[1])
	c.rub = [2]float64{first, second}
}
