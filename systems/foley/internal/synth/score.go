package synth

// Score plays sources together, each from its own moment.
type Score struct{ parts []part }

type part struct {
	source Source
	wait   int // frames
}

// At adds a source that begins after so many seconds, and returns the score.
func (s *Score) At(delay float64, source Source) *Score {
	s.parts = append(s.parts, part{source, int(max(0, delay) * Rate)})
	return s
}

// Add implements [Source].
func (s *Score) Add(out []float32) bool {
	kept := s.parts[:0]
	for _, p := range s.parts {
		skip := min(p.wait, len(out))
		p.wait -= skip
		if skip == len(out) || p.source.Add(out[skip:]) {
			kept = append(kept, p)
		}
	}
	s.parts = kept
	return len(kept) > 0
}
