package synth

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// writeBubbles scatters bubbles about a pitch over some seconds. Each rises in pitch as it nears the surface,
// and the large low ones ring longest.
func writeBubbles(score *Score, d RNG, at, level, span, pitch float64, count int) {
	for range count {
		own, when := d.Vary(pitch, 0.9), d.Float64()
		score.At(at+span*when*when, &chirp{
			envelope: envelope{attack: 0.001, decay: min(0.25, d.Vary(55/own, 0.3))},
			level:    level * d.Between(0.2, 1) * (1 - 0.7*when), pitch: own, endPitch: own * d.Between(1.2, 1.9),
		})
	}
}

// SplashLevel returns the amplitude of a splash of so many joules.
func SplashLevel(energy float64) float64 { return min(0.8, 0.09*math.Pow(energy, 0.3)) }

// Splash returns the sound of a thing so many metres across entering water: the slap, the cavity
// closing, and the spray coming down.
func Splash(d RNG, size, level float64) Source {
	size = geom.Clamp(size, 0.02, 5)
	span, pitch := d.Vary(0.35+0.6*math.Sqrt(size), 0.15), 520*math.Pow(size, -0.3)
	score := &Score{}
	score.At(0, burst{envelope: envelope{attack: 0.003, decay: 0.25 * span}, level: 0.45 * level, pitch: d.Vary(2.2*pitch, 0.2), q: 0.5}.start(d))
	writeBubbles(score, d, 0.08*span, 0.7*level, 0.15*span, 0.35*pitch, 2)
	score.At(0.1*span, burst{
		envelope: envelope{attack: 0.15 * span, decay: 1.3 * span}, level: 0.14 * level,
		pitch: d.Vary(3200, 0.2), ceiling: 9000, grain: 0.7, clicks: 500, flutter: 0.5, flutterRate: 20,
	}.start(d))
	writeBubbles(score, d, 0.03, 0.28*level, span, 2*pitch, 10+int(14*math.Sqrt(size)))
	return score
}

// Lap returns one small wave on a shore, some two seconds long.
func Lap(d RNG) Source {
	score := (&Score{}).At(0, burst{
		envelope: envelope{attack: d.Between(0.3, 0.7), decay: d.Between(1.5, 2.5)}, level: d.Vary(0.03, 0.4),
		pitch: d.Vary(600, 0.3), endPitch: 1800, ceiling: 5000, grain: 0.4, clicks: 400, flutter: 0.5, flutterRate: 8,
	}.start(d))
	writeBubbles(score, d, 0.25, 0.045, 1.4, 950, 16)
	return score
}

// Birdsong returns one phrase. The species fixes the motif, and d how it is sung this time.
func Birdsong(d RNG, species uint64) Source {
	const motifStream = 0x62697264
	motif := NewRNG(species, motifStream)
	pitch, beat := motif.Vary(2300, 0.75), motif.Vary(0.14, 0.7)
	notes := make([]chirp, 1+motif.IntN(3))
	for i := range notes {
		length, from := beat*motif.Between(0.4, 0.9), motif.Vary(pitch, 0.25)
		notes[i] = chirp{
			envelope: envelope{attack: 0.2 * length, hold: 0.5 * length, decay: 0.6 * length},
			pitch:    from, endPitch: motif.Vary(from, 0.5), arch: motif.Between(-0.15, 0.35), overtone: motif.Between(0.03, 0.3),
		}
		if motif.IntN(3) == 0 {
			notes[i].waverRate, notes[i].vibrato, notes[i].tremolo = motif.Between(25, 70), 0.06, 0.4
		}
	}
	score, count, fall := &Score{}, 2+int(d.Between(0.5, 1.3)/beat), motif.Between(-0.2, 0.08)
	key, at := d.Vary(1, 0.05), 0.0
	for i := range count {
		note, along := notes[i%len(notes)], (float64(i)+0.5)/float64(count)
		shift := d.Vary(key*(1+fall*along), 0.02)
		note.pitch, note.endPitch = note.pitch*shift, note.endPitch*shift
		note.level = d.Vary(0.1, 0.25) * (0.35 + 0.65*math.Sin(math.Pi*along))
		score.At(at, &note)
		at += d.Vary(beat*1.15, 0.08)
	}
	return score
}

// Insect returns a few seconds of a cricket's chirping or of a cicada's buzz.
func Insect(d RNG) Source {
	score := &Score{}
	if d.IntN(3) == 0 {
		shape, pitch := envelope{attack: d.Between(0.8, 1.6), hold: d.Between(0.5, 1.5), decay: 2}, d.Between(4500, 7000)
		score.At(0, burst{envelope: shape, level: 0.011, pitch: pitch, q: 9, flutter: 0.8, flutterRate: 90}.start(d))
		return score.At(0, &chirp{envelope: shape, level: 0.006, pitch: pitch, endPitch: 0.95 * pitch, waverRate: d.Between(90, 160), vibrato: 0.04, tremolo: 1})
	}
	pitch, gap, pulse := d.Between(3700, 5200), d.Between(0.25, 0.5), d.Between(35, 60)
	for at := range 6 + d.IntN(6) {
		score.At(gap*(float64(at)+d.Between(0, 0.1)), &chirp{
			envelope: envelope{attack: 0.01, hold: 3 / pulse, decay: 0.04}, level: d.Vary(0.02, 0.2),
			pitch: d.Vary(pitch, 0.005), endPitch: 0.98 * pitch, waverRate: pulse, tremolo: 1,
		})
	}
	return score
}

// Wind is endless. Gusts raise its pitch and its level together, and stir the leaves.
type Wind struct {
	gustNoise, noise   noise
	gusts, eddies      wander
	body, top, leaves  filter
	gain, rustle, rise float32
}

// NewWind returns the wind in one ear. Two made with the same gusts rise and fall together.
func NewWind(d RNG, gusts uint32) *Wind { return &Wind{gustNoise: noise(gusts), noise: d.noise()} }

// Add implements [Source].
func (w *Wind) Add(out []float32) bool {
	const gustRate, eddyRate, level = 0.22, 1.7, 0.012
	elapsed := seconds(len(out))
	strength := 0.55 + 0.33*w.gusts.step(&w.gustNoise, gustRate*elapsed) + 0.12*w.eddies.step(&w.noise, eddyRate*elapsed)
	pitch := 130 + 420*strength*strength
	w.body.tune(pitch, 1.1)
	w.top.tune(2.5*pitch, flat)
	w.leaves.tune(3600, flat)
	w.rise = min(1, w.rise+float32(elapsed))
	slope := (w.rise*float32(level*strength*bandGain(pitch, 1.1)) - w.gain) / float32(len(out))
	w.rustle = float32(0.07 * strength * strength)
	for i := range out {
		var body, leaves float32
		w.body.state, body, _ = w.body.step(w.body.state, w.noise.next())
		w.top.state, _, body = w.top.step(w.top.state, body)
		w.leaves.state, leaves, _ = w.leaves.step(w.leaves.state, w.noise.next())
		w.gain += slope
		out[i] += w.gain * (body + w.rustle*leaves)
	}
	return true
}
