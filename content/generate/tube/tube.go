// Package tube makes the meshes of trunks, branches and logs.
package tube

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// Ring is a cross-section of a tube.
type Ring struct {
	Centre geom.Vec3
	Radius float64
	Lobes  float64 // depth of the flutes round it, as a share of the radius
}

// Add adds the vertices of a tube through two or more rings to a mesh, and returns its triangles.
// The texture goes round a whole number of times, and repeats about every so many metres.
func Add(m *asset.Mesh, rings []Ring, sides int, repeat float64) []asset.Triangle {
	var triangles []asset.Triangle
	turns := max(1, math.Round(2*math.Pi*rings[len(rings)/3].Radius/repeat))
	right, along := rings[1].Centre.Sub(rings[0].Centre).Normalize().Perpendicular(), 0.0
	for i, ring := range rings {
		before, after := rings[max(i-1, 0)], rings[min(i+1, len(rings)-1)]
		axis := after.Centre.Sub(before.Centre).Normalize()
		right = right.AddScaled(axis, -right.Dot(axis)).Normalize()
		along += ring.Centre.Dist(before.Centre)
		for side := range sides + 1 {
			share := float64(side) / float64(sides)
			angle := 2 * math.Pi * share
			out := right.Scale(math.Cos(angle)).AddScaled(axis.Cross(right), math.Sin(angle))
			radius := ring.Radius * (1 + ring.Lobes*(0.6*math.Cos(5*angle)+0.4*math.Sin(3*angle)))
			here := uint32(len(m.Positions))
			m.Positions = append(m.Positions, ring.Centre.AddScaled(out, radius).F32())
			m.Normals = append(m.Normals, out.F32())
			m.UVs = append(m.UVs, asset.UV{U: float32(share * turns), V: float32(-along / repeat)})
			if below := here - uint32(sides+1); i > 0 && side > 0 {
				triangles = append(triangles, asset.Triangle{below - 1, below, here}, asset.Triangle{below - 1, here, here - 1})
			}
		}
	}
	return triangles
}
