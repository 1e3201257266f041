package systems_test

import (
	"bytes"
	"cmp"
	"fmt"
	"hash/crc32"
	"image"
	"os"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/testenv"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/systems"
	"github.com/cycad-engine/cycad/systems/foley"
	"github.com/cycad-engine/cycad/systems/render"
	"github.com/cycad-engine/cycad/systems/script"
)

// The tests of bad input each spoil one number, and play on. The game must refuse it or come to
// no harm. They try a spread of their cases, and in a long run all.

const penFolder = "testdata/pen"

// pen is a small level that keeps every system busy, in a copy of its mod.
type pen struct {
	folder    string
	catalogue *mods.Catalogue
	level     *asset.Level
	renderer  *render.Renderer
}

func openPen(tb testing.TB) *pen {
	tb.Helper()
	p := &pen{folder: tb.TempDir()}
	err := os.CopyFS(p.folder, os.DirFS(penFolder))
	if err == nil {
		p.catalogue, err = mods.Load(mods.Options{Paths: []string{p.folder}})
	}
	if err == nil {
		tb.Cleanup(func() { _ = p.catalogue.Close() })
		p.level, err = p.catalogue.Open("pen:pen", nil)
	}
	if err != nil {
		tb.Fatal(err)
	}
	p.renderer = render.New(p.level, render.Options{Threads: 1})
	return p
}

func (p *pen) options() systems.Options { return systems.Options{Catalogue: p.catalogue} }

// underWay returns a game in which the player has taken the gun and fired it.
func (p *pen) underWay(tb testing.TB) *systems.Game {
	tb.Helper()
	game, err := systems.New(p.level, p.options())
	if err != nil {
		tb.Fatal(err)
	}
	pilot, err := game.Scripts().PilotFrom("pilot.lua", []byte(`pilot.take("gun"); pilot.fire(); pilot.move(-1); pilot.wait(0.3)`))
	if err != nil {
		tb.Fatal(err)
	}
	defer pilot.Close()
	for !pilot.Finished() {
		game.Step(pilot.Input())
	}
	if faults := game.Scripts().Errors(); pilot.Err() != nil || len(faults) > 0 {
		tb.Fatal(pilot.Err(), faults)
	}
	return game
}

// exercise plays, hears and draws a game. Its save must then load, which one with a wild number would not.
func exercise(t *testing.T, game *systems.Game, renderer *render.Renderer, ticks int) {
	t.Helper()
	watcher, listener, samples := game.Watch(), game.Listen(), make([]float32, 2*foley.TickFrames)
	for range ticks {
		game.Step(ecs.Input{Forward: 1, Turn: 0.01, Held: ecs.Use, Pressed: ecs.Use})
		listener.Listen()
	}
	listener.Render(samples)
	if slices.ContainsFunc(samples, func(v float32) bool { return !geom.Finite(float64(v)) }) {
		t.Error("a sample is not finite")
	}
	watcher.Capture()
	renderer.Draw(image.NewRGBA(image.Rect(0, 0, 32, 18)), watcher.Scene(1, 0, 0))
	state, err := game.World.Save()
	if err == nil {
		err = game.World.Load(state)
	}
	if err != nil {
		t.Error(err)
	}
}

// try runs one in every so many cases. A panic fails only its own.
func try(t *testing.T, i, every int, name string, test func(*testing.T)) {
	if i%every != 0 && !testenv.IsLong() {
		return
	}
	t.Run(name, func(t *testing.T) {
		defer func() {
			if fault := recover(); fault != nil {
				t.Errorf("panic: %v\n%s", fault, debug.Stack())
			}
		}()
		test(t)
	})
}

func TestEachNumberOfAModAtItsLimits(t *testing.T) {
	p := openPen(t)
	draft, err := p.catalogue.Draft(filepath.Join(p.folder, "levels", "pen.toml"))
	if err != nil {
		t.Fatal(err)
	}
	level, _ := os.ReadFile(filepath.Join(p.folder, "levels", "pen.toml"))
	paths, _ := filepath.Glob(filepath.Join(p.folder, "*", "*.toml"))
	cases := 0
	// open gives each spoilt asset a new name, since the catalogue keeps what it has read.
	open := func(path string, text []byte) (*asset.Level, error) {
		name := strings.TrimSuffix(filepath.Base(path), ".toml")
		if name == "pen" {
			return draft.Level(text, nil, nil)
		}
		spoilt := "spoilt-" + strconv.Itoa(int(crc32.ChecksumIEEE(text)))
		if err := os.WriteFile(filepath.Join(filepath.Dir(path), spoilt+".toml"), text, 0o600); err != nil {
			t.Fatal(err)
		}
		return draft.Level(bytes.ReplaceAll(level, []byte(`"`+name+`"`), []byte(`"`+spoilt+`"`)), nil, nil)
	}
	numbers, allowed := regexp.MustCompile(`[ \[](-?[\d.]+)`), regexp.MustCompile(`must be from (\S+) to (\S+), not`)
	for _, path := range paths {
		text, _ := os.ReadFile(path)
		for _, at := range numbers.FindAllSubmatchIndex(text, -1) {
			cases++
			with := func(number string) []byte { return slices.Concat(text[:at[2]], []byte(number), text[at[3]:]) }
			try(t, cases, 60, fmt.Sprintf("%s at %d", filepath.Base(path), at[2]), func(t *testing.T) {
				_, err := open(path, with("1e300"))
				limits := allowed.FindStringSubmatch(fmt.Sprint(err))
				if limits == nil {
					t.Fatalf("1e300 gives %v", err)
				}
				for _, number := range []string{limits[1], limits[2], "1e-300"} {
					t.Logf("%s%s", text[max(0, at[2]-30):at[2]], number)
					if level, err := open(path, with(number)); err == nil {
						exercise(t, newGame(t, level, p.catalogue), render.New(level, render.Options{Threads: 1}), 6)
					}
				}
			})
		}
	}
}

func TestEachNumberFromLuaAtItsLimits(t *testing.T) {
	const program = `
local calls = {%s}
local refusable = not (math.abs(N) <= 1e9)
cycad.on("tick", function(tick)
  if calls[tick] then
    local ok, why = pcall(calls[tick])
    assert(ok or not why:find("runtime error"), why)
    assert(not (ok and refusable), "call " .. tick .. " took it")
  end
end)`
	p, cases := openPen(t), 0
	for _, declared := range regexp.MustCompile("(?m)^- `(cycad\\.|Thing:)(\\w+)\\((.*?)\\)`").FindAllStringSubmatch(script.Reference(), -1) {
		var calls []string
		subjects := []string{"cycad."}
		if declared[1] != "cycad." {
			subjects = []string{`cycad.find("beast"):`, `cycad.find("block"):`, "cycad.player:"}
		}
		for _, arguments := range spoiltArguments(declared[2], declared[3]) {
			for _, subject := range subjects {
				calls = append(calls, fmt.Sprintf("function() %s%s(%s) end", subject, declared[2], arguments))
			}
		}
		if len(calls) == 0 {
			continue
		}
		for _, number := range []string{"0/0", "-math.huge", "1e300", "1e9", "-1e9", "1e5", "-1e5", "0", "1e-300"} {
			cases++
			try(t, cases, 22, declared[2]+" "+number, func(t *testing.T) {
				level := *p.level
				level.Scripting.Script = &asset.Script{Name: "x.lua", Mod: "pen", Source: fmt.Appendf(nil, "local N = "+number+program, strings.Join(calls, ", "))}
				game := newGame(t, &level, p.catalogue)
				exercise(t, game, p.renderer, len(calls)+3)
				if faults := game.Scripts().Errors(); len(faults) > 0 {
					t.Error(faults)
				}
			})
		}
	}
	if cases < 250 {
		t.Errorf("the reference gave only %d cases", cases)
	}
}

// spoiltArguments returns, for each number that a function takes, arguments with N in its place.
func spoiltArguments(function, parameters string) (lists []string) {
	parameters = strings.NewReplacer("options?: ", "", "?", "", "[]", "").Replace(parameters)
	usual := regexp.MustCompile(`(\w+): (\w+)`).ReplaceAllStringFunc(parameters, func(parameter string) string {
		name, kind, _ := strings.Cut(parameter, ": ")
		if start := strings.Index(parameters, "{"); start >= 0 && strings.Contains(parameters[start:], parameter) {
			if kind == "number" {
				return name + " = #"
			}
			return name + " = nil"
		}
		text := cmp.Or(map[string]string{"spawn": `"block"`, "sound": `"hum"`}[function], `"count"`)
		return cmp.Or(map[string]string{
			"number": "#", "integer": "#", "Place": "#, #, #", "Pace": "{speed = #, within = #}", "Thing": "cycad.player", "string": text, "Prefab": text,
		}[kind], "nil")
	})
	for i := range len(usual) {
		if usual[i] == '#' {
			lists = append(lists, strings.ReplaceAll(usual[:i]+"N"+usual[i+1:], "#", "1"))
		}
	}
	return lists
}
