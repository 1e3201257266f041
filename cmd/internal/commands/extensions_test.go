package commands

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/systems"
)

func TestEveryHeadlessCommandRunsAProgramsExtensions(t *testing.T) {
	folder := t.TempDir()
	mod := filepath.Join(folder, "mine")
	if run := invoke("mod", "new", mod); run.status != 0 {
		t.Fatalf("%+v", run)
	}
	refuse := extensions{func(*systems.Game) error { return errors.New("the extension ran") }}
	for _, arguments := range [][]string{
		{"sim", testLevel},
		{"render", testLevel, "-o", filepath.Join(folder, "a.png")},
		{"check", testLevel},
		{"mod", "test", mod},
	} {
		if run := invokeWith(refuse, arguments...); run.status != 1 || !strings.Contains(run.result+run.log, "the extension ran") {
			t.Errorf("%q: %+v", arguments, run)
		}
	}
}

func TestASystemNeedsANameOfItsOwn(t *testing.T) {
	for _, name := range []string{"", "physics"} {
		add := func(g *systems.Game) error {
			g.Add(systems.Report, ecs.System{Name: name})
			return nil
		}
		if run := invokeWith(extensions{add}, "sim", testLevel); run.status != 1 || !strings.Contains(run.log, "a name of its own") {
			t.Errorf("%q: %+v", name, run)
		}
	}
}
