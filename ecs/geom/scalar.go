package geom

import "math"

// Radians converts from the degrees of files and flags.
func Radians(degrees float64) float64 { return degrees * (math.Pi / 180) }

// Degrees converts to the degrees of files and flags.
func Degrees(radians float64) float64 { return radians * (180 / math.Pi) }

// WrapAngle returns the same direction as an angle from -π to π.
func WrapAngle(angle float64) float64 { return math.Remainder(angle, 2*math.Pi) }

// Clamp returns the value nearest to v from low to high.
func Clamp[T ~int | ~int32 | ~float32 | ~float64](v, low, high T) T {
	// For floats this is several times as quick as min and max. NaN passes through either way.
	if v > high {
		v = high
	}
	if v < low {
		return low
	}
	return v
}

// ClampFinite is [Clamp] for a number that may be NaN, for which it returns low.
func ClampFinite(v, low, high float64) float64 {
	if v > low {
		return min(v, high)
	}
	return low
}

// Lerp returns a at t = 0 and b at t = 1.
func Lerp(a, b, t float64) float64 { return a + (b-a)*t }

// Smoothstep eases from 0 at v = from to 1 at v = to. The ends may be in either order.
func Smoothstep(from, to, v float64) float64 {
	if from == to {
		if v < from {
			return 0
		}
		return 1
	}
	t := Clamp((v-from)/(to-from), 0, 1)
	return t * t * (3 - 2*t)
}

// Finite reports whether v is neither NaN nor infinite.
func Finite(v float64) bool { return math.Abs(v) <= math.MaxFloat64 }
