package commands

import (
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/cmd/internal/session"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/testenv"
)

const demoPilot = "../../../content/pilots/trespasser-demo.lua"

// replayed plays a replay through, and calls a function after each tick.
func replayed(t *testing.T, level, replay string, ticked func(*session.Session)) {
	t.Helper()
	run, err := session.Open(session.Setup{Level: level, Replay: replay}, &cli.Streams{Result: io.Discard, Log: io.Discard})
	if err != nil {
		t.Fatal(err)
	}
	defer run.Close()
	for run.ReplayLeft() > 0 {
		run.Step(ecs.Input{})
		ticked(run)
	}
}

// flyTheDemo returns the demo's folder, the report of the pilot's win, and a replay of it.
func flyTheDemo(t *testing.T, seed int) (level string, report simReport, replay string) {
	t.Helper()
	testenv.Long(t)
	level = testenv.Data(t, "trespasser-demo")
	report, replay = flyToAWin(t, level, demoPilot, seed)
	return level, report, replay
}

func flyToAWin(t *testing.T, level, pilot string, seed int) (report simReport, replay string) {
	t.Helper()
	replay = filepath.Join(t.TempDir(), "demo.replay")
	report = invokeJSON[simReport](t, "sim", level, "--pilot", pilot, "--record", replay, "--seed", fmt.Sprint(seed))
	if report.Outcome != ecs.Won || len(report.Errors) > 0 {
		t.Fatalf("at tick %d the player is %s at %v, with the errors %q", report.Tick, report.Outcome, report.Player.Position, report.Errors)
	}
	return report, replay
}

func TestPilotWinsTheDemoByShootingTheTrailersBody(t *testing.T) {
	testenv.Long(t)
	level, pilot := testenv.Data(t, "trespasser-demo"), filepath.Join(t.TempDir(), "body.lua")
	source, err := os.ReadFile(demoPilot)
	if err == nil {
		err = os.WriteFile(pilot, []byte(strings.Replace(string(source), `TRAILER_TARGET = "posts"`, `TRAILER_TARGET = "body"`, 1)), 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	for seed := range 5 {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			_, replay := flyToAWin(t, level, pilot, seed)
			hits := map[string]int{}
			replayed(t, level, replay, func(run *session.Session) {
				for _, hit := range ecs.BulletHits.Read(run.World) {
					hits[run.World.Name(hit.Target)]++
				}
			})
			if hits["Scontrailershore-00"] == 0 || hits["Scontrailerpost2-00"]+hits["Scontrailerpost2-01"] > 0 {
				t.Errorf("the player hit %v", hits)
			}
		})
	}
}

func TestPilotWinsTheDemoFromAVersion26Scene(t *testing.T) {
	testenv.Long(t)
	level := t.TempDir()
	scene, err := os.ReadFile(testenv.Data(t, "trespasser-v26", "demo.scn"))
	if err == nil {
		err = os.CopyFS(level, os.DirFS(testenv.Data(t, "trespasser-demo")))
	}
	if err == nil {
		err = os.WriteFile(filepath.Join(level, "demo.scn"), scene, 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	flyToAWin(t, level, demoPilot, 0)
}

// TestPilotWinsTheDemo judges the route from a replay, which holds nothing but the player's controls.
func TestPilotWinsTheDemo(t *testing.T) {
	for seed := range 5 {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			level, _, replay := flyTheDemo(t, seed)
			route := []string{"stand on PcrateINGENHuge-01", "hold PHuntingRifle-01", "shoot Scontrailer", "stand on Scontrailershore-00",
				"shoot Raptor", "shoot PcrateINGEN01", "hold PcrateINGEN01", "stand on PcrateINGEN01", "stand on SPVWall00", "won"}
			replayed(t, level, replay, func(run *session.Session) {
				w := run.World
				deeds := []string{string(ecs.OutcomeOf(w)), "stand on " + w.Name(ecs.Walkers.Get(w, ecs.PlayerID).Floor.ID), "hold " + w.Name(ecs.Arms.Get(w, ecs.PlayerID).Held)}
				for _, hit := range ecs.BulletHits.Read(w) {
					deeds = append(deeds, "shoot "+w.Name(hit.Target))
				}
				if len(route) > 0 && slices.ContainsFunc(deeds, func(deed string) bool { return strings.HasPrefix(deed, route[0]) }) {
					route = route[1:]
				}
			})
			if len(route) > 0 {
				t.Errorf("the player did not come to: %s", route[0])
			}
		})
	}
}

// sweep saves a replayed game at twenty ticks, and has a new process play each save on to the end.
func sweep(t *testing.T, level, replay string, straight simReport) {
	t.Helper()
	const saves = 20
	folder, ticks := t.TempDir(), rand.New(rand.NewPCG(1, 2)).Perm(int(straight.Tick) - 1)[:saves]
	var files []string
	replayed(t, level, replay, func(run *session.Session) {
		if tick := run.World.Tick(); slices.Contains(ticks, int(tick)-1) {
			files = append(files, filepath.Join(folder, fmt.Sprintf("tick-%d.sav", tick)))
			if err := run.Write(files[len(files)-1], ""); err != nil {
				t.Fatal(err)
			}
		}
	})
	if len(files) != saves {
		t.Fatalf("%d saves were made", len(files))
	}
	for _, file := range files {
		process := exec.CommandContext(t.Context(), os.Args[0], "sim", level, "--load", file, "--replay", replay, "--json")
		process.Env = append(os.Environ(), beCycad+"=1")
		var resumed simReport
		output, err := process.Output()
		if err == nil {
			err = json.Unmarshal(output, &resumed)
		}
		if err != nil || resumed.Tick != straight.Tick || resumed.Hash != straight.Hash {
			t.Errorf("%s ends at tick %d with %s (%v); never stopping ends at %d with %s",
				filepath.Base(file), resumed.Tick, resumed.Hash, err, straight.Tick, straight.Hash)
		}
	}
}

func TestSaveSweepOfTheDemo(t *testing.T) {
	level, report, replay := flyTheDemo(t, 0)
	sweep(t, level, replay, report)
}

func TestSaveSweepOfABusyLevel(t *testing.T) {
	testenv.Long(t)
	const level = "testdata/busy.toml"
	replay := filepath.Join(t.TempDir(), "busy.replay")
	report := invokeJSON[simReport](t, "sim", level, "--ticks", "2400", "--record", replay)
	var bites, knocks int
	replayed(t, level, replay, func(run *session.Session) {
		for _, hurt := range ecs.Hurts.Read(run.World) {
			if hurt.Cause == ecs.ByAttack {
				bites++
			}
		}
		knocks += len(ecs.Contacts.Read(run.World))
	})
	if report.Tick != 2400 || len(report.Objects) < 30 || bites == 0 || knocks < 1000 {
		t.Fatalf("the level is not busy: %d ticks, %d crates, %d bites, %d contacts", report.Tick, len(report.Objects), bites, knocks)
	}
	sweep(t, level, replay, report)
}
