package lzss

import (
	"bytes"
	"testing"

	tt "github.com/cycad-engine/cycad/formats/internal/trespassertest"
)

func TestKnownStreams(t *testing.T) {
	const szdd = signature + "A\x00"
	for _, c := range []struct {
		name, packed, want string
		expand             func(string, []byte) ([]byte, error)
	}{
		{"spz", "\x07\x00\x00\x00\x03AB\xEE\xF2", "ABABABA", ExpandSPZ},
		{"SZDD", szdd + "\x07\x00\x00\x00\x03AB\xF0\xF2", "ABABABA", ExpandSZDD},
		{"the ring of spz starts as zeros", "\x03\x00\x00\x00\x00\x10\x00", "\x00\x00\x00", ExpandSPZ},
		{"the ring of SZDD starts as spaces", szdd + "\x03\x00\x00\x00\x00\x10\x00", "   ", ExpandSZDD},
		{"a copy stops at the size", "\x04\x00\x00\x00\x03AB\xEE\xFF", "ABAB", ExpandSPZ},
	} {
		if got, err := c.expand("f", []byte(c.packed)); string(got) != c.want || err != nil {
			t.Errorf("%s: got %q, %v, want %q", c.name, got, err, c.want)
		}
	}
}

func runs(count int) (data []byte) {
	for i := range count {
		data = append(data, bytes.Repeat([]byte{byte(i)}, i%23)...)
	}
	return data
}

func TestRoundTripBeyondTheRing(t *testing.T) {
	data := runs(2000)
	if !bytes.Equal(tt.Must(ExpandSPZ("f", tt.SPZ(data))), data) || !bytes.Equal(tt.Must(ExpandSZDD("f", tt.SZDD(data))), data) {
		t.Error("the expanded bytes differ")
	}
}

func TestDamage(t *testing.T) {
	tt.RefusesDamage(t, tt.SPZ(runs(30)), ExpandSPZ)
	tt.RefusesDamage(t, tt.SZDD(runs(30)), ExpandSZDD)
}

func FuzzExpandSPZ(f *testing.F) {
	tt.Fuzz(f, tt.SPZ(runs(30)), func(name string, data []byte) error { _, err := ExpandSPZ(name, data); return err })
}

func FuzzExpandSZDD(f *testing.F) {
	tt.Fuzz(f, tt.SZDD(runs(30)), func(name string, data []byte) error { _, err := ExpandSZDD(name, data); return err })
}
