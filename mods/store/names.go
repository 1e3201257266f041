package store

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/cycad-engine/cycad/formats/tomlfile"
)

// Fold returns the form in which names are compared, whatever their letter case or their way of storing accents.
func Fold(name string) string { return strings.ToLower(norm.NFC.String(name)) }

// FoldName is [Fold] for the name of an asset, which may also be typed with spaces round it and with backslashes.
func FoldName(typed string) string {
	return strings.ReplaceAll(Fold(strings.TrimSpace(typed)), `\`, "/")
}

// SuggestName is [tomlfile.Suggest] among names of the form mod:name. It prefers one that differs only in its mod.
func SuggestName(typed string, names []string) string {
	short := Fold(typed[strings.Index(typed, ":")+1:])
	if i := slices.IndexFunc(names, func(name string) bool { return strings.HasSuffix(name, ":"+short) }); i >= 0 {
		return fmt.Sprintf("; did you mean %q?", names[i])
	}
	return tomlfile.Suggest(typed, names)
}

// Title turns a name such as "wave_count" or "fuel-can" into a label such as "Wave count" or "Fuel can".
func Title(name string) string {
	letters := []rune(strings.Join(strings.FieldsFunc(name, func(r rune) bool { return r == '-' || r == '_' || r == ' ' }), " "))
	if len(letters) > 0 {
		letters[0] = unicode.ToUpper(letters[0])
	}
	return string(letters)
}
