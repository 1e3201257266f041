package document_test

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/cycad-engine/cycad/cmd/internal/editor/document"
)

func parse(t *testing.T, text string) *document.Document {
	t.Helper()
	d, err := document.Parse("level.toml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func first(d *document.Document, kind string) document.ID {
	for _, e := range d.Entries() {
		if e.Kind == kind {
			return e.ID
		}
	}
	return 0
}

func TestACommandChangesOnlyWhatItMust(t *testing.T) {
	type change = func(*document.Edit, document.ID)
	set := func(key string, value document.Value, path ...document.Step) change {
		return func(e *document.Edit, id document.ID) { e.Set(id, path, key, value) }
	}
	second, b := document.Path{{Key: "do", Index: 1}}, document.Step{Key: "b"}
	push := func(e *document.Edit, id document.ID) { e.Push(id, nil, "do", document.Pair{Key: "n", Value: "3"}) }
	drop := func(e *document.Edit, id document.ID) { e.Drop(id, second) }
	raise := func(e *document.Edit, id document.ID) { e.Raise(id, second) }
	for name, c := range map[string]struct {
		before string
		change change
		after  string
	}{
		"value":          {"[[a]]\n  x   = 1 # one\n", set("x", "2"), "[[a]]\n  x   = 2 # one\n"},
		"long string":    {"[[a]]\ns = '''\n[[a]]\nx = 0''''\nx = 1", set("x", "2"), "[[a]]\ns = '''\n[[a]]\nx = 0''''\nx = 2"},
		"open last line": {"[[a]]\r\nx = 1", set("y", "2"), "[[a]]\r\nx = 1\r\ny = 2\r\n"},
		"before a table": {"[[a]]\n\n[a.b]\nx = 1\n", set("x", "2"), "[[a]]\nx = 2\n\n[a.b]\nx = 1\n"},
		"unset":          {"[[a]]\nx = [\n1,\n]\ny = 2\n", set("x", ""), "[[a]]\ny = 2\n"},
		"unset, comment": {"[[a]]\nx = 1 # why\n", set("x", ""), "[[a]]\n# why\n"},
		"quoted key":     {"[['a']]\n\"x\" = 1\n", set("x", "2"), "[['a']]\n\"x\" = 2\n"},
		"braces":         {"[[a]]\nb = { x = 1 }\n", set("y", "2", b), "[[a]]\nb = { x = 1, y = 2 }\n"},
		"braces, unset":  {"[[a]]\nb = { x = 1, y = 2 }\n", set("x", "", b), "[[a]]\nb = { y = 2 }\n"},
		"dotted":         {"[[a]]\nb.x = 1\n", set("y", "2", b), "[[a]]\nb.x = 1\nb.y = 2\n"},
		"missing table":  {"[[a]]\n", set("y", "2", b), "[[a]]\nb = { y = 2 }\n"},
		"push":           {"[[a]]\n[[a.do]]\nn = 1\n[[a]]\n", push, "[[a]]\n[[a.do]]\nn = 1\n\n[[a.do]]\nn = 3\n[[a]]\n"},
		"push, braces":   {"[[a]]\ndo = [{ n = 1 }]\n", push, "[[a]]\ndo = [{ n = 1 }, { n = 3 }]\n"},
		"drop":           {"[[a]]\n[[a.do]]\nn = 1\n\n[[a.do]]\nn = 2\n", drop, "[[a]]\n[[a.do]]\nn = 1\n"},
		"drop, braces":   {"[[a]]\ndo = [{ n = 1 }, { n = 2 }]\n", drop, "[[a]]\ndo = [{ n = 1 }]\n"},
		"raise":          {"[[a]]\n[[a.do]]\nn = 1\n[[a.do]]\nn = 2", raise, "[[a]]\n[[a.do]]\nn = 2\n[[a.do]]\nn = 1\n"},
		"remove":         {"f = 1\n\n# Camp\n[[a]]\nx = 1\n\n[c]\n", (*document.Edit).Remove, "f = 1\n\n# Camp\n\n[c]\n"},
		"copy":           {"[[a]]\nx = 1 # one\n\n[c]\n", func(e *document.Edit, id document.ID) { e.Copy(e.Entry(id)) }, "[[a]]\nx = 1 # one\n\n[[a]]\nx = 1 # one\n\n[c]\n"},
	} {
		d := parse(t, c.before)
		if err := d.Do(name, func(e *document.Edit) { c.change(e, first(d, "a")) }); err != nil || string(d.Bytes()) != c.after {
			t.Errorf("%s: got %q, %v; want %q", name, d.Bytes(), err, c.after)
		}
		d.Undo()
		if string(d.Bytes()) != c.before {
			t.Errorf("%s: undone, it is %q", name, d.Bytes())
		}
	}
}

func TestACommandThatWouldBreakTheFileIsRefused(t *testing.T) {
	for _, text := range []string{"a = [{ x = 1 }]\n", "[a]\n", "a.x = 1\n"} {
		d := parse(t, text)
		if err := d.Do("add", func(e *document.Edit) { e.Add("a") }); err == nil || string(d.Bytes()) != text || d.CanUndo() {
			t.Errorf("%q became %q; %v", text, d.Bytes(), err)
		}
	}
}

func TestACancelledGestureKeepsWhatCouldBeRedone(t *testing.T) {
	d := parse(t, "x = 1\n")
	must(t, d.Do("set", setX(d, "2")))
	d.Undo()
	g := d.Begin("drag")
	must(t, g.Continue(setX(d, "3")))
	g.Cancel()
	d.Redo()
	wantText(t, "the document", d.Bytes(), "x = 2\n")
}

func TestOnlyUnicodeIsRead(t *testing.T) {
	if _, err := document.Parse("a.toml", []byte("name = \"Gy\xf5r\"\n")); err == nil || !strings.Contains(err.Error(), "UTF-8") {
		t.Errorf("a code page gave %v", err)
	}
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		encode := func(text string) string {
			encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
			return encoded
		}
		d := parse(t, encode("# Győr\r\n"))
		must(t, d.Do("set", setX(d, `"Ящер"`)))
		wantText(t, "the document", d.Bytes(), encode("# Győr\r\nx = \"Ящер\"\r\n"))
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte("format = 1 # a\nb.c = [1, {d = '''\n'''}]\n\n# e\n[[object]]\n'name' = \"\\\"\"\n[object.mind]\nf = 1\n[terrain]\n"))
	f.Add([]byte("\xef\xbb\xbfobject = [{name = 'a'},]\r\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		d, err := document.Parse("a.toml", data)
		if err != nil {
			return
		}
		for _, entry := range d.Entries() {
			for _, key := range entry.Table().Keys() {
				entry.Get(key)
			}
		}
		if _, err := document.Parse("a.toml", d.Bytes()); err != nil {
			t.Errorf("it was written back as %q: %v", d.Bytes(), err)
		}
	})
}
