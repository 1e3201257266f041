package synth

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// Blow is two bodies meeting.
type Blow struct {
	A, B Body
	// Impulse is in newton seconds, and Speed is that at which they close, in metres a second.
	Impulse, Speed float64
}

// hardness is mostly that of the softer body, which does the giving.
func hardness(a, b Body) float64 {
	return 0.7*min(a.Hardness, b.Hardness) + 0.3*max(a.Hardness, b.Hardness)
}

// Level returns the blow's amplitude, heard from near by.
func (b Blow) Level() float64 {
	// The level is that of one joule. The law squeezes the 70 dB from a pebble to a truck into 45.
	const level, law, loudest = 0.11, 0.3, 1.0
	return min(loudest, level*math.Pow(b.Impulse*b.Speed/2, law)*(0.5+0.5*hardness(b.A, b.B)))
}

// brightness returns the frequency above which the blow has little force. Hard, fast and small bodies
// are in contact for less time.
func (b Blow) brightness() float64 {
	const softest, span = 260, 30 // hertz, and the factor from there to the hardest
	small := math.Pow(min(b.A.length(), b.B.length()), -0.2)
	return softest * math.Pow(span, hardness(b.A, b.B)) * math.Pow(geom.Clamp(b.Speed, 0.1, 40), 0.4) * small
}

// Impact returns the sound of a blow.
func Impact(d RNG, b Blow) Source {
	score := &Score{}
	b.write(score, d, 0, d.Vary(b.Level(), 0.1))
	return score
}

func (b Blow) write(score *Score, d RNG, at, level float64) {
	brightness := d.Vary(b.brightness(), 0.12)
	// The smaller body is shaken the more.
	share := geom.Clamp(math.Pow(b.B.length()/b.A.length(), 0.2), 0.7, 1.4)
	b.A.strike(score, d, at, level*share, brightness)
	b.B.strike(score, d, at+d.Between(0, 0.002), level/share, brightness)
}

// strike writes one body's part in a blow.
func (b Body) strike(score *Score, d RNG, at, level, brightness float64) {
	level *= Gain(b.Gain)
	tone := b.Tone
	if b.Size == (geom.Vec3{}) {
		tone *= 0.35
	} else if b.Held {
		tone *= 0.6
	}
	if tone > 0 {
		score.At(at, newBank(excite(d, b.modes(d), level*tone, brightness)).rattle(d))
	}
	if b.Noise > 0 {
		// Loose stuff makes its own noise, however soft the thing that stirs it.
		own := geom.Lerp(brightness, max(brightness, 2*b.NoisePitch), b.Grain)
		pitch := b.NoisePitch * geom.Clamp(math.Pow(brightness/(2*b.NoisePitch), 0.3-0.2*b.Grain), 0.3, 1.4) * math.Pow(b.length(), -0.15)
		score.At(at, burst{
			envelope: envelope{attack: 0.001 + 0.03*b.NoiseLength, decay: d.Vary(b.NoiseLength, 0.15)},
			level:    0.5 * level * b.Noise, pitch: d.Vary(pitch, 0.1), ceiling: min(2*own, 4*pitch),
			grain: b.Grain, clicks: d.Vary(700, 0.3),
		}.start(d))
	}
	if b.Wet {
		writeBubbles(score, d, at, 0.5*level, b.NoiseLength, 0.5*b.NoisePitch, 10)
	}
}

// excite weights modes by the spectrum of a blow, and scales them to a level.
func excite(d RNG, modes [modeCount]mode, level, brightness float64) [modeCount]mode {
	// A mode that outlasted the rest at full strength would be a bare tone, the same every time.
	const maxShare = 0.2
	// Loudspeakers and small bodies alike radiate little below this, in hertz.
	const bass = 90
	var energy, power float64
	for i := range modes {
		m := &modes[i]
		m.weight *= m.pitch / math.Hypot(m.pitch, bass) / (1 + math.Pow(m.pitch/brightness, 1.5))
		energy += m.weight * m.weight * m.decay
	}
	for i := range modes {
		m := &modes[i]
		m.weight = min(m.weight, math.Sqrt(maxShare*energy/m.decay))
		power += m.weight * m.weight
	}
	for i := range modes {
		modes[i].weight *= math.Copysign(level, d.Between(-1, 1)) / math.Sqrt(2*power+inaudible*inaudible)
	}
	return modes
}

// StepLevel returns the amplitude of a footstep, for a mass in kilograms and a pace in metres a second.
func StepLevel(mass, speed float64) float64 {
	return min(0.8, 0.02*math.Pow(mass, 0.4)*(0.6+0.15*min(speed, 8)))
}

// Step returns the sound of a foot on the ground: the heel, the toes and, under a great weight, the earth itself.
func Step(d RNG, foot *asset.Material, ground Body, mass, speed float64) Source {
	const human, giant = 60, 3000 // kilograms
	length := 0.06 * math.Cbrt(mass)
	blow := Blow{
		A: Body{Material: foot, Size: geom.V3(length, 0.6*length, 0.4*length), Where: geom.V3(d.Float64(), d.Float64(), 0)},
		B: ground, Speed: 0.7 + 0.25*speed,
	}
	score, level := &Score{}, d.Vary(StepLevel(mass, speed), 0.2)
	blow.write(score, d, 0, level)
	blow.Speed *= 0.6
	blow.write(score, d, d.Vary(0.11/(1+0.25*speed), 0.25)*math.Pow(mass/human, 0.12), level*d.Between(0.3, 0.6))
	if weight := geom.Smoothstep(0, 1, math.Log(mass/human)/math.Log(giant/human)); weight > 0 {
		pitch, decay := d.Vary(110-55*weight, 0.1), d.Vary(0.25+0.75*weight, 0.2)
		score.At(0, &chirp{envelope: envelope{attack: 0.006, decay: decay}, level: 0.8 * level * weight, pitch: pitch, endPitch: pitch / 2})
		score.At(0, burst{envelope: envelope{attack: 0.01, decay: 1.2 * decay}, level: 0.4 * level * weight, pitch: 1.5 * pitch, ceiling: 400}.start(d))
	}
	return score
}
