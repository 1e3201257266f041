package synth

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// vowel holds the frequencies of a woman's lowest four formants, in hertz.
type vowel [4]float64

var (
	ah = vowel{880, 1380, 2900, 3950}
	eh = vowel{690, 1900, 2850, 4050}
	uh = vowel{680, 1300, 2750, 3900}
	// formantHeights and formantWidths, in hertz, are those of each formant.
	formantHeights, formantWidths = [4]float64{1, -0.75, 0.35, -0.2}, [4]float64{110, 130, 190, 260}
)

// utterance is one sound of a woman's voice, from a scream to a breath.
type utterance struct {
	envelope
	level float64
	// Its pitch rises from the first to the second in a fifth of its length, and falls to the third. They are in hertz.
	pitch [3]float64
	// The mouth moves from one vowel to the other.
	from, to vowel
	// voiced is the share of it that is voice and not air, at its start and its end. strain roughens it.
	voiced [2]float64
	strain float64

	noise        noise
	fold         fold
	formants     [4]filter
	tremor       wander
	frame        int
	gain, soften float32
}

// start readies an utterance that has been described, and makes it differ from the last.
func (u utterance) start(d RNG) Source {
	key, mouth := d.Vary(1, 0.09), d.Vary(1, 0.05)
	for i := range u.pitch {
		u.pitch[i] = d.Vary(key*u.pitch[i], 0.04)
	}
	for i := range u.from {
		u.from[i], u.to[i] = d.Vary(mouth*u.from[i], 0.04), d.Vary(mouth*u.to[i], 0.04)
	}
	u.hold, u.level = d.Vary(u.hold, 0.2), d.Vary(u.level, 0.15)
	u.noise, u.fold = d.noise(), fold{stretch: 1, strength: 1}
	return &u
}

// Add implements [Source].
func (u *utterance) Add(out []float32) bool {
	const rise, tremorRate = 0.2, 22 // a share of its length, and hertz
	for len(out) > 0 {
		run := out[:min(2*stride, len(out))]
		u.frame += len(run)
		now := seconds(u.frame)
		along := min(1, now/(u.length()-u.decay/2))
		pitch := geom.Lerp(u.pitch[0], u.pitch[1], geom.Smoothstep(0, rise, along)) + (u.pitch[2]-u.pitch[1])*geom.Smoothstep(rise, 1, along)
		tremor := u.tremor.step(&u.noise, tremorRate*seconds(len(run)))
		u.fold.advance = float32(pitch * (1 + (0.01+0.06*u.strain)*tremor) / Rate)
		u.sound(run, along, float32(u.level*u.at(now)*(1+0.15*tremor)))
		out = out[len(run):]
	}
	return seconds(u.frame) < u.length()
}

func (u *utterance) sound(out []float32, along float64, level float32) {
	const airGain, airWidth = 3.2, 1.6 // what makes air as loud as voice, and how much wider open folds make the formants
	voiced := geom.Lerp(u.voiced[0], u.voiced[1], along*along)
	var source, shaped [2 * stride]float32
	in := source[:len(out)]
	u.fold.add(in, &u.noise, float32(u.strain), float32(2*voiced))
	for i := range in {
		u.soften += 0.35 * (u.noise.next() - u.soften)
		in[i] += u.soften * airGain * float32(1-voiced)
	}
	for i := range u.formants {
		f, hertz := &u.formants[i], geom.Lerp(u.from[i], u.to[i], along)
		q := hertz / (formantWidths[i] * (1 + airWidth*(1-voiced)))
		f.tune(hertz, q)
		state, height := f.state, float32(formantHeights[i]/q)
		for j, x := range in {
			state, x, _ = f.step(state, x)
			shaped[j] += height * x
		}
		f.state = state
	}
	slope := (level - u.gain) / float32(len(out))
	for i := range out {
		u.gain += slope
		out[i] += shaped[i] * u.gain
	}
}

// cries gives the sound of each of the player's lines that has no words.
var cries = map[string]utterance{
	"hurt":       {envelope: envelope{0.02, 0.13, 0.4}, level: 0.3, pitch: [3]float64{330, 410, 250}, from: ah, to: uh, voiced: [2]float64{0.9, 0.35}, strain: 0.25},
	"hurt-badly": {envelope: envelope{0.03, 0.36, 0.6}, level: 0.36, pitch: [3]float64{400, 590, 330}, from: eh, to: ah, voiced: [2]float64{0.9, 0.5}, strain: 0.42},
	"fall":       {envelope: envelope{0.008, 0.06, 0.4}, level: 0.34, pitch: [3]float64{280, 260, 170}, from: uh, to: uh, voiced: [2]float64{0.85, 0.1}, strain: 0.4},
	"death":      {envelope: envelope{0.04, 0.7, 1.5}, level: 0.36, pitch: [3]float64{450, 700, 210}, from: ah, to: uh, voiced: [2]float64{0.92, 0.15}, strain: 0.5},
	"fall-death": {envelope: envelope{0.006, 0.1, 0.9}, level: 0.4, pitch: [3]float64{380, 330, 130}, from: ah, to: uh, voiced: [2]float64{0.85, 0}, strain: 0.6},
}

// Cries lists the lines that [Cry] knows, the most usual first.
func Cries() []string {
	return slices.SortedFunc(maps.Keys(cries), func(a, b string) int { return cmp.Or(cmp.Compare(cries[a].level, cries[b].level), cmp.Compare(a, b)) })
}

// Cry returns one of [Cries]. Any but a dying cry ends in a breath drawn through the teeth.
func Cry(d RNG, line string) Source {
	cry := cries[line]
	score := (&Score{}).At(0, cry.start(d))
	if !strings.Contains(line, "death") {
		score.At(cry.length()*d.Between(0.8, 1), inhale(0.3, 0.03).start(d))
	}
	return score
}

func inhale(seconds, level float64) utterance {
	return utterance{envelope: envelope{0.6 * seconds, 0.2 * seconds, 0.5 * seconds}, level: level, from: uh, to: eh}
}

// Pant returns one breath, out and in, of so many seconds. The effort is from 0 to 1. At the most, the voice catches in it.
func Pant(d RNG, period, effort float64) Source {
	length, level := min(period, 1.3), 0.012+0.07*effort
	out := utterance{
		envelope: envelope{0.06 * length, 0.14 * length, 0.7 * length}, level: level, from: ah, to: uh,
		pitch: [3]float64{250, 240, 200}, voiced: [2]float64{0.3 * effort * effort * d.Float64(), 0}, strain: 0.3,
	}
	return (&Score{}).At(0, out.start(d)).At(d.Vary(0.5, 0.06)*period, inhale(0.36*length, 0.55*level).start(d))
}

// Gasp returns the first breath after a dive that has spent a share of the air, with water running off.
func Gasp(d RNG, spent float64) Source {
	gasp := inhale(0.3+0.25*spent, 0.06+0.12*spent)
	gasp.attack, gasp.hold = gasp.hold, gasp.attack
	gasp.pitch, gasp.voiced, gasp.strain, gasp.from = [3]float64{300, 380, 460}, [2]float64{0, 0.45 * spent}, 0.5, ah
	return (&Score{}).At(0, Splash(d, 0.2, 0.12)).At(0.08, gasp.start(d))
}

// Bubbles returns air let out under water. The need is from 0 to 1.
func Bubbles(d RNG, need float64) Source {
	score := &Score{}
	writeBubbles(score, d, 0, 0.04+0.12*need, 0.5, 320, 4+int(14*need))
	return score
}

// Stroke returns an arm drawn through water. The effort is from 0 to 1.
func Stroke(d RNG, effort float64) Source {
	score := (&Score{}).At(0, burst{
		envelope: envelope{attack: d.Between(0.12, 0.2), decay: 0.9}, level: d.Vary(0.035*effort, 0.25),
		pitch: d.Vary(450, 0.2), endPitch: 1400, ceiling: 6000, grain: 0.45, clicks: 400, flutter: 0.5, flutterRate: 14,
	}.start(d))
	writeBubbles(score, d, 0.1, 0.06*effort, 0.6, 800, 12)
	return score
}

// Heartbeat returns the two thuds of one beat of so many seconds. The strength is from 0 to 1.
// Each has a knock above its boom, which small speakers can play.
func Heartbeat(d RNG, period, strength float64) Source {
	score, level := &Score{}, d.Vary(0.24*strength, 0.08)
	for _, thud := range [...]struct{ at, pitch, level float64 }{{0, 62, level}, {0.3 * math.Sqrt(period), 76, 0.7 * level}} {
		pitch := d.Vary(thud.pitch, 0.04)
		score.At(thud.at, &chirp{envelope: envelope{0.012, 0.015, 0.2}, level: thud.level, pitch: pitch, endPitch: 0.55 * pitch, overtone: 0.35})
		score.At(thud.at, burst{envelope: envelope{attack: 0.01, decay: 0.12}, level: 0.16 * thud.level, pitch: 2.4 * pitch, q: 1.5, ceiling: 420}.start(d))
	}
	return score
}
