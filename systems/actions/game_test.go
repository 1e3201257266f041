package actions_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/systems"
)

// Hatch is an action as a program outside Cycad would declare it.
type Hatch struct {
	Species string     `key:"species,required" names:"species" help:"What hatches."`
	At      geom.Place `key:"position,required" unit:"metres" help:"Where."`
	Count   int        `key:"count" default:"1" range:"1,12" help:"How many."`
}

var hatching = asset.NewAction("park:hatch", "Hatches eggs.", Hatch{})

var park = systems.Plugin{Name: "park:eggs", Build: func(g *systems.Game) error {
	ecs.BindAction(g.World, func(call *ecs.ActionCall, a Hatch) (err error) {
		for i := 0; err == nil && i < max(1, a.Count); i++ {
			call.Made, err = call.World.Act(asset.Spawn{Prefab: a.Species, Name: "chick", Transform: geom.At(a.At.Vec3()), OnGround: a.At.OnGround})
		}
		return err
	})
	return nil
}}

const yard = `format = 1
terrain = { generator = "flat", size = 100 }
player = { position = [0, 0] }
[[object]]
name = "lift"
generator = "box"
size = [2, 2, 2]
position = [10, 0]
[[object]]
name = "crate"
prefab = "base:crate"
position = [5, 0]
`

// game is a level in play with the mod "m", and what has been logged.
type game struct {
	*systems.Game
	t       *testing.T
	folder  string
	options systems.Options
	log     *bytes.Buffer
}

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// start plays a level. The Lua runs as the game starts. Without plugins, it has the default ones and park.
func start(t *testing.T, level, lua string, plugins ...systems.Plugin) *game {
	t.Helper()
	g := &game{t: t, folder: t.TempDir(), log: &bytes.Buffer{}}
	g.write("m/mod.toml", "format = 1\nid = 'm'\nversion = '1.0.0'")
	g.write("m/main.lua", "cycad.on('start', function()\n"+lua+"\nend)")
	g.write("m/prefabs/big.toml", "format = 1\nextends = 'base:crate'\nusual_scale = 2")
	g.write("m/prefabs/cart.toml", `format = 2
		object = [{ name = "bed", prefab = "base:crate", position = [0, 0, 3] }, { name = "flag", generator = "box", position = [0, 0, 5], follows = "bed" }]`)
	g.write("m/components/egg.toml", "format = 1\nkey.warmth = { type = 'number' }\nkey.mother = { type = 'thing' }\nkey.cry = { type = 'sound' }")
	if plugins == nil {
		plugins = systems.DefaultPlugins().With(park)
	}
	catalogue := must(mods.Load(mods.Options{Paths: []string{filepath.Join(g.folder, "m")}}))(t)
	g.options = systems.Options{Catalogue: catalogue, Log: g.log, Plugins: plugins}
	g.Game = must(systems.New(must(g.read(level))(t), g.options))(t)
	return g
}

func (g *game) write(name, text string) string {
	path := filepath.Join(g.folder, name)
	must(0, os.MkdirAll(filepath.Dir(path), 0o750))(g.t)
	must(0, os.WriteFile(path, []byte(text), 0o600))(g.t)
	return path
}

func (g *game) read(level string) (*asset.Level, error) {
	catalogue, _ := g.options.Catalogue.(*mods.Catalogue)
	return catalogue.Open(g.write("level.toml", level), nil)
}

func (g *game) step(ticks int) *game {
	for range ticks {
		g.Step(ecs.Input{})
	}
	return g
}

// load returns a game of a level that is resumed from a save.
func (g *game) load(level string, save []byte) *game {
	g.t.Helper()
	resumed, _, err := systems.Resume(must(g.read(level))(g.t), g.options, save)
	other := *g
	other.Game = must(resumed, err)(g.t)
	return &other
}

func (g *game) resumeIn(level string) *game {
	g.t.Helper()
	return g.load(level, must(g.World.Save())(g.t))
}

func (g *game) at(name string) geom.Transform {
	g.t.Helper()
	at := ecs.Transforms.Get(g.World, g.World.Find(name))
	if at == nil {
		g.t.Fatalf("nothing is named %q; the log has %q", name, g.log)
	}
	return *at
}

func wantSame[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

func wantText(t *testing.T, got any, want string) {
	t.Helper()
	if text := fmt.Sprint(got); !strings.Contains(text, want) {
		t.Errorf("got %q, want it to hold %q", text, want)
	}
}

func atStart(actions ...string) string {
	return "[[trigger]]\nwhen = 'start'\ndo = [{ " + strings.Join(actions, " }, { ") + " }]\n"
}
