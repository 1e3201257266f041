package document

import (
	"bytes"
	"errors"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// form is how a file stores its text. What is added to the file follows it.
type form struct {
	encoding       encoding.Encoding
	prefix, suffix string // byte-order marks, and the end-of-file marks of DOS
	newline        string
}

func decode(data []byte) (string, *form, error) {
	f := &form{encoding: encoding.Nop, newline: "\n"}
	// The mark stays in the text, as part of the prefix.
	if bytes.HasPrefix(data, []byte{0xff, 0xfe}) {
		f.encoding = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	} else if bytes.HasPrefix(data, []byte{0xfe, 0xff}) {
		f.encoding = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	decoded, err := f.encoding.NewDecoder().Bytes(data)
	if err != nil {
		return "", nil, err
	}
	whole := string(decoded)
	rest := strings.TrimLeft(whole, "\ufeff")
	text := strings.TrimRight(rest, "\x1a")
	f.prefix, f.suffix = whole[:len(whole)-len(rest)], rest[len(text):]
	if i := strings.IndexAny(text, "\r\n"); i >= 0 && strings.HasPrefix(text[i:], "\r\n") {
		f.newline = "\r\n"
	} else if i >= 0 {
		f.newline = text[i : i+1]
	}
	if !bytes.Equal(f.encode([]byte(text)), data) {
		return "", nil, errors.New("some of its bytes are not text, and would not survive; save it as UTF-8 first")
	}
	return text, f, nil
}

func (f *form) encode(text []byte) []byte {
	whole := bytes.Join([][]byte{[]byte(f.prefix), text, []byte(f.suffix)}, nil)
	data, _ := f.encoding.NewEncoder().Bytes(whole) // both encodings have every letter
	return data
}

// adapt gives new TOML the file's line ends.
func (f *form) adapt(text string) string { return strings.ReplaceAll(text, "\n", f.newline) }
