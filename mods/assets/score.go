package assets

import (
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/formats/score"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods/store"
)

const (
	// maxSections bounds the sections of a score, and also the places of its form.
	maxSections = 256
	// maxScoreNotes bounds the notes of all sections, with their repeats.
	maxScoreNotes = 1 << 18
	// maxStrains bounds the names of sections in the form and the repeat together.
	maxStrains = 4096
	// minTempo and maxTempo are in beats a minute.
	minTempo, maxTempo = 20, 400
)

// scoreReader reads the keys of a sound that is a piece of music.
type scoreReader struct {
	asset.Score
	names      []string
	tempo, bar float64
	// notes and named count what has been read, against maxScoreNotes and maxStrains.
	notes, named int
}

func readScore(s *store.Source) *asset.Sound {
	const millisecondsASecond = 1000
	r := &scoreReader{tempo: s.Float("tempo", 80, minTempo, maxTempo), bar: s.Float("beats", 4, 1, 32)}
	sections, form := s.Sections("section"), s.Strings("form")
	if len(sections) == 0 || len(sections) > maxSections || len(form) > maxSections {
		s.Errorf("section", "a piece has from 1 to %d sections, and no more places in its form", maxSections)
		s.Skip()
		return &asset.Sound{}
	}
	for _, section := range sections {
		r.readSection(section)
		if r.notes > maxScoreNotes {
			section.Errorf("", "with this section and all repeats, the piece is over the limit of %d notes", maxScoreNotes)
			s.Skip()
			return &asset.Sound{}
		}
	}
	for _, place := range form {
		r.Form = append(r.Form, r.strains(s, "form", place))
	}
	for i := 0; len(form) == 0 && i < len(sections); i++ {
		r.Form = append(r.Form, []asset.Strain{{Section: i}})
	}
	for _, names := range s.Strings("repeat") {
		r.Repeat = append(r.Repeat, r.strains(s, "repeat", names)...)
	}
	return &asset.Sound{Rate: millisecondsASecond, Channels: 2, Frames: int(millisecondsASecond * r.Seconds()), Score: &r.Score}
}

// strains reads the names of sections, with spaces between.
func (r *scoreReader) strains(s *store.Source, key, text string) (strains []asset.Strain) {
	words := strings.Fields(store.Fold(text))
	if len(words) == 0 {
		s.Errorf(key, "each entry must name a section")
	}
	r.named += len(words)
	if r.named > maxStrains {
		s.Errorf(key, "the form and the repeat may name sections %d times in all", maxStrains)
		return nil
	}
	for _, word := range words {
		name, transpose, err := word, 0, error(nil)
		if !slices.Contains(r.names, word) {
			name, transpose, err = score.ParseStrain(word)
		}
		if s.Check(key, err) {
			if index := r.find(s, key, name); index >= 0 {
				strains = append(strains, asset.Strain{Section: index, Transpose: transpose})
			}
		}
	}
	return strains
}

// find returns the index of a section that has been read, or reports that there is none.
func (r *scoreReader) find(s *store.Source, key, name string) int {
	index := slices.Index(r.names, name)
	switch {
	case index >= 0:
	case key == "with":
		s.Errorf(key, "there is no section %q before this%s", name, tomlfile.Suggest(name, r.names))
	default:
		s.Errorf(key, "there is no section %q%s", name, tomlfile.Suggest(name, r.names))
	}
	return index
}

func (r *scoreReader) readSection(s *store.Source) {
	section := asset.Section{Name: store.Fold(s.String("name", "")), Tempo: s.Float("tempo", r.tempo, minTempo, maxTempo)}
	if section.Name != "" && slices.Contains(r.names, section.Name) {
		s.Errorf("name", "there is another section %q", section.Name)
	}
	type typedLine struct {
		asset.ScoreLine
		beats  float64
		source *store.Source
		key    string
	}
	var lines []typedLine
	for _, name := range s.Strings("with") {
		if index := r.find(s, "with", store.Fold(name)); index >= 0 && len(lines) <= score.MaxLines {
			for _, line := range r.Sections[index].Lines {
				lines = append(lines, typedLine{line, r.Sections[index].Beats, s, "with"})
			}
		}
	}
	for _, table := range s.TablesUpTo("line", score.MaxLines) {
		source := s.Within(table)
		if line, beats := r.readLine(source); beats > 0 {
			lines = append(lines, typedLine{line, beats, source, "notes"})
		}
	}
	if len(lines) > score.MaxLines || len(lines) == 0 && !s.Failed() {
		s.Errorf("line", "a section has from 1 to %d lines", score.MaxLines)
		lines = nil
	}
	for _, line := range lines {
		section.Beats = max(section.Beats, line.beats)
	}
	for _, line := range lines {
		var err error
		line.Notes, err = score.Fill(line.Notes, line.beats, section.Beats)
		if line.source.Check(line.key, err) {
			section.Lines = append(section.Lines, line.ScoreLine)
			r.notes += len(line.Notes)
		}
	}
	r.Sections, r.names = append(r.Sections, section), append(r.names, section.Name)
}

// readLine returns a line and its length, which is zero if it is wrong.
func (r *scoreReader) readLine(s *store.Source) (line asset.ScoreLine, beats float64) {
	line = asset.ScoreLine{Gain: s.Float("gain", 0, -maxGain, maxGain), Chance: s.Float("chance", 1, 0, 1)}
	for _, typed := range s.Strings("instrument") {
		name := store.Fold(typed)
		if !slices.Contains(score.Instruments(), name) {
			s.Errorf("instrument", "%q is not one of %s", typed, strings.Join(score.Instruments(), ", "))
		}
		line.Instruments = append(line.Instruments, name)
	}
	text := s.Verbatim("notes", "")
	if len(line.Instruments) == 0 {
		s.Errorf("instrument", "must be set")
		return line, 0
	}
	var err error
	line.Notes, beats, err = score.ParseLine(text, r.bar)
	s.Check("notes", err)
	return line, beats
}
