package synth

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// soundSpeed is that in warm, wet air, in metres a second.
	soundSpeed = 350
	// formantCount is the number of the throat's resonances that are sounded.
	formantCount = 4
	// throatStride is the number of frames between updates of a throat, which has much to update.
	throatStride = 5 * stride / 2
	// throatRate is the number of frames that a throat makes for each second. It is then [slowed].
	throatRate = Rate / 2
)

// formantWeights alternate in sign, so that neighbours do not cancel between their peaks.
var formantWeights = [formantCount]float64{1, -1, 0.8, -0.6}

// fold is one vibrating membrane. It gives a sawtooth, no two cycles of which are alike.
type fold struct {
	phase, advance float32
	// stretch and strength are this cycle's share of the usual speed and height.
	stretch, strength float32
	odd               bool
}

// add adds the next frames, times a gain, to out.
func (f *fold) add(out []float32, n *noise, rasp, gain float32) {
	phase, step, height := f.phase, f.advance*f.stretch, gain*f.strength
	for i := range out {
		phase += step
		if phase >= 1 {
			phase--
			f.stretch, f.strength, f.odd = 1+(0.004+0.11*rasp*rasp)*n.next(), 1+0.5*rasp*n.next(), !f.odd
			if f.odd { // a strained voice drops every other beat, and sounds an octave below
				f.strength *= 1 - 0.7*rasp
			}
			step, height = f.advance*f.stretch, gain*f.strength
		}
		v := 2*phase - 1
		// Rounding off the drop keeps its overtones from folding back.
		if phase < step {
			t := 1 - phase/step
			v += t * t
		} else if 1-phase < step {
			t := 1 - (1-phase)/step
			v -= t * t
		}
		out[i] += v * height
	}
	f.phase = phase
}

// throat is a source and a filter: two folds, as in a bird's syrinx, and breath, through a tube that the jaw opens.
type throat struct {
	call *Call
	// interval is the second fold's pitch as a multiple of the first's, and second its share of the sound.
	interval float64
	second   float32
	// rattle is the rate of the growl and quaverRate that of the vibrato, in hertz.
	rattle, quaverRate float64
	vowel              [formantCount]float64
	rasp, breath       float32

	noise                noise
	folds                [2]fold
	formants             resonators
	lips                 filter
	tune, mouth, push    wander
	frame                int
	closing, gain, drive float32
	rumble               float32
	// power is the recent mean square of the filters' output, by which the level is kept as planned.
	power float64
}

func newThroat(d RNG, c *Call) *throat {
	t := &throat{
		call: c, noise: d.noise(), interval: d.Between(1.18, 1.52),
		rattle: d.Vary(75*math.Pow(c.mass, -0.16), 0.2), quaverRate: d.Between(5, 9),
		rasp:   float32(geom.Clamp(d.Vary(c.voice.Rasp+c.rasp*(1-0.5*c.voice.Horn), 0.15), 0, 1)),
		breath: float32(geom.Clamp(c.voice.Breath+c.breath*(1-c.voice.Breath), 0.02, 1)),
		folds:  [2]fold{{stretch: 1, strength: 1}, {stretch: 1, strength: 1}},
	}
	t.second = 0.7 * t.rasp * t.rasp
	for i := range t.vowel {
		t.vowel[i] = d.Vary(1, 0.1)
	}
	// Run it unheard for a moment, to learn how loud it comes out.
	var unheard [throatStride]float32
	for range 8 {
		t.frame = 0
		t.Add(unheard[:])
	}
	t.frame, t.gain = 0, 0
	return t
}

// Add implements [Source].
func (t *throat) Add(out []float32) bool {
	for len(out) > 0 {
		run := out[:min(throatStride, len(out))]
		t.frame += len(run)
		t.sound(run, t.shape(seconds(2*len(run))))
		out = out[len(run):]
	}
	return seconds(2*t.frame) < t.call.seconds
}

// shape sets the folds and the tube for this moment, and returns the amplitude.
func (t *throat) shape(elapsed float64) float32 {
	c, now := t.call, seconds(2*t.frame)
	effort, pitch := c.at(now)
	rasp := float64(t.rasp)
	pitch *= c.voice.Pitch * (1 + (0.02+0.06*rasp)*t.tune.step(&t.noise, 11*elapsed) + c.quaver*math.Sin(2*math.Pi*t.quaverRate*now))
	pitch = min(pitch, throatRate/5)
	t.folds[0].advance, t.folds[1].advance = float32(pitch/throatRate), float32(pitch*t.interval/throatRate)

	// A tube closed at one end resonates at odd multiples of its quarter wave. Opening the mouth raises the lowest most.
	quarterWave, open := soundSpeed/(4*c.voice.Tract), c.open*effort+0.15*t.mouth.step(&t.noise, 4*elapsed)
	for i := range formantCount {
		place := float64(2*i+1) * t.vowel[i] * (1 + (open-0.3)*0.55/float64(i+1))
		pitch, q := min(topPitch, 2*quarterWave*place), (4+1.5*float64(i))*(1+1.5*c.voice.Horn)
		t.formants.tune(i, mode{pitch: pitch, decay: sixtyDecibels * q / (math.Pi * pitch), weight: formantWeights[i] * 2 * math.Pi * pitch / Rate})
	}
	t.lips.tune(2*quarterWave*(6+12*effort*c.level), flat)
	return float32(1.5 * c.Level() * effort * (1 + 0.3*rasp*t.push.step(&t.noise, 14*elapsed)))
}

func (t *throat) sound(out []float32, level float32) {
	// Breath is raised to match the folds, whose power lies low, where the resonances are.
	voiced, breathy := 1-t.breath, t.breath*t.breath*float32(math.Sqrt(20*t.call.voice.Tract+1))*math.Sqrt2
	growl, rattle := float32(t.call.growl), float32(t.rattle/throatRate)*(1+0.2*float32(t.tune.to))
	slope := (level - t.gain) / float32(len(out))
	bass := float32(min(0.2, math.Pi*t.call.voice.Pitch/throatRate)) // a body radiates little below half its voice's pitch
	var source, shaped [throatStride]float32
	in := source[:len(out)]
	t.folds[0].add(in, &t.noise, t.rasp, voiced)
	if t.second > 0.05 {
		t.folds[1].add(in, &t.noise, t.rasp, voiced*t.second)
	}
	closing, hiss, shut := t.closing, t.noise, 1-growl
	pulsed := 0.5 * voiced * breathy // the breath comes in puffs, as the folds open
	for i, x := range in {
		var air float32
		hiss, air = hiss.after()
		closing -= rattle
		if closing <= 0 {
			closing = 1 - 0.15*abs(air)
		}
		in[i] = (x + air*(breathy-pulsed-pulsed*x)) * (shut + growl*closing*closing*closing)
	}
	t.noise = hiss
	t.formants.run(in, shaped[:len(out)])

	var power float32
	lips, rumble, gain := t.lips.state, t.rumble, t.gain
	for i, y := range shaped[:len(out)] {
		power += y * y
		// Flesh gives under pressure, which rounds the peaks and fills in the upper partials.
		y *= t.drive
		lips, _, y = t.lips.step(lips, y/(1+abs(y)))
		gain, rumble = gain+slope, (1-bass)*rumble+bass*y
		out[i] += (y - rumble) * gain
	}
	t.closing, t.lips.state, t.rumble, t.gain = closing, lips, rumble, gain
	const follow = 0.04 // of the way in each update: slower than a growl, faster than a syllable
	mean := float64(power) / float64(len(out))
	if t.power == 0 {
		t.power = mean
	}
	t.power += follow * (mean - t.power)
	t.drive = (0.6 + 0.5*t.rasp) / float32(math.Sqrt(t.power+inaudible))
}
