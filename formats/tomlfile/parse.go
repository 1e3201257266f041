// Package tomlfile reads the TOML files that people type, and says all that is wrong with them.
//
// A reader asks a [Table] for each key that it knows, giving a default and the allowed range.
// A bad value is noted with its file and line, and the default is returned, so reading always
// carries on. [Table.Err] then lists those problems and every key that nobody asked for.
// A [Decoder] does the asking for any struct that package schema describes, and [Marshal] writes one again.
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
	"golang.org/x/text/unicode/norm"
)

// kind is the type of a value, worded for messages.
type kind string

const (
	kindText   kind = "text in quotes"
	kindNumber kind = "a number"
	kindBool   kind = "true or false"
	kindList   kind = "a list"
	kindTable  kind = "a table"
	kindDate   kind = "a date"
	// kindReference is a value that only [FromDocument] can give.
	kindReference kind = "a thing"
)

// place is a line of a file.
type place struct {
	file string
	line int
}

// value is anything to the right of an equals sign.
type value struct {
	place
	kind      kind
	text      string // as typed, for all but lists and tables
	number    float64
	list      []*value
	table     *Table
	reference any
}

// Parse reads a document, which messages call name. It fails only if the text is not TOML, or is past a limit.
func Parse(name string, data []byte) (*Table, error) {
	if len(data) > MaxSize {
		return nil, FileErrors{{File: name, Message: fmt.Sprintf("the file is over the limit of %d MB", MaxSize>>20)}}
	}
	data, err := Text(name, data)
	if err != nil {
		return nil, err
	}
	if err := measure(name, data); err != nil {
		return nil, err
	}
	b := builder{file: name, report: new(report), paths: map[string]string{}}
	root := b.build(data)
	if b.excess != nil {
		return nil, b.excess
	}
	// The decoder finds what is malformed, and enforces the rules that span lines, such as that no key is set twice.
	if err := toml.Unmarshal(data, new(map[string]any)); err != nil {
		return nil, syntaxProblem(name, data, err)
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

// builder turns the syntax tree of a document into tables. Those of one that is not valid are of no use.
type builder struct {
	file     string
	lineEnds []int
	report   *report
	tables   int
	// paths holds each different key in full, and excess the first limit that was passed.
	paths  map[string]string
	excess FileErrors
}

func (b *builder) build(data []byte) *Table {
	for i, c := range data {
		if c == '\n' {
			b.lineEnds = append(b.lineEnds, i)
		}
	}
	root := b.newTable("", place{file: b.file})
	var parser unstable.Parser
	parser.Reset(data)
	for current := root; b.excess == nil && parser.NextExpression(); {
		if node := parser.Expression(); node.Kind == unstable.KeyValue {
			b.assign(current, node)
		} else {
			current = b.open(root, node)
		}
	}
	return root
}

// path returns the full form of a key, and counts it against the limits.
func (b *builder) path(t *Table, key string, at place) string {
	if b.excess != nil {
		return ""
	}
	path := t.path + "." + key
	if known, ok := b.paths[path]; ok {
		return known
	}
	if len(path) > maxKeyLength {
		b.excess = FileErrors{{at.file, at.line, fmt.Sprintf("the key %.40q... is over the limit of %d bytes", t.name(key), maxKeyLength)}}
	} else if len(b.paths) == maxKeys {
		b.excess = FileErrors{{at.file, at.line, fmt.Sprintf("the file is over the limit of %d different keys", maxKeys)}}
	}
	b.paths[path] = t.name(key)
	return b.paths[path]
}

func (b *builder) placeOf(node *unstable.Node) place {
	line, _ := slices.BinarySearch(b.lineEnds, int(node.Raw.Offset))
	return place{b.file, line + 1}
}

func (b *builder) newTable(path string, at place) *Table {
	b.tables++
	if b.tables > maxTables && b.excess == nil {
		b.excess = FileErrors{{at.file, at.line, fmt.Sprintf("the file is over the limit of %d tables", maxTables)}}
	}
	return &Table{report: b.report, path: path, place: at}
}

func (b *builder) tableValue(path string, at place) *value {
	return &value{place: at, kind: kindTable, table: b.newTable(path, at)}
}

// descend follows all but the last part of a dotted key, and returns that part.
func (b *builder) descend(t *Table, node *unstable.Node) (parent *Table, key string, at place) {
	for parts := node.Key(); b.excess == nil && parts.Next(); {
		key, at = norm.NFC.String(string(parts.Node().Data)), b.placeOf(parts.Node())
		if !parts.IsLast() {
			t = b.enter(t, key, at)
		}
	}
	return t, key, at
}

// enter returns the table under key, or the latest of a list of them, making it if need be.
func (b *builder) enter(t *Table, key string, at place) *Table {
	v := t.values[key]
	if v != nil && len(v.list) > 0 {
		v = v.list[len(v.list)-1]
	}
	if v == nil || v.table == nil {
		v = b.tableValue(b.path(t, key, at), at)
		t.set(key, v)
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
		t.values[key].list = append(t.values[key].list, b.tableValue(b.path(t, key, at), at))
	}
	return b.enter(t, key, at)
}

func (b *builder) assign(t *Table, pair *unstable.Node) {
	t, key, at := b.descend(t, pair)
	v := b.value(b.path(t, key, at), at, pair.Value())
	v.place = at
	t.set(key, v)
}

func (b *builder) value(path string, at place, node *unstable.Node) *value {
	if node.Raw.Length > 0 {
		at = b.placeOf(node)
	}
	if len(node.Data) > maxValueLength && b.excess == nil {
		b.excess = FileErrors{{at.file, at.line, fmt.Sprintf("%s: the value is over the limit of %d MB", path, maxValueLength>>20)}}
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
		for items := node.Children(); b.excess == nil && items.Next(); {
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
