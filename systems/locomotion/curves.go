package locomotion

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/internal/steering"
)

// spring is a value with inertia.
type spring struct {
	X float64 `cbor:"X"`
	V float64 `cbor:"V"`
}

// follow pulls the spring towards a target for one tick. Its rate is in radians a second, and at
// a damping of 1 it just fails to overshoot. The step is implicit, so no rate makes it unstable.
func (s *spring) follow(target, rate, damping float64) {
	k := rate * rate * dt
	s.V = (s.V + k*(target-s.X)) / (1 + 2*damping*rate*dt + k*dt)
	s.X += s.V * dt
}

// saturate clamps a number from outside to the range 0 to 1, taking NaN for 0.
func saturate(v float64) float64 { return geom.ClampFinite(v, 0, 1) }

// envelope is a curve that rises from 0 at start to 1 at full, holds until release, and is 0 again at end.
type envelope struct{ start, full, release, end float64 }

func (e *envelope) at(t float64) float64 {
	return steering.Pulse(t, e.start, e.full, e.release, e.end)
}

// fraction returns the part of v after the point, from 0 to 1.
func fraction(v float64) float64 { return v - math.Floor(v) }

// wrap is [geom.WrapAngle], with a short cut for the usual case.
func wrap(angle float64) float64 {
	if -math.Pi <= angle && angle <= math.Pi {
		return angle
	}
	return geom.WrapAngle(angle)
}

// hashNoise returns a number from -1 to 1 that is fixed by its arguments. It gives each animal its
// own timing without drawing on the world's random numbers, which would change with every animal added.
func hashNoise(a, b uint64) float64 {
	h := (a*0x9e3779b97f4a7c15 ^ b) * 0xbf58476d1ce4e5b9
	h = (h ^ h>>29) * 0x94d049bb133111eb
	return float64(int64(h^h>>32)) / math.MaxInt64
}
