package typeset

import (
	"strings"
	"unicode"

	"github.com/go-text/typesetting/segmenter"
)

// Marks that take no room, and give a line the direction of its paragraph.
const leftToRightMark, rightToLeftMark = "\u200e", "\u200f"

// Wrap breaks text into lines no wider than some ems: at each line feed, where Unicode allows a break,
// and inside a word that is wider than a line.
func (f *Font) Wrap(text string, width float64) (lines []string) {
	for paragraph := range strings.SplitSeq(text, "\n") {
		if f.Line(paragraph).Width <= width {
			lines = append(lines, paragraph)
			continue
		}
		rightToLeft := readsRightToLeft(paragraph)
		for _, line := range f.breakParagraph(paragraph, width) {
			switch own := readsRightToLeft(line); {
			case rightToLeft && !own:
				line = rightToLeftMark + line
			case own && !rightToLeft:
				line = leftToRightMark + line
			}
			lines = append(lines, line)
		}
	}
	return lines
}

func (f *Font) breakParagraph(paragraph string, width float64) (lines []string) {
	line, used := "", 0.0
	add := func(piece string) {
		if line != "" && used+f.Line(trimEnd(piece)).Width > width {
			lines, line, used = append(lines, trimEnd(line)), "", 0
		}
		line, used = line+piece, used+f.Line(piece).Width
	}
	var breaks segmenter.Segmenter
	breaks.Init([]rune(paragraph))
	for words := breaks.LineIterator(); words.Next(); {
		word := string(words.Line().Text)
		if f.Line(trimEnd(word)).Width <= width {
			add(word)
			continue
		}
		for _, letter := range Letters(word) {
			add(letter)
		}
	}
	return append(lines, trimEnd(line))
}

func trimEnd(text string) string { return strings.TrimRightFunc(text, unicode.IsSpace) }

// Shorten returns a line, cut and ended with an ellipsis if it is wider than some ems.
func (f *Font) Shorten(line string, width float64) string {
	const ellipsis = "…"
	if f.Line(line).Width <= width {
		return line
	}
	letters := Letters(line)
	fits, tooMany := 0, len(letters)
	for tooMany-fits > 1 {
		if count := (fits + tooMany) / 2; f.Line(strings.Join(letters[:count], "")+ellipsis).Width <= width {
			fits = count
		} else {
			tooMany = count
		}
	}
	return strings.Join(letters[:fits], "") + ellipsis
}

// Letters splits a text into what a reader takes for single letters, each with its marks.
func Letters(text string) (letters []string) {
	var breaks segmenter.Segmenter
	breaks.Init([]rune(text))
	for graphemes := breaks.GraphemeIterator(); graphemes.Next(); {
		letters = append(letters, string(graphemes.Grapheme().Text))
	}
	return letters
}

// Separable reports whether a text's letters can be drawn one by one from the left, as when a title is spaced out.
func Separable(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool {
		return unicode.IsLetter(r) && !unicode.In(r, unicode.Latin, unicode.Greek, unicode.Cyrillic)
	})
}
