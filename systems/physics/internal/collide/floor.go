package collide

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// Top returns the point of a box's upper surface that is straight above or below p, and the normal there.
func (b *Box) Top(p geom.Vec2) (Impact, bool) {
	reach := b.Extent(geom.Vec3{Z: 1}) + 1
	down := Ray(p.At(b.Centre.Z+reach), p.At(b.Centre.Z-reach))
	return down.AgainstBox(b)
}

// Rim returns the point on the edge of a box's most level upper face that is nearest to p in plan.
func (b *Box) Rim(p geom.Vec2) (point, normal geom.Vec3) {
	var top patch
	solid := convex{Box: b, kind: cuboid}
	if b.form != nil && !b.IsMesh() {
		solid = convexOf(b)
	}
	solid.feature(&top, geom.Vec3{Z: 1})
	least := math.Inf(1)
	for i, from := range top.points[:top.count] {
		to := top.points[(i+1)%top.count]
		on := from.Lerp(to, along(from.XY(), to.XY(), p))
		if distance := on.XY().Dist(p); distance < least {
			point, least = on, distance
		}
	}
	return point, top.normal
}
