package collide

import "github.com/cycad-engine/cycad/ecs/geom"

const (
	// touching is the distance, in metres, below which two cores count as overlapping.
	touching = 1e-7
	// convergence is the share of the distance by which GJK must still be able to improve on it, to go on.
	convergence = 1e-5
	// maxIterations bounds GJK. Flat shapes take about four, and a cylinder ten.
	maxIterations = 32
)

// simplex is up to three points of the Minkowski difference of two shapes, and the weights of its point nearest the origin.
type simplex struct {
	points, onA [3]geom.Vec3
	weights     [3]float64
	count       int
}

// distance returns the nearest points of two cores, the first of them shifted, by the algorithm of Gilbert, Johnson and
// Keerthi (GJK). It stops early once they are known to be further apart than a limit.
func distance(a, b *convex, shift geom.Vec3, limit float64) (onA, onB geom.Vec3, apart bool) {
	var s simplex
	v := a.middle().Add(shift).Sub(b.middle())
	for range maxIterations {
		p := a.core(v.Neg()).Add(shift)
		w := p.Sub(b.core(v))
		squared, bound := v.Dot(v), v.Dot(w)
		if s.count > 0 && (squared-bound <= convergence*squared || bound > 0 && bound*bound > limit*limit*squared) {
			break
		}
		next, encloses := s.with(w, p)
		nearer := next.blend(&next.points)
		if encloses || nearer.Dot(nearer) < touching*touching {
			return onA, onB, false
		}
		if s.count > 0 && nearer.Dot(nearer) >= squared {
			break
		}
		s, v = next, nearer
	}
	onA = s.blend(&s.onA)
	return onA, onA.Sub(v), true
}

func (s *simplex) blend(points *[3]geom.Vec3) (sum geom.Vec3) {
	for i := range s.count {
		sum = sum.AddScaled(points[i], s.weights[i])
	}
	return sum
}

// with returns the part nearest the origin of the simplex with one more point, or reports that it encloses the origin.
// That part always has the new point in it.
func (s *simplex) with(w, onA geom.Vec3) (best simplex, encloses bool) {
	if s.count == len(s.points) && s.encloses(w) {
		return best, true
	}
	best.points[0], best.onA[0] = w, onA
	least, first, second, u, v := w.Dot(w), -1, -1, 0.0, 0.0
	for i := range s.count {
		e := s.points[i].Sub(w)
		ee, we := e.Dot(e), -w.Dot(e)
		if we > 0 && we < ee {
			if p := w.AddScaled(e, we/ee); p.Dot(p) < least {
				least, first, second, u, v = p.Dot(p), i, -1, we/ee, 0
			}
		}
		for j := range i {
			f := s.points[j].Sub(w)
			n := e.Cross(f)
			area := n.Dot(n)
			x, y := f.Cross(w).Dot(n), w.Cross(e).Dot(n)
			if x <= 0 || y <= 0 || x+y >= area {
				continue
			}
			if p := w.AddScaled(e, x/area).AddScaled(f, y/area); p.Dot(p) < least {
				least, first, second, u, v = p.Dot(p), i, j, x/area, y/area
			}
		}
	}
	best.count, best.weights = 1, [3]float64{1 - u - v, u, v}
	for _, i := range [2]int{first, second} {
		if i >= 0 {
			best.points[best.count], best.onA[best.count] = s.points[i], s.onA[i]
			best.count++
		}
	}
	return best, false
}

// encloses reports whether the tetrahedron of a full simplex and a point holds the origin.
func (s *simplex) encloses(w geom.Vec3) bool {
	a, b, c := s.points[0], s.points[1], s.points[2]
	ab := a.Cross(b)
	p, q, r, t := ab.Dot(w), b.Cross(c).Dot(w), c.Cross(a).Dot(w), -ab.Dot(c)
	return min(p, q, r, t) >= 0 && t > 0 || max(p, q, r, t) <= 0 && t < 0
}
