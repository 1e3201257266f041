package safefile_test

import (
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/formats/safefile"
)

func TestASlugSuitsEveryFileSystem(t *testing.T) {
	for text, want := range map[string]string{
		"(Gate House!)": "gate-house", `..\..\a_b`: "a_b", "Cafe\u0301": "caf\u00e9", "AUX": "aux_", "?": "",
		strings.Repeat("a", 300): strings.Repeat("a", 60),
	} {
		if got := safefile.Slug(text); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}
