package foley_test

import (
	"math"
	"math/bits"
	"math/cmplx"
	"slices"

	"github.com/cycad-engine/cycad/formats/audio/spectrum"
	"github.com/cycad-engine/cycad/systems/foley"
)

func energy(values []float32) (sum float64) {
	for _, v := range values {
		sum += float64(v) * float64(v)
	}
	return sum
}

// level returns the root mean square, in decibels from full scale.
func level(values []float32) float64 {
	return 10 * math.Log10(energy(values)/float64(len(values))+1e-30)
}

func peak(values []float32) float64 { return float64(max(slices.Max(values), -slices.Min(values))) }

// transformed returns the transform of values, padded to a size.
func transformed(values []float32, size int) []complex128 {
	out := make([]complex128, size)
	for i, v := range values {
		out[i] = complex(float64(v), 0)
	}
	spectrum.Transform(out)
	return out
}

func powerOfTwo(atLeast int) int { return 1 << bits.Len(uint(atLeast-1)) }

// thirds returns the energy in each third of an octave from 40 Hz, and the mean pitch of it all on a scale of octaves.
func thirds(values []float32) (bands [27]float64, centre float64) {
	bins := transformed(values, powerOfTwo(len(values)))
	var total, moment float64
	for i, bin := range bins[:len(bins)/2] {
		if octaves := math.Log2(float64(i) * foley.Rate / float64(len(bins)) / 40); octaves >= 0 && octaves < 9 {
			power := real(bin)*real(bin) + imag(bin)*imag(bin)
			bands[int(3*octaves)] += power
			total, moment = total+power, moment+power*octaves
		}
	}
	return bands, 40 * math.Exp2(moment/total)
}

func pitch(values []float32) float64 {
	_, centre := thirds(body(values, 1e-3))
	return centre
}

// body returns the start of a sound, up to where only the given share of its energy is left.
func body(values []float32, left float64) []float32 {
	total, tail := energy(values), 0.0
	for i := len(values) - 1; i > 0; i-- {
		tail += float64(values[i]) * float64(values[i])
		if tail > left*total {
			return values[:i+1]
		}
	}
	return values
}

// decay returns the seconds in which a sound gives up all but a thousandth of its energy.
func decay(values []float32) float64 { return float64(len(body(values, 1e-3))) / foley.Rate }

// likeness returns the highest normalised correlation, of either sign, between any two sounds at any lag, or a bound on it.
// No lag can do better than the overlap of the two amplitude spectra, so a pair whose overlap is below floor needs no search.
func likeness(takes [][]float32, floor float64) (highest float64) {
	longest := len(slices.MaxFunc(takes, func(a, b []float32) int { return len(a) - len(b) }))
	size := powerOfTwo(2 * longest)
	spectra, amplitudes := make([][]complex128, len(takes)), make([][]float64, len(takes))
	for i, take := range takes {
		spectra[i] = transformed(take, size)
		scale := complex(1/math.Sqrt(energy(take)*float64(size)), 0)
		for k := range spectra[i] {
			spectra[i][k] *= scale
		}
		for _, bin := range spectra[i][:size/2+1] {
			amplitudes[i] = append(amplitudes[i], cmplx.Abs(bin))
		}
	}
	lags := make([]complex128, size)
	for i := range takes {
		for j := range i {
			overlap := 0.0
			for k, a := range amplitudes[i] {
				overlap += 2 * a * amplitudes[j][k]
			}
			if overlap < floor {
				highest = max(highest, overlap)
				continue
			}
			for k := range lags {
				lags[k] = spectra[i][k] * cmplx.Conj(spectra[j][k])
			}
			spectrum.Transform(lags)
			for _, lag := range lags {
				highest = max(highest, math.Abs(real(lag)))
			}
		}
	}
	return highest
}

// click returns the largest 64th difference, scaled so that a bare step gives its own height.
// That is deaf below some 18 kHz. Above, no sound is made, and only a break in the wave has anything to show.
func click(values []float32) float64 {
	step := make([]float32, 256)
	for i := range len(step) / 2 {
		step[i] = 1
	}
	sharpest := func(values []float32) float64 {
		for range 64 {
			for i := range len(values) - 1 {
				values[i] = (values[i] - values[i+1]) / 2
			}
			values = values[:len(values)-1]
		}
		return peak(values)
	}
	return sharpest(slices.Clone(values)) / sharpest(step)
}
