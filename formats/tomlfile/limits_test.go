package tomlfile_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/tomlfile"
)

func TestWhatIsPastALimitIsRefusedWithItsLine(t *testing.T) {
	var keys strings.Builder
	for i := range 100_000 {
		fmt.Fprintf(&keys, "k%d = 1\n", i)
	}
	for want, text := range map[string]string{
		"a.toml:2: brackets are nested":                    "\na = " + strings.Repeat("[", 9000),
		"a.toml:1: the file is over the limit of 2000000":  "a = [" + strings.Repeat("1,", 2_000_000),
		"a.toml:5001: the file is over the limit":          keys.String(),
		"a.toml:1: the file is over the limit of 200000 t": "a = [" + strings.Repeat("{},", 200_000) + "]",
		"a.toml:2: a.b: the value is over the limit":       "[a]\nb = '" + strings.Repeat("x", 1<<20+1) + "'",
		"a.toml:5000001: the file is over the limit":       strings.Repeat("\n", 6_000_000),
		"a.toml:1: the key":                                strings.Repeat("a.", 50_000) + "a = 1",
	} {
		if _, err := tomlfile.Parse("a.toml", []byte(text)); !strings.HasPrefix(fmt.Sprint(err), want) {
			t.Errorf("got %.200v, want %q", err, want)
		}
	}
	deep := strings.Repeat("[", 40)
	parse(t, "a.toml", strings.ReplaceAll(`a = "\"@" # @`+"\nb = '@'\nc = '''\n'@''''\nd = \"\"\"\n\"\"@\"\"\"\ne = ['', \"\", '\\', '@']", "@", deep))
}

func TestAMessageQuotesLittleOfALongValue(t *testing.T) {
	table := parse(t, "a.toml", "kind = '"+strings.Repeat("é", 50_000)+"'")
	table.Choice("kind", "", "door")
	if got := fmt.Sprint(table.Err()); len(got) > 500 || !strings.HasPrefix(got, `a.toml:1: kind: "éé`) || !strings.HasSuffix(got, `é" is not one of door`) {
		t.Errorf("got %.600s", got)
	}
}

func TestAccentsReadTheSameHoweverTheyAreStored(t *testing.T) {
	const composed, decomposed = "caf\u00e9", "cafe\u0301"
	table := parse(t, "a.toml", fmt.Sprintf("'%s' = '%[1]s'", decomposed))
	if table.String(composed, "") != composed || table.Strings(composed)[0] != composed || table.Verbatim(composed, "") != decomposed {
		t.Errorf("the keys are %+q", table.Keys())
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte("a.b = [1, 2.5e3, {c = 'x'}]\n[[d.e]] # f\ng = \"\"\"\\\n\"\"\"\n[d.h]\ni = 1979-05-27\n[[d.e]]\nj = -0x_1"))
	f.Add([]byte("\xff\xfea\x00=\x00[\x00[\x001\x00,\x002\x00]\x00]\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		table, err := tomlfile.Parse("a.toml", data)
		if err == nil {
			readAsEverything(t, table)
			err = table.Err()
		}
		if err != nil && !strings.HasPrefix(err.Error(), "a.toml") {
			t.Errorf("no file is named in %v", err)
		}
	})
}

func readAsEverything(t *testing.T, table *tomlfile.Table) {
	for _, key := range table.Keys() {
		if n := table.Float(key, 0, -5, 5); !(math.Abs(n) <= 5) || !table.Vec3(key, geom.Vec3{}).Finite() {
			t.Errorf("%s gives %g", key, n)
		}
		table.Points(key)
		table.Span(key, [2]float64{}, 0, 9)
		table.Choice(key, "", "x", "other")
		for _, inner := range table.Tables(key) {
			readAsEverything(t, inner)
		}
	}
}
