package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
)

func writePilot(t *testing.T, source string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "pilot.lua")
	if err := os.WriteFile(path, []byte(source), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestPlayTimesEvenlySpreadSeconds(t *testing.T) {
	// Of these five and a half seconds, the second and the fifth are timed.
	report := measure[playReport](t, "play", testLevel, "--pilot", writePilot(t, "pilot.wait(100)"), "--every", "3", "--ticks", "330")
	if report.Ticks != 330 || report.Frames != 120 || report.Frame.Share != 1 || report.Drawing.Share <= 0 || report.Simulation.Share <= 0 {
		t.Errorf("%+v", report)
	}
}

func TestPlayRefusesARunThatSaysNothing(t *testing.T) {
	t.Setenv("CYCAD_MODS", t.TempDir())
	for source, want := range map[string]string{"pilot.wait(0.1)": "first second", "error('lost')": "lost"} {
		var log strings.Builder
		arguments := []string{"play", testLevel, "--pilot", writePilot(t, source), "--size", "160x90"}
		if status := program.Run(arguments, &cli.Streams{Result: &log, Log: &log}); status != 1 || !strings.Contains(log.String(), want) {
			t.Errorf("%s: status %d: %s", source, status, &log)
		}
	}
}

func TestPercentilesAreByNearestRank(t *testing.T) {
	var times []time.Duration
	for i := range 200 {
		times = append(times, time.Duration(200-i)*time.Millisecond)
	}
	if got, want := spreadOf(times, 2*20100*time.Millisecond), (spread{100, 198, 200, 0.5}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
