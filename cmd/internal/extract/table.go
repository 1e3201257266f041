package extract

import (
	"fmt"
	"image/color"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/schema"
	"github.com/cycad-engine/cycad/formats/tomlfile"
)

// table is a TOML document or one of its sections, laid out as a person would type it.
// Setters leave out what is as usual, and keep numbers within what the reader takes.
type table struct {
	header   string // empty for a document
	path     string
	lines    []string
	sections []*table
}

func newDocument() *table { return &table{lines: []string{"format = 1"}} }

// section adds a [table], which is left out if it stays empty.
func (t *table) section(key string) *table { return t.open(key, "[%s]") }

// item adds a [[table]].
func (t *table) item(key string) *table { return t.open(key, "[[%s]]") }

func (t *table) open(key, brackets string) *table {
	inner := &table{path: strings.TrimPrefix(t.path+"."+key, ".")}
	inner.header = fmt.Sprintf(brackets, inner.path)
	t.sections = append(t.sections, inner)
	return inner
}

// fill adds the entries of a document.
func (t *table) fill(document schema.Document) {
	for _, entry := range document {
		switch value := entry.Value.(type) {
		case tomlfile.Comment:
			t.comment(string(value))
		case schema.Document:
			t.section(entry.Key).fill(value)
		case []schema.Document:
			for _, item := range value {
				t.item(entry.Key).fill(item)
			}
		default:
			t.set(entry.Key, tomlfile.FormatValue(value))
		}
	}
}

func (t *table) bytes() []byte { return t.appendTo(nil) }

func (t *table) appendTo(text []byte) []byte {
	if t.header != "" && (len(t.lines) > 0 || strings.HasPrefix(t.header, "[[")) {
		text = append(text, "\n"+t.header+"\n"...)
	}
	for _, line := range t.lines {
		text = append(text, line+"\n"...)
	}
	for _, inner := range t.sections {
		text = inner.appendTo(text)
	}
	return text
}

var bareKey = regexp.MustCompile(`^[A-Za-z0-9_-]+$`)

func (t *table) set(key, value string) {
	if !bareKey.MatchString(key) {
		key = quote(key)
	}
	t.lines = append(t.lines, key+" = "+value)
}

// comment adds a remark. Names go into one through [quote], which leaves no line break in them.
func (t *table) comment(text string) { t.lines = append(t.lines, "# "+text) }

func quote(text string) string {
	var out strings.Builder
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			out.WriteString(`\` + string(r))
		case r == '\n':
			out.WriteString(`\n`)
		case unicode.IsControl(r):
			fmt.Fprintf(&out, `\u%04X`, r)
		default:
			out.WriteRune(r)
		}
	}
	return `"` + out.String() + `"`
}

// text sets a key unless the text is empty.
func (t *table) text(key, text string) {
	if text != "" {
		t.set(key, quote(text))
	}
}

// texts sets a key to a list, or to its only text, unless there is none.
func (t *table) texts(key string, texts []string) {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = quote(text)
	}
	if len(quoted) == 1 {
		t.set(key, quoted[0])
	} else if len(quoted) > 1 {
		t.set(key, list(quoted))
	}
}

// list joins items, over several lines if they are many.
func list(items []string) string {
	const width = 100
	lines := []string{""}
	for _, item := range items {
		if last := lines[len(lines)-1]; last != "" && len(last)+len(item) > width {
			lines = append(lines, "")
		}
		lines[len(lines)-1] += " " + item + ","
	}
	if len(lines) == 1 {
		return "[" + strings.Trim(lines[0], " ,") + "]"
	}
	return "[\n " + strings.Join(lines, "\n ") + "\n]"
}

func (t *table) flag(key string, value, usual bool) {
	if value != usual {
		t.set(key, strconv.FormatBool(value))
	}
}

func (t *table) givenFlag(key string, value *bool) {
	if value != nil {
		t.set(key, strconv.FormatBool(*value))
	}
}

// decimal writes a number to a millionth, or to seven figures if that is finer: below what the
// games' own files can tell apart, and short enough to read.
func decimal(v float64) string {
	const places, figures, maxPlaces = 6, 7, 12
	digits := places
	if v != 0 {
		digits = geom.Clamp(figures-1-int(math.Floor(math.Log10(math.Abs(v)))), places, maxPlaces)
	}
	return rounded(v, digits)
}

func rounded(v float64, places int) string {
	text := strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(v, 'f', places, 64), "0"), ".")
	if text == "-0" {
		return "0"
	}
	return text
}

// number sets a key to a value from low to high.
func (t *table) number(key string, value, low, high float64) {
	t.set(key, decimal(geom.Clamp(value, low, high)))
}

// unless is number for a value that may be the usual one.
func (t *table) unless(key string, value, usual, low, high float64) {
	if decimal(value) != decimal(usual) {
		t.number(key, value, low, high)
	}
}

// amount is unless for a value that is usually zero, and never less.
func (t *table) amount(key string, value, high float64) { t.unless(key, value, 0, 0, high) }

func (t *table) count(key string, value int) { t.amount(key, float64(value), tomlfile.Limit) }

func (t *table) given(key string, value *float64, low, high float64) {
	if value != nil {
		t.number(key, *value, low, high)
	}
}

// lengths writes metres, or any other list whose smallest parts do not matter.
func lengths(values ...float64) string {
	const places = 6
	items := make([]string, len(values))
	for i, v := range values {
		items[i] = rounded(geom.Clamp(v, -tomlfile.Reach, tomlfile.Reach), places)
	}
	return list(items)
}

func (t *table) vector(key string, v geom.Vec3) { t.set(key, lengths(v.X, v.Y, v.Z)) }

// offset is vector for one that is usually zero.
func (t *table) offset(key string, v geom.Vec3) {
	if lengths(v.X, v.Y, v.Z) != lengths(0, 0, 0) {
		t.vector(key, v)
	}
}

// span sets a range, or one number for both its ends, unless they are zero.
func (t *table) span(key string, ends [2]float64, low, high float64) {
	if ends[0] == ends[1] {
		t.unless(key, ends[0], 0, low, high)
		return
	}
	t.set(key, list([]string{decimal(geom.Clamp(ends[0], low, high)), decimal(geom.Clamp(ends[1], low, high))}))
}

func (t *table) colour(c color.NRGBA) {
	t.text("colour", fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B))
}

func (t *table) angle(key string, radians float64) {
	const places = 5
	if text := rounded(geom.Degrees(radians), places); text != "0" {
		t.set(key, text)
	}
}

// rotation sets "heading", "pitch" and "roll". The roll is what the other two leave, so the three
// add up even where the nose points straight up and the heading could be anything.
func (t *table) rotation(q geom.Quat) {
	const upright = 1e-9
	forward, heading := q.Normalize().Forward(), 0.0
	if forward.XY().Len() > upright {
		heading = forward.XY().Heading()
	}
	pitch := math.Atan2(forward.Z, forward.XY().Len())
	t.angle("heading", heading)
	t.angle("pitch", pitch)
	t.angle("roll", geom.Orient(heading, pitch, 0).Inverse().Mul(q.Normalize()).Vector().Y)
}

func (t *table) place(at geom.Transform, defaultScale float64) {
	t.vector("position", at.Position)
	t.rotation(at.Rotation)
	t.unless("scale", at.Scale, defaultScale, minScale, maxScale)
}

// box sets the size and the turn of a box, but not its place.
func (t *table) box(b geom.Box, longest float64) {
	t.rotation(b.Rotation)
	t.vector("size", b.Half.Scale(2).Max(geom.V3(minSide, minSide, minSide)).Min(geom.V3(longest, longest, longest)))
}

// numbers sets a key for each of a map's that is not as usual, in order.
func (t *table) numbers(values, usual map[string]float64, low, high float64) {
	for _, key := range slices.Sorted(maps.Keys(values)) {
		if value, has := usual[key]; !has || value != values[key] {
			t.number(key, values[key], low, high)
		}
	}
}

// The bounds of what package mods reads.
const (
	minScale, maxScale = 0.0001, 10_000
	minSide, maxSide   = 0.001, 10_000 // metres
	maxPoints          = 1e6
	maxForce           = 1e8 // newtons
	longestWait        = 1e6 // seconds
)
