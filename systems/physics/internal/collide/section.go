package collide

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// maxCorners is the most points that the slice of a box can have: two for each of its twelve edges.
const maxCorners = 24

// Section is a convex shape in the ground plane, anticlockwise. It may be a mere line or point.
type Section struct {
	corners [maxCorners]geom.Vec2
	count   int
}

// Empty reports whether the section has no points.
func (sec *Section) Empty() bool { return sec.count == 0 }

// SliceBox sets the section to the shadow of the part of a box that lies between two heights.
func (sec *Section) SliceBox(b *Box, low, high float64) {
	switch b.kind() {
	case cuboid, mesh:
		sec.sliceCuboid(b, low, high)
	case triangle:
		sec.SliceTriangle(b.corners(b.facet-1), low, high)
	default:
		sec.sliceForm(b, low, high)
	}
}

func (sec *Section) sliceCuboid(b *Box, low, high float64) {
	sec.count = 0
	corners := b.Corners()
	for i, corner := range corners {
		for bit := 1; bit < len(corners); bit <<= 1 {
			if i&bit == 0 {
				sec.addCrossings(corner, corners[i|bit], low, high)
			}
		}
		sec.addBetween(corner, low, high)
	}
	sec.convexHull()
}

// SliceTriangle is [Section.SliceBox] for a triangle.
func (sec *Section) SliceTriangle(corners [3]geom.Vec3, low, high float64) {
	sec.count = 0
	for i, corner := range corners {
		sec.addCrossings(corner, corners[(i+1)%3], low, high)
		sec.addBetween(corner, low, high)
	}
	sec.convexHull()
}

func (sec *Section) addBetween(p geom.Vec3, low, high float64) {
	if low <= p.Z && p.Z <= high {
		sec.add(p.XY())
	}
}

func (sec *Section) addCrossings(from, to geom.Vec3, low, high float64) {
	for _, z := range [2]float64{low, high} {
		if (from.Z-z)*(to.Z-z) < 0 {
			sec.add(from.XY().Lerp(to.XY(), (z-from.Z)/(to.Z-from.Z)))
		}
	}
}

// add keeps the points sorted by X and then Y, and drops repeats.
func (sec *Section) add(p geom.Vec2) {
	const same = 1e-7 // metres
	at := 0
	for _, q := range sec.corners[:sec.count] {
		if math.Abs(p.X-q.X) < same && math.Abs(p.Y-q.Y) < same {
			return
		}
		if q.X < p.X || q.X == p.X && q.Y < p.Y {
			at++
		}
	}
	if sec.count < maxCorners {
		copy(sec.corners[at+1:sec.count+1], sec.corners[at:sec.count])
		sec.corners[at] = p
		sec.count++
	}
}

// convexHull keeps the convex hull of the sorted points, by Andrew's monotone chain.
func (sec *Section) convexHull() {
	if sec.count < 3 {
		return
	}
	var hull [2 * maxCorners]geom.Vec2
	n := 0
	push := func(p geom.Vec2, floor int) {
		for n >= floor+2 && hull[n-1].Sub(hull[n-2]).Cross(p.Sub(hull[n-2])) <= 0 {
			n--
		}
		hull[n] = p
		n++
	}
	for _, p := range sec.corners[:sec.count] {
		push(p, 0)
	}
	for i, floor := sec.count-2, n-1; i >= 0; i-- {
		push(sec.corners[i], floor)
	}
	sec.count = copy(sec.corners[:], hull[:n-1])
}

// Circle returns where a disc is nearest to a section that is not empty, or the shortest way out of it.
func (sec *Section) Circle(centre geom.Vec2, radius float64) ContactPoint2D {
	var nearest, edge geom.Vec2
	inside, least := sec.count > 2, math.Inf(1)
	from := sec.corners[sec.count-1]
	for _, to := range sec.corners[:sec.count] {
		inside = inside && to.Sub(from).Cross(centre.Sub(from)) >= 0
		p := from.Lerp(to, along(from, to, centre))
		if offset := centre.Sub(p); offset.Dot(offset) < least {
			nearest, edge, least = p, to.Sub(from), offset.Dot(offset)
		}
		from = to
	}
	distance, normal := math.Sqrt(least), centre.Sub(nearest).Normalize()
	if inside || normal == (geom.Vec2{}) {
		distance, normal = -distance, geom.V2(edge.Y, -edge.X).Normalize()
	}
	return ContactPoint2D{nearest, normal, distance - radius}
}

// Capsule appends the places where a capsule is within margin of the section: its two ends, and its side.
func (sec *Section) Capsule(points []ContactPoint2D, s Capsule2D, margin float64) []ContactPoint2D {
	if sec.Empty() {
		return points
	}
	start := sec.Circle(s.Start, s.Radius)
	if start.Gap <= margin {
		points = append(points, start)
	}
	if s.Start == s.End {
		return points
	}
	end := sec.Circle(s.End, s.Radius)
	if end.Gap <= margin {
		points = append(points, end)
	}
	if ends := min(start.Gap, end.Gap); ends > -s.Radius {
		if side := sec.side(s); side.Gap <= min(margin, ends) {
			points = append(points, side)
		}
	}
	return points
}

// side returns where the section is nearest to the straight part of a capsule whose ends are outside it.
func (sec *Section) side(s Capsule2D) ContactPoint2D {
	line := s.End.Sub(s.Start)
	length := line.Len()
	ahead := line.Scale(1 / length)
	left := geom.V2(-ahead.Y, ahead.X)
	// The extremes to left and right of the part of the section that is abreast of the line.
	leftmost, rightmost := geom.Vec2{Y: math.Inf(-1)}, geom.Vec2{Y: math.Inf(1)}
	local := func(p geom.Vec2) geom.Vec2 { return geom.V2(p.Sub(s.Start).Dot(ahead), p.Sub(s.Start).Dot(left)) }
	from := local(sec.corners[sec.count-1])
	for _, corner := range sec.corners[:sec.count] {
		to, span := local(corner), interval{0, 1}
		span.clip(from.X-length/2, to.X-from.X, length/2)
		if span.enter <= span.leave {
			for _, p := range [2]geom.Vec2{from.Lerp(to, span.enter), from.Lerp(to, span.leave)} {
				if p.Y > leftmost.Y {
					leftmost = p
				}
				if p.Y < rightmost.Y {
					rightmost = p
				}
			}
		}
		from = to
	}
	world := func(p geom.Vec2) geom.Vec2 { return s.Start.Add(ahead.Scale(p.X)).Add(left.Scale(p.Y)) }
	if rightmost.Y > -leftmost.Y {
		return ContactPoint2D{world(rightmost), left.Scale(-1), rightmost.Y - s.Radius}
	}
	return ContactPoint2D{world(leftmost), left, -leftmost.Y - s.Radius}
}

// roundSides is the number of sides of the polygon that stands for a circle in a cross-section.
const roundSides = 16

// compass holds roundSides directions, evenly spaced anticlockwise.
var compass = func() (directions [roundSides]geom.Vec2) {
	for i := range directions {
		directions[i].Y, directions[i].X = math.Sincos(2 * math.Pi * float64(i) / roundSides)
	}
	return directions
}()

// eachEdge visits the edges of a hull, or lines that run from end to end of a round form.
func (b *Box) eachEdge(visit func(from, to geom.Vec3)) {
	if b.kind() == hull {
		for _, edge := range b.form.edges {
			visit(b.toWorld(b.form.vertices[edge[0]]), b.toWorld(b.form.vertices[edge[1]]))
		}
		return
	}
	r, h := b.Half[0], b.Half[2]
	profile := append(make([]geom.Vec2, 0, roundSides), geom.V2(0, -h), geom.V2(r, -h), geom.V2(r, h), geom.V2(0, h))
	if b.kind() != cylinder {
		profile = profile[:0]
		for _, d := range compass[:roundSides/4+1] {
			profile = append(profile, geom.V2(r*d.Y, -b.spine()-r*d.X))
		}
		for _, d := range compass[:roundSides/4+1] {
			profile = append(profile, geom.V2(r*d.X, b.spine()+r*d.Y))
		}
	}
	for _, d := range compass {
		out, from := b.Turn(d.At(0)), b.Centre.AddScaled(b.Axes[2], -h)
		for _, p := range profile[1:] {
			to := b.Centre.AddScaled(out, p.X).AddScaled(b.Axes[2], p.Y)
			visit(from, to)
			from = to
		}
	}
}

// sliceForm keeps, of the part of a convex form between two heights, the furthest point in each direction of the compass.
func (sec *Section) sliceForm(b *Box, low, high float64) {
	var furthest [roundSides]geom.Vec2
	found := false
	b.eachEdge(func(from, to geom.Vec3) {
		span := interval{0, 1}
		span.clip(from.Z-(low+high)/2, to.Z-from.Z, (high-low)/2)
		if span.enter > span.leave {
			return
		}
		for _, t := range [2]float64{span.enter, span.leave} {
			p := from.XY().Lerp(to.XY(), t)
			for i := range compass {
				if !found || p.Sub(furthest[i]).Dot(compass[i]) > 0 {
					furthest[i] = p
				}
			}
			found = true
		}
	})
	sec.count = 0
	for i := 0; found && i < len(furthest); i++ {
		sec.add(furthest[i])
	}
	sec.convexHull()
}
