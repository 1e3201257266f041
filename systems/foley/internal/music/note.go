package music

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/foley/internal/mix"
	"github.com/cycad-engine/cycad/systems/foley/internal/synth"
)

const (
	block        = mix.Block
	blockSeconds = float64(block) / synth.Rate
	// maxPlayers and maxPartials are the most that one note has.
	maxPlayers, maxPartials = 4, 20
	// sixtyDecibels is the natural logarithm of that ratio.
	sixtyDecibels = 6.9078
	// faint is the amplitude at which a note or a partial is dropped.
	faint = 6e-5
	// perCent is the share by which a cent raises a frequency.
	perCent = math.Ln2 / 1200
)

// note is one note that is sounding.
type note struct {
	*instrument
	hertz, force, amplitude float64
	// age and length are in seconds. The age is negative until it begins.
	age, length float64
	// gains are those into each ear, as they were at the end of the last block, and sides their shares of the whole.
	gains, sides [2]float32
	hiss         hiss

	table   *wavetable
	bows    [maxPlayers]player
	dulling [2][2]float32

	modes   [maxPartials]mode
	ringing int
}

// player is one of those who hold a note.
type player struct {
	phase uint32
	// cents is how far out of tune they are, and rate the speed of their vibrato, in hertz, which began at some radians.
	cents, rate, began float64
	gain               float32
}

// mode is a sine wave that dies away: each value follows from the last two.
type mode struct{ c1, c2, y1, y2, height, fall float64 }

// hiss is a band of noise.
type hiss struct {
	seed            uint32
	rate, low, band float32
	// past holds the last values. A weighted mean of them leaves out the very top, which is only heard as harshness.
	past [4]float32
}

// add adds noise of about some amplitude, which ramps to another.
func (h *hiss) add(out *[block]float32, from, to float64) {
	gain, slope := float32(from), float32((to-from)/block)
	scale, own := 0.16/float32(math.Sqrt(float64(h.rate)))/(1<<31), *h
	for i := range out {
		own.seed = own.seed*1664525 + 1013904223
		own.low += own.rate * own.band
		own.band += own.rate * (float32(int32(own.seed))*scale - own.low - own.band)
		gain += slope
		out[i] += gain * (own.band + 4*(own.past[0]+own.past[2]) + 6*own.past[1] + own.past[3])
		own.past = [...]float32{own.band, own.past[0], own.past[1], own.past[2]}
	}
	*h = own
}

// begin sets a note going. Its instrument, pitch, force, amplitude and times are set.
func (n *note) begin(rng synth.RNG, key int) {
	const seatSpread = 0.012 // of the stage for each key: the high notes sit to the left
	n.hiss = hiss{seed: rng.Uint32(), rate: float32(2 * math.Sin(math.Pi*rng.Vary(n.noisePitch, 0.1)/synth.Rate))}
	right, left := math.Sincos(math.Pi / 4 * (1 + geom.Clamp(n.pan-seatSpread*float64(key-60), -0.8, 0.8)))
	n.sides = [2]float32{float32(math.Sqrt2 * left), float32(math.Sqrt2 * right)}
	if n.tables != nil {
		n.table = &n.tables()[(key-lowestKey)/zoneKeys]
	}
	for i := range n.players {
		spread := (2*(float64(i)+rng.Float64())/float64(n.players) - 1) * n.detune
		n.bows[i] = player{phase: rng.Uint32(), cents: spread, rate: rng.Between(4.7, 6.1), began: rng.Between(0, 2*math.Pi)}
	}
	for i := range n.partials {
		p := n.partial(i+1, n.hertz, n.force)
		if turn := 2 * math.Pi * p.ratio * n.hertz / synth.Rate; turn < math.Pi/2 {
			fall, height := math.Exp(-sixtyDecibels/(rng.Vary(p.ring, 0.1)*synth.Rate)), rng.Vary(p.height, 0.15)
			n.modes[n.ringing] = mode{
				c1: 2 * fall * math.Cos(turn), c2: fall * fall, y2: -height * math.Sin(turn),
				height: math.Abs(height) * n.amplitude, fall: math.Pow(fall, block),
			}
			n.ringing++
		}
	}
}

// add adds one block to out, and reports whether there is more.
func (n *note) add(out *mix.Stereo) bool {
	n.age += blockSeconds
	if n.age <= 0 {
		return true
	}
	held := 1.0
	if n.age > n.length && n.release > 0 {
		held = math.Exp(-sixtyDecibels * (n.age - n.length) / n.release)
	}
	var made mix.Stereo
	left, right, gain, more := &made[0], &made[1], n.amplitude*held, true
	if n.partial != nil {
		right, more = left, n.ring(left, held)
	} else {
		shape := n.swell() * held
		n.sustain(&made, shape)
		gain = n.amplitude * shape
	}
	if more = more && (gain > faint || n.age < n.length); !more {
		gain = 0
	}
	for ear, values := range [...]*[block]float32{left, right} {
		to := float32(gain) * n.sides[ear]
		synth.AddRamp(out[ear][:], values[:], n.gains[ear], to)
		n.gains[ear] = to
	}
	return more
}

// swell returns the share of its amplitude that a held note has. A long one grows to its middle, as players make it.
func (n *note) swell() float64 {
	const arch, long = 0.3, 2.0 // the share by which a note of so many seconds grows
	along := min(1, n.age/n.length)
	if n.attack == 0 {
		return along * along * along
	}
	shape := geom.Smoothstep(0, min(n.attack, n.length/2), n.age)
	if n.decay > 0 {
		return shape * math.Exp(-sixtyDecibels*n.age/n.decay)
	}
	return shape * (1 - arch*min(1, n.length/long)*(1-math.Sin(math.Pi*along)))
}

// sustain writes the players' sound. They sit alternately to each side, and the louder it is the brighter.
func (n *note) sustain(out *mix.Stereo, shape float64) {
	const vibratoDelay, scoopTime, across = 0.6, 0.05, 0.45 // seconds, seconds, and the share of each side that reaches the other
	waver, scoop := n.vibrato*geom.Smoothstep(0, vibratoDelay, n.age), n.scoop*math.Exp(-n.age/scoopTime)
	for i := range n.players {
		p := &n.bows[i]
		turn := p.began + 2*math.Pi*p.rate*n.age
		sway, drift := math.Sin(turn), math.Sin(turn/7.3)
		gain := (1 + 0.006*waver*sway + 0.08*drift) / math.Sqrt(float64(n.players))
		if n.flutter > 0 {
			gain *= 1 + n.flutter*math.Sin(2.1*turn)
		}
		hertz := n.hertz * (1 + perCent*(p.cents*(1+0.4*drift)+waver*sway-scoop))
		p.add(&out[i%2], n.table, uint32(hertz/synth.Rate*(1<<32)), float32(gain))
	}
	cutoff := n.dark * math.Pow(n.bright/n.dark, n.force*math.Sqrt(shape)) * math.Sqrt(n.hertz/middleC)
	let, bleed := float32(1-math.Exp(-2*math.Pi*cutoff/synth.Rate)), float32(across)
	if n.players < 2 {
		bleed = 1
	}
	n.hiss.add(&out[0], n.noise, n.noise)
	a, b, c, d := n.dulling[0][0], n.dulling[0][1], n.dulling[1][0], n.dulling[1][1]
	for i := range block {
		left, right := out[0][i], out[1][i]
		a, c = a+let*(left+bleed*right-a), c+let*(right+bleed*left-c)
		b, d = b+let*(a-b), d+let*(c-d)
		out[0][i], out[1][i] = b, d
	}
	n.dulling = [2][2]float32{{a, b}, {c, d}}
}

func (p *player) add(out *[block]float32, table *wavetable, step uint32, to float32) {
	const shift = 32 - tableBits
	phase, gain, slope := p.phase, p.gain, (to-p.gain)/block
	for i := range out {
		at, between := phase>>shift, float32(int32(phase&(1<<shift-1)))*(1.0/(1<<shift))
		out[i] += gain * (table[at] + between*(table[at+1]-table[at]))
		phase, gain = phase+step, gain+slope
	}
	p.phase, p.gain = phase, to
}

// ring writes the sound of a struck note, of which a share is undamped, and reports whether any of it is left.
func (n *note) ring(out *[block]float32, undamped float64) bool {
	// Four go together, since each value waits for the last. Those beyond the count are zero.
	for first := 0; first < n.ringing; first += 4 {
		m := (*[4]mode)(n.modes[first:])
		a1, a2, b1, b2, c1, c2, d1, d2 := m[0].y1, m[0].y2, m[1].y1, m[1].y2, m[2].y1, m[2].y2, m[3].y1, m[3].y2
		for i := range out {
			a1, a2, b1, b2 = m[0].c1*a1-m[0].c2*a2, a1, m[1].c1*b1-m[1].c2*b2, b1
			c1, c2, d1, d2 = m[2].c1*c1-m[2].c2*c2, c1, m[3].c1*d1-m[3].c2*d2, d1
			out[i] += float32(a1 + b1 + (c1 + d1))
		}
		m[0].y1, m[0].y2, m[1].y1, m[1].y2, m[2].y1, m[2].y2, m[3].y1, m[3].y2 = a1, a2, b1, b2, c1, c2, d1, d2
	}
	for i := n.ringing - 1; i >= 0; i-- {
		m := &n.modes[i]
		if m.height *= m.fall; m.height*undamped < faint {
			n.ringing--
			*m, n.modes[n.ringing] = n.modes[n.ringing], mode{}
		}
	}
	blow := func(age float64) float64 { return n.noise * math.Exp(-sixtyDecibels*max(0, age)/n.noiseTime) }
	if n.age < n.noiseTime {
		n.hiss.add(out, blow(n.age-blockSeconds), blow(n.age))
	}
	return n.ringing > 0 || n.age < n.noiseTime
}
