package collide

import "github.com/cycad-engine/cycad/ecs/geom"

// Faces returns the corners of each side of a hull, in the space of the points that it was made from.
func (f *Form) Faces() [][]geom.Vec3 {
	faces := make([][]geom.Vec3, len(f.polytope.sides))
	for i, side := range f.polytope.sides {
		for _, corner := range side.corners {
			faces[i] = append(faces[i], f.polytope.vertices[corner].Add(f.Frame.Centre))
		}
	}
	return faces
}
