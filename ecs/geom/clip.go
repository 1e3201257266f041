package geom

// ClipPolygon appends to kept the part of a convex polygon in which a linear function is not negative.
// It is one step of Sutherland and Hodgman's algorithm.
func ClipPolygon[V interface{ Lerp(V, float64) V }](kept, polygon []V, inside func(V) float64) []V {
	for i, p := range polygon {
		q := polygon[(i+1)%len(polygon)]
		dp, dq := inside(p), inside(q)
		if dp >= 0 {
			kept = append(kept, p)
		}
		// An edge is cut from its inner end, so that both triangles on it get the same point.
		if dp > 0 && dq < 0 {
			kept = append(kept, p.Lerp(q, dp/(dp-dq)))
		} else if dp < 0 && dq > 0 {
			kept = append(kept, q.Lerp(p, dq/(dq-dp)))
		}
	}
	return kept
}
