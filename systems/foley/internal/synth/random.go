package synth

import (
	"math"
	"math/rand/v2"
)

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
