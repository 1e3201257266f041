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

// resamplePortably adds to out values from between those of in. Places have fractionBits bits of fraction.
func resamplePortably(out, in []float32, kernels *[phases][taps]float32, at, step uint64) {
	for i := range out {
		near, k := in[at>>fractionBits:][:taps], &kernels[at>>(fractionBits-phaseBits)%phases]
		quarter := func(j int) float32 { return float32(k[j]*near[j]) + float32(k[j+4]*near[j+4]) }
		out[i] += (quarter(0) + quarter(2)) + (quarter(1) + quarter(3))
		at += step
	}
}
