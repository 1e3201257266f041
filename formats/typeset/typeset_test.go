package typeset

import (
	"bytes"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/go-text/typesetting/font"

	"github.com/cycad-engine/cycad/formats/typeset/fonttest"
)

// Three Hebrew letters, and two that no real font has.
const (
	alef, bet, gimel = "\u05d0", "\u05d1", "\u05d2"
	rare, rarer      = "\U000d1000", "\U000d1001"
)

func install(t *testing.T, letters string) {
	t.Helper()
	f, err := Parse(letters, fonttest.Font(t, letters))
	if err != nil {
		t.Fatal(err)
	}
	Install(letters, f)
}

// seen spells out a line from left to right, as the Go fonts' letters.
func seen(line *Line) string {
	var letters []rune
	for _, g := range line.Glyphs {
		for letter := '!'; letter <= 'z'; letter++ {
			if id, _ := Regular.face().NominalGlyph(letter); id == g.Shape.id {
				letters = append(letters, letter)
			}
		}
	}
	return string(letters)
}

func TestTextThatTheBuiltInFontsHaveLeavesTheSystemsAlone(t *testing.T) {
	defer func(was func() *systemFonts) { system = was }(system)
	system = func() *systemFonts {
		t.Error("the system's fonts were scanned")
		return &systemFonts{}
	}
	const text = "Árvíztűrő ОПАСНО Κίνδυνος Cafe\u0301 “x” — … € → ↑ × ‹ › • · ° │\r\n\t"
	for _, f := range []*Font{Regular, Medium, Bold, Italic, Mono} {
		f.Wrap(text, 5)
		if missing := f.Missing(text); missing != nil {
			t.Errorf("%q are missing", string(missing))
		}
	}
}

func TestRunsAreInTheOrderOfReading(t *testing.T) {
	install(t, alef+bet+gimel)
	for text, want := range map[string]string{
		alef + bet + gimel:                   "CBA",
		"x " + alef + " " + bet + " y":       "xBAy",
		alef + " xy " + bet + "!":            "!BxyA",
		alef + " 12 " + bet:                  "B12A",
		"x " + alef + " 12 " + bet:           "xB12A",
		"x " + alef + " 12 y " + bet + gimel: "x12AyCB",
		"x " + alef + " 12.":                 "x12A.",
	} {
		if got := seen(Regular.Line(text)); got != want {
			t.Errorf("%q is seen as %q, want %q", text, got, want)
		}
	}
	lines := Regular.Wrap(alef+bet+gimel+" xyz!", 2.5)
	if len(lines) != 2 || seen(Regular.Line(lines[1])) != "!xyz" || !Regular.Line(lines[1]).RightToLeft {
		t.Errorf("a paragraph loses its direction when it is broken into %q", lines)
	}
}

func TestArabicLettersJoin(t *testing.T) {
	const letter = "\u062e"
	if Regular.Missing(letter) != nil {
		t.Skip("needs a system font with Arabic letters")
	}
	ids := func(text string) (ids []font.GID) {
		for _, g := range Regular.Line(text).Glyphs {
			ids = append(ids, g.Shape.id)
		}
		return ids
	}
	if alone, joined := ids(letter), ids(letter+letter); slices.Equal(joined, slices.Concat(alone, alone)) {
		t.Errorf("two letters are %v, and one alone is %v", joined, alone)
	}
}

func TestAnInstalledFontGivesTheLettersThatWereMissing(t *testing.T) {
	const text = "a" + rare + rarer + rare
	draw := func(text string) []byte {
		picture := image.NewAlpha(image.Rect(0, 0, 64, 32))
		Regular.Line(text).Draw(picture, image.Opaque, 20, 2, 24)
		return picture.Pix
	}
	draw(rare)
	if got := string(Bold.Missing(text)); got != rare+rarer {
		t.Errorf("%+q are missing", got)
	}
	install(t, rare)
	if got := string(Bold.Missing(text)); got != rarer {
		t.Errorf("%+q are missing", got)
	}
	if !bytes.Equal(draw(rare), draw("A")) || bytes.Equal(draw(rare), draw("")) {
		t.Error("the letter is not drawn as the font has it")
	}
}

func TestLinesAreBrokenAndShortenedToFit(t *testing.T) {
	const width = 6
	lines := Mono.Wrap("one two three\n\n  well-trodden abcdefghijklm", width)
	if want := []string{"one two", "three", "", "  well-", "trodden a", "bcdefghij", "klm"}; !slices.Equal(lines, want) {
		t.Errorf("the lines are %q, want %q", lines, want)
	}
	if got := Mono.Shorten("abcdefghijklm", width); got != "abcdefgh…" {
		t.Errorf("shortened to %q", got)
	}
	if got := Mono.Wrap("ab", -1); len(got) != 2 {
		t.Errorf("with no room, the lines are %q", got)
	}
}

func FuzzParse(f *testing.F) {
	whole := fonttest.Font(f, rare)
	for _, file := range [][]byte{nil, []byte("ttcf"), []byte("wOFF and so on"), whole[:100], whole[:len(whole)/2], whole} {
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		parsed, err := Parse("odd.ttf", file)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "odd.ttf: ") {
				t.Errorf("the error is %q", err)
			}
			return
		}
		parsed.Line(rare).Draw(image.NewAlpha(image.Rect(0, 0, 16, 16)), image.Opaque, 12, 0, 12)
	})
}
