package collide

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// Capsule2D is a line in the ground plane and everything within a radius of it.
type Capsule2D struct {
	Start, End geom.Vec2
	Radius     float64
}

// ContactPoint2D is a place where a capsule touches something in the ground plane, or soon may.
type ContactPoint2D struct {
	Point  geom.Vec2 // on the other thing
	Normal geom.Vec2 // the way that the capsule is pushed
	Gap    float64
}

// along returns the fraction of the way from one point to another that is nearest to p.
func along(from, to, p geom.Vec2) float64 {
	line := to.Sub(from)
	if length := line.Dot(line); length > 0 {
		return geom.Clamp(p.Sub(from).Dot(line)/length, 0, 1)
	}
	return 0
}

// Capsules2D returns where capsule a is nearest to capsule b.
func Capsules2D(a, b Capsule2D) ContactPoint2D {
	var p, q geom.Vec2
	least := math.Inf(1)
	try := func(onA, onB geom.Vec2) {
		if offset := onA.Sub(onB); offset.Dot(offset) < least {
			p, q, least = onA, onB, offset.Dot(offset)
		}
	}
	try(a.Start, b.nearest(a.Start))
	try(a.End, b.nearest(a.End))
	try(a.nearest(b.Start), b.Start)
	try(a.nearest(b.End), b.End)
	distance, normal := math.Sqrt(least), p.Sub(q).Normalize()
	if a.straddles(b) && b.straddles(a) {
		distance, normal = -distance, normal.Scale(-1)
	}
	if normal == (geom.Vec2{}) {
		// They lie on one line, so any way aside will do.
		normal = geom.V2(a.End.Y-a.Start.Y, a.Start.X-a.End.X).Normalize()
		if normal == (geom.Vec2{}) {
			normal = geom.Vec2{X: 1}
		}
	}
	return ContactPoint2D{q.Add(normal.Scale(b.Radius)), normal, distance - a.Radius - b.Radius}
}

func (s Capsule2D) nearest(p geom.Vec2) geom.Vec2 {
	return s.Start.Lerp(s.End, along(s.Start, s.End, p))
}

// straddles reports whether the ends of other lie on opposite sides of the capsule's line.
func (s Capsule2D) straddles(other Capsule2D) bool {
	line := s.End.Sub(s.Start)
	return line.Cross(other.Start.Sub(s.Start))*line.Cross(other.End.Sub(s.Start)) < 0
}
