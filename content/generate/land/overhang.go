package land

import (
	"cmp"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// minHeadroom is how far, in metres, ground must lie over other ground to be an overhang.
	minHeadroom = 0.3
	// maxNeighbours bounds the triangles that one is compared with, so that a heap of them takes no more than linear time.
	maxNeighbours = 1024
	// minOverlap is the least width, in metres, of an overlap that is more than rounding.
	minOverlap = 0.001
)

// FromMesh returns the faces of a mesh that look upwards as terrain, or nil if there are none. Where they lie over
// one another, the terrain's height is that of the lowest, and the rest is in a model. That draws the walls and
// ceilings, and collides by those and by the upper floors. Without overhangs it is nil.
func FromMesh(mesh *asset.Mesh) (terrain *asset.Terrain, overhangs *asset.Model) {
	var upward, solid []asset.Triangle
	walls := *mesh
	walls.Parts, walls.Bindings = nil, nil
	for _, part := range mesh.Parts {
		first := len(solid)
		for _, t := range part.Triangles {
			a, b, c := mesh.Positions[t[0]].F64(), mesh.Positions[t[1]].F64(), mesh.Positions[t[2]].F64()
			if b.Sub(a).Cross(c.Sub(a)).Z > 0 {
				upward = append(upward, t)
			} else {
				solid = append(solid, t)
			}
		}
		if len(solid) > first {
			walls.Parts = append(walls.Parts, asset.Part{Surface: part.Surface, Triangles: slices.Clone(solid[first:])})
		}
	}
	if len(upward) == 0 {
		return nil, nil
	}
	terrain = asset.NewTerrain(mesh.Positions, upward)
	var lowest, upper []asset.Triangle
	for i, t := range upward {
		if overhanging(terrain, i) {
			upper = append(upper, t)
		} else {
			lowest = append(lowest, t)
		}
	}
	if len(upper) == 0 {
		return terrain, nil
	}
	height := func(t asset.Triangle) float32 {
		return mesh.Positions[t[0]].Z + mesh.Positions[t[1]].Z + mesh.Positions[t[2]].Z
	}
	slices.SortStableFunc(upper, func(a, b asset.Triangle) int { return cmp.Compare(height(a), height(b)) })
	overhangs = asset.NewModel("overhangs", &walls)
	overhangs.Collision = []asset.CollisionMesh{{Mesh: &asset.Mesh{Positions: mesh.Positions, Parts: []asset.Part{{Triangles: append(solid, upper...)}}}}}
	// A terrain's height is that of its first triangle over a place.
	return asset.NewTerrain(mesh.Positions, append(lowest, upper...)), overhangs
}

// overhanging reports whether any of a triangle lies well above another.
func overhanging(terrain *asset.Terrain, triangle int) bool {
	a, b, c := terrain.Corners(triangle)
	low, high, seen := a.Min(b).Min(c), a.Max(b).Max(c), 0
	for other := range terrain.Within(low.XY(), high.XY()) {
		p, q, r := terrain.Corners(other)
		if other != triangle && min(p.Z, q.Z, r.Z) < high.Z-minHeadroom && liesOver([3]geom.Vec3{a, b, c}, [3]geom.Vec3{p, q, r}) {
			return true
		}
		seen++
		if seen > maxNeighbours {
			break
		}
	}
	return false
}

// liesOver clips the lower triangle to the upper in plan, and reports whether any of what is left has headroom.
func liesOver(upper, lower [3]geom.Vec3) bool {
	var buffers [2][8]geom.Vec3
	outline := lower[:]
	for i, from := range upper {
		edge, kept := upper[(i+1)%3].Sub(from).XY().Normalize(), buffers[i%2][:0]
		within := func(p geom.Vec3) float64 { return edge.Cross(p.Sub(from).XY()) - minOverlap }
		for j, p := range outline {
			q := outline[(j+1)%len(outline)]
			if within(p) >= 0 {
				kept = append(kept, p)
			}
			if (within(p) >= 0) != (within(q) >= 0) {
				kept = append(kept, p.Lerp(q, within(p)/(within(p)-within(q))))
			}
		}
		outline = kept
	}
	normal := upper[1].Sub(upper[0]).Cross(upper[2].Sub(upper[0]))
	return slices.ContainsFunc(outline, func(p geom.Vec3) bool { return upper[0].Sub(p).Dot(normal) > minHeadroom*normal.Z })
}
