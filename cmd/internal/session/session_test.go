package session_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/cmd/internal/session"
	"github.com/cycad-engine/cycad/ecs"
)

const yard = "testdata/yard.toml"

// run is an open session and what it has logged.
type run struct {
	*session.Session
	log *bytes.Buffer
}

func tryOpen(t *testing.T, setup session.Setup) (run, error) {
	t.Helper()
	t.Setenv("CYCAD_MODS", t.TempDir())
	log := &bytes.Buffer{}
	s, err := session.Open(setup, &cli.Streams{Log: log})
	if err == nil {
		t.Cleanup(s.Close)
	}
	return run{s, log}, err
}

func open(t *testing.T, setup session.Setup) run {
	t.Helper()
	r, err := tryOpen(t, setup)
	must(t, err)
	return r
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// walk plays some ticks along a curve, with a jump each second.
func (r run) walk(ticks int) {
	for range ticks {
		input := ecs.Input{Forward: 1, Turn: 0.005}
		if r.World.Tick()%ecs.TickRate == 20 {
			input.Held, input.Pressed = ecs.Jump, ecs.Jump
		}
		r.Step(input)
	}
}

func (r run) finishReplay() {
	for r.ReplayLeft() > 0 {
		r.Step(ecs.Input{})
	}
}

func (r run) hash(t *testing.T) string {
	t.Helper()
	hash, err := r.World.Hash()
	must(t, err)
	return hash
}

func seeded(seed cli.Seed) session.Flags { return session.Flags{Seed: &seed} }

func TestEveryWayToTheSameTickGivesTheSameHash(t *testing.T) {
	folder := t.TempDir()
	half, whole, second := filepath.Join(folder, "half"), filepath.Join(folder, "whole"), filepath.Join(folder, "second")
	first := open(t, session.Setup{Level: yard, Flags: seeded(9), Record: true})
	first.walk(30)
	must(t, first.Write(half, ""))
	first.walk(60)
	must(t, first.Write("", whole))

	resumed := open(t, session.Setup{Level: yard, Load: half, Record: true})
	resumed.walk(60)
	must(t, resumed.Write("", second))

	for name, r := range map[string]run{
		"resumed":                    resumed,
		"replayed":                   open(t, session.Setup{Level: yard, Replay: whole}),
		"resumed with the replay":    open(t, session.Setup{Level: yard, Load: half, Replay: whole}),
		"replay of the resumed game": open(t, session.Setup{Level: yard, Replay: second}),
	} {
		r.finishReplay()
		if r.World.Tick() != 90 || r.hash(t) != first.hash(t) || r.log.Len() > 0 {
			t.Errorf("%s: tick %d has hash %s, want 90 and %s; log: %s", name, r.World.Tick(), r.hash(t), first.hash(t), r.log)
		}
	}
}

// edited returns a copy of the test level with one change.
func edited(t *testing.T, from, to string) string {
	t.Helper()
	text, err := os.ReadFile(yard)
	path := filepath.Join(t.TempDir(), "edited.toml")
	must(t, errors.Join(err, os.WriteFile(path, bytes.Replace(text, []byte(from), []byte(to), 1), 0o600)))
	return path
}

func TestFilesOfAnotherGameAreRefusedByName(t *testing.T) {
	mod := t.TempDir()
	must(t, os.WriteFile(filepath.Join(mod, "mod.toml"), []byte("format = 1\nid = 'extra'\nversion = '1.0.0'"), 0o600))
	save, replay := filepath.Join(t.TempDir(), "a.sav"), filepath.Join(t.TempDir(), "a.replay")
	withMod := session.Flags{Mods: []string{mod}}
	must(t, open(t, session.Setup{Level: yard, Flags: withMod, Record: true}).Write(save, replay))

	for want, setup := range map[string]session.Setup{
		`needs the mod "extra"`:   {Level: yard},
		"--seed 0, not 3":         {Level: yard, Flags: seeded(3)},
		`the level "Yard"`:        {Level: edited(t, "Yard", "Field"), Flags: withMod},
		"with other objects than": {Level: edited(t, "crate-1", "box"), Flags: withMod},
	} {
		loading, replaying := setup, setup
		loading.Load, replaying.Replay = save, replay
		refused := map[string]session.Setup{save: loading, replay: replaying}
		if strings.Contains(want, "mod") || strings.Contains(want, "objects") {
			delete(refused, save) // a save loads what it can
		}
		for path, setup := range refused {
			if _, err := tryOpen(t, setup); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), path) {
				t.Errorf("%s: error = %v, want %q", path, err, want)
			}
		}
	}
}

func TestReplayOnAnEditedLevelWarnsThatItWentOtherwise(t *testing.T) {
	replay := filepath.Join(t.TempDir(), "a.replay")
	first := open(t, session.Setup{Level: yard, Record: true})
	first.walk(5)
	must(t, first.Write("", replay))

	second := open(t, session.Setup{Level: edited(t, "[0, 5]", "[0, 6]"), Replay: replay})
	second.finishReplay()
	for _, want := range []string{"its things were moved", "at tick 5 the game is not as it was recorded"} {
		if !strings.Contains(second.log.String(), want) {
			t.Errorf("the log lacks %q: %s", want, second.log)
		}
	}
}
