package settings_test

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/cycad-engine/cycad/cmd/internal/settings"
	"github.com/cycad-engine/cycad/cmd/internal/window"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/systems"
	"github.com/cycad-engine/cycad/systems/render"
	"github.com/cycad-engine/cycad/systems/script"
)

var actions, _ = window.NewActions(systems.DefaultPlugins().Controls()) // package window tests that they are sound

// The sample stands for players' files: if it stops loading, mend the code and not the sample.
func TestTheFirstFormatLoadsAndSurvivesBeingSaved(t *testing.T) {
	want := settings.Settings{
		Fullscreen: true, Width: 2560, Height: 1080, RenderScale: 0.75, FOV: 72,
		Sensitivity: 1.5, StickSensitivity: 0.5, Invert: true, ClassicArm: true, RecordedCollisions: true,
		Volumes:          window.Volumes{Master: 0.9, Effects: 0.8, Speech: 0.7, Ambient: 0.5},
		TrespasserFolder: `C:\Games\Trespasser "98"`, Actions: actions, Keys: settings.Default(actions).Keys,
	}
	want.Keys["jump"] = window.Binding{window.MouseButton(ebiten.MouseButtonRight), window.Key(ebiten.KeyJ), want.Keys["wrist"][2]}
	want.Keys["reach"] = window.Binding{nil, nil, want.Keys["reach"][2]}
	want.Keys["wrist"], want.Keys["roll"] = window.Binding{want.Keys["wrist"][0]}, window.Binding{}

	saved := filepath.Join(t.TempDir(), "new folder", settings.FileName)
	if err := want.Save(saved); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{"testdata/format-1.toml", "testdata/format-2.toml", saved} {
		if got, err := settings.Load(path, actions); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %v\n got %+v\nwant %+v", path, err, got, want)
		}
	}
}

func TestEachEffectIsKeptByItself(t *testing.T) {
	path, seen := filepath.Join(t.TempDir(), settings.FileName), map[render.Effects]bool{}
	for _, effect := range render.AllEffects {
		want := settings.Default(actions)
		*effect.Off(&want.Effects) = true
		seen[want.Effects] = true
		if err := want.Save(path); err != nil {
			t.Fatal(err)
		}
		if got, err := settings.Load(path, actions); err != nil || got.Effects != want.Effects {
			t.Errorf("without %s: %+v, %v", effect.Name, got.Effects, err)
		}
	}
	if fields := reflect.TypeFor[render.Effects]().NumField(); len(seen) != fields {
		t.Errorf("%d of the %d effects have a setting", len(seen), fields)
	}
}

func TestWhatIsWrongFallsBackWithAWarningAndIsKept(t *testing.T) {
	const good = "format = 1\n[sound]\nsubtitles = false\n"
	for text, warning := range map[string]string{
		"\x00\x01 not [TOML":                                 settings.FileName + ":1",
		good + "[picture]\nwidth = 0\nheight = 0":            ":5: ",
		good + "[picture]\nwidth = 800\nheight = 999999":     "height",
		good + "[picture]\nwidth = 800":                      "height",
		good + "[picture]\nfield_of_view = nan":              "field_of_view",
		good + "[picture]\nrender_scale = 0.001":             "0 is automatic",
		good + "[keys]\njump = ['Spcae']":                    `"Spcae" is no key`,
		good + "[keys]\njmup = ['J']":                        "jmup",
		good + "[effects]\nrian = false":                     "rian",
		good + "[keys]\njump = 5":                            "jump",
		good + "[keys]\njump = ['Escape']":                   "another use",
		good + "[keys]\njump = ['J', 'K', 'L']":              "takes two keys",
		strings.Replace(good, "format = 1", "format = 9", 1): "format",
	} {
		path := filepath.Join(t.TempDir(), settings.FileName)
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		want := settings.Default(actions)
		want.Subtitles = !strings.Contains(text, "subtitles")
		got, err := settings.Load(path, actions)
		if err == nil || !strings.Contains(err.Error(), warning) || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: warning %v, want %q; settings %+v", text, err, warning, got)
		}
		if err := got.Save(path); err != nil {
			t.Fatal(err)
		}
		if kept, _ := os.ReadFile(path + ".damaged"); string(kept) != text {
			t.Errorf("%q was kept as %q", text, kept)
		}
	}
}

// Whatever is in the file, the settings that come of it can be saved and read back without a fault.
func FuzzLoad(f *testing.F) {
	sample, err := os.ReadFile("testdata/format-1.toml")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(sample)
	folder := f.TempDir()
	typed, saved := filepath.Join(folder, "typed.toml"), filepath.Join(folder, "saved.toml")
	f.Fuzz(func(t *testing.T, text []byte) {
		if err := os.WriteFile(typed, text, 0o600); err != nil {
			t.Fatal(err)
		}
		first, _ := settings.Load(typed, actions)
		if err := first.Save(saved); err != nil {
			t.Fatal(err)
		}
		if _, err := settings.Load(saved, actions); err != nil {
			t.Error(err)
		}
	})
}

var dig = ecs.NewButton("test:dig")

func TestProgramsThatShareTheFileKeepEachOthersKeys(t *testing.T) {
	digger, err := window.NewActions([]systems.Control{{Button: dig, Label: "Dig", Keys: []string{"G"}}})
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), settings.FileName)
	visit := func(actions window.Actions, action window.Action, key ebiten.Key) (before window.Control) {
		t.Helper()
		s, err := settings.Load(path, actions)
		before, s.Keys = s.Keys[action][0], s.Keys.With(action, 0, window.Key(key))
		if err := errors.Join(err, s.Save(path)); err != nil {
			t.Fatal(err)
		}
		return before
	}
	visit(digger, "test:dig", ebiten.KeyH)
	visit(actions, "jump", ebiten.KeyJ)
	if digs, jumps := visit(digger, "test:dig", ebiten.KeyH), visit(actions, "jump", ebiten.KeyJ); digs.String() != "H" || jumps.String() != "J" {
		t.Errorf("%v digs and %v jumps", digs, jumps)
	}
}

func TestAModsControlGetsThePlayersKeysOrElseItsOwnFreeOnes(t *testing.T) {
	path := filepath.Join(t.TempDir(), settings.FileName)
	open := func(controls ...script.Control) settings.Settings {
		s, err := settings.Load(path, actions)
		all, wrong := actions.WithMods(controls)
		if err := errors.Join(err, wrong); err != nil {
			t.Fatal(err)
		}
		s.UseActions(all)
		return s
	}
	save := func(s settings.Settings) {
		if err := s.Save(path); err != nil {
			t.Fatal(err)
		}
	}
	g, h, j := window.Key(ebiten.KeyG), window.Key(ebiten.KeyH), window.Key(ebiten.KeyJ)
	whistle, mount := script.Control{Name: "m:whistle", Keys: []string{"G"}}, script.Control{Name: "m:mount", Keys: []string{"E", "G"}}
	s := open(whistle, mount)
	if s.Keys["m:whistle"][0] != g || s.Keys["m:mount"] != (window.Binding{}) || s.Keys["grab"][0] != window.Key(ebiten.KeyE) {
		t.Errorf("the keys are %v", s.Keys)
	}
	s.Keys, s.Options = s.Keys.With("m:mount", 0, h), map[string]string{"m:count": "5", "m:name": `a "b"`}
	save(s)
	save(open()) // a spell without the mod
	whistle.Keys = []string{"J"}
	if s = open(whistle, mount); s.Keys["m:whistle"][0] != j || s.Keys["m:mount"][0] != h || s.Options["m:count"] != "5" || s.Options["m:name"] != `a "b"` {
		t.Errorf("the keys are %v, and the options %v", s.Keys, s.Options)
	}
}
