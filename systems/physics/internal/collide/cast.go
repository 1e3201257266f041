package collide

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// castTolerance is the distance, in metres, within which a moving ball has met a surface.
	castTolerance = 1e-5
	// maxAdvances bounds the steps in which a ball closes on a surface. Five or so are usual.
	maxAdvances = 32
	// seamTolerance is how far outside a triangle, as a fraction of it, a ray still hits it, so that none slips between two.
	seamTolerance = 1e-9
)

// Cast is a point, a ball or a box that moves in a straight line.
type Cast struct {
	// Shape is the box. For a point or a ball, only its centre counts.
	Shape  Box
	IsBox  bool
	Radius float64
	Travel geom.Vec3
}

// Impact is where a cast met a surface.
type Impact struct {
	Fraction      float64 // of the travel
	Point, Normal geom.Vec3
}

// Ray returns the cast of a point.
func Ray(from, to geom.Vec3) Cast { return Cast{Shape: Box{Centre: from}, Travel: to.Sub(from)} }

// Bounds returns the bounds of the shape before it moves.
func (c *Cast) Bounds() geom.Bounds { return c.Shape.Bounds().Grow(c.Radius) }

// AgainstBox returns where the cast first meets a box. A point that starts inside passes out freely;
// a ball or box that starts in touch meets it at once, unless it is moving out.
func (c *Cast) AgainstBox(b *Box) (Impact, bool) {
	switch {
	case b.form != nil:
		return c.againstForm(b)
	case c.IsBox:
		return c.boxAgainstBox(b)
	case c.Radius > 0:
		return c.advance(b.Closest)
	}
	offset := c.Shape.Centre.Sub(b.Centre)
	span, normal := interval{math.Inf(-1), 1}, geom.Vec3{}
	for i, axis := range b.Axes {
		if speed := c.Travel.Dot(axis); span.clip(offset.Dot(axis), speed, b.Half[i]) {
			normal = axis.Scale(-math.Copysign(1, speed))
		}
	}
	if span.enter < 0 || span.enter > span.leave {
		return Impact{}, false
	}
	return Impact{span.enter, c.Shape.Centre.AddScaled(c.Travel, span.enter), normal}, true
}

// interval is the stretch of a path, in fractions of it, that is inside every slab tested so far.
type interval struct{ enter, leave float64 }

// clip keeps the part in which start + speed × t is within half of zero, and reports whether that begins later.
func (w *interval) clip(start, speed, half float64) bool {
	if speed == 0 {
		if math.Abs(start) > half {
			w.leave = math.Inf(-1)
			w.enter = max(w.enter, 0)
		}
		return false
	}
	side := math.Copysign(half, speed)
	enter := (-side - start) / speed
	w.leave = min(w.leave, (side-start)/speed)
	if enter <= w.enter {
		return false
	}
	w.enter = enter
	return true
}

// advance moves a ball up to a convex shape, by conservative advancement. Each step is to the plane that touches the
// shape at its nearest point, so it can never overshoot.
func (c *Cast) advance(closest func(geom.Vec3) geom.Vec3) (Impact, bool) {
	t := 0.0
	for range maxAdvances {
		centre := c.Shape.Centre.AddScaled(c.Travel, t)
		point := closest(centre)
		away := centre.Sub(point)
		normal := away.Normalize()
		if normal == (geom.Vec3{}) {
			return Impact{t, point, c.Travel.Normalize().Neg()}, true
		}
		gap, closing := away.Len()-c.Radius, -normal.Dot(c.Travel)
		if closing <= 0 {
			break
		}
		if gap < castTolerance {
			return Impact{t, point, normal}, true
		}
		t += gap / closing
		if t > 1 {
			break
		}
	}
	return Impact{}, false
}

// sweep gathers the separating axes of a moving box and a still shape.
type sweep struct {
	cast *Cast
	interval
	normal geom.Vec3
	// depth and exit are the shallowest overlap at the start, and the way out of it.
	depth float64
	exit  geom.Vec3
}

func (c *Cast) newSweep() sweep {
	return sweep{cast: c, interval: interval{math.Inf(-1), 1}, depth: math.Inf(1)}
}

// testAxis takes a unit axis and the middle and half length of the still shape along it.
func (s *sweep) testAxis(axis geom.Vec3, middle, half float64) {
	if axis == (geom.Vec3{}) {
		return
	}
	start, speed := s.cast.Shape.Centre.Dot(axis)-middle, s.cast.Travel.Dot(axis)
	half += s.cast.Shape.Extent(axis)
	if s.clip(start, speed, half) {
		s.normal = axis.Scale(-math.Copysign(1, speed))
	}
	if depth := half - math.Abs(start); depth < s.depth {
		s.depth, s.exit = depth, axis.Scale(math.Copysign(1, start))
	}
}

func (s *sweep) result(closest func(geom.Vec3) geom.Vec3) (Impact, bool) {
	if s.enter > s.leave || s.leave < 0 {
		return Impact{}, false
	}
	if s.enter < 0 {
		if s.exit.Dot(s.cast.Travel) >= 0 {
			return Impact{}, false
		}
		s.enter, s.normal = 0, s.exit
	}
	// Going back and forth between two shapes that touch leads to where they do.
	moved := s.cast.Shape
	moved.Centre = moved.Centre.AddScaled(s.cast.Travel, s.enter)
	point := closest(moved.Centre)
	const rounds = 4
	for range rounds {
		point = closest(moved.Closest(point))
	}
	return Impact{s.enter, point, s.normal}, true
}

func (c *Cast) boxAgainstBox(b *Box) (Impact, bool) {
	s := c.newSweep()
	try := func(axis geom.Vec3) { s.testAxis(axis, b.Centre.Dot(axis), b.Extent(axis)) }
	for i, axis := range b.Axes {
		try(axis)
		try(c.Shape.Axes[i])
		for _, other := range c.Shape.Axes {
			try(axis.Cross(other).Normalize())
		}
	}
	return s.result(b.Closest)
}

// triangle returns where the cast first meets a triangle of the ground.
func (c *Cast) triangle(t [3]geom.Vec3) (Impact, bool) {
	if !c.IsBox && c.Radius == 0 {
		return c.rayAgainstTriangle(t)
	}
	if UpNormal(t[0], t[1], t[2]).Dot(c.Travel) >= 0 {
		return Impact{}, false
	}
	return c.sweepTriangle(t)
}

// sweepTriangle returns where a ball or a box first meets either side of a triangle.
func (c *Cast) sweepTriangle(t [3]geom.Vec3) (Impact, bool) {
	closest := func(p geom.Vec3) geom.Vec3 { return closestOnTriangle(t, p) }
	if !c.IsBox {
		return c.advance(closest)
	}
	s := c.newSweep()
	try := func(axis geom.Vec3) {
		p, q, r := t[0].Dot(axis), t[1].Dot(axis), t[2].Dot(axis)
		low, high := min(p, q, r), max(p, q, r)
		s.testAxis(axis, (low+high)/2, (high-low)/2)
	}
	try(UpNormal(t[0], t[1], t[2]))
	for _, axis := range c.Shape.Axes {
		try(axis)
		for i := range t {
			try(axis.Cross(t[(i+1)%3].Sub(t[i])).Normalize())
		}
	}
	return s.result(closest)
}

func (c *Cast) rayAgainstTriangle(t [3]geom.Vec3) (Impact, bool) {
	ab, ac, offset := t[1].Sub(t[0]), t[2].Sub(t[0]), c.Shape.Centre.Sub(t[0])
	up := ab.Cross(ac)
	closing, height := -up.Dot(c.Travel), up.Dot(offset)
	if closing <= 0 || height < 0 || height > closing {
		return Impact{}, false
	}
	twist := offset.Cross(c.Travel)
	u, v := ac.Dot(twist)/closing, -ab.Dot(twist)/closing
	if u < -seamTolerance || v < -seamTolerance || u+v > 1+seamTolerance {
		return Impact{}, false
	}
	return Impact{height / closing, c.Shape.Centre.AddScaled(c.Travel, height/closing), up.Normalize()}, true
}

func closestOnTriangle(t [3]geom.Vec3, p geom.Vec3) geom.Vec3 {
	up := UpNormal(t[0], t[1], t[2])
	best, least := p.AddScaled(up, -up.Dot(p.Sub(t[0]))), math.Inf(1)
	for i, from := range t {
		edge, offset := t[(i+1)%3].Sub(from), p.Sub(from)
		if edge.Cross(offset).Dot(up) >= 0 {
			continue
		}
		onEdge := from.AddScaled(edge, geom.Clamp(offset.Dot(edge)/edge.Dot(edge), 0, 1))
		if distance := onEdge.Dist(p); distance < least {
			best, least = onEdge, distance
		}
	}
	return best
}

// againstForm is [Cast.AgainstBox].
func (c *Cast) againstForm(b *Box) (Impact, bool) {
	// rayRadius, in metres, keeps a ray far enough from a surface to tell its normal.
	const rayRadius = 1e-4
	switch {
	case b.IsMesh():
		return c.againstMesh(b)
	case b.IsTriangle():
		return c.eitherSide(b.corners(b.facet - 1))
	case c.IsBox:
		return c.advanceBox(b)
	case c.Radius > 0:
		return c.advance(b.Closest)
	case b.Closest(c.Shape.Centre).Dist(c.Shape.Centre) < touching:
		return Impact{}, false
	}
	thick := *c
	thick.Radius = rayRadius
	return thick.advance(b.Closest)
}

// advanceBox is [Cast.advance] for a box.
func (c *Cast) advanceBox(b *Box) (Impact, bool) {
	moved, t := c.Shape, 0.0
	own, other := convexOf(&moved), convexOf(b)
	for range maxAdvances {
		moved.Centre = c.Shape.Centre.AddScaled(c.Travel, t)
		near := nearest(&own, &other, math.Inf(1))
		closing := -near.Normal.Dot(c.Travel)
		if closing <= 0 {
			break
		}
		if near.Gap < faceBias {
			return Impact{t, near.opposite(), near.Normal}, true
		}
		t += near.Gap / closing
		if t > 1 {
			break
		}
	}
	return Impact{}, false
}
