package tomlfile_test

import (
	"fmt"
	"image/color"
	"math"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/tomlfile"
)

func Example() {
	t, err := tomlfile.Parse("gate.toml", []byte("mass = -3\nhieght = 2"))
	if err == nil {
		fmt.Println(t.Float("mass", 10, 0, 100), t.Float("height", 1, 0, 100))
		err = t.Err()
	}
	fmt.Println(err)
	// Output:
	// 10 1
	// gate.toml:1: mass: must be from 0 to 100, not -3
	// gate.toml:2: unknown key "hieght"; did you mean "height"?
}

func parse(t *testing.T, name, text string) *tomlfile.Table {
	t.Helper()
	table, err := tomlfile.Parse(name, []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return table
}

func TestEveryEncodingAndLineEndReadsTheSame(t *testing.T) {
	for name, e := range map[string]encoding.Encoding{
		"UTF-8": unicode.UTF8, "BOM": unicode.UTF8BOM,
		"UTF-16LE": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "UTF-16BE": unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		for _, end := range []string{"\n", "\r\n", "\r"} {
			text, _ := e.NewEncoder().String("# note" + end + end + `name = "Café"` + end)
			table := parse(t, "f", text)
			if _, line := table.Where("name"); table.String("name", "") != "Café" || line != 3 {
				t.Errorf("%s, %q: %q on line %d", name, end, table.String("name", ""), line)
			}
		}
	}
}

func TestOtherEncodingsAreRefusedWithTheirLine(t *testing.T) {
	for name, c := range map[string]struct {
		text string
		line int
	}{
		"Hungarian in Windows-1250": {"format = 1\r\nname = \"Erd\xf5\"\r\n", 2},
		"Russian in Windows-1251":   {"# \xeb\xe5\xf1\n", 1},
		"one stray byte in UTF-8":   {"name = \"Café\"\r\r# don\x92t\r", 3},
		"the same after a mark":     {"\ufeffname = \"Café\"\n# don\x92t", 2},
		"cut off within a letter":   {"\n# \xc3", 2},
		"far into a long file":      {strings.Repeat("# é\n", 9000) + "# \xe9\n", 9001},
		"UTF-16 without a mark":     {"a\x00=\x001\x00", 1},
		"UTF-32":                    {"\xff\xfe\x00\x00#\x00\x00\x00", 1},
	} {
		want := fmt.Sprintf("f:%d: the file is not UTF-8 text; save it as UTF-8", c.line)
		if _, err := tomlfile.Parse("f", []byte(c.text)); err == nil || err.Error() != want {
			t.Errorf("%s: got %v, want %s", name, err, want)
		}
	}
}

func TestValues(t *testing.T) {
	table := parse(t, "f", `count = 2.0
big = 1_000
turn = 90
kind = " Hills"
a.b = [1, 2.5, 0x10]
tint = "#FF8000"
[[x]]
[[x]]
[x.y]
z = true`)
	got := fmt.Sprint(table.Int("count", 0, 0, 9), table.Float("big", 0, 0, 1e4), table.Angle("turn", 0), table.Choice("kind", "", "hills"),
		table.Table("a").Vec3("b", geom.Vec3{}), table.Colour("tint", color.NRGBA{}), table.Tables("x")[1].Table("y").Bool("z", false))
	want := fmt.Sprint(2, 1000.0, math.Pi/2, "hills", geom.V3(1, 2.5, 16), color.NRGBA{R: 255, G: 128, A: 255}, true)
	if err := table.Err(); got != want || err != nil {
		t.Errorf("got %s, want %s; %v", got, want, err)
	}
}

func TestBadValuesNameTheirLineAndGiveTheFallback(t *testing.T) {
	for typed, want := range map[string]string{
		"nan": "finite", "-inf": "finite", "1e30": "from 0 to 9", `"3"`: "a number, not text", "2.5": "whole", "1998-10-28": "not a date", "[1]": "not a list",
	} {
		table := parse(t, "f", "[a]\n\nn = "+typed)
		got := table.Table("a").Int("n", 7, 0, 9)
		if err := table.Err(); got != 7 || err == nil || !strings.HasPrefix(err.Error(), "f:3: a.n: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %d, %v", typed, got, err)
		}
	}
}

func TestTextThatIsNotTOML(t *testing.T) {
	for text, want := range map[string]string{
		"a = 1\na = 2": "f:2:", "\n\nname = “x”": "straight quotes", `path = "c:\games"`: "write paths with /",
		"a = " + strings.Repeat("[", 1<<20): "f:1:", "\x89PNG\x00\x01": "f:1:",
	} {
		if _, err := tomlfile.Parse("f", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: %v", text, err)
		}
	}
}

func TestInheritedKeysKeepTheirFile(t *testing.T) {
	child := parse(t, "child", "[t]\na = 1")
	child.Inherit(parse(t, "parent", "[t]\na = 2\nb = 3\nc = 4"))
	section := child.Table("t")
	if a, b := section.Int("a", 0, 0, 9), section.Int("b", 0, 0, 9); a != 1 || b != 3 {
		t.Errorf("a = %d, b = %d", a, b)
	}
	if err := child.Err(); err == nil || err.Error() != `parent:4: unknown key "t.c"` {
		t.Error(err)
	}
}
