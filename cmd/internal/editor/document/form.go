package document

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"

	"github.com/cycad-engine/cycad/formats/tomlfile"
)

// form is how a file stores its text. What is added to the file follows it.
type form struct {
	encoding       encoding.Encoding
	prefix, suffix string // byte-order marks, and the end-of-file marks of DOS
	newline        string
}

func decode(data []byte) (string, *form, error) {
	f := &form{encoding: tomlfile.Encoding(data), newline: "\n"}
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
	// Nothing is lost: adapt has kept out what the encoding lacks.
	data, _ := encoding.ReplaceUnsupported(f.encoding.NewEncoder()).Bytes(whole)
	return data
}

// adapt turns new TOML, whose other letters are all within double quotes, into this form.
func (f *form) adapt(text string) string {
	text = strings.ReplaceAll(text, "\n", f.newline)
	if f.encoding != charmap.Windows1252 {
		return text
	}
	var b strings.Builder
	for _, r := range text {
		if r < utf8.RuneSelf {
			b.WriteRune(r)
		} else {
			fmt.Fprintf(&b, `\U%08X`, r)
		}
	}
	return b.String()
}
