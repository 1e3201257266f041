// Package synth makes sounds from numbers: struck and rubbed bodies, throats, guns, water and weather.
//
// A constructor does all the choosing and allocating, and returns a [Source]. From then on the
// source belongs to the audio thread, where it neither allocates nor waits.
package synth

import (
	"math"
	"math/rand/v2"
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

// RNG is the random number generator that makes each sound differ from the last.
type RNG struct{ *rand.Rand }

// NewRNG returns a generator whose sequence is fixed by its seeds.
func NewRNG(seed, stream uint64) RNG { return RNG{rand.New(rand.NewPCG(seed, stream))} }

// Between returns a number from low to high.
func (d RNG) Between(low, high float64) float64 { return low + (high-low)*d.Float64() }

// Vary returns v, larger or smaller by up to about the given share.
func (d RNG) Vary(v, share float64) float64 { return v * math.Exp(d.Between(-share, share)) }

func (d RNG) noise() noise { return noise(d.Uint32()) }

// noise is a generator of white noise, from -1 to 1, that is cheap enough for every frame.
type noise uint32

func (n *noise) next() (value float32) {
	*n, value = n.after()
	return value
}

// after is next for a loop that keeps the generator in a register.
func (n noise) after() (noise, float32) {
	n = n*1664525 + 1013904223
	return n, float32(int32(n)) * (1.0 / (1 << 31))
}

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

// wander is a value from -1 to 1 that drifts smoothly between random points.
type wander struct{ from, to, along float64 }

// step moves on by a share of the way from one point to the next.
func (w *wander) step(n *noise, share float64) float64 {
	w.along += share
	if w.along >= 1 {
		w.from, w.to, w.along = w.to, float64(n.next()), 0
	}
	return w.from + (w.to-w.from)*ease(w.along)
}

// Score plays sources together, each from its own moment.
type Score struct{ parts []part }

type part struct {
	source Source
	wait   int // frames
}

// At adds a source that begins after so many seconds, and returns the score.
func (s *Score) At(delay float64, source Source) *Score {
	s.parts = append(s.parts, part{source, int(max(0, delay) * Rate)})
	return s
}

// Add implements [Source].
func (s *Score) Add(out []float32) bool {
	kept := s.parts[:0]
	for _, p := range s.parts {
		skip := min(p.wait, len(out))
		p.wait -= skip
		if skip == len(out) || p.source.Add(out[skip:]) {
			kept = append(kept, p)
		}
	}
	s.parts = kept
	return len(kept) > 0
}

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
