package tomlfile

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// Text returns a typed file as UTF-8 with plain line feeds and no byte-order mark.
// It takes UTF-8, UTF-16 in either order and, failing those, Windows-1252.
func Text(data []byte) []byte {
	if from := Encoding(data); from != encoding.Nop {
		if decoded, err := from.NewDecoder().Bytes(data); err == nil {
			data = decoded
		}
	}
	data = bytes.TrimLeft(data, "\ufeff")
	data = bytes.TrimRight(data, "\x1a") // the end-of-file mark of DOS
	data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
	return bytes.ReplaceAll(data, []byte("\r"), []byte("\n"))
}

// Encoding returns how a typed file is stored, leaving any byte-order mark as text. UTF-8 gives [encoding.Nop].
func Encoding(data []byte) encoding.Encoding {
	switch {
	case len(data) < 2:
		return encoding.Nop
	case data[0] == 0xff && data[1] == 0xfe, data[0] != 0 && data[1] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case data[0] == 0xfe && data[1] == 0xff, data[0] == 0 && data[1] != 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case !utf8.Valid(data):
		return charmap.Windows1252
	}
	return encoding.Nop
}
