package remesh

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// rimWeight and seamWeight hold the rim of a hole, and a seam in the texture, against a face of the edge's size.
	rimWeight, seamWeight = 2.0, 0.5
	// jointWeight keeps vertices where the skin passes from one bone to another.
	jointWeight = 0.01
	// maxTurn is the cosine of the most that one collapse may turn a triangle.
	maxTurn = 0.2
	// maxFan is the most triangles round a vertex that is moved or moved to. It bounds the work of a collapse.
	maxFan = 64
)

// quadric sums weighted squared distances from planes, after Garland and Heckbert (1997).
type quadric struct {
	a      geom.Mat3
	b      geom.Vec3
	c      float64
	weight float64
}

func planeQuadric(normal, through geom.Vec3, weight float64) quadric {
	d, n := -normal.Dot(through), normal.Scale(weight)
	return quadric{geom.Mat3{X: n.Scale(normal.X), Y: n.Scale(normal.Y), Z: n.Scale(normal.Z)}, n.Scale(d), weight * d * d, weight}
}

func (q *quadric) add(r *quadric) {
	q.a = geom.Mat3{X: q.a.X.Add(r.a.X), Y: q.a.Y.Add(r.a.Y), Z: q.a.Z.Add(r.a.Z)}
	q.b, q.c, q.weight = q.b.Add(r.b), q.c+r.c, q.weight+r.weight
}

func (q *quadric) at(p geom.Vec3) float64 { return max(0, p.Dot(q.a.Apply(p))+2*q.b.Dot(p)+q.c) }

// corner is one of a face's three. Each field is a vertex of the source: those that give it its
// place and binding, its place on the texture and colour, and its normal.
type corner struct{ point, look, normal uint32 }

type face struct {
	corners [3]corner
	part    int32
	gone    bool
}

func (f *face) find(point uint32) int {
	return slices.IndexFunc(f.corners[:], func(c corner) bool { return c.point == point })
}

// collapse moves one point on to another. It is stale once the first point has been planned for again.
type collapse struct{ from, to, plan uint32 }

// simplifier removes a mesh's edges, the least missed first. Points never move, so they keep their bindings.
type simplifier struct {
	source   *asset.Mesh
	at       []geom.Vec3 // in diagonals of the mesh, from its middle
	faces    []face
	fans     [][]int32 // the faces round each point, some of which may be gone
	quadrics []quadric
	plans    []uint32
	queue    Queue[collapse]
	// left is the number of faces, and worst the furthest that a collapse has been from the surface, in diagonals.
	left  int
	worst float64
}

func newSimplifier(mesh *asset.Mesh) *simplifier {
	count, bounds, welded := len(mesh.Positions), mesh.Bounds(), Weld(mesh)
	s := &simplifier{source: mesh, fans: make([][]int32, count), quadrics: make([]quadric, count), plans: make([]uint32, count)}
	for _, p := range mesh.Positions {
		s.at = append(s.at, p.F64().Sub(bounds.Centre()).Scale(1/max(bounds.Size().Len(), 1e-30)))
	}
	for i, part := range mesh.Parts {
		for _, t := range part.Triangles {
			f := face{part: int32(i)}
			for k, v := range t {
				f.corners[k] = corner{welded[v], v, v}
			}
			if f.find(f.corners[1].point) == 1 && f.find(f.corners[2].point) == 2 {
				s.addFace(f)
			}
		}
	}
	for i := range s.faces {
		s.holdEdges(int32(i))
	}
	return s
}

// areaOf returns a face's normal, as long as twice its area.
func (s *simplifier) areaOf(c [3]corner) geom.Vec3 {
	return s.at[c[1].point].Sub(s.at[c[0].point]).Cross(s.at[c[2].point].Sub(s.at[c[0].point]))
}

func (s *simplifier) addFace(f face) {
	area := s.areaOf(f.corners)
	plane := planeQuadric(area.Normalize(), s.at[f.corners[0].point], area.Len())
	for _, c := range f.corners {
		s.quadrics[c.point].add(&plane)
		s.fans[c.point] = append(s.fans[c.point], int32(len(s.faces)))
	}
	s.faces = append(s.faces, f)
	s.left++
}

// holdEdges adds a wall along each edge of a face that is a rim or a seam.
func (s *simplifier) holdEdges(index int32) {
	f := &s.faces[index]
	for k, a := range f.corners {
		b, weight := f.corners[(k+1)%3], rimWeight
		for _, other := range s.fans[a.point][:min(maxFan, len(s.fans[a.point]))] {
			if g := &s.faces[other]; other != index && g.find(b.point) >= 0 {
				weight = seamWeight
				if g.part == f.part && s.alike(a.look, g.corners[g.find(a.point)].look) && s.alike(b.look, g.corners[g.find(b.point)].look) {
					weight = 0
					break
				}
			}
		}
		if edge := s.at[b.point].Sub(s.at[a.point]); weight > 0 {
			wall := planeQuadric(edge.Cross(s.areaOf(f.corners).Normalize()).Normalize(), s.at[a.point], weight*edge.Dot(edge))
			s.quadrics[a.point].add(&wall)
			s.quadrics[b.point].add(&wall)
		}
	}
}

// alike reports whether two vertices are at one place on the texture, and of one colour.
func (s *simplifier) alike(a, b uint32) bool {
	m := s.source
	return a == b || (len(m.UVs) == 0 || m.UVs[a] == m.UVs[b]) && (len(m.Colours) == 0 || m.Colours[a] == m.Colours[b])
}

// unshared returns how much of one point's weight is on joints that do not move another as much, from 0 to 1.
func (s *simplifier) unshared(a, b uint32) float64 {
	if len(s.source.Bindings) == 0 {
		return 0
	}
	p, q, shared := &s.source.Bindings[a], &s.source.Bindings[b], float32(0)
	for i, joint := range p.Joints {
		for k, other := range q.Joints {
			if joint == other {
				shared += min(p.Weights[i], q.Weights[k])
			}
		}
	}
	return max(0, 1-float64(shared))
}

// plan queues the cheapest collapse of a point. With careful set, it passes over those that would fold the surface.
func (s *simplifier) plan(from uint32, careful bool) {
	s.plans[from]++
	s.fans[from] = slices.DeleteFunc(s.fans[from], func(f int32) bool { return s.faces[f].gone })
	if len(s.fans[from]) > maxFan {
		return
	}
	q, least, best := &s.quadrics[from], math.Inf(1), from
	for _, index := range s.fans[from] {
		for _, c := range s.faces[index].corners {
			if c.point == from || c.point == best || len(s.fans[c.point]) > 2*maxFan {
				continue
			}
			cost := q.at(s.at[c.point])
			if cost >= least {
				continue
			}
			// The speck makes short edges go first on a flat face.
			const speck = 1e-5
			edge := s.at[c.point].Sub(s.at[from])
			cost += q.weight * edge.Dot(edge) * (speck + jointWeight*s.unshared(from, c.point))
			if cost < least && !(careful && s.folds(from, c.point)) {
				least, best = cost, c.point
			}
		}
	}
	if best != from {
		s.queue.Push(float32(least), collapse{from, best, s.plans[from]})
	}
}

func (s *simplifier) folds(from, to uint32) bool {
	for _, index := range s.fans[from] {
		f := s.faces[index]
		if f.gone || f.find(to) >= 0 {
			continue
		}
		before := s.areaOf(f.corners)
		f.corners[f.find(from)].point = to
		if after := s.areaOf(f.corners); before.Dot(after) < maxTurn*before.Len()*after.Len() {
			return true
		}
	}
	return false
}

// reduce collapses edges until there are no more than so many triangles, or none can go.
func (s *simplifier) reduce(triangles int) {
	if s.queue.Len() == 0 {
		for point := range s.fans {
			s.plan(uint32(point), false)
		}
	}
	var near []uint32
	for s.left > triangles && s.queue.Len() > 0 {
		switch _, c := s.queue.Pop(); {
		case c.plan != s.plans[c.from]:
		case s.folds(c.from, c.to):
			s.plan(c.from, true)
		default:
			near = near[:0]
			for _, index := range s.fans[c.from] {
				for _, other := range s.faces[index].corners {
					if !slices.Contains(near, other.point) {
						near = append(near, other.point)
					}
				}
			}
			s.merge(c.from, c.to)
			for _, point := range near {
				s.plan(point, false)
			}
		}
	}
}

// merge moves a point on to a neighbour. A corner takes on the neighbour's look and normal from a face that goes,
// if it had the same as that face. Across a seam or a crease it keeps its own.
func (s *simplifier) merge(from, to uint32) {
	q := &s.quadrics[from]
	s.worst = max(s.worst, math.Sqrt(q.at(s.at[to])/max(q.weight, 1e-30)))
	s.quadrics[to].add(q)
	going := make([]*face, 0, 2)
	for _, index := range s.fans[from] {
		if f := &s.faces[index]; !f.gone && f.find(to) >= 0 {
			f.gone, going = true, append(going, f)
			s.left--
		}
	}
	normals := s.source.Normals
	for _, index := range s.fans[from] {
		f := &s.faces[index]
		if f.gone {
			continue
		}
		was := f.corners[f.find(from)]
		now := corner{to, was.look, was.normal}
		for _, g := range going {
			old, next := g.corners[g.find(from)], g.corners[g.find(to)]
			if g.part == f.part && s.alike(old.look, was.look) {
				now.look = next.look
			}
			if len(normals) == 0 || normals[old.normal] == normals[was.normal] {
				now.normal = next.normal
			}
		}
		f.corners[f.find(from)], s.fans[to] = now, append(s.fans[to], index)
	}
	s.fans[from] = nil
}

// area returns that of the faces that are left, in square diagonals.
func (s *simplifier) area() (sum float64) {
	for _, f := range s.faces {
		if !f.gone {
			sum += s.areaOf(f.corners).Len() / 2
		}
	}
	return sum
}

// mesh returns the faces that are left.
func (s *simplifier) mesh() *asset.Mesh {
	parts, vertices := make([]asset.Part, len(s.source.Parts)), map[corner]uint32{}
	var points, looks, normals []uint32
	for _, f := range s.faces {
		if f.gone {
			continue
		}
		var t asset.Triangle
		for k, c := range f.corners {
			if _, known := vertices[c]; !known {
				vertices[c] = uint32(len(points))
				points, looks, normals = append(points, c.point), append(looks, c.look), append(normals, c.normal)
			}
			t[k] = vertices[c]
		}
		parts[f.part] = asset.Part{Surface: s.source.Parts[f.part].Surface, Triangles: append(parts[f.part].Triangles, t)}
	}
	m := s.source
	return &asset.Mesh{
		Positions: pick(m.Positions, points), Bindings: pick(m.Bindings, points), Normals: pick(m.Normals, normals),
		UVs: pick(m.UVs, looks), Colours: pick(m.Colours, looks),
		Parts: slices.DeleteFunc(parts, func(p asset.Part) bool { return p.Surface == nil && p.Triangles == nil }),
	}
}
