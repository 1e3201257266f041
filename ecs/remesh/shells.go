// Package remesh works on the triangles of a mesh as a surface: it finds their shells and holes,
// takes away a display stand, and makes simpler levels of detail.
package remesh

import (
	"cmp"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// Weld returns, for each vertex, the first one that is at the same place. Files split vertices along
// creases and the seams of textures, and so hide what is joined.
func Weld(mesh *asset.Mesh) []uint32 {
	const steps = 1 << 18 // along the diagonal
	bounds := mesh.Bounds()
	scale := steps / max(bounds.Size().Len(), 1e-30)
	first, welded := make(map[[3]int32]uint32, len(mesh.Positions)), make([]uint32, len(mesh.Positions))
	for i, p := range mesh.Positions {
		at := p.F64().Sub(bounds.Min).Scale(scale)
		key := [3]int32{int32(at.X + 0.5), int32(at.Y + 0.5), int32(at.Z + 0.5)}
		known, ok := first[key]
		if !ok {
			known = uint32(i)
			first[key] = known
		}
		welded[i] = known
	}
	return welded
}

// Shells numbers the connected pieces of a mesh from 0, given its [Weld], and returns each vertex's number.
func Shells(mesh *asset.Mesh, welded []uint32) (shells []int, count int) {
	parent := slices.Clone(welded)
	root := func(i uint32) uint32 {
		for parent[i] != i {
			parent[i] = parent[parent[i]]
			i = parent[i]
		}
		return i
	}
	for _, part := range mesh.Parts {
		for _, t := range part.Triangles {
			for _, corner := range t[1:] {
				a, b := root(t[0]), root(corner)
				parent[max(a, b)] = min(a, b)
			}
		}
	}
	shells = make([]int, len(parent))
	for i := range shells {
		if first := root(uint32(i)); int(first) < i {
			shells[i] = shells[first]
			continue
		}
		shells[i] = count
		count++
	}
	return shells, count
}

// openEdges returns the edges that an odd number of triangles share, between welded vertices.
func openEdges(mesh *asset.Mesh, welded []uint32) (open [][2]uint32) {
	edges := make([]uint64, 0, 3*mesh.TriangleCount())
	for _, part := range mesh.Parts {
		for _, t := range part.Triangles {
			for k := range t {
				if a, b := welded[t[k]], welded[t[(k+1)%3]]; a != b {
					edges = append(edges, uint64(min(a, b))<<32|uint64(max(a, b)))
				}
			}
		}
	}
	slices.Sort(edges)
	for i := 0; i < len(edges); i++ {
		if i+1 < len(edges) && edges[i+1] == edges[i] {
			i++
			continue
		}
		open = append(open, [2]uint32{uint32(edges[i] >> 32), uint32(edges[i])})
	}
	return open
}

// Holes returns the rim of each hole in a mesh, as a loop of vertices. Holes that touch at a corner are kept apart.
func Holes(mesh *asset.Mesh, welded []uint32) (rims [][]uint32) {
	edges := openEdges(mesh, welded)
	meeting, used := map[uint32][]int{}, make([]bool, len(edges))
	for i, e := range edges {
		meeting[e[0]], meeting[e[1]] = append(meeting[e[0]], i), append(meeting[e[1]], i)
	}
	place := map[uint32]int{} // of each vertex in the trail
	for _, start := range edges {
		trail := []uint32{start[0]}
		place[start[0]] = 0
		for at := start[0]; len(meeting[at]) > 0; {
			edge := meeting[at][0]
			meeting[at] = meeting[at][1:]
			if used[edge] {
				continue
			}
			used[edge], at = true, edges[edge][0]^edges[edge][1]^at
			if back, seen := place[at]; seen && back < len(trail) && trail[back] == at {
				rims, trail = append(rims, slices.Clone(trail[back:])), trail[:back]
			}
			place[at], trail = len(trail), append(trail, at)
		}
	}
	return rims
}

// Filter returns a mesh with only the triangles that keep accepts, and only the vertices that they use.
func Filter(mesh *asset.Mesh, keep func(asset.Triangle) bool) *asset.Mesh {
	out, renumbered := &asset.Mesh{}, make([]uint32, len(mesh.Positions)) // from 1
	var sources []uint32
	for _, part := range mesh.Parts {
		var triangles []asset.Triangle
		for _, t := range part.Triangles {
			if !keep(t) {
				continue
			}
			for k, i := range t {
				if renumbered[i] == 0 {
					sources = append(sources, i)
					renumbered[i] = uint32(len(sources))
				}
				t[k] = renumbered[i] - 1
			}
			triangles = append(triangles, t)
		}
		if len(triangles) > 0 {
			out.Parts = append(out.Parts, asset.Part{Surface: part.Surface, Triangles: triangles})
		}
	}
	out.Positions, out.Normals, out.UVs = pick(mesh.Positions, sources), pick(mesh.Normals, sources), pick(mesh.UVs, sources)
	out.Colours, out.Bindings = pick(mesh.Colours, sources), pick(mesh.Bindings, sources)
	return out
}

// pick returns some of a list of values for vertices, or nothing if the mesh has no such list.
func pick[T any](values []T, sources []uint32) (picked []T) {
	if len(values) == 0 {
		return nil
	}
	picked = make([]T, len(sources))
	for i, source := range sources {
		picked[i] = values[source]
	}
	return picked
}

// areaVector returns a triangle's normal, as long as its area.
func areaVector(mesh *asset.Mesh, t asset.Triangle) geom.Vec3 {
	a := mesh.Positions[t[0]].F64()
	return mesh.Positions[t[1]].F64().Sub(a).Cross(mesh.Positions[t[2]].F64().Sub(a)).Scale(0.5)
}

// byDescending orders things by a measure, greatest first.
func byDescending[T any](measure func(T) float64) func(a, b T) int {
	return func(a, b T) int { return cmp.Compare(measure(b), measure(a)) }
}
