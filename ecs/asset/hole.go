package asset

import (
	"errors"
	"iter"
	"slices"

	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// maxCutWork is the limit on how often a piece of terrain is tried against a hole.
	maxCutWork = 4 << 20
	// minPieceArea is twice the area, in square metres, of the least piece of a triangle that is kept.
	minPieceArea = 1e-8
)

// Hole is an opening in the terrain: a convex outline in plan, anticlockwise.
type Hole []geom.Vec2

// Bounds returns the rectangle round the hole, at a height of zero.
func (h Hole) Bounds() geom.Bounds { return outlineBounds(h) }

func outlineBounds(outline []geom.Vec2) geom.Bounds {
	bounds := geom.NoBounds()
	for _, p := range outline {
		bounds = bounds.Include(p.At(0))
	}
	return bounds
}

// holeSet is the holes of a terrain, and what they leave of it.
type holeSet struct {
	bounds []geom.Bounds
	// pieces holds the convex outlines that are left of each triangle that is cut. They are
	// in plan, so they hold for a copy of the terrain at other heights.
	pieces map[int][][]geom.Vec2
}

// Cut returns the terrain with these holes, and no others. Its heights and triangles stay as they were, so
// [Terrain.Height] still answers in a hole. [Terrain.Pieces] gives what is left to draw and to collide with.
func (t *Terrain) Cut(holes []Hole) (*Terrain, error) {
	if t == nil || len(holes) == 0 && !t.HasHoles() {
		return t, nil
	}
	cut, work := *t, 0
	cut.holes = holeSet{pieces: map[int][][]geom.Vec2{}}
	for _, hole := range holes {
		bounds := hole.Bounds()
		cut.holes.bounds = append(cut.holes.bounds, bounds)
		for i := range t.Within(bounds.Min.XY(), bounds.Max.XY()) {
			pieces, known := cut.holes.pieces[i]
			if !known {
				a, b, c := t.Corners(i)
				pieces = [][]geom.Vec2{{a.XY(), b.XY(), c.XY()}}
			}
			work += 1 + len(pieces)
			if work > maxCutWork {
				return t, errors.New("the holes are too large or cross too often; together they may cut about a million triangles")
			}
			if left, changed := hole.cutAll(pieces, bounds); changed {
				cut.holes.pieces[i] = left
			}
		}
	}
	return &cut, nil
}

func (h Hole) cutAll(pieces [][]geom.Vec2, bounds geom.Bounds) (left [][]geom.Vec2, changed bool) {
	for _, piece := range pieces {
		if outlineBounds(piece).Overlaps(bounds) {
			if outside, met := h.cut(piece); met {
				left, changed = append(left, outside...), true
				continue
			}
		}
		left = append(left, piece)
	}
	return left, changed
}

// cut returns the convex parts of an outline that lie outside the hole, if any of it lies inside.
func (h Hole) cut(inside []geom.Vec2) (outside [][]geom.Vec2, met bool) {
	for i, from := range h {
		to := h[(i+1)%len(h)]
		if beyond := leftOf(inside, to, from); hasArea(beyond) {
			outside = append(outside, beyond)
		}
		inside = leftOf(inside, from, to)
	}
	return outside, hasArea(inside)
}

// leftOf returns the part of an outline that lies to the left of a line.
func leftOf(outline []geom.Vec2, from, to geom.Vec2) (kept []geom.Vec2) {
	side := func(p geom.Vec2) float64 { return to.Sub(from).Cross(p.Sub(from)) }
	for i, p := range outline {
		q := outline[(i+1)%len(outline)]
		if side(p) >= 0 {
			kept = append(kept, p)
		}
		if side(p)*side(q) < 0 {
			kept = append(kept, p.Lerp(q, side(p)/(side(p)-side(q))))
		}
	}
	return kept
}

func hasArea(outline []geom.Vec2) bool {
	area := 0.0
	for i := 2; i < len(outline); i++ {
		area += outline[i-1].Sub(outline[0]).Cross(outline[i].Sub(outline[0]))
	}
	return area > minPieceArea
}

// HasHoles reports whether any of the terrain is cut away. It may be nil.
func (t *Terrain) HasHoles() bool { return t != nil && len(t.holes.pieces) > 0 }

// HoleBounds returns the rectangle round each hole, at a height of zero.
func (t *Terrain) HoleBounds() []geom.Bounds { return t.holes.bounds }

// InHole reports whether the ground at p is cut away. The terrain may be nil.
func (t *Terrain) InHole(p geom.Vec2) bool {
	if !t.HasHoles() {
		return false
	}
	i, _, over := t.Locate(p)
	pieces, cut := t.holes.pieces[i]
	return over && cut && !slices.ContainsFunc(pieces, func(piece []geom.Vec2) bool {
		for j, from := range piece {
			if piece[(j+1)%len(piece)].Sub(from).Cross(p.Sub(from)) < -edgeTolerance {
				return false
			}
		}
		return true
	})
}

// NearHole reports whether the rectangle round a hole reaches over or under a region. The terrain may be nil.
func (t *Terrain) NearHole(region geom.Bounds) bool {
	region.Min.Z, region.Max.Z = 0, 0
	return t.HasHoles() && slices.ContainsFunc(t.holes.bounds, region.Overlaps)
}

// Pieces yields what the holes leave of triangle i, as triangles that run anticlockwise from above.
func (t *Terrain) Pieces(i int) iter.Seq[[3]geom.Vec3] {
	return func(yield func([3]geom.Vec3) bool) {
		a, b, c := t.Corners(i)
		pieces, cut := t.holes.pieces[i]
		if !cut {
			yield([3]geom.Vec3{a, b, c})
			return
		}
		up := b.Sub(a).Cross(c.Sub(a))
		raise := func(p geom.Vec2) geom.Vec3 { return p.At(a.Z - p.Sub(a.XY()).Dot(up.XY())/up.Z) }
		for _, piece := range pieces {
			for j := 2; j < len(piece); j++ {
				corners := [3]geom.Vec2{piece[0], piece[j-1], piece[j]}
				if hasArea(corners[:]) && !yield([3]geom.Vec3{raise(corners[0]), raise(corners[1]), raise(corners[2])}) {
					return
				}
			}
		}
	}
}
