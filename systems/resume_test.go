package systems_test

import (
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/fxamacker/cbor/v2"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/testenv"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/systems"
)

// resumeCase is a stretch of play that must not notice being saved and resumed.
// Each system adds one that keeps its state busy.
type resumeCase struct {
	name string
	// level returns what is played. It is called once; the games share it.
	level func(*testing.T, *mods.Catalogue) *asset.Level
	ticks int64
	// input, if set, returns the input of a tick. It is called once a tick, and may look at the game.
	input func(*systems.Game) ecs.Input
	// prepare, if set, changes the first game before its first tick.
	prepare func(*testing.T, *systems.Game)
	// confirm checks at the end that what the case is about did happen.
	confirm func(*testing.T, *systems.Game)
}

// resumeCases is the table. Keep each row's functions in the test file of its system.
var resumeCases = []func() resumeCase{
	wanderingPlayer,
	collapsingYard,
	explodingYard,
	busyHands,
	movingAnimals,
	fightingAnimals,
	hauledCarcass,
	riders,
	remoteAnimals,
	noisyClearing,
	busyTriggers,
	stagedScene,
	thinkingAnimals,
	flyingSwimmingAndSpitting,
	workingAssemblies,
	findingTheWay,
	lostAndFound,
	spawnedButton,
	changingWeather,
	swimmer,
}

// TestSaveAndResume plays each case straight through, and beside it a game that is again and again
// saved, thrown away and loaded into a new one.
func TestSaveAndResume(t *testing.T) {
	saves := int64(5)
	if testenv.IsLong() {
		saves = 100
	}
	for _, build := range resumeCases {
		c := build()
		t.Run(c.name, func(t *testing.T) {
			catalogue := baseCatalogue(t)
			level := c.level(t, catalogue)
			straight := newGame(t, level, catalogue)
			if c.prepare != nil {
				c.prepare(t, straight)
			}
			resumed := resume(t, straight)
			for straight.World.Tick() < c.ticks {
				var input ecs.Input
				if c.input != nil {
					input = c.input(straight)
				}
				straight.Step(input)
				resumed.Step(input)
				if straight.World.Tick()%(c.ticks/saves+1) == 0 {
					requireSameState(t, straight, resumed)
					resumed = resume(t, resumed)
				}
			}
			requireSameState(t, straight, resumed)
			c.confirm(t, resumed)
		})
	}
}

func baseCatalogue(t *testing.T) *mods.Catalogue {
	t.Helper()
	catalogue, err := mods.Load(mods.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = catalogue.Close() })
	return catalogue
}

// levelNamed returns a [resumeCase].level for a name or a path.
func levelNamed(name string) func(*testing.T, *mods.Catalogue) *asset.Level {
	return func(t *testing.T, catalogue *mods.Catalogue) *asset.Level {
		t.Helper()
		level, err := catalogue.Open(name, nil)
		if err != nil {
			t.Fatal(err)
		}
		return level
	}
}

// levelWritten returns a [resumeCase].level for the text of a level file.
func levelWritten(toml string) func(*testing.T, *mods.Catalogue) *asset.Level {
	return func(t *testing.T, catalogue *mods.Catalogue) *asset.Level {
		t.Helper()
		path := filepath.Join(t.TempDir(), "level.toml")
		if err := os.WriteFile(path, []byte(toml), 0o600); err != nil {
			t.Fatal(err)
		}
		return levelNamed(path)(t, catalogue)
	}
}

func newGame(t *testing.T, level *asset.Level, catalogue asset.Catalogue) *systems.Game {
	t.Helper()
	game, err := systems.New(level, systems.Options{Seed: 1, Catalogue: catalogue})
	if err != nil {
		t.Fatal(err)
	}
	return game
}

// resume returns a new game that is loaded from a save of the one given.
func resume(t *testing.T, game *systems.Game) *systems.Game {
	t.Helper()
	state, err := game.World.Save()
	if err != nil {
		t.Fatal(err)
	}
	resumed := newGame(t, game.World.Level, game.World.Catalogue)
	if err := resumed.World.Load(state); err != nil {
		t.Fatalf("tick %d: %v", game.World.Tick(), err)
	}
	requireSameState(t, game, resumed)
	return resumed
}

// requireSameState fails the test with the names of the parts of the state that differ.
func requireSameState(t *testing.T, want, got *systems.Game) {
	t.Helper()
	parts := func(game *systems.Game) (parts map[string]cbor.RawMessage) {
		state, err := game.World.Save()
		if err == nil {
			err = cbor.Unmarshal(state, &parts)
		}
		if err != nil {
			t.Fatal(err)
		}
		return parts
	}
	wanted, have := parts(want), parts(got)
	var differing []string
	for _, name := range slices.Sorted(maps.Keys(wanted)) {
		if !bytes.Equal(wanted[name], have[name]) {
			differing = append(differing, name)
		}
	}
	if len(differing) > 0 || len(wanted) != len(have) {
		t.Fatalf("at tick %d the resumed game differs in %v", want.World.Tick(), differing)
	}
}
