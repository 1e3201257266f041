package eventlog

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/systems"
)

func TestAnAnimalIsInSightOnlyWhereThereIsLight(t *testing.T) {
	const (
		night = "[time]\nhour = 0\n"
		roof  = "[[object]]\ngenerator = 'box'\nsize = [12, 12, 0.3]\nposition = [0, 10, 5]\n"
		lamp  = "[[light]]\nposition = [0, 10, 3]\nrange = 12\n"
	)
	catalogue, err := mods.Load(mods.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		metres float64
		rest   string
		seen   bool
	}{
		"far by day": {45, "", true}, "far by night": {45, night, false}, "near by night": {10, night, true},
		"roofed by day": {10, roof, true}, "roofed by night": {10, night + roof, false}, "under a lamp": {10, night + roof + lamp, true},
	} {
		path := filepath.Join(t.TempDir(), "field.toml")
		text := fmt.Sprintf("format = 2\nterrain = { generator = 'flat', size = 120 }\nplayer = { position = [0, 0] }\n"+
			"[[creature]]\nspecies = 'base:raptor'\nposition = [0, %g]\n%s", c.metres, c.rest)
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		level, err := catalogue.Open(path, nil)
		if err != nil {
			t.Fatal(err)
		}
		game, err := systems.New(level, systems.Options{NoScripts: true})
		if err != nil {
			t.Fatal(err)
		}
		var log Log
		watcher := log.Watch(game)
		for range lookTicks {
			game.Step(ecs.Input{})
			watcher.Ticked()
		}
		if seen := slices.ContainsFunc(log.Events, func(e Event) bool { return e.Kind == "sight" }); seen != c.seen {
			t.Errorf("%s: the events are %v", name, log.Events)
		}
	}
}
