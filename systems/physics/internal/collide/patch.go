package collide

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// maxSideCorners is the most corners of a hull's face that bear a load.
	maxSideCorners = 8
	// maxPatchPoints is the most points that two convex shapes touch at.
	maxPatchPoints = 6
	// A face bears on another shape if the cosine between its normal and the contact's is over
	// bearingCosine. Over flushCosine, the contact takes the face's normal.
	bearingCosine = 0.95
	flushCosine   = 0.9995
	// alongside is the cosine over which two lines lie together, and touch at two points.
	alongside = 0.995
)

// patch is a point, a line or a convex polygon on the surface of a shape.
type patch struct {
	points [2 * maxSideCorners]geom.Vec3
	count  int
	normal geom.Vec3
}

func (p *patch) add(point geom.Vec3) {
	if p.count < len(p.points) {
		p.points[p.count] = point
		p.count++
	}
}

func (p *patch) addLine(middle, half geom.Vec3) {
	p.add(middle.Sub(half))
	p.add(middle.Add(half))
}

// clip keeps the part of a line or polygon that is not beyond a plane. It is one step of Sutherland and Hodgman's algorithm.
func (p *patch) clip(on, outward geom.Vec3) {
	var over [len(p.points)]float64
	crosses := false
	for i := range p.count {
		over[i] = p.points[i].Sub(on).Dot(outward)
		crosses = crosses || over[i] > 0
	}
	if !crosses {
		return
	}
	old, count := p.points, p.count
	p.count = 0
	for i, before := 0, count-1; i < count; i, before = i+1, i {
		if (over[before] > 0) != (over[i] > 0) && (count > 2 || i > 0) {
			p.add(old[before].Lerp(old[i], over[before]/(over[before]-over[i])))
		}
		if over[i] <= 0 {
			p.add(old[i])
		}
	}
}

// clipTo keeps the part that lies over a polygon, or abreast of a line.
func (p *patch) clipTo(host *patch) {
	corners := host.points[:host.count]
	if len(corners) == 2 {
		p.clip(corners[0], corners[0].Sub(corners[1]))
		p.clip(corners[1], corners[1].Sub(corners[0]))
		return
	}
	up := corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[0]))
	from := corners[len(corners)-1]
	for _, to := range corners {
		p.clip(from, to.Sub(from).Cross(up))
		from = to
	}
}

// simplify drops each point that lies, in X and Y, within a tolerance of the line between its neighbours.
func (p *patch) simplify(tolerance float64) {
	const fewest = 4
	for i := p.count - 1; i >= 0 && p.count > fewest; i-- {
		before, point, after := p.points[(i+p.count-1)%p.count].XY(), p.points[i].XY(), p.points[(i+1)%p.count].XY()
		if off := point.Sub(before.Lerp(after, along(before, after, point))); off.Dot(off) < tolerance*tolerance {
			copy(p.points[i:], p.points[i+1:p.count])
			p.count--
		}
	}
}

// bearing returns how squarely a patch can bear on another along a direction, as a cosine.
func (p *patch) bearing(other *patch, direction geom.Vec3) float64 {
	if p.count > 2 {
		return p.normal.Dot(direction)
	}
	line := func(p *patch) geom.Vec3 { return p.points[1].Sub(p.points[0]).Normalize() }
	if p.count == 2 && other.count == 2 && math.Abs(line(p).Dot(line(other))) > alongside && math.Abs(line(p).Dot(direction)) < upright {
		return 1
	}
	return 0
}

// convexManifold appends the points at which two convex shapes are within margin of each other.
// It finds the normal, then clips the feature that one shape turns that way to the other's.
func convexManifold(points []ContactPoint, a, b *convex, margin float64) []ContactPoint {
	near := nearest(a, b, margin)
	if !(near.Gap <= margin) {
		return points
	}
	if a.kind == sphere || b.kind == sphere {
		return append(points, near)
	}
	var own, other patch
	a.feature(&own, near.Normal.Neg())
	b.feature(&other, near.Normal)
	host, guest, outward := &other, &own, near.Normal
	cosine := other.bearing(&own, outward)
	if better := own.bearing(&other, outward.Neg()); better > cosine+aligned {
		host, guest, outward, cosine = &own, &other, outward.Neg(), better
	}
	if cosine < bearingCosine {
		return append(points, near)
	}
	if host.count == 2 {
		host.normal = outward
	} else if cosine > flushCosine {
		outward, cosine = host.normal, 1
	}
	guest.clipTo(host)
	first, least := len(points), math.Inf(1)
	for _, p := range guest.points[:guest.count] {
		point := ContactPoint{p, outward, p.Sub(host.points[0]).Dot(host.normal) / cosine}
		if host == &own {
			point = point.flipped()
		}
		if point.Gap <= margin {
			points, least = append(points, point), min(least, point.Gap)
		}
	}
	if least > near.Gap+grazeDepth {
		points = append(points, near)
	}
	return points[:first+reduce(points[first:], maxPatchPoints)]
}

// reduce moves to the front at most some points that stand for all, and returns how many: the deepest,
// and then each time the one furthest from those chosen. A point counts for less the wider its gap.
func reduce(points []ContactPoint, most int) int {
	if len(points) <= most {
		return len(points)
	}
	// Among points that are about equally deep, one at a corner comes first, and stays first from tick to tick.
	lean := geom.V3(0.0031, 0.0017, 0.0007)
	for i := range points {
		if points[i].Gap-points[0].Gap+points[i].Position.Sub(points[0].Position).Dot(lean) < 0 {
			points[0], points[i] = points[i], points[0]
		}
	}
	for kept := 1; kept < most; kept++ {
		best, widest := -1, grazeDepth*grazeDepth
		for i := kept; i < len(points); i++ {
			spread := math.Inf(1)
			for j := range kept {
				offset := points[i].Position.Sub(points[j].Position)
				spread = min(spread, offset.Dot(offset))
			}
			doubt := 1 + max(0, points[i].Gap-points[0].Gap)/shallowOverlap
			if spread > grazeDepth*grazeDepth && (best < 0 || spread/(doubt*doubt) > widest) {
				best, widest = i, spread/(doubt*doubt)
			}
		}
		if best < 0 {
			return kept
		}
		points[kept], points[best] = points[best], points[kept]
	}
	return most
}

// formManifold is [BoxManifold] where either box has a form. Two meshes never touch.
func formManifold(points []ContactPoint, a, b *Box, margin float64) []ContactPoint {
	switch {
	case !a.Bounds().Grow(margin).Overlaps(b.Bounds()), a.IsMesh() && b.IsMesh():
		return points
	case b.IsMesh():
		return meshManifold(points, a, b, margin)
	case a.IsMesh():
		first := len(points)
		points = meshManifold(points, b, a, margin)
		for i := first; i < len(points); i++ {
			points[i] = points[i].flipped()
		}
		return points
	}
	own, other := convexOf(a), convexOf(b)
	return convexManifold(points, &own, &other, margin)
}

// formSeparation is [Separation] where either box has a form.
func formSeparation(a, b *Box) float64 {
	if a.IsMesh() {
		a, b = b, a
	}
	if a.IsMesh() {
		return math.Inf(1)
	}
	own := convexOf(a)
	if b.IsMesh() {
		return meshSeparation(&own, a.Bounds(), b)
	}
	other := convexOf(b)
	return nearest(&own, &other, math.Inf(1)).Gap
}
