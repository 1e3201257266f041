package document

import (
	"math"
	"strconv"
	"strings"

	"github.com/cycad-engine/cycad/ecs/schema"
	"github.com/cycad-engine/cycad/formats/tomlfile"
)

// decimals is the inverse of the finest step in a [Number].
const decimals = 1e4

// Value is what stands to the right of an equals sign, as it is typed. Empty means that a key is not set.
type Value string

// Pair is a key and its value.
type Pair struct {
	Key   string
	Value Value
}

func format(value any) Value { return Value(tomlfile.FormatValue(value)) }

// Text returns any text as a value.
func Text(text string) Value { return format(text) }

// Number returns a finite number that a tool has worked out, to four decimal places.
func Number(n float64) Value { return format(math.Round(n*decimals) / decimals) }

// TypedNumber returns a finite number that the user has typed, as finely as the writer allows.
func TypedNumber(n float64) Value { return format(n) }

// List returns a list of values.
func List(items ...Value) Value {
	literals := make([]any, len(items))
	for i, item := range items {
		literals[i] = tomlfile.Literal(item)
	}
	return format(literals)
}

// Numbers returns a list of numbers, each as [Number] does.
func Numbers(numbers ...float64) Value {
	items := make([]Value, len(numbers))
	for i, n := range numbers {
		items[i] = Number(n)
	}
	return List(items...)
}

// Rows returns a list of texts, each on a line of its own.
func Rows(rows []string) Value { return format(tomlfile.Lines(rows)) }

// table returns the pairs that have values, for the writer.
func table(pairs []Pair) (entries schema.Document) {
	for _, pair := range pairs {
		if pair.Value != "" {
			entries = append(entries, schema.Entry{Key: pair.Key, Value: tomlfile.Literal(pair.Value)})
		}
	}
	return entries
}

// Inline returns a table on one line.
func Inline(pairs ...Pair) Value { return format(table(pairs)) }

// Lines returns a line for each pair that has a value.
func Lines(pairs ...Pair) string { return string(tomlfile.Marshal(table(pairs))) }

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
