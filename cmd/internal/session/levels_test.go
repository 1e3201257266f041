package session

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/ecs"
)

func TestTheNextLevelIsFoundInAnInstallAndNeverOutsideIt(t *testing.T) {
	install := t.TempDir()
	data := filepath.Join(install, "Data")
	first, second := filepath.Join(data, "be.SCN"), filepath.Join(data, "jr.scn")
	if err := errors.Join(os.Mkdir(data, 0o700), os.WriteFile(first, nil, 0o600), os.WriteFile(second, nil, 0o600),
		os.WriteFile(filepath.Join(install, "outside.toml"), nil, 0o600)); err != nil {
		t.Fatal(err)
	}
	for _, c := range [][3]string{
		{first, "JR.scn", second}, {install, "JR.scn", second}, {first, `..\outside.toml`, filepath.Join(data, "outside.toml")},
		{first, "base:valley", "base:valley"}, {"mine:one", "two.toml", "mine:two"},
		{"farm:one", "farm:act1/two", "farm:act1/two"}, {"farm:one", "act1/two", "farm:act1/two"}, {"farm:act1/one", "two.toml", "farm:act1/two"},
		{first, `C:\Data\jr.scn`, second}, {first, "farm:../../outside.toml", filepath.Join(data, "outside.toml")},
		{install, "outside", filepath.Join(install, "outside.toml")},
	} {
		if got := levelAfter(c[0], c[1]); got != c[2] {
			t.Errorf("after %s, %s is %s, want %s", c[0], c[1], got, c[2])
		}
	}
}

func TestALevelInAFolderOfItsModOpensByPathAndLeadsOn(t *testing.T) {
	t.Setenv("CYCAD_MODS", "")
	const level = "format = 2\nterrain = { size = 20 }\n[[object]]\nprefab = 'hut'\nposition = [0, 5]\n[[trigger]]\nwhen = 'start'\ndo = [{ action = 'win', level = '%s' }]\n"
	mod := t.TempDir()
	for name, text := range map[string]string{
		"mod.toml": "format = 1\nid = 'farm'\nversion = '1.0.0'", "prefabs/hut.toml": "format = 2\ngenerator = 'box'",
		"levels/Act1/One.toml": fmt.Sprintf(level, "act2/two"), "levels/Act2/Two.toml": fmt.Sprintf(level, "three.toml"),
		"levels/Act2/three.toml": fmt.Sprintf(level, "farm:last"), "levels/last.toml": fmt.Sprintf(level, "act1/one"),
	} {
		path := filepath.Join(mod, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	setup := Setup{Level: filepath.Join(mod, "levels", "Act1", "One.toml")}
	for _, want := range []string{"farm:act1/one", "farm:act2/two", "farm:act2/three", "farm:last", "farm:act1/one"} {
		s, err := Open(setup, &cli.Streams{Log: io.Discard})
		if err != nil {
			t.Fatal(err)
		}
		s.Step(ecs.Input{})
		s.Step(ecs.Input{})
		next, leads := s.Next()
		s.Close()
		if s.levelID != want || !leads {
			t.Fatalf("%s is %q, want %s; it leads on: %v", setup.Level, s.levelID, want, leads)
		}
		setup = setup.For(next)
	}
}
