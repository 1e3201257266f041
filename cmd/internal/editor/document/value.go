package document

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/cycad-engine/cycad/formats/tomlfile"
)

// decimals is the inverse of the finest step in a number that is written.
const decimals = 1e4

// Value is what stands to the right of an equals sign, as it is typed. Empty means that a key is not set.
type Value string

// Pair is a key and its value.
type Pair struct {
	Key   string
	Value Value
}

// Text returns any text as a value.
func Text(text string) Value {
	var b strings.Builder
	for _, r := range text {
		switch i := strings.IndexRune("\"\\\n\t\r", r); {
		case i >= 0:
			b.WriteString(`\` + `"\ntr`[i:i+1])
		case unicode.IsControl(r):
			fmt.Fprintf(&b, `\u%04X`, r)
		default:
			b.WriteRune(r)
		}
	}
	return Value(`"` + b.String() + `"`)
}

// Number returns a finite number as a value, to four decimal places.
func Number(n float64) Value {
	return Value(strconv.FormatFloat(math.Round(n*decimals)/decimals, 'f', -1, 64)).unsigned()
}

// ExactNumber returns a finite number as a value, with all its digits.
func ExactNumber(n float64) Value { return Value(strconv.FormatFloat(n, 'f', -1, 64)).unsigned() }

func (v Value) unsigned() Value {
	if v == "-0" {
		return "0"
	}
	return v
}

// Bool returns true or false as a value.
func Bool(b bool) Value { return Value(strconv.FormatBool(b)) }

func join[T any](items []T, value func(T) Value, opener, separator, closer string) Value {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = string(value(item))
	}
	return Value(opener + strings.Join(words, separator) + closer)
}

// List returns a list of values on one line.
func List(items ...Value) Value { return join(items, func(v Value) Value { return v }, "[", ", ", "]") }

// Numbers returns a list of numbers.
func Numbers(numbers ...float64) Value { return join(numbers, Number, "[", ", ", "]") }

// Rows returns a list of texts, each on a line of its own.
func Rows(rows []string) Value { return join(rows, Text, "[\n  ", ",\n  ", ",\n]") }

func inlineTable(pairs ...Pair) Value {
	return join(pairs, func(p Pair) Value { return Value(p.String()) }, "{ ", ", ", " }")
}

// String returns the pair as it is typed.
func (p Pair) String() string { return keyText(p.Key) + " = " + string(p.Value) }

func keyText(key string) string {
	if key != "" && !strings.ContainsFunc(key, func(r rune) bool {
		return r > unicode.MaxASCII || r != '_' && r != '-' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
	}) {
		return key
	}
	return string(Text(key))
}

// IsText reports whether the value is text in quotes.
func (v Value) IsText() bool { return v != "" && (v[0] == '"' || v[0] == '\'') }

// IsList reports whether the value is a list.
func (v Value) IsList() bool { return v != "" && v[0] == '[' }

// Text returns the text that is in the quotes, or nothing if the value is not text.
func (v Value) Text() string {
	if !v.IsText() {
		return ""
	}
	if inner := string(v[1:max(1, len(v)-1)]); !strings.ContainsAny(inner, `\"'`) {
		return inner
	}
	table, err := tomlfile.Parse("", []byte("v = "+v))
	if err != nil {
		return ""
	}
	return table.String("v", "")
}

// Items returns the members of a list. A lone value counts as a list of one.
func (v Value) Items() (items []Value) {
	if v == "" {
		return nil
	}
	if !v.IsList() {
		return []Value{v}
	}
	for _, item := range (&scanner{text: string(v)}).items() {
		items = append(items, v[item.start:item.end])
	}
	return items
}

// Texts returns the texts in a list, or a lone one.
func (v Value) Texts() (texts []string) {
	for _, item := range v.Items() {
		if item.IsText() {
			texts = append(texts, item.Text())
		}
	}
	return texts
}

// Number returns the value as a finite number, or else the fallback.
func (v Value) Number(fallback float64) float64 {
	if whole, err := strconv.ParseInt(string(v), 0, 64); err == nil {
		return float64(whole)
	}
	if n, err := strconv.ParseFloat(strings.ReplaceAll(string(v), "_", ""), 64); err == nil && !math.IsNaN(n) && !math.IsInf(n, 0) {
		return n
	}
	return fallback
}

// Numbers returns the members of a list, with 0 for any that is not a number.
func (v Value) Numbers() (numbers []float64) {
	for _, item := range v.Items() {
		numbers = append(numbers, item.Number(0))
	}
	return numbers
}
