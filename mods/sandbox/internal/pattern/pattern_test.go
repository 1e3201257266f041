package pattern_test

import (
	"testing"

	"github.com/cycad-engine/cycad/mods/sandbox/internal/pattern"
)

func FuzzFind(f *testing.F) {
	f.Add("k = (a (b))", `^(%w+)%s*=()%s-(%b())$`)
	f.Add("one one", `%f[%a]([^%s0-9]+).?%1`)
	f.Fuzz(func(t *testing.T, subject, wanted string) {
		match, _, err := pattern.Find(subject, wanted, 0, 10_000)
		if err != nil || !match.Found {
			return
		}
		for _, span := range append(match.Captures, match.Span) {
			if span.Start < match.Start || span.End > len(subject) || span.End < span.Start && span.End != pattern.Position {
				t.Errorf("%+v does not lie in %d bytes", match, len(subject))
			}
		}
	})
}
