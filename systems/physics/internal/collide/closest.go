package collide

import (
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// ClosestOnTerrain returns the point of one triangle of the terrain that is nearest to p, and the triangle's upward normal.
func ClosestOnTerrain(ground *asset.Terrain, triangle int, p geom.Vec3) (point, normal geom.Vec3) {
	a, b, c := ground.Corners(triangle)
	return closestOnTriangle([3]geom.Vec3{a, b, c}, p), UpNormal(a, b, c)
}
