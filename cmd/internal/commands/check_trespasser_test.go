package commands

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/cycad-engine/cycad/ecs/asset"
)

func TestCheckSumsAGamesLevelsButNotItsSaves(t *testing.T) {
	game := t.TempDir()
	if err := os.CopyFS(game, fstest.MapFS{"data/jr.scn": {}, "data/be.scn": {}, "AutoSave.scn": {}}); err != nil {
		t.Fatal(err)
	}
	if got := playableScenes(game); !slices.Equal(got, []string{filepath.Join(game, "data", "be.scn"), filepath.Join(game, "data", "jr.scn")}) {
		t.Errorf("the levels to check are %q", got)
	}
	var found findings
	found.addIgnored([]asset.Omission{{Kind: "property", Name: "CGun.Odd", Count: 2}})
	found.addIgnored([]asset.Omission{{Kind: "class", Name: "COdd", Count: 1}, {Kind: "property", Name: "CGun.Odd", Count: 3}})
	if want := []asset.Omission{{Kind: "class", Name: "COdd", Count: 1}, {Kind: "property", Name: "CGun.Odd", Count: 5}}; !slices.Equal(found.Ignored, want) {
		t.Errorf("the sums are %v", found.Ignored)
	}
}
