package commands

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/systems"
)

// beCycad, set in the environment, makes the test binary run as cycad itself.
const beCycad = "CYCAD_TEST_AS_MAIN"

func TestMain(m *testing.M) {
	if os.Getenv(beCycad) != "" {
		Main(systems.DefaultPlugins())
	}
	// The mods, settings, saves and loudspeakers of whoever runs the tests must not take part.
	folder, err := os.MkdirTemp("", "cycad-test-")
	if err == nil {
		defer os.RemoveAll(folder) //nolint:errcheck // it is only scratch
		err = errors.Join(os.Setenv("CYCAD_MODS", filepath.Join("testdata", "no-mods")),
			os.Setenv("CYCAD_CONFIG", folder), os.Setenv("CYCAD_SOUND", "off"))
	}
	if err != nil {
		panic(err)
	}
	m.Run()
}

// testLevel is a crate five metres in front of the player.
const testLevel = "../session/testdata/yard.toml"

// invocation is what one command line did.
type invocation struct {
	status      int
	result, log string
}

func invoke(arguments ...string) invocation {
	return invokeWith(systems.DefaultPlugins(), arguments...)
}

func invokeWith(plugins systems.Plugins, arguments ...string) invocation {
	var result, log bytes.Buffer
	status := runProgram(plugins, arguments, &cli.Streams{Result: &result, Log: &log})
	return invocation{status, result.String(), log.String()}
}

// invokeJSON runs a command that must succeed, and reads its report.
func invokeJSON[Report any](t *testing.T, arguments ...string) (report Report) {
	t.Helper()
	run := invoke(append(arguments, "--json")...)
	if err := json.Unmarshal([]byte(run.result), &report); err != nil || run.status != 0 {
		t.Fatalf("%q: %v: %+v", arguments, err, run)
	}
	return report
}

func TestEveryCommandHasHelpWithAnExample(t *testing.T) {
	overview := invoke("--help")
	for field := range reflect.TypeFor[commands]().Fields() {
		name := strings.ToLower(field.Name)
		if overview.status != 0 || !strings.Contains(overview.result, "\n  "+name+" ") {
			t.Errorf("the overview lacks %s: %+v", name, overview)
		}
		if run := invoke(name, "--help"); run.status != 0 || strings.Count(run.result, "cycad "+name+" ") < 2 {
			t.Errorf("%s --help: %+v", name, run)
		}
	}
}

func TestRefusalsExitWithOneAndSayWhy(t *testing.T) {
	t.Setenv("DISPLAY", "")
	folder := t.TempDir()
	picture, source := filepath.Join(folder, "a.png"), filepath.Join(folder, "mine.toml")
	if err := os.WriteFile(source, []byte("format = 1\nname ="), 0o600); err != nil {
		t.Fatal(err)
	}
	drawing := func(flags ...string) []string { return append([]string{"render", testLevel, "-o", picture}, flags...) }
	for want, arguments := range map[string][]string{
		"unknown flag --fast":        {"sim", testLevel, "--fast"},
		`See "cycad sim --help"`:     {"sim"},
		`did you mean "render"`:      {"rendr", testLevel},
		"--ticks":                    {"sim", testLevel, "--ticks", "-1"},
		"--seed":                     {"sim", testLevel, "--seed", "1.5"},
		"absent.toml":                {"sim", "absent.toml"},
		"absent.sav":                 {"sim", testLevel, "--load", "absent.sav"},
		"mine.toml:2":                {"sim", source},
		"not a Cycad replay":         {"sim", testLevel, "--replay", source},
		"will not write":             {"sim", testLevel, "--save", source},
		"two different results":      {"sim", testLevel, "--save", picture, "--record", picture},
		"is being read":              {"sim", testLevel, "--replay", picture, "--record", picture},
		"it is a folder":             {"render", testLevel, "-o", folder},
		"--output":                   {"render", testLevel},
		"not of the form X,Y,Z":      drawing("--at", "1,2"),
		`"NaN" is not a number`:      drawing("--heading", "NaN"),
		`"1e300" is not a number`:    drawing("--at", "0,0,1e300"),
		"--fov: 180 is not from":     drawing("--fov", "180"),
		"--pitch: -91 is not from":   drawing("--pitch", "-91"),
		"--frames: 0 is not from":    drawing("--frames", "0"),
		"each side takes 1 to":       drawing("--size", "99999x99999"),
		"--sensitivity: NaN is not ": {"play", "--sensitivity", "NaN"},
	} {
		if run := invoke(arguments...); run.status != 1 || run.result != "" || !strings.Contains(run.log, want) {
			t.Errorf("%q: %+v, want status 1 and %q", arguments, run, want)
		}
	}
	if entries, _ := os.ReadDir(folder); len(entries) != 1 {
		t.Errorf("refused commands left %v", entries)
	}
}

func TestVersionNamesTheBuild(t *testing.T) {
	if run := invoke("--version"); run.status != 0 || !strings.HasPrefix(run.result, "cycad ") || !strings.Contains(run.result, runtime.GOARCH) {
		t.Errorf("%+v", run)
	}
}

func TestInspectDescribesSavesAndReplays(t *testing.T) {
	save, replay := filepath.Join(t.TempDir(), "a.sav"), filepath.Join(t.TempDir(), "a.replay")
	report := invokeJSON[simReport](t, "sim", testLevel, "--seed", "4", "--ticks", "9", "--save", save, "--record", replay)
	if got := invokeJSON[saveDescription](t, "inspect", save); got.Level != "Yard" || got.Tick != 9 || got.Seed != 4 || got.Mods[0].ID != "base" {
		t.Errorf("the save: %+v", got)
	}
	if got := invokeJSON[replayDescription](t, "inspect", replay); got.Tick != 0 || got.LastTick != 9 || got.Hash != report.Hash {
		t.Errorf("the replay: %+v", got)
	}
}
