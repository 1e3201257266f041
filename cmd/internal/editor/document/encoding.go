package document

import (
	"bytes"
	"errors"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// fileEncoding is how a file stores its text. What is added to the file follows it.
type fileEncoding struct {
	charset        encoding.Encoding
	prefix, suffix string // byte-order marks, and the end-of-file marks of DOS
	newline        string
}

// charsetOf returns UTF-16 if a byte-order mark says so, and otherwise UTF-8. The mark is decoded as text.
func charsetOf(data []byte) encoding.Encoding {
	switch {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}):
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return unicode.UTF8
}

// decode returns a file's text with its own line ends. It refuses bytes that encoding the text would not give back.
func decode(data []byte) (string, *fileEncoding, error) {
	f := &fileEncoding{charset: charsetOf(data), newline: "\n"}
	decoded, err := f.charset.NewDecoder().Bytes(data)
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
		return "", nil, errors.New("some of its bytes are not text; save it as UTF-8")
	}
	return text, f, nil
}

func (f *fileEncoding) encode(text []byte) []byte {
	whole := bytes.Join([][]byte{[]byte(f.prefix), text, []byte(f.suffix)}, nil)
	data, _ := f.charset.NewEncoder().Bytes(whole) // Unicode's encoders take any text
	return data
}

// adapt gives new text the file's line ends.
func (f *fileEncoding) adapt(text string) string { return strings.ReplaceAll(text, "\n", f.newline) }

// anyLineEnd makes every line end a line feed.
var anyLineEnd = strings.NewReplacer("\r\n", "\n", "\r", "\n")
