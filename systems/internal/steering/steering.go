// Package steering holds the arithmetic that walking, flying and swimming share.
package steering

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// Towards returns v moved to target, but by no more than step.
func Towards(v, target, step float64) float64 { return v + Limit(target-v, step) }

// Smoothing returns how much of a gap to close in one tick, so as to close most of it in the given seconds.
func Smoothing(seconds float64) float64 { return ecs.TickSeconds / (ecs.TickSeconds + seconds) }

// Ease moves v towards a target for one tick, most of the way in the given seconds.
func Ease(v *float64, target, seconds float64) { *v += (target - *v) * Smoothing(seconds) }

// Wave returns the sine of a phase that is counted in cycles.
func Wave(cycles float64) float64 { return math.Sin(2 * math.Pi * (cycles - math.Floor(cycles))) }

// Limit clamps v to either side of zero.
func Limit(v, bound float64) float64 { return geom.Clamp(v, -bound, bound) }

// Positive keeps a number of a build above zero, where a program has set it out of range.
func Positive(v float64) float64 {
	const floor, ceiling = 1e-3, 1e9
	return geom.ClampFinite(v, floor, ceiling)
}

// Usable reports whether a point is set, and to somewhere that arithmetic can cope with.
func Usable(p ecs.OptionalPoint) bool {
	const farthest = 1e9 // metres
	return p.Set && p.At.Len() < farthest
}

// Pulse rises from 0 at start to 1 at full, holds until release, and is 0 again at end.
func Pulse(t, start, full, release, end float64) float64 {
	return geom.Smoothstep(start, full, t) * geom.Smoothstep(end, release, t)
}
