package systems_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/testenv"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/systems"
)

const huntingGround = `format = 1
terrain = { generator = "flat", size = 300 }
player = { position = [100, 100] }
creature = [
  { name = "one", species = "base:raptor", position = [0, -25] },
  { name = "two", species = "base:raptor", position = [4, -25] },
  { name = "prey", species = "base:parasaurolophus", position = [0, 0] },
]`

func thinkingAnimals() resumeCase {
	return resumeCase{
		name: "thinking animals", ticks: 300,
		level: func(t *testing.T, c *mods.Catalogue) *asset.Level {
			level := levelWritten(huntingGround)(t, c)
			level.Scripting.Script = &asset.Script{Name: "level.lua", Source: []byte(`
				local kept = cycad.storage
				cycad.timer("note", function(data) kept[#kept + 1] = { data, math.random(), cycad.find("one"), kept } end)
				cycad.every(0.3, "note", { "cargo" })`)}
			return level
		},
		confirm: func(t *testing.T, g *systems.Game) {
			if doing := ecs.AIStates.Get(g.World, g.World.Find("prey")).Behaviour; doing != "base:flee" || len(g.Scripts().Errors()) > 0 {
				t.Errorf("the prey does %q; errors: %q", doing, g.Scripts().Errors())
			}
		},
	}
}

// modded returns a game with a mod of one file, and a function that saves that file anew.
func modded(t *testing.T, main string) (*systems.Game, func(string)) {
	t.Helper()
	folder := t.TempDir()
	write := func(name, text string) {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write("mod.toml", "format = 1\nid = 'mine'\nversion = '1'")
	write("main.lua", main)
	catalogue, err := mods.Load(mods.Options{Paths: []string{folder}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = catalogue.Close() })
	level := levelWritten(`format = 1
terrain = { generator = "flat", size = 300 }
player = { position = [100, 100] }
creature = [{ name = "one", species = "base:raptor", position = [0, 0] }]`)(t, catalogue)
	return newGame(t, level, catalogue), func(text string) { write("main.lua", text) }
}

func letPass(g *systems.Game, ticks int) {
	for range ticks {
		g.Step(ecs.Input{})
	}
}

func TestARunawayScriptStopsAlone(t *testing.T) {
	for name, body := range map[string]string{
		"loop":   "while true do pcall(function() while true do end end) end",
		"hoard":  `for i = 1, 300 do table.insert(self.memory, ("x"):rep(60000) .. i) end`,
		"timers": `while true do cycad.after(9, "nothing") end`,
		"gone":   `local rock = cycad.spawn("rock", 5, 5); rock:remove(); assert(not rock:exists()); rock:position()`,
		"nan":    "self:move_to(0/0, 0)",
	} {
		t.Run(name, func(t *testing.T) {
			g, _ := modded(t, "cycad.timer('nothing', print)\ncycad.behaviour{name = 'bad', score = function() return 2 end, update = function(self) "+body+" end}")
			runtime.GC() // so that what earlier tests left is not counted below
			letPass(g, 30)
			errors, doing := g.Scripts().Errors(), ecs.AIStates.Get(g.World, g.World.Find("one")).Behaviour
			if len(errors) != 1 || !strings.HasPrefix(errors[0], "mod mine: ") || !strings.Contains(errors[0], "main.lua:2:") || doing != "base:wander" {
				t.Errorf("it does %q after %q", doing, errors)
			}
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			if memory.HeapAlloc > 500<<20 {
				t.Errorf("the heap is %d MB", memory.HeapAlloc>>20)
			}
		})
	}
}

func TestReloadKeepsStateAndSurvivesABrokenEdit(t *testing.T) {
	const counter = "cycad.storage.n = 0; cycad.on('tick', function() cycad.storage.n = cycad.storage.n + %s end)"
	g, save := modded(t, fmt.Sprintf(counter, "1"))
	for _, step := range []string{"10", "((", "100"} {
		letPass(g, 2)
		save(fmt.Sprintf(counter, step))
		if first, again := g.Scripts().Reload(), g.Scripts().Reload(); len(first) != 1 || len(again) != 0 {
			t.Fatalf("adding %s: %q, then %q", step, first, again)
		}
	}
	letPass(g, 2)
	g.Scripts().Execute("mine", "cycad.storage")
	if lines := g.Scripts().Transcript(); lines[len(lines)-1] != "{n = 242}" || len(g.Scripts().Errors()) > 0 {
		t.Errorf("%q", lines)
	}
}

func TestTheDemosRaptorsFightAndHunt(t *testing.T) {
	catalogue := baseCatalogue(t)
	level := levelNamed(testenv.Data(t, "trespasser-demo"))(t, catalogue)
	testenv.Long(t)
	for seed := range uint64(3) {
		g, err := systems.New(level, systems.Options{Seed: seed, Catalogue: catalogue})
		if err != nil {
			t.Fatal(err)
		}
		w := g.World
		small, large := w.Find("RaptorC00-00"), w.Find("RaptorB00-00")
		for ecs.Alive(w, small) && w.Time() < 120 {
			g.Step(ecs.Input{})
		}
		letPass(g, 30*ecs.TickRate)
		// The level keeps the raptors 36 m from the decks, so the player is put down on the far side of this one.
		beside := ecs.Transforms.Get(w, large).Position.XY().Lerp(level.Start.Position.XY(), -0.2)
		ground, _ := level.Terrain.Height(beside)
		g.Physics().Teleport(ecs.PlayerID, beside.At(ground+1.1), geom.IdentityQuat())
		// The player runs in a circle: one who stood still behind its back would rightly go unnoticed.
		circling, bitten := ecs.Input{Forward: 1, Turn: 0.03}, false
		for end := w.Time() + 60; !bitten && w.Time() < end; g.Step(circling) {
			for _, hurt := range ecs.Hurts.Read(w) {
				bitten = bitten || hurt.Victim == ecs.PlayerID && hurt.Cause == ecs.ByAttack
			}
		}
		if ecs.Alive(w, small) || !bitten || len(g.Scripts().Errors()) > 0 {
			t.Errorf("seed %d: small raptor alive %v, player bitten %v, errors %q", seed, ecs.Alive(w, small), bitten, g.Scripts().Errors())
		}
	}
}

// BenchmarkThinking times a whole tick, with packs and herds spread 30 m apart over hills.
func BenchmarkThinking(b *testing.B) {
	for _, count := range []int{100, 1000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			text, side := "format = 1\nterrain = { generator = 'hills', size = 1200 }\nplayer = { position = [0, 0] }\n", int(math.Sqrt(float64(count)))+1
			kinds := []string{"raptor", "parasaurolophus", "triceratops", "parasaurolophus", "stegosaurus"}
			for i := range count {
				text += fmt.Sprintf("[[creature]]\nspecies = 'base:%s'\nposition = [%d, %d]\nvitals = { points = 1e6 }\n", kinds[i/3%len(kinds)], (i%side-side/2)*30+15, (i/side-side/2)*30)
			}
			path := filepath.Join(b.TempDir(), "crowd.toml")
			catalogue, err := mods.Load(mods.Options{})
			if err != nil || os.WriteFile(path, []byte(text), 0o600) != nil {
				b.Fatal("cannot set up:", err)
			}
			level, err := catalogue.Open(path, nil)
			if err != nil {
				b.Fatal(err)
			}
			g, err := systems.New(level, systems.Options{Catalogue: catalogue})
			if err != nil {
				b.Fatal(err)
			}
			letPass(g, 2*ecs.TickRate)
			for b.Loop() {
				g.Step(ecs.Input{})
			}
			if errors := g.Scripts().Errors(); len(errors) > 0 {
				b.Fatal(errors)
			}
		})
	}
}
