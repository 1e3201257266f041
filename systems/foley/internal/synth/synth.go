// Package synth makes sounds from numbers: struck and rubbed bodies, throats, guns, water and weather.
//
// A constructor does all the choosing and allocating, and returns a [Source]. From then on the
// source belongs to the audio thread, where it neither allocates nor waits.
package synth

import (
	"math"
	"sync/atomic"
)

const (
	// Rate is the number of frames in a second.
	Rate = 48000
	// stride is the number of frames between updates of envelopes and filters. Values ramp in between.
	stride = 32
	// topPitch is the highest frequency, in hertz, that a filter or a resonance is tuned to.
	topPitch = 16000
	// sixtyDecibels is the natural logarithm of that ratio. Every decay time here is the time to fall so far.
	sixtyDecibels = 6.9078
	// inaudible is an amplitude that 16 bits cannot hold.
	inaudible = 1e-5
)

// Source is one channel of sound.
type Source interface {
	// Add adds the next frames to out, and reports whether there are more.
	Add(out []float32) bool
}

// AtomicFloat is a number that one thread writes while another reads it.
type AtomicFloat struct{ bits atomic.Uint32 }

// Set stores a value.
func (k *AtomicFloat) Set(v float64) { k.bits.Store(math.Float32bits(float32(v))) }

// Get loads the value.
func (k *AtomicFloat) Get() float32 { return math.Float32frombits(k.bits.Load()) }

// Gain turns decibels into a factor of amplitude.
func Gain(decibels float64) float64 { return math.Pow(10, decibels/20) }

// envelope rises, holds and dies away. Its times are in seconds.
type envelope struct{ attack, hold, decay float64 }

func (e envelope) length() float64 { return e.attack + e.hold + e.decay }

func (e envelope) at(t float64) float64 {
	switch {
	case t < e.attack:
		return ease(t / e.attack)
	case t >= e.length():
		return 0
	default:
		return math.Exp(-sixtyDecibels * max(0, t-e.attack-e.hold) / e.decay)
	}
}

func ease(t float64) float64 { return t * t * (3 - 2*t) }

// sine approximates the sine of so many turns, from 0 to 1, with overtones some 60 dB down.
func sine(turns float32) float32 {
	x := 1 - 2*turns
	y := 4 * x * (1 - abs(x))
	return y * (0.775 + 0.225*abs(y))
}

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

func seconds(frames int) float64 { return float64(frames) / Rate }

// slowed plays a source at half speed, an octave down. A sound without much treble costs half as much
// if it is made twice as high and fast, and then slowed.
type slowed struct {
	source  Source
	made    [5 * stride / 2]float32
	doubled [5 * stride]float32
	left    []float32
	last    float32
	ended   bool
}

// Add implements [Source].
func (s *slowed) Add(out []float32) bool {
	for len(out) > 0 && (len(s.left) > 0 || !s.ended) {
		if len(s.left) == 0 {
			clear(s.made[:])
			s.ended, s.left = !s.source.Add(s.made[:]), s.doubled[:]
			last := s.last
			for i, v := range &s.made {
				s.doubled[2*i], s.doubled[2*i+1], last = (last+v)/2, v, v
			}
			s.last = last
		}
		count := min(len(out), len(s.left))
		whole := count &^ (lanes - 1)
		AddRamp(out[:whole], s.left, 1, 1)
		for i := whole; i < count; i++ {
			out[i] += s.left[i]
		}
		out, s.left = out[count:], s.left[count:]
	}
	return len(s.left) > 0 || !s.ended
}
