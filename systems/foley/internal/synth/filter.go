package synth

import (
	"math"
)

// filter is a two-pole filter. Its state is at the level of its low-pass output, so it can be retuned as it runs.
type filter struct {
	input, c1, c2, band float32
	state               filterState
}

// filterState is apart from its filter so that a loop can keep it in registers.
type filterState struct{ w1, w2 float32 }

func (f *filter) tune(hertz, q float64) {
	g := math.Tan(math.Pi * max(20, min(hertz, topPitch)) / Rate)
	a := 1 / (1 + g*(g+1/q))
	f.input, f.c1, f.c2, f.band = float32(a*g*g), float32(2*a*(1-g*g)), float32(a*(1+g*(g-1/q))), float32(1/g)
}

// step returns the next state, the band-pass output, whose peak gain is q, and the low-pass output.
func (f *filter) step(s filterState, x float32) (next filterState, band, low float32) {
	w := f.input*x - f.c2*s.w2 + f.c1*s.w1
	return filterState{w, s.w1}, f.band * (w - s.w2), w + s.w1 + (s.w1 + s.w2)
}

// flat is the q of a low-pass filter without a peak.
const flat = math.Sqrt2 / 2

// bandGain returns the factor that gives band-passed noise a mean square of 1.
func bandGain(hertz, q float64) float64 {
	return math.Sqrt(3 * Rate / (math.Pi * max(20, min(hertz, topPitch)) * q))
}
