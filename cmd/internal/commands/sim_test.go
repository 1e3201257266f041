package commands

import (
	"encoding/json"
	"math"
	"path/filepath"
	"slices"
	"testing"
)

func TestSimReportHasItsFixedForm(t *testing.T) {
	fields := invokeJSON[map[string]json.RawMessage](t, "sim", testLevel)
	for name, want := range map[string]string{"tick": "0", "outcome": `"playing"`, "creatures": "[]", "errors": "[]"} {
		if got := string(fields[name]); got != want {
			t.Errorf("%s = %s, want %s", name, got, want)
		}
	}
	report := invokeJSON[simReport](t, "sim", testLevel, "--ticks", "30")
	if report.Tick != 30 || len(report.Objects) != 1 {
		t.Fatalf("report = %+v", report)
	}
	crate, halfTurn := report.Objects[0], 15*math.Pi/180
	off := math.Abs(crate.Position[1]-5) + math.Abs(crate.Position[2]-0.5) +
		math.Abs(crate.Rotation[2]-math.Sin(halfTurn)) + math.Abs(crate.Rotation[3]-math.Cos(halfTurn))
	if crate.Name != "crate-1" || off > 0.02 {
		t.Errorf("the crate is %+v", crate)
	}
}

func TestSimResumesAndReplaysToTheSameHash(t *testing.T) {
	save, replay := filepath.Join(t.TempDir(), "a.sav"), filepath.Join(t.TempDir(), "a.replay")
	whole := invokeJSON[simReport](t, "sim", testLevel, "--seed", "-7", "--ticks", "50", "--record", replay)
	invokeJSON[simReport](t, "sim", testLevel, "--replay", replay, "--ticks", "20", "--save", save)
	for _, flags := range [][]string{{"--load", save, "--ticks", "30"}, {"--replay", replay}, {"--load", save, "--replay", replay}} {
		if got := invokeJSON[simReport](t, append([]string{"sim", testLevel}, flags...)...); got.Tick != 50 || got.Hash != whole.Hash {
			t.Errorf("%q: tick %d has hash %s, want 50 and %s", flags, got.Tick, got.Hash, whole.Hash)
		}
	}
	if other := invokeJSON[simReport](t, "sim", testLevel, "--ticks", "50"); other.Hash == whole.Hash {
		t.Error("the seed does not change the hash")
	}
}

func TestSimProfilesSystemsAndScripts(t *testing.T) {
	report := invokeJSON[simReport](t, "sim", "taming:meadow", "--mod", "../../../content/examples/taming", "--ticks", "30", "--profile", "--trace", "trike")
	has := func(costs []costReport, name string) bool {
		return slices.ContainsFunc(costs, func(cost costReport) bool { return cost.Name == name })
	}
	if p := report.Profile; p == nil || !has(p.Systems, "physics") || !has(p.Scripts, "taming:beg") {
		t.Errorf("the profile is %+v", p)
	}
}
