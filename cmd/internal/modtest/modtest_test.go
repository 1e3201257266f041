package modtest_test

import (
	"path/filepath"
	"testing"

	"github.com/cycad-engine/cycad/cmd/internal/modtest"
	"github.com/cycad-engine/cycad/ecs/testenv"
	"github.com/cycad-engine/cycad/mods"
)

// TestScenarios runs those of base and of each example mod: for one seed or, in a long run, for all.
func TestScenarios(t *testing.T) {
	examples, _ := filepath.Glob("../../../content/examples/*/mod.toml")
	for _, manifest := range append(examples, "") {
		var options mods.Options
		if manifest != "" {
			options.Paths = []string{manifest}
		}
		catalogue, err := mods.Load(options)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = catalogue.Close() })
		m, run, ran := catalogue.Mods()[len(options.Paths)], modtest.Options{Seeds: 1}, 0
		if testenv.IsLong() {
			run.Seeds = 0
		}
		for result := range modtest.Run(catalogue, m, run) {
			t.Logf("%s: %s, seed %d: %.0f s", m.ID, result.Name, result.Seed, result.Seconds)
			ran++
			if result.Err != nil {
				t.Error(result.Err)
			}
		}
		if ran == 0 {
			t.Errorf("%s has no scenario", m.ID)
		}
	}
}
