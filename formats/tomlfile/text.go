package tomlfile

import (
	"bytes"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Text returns a typed file, which messages call name, as UTF-8 with plain line feeds and no byte-order mark.
// It takes UTF-8, or UTF-16 with a mark. Other bytes give [FileErrors] with the first line that holds them.
func Text(name string, data []byte) ([]byte, error) {
	text, _, err := transform.Bytes(transform.Chain(unicode.BOMOverride(transform.Nop), encoding.UTF8Validator), data)
	// A zero byte is valid UTF-8, but nobody types one.
	text, _, binary := bytes.Cut(text, []byte{0})
	text = bytes.TrimLeft(text, "\ufeff") // some tools add a mark to a file that has one
	text = bytes.TrimRight(text, "\x1a")  // the end-of-file mark of DOS
	text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	if err != nil || binary {
		line := 1 + bytes.Count(text, []byte("\n"))
		return nil, FileErrors{{File: name, Line: line, Message: "the file is not UTF-8 text; save it as UTF-8"}}
	}
	return text, nil
}
