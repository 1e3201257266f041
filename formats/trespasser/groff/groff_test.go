package groff

import (
	"maps"
	"slices"
	"testing"

	tt "github.com/cycad-engine/cycad/formats/internal/trespassertest"
)

func sample() []byte {
	var c tt.Container
	c.Add("café", uint32(Object), []byte("body"), 1, 2, 3, 4, 5, 6)
	c.Add("empty", 0x4000, nil)
	return c.Bytes()
}

func TestSectionsSymbolsAndRelocations(t *testing.T) {
	for _, data := range [][]byte{sample(), tt.SZDD(sample())} {
		f := tt.Must(Parse("f", data))
		s := f.Named("café")
		if s == nil || s != f.Section(0x80000000) || string(s.Data) != "body" || s.Kind != Object {
			t.Fatalf("got the section %+v", s)
		}
		if want := []Relocation{{1, 2, 3}, {4, 5, 6}}; !slices.Equal(s.Relocations, want) {
			t.Errorf("got the relocations %v, want %v", s.Relocations, want)
		}
		if len(f.Symbols) != 2 || len(f.Named("empty").Data) != 0 || f.Packed != (data[0] == 'S') {
			t.Errorf("got %+v", f)
		}
	}
}

func TestHashKeepsCase(t *testing.T) {
	if Hash("Player") != 0x9FB57F53 || Hash("RaptorB00-00") != 0xC96517FC || Hash("player") == Hash("Player") {
		t.Errorf("got %X and %X", Hash("Player"), Hash("RaptorB00-00"))
	}
}

func TestDemo(t *testing.T) {
	f := tt.Must(Parse("demo.grf", tt.Demo(t, "demo.grf")))
	if got, want := [4]int{f.Size, len(f.Sections), len(f.Symbols), f.SymbolOffset}, [4]int{4143657, 2697, 3588, 4025710}; got != want {
		t.Errorf("size, sections, symbols and their offset: got %v, want %v", got, want)
	}
	kinds := map[Kind]int{}
	for _, s := range f.Sections {
		kinds[s.Kind]++
	}
	if want := (map[Kind]int{Object: 780, Geometry: 780, Mapping: 567, Material: 567, Header: 1, Region: 1, ValueTable: 1}); !maps.Equal(kinds, want) {
		t.Errorf("sections by kind: got %v, want %v", kinds, want)
	}
}

func TestDamage(t *testing.T) {
	tt.RefusesDamage(t, sample(), Parse)
	tt.RefusesDamage(t, tt.SZDD(sample()), Parse)
}

func FuzzParse(f *testing.F) {
	tt.Fuzz(f, sample(), func(name string, data []byte) error { _, err := Parse(name, data); return err })
}
