package collide

import (
	"cmp"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// maxHullVertices bounds a hull. A finer shape keeps those of its points that stand out most.
	maxHullVertices = 64
	// maxCandidates is the most points that a hull is built from. Of more, the furthest in as many directions are taken.
	maxCandidates = 512
	// hullTolerance is how far a point must stand out to be added to a hull, as a share of the hull's size.
	hullTolerance = 1e-3
	// flatHalf is half the thickness, in metres, that the hull of a flat mesh is given.
	flatHalf = 0.002
)

// polytope is a convex hull about its centre of mass.
type polytope struct {
	vertices []geom.Vec3
	edges    [][2]int
	sides    []side
	// around lists the sides that meet at each vertex.
	around [][]int
	// inner and outer are the distances of the nearest side and the furthest vertex.
	inner, outer, volume float64
	gyration             [3]geom.Vec3
}

// side is a flat face of a polytope, or while that is built a triangle of it.
type side struct {
	normal  geom.Vec3
	corners []int
}

// NewHull returns the form of the convex hull of some points, or nil if they lie on a line.
func NewHull(positions []geom.Vec3f) *Form {
	points := candidates(positions)
	if len(points) < 3 {
		return nil
	}
	first, size, normal := startingPoints(points)
	if normal == (geom.Vec3{}) {
		return nil
	}
	if thickness := math.Abs(points[first[3]].Sub(points[first[0]]).Dot(normal)); thickness < min(flatHalf, size*hullTolerance) {
		for i, p := range points {
			points[i], points = p.AddScaled(normal, -flatHalf), append(points, p.AddScaled(normal, flatHalf))
		}
		first, _, _ = startingPoints(points)
	}
	tolerance := min(size*hullTolerance, flatHalf/2)
	triangles := wrap(points, first, tolerance)
	p := &polytope{inner: math.Inf(1)}
	centre := p.weigh(points, triangles)
	if !(p.volume > 0) {
		return nil
	}
	p.takeVertices(points, triangles, centre)
	p.mergeSides(triangles, tolerance)
	var half geom.Vec3
	for _, v := range p.vertices {
		half, p.outer = half.Max(v.Abs()), max(p.outer, v.Len())
	}
	return &Form{kind: hull, Frame: geom.Box{Centre: centre, Rotation: geom.IdentityQuat(), Half: half}, polytope: p}
}

// candidates returns the points that may be on the hull.
func candidates(positions []geom.Vec3f) []geom.Vec3 {
	points, bounds := make([]geom.Vec3, 0, len(positions)), geom.NoBounds()
	for _, p := range positions {
		if p.F64().Finite() {
			points, bounds = append(points, p.F64()), bounds.Include(p.F64())
		}
	}
	if len(points) <= maxCandidates {
		return points
	}
	const goldenAngle = 2.399963229728653
	size, kept := bounds.Size().Max(geom.V3(flatHalf, flatHalf, flatHalf)), make([]geom.Vec3, maxCandidates)
	for i := range kept {
		z := 1 - (2*float64(i)+1)/maxCandidates
		d := geom.Facing(goldenAngle * float64(i)).Scale(math.Sqrt(1 - z*z)).At(z)
		kept[i] = points[furthestAlong(points, geom.V3(d.X/size.X, d.Y/size.Y, d.Z/size.Z))]
	}
	return kept
}

func furthestAlong(points []geom.Vec3, direction geom.Vec3) (best int) {
	most := math.Inf(-1)
	for i := range points {
		if along := points[i].Dot(direction); along > most {
			best, most = i, along
		}
	}
	return best
}

// startingPoints returns four points that are far apart, the distance between the first two, and the normal of the first three.
func startingPoints(points []geom.Vec3) (first [4]int, size float64, normal geom.Vec3) {
	pick := func(score func(offset geom.Vec3) float64) (best int) {
		most := 0.0
		for i, p := range points {
			if s := score(p.Sub(points[first[0]])); s > most {
				best, most = i, s
			}
		}
		return best
	}
	first[0] = pick(geom.Vec3.Len)
	first[1] = pick(geom.Vec3.Len)
	line := points[first[1]].Sub(points[first[0]])
	first[2] = pick(func(offset geom.Vec3) float64 { return offset.Cross(line).Len() })
	if across := line.Cross(points[first[2]].Sub(points[first[0]])); across.Len() > 1e-6*line.Dot(line) {
		normal = across.Scale(1 / across.Len())
	}
	first[3] = pick(func(offset geom.Vec3) float64 { return math.Abs(offset.Dot(normal)) })
	return first, line.Len(), normal
}

// wrap grows a tetrahedron, each time to the point that stands out furthest, and returns the triangles.
func wrap(points []geom.Vec3, first [4]int, tolerance float64) (triangles []side) {
	add := func(a, b, c int) {
		triangles = append(triangles, side{UpNormal(points[a], points[b], points[c]), []int{a, b, c}})
	}
	height := func(s *side, point int) float64 { return points[point].Sub(points[s.corners[0]]).Dot(s.normal) }
	a, b, c, d := first[0], first[1], first[2], first[3]
	if UpNormal(points[a], points[b], points[c]).Dot(points[d].Sub(points[a])) > 0 {
		b, c = c, b
	}
	add(a, b, c)
	add(b, a, d)
	add(c, b, d)
	add(a, c, d)
	for range maxHullVertices - len(first) {
		apex, most := -1, tolerance
		for i := range triangles {
			if point := furthestAlong(points, triangles[i].normal); height(&triangles[i], point) > most {
				apex, most = point, height(&triangles[i], point)
			}
		}
		if apex < 0 {
			break
		}
		var edges [][2]int
		triangles = slices.DeleteFunc(triangles, func(s side) bool {
			sees := height(&s, apex) > tolerance*1e-6
			for i := 0; sees && i < len(s.corners); i++ {
				edges = append(edges, [2]int{s.corners[i], s.corners[(i+1)%3]})
			}
			return sees
		})
		for _, edge := range edges {
			if !slices.Contains(edges, [2]int{edge[1], edge[0]}) { // it is on the horizon
				add(edge[0], edge[1], apex)
			}
		}
	}
	return triangles
}

// weigh sums the volume and the second moments over tetrahedra, and returns the centre of mass.
func (p *polytope) weigh(points []geom.Vec3, triangles []side) geom.Vec3 {
	origin := points[triangles[0].corners[0]]
	var centre geom.Vec3
	var moment geom.Mat3
	addSquare := func(v geom.Vec3, weight float64) {
		moment = geom.Mat3{X: moment.X.AddScaled(v, v.X*weight), Y: moment.Y.AddScaled(v, v.Y*weight), Z: moment.Z.AddScaled(v, v.Z*weight)}
	}
	for _, t := range triangles {
		a, b, c := points[t.corners[0]].Sub(origin), points[t.corners[1]].Sub(origin), points[t.corners[2]].Sub(origin)
		volume, sum := a.Cross(b).Dot(c)/6, a.Add(b).Add(c)
		p.volume, centre = p.volume+volume, centre.AddScaled(sum, volume/4)
		for _, v := range [...]geom.Vec3{a, b, c, sum} {
			addSquare(v, volume/20)
		}
	}
	centre = centre.Scale(1 / p.volume)
	addSquare(centre, -p.volume)
	moment = moment.Scale(3 / p.volume)
	// The offsets are the columns of the Cholesky factor.
	factor := func(column geom.Vec3, pivot float64) geom.Vec3 {
		return column.Scale(1 / math.Sqrt(max(pivot, minArea)))
	}
	p.gyration[0] = factor(moment.X, moment.X.X)
	addSquare(p.gyration[0], -1)
	p.gyration[1] = factor(moment.Y, moment.Y.Y)
	addSquare(p.gyration[1], -1)
	p.gyration[2] = factor(moment.Z, moment.Z.Z)
	return origin.Add(centre)
}

// takeVertices keeps the points that the triangles use, and renumbers those to suit.
func (p *polytope) takeVertices(points []geom.Vec3, triangles []side, centre geom.Vec3) {
	numbers := map[int]int{}
	for _, t := range triangles {
		for i, point := range t.corners {
			if _, known := numbers[point]; !known {
				numbers[point], p.vertices = len(p.vertices), append(p.vertices, points[point].Sub(centre))
			}
			t.corners[i] = numbers[point]
		}
		for i, from := range t.corners {
			if to := t.corners[(i+1)%3]; from < to {
				p.edges = append(p.edges, [2]int{from, to})
			}
		}
	}
}

// mergeSides makes one side of the triangles that lie in each plane.
func (p *polytope) mergeSides(triangles []side, tolerance float64) {
	p.around = make([][]int, len(p.vertices))
	for _, t := range triangles {
		merged := slices.ContainsFunc(p.around[t.corners[0]], func(s int) bool {
			return p.sides[s].normal.Dot(t.normal) > 0 && slices.Contains(p.around[t.corners[1]], s) && slices.Contains(p.around[t.corners[2]], s)
		})
		if merged {
			continue
		}
		level := p.vertices[t.corners[0]].Dot(t.normal)
		var corners []int
		for i, v := range p.vertices {
			if slices.Contains(t.corners, i) || v.Dot(t.normal) > level-tolerance/4 {
				corners, p.around[i] = append(corners, i), append(p.around[i], len(p.sides))
			}
		}
		p.sides, p.inner = append(p.sides, side{t.normal, p.outline(corners, t.normal)}), min(p.inner, level)
	}
}

// outline puts the corners of a side in order. It drops the bluntest while they are too many, and any that is not convex.
func (p *polytope) outline(corners []int, normal geom.Vec3) []int {
	var middle geom.Vec3
	for _, i := range corners {
		middle = middle.AddScaled(p.vertices[i], 1/float64(len(corners)))
	}
	u := normal.Perpendicular()
	angle := func(i int) float64 {
		return math.Atan2(p.vertices[i].Sub(middle).Dot(normal.Cross(u)), p.vertices[i].Sub(middle).Dot(u))
	}
	slices.SortFunc(corners, func(a, b int) int { return cmp.Compare(angle(a), angle(b)) })
	for n := len(corners); n > 3; n-- {
		bluntest, least := 0, math.Inf(1)
		for i := range n {
			before, at, after := p.vertices[corners[(i+n-1)%n]], p.vertices[corners[i]], p.vertices[corners[(i+1)%n]]
			if area := at.Sub(before).Cross(after.Sub(at)).Dot(normal); area < least {
				bluntest, least = i, area
			}
		}
		if n <= maxSideCorners && least > minArea {
			break
		}
		corners = slices.Delete(corners, bluntest, bluntest+1)
	}
	return corners
}

func (p *polytope) furthest(direction geom.Vec3) int { return furthestAlong(p.vertices, direction) }

// facing returns, of the sides at the furthest vertex, the one that looks most nearly along a direction.
func (p *polytope) facing(direction geom.Vec3) *side {
	best, most := 0, math.Inf(-1)
	for _, i := range p.around[p.furthest(direction)] {
		if along := p.sides[i].normal.Dot(direction); along > most {
			best, most = i, along
		}
	}
	return &p.sides[best]
}

// Faces returns the corners of each side of a hull, in the space of the points that it was made from.
func (f *Form) Faces() [][]geom.Vec3 {
	faces := make([][]geom.Vec3, len(f.polytope.sides))
	for i, side := range f.polytope.sides {
		for _, corner := range side.corners {
			faces[i] = append(faces[i], f.polytope.vertices[corner].Add(f.Frame.Centre))
		}
	}
	return faces
}
