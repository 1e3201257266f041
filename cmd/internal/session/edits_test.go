package session_test

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/cmd/internal/session"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// writeMod returns a mod with an option and a prefab, and a function that writes its files.
func writeMod(t *testing.T) (folder string, write func(name, text string)) {
	t.Helper()
	folder = t.TempDir()
	write = func(name, text string) { must(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600)) }
	must(t, os.Mkdir(filepath.Join(folder, "prefabs"), 0o700))
	write("mod.toml", "format = 1\nid = 'm'\nversion = '1.0.0'\noption = [{ name = 'count', default = 3, range = [1, 9] }]")
	write("prefabs/box.toml", "format = 1\nextends = 'base:crate'\nmass = 5")
	return folder, write
}

func refusal(setup session.Setup) string {
	s, err := session.Open(setup, &cli.Streams{Log: io.Discard})
	if err != nil {
		return err.Error()
	}
	s.Close()
	return ""
}

func TestAGameGoesOnUnderEditedFilesUnlessTheyAreWrong(t *testing.T) {
	mod, write := writeMod(t)
	setup := session.Setup{Level: writeLevel(t), Flags: session.Flags{Mods: []string{mod}}, Watch: true}
	first := open(t, setup)
	box, err := first.World.Spawn("m:box", "box", geom.At(geom.V3(3, 3, 1)))
	must(t, err)
	first.Step(ecs.Input{})
	write("notes.txt", "no part of the game")
	if first.FileStamp() != first.LoadedStamp() {
		t.Error("the files seem changed")
	}
	setup.Resume, err = first.Hold()
	must(t, err)
	write("prefabs/box.toml", "format = 1\nextends = 'base:crate'\nmas = 50")
	if got := refusal(setup); first.FileStamp() == first.LoadedStamp() || !strings.Contains(got, `unknown key "mas"`) {
		t.Errorf("a slip gives %q", got)
	}
	write("prefabs/box.toml", "format = 1\nextends = 'base:crate'\nmass = 50")
	text, err := os.ReadFile(setup.Level)
	must(t, err)
	must(t, os.WriteFile(setup.Level, append(text, "[[trigger]]\nwhen = 'whenever'\ndo = [{ action = 'win' }]\nif = 'not fired(x)'\n[[trigger]]\nname = 'x'"...), 0o600))
	second := open(t, setup)
	second.Step(ecs.Input{})
	if w := second.World; w.Tick() != 2 || ecs.Bodies.Get(w, box).Mass != 50 || ecs.OutcomeOf(w) != ecs.Won {
		t.Errorf("at tick %d the box is %+v, and the game is %s", w.Tick(), ecs.Bodies.Get(w, box), ecs.OutcomeOf(w))
	}
}

func TestAReplayKeepsItsOptions(t *testing.T) {
	mod, _ := writeMod(t)
	path, preferred := filepath.Join(t.TempDir(), "a.replay"), map[string]string{"m:count": "7"}
	setup := session.Setup{Level: writeLevel(t), Flags: session.Flags{Mods: []string{mod}, ModValues: []string{"M:count=5.0"}}, Preferred: preferred, Record: true}
	first := open(t, setup)
	first.Step(ecs.Input{})
	must(t, first.Write("", path))
	setup.Replay, setup.ModValues = path, nil
	if got := open(t, setup).Options().ModOptions["m:count"]; got != "5" {
		t.Errorf("the replay has %q", got)
	}
	for flag, want := range map[string]string{"m:count=6": "it was made with --option m:count=5", "m:count=99": "from 1 to 9", "count=2": `did you mean "m:count"?`, "m:count": "MOD:NAME=VALUE"} {
		setup.ModValues = []string{flag}
		if got := refusal(setup); !strings.Contains(got, want) {
			t.Errorf("--option %s gives %q", flag, got)
		}
	}
}
