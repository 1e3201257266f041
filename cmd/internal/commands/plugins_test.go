package commands

import (
	"errors"
	"fmt"
	"image/color"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/cycad-engine/cycad/cmd/internal/window"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/model"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/systems"
	"github.com/cycad-engine/cycad/systems/render"
	"github.com/cycad-engine/cycad/systems/render/hud"
)

func defaultActions(t *testing.T) window.Actions {
	t.Helper()
	actions, err := window.NewActions(systems.DefaultPlugins().Controls())
	if err != nil {
		t.Fatal(err)
	}
	return actions
}

func with(plugin systems.Plugin) systems.Plugins {
	plugin.Name = "test:plugin"
	return systems.DefaultPlugins().With(plugin)
}

func TestEveryHeadlessCommandBuildsAProgramsPlugins(t *testing.T) {
	folder := t.TempDir()
	mod := filepath.Join(folder, "mine")
	if run := invoke("mod", "new", mod); run.status != 0 {
		t.Fatalf("%+v", run)
	}
	refuse := with(systems.Plugin{Build: func(*systems.Game) error { return errors.New("the plugin ran") }})
	for _, arguments := range [][]string{
		{"sim", testLevel},
		{"render", testLevel, "-o", filepath.Join(folder, "a.png")},
		{"check", testLevel},
		{"mod", "test", mod},
	} {
		if run := invokeWith(refuse, arguments...); run.status != 1 || !strings.Contains(run.result+run.log, "the plugin ran") {
			t.Errorf("%q: %+v", arguments, run)
		}
	}
}

var dig = ecs.NewButton("test:dig")

func TestAFaultyPluginIsRefusedWithItsCause(t *testing.T) {
	system := func(name string) systems.Plugin {
		return systems.Plugin{Build: func(g *systems.Game) error {
			g.Add(systems.Report, ecs.System{Name: name})
			return nil
		}}
	}
	control := func(button ecs.Buttons, keys ...string) systems.Plugin {
		return systems.Plugin{Controls: []systems.Control{{Button: button, Label: "Dig", Keys: keys}}}
	}
	for want, plugin := range map[string]systems.Plugin{
		`"" is empty or taken`:        system(""),
		`"physics" is empty or taken`: system("physics"),
		`"Spcae" is no key`:           control(dig, "Spcae"),
		"another use":                 control(dig, "Escape"),
		"another of that name":        control(ecs.Jump),
		"one button":                  control(dig | ecs.Jump),
		`needs "weather"`:             {Needs: []string{"weather"}},
		"a plain name":                {About: systems.About{Folder: "../up"}},
		"a title and rows":            {Pages: []systems.Page{{Title: "Empty"}}},
		`"sim", which there is`:       {Commands: []systems.Command{{Name: "sim", Run: func(systems.Invocation) error { return nil }}}},
		"it has no mod.toml":          {Mods: []fs.FS{fstest.MapFS{}}},
	} {
		if run := invokeWith(with(plugin), "sim", testLevel); run.status != 1 || !strings.Contains(run.log, want) {
			t.Errorf("want %q: %+v", want, run)
		}
	}
}

func TestAPluginNamesTheProgramAndAddsACommand(t *testing.T) {
	t.Setenv("CYCAD_MODS", "")
	if err := os.Unsetenv("CYCAD_MODS"); err != nil {
		t.Fatal(err)
	}
	plugins := with(systems.Plugin{
		About: systems.About{Title: "Dig", Tagline: "Down we go.", Folder: "dig"},
		Commands: []systems.Command{{Name: "echo", Help: "Say it again.", Run: func(call systems.Invocation) error {
			fmt.Fprintln(call.Result, call.Args, filepath.ToSlash(call.Mods.UserFolder))
			return errors.New("no more")
		}}},
	})
	run := invokeWith(plugins, "echo", "--loud", "a")
	if !strings.HasPrefix(run.result, "[--loud a] ") || !strings.HasSuffix(run.result, "/dig/mods\n") || run.status != 1 || run.log != "dig: no more\n" {
		t.Errorf("%+v", run)
	}
	if help := invokeWith(plugins, "--help").result; !strings.Contains(help, "Dig. Down we go.") || !strings.Contains(help, "Say it again.") {
		t.Error(help)
	}
}

// formats reads a ".tri" model, which is the index of its last corner, and a ".row" level, which lists prefabs.
var formats = systems.Plugin{
	Mods: []fs.FS{fstest.MapFS{
		"mod/mod.toml":          {Data: []byte("format = 1\nid = 'own'\nversion = '1.0.0'")},
		"mod/prefabs/sail.toml": {Data: []byte("format = 1\nmodel = 'sail.TRI'")},
		"mod/prefabs/sail.TRI":  {Data: []byte("2")},
		"mod/levels/quay.row":   {Data: []byte("own:sail base:crate")},
	}},
	ModelLoaders: map[string]model.Loader{"TRI": func(fsys fs.FS, name string) (*asset.Model, error) {
		text, err := fs.ReadFile(fsys, name)
		if err != nil {
			return nil, err
		}
		return asset.NewModel(name, &asset.Mesh{
			Positions: []geom.Vec3f{{}, {X: 1}, {Z: 1}},
			Parts:     []asset.Part{{Surface: &asset.Surface{}, Triangles: []asset.Triangle{{0, 1, uint32(text[0] - '0')}}}},
		}), nil
	}},
	LevelLoaders: map[string]mods.LevelLoader{".row": func(fsys fs.FS, name string, catalogue *mods.Catalogue) (*asset.Level, error) {
		text, err := fs.ReadFile(fsys, name)
		level := &asset.Level{}
		for i, word := range strings.Fields(string(text)) {
			prefab, _ := catalogue.Prefab(word) // a missing one is for the catalogue to refuse
			level.Objects = append(level.Objects, asset.Object{Name: word, Prefab: prefab, Transform: geom.Pose(geom.V3(float64(2*i), 5, 0), geom.IdentityQuat())})
		}
		return level, err
	}},
}

func TestEveryCommandReadsAPluginsModsAndFormats(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{"a.tri": "2", "bad.tri": "7", "a.ROW": "own:sail", "bad.row": "own:nothing"} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for line, want := range map[string]string{
		"mod list":                              "0 <own>",
		"check own":                             "0 no problems",
		"sim own:quay --ticks 2":                "0 moveables  1",
		"render own:quay -o a.png --size 32x32": "0 a.png",
		"view a.tri -o b.png --size 32x32 --frames 1": "0 b.png",
		"inspect own:quay":                            "0 level of 2 objects",
		"inspect a.ROW":                               "0 level of 1 objects",
		"inspect a.tri --json":                        `0 "triangles": 1`,
		"inspect bad.tri":                             "1 bad.tri: a triangle uses vertex 7",
		"sim bad.row":                                 `1 bad.row: object 1 ("own:nothing") needs a prefab`,
	} {
		run := invokeWith(with(formats), strings.Fields(line)...)
		if status, text, _ := strings.Cut(want, " "); fmt.Sprint(run.status) != status || !strings.Contains(run.result+run.log, text) {
			t.Errorf("%s: want %q: %+v", line, want, run)
		}
	}
}

func TestRenderKeepsAGamesCameraAndDrawsItsOverlays(t *testing.T) {
	red, green := color.NRGBA{R: 255, A: 255}, color.NRGBA{G: 255, A: 255}
	plugins := with(systems.Plugin{Build: func(g *systems.Game) error {
		g.Show(func(scene *render.Scene) {
			mark := geom.V3(-5, -5, 20)
			scene.Camera = render.LookAt(mark.Add(geom.Vec3{Z: 10}), mark)
			scene.Camera.FOV = geom.Radians(2) // at the default, the mark would cover a few pixels
			scene.Sprites = append(scene.Sprites, render.Sprite{Position: mark, Radius: 1, Colour: red})
			scene.Overlays = append(scene.Overlays, hud.Overlay{Text: "      ", Size: 120, Plate: green})
		})
		return nil
	}})
	path := filepath.Join(t.TempDir(), "a.png")
	if run := invokeWith(plugins, "render", testLevel, "-o", path, "--size", "64x64"); run.status != 0 {
		t.Fatalf("%+v", run)
	}
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close() //nolint:errcheck // it was only read
	picture, err := png.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	if r, g, _, _ := picture.At(50, 50).RGBA(); r < 0xc000 || g > 0x4000 || color.NRGBAModel.Convert(picture.At(8, 8)) != green {
		t.Errorf("the mark is %v and the overlay %v", picture.At(50, 50), picture.At(8, 8))
	}
}
