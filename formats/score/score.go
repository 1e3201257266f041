// Package score reads the notation in which the lines of a piece of music are typed.
//
//	mp D4:1 A4:2 G4:.5 F4 | f D3+F3+A3:2 r:1 C5/E5? |
//
// A note is a letter, perhaps # or b, and an octave: middle C is C4. r is a rest. After a colon comes its length in beats,
// which holds until the next. + joins notes into a chord, / gives notes to pick from, and ? marks one that may be left out.
// pp, p, mp, mf, f and ff say how hard to play from there on. A | must fall at the end of a bar.
package score

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/cycad-engine/cycad/ecs/asset"
)

const (
	// MaxBeats is the length of the longest section.
	MaxBeats = 1024
	// MaxNotes is the most that one line of a section may play.
	MaxNotes = 4096
	// MaxLines is the most lines that a section may have.
	MaxLines = 32
	// maxChoices is the most pitches that one note may pick from: a piano's keys.
	maxChoices = 88
	// MaxTranspose is in semitones, either way.
	MaxTranspose = 24
	// shortest is the least length of a note, and slack the rounding that a bar may have, in beats.
	shortest, slack = 1.0 / 16, 1e-6
)

// Instruments lists those that a line can name.
func Instruments() []string {
	return []string{
		"brass", "celesta", "choir", "cymbal", "drum", "flute", "harp", "horn", "marimba", "piano", "pizzicato", "reed",
		"shaker", "spiccato", "strings", "timpani", "tremolo",
	}
}

var dynamics = map[string]float64{"pp": 0.2, "p": 0.32, "mp": 0.45, "mf": 0.6, "f": 0.8, "ff": 1}

// ParseLine returns the notes of a line, and its length in beats. A bar is so many beats.
func ParseLine(text string, bar float64) (notes []asset.ScoreNote, beats float64, err error) {
	next, barLine := asset.ScoreNote{Beats: 1, Force: dynamics["mf"]}, 0.0
	for word := range strings.FieldsSeq(strings.ReplaceAll(text, "|", " | ")) {
		if force, is := dynamics[strings.ToLower(word)]; is {
			next.Force = force
			continue
		}
		if word == "|" {
			if off := math.Remainder(next.Beat, bar); math.Abs(off) > slack {
				return nil, 0, fmt.Errorf("bar %d has %.4g beats, not %g", 1+int(barLine/bar+slack), next.Beat-barLine, bar)
			}
			barLine = next.Beat
			continue
		}
		if notes, err = appendChord(notes, word, &next); err != nil {
			return nil, 0, fmt.Errorf("bar %d: %.60q: %w", 1+int(next.Beat/bar+slack), word, err)
		}
		next.Beat += next.Beats
		if next.Beat > MaxBeats || len(notes) > MaxNotes {
			return nil, 0, fmt.Errorf("a line may have %d beats and %d notes", MaxBeats, MaxNotes)
		}
	}
	if next.Beat == 0 {
		return nil, 0, errors.New("it has no notes")
	}
	return notes, next.Beat, nil
}

// appendChord adds the notes of one word. It leaves its length in next.
func appendChord(notes []asset.ScoreNote, word string, next *asset.ScoreNote) ([]asset.ScoreNote, error) {
	chord, length, timed := strings.Cut(word, ":")
	if timed {
		beats, err := parseLength(length)
		if err != nil {
			return nil, err
		}
		next.Beats = beats
	}
	if strings.EqualFold(chord, "r") {
		return notes, nil
	}
	for choices := range strings.SplitSeq(chord, "+") {
		note := *next
		choices, note.Optional = strings.CutSuffix(choices, "?")
		for name := range strings.SplitSeq(choices, "/") {
			key, ok := parseKey(name)
			if !ok {
				return nil, errors.New("a note is from A0 to C8, such as C4, F#3 or Bb2")
			}
			note.Keys = append(note.Keys, key)
		}
		if len(note.Keys) > maxChoices {
			return nil, fmt.Errorf("a note may pick from %d pitches", maxChoices)
		}
		notes = append(notes, note)
		if len(notes) > MaxNotes {
			break // the caller reports it
		}
	}
	return notes, nil
}

// parseLength reads a number or a fraction.
func parseLength(text string) (float64, error) {
	above, below, divided := strings.Cut(text, "/")
	if !divided {
		below = "1"
	}
	top, badTop := strconv.ParseFloat(above, 64)
	bottom, badBottom := strconv.ParseFloat(below, 64)
	if beats := top / bottom; badTop == nil && badBottom == nil && beats >= shortest && beats <= MaxBeats {
		return beats, nil
	}
	return 0, fmt.Errorf("a length is from 1/16 to %d beats, such as 2, .5 or 1/3", MaxBeats)
}

// parseKey returns the MIDI number of a note on the piano.
func parseKey(name string) (key int, ok bool) {
	const lowest, highest = 21, 108
	if len(name) < 2 {
		return 0, false
	}
	step := strings.Index("C D EF G A B", strings.ToUpper(name[:1]))
	shift, known := map[string]int{"": 0, "#": 1, "b": -1, "B": -1}[name[1:len(name)-1]]
	octave, err := strconv.Atoi(name[len(name)-1:])
	key = 12*(octave+1) + step + shift
	return key, step >= 0 && known && err == nil && key >= lowest && key <= highest
}

// Fill repeats the notes of a line of some beats until they fill a longer section.
func Fill(notes []asset.ScoreNote, beats, section float64) ([]asset.ScoreNote, error) {
	times := math.Round(section / beats)
	if math.Abs(times*beats-section) > slack {
		return nil, fmt.Errorf("its %.4g beats do not go evenly into the %.4g of the longest line", beats, section)
	}
	if times*float64(len(notes)) > MaxNotes {
		return nil, fmt.Errorf("with its repeats it has over %d notes", MaxNotes)
	}
	if times == 1 {
		return notes, nil
	}
	filled := make([]asset.ScoreNote, 0, int(times)*len(notes))
	for round := range int(times) {
		for _, note := range notes {
			note.Beat += float64(round) * beats
			filled = append(filled, note)
		}
	}
	return filled, nil
}

// ParseStrain reads the name of a section, which may be followed by semitones to transpose it by, as in "verse+2".
func ParseStrain(text string) (section string, transpose int, err error) {
	at := strings.LastIndexAny(text, "+-")
	if at < 0 {
		return text, 0, nil
	}
	transpose, wrong := strconv.Atoi(text[at:])
	switch {
	case wrong != nil:
		return text, 0, nil //nolint:nilerr // the hyphen is part of the name
	case transpose < -MaxTranspose || transpose > MaxTranspose:
		return "", 0, fmt.Errorf("%q: a section can be moved by up to %d semitones", text, MaxTranspose)
	}
	return text[:at], transpose, nil
}
