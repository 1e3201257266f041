// Package modtest runs the scenarios in a mod's tests folder, without a window.
package modtest

import (
	"cmp"
	"io"
	"io/fs"
	"iter"
	"path"
	"strings"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/mods/store"
	"github.com/cycad-engine/cycad/systems"
	"github.com/cycad-engine/cycad/systems/script"
)

// plain is the level, in base, of a scenario that names none.
const plain = "tests/plain.toml"

// Options narrow a run. The zero value runs everything.
type Options struct {
	// Match keeps only the scenarios whose names hold it.
	Match string
	// Quick leaves out the scenarios that are marked slow.
	Quick bool
	// Seeds, if above zero, takes the place of each scenario's own number.
	Seeds int
	// Exact also checks each run against games that are loaded from its saves, and against a replay.
	Exact bool
	// Log takes what scripts print.
	Log io.Writer
	// Plugins make up each game. Nil stands for the default ones.
	Plugins systems.Plugins
}

// Result is one run of a scenario, or a file that did not load.
type Result struct {
	Name string
	Seed uint64
	// Seconds is how long it lasted in the game.
	Seconds float64
	// Replayed is set if it was checked against a replay from start to end.
	Replayed bool
	Err      error
}

// Files lists a mod's test files.
func Files(m *mods.Mod) (files []string) {
	entries, _ := fs.ReadDir(m.Files, "tests") // a mod need have none
	for _, entry := range entries {
		if name := entry.Name(); strings.EqualFold(path.Ext(name), ".lua") && name[0] != '.' {
			files = append(files, "tests/"+name)
		}
	}
	return files
}

// Run runs a mod's scenarios, each in a new game for each seed.
func Run(catalogue *mods.Catalogue, m *mods.Mod, options Options) iter.Seq[Result] {
	return func(yield func(Result) bool) {
		// Scenarios that follow one another often share a level, and a large one is slow to open.
		var level *asset.Level
		var opened string
		for _, file := range Files(m) {
			scenarios, err := script.Scenarios(catalogue, m, file)
			if err != nil && !yield(Result{Name: file, Err: err}) {
				return
			}
			for _, s := range scenarios {
				if !strings.Contains(s.Name, options.Match) || s.Slow && options.Quick {
					continue
				}
				var err error
				if level == nil || s.Level != opened {
					level, err = Level(catalogue, m, s.Level)
					opened = s.Level
				}
				for seed := range uint64(cmp.Or(options.Seeds, s.Seeds)) {
					result := Result{Name: s.Name, Seed: seed + 1, Err: err}
					if err == nil {
						result.play(level, systems.Options{
							Seed: seed + 1, Catalogue: catalogue, Log: options.Log, Plugins: options.Plugins,
							ModOptions: s.Options, Difficulty: s.Difficulty, LevelID: idOf(s.Level),
						}, m, s, options.Exact)
					}
					if !yield(result) {
						return
					}
				}
			}
		}
	}
}

// idOf returns a scenario's level if that is a mod:name, and nothing for a file.
func idOf(level string) string {
	if !strings.Contains(level, ":") {
		return ""
	}
	return store.Fold(level)
}

func (r *Result) play(level *asset.Level, options systems.Options, m *mods.Mod, s script.Scenario, exact bool) {
	var game *systems.Game
	game, r.Err = systems.New(level, options)
	switch {
	case r.Err != nil:
		return
	case exact:
		twins := &twins{game: game}
		r.Err = game.Scripts().Play(m, s, twins.step)
		r.Err, r.Replayed = cmp.Or(r.Err, twins.finish()), twins.replay != nil
	default:
		r.Err = game.Scripts().Play(m, s, game.Step)
	}
	r.Seconds = game.World.Time()
}

// Level opens the level that a scenario of a mod names. With no name it is an empty plain.
func Level(catalogue *mods.Catalogue, m *mods.Mod, name string) (*asset.Level, error) {
	switch {
	case name == "":
		return catalogue.OpenIn(catalogue.Mods()[0], plain)
	case strings.Contains(name, ":"):
		return catalogue.Open(name, nil)
	}
	return catalogue.OpenIn(m, name)
}
