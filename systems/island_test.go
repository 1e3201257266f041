package systems_test

import (
	"fmt"
	"io"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/testenv"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/systems"
	"github.com/cycad-engine/cycad/systems/internal/pilottest"
)

func TestPilotWinsTheShore(t *testing.T) { flyOverTheIsland(t, "shore", "base:valley") }

func TestPilotWinsTheStation(t *testing.T) { flyOverTheIsland(t, "station", "base:tideworks") }

// flyOverTheIsland has a level's pilot win it under several seeds, and checks where that leads.
func flyOverTheIsland(t *testing.T, name, next string) {
	testenv.Long(t)
	const seeds, seconds = 3, 900
	catalogue, err := mods.Load(mods.Options{})
	if err != nil {
		t.Fatal(err)
	}
	level, err := catalogue.Open("base:"+name, nil)
	if err != nil {
		t.Fatal(err)
	}
	for seed := range uint64(seeds) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			game, err := systems.New(level, systems.Options{Seed: seed, Catalogue: catalogue, Log: io.Discard})
			if err != nil {
				t.Fatal(err)
			}
			if outcome := pilottest.Fly(t, game, "../content/pilots/"+name+".lua", seconds); outcome != ecs.Won {
				t.Fatalf("after %.0f s the game is %v", game.World.Time(), outcome)
			}
			if got := ecs.Missions.Get(game.World, ecs.PlayerID).NextLevel; got != next {
				t.Errorf("it leads to %q, want %q", got, next)
			}
		})
	}
}
