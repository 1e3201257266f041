package editor

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/cycad-engine/cycad/cmd/internal/editor/document"
	"github.com/cycad-engine/cycad/formats/tomlfile"
)

// display returns a value as a field shows it: without brackets, and without quotes if it can.
func display(v document.Value, inList bool) string {
	switch {
	case v.IsText():
		text := v.Text()
		if text == "" || text != strings.TrimSpace(text) || text[0] == '"' || strings.ContainsFunc(text, unicode.IsControl) || inList && strings.ContainsAny(text, `,"`) {
			return string(document.Text(text))
		}
		return text
	case v.IsList():
		var words []string
		separator := ", "
		for _, item := range v.Items() {
			words = append(words, display(item, true))
			if item.IsList() {
				separator = "; "
			}
		}
		return strings.Join(words, separator)
	}
	return string(v)
}

// Quote returns a name as it must be typed in a field, whatever it holds.
func Quote(name string) string { return display(document.Text(name), true) }

// parse is the inverse of display, for a field of a type. Nothing at all unsets the key.
func parse(typed string, as tomlfile.FieldType) (document.Value, error) {
	typed = strings.TrimSpace(typed)
	if typed == "" {
		return "", nil
	}
	switch as {
	case tomlfile.Number, tomlfile.Numbers:
		numbers, err := parseNumbers(typed)
		if len(numbers) == 1 {
			return numbers[0], err
		}
		return document.List(numbers...), err
	case tomlfile.PointList:
		return parsePoints(typed)
	case tomlfile.Boolean:
		if word := strings.ToLower(typed); word == "true" || word == "false" {
			return document.Value(word), nil
		}
		return "", errors.New("must be true or false")
	case tomlfile.Strings:
		return parseTexts(typed)
	case tomlfile.Untyped:
		guesses := []tomlfile.FieldType{tomlfile.Boolean, tomlfile.Numbers, tomlfile.PointList}
		if strings.Contains(typed, ";") {
			guesses = guesses[2:]
		}
		for _, guess := range guesses {
			if value, err := parse(typed, guess); err == nil {
				return value, nil
			}
		}
	default:
	}
	return parseText(typed)
}

func parseText(typed string) (document.Value, error) {
	if !strings.HasPrefix(typed, `"`) {
		return document.Text(typed), nil
	}
	table, err := tomlfile.Parse("", []byte("v = "+typed))
	if err != nil {
		return "", errors.New(`text that starts with a quote must end with one; write \" for a quote within it`)
	}
	return document.Text(table.String("v", "")), nil
}

func parseTexts(typed string) (document.Value, error) {
	var items []document.Value
	quoted, escaped := false, false
	for _, word := range strings.FieldsFunc(typed, func(r rune) bool {
		if r == '"' && !escaped {
			quoted = !quoted
		}
		escaped = quoted && !escaped && r == '\\'
		return r == ',' && !quoted
	}) {
		item, err := parseText(strings.TrimSpace(word))
		if err != nil {
			return "", err
		}
		items = append(items, item)
	}
	if len(items) == 1 {
		return items[0], nil
	}
	return document.List(items...), nil
}

func parseNumbers(typed string) (numbers []document.Value, err error) {
	words := strings.FieldsFunc(typed, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",[]", r) })
	for _, word := range words {
		if strings.HasPrefix(strings.TrimLeft(word, "+-"), "0") && !strings.ContainsAny(word, ".eE") {
			word += ".0" // or 010 would be octal
		}
		n := document.Value(word).Number(miss)
		if n == miss || max(n, -n) > tomlfile.Limit {
			return nil, fmt.Errorf("%q is not a number up to %d", word, tomlfile.Limit)
		}
		numbers = append(numbers, document.TypedNumber(n))
	}
	return numbers, nil
}

func parsePoints(typed string) (document.Value, error) {
	var points []document.Value
	for _, point := range slices.DeleteFunc(strings.Split(typed, ";"), func(s string) bool { return strings.TrimSpace(s) == "" }) {
		numbers, err := parseNumbers(point)
		if err != nil || len(numbers) != 2 {
			return "", errors.New("must be points such as 0, 0; 10, 25")
		}
		points = append(points, document.List(numbers...))
	}
	return document.List(points...), nil
}
