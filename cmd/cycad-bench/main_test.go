package main

import (
	"bytes"
	"encoding/json"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/cmd/cycad-bench/internal/gl"
	"github.com/cycad-engine/cycad/cmd/internal/cli"
)

const testLevel = "../internal/session/testdata/yard.toml"

func measure[Report any](t *testing.T, arguments ...string) (report Report) {
	t.Helper()
	t.Setenv("CYCAD_MODS", t.TempDir())
	var result, log bytes.Buffer
	status := program.Run(append(arguments, "--json", "--size", "160x90", "--frames", "2"), &cli.Streams{Result: &result, Log: &log})
	if strings.Contains(log.String(), gl.ErrUnavailable.Error()) {
		t.Skip(&log)
	}
	if err := json.Unmarshal(result.Bytes(), &report); err != nil || status != 0 {
		t.Fatalf("status %d, %v: %s", status, err, &log)
	}
	return report
}

func TestBothRenderersShowTheSameScene(t *testing.T) {
	// The two differ in shadows and in the detail of the sky. A wrong camera gives over twice this.
	const mostDifference = 10
	folder := t.TempDir()
	report := measure[renderReport](t, "render", testLevel, "-o", folder, "--view", "-1,2.5,1.6,-20,-15", "--view", "3,6,1,100")
	for _, v := range report.Views {
		if v.Difference > mostDifference || v.LlvmpipeTriangles == 0 || v.Ratio <= 0 {
			t.Errorf("%+v", v)
		}
	}
	if pictures, _ := os.ReadDir(folder); len(report.Views) != 2 || len(pictures) != 4 {
		t.Errorf("%d views left the pictures %v", len(report.Views), pictures)
	}
}

func TestSeedChoosesTheViews(t *testing.T) {
	last := func(seed string) view {
		return *measure[renderReport](t, "render", testLevel, "-o", t.TempDir(), "--views", "2", "--seed", seed).Views[1].View
	}
	if first, again, other := last("1"), last("1"), last("2"); first != again || first == other {
		t.Errorf("seed 1 gives %v and %v, and seed 2 gives %v", first, again, other)
	}
}

func TestLoadReportsTimeAndMemory(t *testing.T) {
	report := measure[loadReport](t, "load", testLevel)
	if report.FirstFrameMS <= report.LevelMS || runtime.GOOS == "linux" && (report.PeakMB == nil || *report.PeakMB < 1) {
		t.Errorf("%+v", report)
	}
}
