package script_test

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/systems"
)

// plain is a level with one raptor, "r", far from the player.
const plain = `format = 1
terrain = { generator = "flat", size = 400 }
player = { position = [0, -100] }
creature = [{ name = "r", species = "base:raptor", position = [0, 120] }]
`

// files are a game's text by path: "level.toml", and a folder for each mod. What is missing is supplied.
type files map[string]string

// game is a game in play, with what its scripts have printed.
type game struct {
	*systems.Game
	t      testing.TB
	folder string
	log    *bytes.Buffer
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (g *game) write(name, text string) {
	path := filepath.Join(g.folder, name)
	check(g.t, os.MkdirAll(filepath.Dir(path), 0o750))
	check(g.t, os.WriteFile(path, []byte(text), 0o600))
}

// baseOnly reads the levels that need no other mod, so that the animals are generated only once.
var baseOnly = sync.OnceValues(func() (*mods.Catalogue, error) { return mods.Load(mods.Options{}) })

// open writes the files to a new folder and reads them.
func (f files) open(t testing.TB) (*game, *asset.Level, systems.Options) {
	t.Helper()
	g := &game{t: t, folder: t.TempDir(), log: &bytes.Buffer{}}
	g.write("level.toml", plain)
	var paths []string
	for name := range f {
		if id, isMain := strings.CutSuffix(name, "/main.lua"); isMain {
			g.write(id+"/mod.toml", "format = 1\nversion = '1.0.0'\nid = '"+id+"'")
			paths = append(paths, filepath.Join(g.folder, id))
		}
	}
	for name, text := range f {
		g.write(name, text)
	}
	slices.Sort(paths)
	catalogue, err := mods.Load(mods.Options{Paths: paths})
	check(t, err)
	t.Cleanup(func() { _ = catalogue.Close() })
	reader := catalogue
	if !strings.Contains(f["level.toml"], "m:") {
		reader, err = baseOnly()
		check(t, err)
	}
	level, err := reader.Open(filepath.Join(g.folder, "level.toml"), nil)
	check(t, err)
	return g, level, systems.Options{Catalogue: catalogue, Log: g.log}
}

func (f files) start(t testing.TB, plugins ...systems.Plugin) *game {
	t.Helper()
	g, level, options := f.open(t)
	options.Plugins = systems.DefaultPlugins().With(plugins...)
	var err error
	g.Game, err = systems.New(level, options)
	check(t, err)
	return g
}

func (g *game) run(ticks int) *game {
	for range ticks {
		g.Step(ecs.Input{})
	}
	return g
}

// wantPrinted checks all that has been printed since the last check, errors included.
func (g *game) wantPrinted(lines ...string) {
	g.t.Helper()
	if got, want := strings.TrimSpace(g.log.String()), strings.Join(lines, "\n"); got != want {
		g.t.Errorf("printed:\n%s\nwant:\n%s", got, want)
	}
	g.log.Reset()
}

// eval returns what the console shows for a line typed in a mod's state.
func (g *game) eval(mod, line string) string {
	g.Scripts().Execute(mod, line)
	g.log.Reset()
	transcript := g.Scripts().Transcript()
	return transcript[len(transcript)-1]
}
