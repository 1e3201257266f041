package asset

// Score is a piece of music as notes. It is played afresh each time, and no two performances are alike.
type Score struct {
	Sections []Section
	// Form is the order of a performance. At each place, one of its strains is picked.
	Form [][]Strain
	// Repeat holds the strains that a performance wanders among while it is held, before the last place of its form.
	Repeat []Strain
}

// Strain is one playing of a section.
type Strain struct {
	// Section indexes the score's, and Transpose is in semitones.
	Section, Transpose int
}

// Section is some bars of a [Score].
type Section struct {
	Name string
	// Tempo is in beats a minute, and Beats is the section's length.
	Tempo, Beats float64
	Lines        []ScoreLine
}

// Seconds returns the section's length.
func (s *Section) Seconds() float64 { return 60 * s.Beats / s.Tempo }

// ScoreLine is what one instrument plays in a section.
type ScoreLine struct {
	// Instruments holds those of which one is picked to play it.
	Instruments []string
	// Gain is in decibels. Chance, from 0 to 1, is how likely the line is to be played at all.
	Gain, Chance float64
	// Notes are in order of their beats.
	Notes []ScoreNote
}

// ScoreNote is one note of a [ScoreLine].
type ScoreNote struct {
	// Beat is its start, from that of the section, and Beats its length.
	Beat, Beats float64
	// Keys holds the pitches of which one is picked, as MIDI numbers them: middle C is 60.
	Keys []int
	// Force is how hard it is played, from 0 to 1.
	Force float64
	// Optional notes are played half of the time.
	Optional bool
}

// Seconds returns the length of the longest performance that is not held.
func (s *Score) Seconds() (total float64) {
	for _, place := range s.Form {
		longest := 0.0
		for _, strain := range place {
			longest = max(longest, s.Sections[strain.Section].Seconds())
		}
		total += longest
	}
	return total
}
