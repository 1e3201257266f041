// Package spectrum finds the frequencies in a sound, and draws them.
package spectrum

import (
	"math"
	"math/bits"
	"math/cmplx"
)

// Transform replaces values, whose number must be a power of two, by their discrete Fourier transform.
func Transform(values []complex128) {
	shift := bits.LeadingZeros(uint(len(values))) + 1
	for i := range values {
		if j := int(bits.Reverse(uint(i)) >> shift); i < j {
			values[i], values[j] = values[j], values[i]
		}
	}
	for half := 1; half < len(values); half *= 2 {
		turn := cmplx.Rect(1, -math.Pi/float64(half))
		for start := 0; start < len(values); start += 2 * half {
			low, high, twiddle := values[start:start+half], values[start+half:start+2*half], complex(1, 0)
			for i := range low {
				odd := high[i] * twiddle
				low[i], high[i], twiddle = low[i]+odd, low[i]-odd, twiddle*turn
			}
		}
	}
}

// Power returns the power at size/2 frequencies, evenly from zero to half the rate, in a window of size values
// about the middle one. The size must be a power of two. A sine of amplitude 1 gives 1.
func Power(values []float32, middle, size int) []float64 {
	window := make([]complex128, size)
	for i := range window {
		if at := middle - size/2 + i; at >= 0 && at < len(values) {
			hann := 1 - math.Cos(2*math.Pi*float64(i)/float64(size))
			window[i] = complex(2*hann*float64(values[at])/float64(size), 0)
		}
	}
	Transform(window)
	power := make([]float64, size/2)
	for i := range power {
		power[i] = real(window[i])*real(window[i]) + imag(window[i])*imag(window[i])
	}
	return power
}
