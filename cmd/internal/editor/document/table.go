package document

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/formats/tomlfile"
)

// Step picks the table under a key or, from a list of them, the one at an index.
type Step struct {
	Key   string
	Index int
}

// Path leads from an entry's own table to one within it.
type Path []Step

// Into returns the path to a table within this one's.
func (p Path) Into(key string, index int) Path { return append(slices.Clip(p), Step{key, index}) }

// style is the way in which a table is typed.
type style uint8

const (
	implied style = iota // only by the headers of tables within it
	headed
	braced
)

// Table is a table of an entry, with where its parts are in the entry's text. Nil is an empty one.
type Table struct {
	text     string
	style    style
	listed   bool   // it is one of a list
	span            // with all that is within it
	name     string // dotted, as in a header
	prefix   string // of its keys, if they are dotted keys of another table
	host     *Table // that table, or else itself
	tail     int    // where a new pair goes
	members  []span // of a braced table
	keys     []string
	pairs    map[string]statement
	children map[string][]*Table
}

// Keys returns the keys that have values, in the file's order.
func (t *Table) Keys() []string {
	if t == nil {
		return nil
	}
	return t.keys
}

// Get returns the value of a key.
func (t *Table) Get(key string) Value {
	if t == nil {
		return ""
	}
	value := t.pairs[key].value
	return Value(t.text[value.start:value.end])
}

// Tables returns the table under a key, or the list of them.
func (t *Table) Tables(key string) []*Table {
	if t == nil {
		return nil
	}
	return t.children[key]
}

// Children yields each key that has tables under it, in no order.
func (t *Table) Children() iter.Seq2[string, []*Table] { return maps.All(cmp.Or(t, &Table{}).children) }

// At follows a path.
func (t *Table) At(path Path) *Table {
	for _, step := range path {
		tables := t.Tables(step.Key)
		if step.Index < 0 || step.Index >= len(tables) {
			return nil
		}
		t = tables[step.Index]
	}
	return t
}

func (t *Table) add(key string, style style, start int) *Table {
	child := &Table{text: t.text, style: style, span: span{start, start}, name: strings.TrimPrefix(t.name+"."+tomlfile.FormatKey(key), ".")}
	child.host = child
	if t.children == nil {
		t.children = map[string][]*Table{}
	}
	t.children[key] = append(t.children[key], child)
	return child
}

// latest returns the last table under a key, making one if need be.
func (t *Table) latest(key string, start int) (child *Table, made bool) {
	if tables := t.children[key]; len(tables) > 0 {
		return tables[len(tables)-1], false
	}
	return t.add(key, implied, start), true
}

// assign records a pair, and the tables that it holds.
func (t *Table) assign(pair statement) {
	t.tail, t.members = pair.end, append(t.members, pair.span)
	for _, part := range pair.key[:len(pair.key)-1] {
		child, made := t.latest(part, pair.start)
		if made {
			child.host, child.prefix = t.host, t.prefix+tomlfile.FormatKey(part)+"."
		}
		t = child
	}
	key := pair.key[len(pair.key)-1]
	if t.pairs == nil {
		t.pairs = map[string]statement{}
	}
	t.keys, t.pairs[key] = append(t.keys, key), pair
	values := []span{pair.value}
	if value := t.Get(key); value.IsList() && strings.Contains(string(value), "{") {
		values = (&scanner{t.text, pair.value.start}).items()
	}
	for _, value := range values {
		if t.text[value.start] == '{' {
			child := t.add(key, braced, value.start)
			child.span, child.tail, child.listed = value, value.start+1, t.Get(key).IsList()
			for _, inner := range (&scanner{t.text, value.start}).pairs() {
				child.assign(inner)
			}
		}
	}
}

// parseTables returns the table at the top of a text.
func parseTables(text string) *Table {
	top := &Table{text: text, style: headed, tail: len(text)}
	top.host = top
	open, s := []*Table{top}, scanner{text: text}
	for st, ok := s.next(); ok; st, ok = s.next() {
		if st.header {
			open = open[:1]
			for i, part := range st.key {
				if parent := open[i]; st.listed && i == len(st.key)-1 {
					open = append(open, parent.add(part, headed, st.start))
					open[i+1].listed = true
				} else {
					child, _ := parent.latest(part, st.start)
					open = append(open, child)
				}
			}
			open[len(open)-1].style, open[len(open)-1].tail = headed, st.end
		} else {
			open[len(open)-1].assign(st)
		}
		for _, t := range open {
			t.end = st.end
		}
	}
	return top
}

// patch is a change to a table's text.
type patch struct {
	span
	text string
}

func insertion(at int, text string) patch { return patch{span{at, at}, text} }

// lines returns the insertion of whole lines, which first ends a last line that was left open.
func (t *Table) lines(at int, text string) patch {
	if at > 0 && t.text[at-1] != '\n' && t.text[at-1] != '\r' {
		text = "\n" + text
	}
	return insertion(at, text)
}

// without returns the removal of one member of a list or a braced table, with a comma.
func without(text string, members []span, member span) patch {
	switch i := slices.Index(members, member); {
	case i+1 < len(members):
		member.end = members[i+1].start
	case i > 0:
		member.start = members[i-1].end
	default:
		after := scanner{text, member.end}
		after.skipGap()
		if after.take(",") {
			member.end = after.at
		}
	}
	return patch{span: member}
}

// set returns the change that gives a key a value, or with none takes the key away.
func (t *Table) set(key string, value Value) patch {
	old, has := t.pairs[key]
	host, pair := t.host, t.prefix+strings.TrimSuffix(Lines(Pair{key, value}), "\n")
	switch {
	case has && value != "":
		return patch{old.value, string(value)}
	case has && host.style == braced:
		return without(t.text, host.members, old.span)
	case has:
		if comment := strings.IndexByte(t.text[old.value.end:old.end], '#'); comment >= 0 {
			return patch{span: span{old.keyText.start, old.value.end + comment}}
		}
		return patch{span: old.span}
	case value == "":
		return patch{}
	case host.style == implied:
		return t.lines(t.start, "["+t.name+"]\n"+pair+"\n\n")
	case host.style == headed:
		return t.lines(host.tail, pair+"\n")
	case len(host.members) == 0:
		return insertion(host.tail, " "+pair+" ")
	}
	return insertion(host.tail, ", "+pair)
}

// push returns the change that adds a table to the end of the list under a key.
func (t *Table) push(key string, pairs []Pair) patch {
	item, value := Inline(pairs...), t.Get(key)
	if items := value.Items(); value.IsList() && len(items) > 0 {
		spans := (&scanner{t.text, t.pairs[key].value.start}).items()
		return insertion(spans[len(spans)-1].end, ", "+string(item))
	} else if value != "" || t.host.style == braced {
		return t.set(key, List(append(items, item)...))
	}
	at := max(t.end, t.host.end)
	if tables := t.children[key]; len(tables) > 0 {
		at = tables[len(tables)-1].end
	}
	return t.lines(at, section("[["+t.name+"."+tomlfile.FormatKey(key)+"]]", pairs))
}

// drop returns the change that removes a table under a key.
func (t *Table) drop(key string, child *Table) patch {
	switch value := t.Get(key); {
	case value == "":
		return patch{span: span{len(withoutBlankLine(t.text[:child.start])), child.end}}
	case !value.IsList() || len(value.Items()) == 1:
		return t.set(key, "")
	}
	return without(t.text, (&scanner{t.text, t.pairs[key].value.start}).items(), child.span)
}

func withoutBlankLine(text string) string {
	for _, newline := range []string{"\r\n", "\n", "\r"} {
		if strings.HasSuffix(text, newline+newline) {
			return text[:len(text)-len(newline)]
		}
	}
	return text
}

// section returns a blank line, a header and its pairs.
func section(header string, pairs []Pair) string { return "\n" + header + "\n" + Lines(pairs...) }
