// Package typeset lays out and draws text in any script, in software, on go-text/typesetting.
//
// A text is set in one [Font]. Letters which that lacks come from the fonts given to [Install], and then
// from the system's, which are not looked at until a text needs them. Any goroutine may use the package.
// What it draws depends on the machine, so nothing in a simulation may depend on it.
package typeset

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gobolditalic"
	"golang.org/x/image/font/gofont/goitalic"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/gomonobold"
	"golang.org/x/image/font/gofont/goregular"
)

// Measures of the built-in fonts, in ems: multiples of a text's size.
const (
	// Ascent is the room above the baseline.
	Ascent = 0.945
	// Descent is the room below it.
	Descent = 0.211
	// CapHeight is that of a capital letter.
	CapHeight = 0.723
)

// The built-in fonts, which have Latin, Greek and Cyrillic letters.
var (
	Regular    = builtIn(goregular.TTF, false)
	Medium     = builtIn(gomedium.TTF, false)
	Bold       = builtIn(gobold.TTF, true)
	Italic     = builtIn(goitalic.TTF, false)
	BoldItalic = builtIn(gobolditalic.TTF, true)
	Mono       = builtIn(gomono.TTF, false)
	MonoBold   = builtIn(gomonobold.TTF, true)
)

// lock guards every face, shaper and cache: the library's own types keep scratch state.
var lock sync.Mutex

// Font is a typeface.
type Font struct {
	face func() *font.Face
	bold bool
	// file returns the bytes of the font's file, of whose fonts this is the one at index.
	file  func() ([]byte, error)
	index int
}

// builtIn puts off reading a font until it is needed, which most commands never do.
func builtIn(file []byte, bold bool) *Font {
	return &Font{bold: bold, file: inMemory(file), face: sync.OnceValue(func() *font.Face {
		face, err := parse(file, 0)
		if err != nil {
			panic(err) // the fonts are compiled in
		}
		return face
	})}
}

func inMemory(file []byte) func() ([]byte, error) {
	return func() ([]byte, error) { return file, nil }
}

// Parse reads a TrueType or OpenType font, or the first of a collection. The name is for errors.
func Parse(name string, file []byte) (*Font, error) {
	face, err := parse(file, 0)
	if err != nil {
		return nil, fmt.Errorf("%s: cannot be read as a TrueType or OpenType font: %w", name, err)
	}
	return newFont(face, inMemory(file), 0), nil
}

func newFont(face *font.Face, file func() ([]byte, error), index int) *Font {
	bold := face.Describe().Aspect.Weight >= font.WeightSemibold
	return &Font{face: func() *font.Face { return face }, bold: bold, file: file, index: index}
}

// File returns the font's file, and its place among the fonts in that.
func (f *Font) File() (file []byte, index int, err error) {
	file, err = f.file()
	return file, f.index, err
}

func parse(file []byte, index int) (face *font.Face, err error) {
	err = guarded(func() error {
		if err := checkTables(file, index); err != nil {
			return err
		}
		loaders, err := opentype.NewLoaders(bytes.NewReader(file))
		if err != nil {
			return err
		}
		parsed, err := font.NewFont(loaders[index])
		if err != nil {
			return err
		}
		// A variable font may start at its thinnest.
		face = font.NewFace(parsed)
		face.SetVariations([]font.Variation{{Tag: opentype.MustNewTag("wght"), Value: float32(font.WeightMedium)}})
		return nil
	})
	return face, err
}

// checkTables refuses a font whose tables claim more bytes than its file has, which the library would allocate.
// See https://learn.microsoft.com/typography/opentype/spec/otff#table-directory.
func checkTables(file []byte, index int) error {
	const headerSize, countAt, recordSize, offsetAt, lengthAt = 12, 4, 16, 8, 12
	number := func(at int) int { return int(binary.BigEndian.Uint32(file[at:])) }
	start := 0
	if bytes.HasPrefix(file, []byte("ttcf")) {
		start = number(headerSize + 4*index)
	}
	if len(file) < start+headerSize || !slices.Contains([]string{"\x00\x01\x00\x00", "OTTO", "true"}, string(file[start:start+4])) {
		return errors.New("it is of another kind")
	}
	for i := range int(binary.BigEndian.Uint16(file[start+countAt:])) {
		record := start + headerSize + i*recordSize
		if record+recordSize > len(file) || number(record+offsetAt)+number(record+lengthAt) > len(file) {
			return errors.New("it is cut short")
		}
	}
	return nil
}

// guarded turns the library's panic at a damaged font into an error.
func guarded(use func() error) (err error) {
	defer func() {
		if recover() != nil {
			err = errors.New("it is damaged")
		}
	}()
	return use()
}

// has reports whether the font has an outline for a letter. One with only coloured pictures has none.
func (f *Font) has(letter rune) (found bool) {
	_ = guarded(func() error { // a damaged font has no letters
		id, mapped := f.face().NominalGlyph(letter)
		if mapped && id != 0 {
			_, found = f.face().GlyphDataOutline(id)
		}
		return nil
	})
	return found
}
