package propulsion

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

var right, ahead, up = geom.Vec3{X: 1}, geom.Vec3{Y: 1}, geom.Vec3{Z: 1}

// stagger gives each animal its own number from 0 to 1, so that a flock is out of step.
func stagger(id ecs.ID) float64 { return math.Mod(float64(id)*math.Phi, 1) }

// mirrored returns the same turn on the other side of the body.
func mirrored(q geom.Quat) geom.Quat { return geom.Quat{X: q.X, Y: -q.Y, Z: -q.Z, W: q.W} }

// rings visits a place, and then circles of places about it, each a step further out, until visit returns true.
func rings(centre geom.Vec2, step float64, count int, first float64, visit func(geom.Vec2) bool) bool {
	const spokes = 12
	if visit(centre) {
		return true
	}
	for ring := 1; ring <= count; ring++ {
		for i := range spokes {
			// The spokes are taken from the first heading outwards, to each side in turn.
			turn := float64((i+1)/2*(1-2*(i%2))) * 2 * math.Pi / spokes
			if visit(centre.Add(geom.Facing(first + turn).Scale(step * float64(ring)))) {
				return true
			}
		}
	}
	return false
}
