package commands

import (
	"image"
	"math"
	"path/filepath"
	"slices"
	"testing"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/cmd/internal/session"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/testenv"
)

// The screenshots are kept by `go test -artifacts`.
func TestWindowWalksAcrossTheDemosStartDeck(t *testing.T) {
	testenv.Long(t)
	demo := testenv.Data(t, "trespasser-demo")
	d, path := newDesktop(t), filepath.Join(t.TempDir(), "a.replay")
	quit := startPlaying(d, demo, path)
	before := d.screenshot()
	d.do("keydown w sleep 0.5")
	d.awaitFrames(5)
	d.do("keyup w")
	after := d.screenshot()
	quit()
	for name, picture := range map[string]*image.RGBA{"before.png": before, "after.png": after} {
		if err := new(cli.Streams).WritePNG(filepath.Join(t.ArtifactDir(), name), picture); err != nil {
			t.Error(err)
		}
	}
	if share := changed(before, after); share < 0.1 {
		t.Errorf("walking changed %.0f%% of the picture", 100*share)
	}

	// However long the key was down on this machine, judge the first half second of it.
	pressed := slices.IndexFunc(readReplay(t, path).Inputs, func(input ecs.Input) bool { return input.Forward == 1 })
	if pressed < 0 {
		t.Fatal("the key never reached the game")
	}
	run, err := session.Open(session.Setup{Level: demo, Replay: path}, &cli.Streams{Log: t.Output()})
	if err != nil {
		t.Fatal(err)
	}
	defer run.Close()
	for range pressed + ecs.TickRate/2 {
		run.Step(ecs.Input{})
	}
	moved := ecs.Transforms.Get(run.World, ecs.PlayerID).Position.Sub(run.World.Level.Start.Position)
	floor := ecs.Walkers.Get(run.World, ecs.PlayerID).Floor
	if moved.XY().Dot(geom.Facing(run.World.Level.Start.Heading)) < 0.5 || math.Abs(moved.Z) > 0.5 || floor.Layer == ecs.TerrainLayer {
		t.Errorf("the player moved by %v and stands on %+v, want a walk along the deck", moved, floor)
	}
}
