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
func (o *Section) Empty() bool { return o.count == 0 }

// SliceBox sets the section to the shadow of the part of a box that lies between two heights.
func (o *Section) SliceBox(b *Box, low, high float64) {
	switch b.kind() {
	case cuboid, mesh:
		o.sliceCuboid(b, low, high)
	case triangle:
		o.SliceTriangle(b.corners(b.facet-1), low, high)
	default:
		o.sliceForm(b, low, high)
	}
}

func (o *Section) sliceCuboid(b *Box, low, high float64) {
	o.count = 0
	corners := b.Corners()
	for i, corner := range corners {
		for bit := 1; bit < len(corners); bit <<= 1 {
			if i&bit == 0 {
				o.addCrossings(corner, corners[i|bit], low, high)
			}
		}
		o.addBetween(corner, low, high)
	}
	o.convexHull()
}

// SliceTriangle is [Section.SliceBox] for a triangle.
func (o *Section) SliceTriangle(corners [3]geom.Vec3, low, high float64) {
	o.count = 0
	for i, corner := range corners {
		o.addCrossings(corner, corners[(i+1)%3], low, high)
		o.addBetween(corner, low, high)
	}
	o.convexHull()
}

func (o *Section) addBetween(p geom.Vec3, low, high float64) {
	if low <= p.Z && p.Z <= high {
		o.add(p.XY())
	}
}

func (o *Section) addCrossings(from, to geom.Vec3, low, high float64) {
	for _, z := range [2]float64{low, high} {
		if (from.Z-z)*(to.Z-z) < 0 {
			o.add(from.XY().Lerp(to.XY(), (z-from.Z)/(to.Z-from.Z)))
		}
	}
}

// add keeps the points sorted by X and then Y, and drops repeats.
func (o *Section) add(p geom.Vec2) {
	const same = 1e-7 // metres
	at := 0
	for _, q := range o.corners[:o.count] {
		if math.Abs(p.X-q.X) < same && math.Abs(p.Y-q.Y) < same {
			return
		}
		if q.X < p.X || q.X == p.X && q.Y < p.Y {
			at++
		}
	}
	if o.count < maxCorners {
		copy(o.corners[at+1:o.count+1], o.corners[at:o.count])
		o.corners[at] = p
		o.count++
	}
}

// convexHull keeps the convex hull of the sorted points, by Andrew's monotone chain.
func (o *Section) convexHull() {
	if o.count < 3 {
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
	for _, p := range o.corners[:o.count] {
		push(p, 0)
	}
	for i, floor := o.count-2, n-1; i >= 0; i-- {
		push(o.corners[i], floor)
	}
	o.count = copy(o.corners[:], hull[:n-1])
}

// Capsule2D is a line in the ground plane and everything within a radius of it.
type Capsule2D struct {
	Start, End geom.Vec2
	Radius     float64
}

// ContactPoint2D is a place where a capsule touches something in the ground plane, or soon may.
type ContactPoint2D struct {
	Point  geom.Vec2 // on the other thing
	Normal geom.Vec2 // the way that the strip is pushed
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

// Circle returns where a disc is nearest to an section that is not empty, or the shortest way out of it.
func (o *Section) Circle(centre geom.Vec2, radius float64) ContactPoint2D {
	var nearest, edge geom.Vec2
	inside, least := o.count > 2, math.Inf(1)
	from := o.corners[o.count-1]
	for _, to := range o.corners[:o.count] {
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
func (o *Section) Capsule(points []ContactPoint2D, s Capsule2D, margin float64) []ContactPoint2D {
	if o.Empty() {
		return points
	}
	start := o.Circle(s.Start, s.Radius)
	if start.Gap <= margin {
		points = append(points, start)
	}
	if s.Start == s.End {
		return points
	}
	end := o.Circle(s.End, s.Radius)
	if end.Gap <= margin {
		points = append(points, end)
	}
	if ends := min(start.Gap, end.Gap); ends > -s.Radius {
		if side := o.side(s); side.Gap <= min(margin, ends) {
			points = append(points, side)
		}
	}
	return points
}

// side returns where the section is nearest to the straight part of a capsule whose ends are outside it.
func (o *Section) side(s Capsule2D) ContactPoint2D {
	line := s.End.Sub(s.Start)
	length := line.Len()
	ahead := line.Scale(1 / length)
	left := geom.V2(-ahead.Y, ahead.X)
	// The extremes to left and right of the part of the section that is abreast of the line.
	leftmost, rightmost := geom.Vec2{Y: math.Inf(-1)}, geom.Vec2{Y: math.Inf(1)}
	local := func(p geom.Vec2) geom.Vec2 { return geom.V2(p.Sub(s.Start).Dot(ahead), p.Sub(s.Start).Dot(left)) }
	from := local(o.corners[o.count-1])
	for _, corner := range o.corners[:o.count] {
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

// Top returns the point of a box's upper surface that is straight above or below p, and the normal there.
func (b *Box) Top(p geom.Vec2) (Impact, bool) {
	reach := b.Extent(geom.Vec3{Z: 1}) + 1
	down := Ray(p.At(b.Centre.Z+reach), p.At(b.Centre.Z-reach))
	return down.AgainstBox(b)
}

// Rim returns the point on the edge of a box's most level upper face that is nearest to p in plan.
func (b *Box) Rim(p geom.Vec2) (point, normal geom.Vec3) {
	if b.form != nil && !b.IsMesh() {
		return b.rimOfForm(p)
	}
	top := b.facing(geom.Vec3{Z: 1})
	corners, least := top.corners(), math.Inf(1)
	for i, from := range corners {
		to := corners[(i+1)%len(corners)]
		on := from.Lerp(to, along(from.XY(), to.XY(), p))
		if distance := on.XY().Dist(p); distance < least {
			point, least = on, distance
		}
	}
	return point, top.normal
}
