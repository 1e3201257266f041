package typeset

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/go-text/typesetting/bidi"
	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
	unicodebidi "golang.org/x/text/unicode/bidi"
	"golang.org/x/text/unicode/norm"
)

const (
	// em is the size that text is shaped at. The result is scaled, so one shaping serves every size.
	em = fixed.Int26_6(256 << 6)
	// cachedGlyphs is about how many are kept in lines that have been shaped. A window asks for the same each frame.
	cachedGlyphs = 1 << 16
)

// Line is one line of text, shaped and in the order in which it is seen. Its measures are in ems. Do not change it.
type Line struct {
	Glyphs []Glyph
	Width  float64
	// Above and Below are how far its ink reaches from the baseline.
	Above, Below float64
	// RightToLeft is set if it reads that way, and so belongs at the right of a column.
	RightToLeft bool
}

// Glyph is a shape at a place: to the right of the line's left end, and down from its baseline.
type Glyph struct {
	Shape Shape
	X, Y  float64
}

type lineKey struct {
	font *Font
	text string
}

// lineCache forgets the lines that have not been asked for since it was last full.
type lineCache struct {
	recent, older map[lineKey]*Line
	glyphs        int
}

var (
	lines  lineCache
	shaper shaping.HarfbuzzShaper
)

// Line sets a text on one line.
func (f *Font) Line(text string) *Line {
	lock.Lock()
	defer lock.Unlock()
	key := lineKey{f, text}
	if line := lines.recent[key]; line != nil {
		return line
	}
	line := lines.older[key]
	if line == nil {
		line = f.shape(text)
	}
	if lines.recent == nil || lines.glyphs > cachedGlyphs {
		lines = lineCache{recent: map[lineKey]*Line{}, older: lines.recent}
	}
	lines.recent[key] = line
	lines.glyphs += 1 + len(line.Glyphs)
	return line
}

func (f *Font) shape(text string) *Line {
	letters := []rune(strings.Map(blankControls, norm.NFC.String(text)))
	line := &Line{RightToLeft: readsRightToLeft(text)}
	var segmenter shaping.Segmenter
	for _, run := range visualRuns(letters, line.RightToLeft) {
		direction := di.DirectionLTR
		if !run.IsLeftToRight() {
			direction = di.DirectionRTL
		}
		var pieces []shaping.Input
		whole := shaping.Input{Text: letters, RunStart: run.Start, RunEnd: run.End, Direction: direction, Size: em}
		for _, script := range segmenter.Split(whole, oneFace{f.face()}) {
			script.Direction = direction
			pieces = append(pieces, shaping.SplitByFace(script, f.facesFor(letters[script.RunStart:script.RunEnd]))...)
		}
		if !run.IsLeftToRight() {
			slices.Reverse(pieces)
		}
		for _, piece := range pieces {
			_ = guarded(func() error { // what a damaged font cannot shape is left out
				line.add(shaper.Shape(piece))
				return nil
			})
		}
	}
	return line
}

func blankControls(letter rune) rune {
	switch {
	case letter == '\t' || letter == '\n':
		return ' '
	case unicode.IsControl(letter):
		return -1
	}
	return letter
}

func (l *Line) add(run shaping.Output) {
	ems := func(length fixed.Int26_6) float64 { return float64(length) / float64(em) }
	for _, g := range run.Glyphs {
		if g.Width != 0 {
			l.Glyphs = append(l.Glyphs, Glyph{Shape{run.Face, g.GlyphID}, l.Width + ems(g.XOffset), -ems(g.YOffset)})
			top := ems(g.YOffset + g.YBearing)
			l.Above, l.Below = max(l.Above, top), max(l.Below, -top-ems(g.Height))
		}
		l.Width += ems(g.Advance)
	}
}

// readsRightToLeft reports whether the first letter of a text that has a direction has that one.
func readsRightToLeft(text string) bool {
	for _, letter := range text {
		switch properties, _ := unicodebidi.LookupRune(letter); properties.Class() {
		case unicodebidi.L:
			return false
		case unicodebidi.R, unicodebidi.AL:
			return true
		default:
		}
	}
	return false
}

// visualRuns returns a line's runs of one direction from left to right, by rule L2 of https://unicode.org/reports/tr9.
func visualRuns(letters []rune, rightToLeft bool) (runs []bidi.Run) {
	direction, deepest := bidi.LeftToRight, bidi.Level(0)
	if rightToLeft {
		direction = bidi.RightToLeft
	}
	found := new(bidi.Paragraph).Segment(letters, direction)
	for i := range found.NumRuns() {
		run := found.Run(i)
		runs, deepest = append(runs, run), max(deepest, run.Level)
		if !rightToLeft && run.Level == 2 {
			// The library joins a number that belongs to right-to-left words with the left-to-right words after it.
			end := endOfNumber(letters[:run.End], run.Start, i == found.NumRuns()-1)
			runs[len(runs)-1].End = end
			if end < run.End {
				runs = append(runs, bidi.Run{Start: end, End: run.End})
			}
		}
	}
	for level := deepest; level > 0; level-- {
		for start := 0; start < len(runs); start++ {
			end := start
			for end < len(runs) && runs[end].Level >= level {
				end++
			}
			slices.Reverse(runs[start:end])
			start = end
		}
	}
	return runs
}

// endOfNumber returns where the number at start gives way to other text, if words or the line's end follow it.
func endOfNumber(letters []rune, start int, last bool) int {
	end := start + 1
	for i := start; i < len(letters); i++ {
		if unicode.IsLetter(letters[i]) {
			return end
		} else if unicode.IsDigit(letters[i]) {
			end = i + 1
		}
	}
	if last {
		return end
	}
	return len(letters)
}

// oneFace is a [shaping.Fontmap] of one font.
type oneFace struct{ face *font.Face }

func (o oneFace) ResolveFace(rune) *font.Face { return o.face }

// faces is a [shaping.Fontmap] that prefers one font for all but plain digits and punctuation, and otherwise takes what a text's own font falls back on.
type faces struct{ preferred, own *Font }

func (f faces) ResolveFace(letter rune) *font.Face {
	if f.preferred != f.own && (letter > unicode.MaxASCII || unicode.IsLetter(letter)) && f.preferred.has(letter) {
		return f.preferred.face()
	}
	return cmp.Or(f.own.sourceOf(letter), f.own).face()
}

// facesFor chooses fonts for a run in one script. If the font lacks some of its letters, another that has them all
// takes the whole run, so that words keep one look and marks stay on their letters.
func (f *Font) facesFor(run []rune) faces {
	written := slices.DeleteFunc(slices.Clone(run), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M) || invisible(r) })
	tried := []*Font{nil, f}
	for _, letter := range written {
		source := f.sourceOf(letter)
		if slices.Contains(tried, source) {
			continue
		}
		if !slices.ContainsFunc(written, func(r rune) bool { return !source.has(r) }) {
			return faces{source, f}
		}
		tried = append(tried, source)
	}
	return faces{f, f}
}
