package modtest_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/cycad-engine/cycad/cmd/internal/modtest"
	"github.com/cycad-engine/cycad/ecs/testenv"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/mods/store"
)

const examples = "../../../content/examples"

// showcases gives, for each large example, its shortest scenario, which is all that a quick run plays, and the examples that it needs.
var showcases = map[string]struct {
	quick string
	needs []string
}{
	"pack": {quick: "they rout"}, "taming": {quick: "a wild one"}, "nests": {quick: "a stolen egg"}, "waves": {quick: "shoots a wave"},
	"waves-tyrant": {quick: "it adds", needs: []string{"waves"}},
}

func load(t *testing.T, id string, paths ...string) (*mods.Catalogue, *mods.Mod) {
	t.Helper()
	catalogue, err := mods.Load(mods.Options{Paths: paths})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = catalogue.Close() })
	return catalogue, store.ModByID(catalogue.Mods(), id)
}

// play runs a mod's scenarios, and reports whether any was checked against a replay.
func play(t *testing.T, catalogue *mods.Catalogue, m *mods.Mod, options modtest.Options) (replayed bool) {
	t.Helper()
	ran := 0
	for result := range modtest.Run(catalogue, m, options) {
		t.Logf("%s: %s, seed %d: %.0f s", m.ID, result.Name, result.Seed, result.Seconds)
		ran, replayed = ran+1, replayed || result.Replayed
		if result.Err != nil {
			t.Errorf("%s: %s, seed %d: %v", m.ID, result.Name, result.Seed, result.Err)
		}
	}
	if ran == 0 {
		t.Errorf("%s has no scenario", m.ID)
	}
	return replayed
}

// TestScenarios runs those of base and of each example mod for one seed. A long run plays the slow ones too, on all seeds, and checks the examples across saves and in replays.
func TestScenarios(t *testing.T) {
	options := modtest.Options{Seeds: 1, Quick: true}
	if testenv.IsLong() {
		options = modtest.Options{}
	}
	t.Run("base", func(t *testing.T) {
		catalogue, m := load(t, store.BaseID)
		play(t, catalogue, m, options)
	})
	t.Run("examples", func(t *testing.T) {
		for _, id := range store.NamesIn(os.DirFS(examples), ".") {
			showcase, isShowcase := showcases[id]
			paths, options := []string{filepath.Join(examples, id)}, options
			for _, need := range showcase.needs {
				paths = append(paths, filepath.Join(examples, need))
			}
			if options.Exact = testenv.IsLong(); !options.Exact {
				options.Match = showcase.quick
			}
			catalogue, m := load(t, id, paths...)
			if replayed := play(t, catalogue, m, options); options.Exact && isShowcase && !replayed {
				t.Errorf("no scenario of %s could be replayed", id)
			}
		}
	})
}

func TestAnExactRunFindsWhatASaveChanges(t *testing.T) {
	folder := t.TempDir()
	for name, text := range map[string]string{
		"mod.toml":    "format = 1\nid = 'm'\nversion = '1.0.0'",
		"main.lua":    `cycad.on("load", function() cycad.storage.loaded = true end)`,
		"tests/t.lua": `test.scenario{ name = "t", run = function() pilot.wait(1.5) end }`,
	} {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	catalogue, m := load(t, "m", folder)
	var results []modtest.Result
	for result := range modtest.Run(catalogue, m, modtest.Options{Exact: true}) {
		results = append(results, result)
	}
	if len(results) != 1 || results[0].Err == nil || !strings.Contains(results[0].Err.Error(), "loaded has gone another way") {
		t.Errorf("the results are %+v", results)
	}
}

func TestAQuickRunLeavesOutSlowScenarios(t *testing.T) {
	folder := t.TempDir()
	if err := os.CopyFS(folder, fstest.MapFS{
		"mod.toml": {Data: []byte("format = 1\nid = 'm'\nversion = '1.0.0'")},
		"tests/t.lua": {Data: []byte(`test.scenario{ name = "brief", run = function() end }
			test.scenario{ name = "long", slow = true, run = function() end }`)},
	}); err != nil {
		t.Fatal(err)
	}
	catalogue, m := load(t, "m", folder)
	for quick, want := range map[bool]string{true: "brief", false: "brief long"} {
		var names []string
		for result := range modtest.Run(catalogue, m, modtest.Options{Quick: quick}) {
			names = append(names, result.Name)
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("with Quick %t it ran %q, want %q", quick, got, want)
		}
	}
}

func TestTheTutorialBuildsTheTamingExample(t *testing.T) {
	read := func(path string) string {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return strings.ReplaceAll(string(text), "\r", "")
	}
	var typed []string
	for _, block := range regexp.MustCompile("(?s)```\\w+ (taming/\\S+)\n(.*?)```").FindAllStringSubmatch(read("../../../docs/mod/taming.md"), -1) {
		if block[1] == "taming/main.lua" {
			typed = append(typed, block[2])
		} else if !strings.Contains(read(filepath.Join(examples, block[1])), block[2]) {
			t.Errorf("the example's %s lacks:\n%s", block[1], block[2])
		}
	}
	if strings.Join(typed, "\n") != read(filepath.Join(examples, "taming/main.lua")) {
		t.Error("the tutorial's steps do not add up to the example's main.lua")
	}
}
