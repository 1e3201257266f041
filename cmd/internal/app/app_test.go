package app

import (
	"bytes"
	"errors"
	"image"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/cmd/internal/saveslots"
	"github.com/cycad-engine/cycad/cmd/internal/session"
	"github.com/cycad-engine/cycad/cmd/internal/settings"
	"github.com/cycad-engine/cycad/cmd/internal/window"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/formats/savefile"
	"github.com/cycad-engine/cycad/systems"
	"github.com/cycad-engine/cycad/systems/render"
)

const field = `format = 1
name = "Field"
[terrain]
generator = "flat"
size = 40
[player]
position = [0, 0]
[[object]]
prefab = "base:crate"
position = [0, 5, 3]
`

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// player works an app without a window.
type player struct {
	*App
	log *bytes.Buffer
}

func play(t *testing.T, level string, added ...systems.Plugin) player {
	t.Helper()
	t.Setenv("CYCAD_MODS", t.TempDir())
	path := filepath.Join(t.TempDir(), "field.toml")
	must(t, os.WriteFile(path, []byte(level), 0o600))
	log := &bytes.Buffer{}
	setup := session.Setup{Level: path, Record: true}
	setup.UsePlugins(systems.DefaultPlugins().With(added...))
	actions, err := window.NewActions(setup.Plugins().Controls())
	must(t, err)
	p := player{New(Options{
		Setup: setup, Actions: actions, Folder: t.TempDir(), Renderer: render.Options{Threads: 2},
		Override: func(*settings.Settings) {}, Layers: func(*window.Play, *session.Session) {},
	}, &cli.Streams{Log: log}), log}
	p.settle()
	must(t, p.failure)
	return p
}

func (p player) settle() {
	for p.loading != nil {
		p.finishLoading()
	}
}

// run plays until some ticks have passed or a menu stops the game.
func (p player) run(ticks int, input ecs.Input) {
	for ; ticks > 0 && !p.game.screen.Paused(); ticks-- {
		p.game.Step(input)
		p.game.ticked()
	}
	p.finishSaving()
}

func (p player) hash(t *testing.T) string {
	t.Helper()
	hash, err := p.game.World.Hash()
	must(t, err)
	return hash
}

func TestDyingAndRestartingFiftyTimesDoesNotGrowMemory(t *testing.T) {
	const warmUp, deaths, allowance = 4, 50, 256 << 10 // the last in bytes, far less than fifty games
	p := play(t, field+"[[creature]]\nspecies = 'base:raptor'\nposition = [2, 9]")
	p.saveSlot(saveslots.Quick, "Quick save")
	picture := image.NewRGBA(image.Rect(0, 0, 64, 36))
	heapAfter := func(lives int) int {
		for life := range lives {
			ecs.Harms.Send(p.game.World, ecs.Harm{Victim: ecs.PlayerID, Points: 1e6})
			p.game.deadTicks = dyingTicks - 10
			p.game.Step(ecs.Input{})
			p.run(20, ecs.Input{})
			p.game.renderer.Draw(picture, p.game.Watch().Scene(1, 0, 0))
			if !p.menu.Open() || ecs.OutcomeOf(p.game.World) != ecs.Dead {
				t.Fatal("a deadly blow brought no death screen")
			}
			[]func(){p.restart, p.quickLoad}[life%2]()
			p.settle()
			if p.menu.Open() || ecs.OutcomeOf(p.game.World) != ecs.Playing {
				t.Fatalf("the player did not come back: %s", p.log)
			}
		}
		var memory runtime.MemStats
		runtime.GC()
		runtime.GC() // which empties the pools
		runtime.ReadMemStats(&memory)
		return int(memory.HeapAlloc)
	}
	before, goroutines := heapAfter(warmUp), runtime.NumGoroutine()
	after := heapAfter(deaths)
	t.Logf("the heap went from %d to %d bytes", before, after)
	if after-before > allowance || runtime.NumGoroutine() > goroutines+1 {
		t.Errorf("the heap grew by %d bytes, and goroutines by %d", after-before, runtime.NumGoroutine()-goroutines)
	}
	runtime.KeepAlive(p)
}

func TestCheckpointsAndLeavingSaveTheGameExactly(t *testing.T) {
	p := play(t, field)
	p.run(30, ecs.Input{Forward: 1})
	ecs.Checkpoints.Send(p.game.World, ecs.Checkpoint{})
	p.run(1, ecs.Input{})
	atCheckpoint := p.hash(t)
	p.run(2*worthKeeping, ecs.Input{Turn: 0.01})
	onLeaving := p.hash(t)
	p.saveOnLeaving()

	for slot, want := range map[saveslots.Slot]string{saveslots.Checkpoint: atCheckpoint, saveslots.Exit: onLeaving} {
		p.reload(p.slots.SlotPath(slot, p.game.Origin()))
		p.settle()
		if p.hash(t) != want || p.log.Len() > 0 {
			t.Errorf("the %s save loads with hash %s, want %s: %s", slot, p.hash(t), want, p.log)
		}
	}
}

func TestADamagedQuickSaveIsRefusedByNameAndTheGameGoesOn(t *testing.T) {
	p := play(t, field)
	p.saveSlot(saveslots.Quick, "Quick save")
	p.run(10, ecs.Input{Forward: 1})
	path, before := p.game.lastSave, p.hash(t)
	must(t, os.Truncate(path, 200))
	p.quickLoad()
	p.settle()
	if !strings.Contains(p.log.String(), path) || !p.menu.Open() || p.failure != nil || p.hash(t) != before {
		t.Errorf("the menu is open: %v; failure: %v; log: %s", p.menu.Open(), p.failure, p.log)
	}
}

func TestTheArmSettingReachesAReplay(t *testing.T) {
	p := play(t, field)
	p.run(5, ecs.Input{})
	p.change(func(s *settings.Settings) { s.ClassicArm = true })
	p.run(20, ecs.Input{Held: ecs.Reach, Turn: 0.01})
	path, want := filepath.Join(t.TempDir(), "a.replay"), p.hash(t)
	p.options.Record = path
	must(t, p.Close())

	watched, err := session.Open(session.Setup{Level: p.game.level, Replay: path}, p.out)
	must(t, err)
	defer watched.Close()
	for watched.ReplayLeft() > 0 {
		watched.Step(ecs.Input{})
	}
	if got, _ := watched.World.Hash(); got != want || !ecs.Arms.Get(watched.World, ecs.PlayerID).Classic {
		t.Errorf("the replay ends with hash %s, want %s and the classic arm", got, want)
	}
}

func TestLevelsAreFoundInAnInstall(t *testing.T) {
	install := t.TempDir()
	data := filepath.Join(install, "Data")
	first, second := filepath.Join(data, "be.SCN"), filepath.Join(data, "jr.scn")
	must(t, errors.Join(os.Mkdir(data, 0o700), os.WriteFile(first, nil, 0o600), os.WriteFile(second, nil, 0o600)))
	if got := scenesUnder(install); len(got) != 2 || got[0].Path != first || got[1].Path != second || scenesUnder("") != nil {
		t.Errorf("the install has %q", got)
	}
}

var ring = ecs.NewButton("test:ring")

func TestAPluginsPagePressesAButtonOnceAndAReplayHasIt(t *testing.T) {
	row := systems.Row{Text: "Ring", Press: ring}
	p := play(t, field, systems.Plugin{Name: "test:bell", Pages: []systems.Page{
		{Title: "Bell", Rows: func(*systems.Game) []systems.Row { return []systems.Row{row} }},
	}})
	p.showPause()
	if links := p.pluginLinks(false); len(links) != 1 || links[0].Label != "Bell" || len(p.pluginLinks(true)) > 0 {
		t.Fatalf("the pause menu gains %+v", links)
	}
	p.choose(systems.Row{Press: ring, Do: func() error { return errors.New("the rope broke") }}, true)
	if !p.menu.Open() || !strings.Contains(p.log.String(), "the rope broke") {
		t.Errorf("after a failure the menu is open: %v; log: %s", p.menu.Open(), p.log)
	}
	p.choose(row, true)
	p.run(2, ecs.Input{})
	path := filepath.Join(t.TempDir(), "a.replay")
	p.options.Record = path
	must(t, p.Close())
	file, err := os.ReadFile(path)
	must(t, err)
	replay, err := savefile.ReadReplay(path, bytes.NewReader(file))
	must(t, err)
	if want := []ecs.Input{{Held: ring, Pressed: ring}, {}}; !slices.Equal(replay.Inputs, want) {
		t.Errorf("the replay holds %+v", replay.Inputs)
	}
}

func TestALevelPassesToTheNextWithoutAMenu(t *testing.T) {
	const field = "format = 1\nterrain = { generator = 'flat', size = 50 }\nplayer = { position = [0, 0] }\n"
	p := play(t, field+"[[trigger]]\nwhen = 'start'\ndo = [{ action = 'win', level = 'field.toml', at_once = true }]\n")
	first := p.game
	p.run(3, ecs.Input{})
	p.settle()
	if p.game == first || p.game.screen.Paused() || p.game.World.Tick() != 0 {
		t.Errorf("after the win, the game is at tick %d and paused is %v", p.game.World.Tick(), p.game.screen.Paused())
	}
}

func TestTheLastThreeCheckpointsAreKeptAndOffered(t *testing.T) {
	p := play(t, field)
	for _, name := range []string{"one", "two", "three", "four"} {
		p.run(10, ecs.Input{})
		ecs.Checkpoints.Send(p.game.World, ecs.Checkpoint{Name: name})
		p.run(1, ecs.Input{})
	}
	var offers []string
	for _, item := range p.deathPage().Items()[:4] {
		offers = append(offers, item.Label+", "+item.Detail)
	}
	if !strings.HasPrefix(offers[0], "Try again") || !strings.Contains(offers[1], "three") || !strings.Contains(offers[2], "two") || len(p.slots.List()) != 3 {
		t.Errorf("of %d saves, death offers %q", len(p.slots.List()), offers)
	}
}

func TestStartingALevelAgainKeepsWhatWasCarriedInAndTheLastEndsTheCampaign(t *testing.T) {
	p := play(t, field)
	p.options.Setup.Mods = []string{"../commands/testdata/trek"}
	p.start(request{level: "trek:yard", leg: session.Leg{Difficulty: new(session.Difficulty(ecs.Easy))}})
	walk := func() {
		p.settle()
		p.run(4*ecs.TickRate, ecs.Input{Forward: 1})
		p.settle()
	}
	walk()
	arrived := p.hash(t)
	if p.game.level != "trek:field" || p.menu.Open() {
		t.Fatalf("the player is in %s, and the menu is open: %v", p.game.level, p.menu.Open())
	}
	p.run(30, ecs.Input{Turn: 0.01})
	p.reload(p.game.lastSave) // the checkpoint of the arrival
	p.settle()
	p.restart()
	if p.settle(); p.hash(t) != arrived {
		t.Error("starting again is not as arriving was")
	}
	if walk(); p.ending == nil || p.ending.Title != "Home" || p.ending.Credits == "" || p.ending.Figures[1].Value != "Easy" {
		t.Errorf("the ending is %+v: %s", p.ending, p.log)
	}
}
