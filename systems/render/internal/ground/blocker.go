package ground

import (
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/atlas"
	"github.com/cycad-engine/cycad/systems/render/internal/mesh"
)

// runLength is the most triangles in a run, and runs in a group.
const runLength = 16

// blocker is the solid triangles of a mesh, in groups of runs with a box round each, so that a ray
// tries few of those of a cave. It relies on neighbours in a mesh's order lying near each other.
type blocker struct {
	mesh   *mesh.Mesh
	runs   []run
	groups []geom.Bounds
}

type run struct {
	bounds    geom.Bounds
	triangles []asset.Triangle
}

func newBlocker(m *mesh.Mesh) *blocker {
	b := &blocker{mesh: m}
	for i := range m.Parts {
		if m.Parts[i].Pictures[0].Use != atlas.Opaque {
			continue
		}
		for triangles := range slices.Chunk(m.Parts[i].Triangles, runLength) {
			bounds := geom.NoBounds()
			for _, t := range triangles {
				bounds = bounds.Include(b.corner(t[0])).Include(b.corner(t[1])).Include(b.corner(t[2]))
			}
			if len(b.runs)%runLength == 0 {
				b.groups = append(b.groups, bounds)
			}
			b.runs, b.groups[len(b.groups)-1] = append(b.runs, run{bounds, triangles}), b.groups[len(b.groups)-1].Union(bounds)
		}
	}
	return b
}

func (b *blocker) corner(vertex uint32) geom.Vec3 { return mesh.Position(b.mesh.Blocks, vertex).F64() }

// stops reports whether a ray meets any triangle.
func (b *blocker) stops(from, along geom.Vec3) bool {
	for group := range b.groups {
		if misses(&b.groups[group], from, along) {
			continue
		}
		for i := group * runLength; i < min((group+1)*runLength, len(b.runs)); i++ {
			if r := &b.runs[i]; !misses(&r.bounds, from, along) && b.meets(r.triangles, from, along) {
				return true
			}
		}
	}
	return false
}

// misses reports whether a box is wholly behind a ray, or to one side of its line.
func misses(box *geom.Bounds, from, along geom.Vec3) bool {
	const rounding = 1e-6
	to, half, reach := box.Centre().Sub(from), box.Size().Scale(0.5), along.Abs()
	aside := to.Cross(along).Abs()
	return to.Dot(along)+half.Dot(reach) < -rounding || aside.X > half.Y*reach.Z+half.Z*reach.Y+rounding ||
		aside.Y > half.X*reach.Z+half.Z*reach.X+rounding || aside.Z > half.X*reach.Y+half.Y*reach.X+rounding
}

func (b *blocker) meets(triangles []asset.Triangle, from, along geom.Vec3) bool {
	for _, t := range triangles {
		p, q, r := b.corner(t[0]).Sub(from), b.corner(t[1]).Sub(from), b.corner(t[2]).Sub(from)
		// The ray is inside when it lies on the triangle's own side of all three edges' planes.
		pq := p.Cross(q)
		if side := pq.Dot(r); side*pq.Dot(along) > 0 && side*q.Cross(r).Dot(along) > 0 && side*r.Cross(p).Dot(along) > 0 {
			return true
		}
	}
	return false
}
