package remesh

import (
	"image/color"
	"math"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// Cut splits triangles along the line where a value of their vertices, which varies linearly, is zero.
// It adds the new vertices to the mesh, and returns the triangles on each side.
func Cut(mesh *asset.Mesh, triangles []asset.Triangle, value func(vertex uint32) float64) (below, above []asset.Triangle) {
	made := map[[2]uint32]uint32{}
	between := func(a, b uint32) uint32 {
		edge := [2]uint32{min(a, b), max(a, b)}
		if _, known := made[edge]; !known {
			from, to := value(edge[0]), value(edge[1])
			made[edge] = addBetween(mesh, edge[0], edge[1], from/(from-to))
		}
		return made[edge]
	}
	var sides [2][]asset.Triangle
	for _, t := range triangles {
		var side [3]int
		for k, v := range t {
			if value(v) >= 0 {
				side[k] = 1
			}
		}
		if side[0] == side[1] && side[1] == side[2] {
			sides[side[0]] = append(sides[side[0]], t)
			continue
		}
		for side[1] != side[2] { // until the first corner is the one on its own
			t, side = asset.Triangle{t[1], t[2], t[0]}, [3]int{side[1], side[2], side[0]}
		}
		p, q := between(t[0], t[1]), between(t[0], t[2])
		sides[side[0]] = append(sides[side[0]], asset.Triangle{t[0], p, q})
		sides[side[1]] = append(sides[side[1]], asset.Triangle{p, t[1], t[2]}, asset.Triangle{p, t[2], q})
	}
	return sides[0], sides[1]
}

// addBetween adds a vertex a share of the way from a to b.
func addBetween(m *asset.Mesh, a, b uint32, share float64) uint32 {
	mix := func(p, q float32) float32 { return p + (q-p)*float32(share) }
	m.Positions = append(m.Positions, m.Positions[a].F64().Lerp(m.Positions[b].F64(), share).F32())
	if len(m.Normals) > 0 {
		m.Normals = append(m.Normals, m.Normals[a].F64().Lerp(m.Normals[b].F64(), share).Normalize().F32())
	}
	if len(m.UVs) > 0 {
		m.UVs = append(m.UVs, asset.UV{U: mix(m.UVs[a].U, m.UVs[b].U), V: mix(m.UVs[a].V, m.UVs[b].V)})
	}
	if len(m.Colours) > 0 {
		level := func(p, q uint8) uint8 { return uint8(math.Round(geom.Lerp(float64(p), float64(q), share))) }
		p, q := m.Colours[a], m.Colours[b]
		m.Colours = append(m.Colours, color.NRGBA{R: level(p.R, q.R), G: level(p.G, q.G), B: level(p.B, q.B), A: level(p.A, q.A)})
	}
	if len(m.Bindings) > 0 {
		m.Bindings = append(m.Bindings, MixBindings(m.Bindings[a], m.Bindings[b], share))
	}
	return uint32(len(m.Positions) - 1)
}

// MixBindings returns a at t = 0 and b at t = 1, keeping the four strongest joints.
func MixBindings(a, b asset.Binding, t float64) asset.Binding {
	if t <= 0 {
		return a
	}
	if t >= 1 {
		return b
	}
	for i := range a.Weights {
		a.Weights[i] *= float32(1 - t)
	}
	for i, joint := range b.Joints {
		weight, slot := b.Weights[i]*float32(t), 0
		for j := range a.Joints {
			if a.Joints[j] == joint {
				slot, weight = j, weight+a.Weights[j]
				break
			}
			if a.Weights[j] < a.Weights[slot] {
				slot = j
			}
		}
		if weight > a.Weights[slot] {
			a.Joints[slot], a.Weights[slot] = joint, weight
		}
	}
	total := a.Weights[0] + a.Weights[1] + a.Weights[2] + a.Weights[3]
	for i := range a.Weights {
		a.Weights[i] /= total
	}
	return a
}
