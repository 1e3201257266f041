package synth

import "math"

// The inner loops each have a portable version here, and on amd64 a twin in AVX that gives the very same values.

// lanes is the number of values that the vector code takes at a time.
const lanes = 8

// AddRamp adds in to out, times a gain that moves evenly from one value to another. The length must be a multiple of 8.
func AddRamp(out, in []float32, from, to float32) {
	if from == 0 && to == 0 || len(out) == 0 {
		return
	}
	slope := (to - from) / float32(len(out))
	gains := [lanes]float32{from + slope, from + 2*slope, from + 3*slope, from + 4*slope, from + 5*slope, from + 6*slope, from + 7*slope, from + 8*slope}
	addRamp(out, in[:len(out)], &gains, lanes*slope)
}

func addRampPortably(out, in []float32, gains *[lanes]float32, step float32) {
	now := *gains
	for i := range out {
		out[i] += float32(now[i%lanes] * in[i])
		now[i%lanes] += step
	}
}

// Peak returns the largest magnitude. It is not finite if any value is not. The length must be a multiple of 8.
func Peak(values []float32) float32 { return math.Float32frombits(peak(values)) }

func peakPortably(values []float32) (most uint32) {
	for _, v := range values {
		most = max(most, math.Float32bits(abs(v))) // positive floats sort as their bits do
	}
	return most
}

// tone is a stretch of sine wave whose gain moves evenly. Its phase is in turns, and with its gain is as it was just
// before the first frame. Overtone is the share of the second harmonic.
type tone struct{ phase, advance, gain, slope, overtone float32 }

// addPortably adds the tone to out, from the given frame on.
func (t *tone) addPortably(out []float32, first int) {
	for i := first; i < len(out); i++ {
		frames := float32(i + 1)
		v := sine(turned(t.phase + float32(t.advance*frames)))
		harmonic := float32(v*v) - 0.5
		out[i] += float32((t.gain + float32(t.slope*frames)) * (v + float32(2*t.overtone*harmonic)))
	}
}

// turned returns what is left of a positive phase after its whole turns.
func turned(phase float32) float32 { return phase - float32(int32(phase)) }

// resamplePortably adds to out values from between those of in. Places have fractionBits bits of fraction.
func resamplePortably(out, in []float32, kernels *[phases][taps]float32, at, step uint64) {
	for i := range out {
		near, k := in[at>>fractionBits:][:taps], &kernels[at>>(fractionBits-phaseBits)%phases]
		quarter := func(j int) float32 { return float32(k[j]*near[j]) + float32(k[j+4]*near[j+4]) }
		out[i] += (quarter(0) + quarter(2)) + (quarter(1) + quarter(3))
		at += step
	}
}
