package props

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// hide is one animal's skin as it is posed, in the model's space.
type hide struct {
	of    ecs.ID
	mesh  *asset.Mesh
	posed []geom.Vec3
}

func (h *hide) pose(id ecs.ID, model *asset.Model, pose []geom.Transform) {
	h.of, h.mesh, h.posed = id, model.Details[0].Mesh, h.posed[:0]
	for i, p := range h.mesh.Positions {
		h.posed = append(h.posed, h.mesh.Bindings[i].Skin(p.F64(), model.Joints, pose))
	}
}

// find returns the point of the skin, and its normal, in the bind pose. It is where a line enters the skin nearest to a point
// on it. A hit box is not the skin, so the line may miss: then it is the middle of the nearest triangle that faces it.
func (h *hide) find(point, direction geom.Vec3) (spot, normal geom.Vec3, found bool) {
	// A miss counts for missWeight times its distance from the line, and a depth for depthWeight times that along it.
	const missWeight, depthWeight = 4, 0.5
	least := math.Inf(1)
	for _, part := range h.mesh.Parts {
		for _, t := range part.Triangles {
			a, ab, ac := h.posed[t[0]], h.posed[t[1]].Sub(h.posed[t[0]]), h.posed[t[2]].Sub(h.posed[t[0]])
			face, from := ab.Cross(ac), point.Sub(a)
			facing := -face.Dot(direction)
			if facing <= 0 && direction != (geom.Vec3{}) {
				continue
			}
			u, v := from.Cross(ac).Dot(direction)/-facing, ab.Cross(from).Dot(direction)/-facing
			if !(u >= 0 && v >= 0 && u+v <= 1) {
				u, v = 1.0/3, 1.0/3
			}
			offset := a.AddScaled(ab, u).AddScaled(ac, v).Sub(point)
			depth := offset.Dot(direction)
			if score := missWeight*offset.AddScaled(direction, -depth).Len() + depthWeight*math.Abs(depth); score < least {
				least, found = score, true
				spot, normal = blend(h.mesh.Positions, t, u, v), faceNormal(h.mesh, t)
			}
		}
	}
	return spot, normal, found
}

// blend returns a value at a point of a triangle: u of the way from its first corner to its second, and v to its third.
func blend(values []geom.Vec3f, t asset.Triangle, u, v float64) geom.Vec3 {
	return values[t[0]].F64().Scale(1-u-v).AddScaled(values[t[1]].F64(), u).AddScaled(values[t[2]].F64(), v)
}

func faceNormal(mesh *asset.Mesh, t asset.Triangle) geom.Vec3 {
	a := mesh.Positions[t[0]].F64()
	return mesh.Positions[t[1]].F64().Sub(a).Cross(mesh.Positions[t[2]].F64().Sub(a)).Normalize()
}
