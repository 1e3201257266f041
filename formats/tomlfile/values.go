package tomlfile

import (
	"encoding/hex"
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/schema"
)

const (
	// Limit is a bound for numbers that have no natural one.
	Limit = schema.Limit
	// Reach is the largest coordinate, in metres, that a vector may have.
	Reach = schema.Reach
)

func plain(number float64) string { return strconv.FormatFloat(number, 'f', -1, 64) }

func (t *Table) number(key string, v *value, low, high float64) (number float64, ok bool) {
	switch {
	case !t.is(key, v, kindNumber):
	case !geom.Finite(v.number):
		t.note(v.place, "%s: must be a finite number, not %s", t.name(key), v.text)
	case v.number < low || v.number > high:
		t.note(v.place, "%s: must be from %s to %s, not %s", t.name(key), plain(low), plain(high), v.text)
	default:
		return v.number, true
	}
	return 0, false
}

// Float returns a number from low to high.
func (t *Table) Float(key string, fallback, low, high float64) float64 {
	t.describeNumbers(key, fallback)
	if number, ok := t.number(key, t.get(key), low, high); ok {
		return number
	}
	return fallback
}

// Int returns a whole number from low to high.
func (t *Table) Int(key string, fallback, low, high int) int {
	number := t.Float(key, float64(fallback), float64(low), float64(high))
	if number != math.Trunc(number) {
		t.Errorf(key, "must be a whole number, not %s", plain(number))
		return fallback
	}
	return int(number)
}

// Angle returns, in radians, an angle that is typed in degrees. The fallback is in radians.
func (t *Table) Angle(key string, fallback float64) float64 {
	t.describeNumbers(key, geom.Degrees(fallback))
	const maxDegrees = 36_000
	if degrees, ok := t.number(key, t.get(key), -maxDegrees, maxDegrees); ok {
		return geom.Radians(degrees)
	}
	return fallback
}

// Rotation returns the turn that the keys "heading", "pitch" and "roll" describe.
func (t *Table) Rotation() geom.Quat {
	return geom.Orient(t.Angle("heading", 0), t.Angle("pitch", 0), t.Angle("roll", 0))
}

// Bool returns true or false.
func (t *Table) Bool(key string, fallback bool) bool {
	t.describe(Field{Key: key, Type: Boolean, Default: strconv.FormatBool(fallback)})
	if v := t.get(key); t.is(key, v, kindBool) {
		return v.text == "true"
	}
	return fallback
}

// String returns text. Accents are composed, so that names are equal however an editor stored them.
func (t *Table) String(key, fallback string) string {
	return norm.NFC.String(t.Verbatim(key, fallback))
}

// Verbatim returns text exactly as it is stored, as a path for the operating system must be.
func (t *Table) Verbatim(key, fallback string) string {
	t.describe(Field{Key: key, Type: String, Default: fallback})
	if v := t.get(key); t.is(key, v, kindText) {
		return v.text
	}
	return fallback
}

// Strings returns a list of texts. A lone text counts as a list of one.
func (t *Table) Strings(key string) []string {
	t.describe(Field{Key: key, Type: Strings})
	var texts []string
	for _, v := range t.items(key) {
		if t.is(key, v, kindText) {
			texts = append(texts, norm.NFC.String(v.text))
		}
	}
	return texts
}

// Choice returns one of the choices, which may be typed in any letter case.
func (t *Table) Choice(key, fallback string, choices ...string) string {
	t.describe(Field{Key: key, Type: OneOf, Default: fallback, Choices: choices})
	v := t.get(key)
	if !t.is(key, v, kindText) {
		return fallback
	}
	i := slices.IndexFunc(choices, func(c string) bool { return strings.EqualFold(c, strings.TrimSpace(v.text)) })
	if i < 0 {
		t.Errorf(key, "%q is not one of %s%s", v.text, strings.Join(choices, ", "), Suggest(v.text, choices))
		return fallback
	}
	return choices[i]
}

func (t *Table) numbers(key string, items []*value, low, high float64) []float64 {
	var numbers []float64
	for _, v := range items {
		if number, ok := t.number(key, v, low, high); ok {
			numbers = append(numbers, number)
		}
	}
	if len(numbers) < len(items) {
		return nil
	}
	return numbers
}

// Floats returns a list of numbers, each from low to high, or nil. A lone number counts as a list
// of one. If lengths are given, the list must have one of them.
func (t *Table) Floats(key string, low, high float64, lengths ...int) []float64 {
	t.describeNumbers(key)
	items := t.items(key)
	if t.Has(key) && len(lengths) > 0 && !slices.Contains(lengths, len(items)) {
		words := make([]string, len(lengths))
		for i, n := range lengths {
			words[i] = strconv.Itoa(n)
		}
		t.Errorf(key, "must be a list of %s numbers, not of %d", strings.Join(words, " or "), len(items))
		return nil
	}
	return t.numbers(key, items, low, high)
}

// Span returns the ends of a range typed as [from, to], or as one number for both.
func (t *Table) Span(key string, fallback [2]float64, low, high float64) [2]float64 {
	t.describeNumbers(key, fallback[0], fallback[1])
	ends := t.Floats(key, low, high, 1, 2)
	if ends == nil {
		return fallback
	}
	if !slices.IsSorted(ends) {
		t.Errorf(key, "the lesser number must come first")
		return fallback
	}
	return [2]float64{ends[0], ends[len(ends)-1]}
}

// Vec2 returns a vector typed as [x, y].
func (t *Table) Vec2(key string, fallback geom.Vec2) geom.Vec2 {
	t.describeNumbers(key, fallback.X, fallback.Y)
	if n := t.Floats(key, -Reach, Reach, 2); n != nil {
		return geom.V2(n[0], n[1])
	}
	return fallback
}

// Vec3 returns a vector typed as [x, y, z].
func (t *Table) Vec3(key string, fallback geom.Vec3) geom.Vec3 {
	t.describeNumbers(key, fallback.X, fallback.Y, fallback.Z)
	if n := t.Floats(key, -Reach, Reach, 3); n != nil {
		return geom.V3(n[0], n[1], n[2])
	}
	return fallback
}

// Points returns a list typed as [[x, y], [x, y], ...], leaving out those that are wrong.
func (t *Table) Points(key string) []geom.Vec2 {
	t.describe(Field{Key: key, Type: PointList})
	var points []geom.Vec2
	for _, v := range t.items(key) {
		if len(v.list) != 2 {
			t.note(v.place, "%s: each point must be [x, y]", t.name(key))
		} else if n := t.numbers(key, v.list, -Reach, Reach); n != nil {
			points = append(points, geom.V2(n[0], n[1]))
		}
	}
	return points
}

// Colour returns an opaque colour typed as "#rrggbb".
func (t *Table) Colour(key string, fallback color.NRGBA) color.NRGBA {
	t.describe(Field{Key: key, Type: Colour, Default: "#" + hex.EncodeToString([]byte{fallback.R, fallback.G, fallback.B})})
	v := t.get(key)
	if !t.is(key, v, kindText) {
		return fallback
	}
	rgb, err := hex.DecodeString(strings.TrimPrefix(strings.TrimSpace(v.text), "#"))
	if err != nil || len(rgb) != 3 {
		t.Errorf(key, `must be a colour such as "#5c8a3a", not %q`, v.text)
		return fallback
	}
	return color.NRGBA{R: rgb[0], G: rgb[1], B: rgb[2], A: 255}
}
