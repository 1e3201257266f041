package synth

import (
	"cmp"
	"math"
)

// grainDecay is what is left of a grain after each frame. It halves in about two thirds of a millisecond.
const grainDecay = 0.978

// grains breaks noise into separate clicks, most of them faint.
type grains struct {
	// smooth and rough are the shares of steady noise and of clicks.
	smooth, rough float32
	// gap is the mean number of frames between clicks.
	gap         float32
	wait        int
	level, last float32
}

func (g *grains) tune(share, perSecond float64) {
	g.smooth, g.rough = float32(1-share), float32(share*math.Sqrt(5000/max(perSecond, 150)))
	g.gap = float32(Rate / max(perSecond, 1))
}

// fill writes the next frames.
func (g *grains) fill(out []float32, n *noise) {
	level, wait, last, own := g.level, g.wait, g.last, *n
	smooth, rough := g.smooth/2, g.rough/2
	for i := range out {
		wait--
		if wait < 0 {
			var size, pause float32
			own, size = own.after()
			own, pause = own.after()
			level, wait = size*size*size, int(2*g.gap*abs(pause))
		}
		level *= grainDecay
		var x float32
		own, x = own.after()
		x = x*(smooth+rough*level) + inaudible
		out[i], last = x+last, x // a mean of two leaves out the very top, which is only heard as harshness
	}
	*n, g.last = own, last
	g.level, g.wait = level, wait
	if abs(level) < inaudible {
		g.level = 0
	}
}

// burst is a band of noise under an envelope.
type burst struct {
	envelope
	// level is its root mean square at the top of the envelope.
	level float64
	// The middle of the band slides from pitch to endPitch, if that is set. Nothing passes far above ceiling.
	pitch, endPitch, ceiling float64
	q                        float64
	// grain is the share of it that is clicks, and clicks how many of them there are in a second.
	grain, clicks float64
	// flutter is how far its level wanders, and flutterRate how many times a second.
	flutter, flutterRate float64

	noise     noise
	grains    grains
	band, top filter
	drift     wander
	frame     int
	gain      float32
}

// start readies a burst that has been described.
func (b burst) start(d RNG) Source {
	if !b.slowable(topPitch / 2) {
		return b.ready(d)
	}
	b = b.hastened()
	if b.grain == 0 && b.slowable(topPitch/8) {
		return &slowed{source: b.start(d)} // a rumble
	}
	return &slowed{source: b.ready(d)}
}

// slowable reports whether the burst is long, and has nothing above a frequency.
func (b burst) slowable(ceiling float64) bool {
	const long = 0.1 // seconds
	return b.ceiling > 0 && b.ceiling <= ceiling && b.length() >= long
}

// hastened returns the burst twice as high and fast.
func (b burst) hastened() burst {
	b.envelope = envelope{b.attack / 2, b.hold / 2, b.decay / 2}
	b.pitch, b.endPitch, b.ceiling, b.clicks, b.flutterRate = 2*b.pitch, 2*b.endPitch, 2*b.ceiling, 2*b.clicks, 2*b.flutterRate
	return b
}

func (b burst) ready(d RNG) *burst {
	b.noise, b.q = d.noise(), cmp.Or(b.q, flat)
	b.band.tune(b.pitch, b.q)
	b.top.tune(cmp.Or(b.ceiling, topPitch), flat)
	b.grains.tune(b.grain, b.clicks)
	b.gain = float32(b.level * b.at(0) * bandGain(b.pitch, b.q))
	return &b
}

// Add implements [Source].
func (b *burst) Add(out []float32) bool {
	pitch := b.pitch
	if b.endPitch > 0 {
		pitch += (b.endPitch - b.pitch) * math.Sqrt(min(1, seconds(b.frame)/b.length()))
		b.band.tune(pitch, b.q)
	}
	fullGain := bandGain(pitch, b.q)
	for len(out) > 0 {
		run := out[:min(stride, len(out))]
		b.frame += len(run)
		t := seconds(b.frame)
		level := b.level * b.at(t) * (1 + b.flutter*b.drift.step(&b.noise, b.flutterRate*seconds(len(run))))
		slope := (float32(level*fullGain) - b.gain) / float32(len(run))
		var raw [stride]float32
		b.grains.fill(raw[:len(run)], &b.noise)
		band, top, gain := b.band.state, b.top.state, b.gain
		for i, x := range raw[:len(run)] {
			band, x, _ = b.band.step(band, x)
			top, _, x = b.top.step(top, x)
			gain += slope
			run[i] += x * gain
		}
		b.band.state, b.top.state, b.gain = band, top, gain
		out = out[len(run):]
	}
	return seconds(b.frame) < b.length()
}

// chirp is a tone that slides under an envelope: a bubble, a note of birdsong, the whine of a ricochet.
type chirp struct {
	envelope
	level float64
	// It slides from pitch to endPitch, and arch is the share by which it is higher half way.
	pitch, endPitch, arch float64
	// overtone is the share of the second harmonic.
	overtone float64
	// It wavers so many times a second, by these shares of its pitch and of its level.
	waverRate, vibrato, tremolo float64

	frame       int
	phase, gain float32
}

// Add implements [Source].
func (c *chirp) Add(out []float32) bool {
	for len(out) > 0 {
		run := out[:min(stride, len(out))]
		c.frame += len(run)
		now := seconds(c.frame)
		turns := c.waverRate * now
		along, waver := min(1, now/c.length()), float64(sine(float32(turns-math.Floor(turns))))
		pitch := (c.pitch + (c.endPitch-c.pitch)*along) * (1 + 4*c.arch*along*(1-along) + c.vibrato*waver)
		slope := (float32(c.level*c.at(now)*(1-c.tremolo*(1+waver)/2)) - c.gain) / float32(len(run))
		t := tone{phase: c.phase, advance: float32(max(0, min(pitch, topPitch)) / Rate), gain: c.gain, slope: slope, overtone: float32(c.overtone)}
		t.add(run)
		c.phase, c.gain = turned(t.phase+t.advance*float32(len(run))), t.gain+t.slope*float32(len(run))
		out = out[len(run):]
	}
	return seconds(c.frame) < c.length()
}
