// Package music plays scores on synthesised instruments, in a hall.
//
// [Perform] does all the allocating. From then on a performance belongs to the audio thread, where it chooses its own way
// through the score, and how each note is played.
package music

import (
	"math"
	"sync/atomic"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/score"
	"github.com/cycad-engine/cycad/systems/foley/internal/mix"
	"github.com/cycad-engine/cycad/systems/foley/internal/synth"
)

const (
	// polyphony is how many notes sound at once. More are left out.
	polyphony = 64
	// lateness is the most, in seconds, by which a player is behind the beat, and unevenness the share by which their force varies.
	lateness, unevenness = 0.016, 0.09
	// rubato is the share by which a slow piece's tempo drifts. One at strictTempo, in beats a minute, keeps time.
	rubato, strictTempo = 0.05, 140
	// loudness is the power of a note's force by which its amplitude goes.
	loudness = 1.25
)

// hall is the echo in which all music is played.
var hall = asset.Reverb{Volume: 0.42, Decay: 2.7, Damping: 0.55}

// Performance is one playing of a score. It is the [synth.Source] of the left channel.
type Performance struct {
	ending atomic.Bool
	held   bool

	score *asset.Score
	rng   synth.RNG
	// place is the next of the form, and strain what is being played, in which it has reached a beat.
	place  int
	strain asset.Strain
	beat   float64
	lines  [score.MaxLines]line
	over   bool
	// sway is the phase of the rubato, in radians, and tail the seconds of echo that are left after the last note.
	sway, tail float64

	notes    [polyphony]note
	sounding int
	hall     *mix.Hall
	made     mix.Stereo
	handed   int
	right    rightChannel
}

// line is a line of the strain that is being played.
type line struct {
	// instrument is nil if it is left out this time.
	instrument *instrument
	gain       float64
	left       []asset.ScoreNote
}

// Perform readies a performance, from the place in its form that so many seconds reach.
// One that is held goes on until [Performance.End].
func Perform(piece *asset.Score, rng synth.RNG, from float64, held bool) *Performance {
	p := &Performance{
		score: piece, rng: synth.NewRNG(rng.Uint64(), rng.Uint64()), hall: mix.NewHall(hall), handed: block, held: held,
		sway: rng.Between(0, 2*math.Pi), tail: hall.Decay, strain: asset.Strain{Section: -1},
	}
	for _, section := range piece.Sections {
		for _, written := range section.Lines {
			for _, name := range written.Instruments {
				if in := orchestra[name]; in != nil && in.tables != nil {
					in.tables()
				}
			}
		}
	}
	for _, place := range piece.Form {
		if from -= piece.Sections[place[0].Section].Seconds(); from < 0 || held && p.place+1 == len(piece.Form) {
			break
		}
		p.place++
	}
	p.turnPage()
	return p
}

// End sends a performance to the last place of its form, once the section that it is in is over. Any thread may call it.
func (p *Performance) End() { p.ending.Store(true) }

// Right returns the source of the right channel. Each call of its Add must follow one of the performance's, for as many frames.
func (p *Performance) Right() synth.Source { return &p.right }

// rightChannel holds the frames that go with those last taken from the left.
type rightChannel [block]float32

// Add implements [synth.Source].
func (r *rightChannel) Add(out []float32) bool {
	for i := range out {
		out[i] += r[i]
	}
	return true
}

// Add implements [synth.Source], for up to [mix.Block] frames at a time.
func (p *Performance) Add(out []float32) bool {
	for i := range out {
		if p.handed == block {
			p.play()
		}
		out[i], p.right[i] = out[i]+p.made[0][p.handed], p.made[1][p.handed]
		p.handed++
	}
	return p.tail > 0
}

// play makes the next block.
func (p *Performance) play() {
	p.made, p.handed = mix.Stereo{}, 0
	if !p.over {
		p.conduct()
	} else if p.sounding == 0 {
		p.tail -= blockSeconds
	}
	for i := p.sounding - 1; i >= 0; i-- {
		if !p.notes[i].add(&p.made) {
			p.sounding--
			p.notes[i] = p.notes[p.sounding]
		}
	}
	p.hall.Add(&p.made)
}

// conduct moves the beat on by a block, and begins the notes that are due.
func (p *Performance) conduct() {
	const swayBeats = 11 // the period of the rubato, which is no whole number of bars
	section := &p.score.Sections[p.strain.Section]
	beats := blockSeconds * section.Tempo / 60
	p.sway += 2 * math.Pi * beats / swayBeats
	p.beat += beats * (1 + rubato*max(0, 1-section.Tempo/strictTempo)*math.Sin(p.sway))
	for i := range p.lines {
		l := &p.lines[i]
		for inChord := 0; len(l.left) > 0 && l.left[0].Beat <= p.beat; inChord++ {
			p.sound(l, &l.left[0], 60/section.Tempo, inChord)
			l.left = l.left[1:]
		}
	}
	if p.beat >= section.Beats {
		p.beat -= section.Beats
		p.turnPage()
	}
}

// sound begins a note, which is so far up its chord. A beat is so many seconds.
func (p *Performance) sound(l *line, written *asset.ScoreNote, beat float64, inChord int) {
	if p.sounding == polyphony || written.Optional && p.rng.IntN(2) == 0 {
		return
	}
	key := geom.Clamp(written.Keys[p.rng.IntN(len(written.Keys))]+p.strain.Transpose, lowestKey, highestKey)
	n, force := &p.notes[p.sounding], min(1, p.rng.Vary(written.Force, unevenness))
	*n = note{
		instrument: l.instrument, hertz: hertzOf(float64(key)), force: force, amplitude: l.gain * l.instrument.level * math.Pow(force, loudness),
		age: -p.rng.Between(0, lateness*min(1, beat)) - float64(inChord)*l.instrument.roll, length: written.Beats * beat,
	}
	n.begin(p.rng, key)
	p.sounding++
}

// turnPage goes on to the next strain, and chooses who plays it.
func (p *Performance) turnPage() {
	choices := p.choices()
	if p.over = len(choices) == 0; p.over {
		return
	}
	pick := p.rng.IntN(len(choices))
	if choices[pick].Section == p.strain.Section {
		pick = (pick + 1) % len(choices)
	}
	p.strain, p.lines = choices[pick], [score.MaxLines]line{}
	written := p.score.Sections[p.strain.Section].Lines
	for i := range min(len(written), len(p.lines)) {
		w := &written[i]
		if in := orchestra[w.Instruments[p.rng.IntN(len(w.Instruments))]]; in != nil && p.rng.Float64() < w.Chance {
			p.lines[i] = line{in, synth.Gain(w.Gain), w.Notes}
		}
	}
}

// choices returns the strains that may come next. A held piece with none to repeat begins again.
func (p *Performance) choices() []asset.Strain {
	form := p.score.Form
	last, held := len(form)-1, p.held
	switch {
	case p.ending.Load():
		p.place = max(p.place, last)
	case held && p.place == last && len(p.score.Repeat) > 0:
		return p.score.Repeat
	case held && p.place > last:
		p.place = 0
	}
	if p.place > last {
		return nil
	}
	p.place++
	return form[p.place-1]
}
