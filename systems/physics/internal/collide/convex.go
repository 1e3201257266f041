package collide

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// skinDepth is by how many metres a sharp shape is shrunk to its core. Resting shapes overlap by less, so their
	// cores are apart and GJK gives the normal. More would round the corners that the normal is taken from.
	skinDepth = 0.005
	// shallowOverlap is the overlap, in metres, up to which the face that a shape has come through is the best way out.
	shallowOverlap = 0.01
	// capCorners is the number of points on which the end of a cylinder stands.
	capCorners = 6
	// upright is the sine of the tilt below which those points are fixed to the cylinder, so that they keep their impulses.
	upright = 0.02
)

// convex is a convex shape, as its support function.
type convex struct {
	*Box
	kind kind
	skin float64
	// A triangle has these, and no box.
	triangle [3]geom.Vec3
	normal   geom.Vec3
}

func convexOf(b *Box) convex {
	if b.IsTriangle() {
		return convexTriangle(b.corners(b.facet - 1))
	}
	return convex{Box: b, kind: b.kind(), skin: min(skinDepth, b.Thinnest()/2)}
}

func convexTriangle(t [3]geom.Vec3) convex {
	return convex{kind: triangle, triangle: t, normal: UpNormal(t[0], t[1], t[2])}
}

func (c *convex) middle() geom.Vec3 {
	if c.kind == triangle {
		return c.triangle[0].Add(c.triangle[1]).Add(c.triangle[2]).Scale(1.0 / 3)
	}
	return c.Centre
}

// core returns the point of the shape's core that is furthest along a direction.
func (c *convex) core(direction geom.Vec3) geom.Vec3 { return c.furthest(direction, c.skin) }

// support returns the point of the shape that is furthest along a unit direction.
func (c *convex) support(direction geom.Vec3) geom.Vec3 {
	p := c.furthest(direction, 0)
	if c.kind == sphere || c.kind == capsule {
		return p.AddScaled(direction, c.Half[0])
	}
	return p
}

func (c *convex) furthest(direction geom.Vec3, skin float64) geom.Vec3 {
	switch c.kind {
	case sphere:
		return c.Centre
	case capsule:
		return c.Centre.AddScaled(c.Axes[2], math.Copysign(c.spine(), c.Axes[2].Dot(direction)))
	case cylinder:
		d := c.Unturn(direction)
		return c.Centre.Add(c.Turn(d.XY().Normalize().Scale(c.Half[0] - skin).At(math.Copysign(c.Half[2]-skin, d.Z))))
	case hull:
		vertex := c.form.vertices[c.form.furthest(c.Unturn(direction))]
		return c.Centre.AddScaled(c.Turn(vertex), c.scale-skin/c.form.outer)
	case triangle:
		best := c.triangle[0]
		for _, p := range c.triangle[1:] {
			if p.Sub(best).Dot(direction) > 0 {
				best = p
			}
		}
		return best
	default:
		d := c.Unturn(direction)
		return c.Centre.Add(c.Turn(geom.V3(math.Copysign(c.Half[0]-skin, d.X), math.Copysign(c.Half[1]-skin, d.Y), math.Copysign(c.Half[2]-skin, d.Z))))
	}
}

// inset returns how far the surface lies beyond the core along a unit direction.
func (c *convex) inset(direction geom.Vec3) float64 {
	return c.support(direction).Sub(c.core(direction)).Dot(direction)
}

// feature sets p to the face, line or point with which the shape would touch something in a unit direction.
func (c *convex) feature(p *patch, direction geom.Vec3) {
	p.count, p.normal = 0, direction
	switch c.kind {
	case sphere:
		p.add(c.support(direction))
	case capsule:
		p.addLine(c.Centre.AddScaled(direction, c.Half[0]), c.Axes[2].Scale(c.spine()))
	case cylinder:
		c.cylinderFeature(p, direction)
	case hull:
		side := c.form.facing(c.Unturn(direction))
		p.normal = c.Turn(side.normal)
		for _, i := range side.corners {
			p.add(c.toWorld(c.form.vertices[i]))
		}
	case triangle:
		p.normal = c.normal.Scale(math.Copysign(1, c.normal.Dot(direction)))
		p.count = copy(p.points[:], c.triangle[:])
	default:
		side := c.facing(direction)
		corners := side.corners()
		p.normal, p.count = side.normal, copy(p.points[:], corners[:])
	}
}

func (c *convex) cylinderFeature(p *patch, direction geom.Vec3) {
	d := c.Unturn(direction)
	out := c.Turn(d.XY().Normalize().At(0))
	if math.Abs(d.Z) < math.Sqrt2/2 {
		p.normal = out
		p.addLine(c.Centre.AddScaled(out, c.Half[0]), c.Axes[2].Scale(c.Half[2]))
		return
	}
	if d.XY().Len() < upright {
		out = c.Axes[0]
	}
	p.normal = c.Axes[2].Scale(math.Copysign(1, d.Z))
	end, u := c.Centre.AddScaled(p.normal, c.Half[2]), out.Scale(c.Half[0])
	v := p.normal.Cross(u).Scale(math.Sqrt(3) / 2)
	for _, at := range [capCorners]geom.Vec2{{X: 1}, {X: 0.5, Y: 1}, {X: -0.5, Y: 1}, {X: -1}, {X: -0.5, Y: -1}, {X: 0.5, Y: -1}} {
		p.add(end.AddScaled(u, at.X).AddScaled(v, at.Y))
	}
}

// opposite returns the point on the second shape.
func (p *ContactPoint) opposite() geom.Vec3 { return p.Position.AddScaled(p.Normal, -p.Gap) }

func (p *ContactPoint) flipped() ContactPoint {
	return ContactPoint{p.opposite(), p.Normal.Neg(), p.Gap}
}

// nearest returns where two shapes are nearest, or overlap most. Of a gap over the margin, it tells only that it is.
func nearest(a, b *convex, margin float64) ContactPoint {
	if point, ok := overFace(a, b, margin); ok {
		return point
	}
	if point, ok := overFace(b, a, margin); ok {
		return point.flipped()
	}
	limit := margin + a.thickness() + b.thickness()
	onA, onB, apart := distance(a, b, geom.Vec3{}, limit)
	var shift geom.Vec3
	if !apart {
		onA, onB, shift = penetration(a, b)
	}
	away := onA.Sub(onB)
	if apart && away.Dot(away) > limit*limit {
		return ContactPoint{Gap: math.Inf(1)}
	}
	normal := away.Normalize()
	inset := a.inset(normal.Neg())
	return ContactPoint{onA.Sub(shift).AddScaled(normal, -inset), normal, away.Sub(shift).Dot(normal) - inset - b.inset(normal)}
}

// thickness bounds the inset.
func (c *convex) thickness() float64 {
	if c.kind == sphere || c.kind == capsule {
		return c.Half[0]
	}
	return 2 * c.skin
}

// overFace is the quick answer, where the host is a cuboid or a triangle and the guest's nearest point lies over one face.
func overFace(guest, host *convex, margin float64) (point ContactPoint, ok bool) {
	switch host.kind {
	case triangle:
		t := &host.triangle
		point.Normal = host.normal.Scale(math.Copysign(1, guest.middle().Sub(t[0]).Dot(host.normal)))
		point.Position = guest.support(point.Normal.Neg())
		point.Gap, ok = point.Position.Sub(t[0]).Dot(point.Normal), true
		for i := range t {
			ok = ok && t[(i+1)%3].Sub(t[i]).Cross(point.Position.Sub(t[i])).Dot(host.normal) >= 0
		}
	case cuboid:
		offset, axis := host.Unturn(guest.middle().Sub(host.Centre)), 0
		beyond := [3]float64{math.Abs(offset.X) - host.Half[0], math.Abs(offset.Y) - host.Half[1], math.Abs(offset.Z) - host.Half[2]}
		for i := range beyond {
			if beyond[i] > beyond[axis] {
				axis = i
			}
		}
		side := host.face(axis, guest.middle().Sub(host.Centre))
		point.Normal, point.Position = side.normal, guest.support(side.normal.Neg())
		local := side.local(point.Position)
		point.Gap, ok = local.Z, math.Abs(local.X) <= side.halfU && math.Abs(local.Y) <= side.halfV
	default:
		return point, false
	}
	return point, point.Gap > margin || ok && point.Gap > -shallowOverlap
}

// penetration parts two cores that overlap. It returns a shift of a that leaves them just apart, and their nearest points then.
// It starts from the best of the shapes' own axes, and each round of GJK turns that towards a shorter way out.
func penetration(a, b *convex) (onA, onB, shift geom.Vec3) {
	const (
		rounds    = 8
		clearance = 0.01 // metres
		settled   = 1e-6 // the change in a cosine
	)
	normal, least := geom.Vec3{Z: 1}, math.Inf(1)
	depth := func(axis geom.Vec3) float64 { return b.core(axis).Sub(a.core(axis.Neg())).Dot(axis) }
	try := func(axis geom.Vec3) {
		for _, signed := range [2]geom.Vec3{axis, axis.Neg()} {
			if d := depth(signed); d < least && axis != (geom.Vec3{}) {
				normal, least = signed, d
			}
		}
	}
	try(normal)
	try(a.middle().Sub(b.middle()).Normalize())
	a.eachAxis(b.middle(), try)
	b.eachAxis(a.middle(), try)
	for range rounds {
		shift = normal.Scale(depth(normal) + clearance)
		var apart bool
		onA, onB, apart = distance(a, b, shift, math.Inf(1))
		if !apart { // rounding has swallowed the clearance
			onA = a.core(normal.Neg()).Add(shift)
			return onA, onA.AddScaled(normal, -clearance), shift
		}
		before := normal
		normal = onA.Sub(onB).Normalize()
		if normal.Dot(before) > 1-settled {
			break
		}
	}
	return onA, onB, shift
}

// eachAxis visits the normals of the shape's faces, and that of its round side towards a point.
func (c *convex) eachAxis(towards geom.Vec3, visit func(geom.Vec3)) {
	switch c.kind {
	case triangle:
		visit(c.normal)
	case hull:
		for i := range c.form.sides {
			visit(c.Turn(c.form.sides[i].normal))
		}
	default:
		for _, axis := range c.Axes {
			visit(axis)
		}
		visit(c.Turn(c.Unturn(towards.Sub(c.Centre)).XY().Normalize().At(0)))
	}
}
