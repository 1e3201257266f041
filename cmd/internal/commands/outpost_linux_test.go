package commands

import (
	"archive/zip"
	"image"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cycad-engine/cycad/cmd/internal/editor"
	"github.com/cycad-engine/cycad/cmd/internal/extract"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/testenv"
)

// fromTheTop is the camera after V in a new level.
var fromTheTop = editor.Camera{Eye: geom.V3(0, 8.17, 80), Pitch: -math.Pi / 2, Top: true, Size: levelView.Size()}

// click clicks a point of the ground, as it shows from the top, and waits for the status to answer.
func (b *builder) click(x, y float64) {
	b.t.Helper()
	pixel, _ := fromTheTop.Pixel(geom.V3(x, y, 0))
	b.act(coordinates, "mousemove %.0f %.0f", float64(levelView.Min.X)+pixel.X, float64(levelView.Min.Y)+pixel.Y)
	b.act(statusLine, "click 1")
}

// settle waits until the window has been still for a moment, or for a while if a caret blinks in it.
func (b *builder) settle() {
	const pause = 700 * time.Millisecond
	last := b.screenshot()
	b.await("a still picture", func(*image.RGBA) bool {
		time.Sleep(pause)
		before := last
		last = b.screenshot()
		return changed(before, last) < 0.0005
	})
}

// answer types a text into the field that has the keyboard, and presses Enter.
func (b *builder) answer(field image.Rectangle, text string) {
	b.t.Helper()
	b.settle()
	b.act(field, "key --delay 0 %s", keysOf(text))
	b.settle()
	b.act(image.Rect(0, 0, 1000, 560), "key Return")
	b.settle()
}

func keysOf(text string) string {
	return strings.NewReplacer("   ", " space ", ":", "colon", ",", "comma", ".", "period", "-", "minus").Replace(strings.Join(strings.Split(text, ""), " "))
}

// find uses a tool, a command or a property by its name, and gives any answers that it asks for.
func (b *builder) find(name string, answers ...string) {
	b.t.Helper()
	b.act(promptField, "key space")
	for _, text := range append([]string{name}, answers...) {
		b.answer(image.Rect(222, 160, 778, 190), text)
	}
}

func (b *builder) choose(search string) {
	b.t.Helper()
	b.act(searchField, "key ctrl+f")
	b.answer(searchField, search)
}

func (b *builder) place(search, written string, x, y float64) {
	b.t.Helper()
	b.choose(search)
	b.click(x, y)
	b.awaitUnsaved(written, true)
}

// draw clicks the points of a line with a tool, and ends it.
func (b *builder) draw(tool, written string, xy ...float64) {
	b.t.Helper()
	b.find(tool)
	for point := range slices.Chunk(xy, 2) {
		b.click(point[0], point[1])
	}
	b.do("key Return")
	b.awaitUnsaved(written, true)
}

// buildOutpost follows the tutorial, with the assets of both games.
func (b *builder) buildOutpost() {
	b.act(toolButtons, "key v")
	b.draw("wall", "[[row]]", -12, 6, 12, 6, 12, 24, -12, 24, -12, 6)
	b.find("doorway")
	b.place("gate", `"base:gate"`, 0, 6)
	b.draw("road", "[[road]]", 3, -14, 0, -4, 0, 6, 0, 14)

	b.place("tres shack", `prefab = "tres:`, -6, 17)
	b.place("tres gun spas", `"tres:pspas`, -1.5, 1.5)
	b.place("raptorb", `species = "tres:raptorb"`, -16, 16)
	b.draw("patrol", "patrol = ", -16, 13, -16, 22)
	b.place("jpog animal", `species = "jpog:`, 16, 16)
	b.draw("patrol", "[16, 22]", 16, 13, 16, 22)

	b.draw("zone", `"zone-1"`, -11, 8, 11, 8, 11, 11, -11, 11)
	b.find("name", "ambush")
	b.find("add action", "spawn")
	b.find("action 1.prefab", "tres:raptorb")
	b.find("action 1.position", "8, 22")
	b.awaitUnsaved("position = [8, 22]", true)

	b.act(toolButtons, "key 5")
	b.click(7, 19)
	b.find("add action", "win")
	b.awaitUnsaved(`action = "win"`, true)
	b.do("key ctrl+z")
	b.awaitUnsaved(`action = "win"`, false)
	b.do("key ctrl+y")
	b.awaitUnsaved(`action = "win"`, true)
}

func TestAnOutpostIsBuiltPackedAndWon(t *testing.T) {
	testenv.Long(t)
	folder := t.TempDir()
	b := &builder{desktop: newDesktopOf(t, editorSize), level: filepath.Join(folder, "outpost.toml")}
	var games []string
	for id, source := range map[string]string{"tres": "trespasser-demo", "jpog": "jpog-synthetic/Data"} {
		mod := filepath.Join(t.TempDir(), id)
		invokeJSON[extract.Report](t, "extract", testenv.Data(t, source), "-o", mod)
		games = append(games, "--mod", mod)
	}
	defer func() {
		if t.Failed() {
			b.shoot()
		}
	}()
	quit := b.launch(append([]string{"edit", "--size", editorSize, b.level}, games...)...)
	b.await("the editor", editing)
	b.buildOutpost()

	packed := filepath.Join(folder, "mine-0.1.0.zip")
	b.find("pack", "mine")
	b.awaitText(packed, "levels/outpost.toml", true)
	b.settle()
	b.shoot()
	b.act(levelView, "key Return")
	saved, _ := os.ReadFile(filepath.Join(folder, "mine", "levels", "outpost.toml"))
	b.do("key shift+F5")
	b.await("the game", func(p *image.RGBA) bool { return !editing(p) && p.RGBAAt(500, 70).B > 150 }) // the sky over the gate
	b.shoot()
	b.do("key Escape")
	b.await("the editor again", editing)
	quit()
	t.Logf("the level is\n%s", saved)

	archive, err := zip.OpenReader(packed)
	if err != nil {
		t.Fatal(err)
	}
	defer archive.Close() //nolint:errcheck // it only read
	if len(archive.File) != 2 {
		t.Errorf("the zip holds %d files, and not only a manifest and a level", len(archive.File))
	}
	t.Setenv("CYCAD_CONFIG", t.TempDir())
	t.Setenv("CYCAD_MODS", t.TempDir())
	report := invokeJSON[simReport](t, append([]string{"sim", "mine:outpost", "--mod", packed, "--pilot", filepath.Join("testdata", "outpost.lua")}, games...)...)
	if report.Outcome != ecs.Won || len(report.Errors) > 0 {
		t.Errorf("the outcome is %v at tick %d: %q", report.Outcome, report.Tick, report.Errors)
	}
}

func TestOneCrateIsAddedToTheDemo(t *testing.T) {
	testenv.Long(t)
	folder := filepath.Join(t.TempDir(), "demo")
	if err := os.CopyFS(folder, os.DirFS(testenv.Data(t, "trespasser-demo"))); err != nil {
		t.Fatal(err)
	}
	options, err := editor.Locate(folder, "", editor.Options{})
	if err != nil {
		t.Fatal(err)
	}
	e, err := editor.Open(options)
	if err != nil {
		t.Fatal(err)
	}
	defer e.Close() //nolint:errcheck // it has been saved
	if start := geom.V2(764.9, 326.9); e.Camera.Eye.XY().Dist(start) > 20 {
		t.Errorf("it opened at %v, far from the player", e.Camera.Eye)
	}
	e.Commands.Put(editor.Asset{Name: "base:crate"}, geom.V2(770, 340))
	if err := e.Save(); err != nil || strings.Count(string(e.File.Bytes()), "\n") > 8 {
		t.Fatalf("%v, saving\n%s", err, e.File.Bytes())
	}
	if report := invokeJSON[simReport](t, "sim", e.File.Path, "--pilot", demoPilot); report.Outcome != ecs.Won || len(report.Errors) > 0 {
		t.Errorf("the outcome is %v at tick %d: %q", report.Outcome, report.Tick, report.Errors)
	}
}
