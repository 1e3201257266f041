package commands

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/cmd/internal/extract"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/testenv"
	"github.com/cycad-engine/cycad/formats/audio"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/systems"
	"github.com/cycad-engine/cycad/systems/render"
)

func TestExtractListsWhatItLeftOutAndAsksBeforeOverwriting(t *testing.T) {
	source, folder := t.TempDir(), filepath.Join(t.TempDir(), "loot")
	beep, err := audio.EncodeWAV(&asset.Sound{Rate: 22050, Channels: 1, Frames: 1, Decode: func() ([]int16, error) { return []int16{1}, nil }})
	for name, data := range map[string][]byte{"beep.wav": beep, "torn.tmd": []byte("TMDL")} {
		if err == nil {
			err = os.WriteFile(filepath.Join(source, name), data, 0o644)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	if run := invoke("extract", source, "-o", folder); run.status != 0 || !strings.Contains(run.result, `"loot"`) || !strings.Contains(run.log, "torn.tmd") {
		t.Errorf("%+v", run)
	}
	if run := invoke("extract", source, "-o", folder); run.status != 1 || !strings.Contains(run.log, "--force") {
		t.Errorf("%+v", run)
	}
	if report := invokeJSON[extract.Report](t, "extract", source, "-o", folder, "--force"); report.Sounds != 1 || len(report.Failures) != 1 {
		t.Errorf("%+v", report)
	}
}

// TestPilotWinsTheExtractedDemo also holds the other checks of that level which take long.
func TestPilotWinsTheExtractedDemo(t *testing.T) {
	testenv.Long(t)
	source, folder := testenv.Data(t, "trespasser-demo"), filepath.Join(t.TempDir(), "tres")
	invokeJSON[extract.Report](t, "extract", source, "-o", folder)
	catalogue, err := mods.Load(mods.Options{Paths: []string{folder}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = catalogue.Close() })
	start := func(t *testing.T, name string) *systems.Game {
		t.Helper()
		level, err := catalogue.Open(name, nil)
		if err != nil {
			t.Fatal(err)
		}
		game, err := systems.New(level, systems.Options{Catalogue: catalogue, NoScripts: true})
		if err != nil {
			t.Fatal(err)
		}
		return game
	}
	original := start(t, source)
	t.Run("five views", func(t *testing.T) { compareViews(t, original, start(t, "tres:demo")) })
	t.Run("a raptor walks", func(t *testing.T) {
		// It is taken as a modder would, with nothing said of its rig.
		const field = "format = 1\n[[creature]]\nspecies = 'base:raptor'\nmodel = 'tres:models/raptorb.glb'\nposition = [20, 0]\n"
		file := filepath.Join(t.TempDir(), "field.toml")
		if err := os.WriteFile(file, []byte(field), 0o644); err != nil {
			t.Fatal(err)
		}
		checkRaptorWalks(t, original.World.Level, start(t, file))
	})
	beside := filepath.Join(t.TempDir(), "game")
	if err := os.CopyFS(beside, os.DirFS(source)); err != nil {
		t.Fatal(err)
	}
	write := func(name, text string) string {
		t.Helper()
		if err := os.WriteFile(filepath.Join(beside, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		return filepath.Join(beside, name)
	}
	const crate = "format = 2\nextends = '%s'\n\n[[object]]\nname = 'mine'\nprefab = 'base:crate'\nposition = [790, 380]\n"
	for name, run := range map[string][2]string{
		"pilot":                  {"tres:demo", demoPilot},
		"with a crate":           {write("a.toml", fmt.Sprintf(crate, "tres:demo")), demoPilot},
		"its files with a crate": {write("b.toml", fmt.Sprintf(crate, "demo.scn")), demoPilot},
		"its buildings":          {write("c.toml", extractedYard), write("c.lua", extractedYardPilot)},
	} {
		t.Run(name, func(t *testing.T) {
			if report := invokeJSON[simReport](t, "sim", run[0], "--mod", folder, "--pilot", run[1]); report.Outcome != ecs.Won || len(report.Errors) > 0 {
				t.Errorf("the outcome is %v at tick %d: %q", report.Outcome, report.Tick, report.Errors)
			}
		})
	}
}

// extractedYard is won on the helipad, by way of the stairs, once the keypad and the button on the wall have been worked.
const extractedYard = `format = 2
object = [
  { name = "shack", prefab = "tres:stoolshackmain", position = [0, 6] },
  { name = "box", prefab = "tres:pcallbox01", position = [6, 6] },
  { name = "trailer", prefab = "tres:scontrailershore", position = [20, 25] },
  { name = "stairs", prefab = "tres:sophelipadstairs00", position = [-20, 22] },
  { name = "pad", prefab = "tres:shellipadframe00", position = [-9.4, 17.9, 2.1] },
  { name = "button", prefab = "tres:pcallbutton00", position = [-10, -8.074, 1.4] },
]
row = [{ prefab = "tres:spvwall00", points = [[-25, -9], [10, -9]] }]
trigger = [
  { name = "pressed", when = "touch", who = "hand", with = "button" },
  { when = "enter", position = [-9.2, 17.9, 11], radius = 2, if = "fired(pressed) and fired(box/trigkeypadsequence)", do = [{ action = "win" }] },
]
`

const extractedYardPilot = `
pilot.walk_to(0, 6.5)
assert(not pcall(pilot.walk_to, 0, 12, { seconds = 2 }), "the player ran through the shack")
pilot.walk_to(0, 2) pilot.walk_to(5, 3) pilot.walk_to(5.35, 5.4, { within = 0.05 })
for digit in string.gmatch("425826", ".") do pilot.use("box/spv_number" .. digit) pilot.wait(0.6) end
pilot.walk_to(5, 0) pilot.walk_to(-10, -7.4, { within = 0.1 }) pilot.use("button")
assert(select(3, cycad.find("trailer"):position()) > 2.5, "the trailer has come off its legs")
pilot.walk_to(-21.7, 10) pilot.walk_to(-21.7, 26.1) pilot.walk_to(-19.25, 26.1) pilot.walk_to(-19.25, 17.9)
pilot.walk_to(-9.2, 17.9)
`

// compareViews allows for the few pixels on an edge that move when places are rounded to a micrometre.
func compareViews(t *testing.T, original, extracted *systems.Game) {
	const width, height, faint, maxChanged = 640, 360, 8, 0.001
	renderers := map[*systems.Game]*render.Renderer{}
	draw := func(game *systems.Game, view [4]float64) []uint8 {
		if renderers[game] == nil {
			renderers[game] = render.New(game.World.Level, render.Options{})
		}
		picture, scene := image.NewRGBA(image.Rect(0, 0, width, height)), game.Watch().Scene(1, 0, 0)
		scene.Camera.Eye, scene.Camera.Rotation = geom.V3(view[0], view[1], view[2]), geom.Yaw(geom.Radians(view[3]))
		renderers[game].Draw(picture, scene)
		return picture.Pix
	}
	for _, view := range [][4]float64{{764.9, 326.9, 68.8, 0}, {735, 380, 57.7, -20}, {752, 425, 52.47, 10}, {690, 492, 49.34, 52}, {752, 410, 53.8, 175}} {
		want, got, changed := draw(original, view), draw(extracted, view), 0
		for i := 0; i < len(want); i += 4 {
			if slices.CompareFunc(want[i:i+3], got[i:i+3], func(a, b uint8) int { return int((max(a, b) - min(a, b)) / faint) }) != 0 {
				changed++
			}
		}
		t.Logf("from %v, %d pixels differ", view, changed)
		if float64(changed) > maxChanged*width*height {
			t.Errorf("from %v, too many of the %d pixels differ", view, width*height)
		}
	}
}

func checkRaptorWalks(t *testing.T, original *asset.Level, game *systems.Game) {
	i := slices.IndexFunc(original.Objects, func(o asset.Object) bool {
		creature := ecs.Creatures.In(o.Prefab)
		return creature != nil && strings.HasPrefix(creature.Species, "RaptorB")
	})
	w, raptor, goal := game.World, ecs.ObjectID(0), geom.V3(20, 15, 0)
	want, got := original.Objects[i].Prefab, w.Level.Objects[0].Prefab
	sameJoint := func(a, b asset.Joint) bool { return a.Name == b.Name && a.Parent == b.Parent }
	if !slices.EqualFunc(ecs.ModelOf(want).Joints, ecs.ModelOf(got).Joints, sameJoint) || !slices.Equal(ecs.Builds.In(want).Rig.Roles(), ecs.Builds.In(got).Rig.Roles()) {
		t.Errorf("its joints are %v", ecs.ModelOf(got).Joints)
	}
	*ecs.Intents.Get(w, raptor) = ecs.Intent{Goal: ecs.SomePoint(goal), Speed: 2}
	steps := 0
	for range 12 * ecs.TickRate {
		game.Step(ecs.Input{})
		steps += len(ecs.Footfalls.Read(w))
	}
	if at := ecs.Transforms.Get(w, raptor).Position; at.XY().Dist(goal.XY()) > 3 || steps < 8 {
		t.Errorf("it got to %v in %d steps", at, steps)
	}
}
