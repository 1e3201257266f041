package physics

import (
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/systems/physics/internal/collide"
)

// HullMesh returns the convex hull that a mesh collides as, for tools. Of a mesh that has none, it returns the mesh.
func HullMesh(mesh *asset.Mesh) *asset.Mesh {
	form := collide.NewHull(mesh.Positions)
	if form == nil {
		return mesh
	}
	hull := &asset.Mesh{Parts: []asset.Part{{}}}
	for _, face := range form.Faces() {
		first := uint32(len(hull.Positions))
		for i, corner := range face {
			hull.Positions = append(hull.Positions, corner.F32())
			if last := first + uint32(i); i > 1 {
				hull.Parts[0].Triangles = append(hull.Parts[0].Triangles, asset.Triangle{first, last - 1, last})
			}
		}
	}
	return hull
}
