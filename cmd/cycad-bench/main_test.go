package main

import (
	"bytes"
	"encoding/json"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/cmd/cycad-bench/internal/gl"
	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/cmd/internal/session"
	"github.com/cycad-engine/cycad/systems/render"
)

const testLevel = "../internal/session/testdata/yard.toml"

func measure[Report any](t *testing.T, arguments ...string) (report Report) {
	t.Helper()
	t.Setenv("CYCAD_MODS", t.TempDir())
	var result, log bytes.Buffer
	status := program.Run(append(arguments, "--json", "--size", "160x90"), &cli.Streams{Result: &result, Log: &log})
	if strings.Contains(log.String(), gl.ErrUnavailable.Error()) {
		t.Skip(&log)
	}
	if err := json.Unmarshal(result.Bytes(), &report); err != nil || status != 0 {
		t.Fatalf("status %d, %v: %s", status, err, &log)
	}
	return report
}

func readPicture(t *testing.T, path string) *image.RGBA {
	t.Helper()
	file, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	decoded, err := png.Decode(bytes.NewReader(file))
	picture, opaque := decoded.(*image.RGBA)
	if !opaque {
		t.Fatalf("%s is a %T: %v", path, decoded, err)
	}
	return picture
}

func TestBothRenderersShowTheSameScene(t *testing.T) {
	const maxDifference = 10 // out of 255: they differ in shadows and in how sharp the ground is
	folder := t.TempDir()
	report := measure[renderReport](t, "render", testLevel, "--frames", "2", "-o", folder, "--view", "-1,2.5,1.6,-20,-15", "--view", "3,6,1,100")
	for _, v := range report.Views {
		if v.Difference > maxDifference || v.LlvmpipeTriangles == 0 || min(v.Ratio, v.Unoccluded.Ratio, v.Moving.Ratio) <= 0 {
			t.Errorf("%+v", v)
		}
	}
	ours, theirs := readPicture(t, filepath.Join(folder, "view1-cycad.png")), readPicture(t, filepath.Join(folder, "view2-llvmpipe.png"))
	if gap := difference(ours, theirs); gap <= maxDifference {
		t.Errorf("two unlike views differ by only %.1f, so the limit proves nothing", gap)
	}
}

func TestEachEffectIsMeasured(t *testing.T) {
	report := measure[effectsReport](t, "effects", testLevel, "--frames", "1", "--view", "-1,2.5,1.6,-20")
	if want := len(render.AllEffects) + 1; len(report.AsItIs) != want || len(report.Storm) != want || len(report.Lamps) != 2 {
		t.Errorf("%+v", report)
	}
}

func TestSeedChoosesWhereToStand(t *testing.T) {
	t.Setenv("CYCAD_MODS", t.TempDir())
	last := func(seed cli.Seed) view {
		run, err := session.Open(session.Setup{Level: testLevel, Flags: session.Flags{Seed: &seed}}, &cli.Streams{Log: t.Output()})
		if err != nil {
			t.Fatal(err)
		}
		defer run.Close()
		views, err := standingViews(run.Game, 3)
		if err != nil {
			t.Fatal(err)
		}
		return views[2]
	}
	if first, again, other := last(1), last(1), last(2); first != again || first == other || first.eye.Z < 1 || first.eye.Z > 2 {
		t.Errorf("seed 1 gives %v and %v, and seed 2 gives %v", first, again, other)
	}
}

func TestLoadReportsTimeAndMemory(t *testing.T) {
	report := measure[loadReport](t, "load", testLevel, "--frames", "2")
	if report.FirstFrameMS <= report.LevelMS || runtime.GOOS == "linux" && (report.PeakMB == nil || *report.PeakMB < 1) {
		t.Errorf("%+v", report)
	}
}
