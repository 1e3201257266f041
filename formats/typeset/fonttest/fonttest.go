// Package fonttest makes fonts for tests.
package fonttest

import (
	"bytes"
	"encoding/binary"
	"testing"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/font/gofont/goregular"
)

// Font returns the file of a font that has only some letters, which must be in order. It draws them as A, B, C and so on.
func Font(t testing.TB, letters string) []byte {
	t.Helper()
	loader, err := opentype.NewLoader(bytes.NewReader(goregular.TTF))
	if err != nil {
		t.Fatal(err)
	}
	original, err := font.NewFont(loader)
	if err != nil {
		t.Fatal(err)
	}
	// One subtable, of format 12, with a group for each letter.
	count := uint32(len([]rune(letters)))
	words := []uint32{1, 3<<16 | 10, 12, 12 << 16, 16 + 12*count, 0, count}
	for i, letter := range []rune(letters) {
		glyph, _ := original.NominalGlyph('A' + rune(i))
		words = append(words, uint32(letter), uint32(letter), uint32(glyph))
	}
	var tables []opentype.Table
	for _, tag := range loader.Tables() {
		content, err := loader.RawTable(tag)
		if tag == opentype.MustNewTag("cmap") {
			content, err = binary.Append(nil, binary.BigEndian, words)
		}
		if err != nil {
			t.Fatal(err)
		}
		tables = append(tables, opentype.Table{Tag: tag, Content: content})
	}
	return opentype.WriteTTF(tables)
}
