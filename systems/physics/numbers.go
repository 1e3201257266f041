package physics

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// maxMagnitude bounds every coordinate, speed and impulse that physics accepts.
const maxMagnitude = 1e9

// inRange reports whether a vector is finite and no longer than maxMagnitude.
func inRange(v geom.Vec3) bool { return v.Dot(v) <= maxMagnitude*maxMagnitude }

// clampAbs returns the value nearest to v that is no further than limit from zero, or zero for NaN.
func clampAbs(v, limit float64) float64 {
	switch {
	case v > limit:
		return limit
	case v < -limit:
		return -limit
	case math.IsNaN(v):
		return 0
	}
	return v
}

var worldAxes = [3]geom.Vec3{{X: 1}, {Y: 1}, {Z: 1}}
