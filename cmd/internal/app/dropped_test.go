package app

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/mods/store"
)

func TestWhatIsDroppedIsOpenedAndWhatCannotBeLeavesTheGame(t *testing.T) {
	p, folder := play(t, field), t.TempDir()
	p.about.FirstLevel = p.game.level // which is quick to load behind the title
	drop := func(name, text string) string {
		path := filepath.Join(folder, filepath.FromSlash(name))
		must(t, os.MkdirAll(filepath.Dir(path), 0o777))
		must(t, os.WriteFile(path, []byte(text), 0o600))
		p.Open(path)
		p.settle()
		return path
	}
	drop("meadow.toml", strings.Replace(field, "Field", "Meadow", 1))
	drop("notes.txt", "")
	drop("torn/mod.toml", "format = [")
	if name := p.game.World.Level.Name; name != "Meadow" || p.failure != nil || len(p.options.Setup.Mods) > 0 || strings.Count(p.log.String(), "warning") != 2 {
		t.Errorf("%s is in play with the mods %q, after %s", name, p.options.Setup.Mods, p.log)
	}

	drop("first/mod.toml", "format = 1\nid = 'park'\nversion = '1.0.0'")
	drop("second/mod.toml", "format = 1\nid = 'park'\nversion = '2.0.0'")
	if mod := store.ModByID(p.game.Catalogue.Mods(), "park"); mod == nil || mod.Version != "2.0.0" {
		t.Errorf("the mod is %+v, after %s", mod, p.log)
	}

	var viewed []string
	p.options.View = func(path string) { viewed = append(viewed, path) }
	if model := drop("rex.glb", ""); !slices.Equal(viewed, []string{model}) {
		t.Errorf("%q were viewed", viewed)
	}
}
