package skylight

import (
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/mesh"
)

// runLength is the triangles that share a box in a large solid, which may have many rooms.
const runLength, largeSolid = 64, 2048

// Solid is a fixed model that keeps light out.
type Solid struct {
	Mesh      *mesh.Mesh
	Transform geom.Transform
	Bounds    geom.Bounds
	// Absent says that it has gone, for now.
	Absent bool

	// runs has the box of each run of its opaque triangles, if it is large.
	runs []geom.Bounds
}

// eachTriangle visits, as they are placed by a transform, at least those opaque triangles that touch a box of the world.
func (s *Solid) eachTriangle(at geom.Transform, box *geom.Bounds, visit func(a, b, c geom.Vec3, twoSided bool)) {
	axes, count := at.Rotation.Mat3().Scale(at.Scale), 0
	corner := func(i uint32) geom.Vec3 { return axes.Apply(mesh.Position(s.Mesh.Blocks, i).F64()).Add(at.Position) }
	for i := range s.Mesh.Parts {
		part := &s.Mesh.Parts[i]
		for k := 0; k < len(part.Triangles) && part.Opaque(); {
			end := min(k+runLength-count%runLength, len(part.Triangles))
			if len(s.runs) == 0 || s.runs[count/runLength].Overlaps(*box) {
				for _, t := range part.Triangles[k:end] {
					visit(corner(t[0]), corner(t[1]), corner(t[2]), part.TwoSided)
				}
			}
			k, count = end, count+end-k
		}
	}
}

func (s *Solid) measureRuns() {
	if s.Mesh.Triangles < largeSolid {
		return
	}
	var runs []geom.Bounds
	count := 0
	s.eachTriangle(s.Transform, &s.Bounds, func(a, b, c geom.Vec3, _ bool) {
		if count%runLength == 0 {
			runs = append(runs, geom.NoBounds())
		}
		runs[count/runLength] = runs[count/runLength].Include(a).Include(b).Include(c)
		count++
	})
	s.runs = runs
}

// isBoulder reports whether a solid stands in the ground with nearly all its faces turned away from its middle.
// Such a thing has no hollow, and its underside is no ceiling.
func (s *Solid) isBoulder(terrain *asset.Terrain) bool {
	const hollowShare = 0.03 // of its area
	middle := s.Bounds.Centre()
	if height, found := terrain.Height(middle.XY()); !found || s.Bounds.Min.Z > height+headroom || s.Bounds.Max.Z < height {
		return false
	}
	var hollow, whole float64
	s.eachTriangle(s.Transform, &s.Bounds, func(a, b, c geom.Vec3, twoSided bool) {
		normal := b.Sub(a).Cross(c.Sub(a))
		whole += normal.Len()
		if twoSided || normal.Dot(a.Sub(middle)) <= 0 {
			hollow += normal.Len()
		}
	})
	return hollow <= hollowShare*whole
}
