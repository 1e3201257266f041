package meshopt_test

import (
	"encoding/json"
	"os"
	"slices"
	"testing"

	"github.com/cycad-engine/cycad/formats/internal/meshopt"
	fixture "github.com/cycad-engine/cycad/formats/internal/trespassertest"
)

// stream is made-up numbers as packed by the npm package meshoptimizer 1.3.0, and as its decoder unpacks them.
type stream struct {
	Name, Mode, Filter string
	Count, Stride      int
	Packed, Plain      []byte
}

func streams(tb testing.TB) (all []stream) {
	tb.Helper()
	if err := json.Unmarshal(fixture.Must(os.ReadFile("testdata/streams.json")), &all); err != nil || len(all) == 0 {
		tb.Fatal(err)
	}
	return all
}

func TestAgreesWithTheReferenceDecoder(t *testing.T) {
	for _, s := range streams(t) {
		if got, err := meshopt.Decode(s.Name, s.Packed, s.Mode, s.Filter, s.Count, s.Stride); err != nil || !slices.Equal(got, s.Plain) {
			t.Errorf("%s: got %v and %v, want %v", s.Name, err, got, s.Plain)
		}
		_, err := meshopt.Decode(s.Name, s.Packed[:4], s.Mode, s.Filter, s.Count, s.Stride)
		fixture.WantError(t, err, s.Name, "offset")
	}
}

func FuzzDecode(f *testing.F) {
	all := streams(f)
	for i, s := range all {
		f.Add(s.Packed, uint8(i), uint16(s.Count))
	}
	f.Fuzz(func(t *testing.T, data []byte, kind uint8, count uint16) {
		s := all[int(kind)%len(all)]
		if out, err := meshopt.Decode("a", data, s.Mode, s.Filter, int(count), s.Stride); err == nil && len(out) != int(count)*s.Stride {
			t.Errorf("%d elements of %d bytes came to %d", count, s.Stride, len(out))
		}
	})
}
