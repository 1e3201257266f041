package music

import "math"

// instrument is how notes of one kind are made. It is either bowed or blown, and has a spectrum, or is struck, and has partials.
type instrument struct {
	// level is the amplitude of its hardest note, and pan its seat, from -1 on the left to 1.
	level, pan float64
	// release is the time, in seconds, in which a note falls by 60 dB once it is let go. At zero a struck note rings on.
	release float64
	// noise is the share of breath, bow or blow, about noisePitch hertz. That of a blow dies in noiseTime seconds.
	noise, noisePitch, noiseTime float64

	// spectrum gives the height of a harmonic, by its number and its frequency.
	spectrum func(n, hertz float64) float64
	// players is how many play each note. They differ by up to detune, and waver by vibrato, in cents.
	players         int
	detune, vibrato float64
	// attack is the time in which a note speaks, in seconds. At zero it swells for its whole length.
	// decay, if set, is that in which it then falls by 60 dB.
	attack, decay float64
	// dark and bright are the frequencies above which its softest and hardest notes are dulled, for middle C.
	dark, bright float64
	// scoop is how many cents flat a note begins, and flutter the depth of a tremolo, from 0 to 1.
	scoop, flutter float64
	tables         func() *wavetables

	// partial gives the nth, from 1, of a note of some frequency and force.
	partial  func(n int, hertz, force float64) partial
	partials int
	// roll is the time, in seconds, between the notes of a chord.
	roll float64
}

// partial is one resonance of a struck note: a multiple of its frequency, a height, and the seconds in which it falls by 60 dB.
type partial struct{ ratio, height, ring float64 }

// peak returns the gain of a resonance at a frequency. It is 1 at its centre, and half of that width octaves away.
func peak(hertz, centre, width float64) float64 {
	off := math.Log2(hertz/centre) / width
	return 1 / (1 + off*off)
}

// below returns the gain of a low-pass filter that loses 6 dB an octave for each of its order.
func below(hertz, corner, order float64) float64 {
	return 1 / math.Sqrt(1+math.Pow(hertz/corner, 2*order))
}

// bowed is a sawtooth through a fiddle's air, body and bridge resonances, with the dip between that keeps it from sounding nasal.
func bowed(n, hertz float64) float64 {
	body := 0.55 + 0.6*peak(hertz, 280, 0.3) + 0.8*peak(hertz, 500, 0.35) + 0.85*peak(hertz, 2600, 0.5) - 0.35*peak(hertz, 1400, 0.3)
	return body / n * below(hertz, 4800, 2.5)
}

// section returns the strings, with a change.
func section(change func(*instrument)) *instrument {
	strings := &instrument{
		level: 0.062, release: 1.5, noise: 0.035, noisePitch: 2800, spectrum: bowed,
		players: 4, detune: 9, vibrato: 11, attack: 0.32, dark: 1600, bright: 8000,
	}
	change(strings)
	return strings
}

// plucked returns the partials of a string that is set going at a share of its length. Its lowest at middle C rings for so many seconds.
func plucked(place, ring, corner float64) func(int, float64, float64) partial {
	return func(number int, hertz, force float64) partial {
		n := float64(number)
		return partial{n, math.Sin(math.Pi*n*place) / math.Pow(n, 1.35) * below(n*hertz, corner*(0.5+force), 1.5), ring * math.Sqrt(middleC/hertz) / math.Pow(n, 0.8)}
	}
}

// hammered gives the partials of a piano. Stiffness sharpens the upper ones. Each of the lowest has a twin,
// from the note's other strings, which beats with it and outlasts it.
func hammered(number int, hertz, force float64) partial {
	const twins, stiffness, place, apart = 4, 0.0004, 0.122, 1.0007
	n, twin := float64(number-twins), number <= twins
	if twin {
		n = float64(number)
	}
	p := partial{
		ratio: n * math.Sqrt(1+stiffness*n*n), height: math.Sin(math.Pi*n*place) / math.Pow(n, 1.25) * below(n*hertz, 500+hertz+2600*force*force, 2),
		ring: 5.5 * math.Pow(middleC/hertz, 0.55) / math.Pow(n, 0.45),
	}
	p.height *= min(1, math.Sqrt(2*hertz/middleC)) * (1 - 0.7*below(n*hertz, 70, 2)) // a soundboard gives out little of the lowest
	if twin {
		p.ratio, p.height, p.ring = p.ratio*apart, 0.45*p.height, 2.6*p.ring
	}
	return p
}

// listed returns partials from a list. A soft blow brings out less of the upper ones.
func listed(all ...partial) func(int, float64, float64) partial {
	return func(n int, _, force float64) partial {
		p := all[n-1]
		p.height *= math.Pow(0.45+0.55*force, math.Log2(max(1, p.ratio)))
		return p
	}
}

// orchestra holds the instruments that package score names.
var orchestra = tuned(map[string]*instrument{
	"strings": section(func(*instrument) {}),
	"tremolo": section(func(i *instrument) { i.flutter, i.noise, i.vibrato, i.attack = 0.85, 0.07, 4, 0.5 }),
	"spiccato": section(func(i *instrument) {
		i.level, i.attack, i.decay, i.release, i.noise, i.players = 0.13, 0.012, 0.6, 0.25, 0.1, 3
	}),
	"horn": {
		level: 0.1, pan: -0.25, release: 0.55, noise: 0.008, noisePitch: 900, players: 2, detune: 4, vibrato: 3, attack: 0.09, dark: 480, bright: 2200, scoop: 22,
		spectrum: func(n, hertz float64) float64 {
			return (0.4 + peak(hertz, 420, 0.8)) / math.Pow(n, 0.7) * below(hertz, 1300, 2)
		},
	},
	"brass": {
		level: 0.085, pan: 0.3, release: 0.35, noise: 0.015, noisePitch: 1500, players: 3, detune: 6, vibrato: 2, attack: 0.045, dark: 500, bright: 5500, scoop: 40,
		spectrum: func(n, hertz float64) float64 {
			return (0.4 + peak(hertz, 800, 1)) / math.Pow(n, 0.6) * below(hertz, 2600, 2)
		},
	},
	"flute": {
		level: 0.085, pan: -0.1, release: 0.35, noise: 0.05, noisePitch: 2000, players: 1, vibrato: 13, attack: 0.08, dark: 1300, bright: 4000, scoop: 10,
		spectrum: func(n, hertz float64) float64 { return below(hertz, 2500, 2) / math.Pow(n, 1.7) },
	},
	"reed": {
		level: 0.085, pan: 0.15, release: 0.3, noise: 0.02, noisePitch: 1600, players: 1, vibrato: 3, attack: 0.07, dark: 1000, bright: 3800,
		spectrum: func(n, hertz float64) float64 { // a closed pipe has little of its lower even harmonics
			return max(math.Mod(n, 2), 1-0.92*below(hertz, 1400, 3)) / n * below(hertz, 2400, 2)
		},
	},
	"choir": {
		level: 0.05, release: 1.2, noise: 0.04, noisePitch: 1100, players: 4, detune: 12, vibrato: 18, attack: 0.5, dark: 1500, bright: 4500, scoop: 15,
		spectrum: func(n, hertz float64) float64 {
			return (0.25*below(hertz, 500, 3) + peak(hertz, 680, 0.22) + 0.6*peak(hertz, 1080, 0.15) + 0.25*peak(hertz, 2900, 0.1)) / n * below(hertz, 3800, 4)
		},
	},
	"cymbal": {level: 0.03, pan: 0.2, release: 3.5, noise: 1, noisePitch: 6500, dark: 3000, bright: 14000},

	"piano":     {level: 0.33, release: 0.7, noise: 0.03, noisePitch: 350, noiseTime: 0.07, partial: hammered, partials: maxPartials, roll: 0.008},
	"harp":      {level: 0.2, pan: -0.4, noise: 0.03, noisePitch: 700, noiseTime: 0.03, partial: plucked(0.29, 3.6, 1900), partials: 8, roll: 0.045},
	"pizzicato": {level: 0.3, pan: 0.25, noise: 0.1, noisePitch: 420, noiseTime: 0.06, partial: plucked(0.21, 0.7, 1300), partials: 12, roll: 0.012},
	"celesta": {
		level: 0.11, pan: 0.4, noise: 0.02, noisePitch: 2500, noiseTime: 0.02, partials: 4, roll: 0.02,
		partial: listed(partial{1, 1, 2.8}, partial{2, 0.12, 1.2}, partial{4.01, 0.1, 0.5}, partial{6.27, 0.06, 0.15}),
	},
	"marimba": {
		level: 0.17, pan: -0.35, noise: 0.08, noisePitch: 900, noiseTime: 0.02, partials: 3,
		partial: listed(partial{1, 1, 0.8}, partial{3.98, 0.4, 0.22}, partial{9.9, 0.15, 0.07}),
	},
	"timpani": {
		level: 0.2, pan: -0.1, noise: 0.22, noisePitch: 260, noiseTime: 0.25, partials: 7,
		partial: listed(partial{1, 1, 2.8}, partial{1.5, 0.6, 2.4}, partial{1.98, 0.45, 1.9}, partial{2.44, 0.25, 1.3},
			partial{2.9, 0.15, 0.9}, partial{0.62, 0.5, 0.3}, partial{3.36, 0.1, 0.6}),
	},
	"drum": {
		level: 0.21, pan: 0.1, noise: 0.4, noisePitch: 650, noiseTime: 0.13, partials: 7,
		partial: listed(partial{1, 1, 0.6}, partial{1.59, 0.6, 0.42}, partial{2.14, 0.5, 0.3}, partial{2.3, 0.35, 0.22},
			partial{2.65, 0.3, 0.2}, partial{3.5, 0.25, 0.14}, partial{4.83, 0.2, 0.1}),
	},
	"shaker": {level: 0.035, pan: 0.5, noise: 1, noisePitch: 5200, noiseTime: 0.13, partial: listed()},
})
