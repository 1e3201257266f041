package extract

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// samples returns points spread through a box.
func samples(box geom.Box) (points []geom.Vec3) {
	steps := [...]float64{-0.9, 0, 0.9}
	for i := range 27 {
		local := geom.V3(steps[i%3]*box.Half.X, steps[i/3%3]*box.Half.Y, steps[i/9]*box.Half.Z)
		points = append(points, box.Centre.Add(box.Rotation.Rotate(local)))
	}
	return points
}

func (t *thing) encloses(points []geom.Vec3) bool {
	inside := 0
	for _, p := range points {
		if t.reach.Contains(p) {
			inside++
		}
	}
	return float64(inside) >= enclosed*float64(len(points))
}

// distanceTo returns how far a point is from what is drawn of a thing.
func (t *thing) distanceTo(point geom.Vec3) float64 {
	mesh, local, least := ecs.ModelOf(t.Prefab).Details[0].Mesh, t.Transform.Unapply(point), math.Inf(1)
	for _, part := range mesh.Parts {
		for _, c := range part.Triangles {
			least = min(least, distanceToTriangle(local, [...]geom.Vec3{mesh.Positions[c[0]].F64(), mesh.Positions[c[1]].F64(), mesh.Positions[c[2]].F64()}))
		}
	}
	return least * t.Transform.Scale
}

func distanceToTriangle(p geom.Vec3, corners [3]geom.Vec3) float64 {
	normal, toEdge := corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[0])).Normalize(), math.Inf(1)
	over := normal != geom.Vec3{}
	for i, from := range corners {
		edge, away := corners[(i+1)%3].Sub(from), p.Sub(from)
		over = over && edge.Cross(away).Dot(normal) >= 0
		toEdge = min(toEdge, away.Dist(edge.Scale(geom.Clamp(away.Dot(edge)/max(edge.Dot(edge), math.SmallestNonzeroFloat64), 0, 1))))
	}
	if over {
		return math.Abs(p.Sub(corners[0]).Dot(normal))
	}
	return toEdge
}
