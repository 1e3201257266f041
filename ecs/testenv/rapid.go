package testenv

import (
	"flag"
	"testing"
)

// SeedRapid makes the property tests of pgregory.net/rapid try the same cases on every run,
// unless -rapid.seed has chosen others.
func SeedRapid(tb testing.TB) {
	tb.Helper()
	if seed := flag.Lookup("rapid.seed"); seed != nil && seed.Value.String() == "0" {
		if err := seed.Value.Set("1"); err != nil {
			tb.Fatal(err)
		}
	}
}
