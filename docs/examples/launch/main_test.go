package main

import (
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/systems"
)

func TestATriggerAndThenAScriptThrowTheCrate(t *testing.T) {
	catalogue, err := mods.Load(mods.Options{})
	if err != nil {
		t.Fatal(err)
	}
	level, err := catalogue.Open("pad.toml", nil)
	if err != nil {
		t.Fatal(err)
	}
	game, err := systems.New(level, systems.Options{Catalogue: catalogue, Plugins: systems.DefaultPlugins().With(plugin), Log: t.Output()})
	if err != nil {
		t.Fatal(err)
	}
	throws, wasUp := 0, false
	for range 6 * ecs.TickRate {
		game.Step(ecs.Input{})
		up := ecs.Transforms.Get(game.World, game.World.Find("crate")).Position.Z > 2
		if up && !wasUp {
			throws++
		}
		wasUp = up
	}
	if throws != 2 {
		t.Errorf("the crate flew %d times, want 2", throws)
	}
}
