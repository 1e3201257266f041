package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/testenv"
	"github.com/cycad-engine/cycad/formats/savefile"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/systems"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// at is a tick in which the pointer is over a place on the ground.
func at(x, y float64, held, pressed ecs.Buttons) ecs.Input {
	pointer := ecs.Pointer{At: geom.V2(0.5, 0.5), Origin: geom.V3(x, y, 50), Direction: geom.V3(0, 0, -1)}
	return ecs.Input{Pointer: pointer, Held: held | pressed, Pressed: pressed}
}

// opening fences a paddock of 24 bays, hatches a triceratops in it, and waits.
var opening = slices.Concat([]ecs.Input{
	at(10, -20, 0, buildButton), at(30, 0, buildButton, 0), at(40, 10, 0, 0),
	{Pressed: tools[2].button}, at(25, -5, 0, buildButton),
	{Held: orbitButton, Turn: 0.1, Wheel: 2},
}, make([]ecs.Input, 5*ecs.TickRate))

func TestOnlyPennedAnimalsEarn(t *testing.T) {
	catalogue, err := mods.Load(plugins().ModOptions())
	must(t, err)
	level, err := catalogue.Open(plugins().About().FirstLevel, nil)
	must(t, err)
	game, err := systems.New(level, systems.Options{Catalogue: catalogue, Plugins: plugins(), Log: t.Output()})
	must(t, err)
	play := func(inputs ...ecs.Input) Keeper {
		for _, input := range inputs {
			game.Step(input)
		}
		return *keepers.Get(game.World, game.World.Find("keeper"))
	}
	// The level's own animal is loose. Each of the two species brings a grant.
	const startingMoney, fences, egg, grants, appeal = 1500, 24 * 10, 450, 2 * 200, 8
	k := play(opening...)
	if k.Income != appeal || k.Score != 3*appeal || k.Money != startingMoney-fences-egg+grants+k.Score || game.World.Exists(ecs.PlayerID) {
		t.Errorf("after five seconds: %+v", k)
	}
	if notices := game.Mission().Notices; len(notices) == 0 || !strings.Contains(notices[0].Text, "{park:build}") {
		t.Errorf("the texts on show are %+v", notices)
	}
	scene := game.Watch().Scene(1, 0, 0)
	if scene.Overlays[0].Text != "Score 24" || scene.FirstPerson || scene.Camera.Eye.Z < 10 {
		t.Errorf("the score reads %q, and the camera is %+v", scene.Overlays[0].Text, scene.Camera)
	}
	if k := play(ecs.Input{Pressed: tools[3].button}, at(0, 0, 0, buildButton), at(0, 9, 0, buildButton)); k.Trouble != "that costs $1200" {
		t.Errorf("a second brachiosaur is too dear, but: %+v", k)
	}
	play(at(12.5, -20, 0, demolishButton))
	if k := play(make([]ecs.Input, ecs.TickRate)...); k.Income != 0 || fenceQuery.Len(game.World) != 23 {
		t.Errorf("with a gap in the fence: %+v", k)
	}
}

func TestSquaresLieBetweenPosts(t *testing.T) {
	for place, want := range map[geom.Vec2]image.Point{{X: 0.1, Y: 4.9}: {X: 1, Y: 1}, {X: -0.1, Y: 5.1}: {X: -1, Y: 3}} {
		if got := squareAt(place); got != want {
			t.Errorf("%v is in the square %v, want %v", place, got, want)
		}
	}
}

// It follows the steps in docs/program/framework.md, so the game can use nothing that another module cannot.
func TestFromAnotherModuleItPlaysSavesAndLoads(t *testing.T) {
	testenv.Long(t)
	clone, err := filepath.Abs("../../..")
	must(t, err)
	folder := t.TempDir()
	must(t, os.CopyFS(folder, os.DirFS(".")))
	t.Chdir(folder)
	t.Setenv("CYCAD_MODS", "no-mods")
	run := func(line string, more ...string) []byte {
		t.Helper()
		words := append(strings.Fields(line), more...)
		var log bytes.Buffer
		command := exec.CommandContext(t.Context(), words[0], words[1:]...)
		command.Stderr = &log
		output, err := command.Output()
		if err != nil || words[0] == "./park" && log.Len() > 0 {
			t.Fatalf("%s: %v\n%s%s", line, err, output, &log)
		}
		return output
	}
	run("go mod init example.com/park")
	run("go work init .", clone)
	run("go build -ldflags=-w .")
	run("./park check park")

	// The program's own replay says which game it is, and takes the mouse's work.
	run("./park sim park:meadow --record play.replay")
	empty, err := os.ReadFile("play.replay")
	must(t, err)
	replay, err := savefile.ReadReplay("play.replay", bytes.NewReader(empty))
	must(t, err)
	replay.Inputs, replay.Hash = opening, ""
	var file bytes.Buffer
	must(t, errors.Join(savefile.WriteReplay(&file, replay), os.WriteFile("play.replay", file.Bytes(), 0o600)))

	type report struct {
		Hash      string
		Player    *struct{}
		Creatures []struct{ Name string }
	}
	sim := func(flags string) (r report) {
		must(t, json.Unmarshal(run("./park sim park:meadow --json --replay play.replay "+flags), &r))
		return r
	}
	whole := sim("")
	sim("--ticks 60 --save eggs.sav")
	if resumed := sim("--load eggs.sav"); len(whole.Creatures) != 2 || whole.Player != nil || resumed.Hash != whole.Hash {
		t.Errorf("played through: %+v\nsaved and loaded: %+v", whole, resumed)
	}
	run("./park render park:meadow --load eggs.sav -o park.png --size 160x90")
}
