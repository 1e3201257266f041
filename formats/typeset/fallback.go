package typeset

import (
	"cmp"
	"io"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"
	"golang.org/x/text/unicode/norm"
)

// installed are the fonts given to [Install], oldest first.
var installed []namedFont

type namedFont struct {
	name string
	*Font
}

// Install makes a font a source of letters for every text, ahead of the system's fonts and of those installed
// before it. It replaces any of the same name.
func Install(name string, f *Font) {
	lock.Lock()
	defer lock.Unlock()
	installed = append(slices.DeleteFunc(installed, func(old namedFont) bool { return old.name == name }), namedFont{name, f})
	clear(substitutes)
	lines = lineCache{}
}

// Missing returns the letters of a text that neither this font nor any other has, each once.
func (f *Font) Missing(text string) (letters []rune) {
	lock.Lock()
	defer lock.Unlock()
	seen := map[rune]bool{}
	for _, letter := range norm.NFC.String(text) {
		if !seen[letter] && f.sourceOf(letter) == nil {
			letters = append(letters, letter)
		}
		seen[letter] = true
	}
	return letters
}

// Sources returns the fonts that the letters of a text come from, with this one first.
func (f *Font) Sources(text string) []*Font {
	lock.Lock()
	defer lock.Unlock()
	sources := []*Font{f}
	for _, letter := range text {
		if source := f.sourceOf(letter); source != nil && !slices.Contains(sources, source) {
			sources = append(sources, source)
		}
	}
	return sources
}

type wanted struct {
	letter rune
	font   *Font
}

// substitutes holds what sourceOf has answered.
var substitutes = map[wanted]*Font{}

// sourceOf returns the font that draws a letter in this one's texts, or nil.
func (f *Font) sourceOf(letter rune) *Font {
	source, known := substitutes[wanted{letter, f}]
	if !known {
		source = f.search(letter)
		substitutes[wanted{letter, f}] = source
	}
	return source
}

func (f *Font) search(letter rune) *Font {
	if invisible(letter) || f.has(letter) {
		return f
	}
	for _, matchWeight := range []bool{true, false} {
		for _, other := range slices.Backward(installed) {
			if (!matchWeight || other.bold == f.bold) && other.has(letter) {
				return other.Font
			}
		}
	}
	if Regular.has(letter) {
		return Regular
	}
	return system().search(letter, f.bold)
}

func invisible(letter rune) bool {
	return unicode.IsSpace(letter) || unicode.IsControl(letter) || harfbuzz.IsDefaultIgnorable(letter)
}

// systemFonts are those of the machine.
type systemFonts struct {
	all []fontscan.Footprint
	// opened has nil for a font that cannot be read.
	opened map[fontscan.Location]*Font
}

// system lists the machine's fonts. The first time ever, that reads them all; later runs use an index in the user's cache.
var system = sync.OnceValue(func() *systemFonts {
	cache, err := os.UserCacheDir()
	cache = filepath.Join(cache, "cycad")
	if err != nil || os.MkdirAll(cache, 0o777) != nil {
		cache = os.TempDir()
	}
	s := &systemFonts{opened: map[fontscan.Location]*Font{}}
	_ = guarded(func() (err error) { // a machine may have no fonts
		s.all, err = fontscan.SystemFonts(log.New(io.Discard, "", 0), cache)
		return err
	})
	return s
})

// search returns the best font that has a letter, or nil.
func (s *systemFonts) search(letter rune, bold bool) *Font {
	var candidates []*fontscan.Footprint
	for i := range s.all {
		// macOS's last resort has a box for every letter.
		if f := &s.all[i]; f.Runes.Contains(letter) && !strings.Contains(f.Family, "lastresort") {
			candidates = append(candidates, f)
		}
	}
	slices.SortFunc(candidates, func(a, b *fontscan.Footprint) int {
		return cmp.Or(cmp.Compare(misfit(a, letter, bold), misfit(b, letter, bold)),
			cmp.Compare(len(a.Family), len(b.Family)), strings.Compare(a.Location.File, b.Location.File), cmp.Compare(a.Location.Index, b.Location.Index))
	})
	for _, candidate := range candidates {
		if f := s.open(candidate.Location); f != nil && f.has(letter) {
			return f
		}
	}
	return nil
}

// plainFamilies are parts of the names of the fonts that each system sets its own menus in, best first.
var plainFamilies = []string{
	"notosans", "segoeui", "yugothic", "yahei", "malgun", "nirmala", "leelawadee", "hiragino", "pingfang", "applesdgothic",
	"geeza", "kohinoor", "helvetica", "arial", "sans", "gothic",
}

// misfit says how poorly a font would stand beside the built-in ones. Each fault outweighs all that follow it.
func misfit(f *fontscan.Footprint, letter rune, bold bool) (score float64) {
	weight := font.WeightNormal
	if bold {
		weight = font.WeightBold
	}
	family := slices.IndexFunc(plainFamilies, func(part string) bool { return strings.Contains(f.Family, part) })
	if family < 0 {
		family = len(plainFamilies)
	}
	// A font of mathematics has Arabic letters, but cannot join them.
	special := language.LookupScript(letter).Strong() && (strings.Contains(f.Family, "math") || strings.Contains(f.Family, "symbol"))
	for _, fault := range []bool{special, f.Aspect.Style != font.StyleNormal, strings.Contains(f.Family, "mono"), f.Aspect.Stretch != font.StretchNormal} {
		score *= 2
		if fault {
			score++
		}
	}
	const weightRange = 1000
	return score*float64(len(plainFamilies)+1) + float64(family) + float64(max(f.Aspect.Weight-weight, weight-f.Aspect.Weight))/weightRange
}

func (s *systemFonts) open(at fontscan.Location) *Font {
	f, known := s.opened[at]
	if known {
		return f
	}
	read := func() ([]byte, error) { return os.ReadFile(at.File) }
	if file, err := read(); err == nil {
		if face, err := parse(file, int(at.Index)); err == nil {
			f = newFont(face, read, int(at.Index))
		}
	}
	s.opened[at] = f
	return f
}
