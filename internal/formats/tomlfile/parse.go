// Package tomlfile reads the TOML files that people type, and says all that is wrong with them.
//
// A reader asks a [Table] for each key that it knows, giving a default and the allowed range.
// A bad value is noted with its file and line, and the default is returned, so reading always
// carries on. [Table.Err] then lists those problems and every key that nobody asked for.
package tomlfile

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// MaxSize is the length, in bytes, of the longest file that [Parse] reads.
const MaxSize = 64 << 20

// kind is the type of a value, worded for messages.
type kind string

const (
	kindText   kind = "text in quotes"
	kindNumber kind = "a number"
	kindBool   kind = "true or false"
	kindList   kind = "a list"
	kindTable  kind = "a table"
	kindDate   kind = "a date"
)

// place is a line of a file.
type place struct {
	file string
	line int
}

// value is anything to the right of an equals sign.
type value struct {
	place
	kind   kind
	text   string // as typed, for all but lists and tables
	number float64
	list   []*value
	table  *Table
}

// Parse reads a document, which messages call name. It fails only if the text is not TOML.
func Parse(name string, data []byte) (*Table, error) {
	if len(data) > MaxSize {
		return nil, FileErrors{{File: name, Message: fmt.Sprintf("the file is over the limit of %d MB", MaxSize>>20)}}
	}
	data = Text(data)
	// The decoder enforces the rules that span lines, such as that no key is set twice.
	if err := toml.Unmarshal(data, new(map[string]any)); err != nil {
		return nil, syntaxProblem(name, data, err)
	}
	b := builder{file: name, report: new(report)}
	for i, c := range data {
		if c == '\n' {
			b.lineEnds = append(b.lineEnds, i)
		}
	}
	root := b.newTable("", place{file: name})
	var parser unstable.Parser
	parser.Reset(data)
	for current := root; parser.NextExpression(); {
		if node := parser.Expression(); node.Kind == unstable.KeyValue {
			b.assign(current, node)
		} else {
			current = b.open(root, node)
		}
	}
	return root, nil
}

func syntaxProblem(name string, data []byte, err error) FileErrors {
	problem := Problem{File: name, Message: strings.TrimPrefix(err.Error(), "toml: ")}
	if located, ok := errors.AsType[*toml.DecodeError](err); ok {
		problem.Line, _ = located.Position()
		if lines := bytes.Split(data, []byte("\n")); problem.Line >= 1 && problem.Line <= len(lines) {
			problem.Message += syntaxHint(string(lines[problem.Line-1]))
		}
	}
	return FileErrors{problem}
}

// syntaxHint recognises the slips that word processors and Windows paths lead to.
func syntaxHint(line string) string {
	switch {
	case strings.ContainsAny(line, "“”‘’"):
		return `; use straight quotes (")`
	case strings.ContainsRune(line, '\u00a0'):
		return "; the line holds a no-break space"
	case strings.Contains(line, `\`):
		return "; write paths with / or put them in 'single quotes'"
	}
	return ""
}

// builder turns the syntax tree of a valid document into tables.
type builder struct {
	file     string
	lineEnds []int
	report   *report
}

func (b *builder) placeOf(node *unstable.Node) place {
	line, _ := slices.BinarySearch(b.lineEnds, int(node.Raw.Offset))
	return place{b.file, line + 1}
}

func (b *builder) newTable(path string, at place) *Table {
	return &Table{report: b.report, path: path, place: at}
}

func (b *builder) tableValue(path string, at place) *value {
	return &value{place: at, kind: kindTable, table: b.newTable(path, at)}
}

// descend follows all but the last part of a dotted key, and returns that part.
func (b *builder) descend(t *Table, node *unstable.Node) (parent *Table, key string, at place) {
	for parts := node.Key(); parts.Next(); {
		key, at = string(parts.Node().Data), b.placeOf(parts.Node())
		if !parts.IsLast() {
			t = b.enter(t, key, at)
		}
	}
	return t, key, at
}

// enter returns the table under key, or the latest of a list of them, making it if need be.
func (b *builder) enter(t *Table, key string, at place) *Table {
	v := t.values[key]
	if v == nil {
		v = b.tableValue(t.name(key), at)
		t.set(key, v)
	}
	if v.kind == kindList {
		v = v.list[len(v.list)-1]
	}
	return v.table
}

// open returns the table that a [header] or [[header]] starts.
func (b *builder) open(root *Table, header *unstable.Node) *Table {
	t, key, at := b.descend(root, header)
	if header.Kind == unstable.ArrayTable {
		if t.values[key] == nil {
			t.set(key, &value{place: at, kind: kindList})
		}
		t.values[key].list = append(t.values[key].list, b.tableValue(t.name(key), at))
	}
	return b.enter(t, key, at)
}

func (b *builder) assign(t *Table, pair *unstable.Node) {
	t, key, at := b.descend(t, pair)
	v := b.value(t.name(key), at, pair.Value())
	v.place = at
	t.set(key, v)
}

func (b *builder) value(path string, at place, node *unstable.Node) *value {
	if node.Raw.Length > 0 {
		at = b.placeOf(node)
	}
	v := &value{place: at, text: string(node.Data)}
	switch node.Kind {
	case unstable.String:
		v.kind = kindText
	case unstable.Bool:
		v.kind = kindBool
	case unstable.Integer, unstable.Float:
		v.kind, v.number = kindNumber, parseNumber(v.text)
	case unstable.Array:
		v.kind = kindList
		for items := node.Children(); items.Next(); {
			v.list = append(v.list, b.value(path, at, items.Node()))
		}
	case unstable.InlineTable:
		v = b.tableValue(path, at)
		for pairs := node.Children(); pairs.Next(); {
			b.assign(v.table, pairs.Node())
		}
	default:
		v.kind = kindDate
	}
	return v
}

func parseNumber(text string) float64 {
	if whole, err := strconv.ParseInt(text, 0, 64); err == nil {
		return float64(whole)
	}
	if number, err := strconv.ParseFloat(strings.ReplaceAll(text, "_", ""), 64); err == nil {
		return number
	}
	return math.NaN()
}
