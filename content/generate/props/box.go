// Package props generates the lifeless things of a level: boxes, crates, rocks and logs.
package props

import (
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// face is a side of a cuboid: its centre, then half of it to the right and half of it upwards.
type face struct{ centre, right, up geom.Vec3 }

func faces(half geom.Vec3) [6]face {
	x, y, z := geom.Vec3{X: half.X}, geom.Vec3{Y: half.Y}, geom.Vec3{Z: half.Z}
	return [6]face{{x, y, z}, {x.Neg(), y.Neg(), z}, {y, x.Neg(), z}, {y.Neg(), x, z}, {z, x, y}, {z.Neg(), x.Neg(), y}}
}

// AddBox adds a cuboid to a mesh. Its texture repeats every so many metres, with the grain along
// the longer side of each face; at zero it is stretched once over each face.
func AddBox(m *asset.Mesh, surface *asset.Surface, box geom.Box, repeat float64) {
	if len(m.Parts) == 0 || m.Parts[len(m.Parts)-1].Surface != surface {
		m.Parts = append(m.Parts, asset.Part{Surface: surface})
	}
	part := &m.Parts[len(m.Parts)-1]
	for _, face := range faces(box.Half) {
		centre, right, up := face.centre, face.right, face.up
		width, height := 1.0, 1.0
		if repeat > 0 {
			if centre.Z != 0 && up.Len() > right.Len() {
				right, up = up, right.Neg()
			}
			width, height = 2*right.Len()/repeat, 2*up.Len()/repeat
		}
		first := uint32(len(m.Positions))
		for _, corner := range [4]geom.Vec2{{X: -1, Y: -1}, {X: 1, Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}} {
			at := centre.AddScaled(right, corner.X).AddScaled(up, corner.Y)
			m.Positions = append(m.Positions, box.Centre.Add(box.Rotation.Rotate(at)).F32())
			m.Normals = append(m.Normals, box.Rotation.Rotate(centre.Normalize()).F32())
			m.UVs = append(m.UVs, asset.UV{U: float32(width * (1 + corner.X) / 2), V: float32(height * (1 - corner.Y) / 2)})
		}
		part.Triangles = append(part.Triangles, asset.Triangle{first, first + 1, first + 2}, asset.Triangle{first, first + 2, first + 3})
	}
}
