package synth

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// Motion is a way for one body to move on another.
type Motion uint8

// The motions.
const (
	Sliding Motion = iota
	Rolling
	Creaking // sticking and slipping, as in a hinge
)

// frictionStride is the number of frames between updates of a contact.
const frictionStride = 5 * stride

// Friction is the lasting sound of a contact. It goes on until it is stopped.
type Friction struct {
	level, speed AtomicFloat

	motion       Motion
	resonators   resonators
	pitch, grain float64
	// hiss is the level of the rubbing itself, beside that of the resonances.
	hiss float32
	// slips is the number of them in a second, at a speed of 1.
	slips float64

	noise        noise
	grains       grains
	band         filter
	drift        wander
	gain         float32
	smoothed     float64 // speed
	phase, shock float32
	drive        [frictionStride]float32
}

// FrictionLevel returns the amplitude of a contact under a load in newtons, at a speed in metres a second.
func FrictionLevel(a, b Body, load, speed float64) float64 {
	const level, loudest = 0.016, 0.3
	return min(loudest, level*math.Pow(load, 0.3)*math.Pow(speed, 0.6)*(a.Roughness+b.Roughness)/2)
}

// NewFriction returns the sound of a moving on b. It is silent until it is driven.
func NewFriction(d RNG, motion Motion, a, b Body) *Friction {
	const longestRing = 0.35 // seconds: the contact damps the body
	f := &Friction{
		motion: motion, noise: d.noise(), slips: d.Vary(150, 0.5),
		pitch: d.Vary(math.Sqrt(a.NoisePitch*b.NoisePitch), 0.15), grain: max(0.45, a.Grain, b.Grain),
		hiss: float32(0.25 + 0.4*max(a.Noise, b.Noise)),
	}
	switch motion {
	case Sliding:
	case Rolling:
		f.pitch, f.grain = f.pitch/4, 0.85
	case Creaking:
		f.hiss = 0.05
	}
	modes := excite(d, a.modes(d), a.Tone*(0.4+0.6*hardness(a, b)), 2*f.pitch)
	for i, m := range modes {
		m.decay = min(m.decay, longestRing)
		kept := f.resonators.tune(i, m)
		f.resonators[rowInput+i] *= float32(math.Sqrt(12 * (1 - kept))) // noise builds up in a mode that rings long
	}
	return f
}

// Drive sets the amplitude, and the speed in metres or radians a second. Any thread may call it.
func (f *Friction) Drive(level, speed float64) {
	f.level.Set(level)
	f.speed.Set(geom.Clamp(speed, 0, 30))
}

// Add implements [Source].
func (f *Friction) Add(out []float32) bool {
	const follow = 0.2 // of the way to its controls in each stride, which takes some 15 ms
	// Faster, the bumps of the surface pass more often, and all its noise moves up.
	pitch := f.pitch * math.Pow(0.05+f.smoothed, 0.35)
	f.band.tune(pitch, flat)
	if f.motion == Rolling {
		f.grains.tune(f.grain, 10+45*f.smoothed)
	} else {
		f.grains.tune(f.grain, 60+900*f.smoothed)
	}
	hiss := f.hiss * float32(bandGain(pitch, flat))
	for len(out) > 0 {
		run := out[:min(frictionStride, len(out))]
		f.smoothed += follow * (float64(f.speed.Get()) - f.smoothed + inaudible)
		uneven := f.drift.step(&f.noise, (3+9*f.smoothed)*seconds(len(run)))
		slope := follow * (f.level.Get()*float32(1+0.45*uneven) - f.gain + inaudible) / frictionStride
		drive := f.drive[:len(run)]
		if f.motion == Creaking {
			f.slip(drive, uneven)
		} else {
			f.grains.fill(drive, &f.noise)
		}
		band, gain := f.band.state, f.gain
		for i, x := range drive {
			gain += slope
			var low float32
			band, x, low = f.band.step(band, x*gain)
			drive[i] = low + 2*x
			run[i] += hiss * x
		}
		f.band.state, f.gain = band, gain
		f.resonators.run(drive, run)
		out = out[len(run):]
	}
	return true
}

// slip fills drive with the jolts of a joint that sticks and lets go. Slowly it ticks; faster, it sings.
func (f *Friction) slip(drive []float32, uneven float64) {
	rate := min(900, 12+f.slips*math.Pow(f.smoothed, 0.8)*(1+0.3*uneven))
	advance, jolt := float32(rate/Rate), float32(0.25*math.Sqrt(Rate/rate))
	for i := range drive {
		f.phase += advance
		if f.phase >= 1 {
			f.phase, f.shock = 0.03*f.noise.next(), jolt*(1+0.3*f.noise.next())
		}
		drive[i] = f.shock + 0.02*f.noise.next()
		f.shock = 0.6*f.shock + inaudible
	}
}
