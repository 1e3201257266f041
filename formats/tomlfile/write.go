package tomlfile

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/schema"
)

// lineWidth is the length, in bytes, past which a list goes on to another line.
const lineWidth = 100

// Comment is a remark on a line of its own. It is the value of an entry with no key.
type Comment string

// Literal is a value that is already TOML, such as one cut from a file. It is written as it is.
type Literal string

// Lines is a list of texts that is written with each on a line of its own, as the rows of a picture are.
type Lines []string

// Marshal lays a document out as a person would type it: plain keys first, then tables, each in the order given.
// A [schema.Encoder] with a Name function must already have turned every reference into text.
func Marshal(document schema.Document) []byte { return appendTable(nil, "", document) }

func appendTable(text []byte, path string, document schema.Document) []byte {
	for _, entry := range document {
		if remark, ok := entry.Value.(Comment); ok {
			text = fmt.Appendf(text, "# %s\n", escape(string(remark), ""))
		} else if !hasHeader(entry) {
			text = fmt.Appendf(text, "%s = %s\n", FormatKey(entry.Key), FormatValue(entry.Value))
		}
	}
	for _, entry := range document {
		inner := strings.TrimPrefix(path+"."+FormatKey(entry.Key), ".")
		switch tables := entry.Value.(type) {
		case schema.Document:
			if len(tables) == 0 || slices.ContainsFunc(tables, func(e schema.Entry) bool { return !hasHeader(e) }) {
				text = fmt.Appendf(text, "\n[%s]\n", inner)
			}
			text = appendTable(text, inner, tables)
		case []schema.Document:
			for _, table := range tables {
				text = appendTable(fmt.Appendf(text, "\n[[%s]]\n", inner), inner, table)
			}
		}
	}
	return text
}

func hasHeader(entry schema.Entry) bool {
	switch tables := entry.Value.(type) {
	case schema.Document:
		return true
	case []schema.Document:
		return len(tables) > 0
	}
	return false
}

var bareKey = regexp.MustCompile(`^[A-Za-z0-9_-]+$`)

// FormatKey returns a key as it is typed.
func FormatKey(key string) string {
	if bareKey.MatchString(key) {
		return key
	}
	return FormatValue(key)
}

// FormatValue returns a value of a [schema.Entry] as it is typed to the right of an equals sign.
func FormatValue(value any) string {
	var items []string
	switch value := value.(type) {
	case bool:
		return strconv.FormatBool(value)
	case float64:
		return formatNumber(value)
	case Literal:
		return string(value)
	case Lines:
		for _, line := range value {
			items = append(items, "  "+FormatValue(line)+",\n")
		}
		return "[\n" + strings.Join(items, "") + "]"
	case schema.Document:
		for _, entry := range value {
			items = append(items, FormatKey(entry.Key)+" = "+FormatValue(entry.Value))
		}
		if len(items) == 0 {
			return "{}"
		}
		return "{ " + strings.Join(items, ", ") + " }"
	case []schema.Document:
		for _, item := range value {
			items = append(items, FormatValue(item))
		}
	case []any:
		for _, item := range value {
			items = append(items, FormatValue(item))
		}
	default:
		return `"` + escape(fmt.Sprint(value), `"\`) + `"`
	}
	return formatList(items)
}

// escape puts a backslash before each special character, and spells out those that cannot be seen.
func escape(text, special string) string {
	var out strings.Builder
	for _, r := range text {
		switch i := strings.IndexRune("\n\t\r", r); {
		case i >= 0:
			out.WriteString(`\` + "ntr"[i:i+1])
		case strings.ContainsRune(special, r):
			out.WriteString(`\` + string(r))
		case unicode.IsControl(r):
			fmt.Fprintf(&out, `\u%04X`, r)
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// formatNumber writes a number to a millionth, or to seven figures if that is finer: as much as a float32
// holds, and short enough to read. What is left of rounding errors, below a million millionth, is 0.
func formatNumber(number float64) string {
	const places, figures, maxPlaces = 6, 7, 12
	digits := places
	if number != 0 {
		digits = geom.Clamp(figures-1-int(math.Floor(math.Log10(math.Abs(number)))), places, maxPlaces)
	}
	text := strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(number, 'f', digits, 64), "0"), ".")
	if text == "-0" {
		return "0"
	}
	return strings.ToLower(text) // as TOML spells nan and inf
}

// formatList joins items, over several lines if they are many.
func formatList(items []string) string {
	lines := []string{""}
	for _, item := range items {
		if last := lines[len(lines)-1]; last != "" && len(last)+len(item) > lineWidth {
			lines = append(lines, "")
		}
		lines[len(lines)-1] += " " + item + ","
	}
	if len(lines) == 1 {
		return "[" + strings.Trim(lines[0], " ,") + "]"
	}
	return "[\n " + strings.Join(lines, "\n ") + "\n]"
}
