package trespasser_test

import (
	"slices"
	"testing"
	"testing/fstest"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/testenv"
	tt "github.com/cycad-engine/cycad/formats/internal/trespassertest"
)

// wallWithDoorway returns a wall across the whole level, with a gap from x = 4 to 6.
func wallWithDoorway(y float64) []tt.Placement {
	return []tt.Placement{fixedBox("West", geom.V3(2, y, 2), geom.V3(2, 0.2, 2)), fixedBox("East", geom.V3(35, y, 2), geom.V3(29, 0.2, 2))}
}

// In the first level a keypad teleports a latch, the latch opens a sliding door, and a lift behind that rises to the exit.
func firstLevel() []tt.Placement {
	key := func(name string, x float64) []tt.Placement {
		return []tt.Placement{
			fixedBox("Key"+name, geom.V3(x, 7, 1.4), geom.V3(0.08, 0.05, 0.08)),
			{Name: name, Props: props{"Class": "CCollisionTrigger", "Element1": "Key" + name, "Element2": "$AnneHand+Anne", "RepeatPeriod": 0.8}},
		}
	}
	door, lift, latched := geom.V3(5, 9.6, 1.5), geom.V3(5, 14, 0.1), geom.V3(40, 40, 12)
	return slices.Concat(key("One", 2.8), key("Two", 3.2), wallWithDoorway(10), []tt.Placement{
		{Name: "Keypad", Props: props{
			"Class": "CSequenceTrigger", "SequenceListenNames": props{"A00": "One", "A01": "Two"}, "SequenceOrderNames": props{"A00": "Two", "A01": "One", "A02": "Two"},
			"ActionType": 18, "ObjectName": "Latch", "TeleportDestObjectName": "Latched", "HeightRelative": false,
		}},
		looseBox("Latch", geom.V3(50, 50, 1), cube.Scale(0.1), props{"Frozen": true, "Visible": false}), marker("Latched", latched),
		zone("Open", latched, cube, props{"ObjectEnterTrigger": true, "TriggerActivate": "Latch", "ActionType": 10, "Target": "Door", "X": 1.0}),
		looseBox("Door", door, geom.V3(1.1, 0.1, 1.5), props{"Mass": 200.0, "Frozen": true}), magnetOn("Door", door, props{"XTFree": true}),
		fixedBox("Stop", geom.V3(8.5, 9.6, 1.5), geom.V3(0.1, 0.1, 1.5)),
		looseBox("Lift", lift, geom.V3(1.5, 1.5, 0.1), props{"Mass": 500.0}), magnetOn("Lift", lift, props{"ZFree": true, "Friction": 1000.0}),
		zone("Up", geom.V3(5, 14, 1.2), geom.V3(0.5, 0.5, 1), props{"FireCount": 1, "FireDelay": 0.5, "ActionType": 10, "Target": "Lift", "Z": 1.0}),
		zone("Top", geom.V3(5, 14, 5.4), cube.Scale(0.5), props{"ObjectEnterTrigger": true, "TriggerActivate": "Lift", "ActionType": 10, "Target": "Lift", "Frozen": true}),
		fixedBox("Cliff", geom.V3(5, 20.55, 2.5), geom.V3(5, 5, 2.5)),
		zone("Onward", geom.V3(5, 19, 6), cube, props{"ActionType": 16, "LevelName": "jr.scn"}),
	})
}

// In the second a drive swings a gate open, and a slab that was frozen in the air falls to make a step.
func secondLevel() []tt.Placement {
	return slices.Concat(wallWithDoorway(10), []tt.Placement{
		looseBox("Gate", geom.V3(5, 10.4, 1.6), geom.V3(1.1, 0.1, 1.5), props{"Mass": 200.0}), magnetOn("Gate", geom.V3(3.9, 10.4, 1.6), props{"ZFree": true}),
		fixedBox("Post", geom.V3(3.4, 12, 1), geom.V3(0.1, 0.1, 1)),
		zone("Drive", geom.V3(5, 8, 1), cube, props{"FireCount": 1, "ActionType": 20, "MasterObject": "Gate", "ZFree": true, "Drive": 20.0, "Friction": 30.0}),
		looseBox("Slab", geom.V3(5, 18.9, 8), geom.V3(1, 1, 0.45), props{"Mass": 300.0}),
		{Name: "Hang", Props: props{"Class": "CStartTrigger", "ActionType": 10, "Target": "Slab", "Frozen": true}},
		zone("Release", geom.V3(5, 14, 1), cube, props{"ActionType": 20, "MasterObject": "Slab", "Enable": false}),
		fixedBox("Terrace", geom.V3(32, 25, 0.9), geom.V3(32, 5, 0.9)),
		zone("End", geom.V3(5, 23, 3), cube, props{"ActionType": 31}),
	})
}

// flyCampaign lets the pilots play from the first level on, with one placement left out, and returns the levels that they won.
func flyCampaign(t *testing.T, without string) (won []string) {
	t.Helper()
	files := fstest.MapFS{}
	for name, placements := range map[string][]tt.Placement{"be": firstLevel(), "jr": secondLevel()} {
		addLevel(files, name, tt.Scene{Version: 22}, slices.DeleteFunc(placements, func(p tt.Placement) bool { return p.Name == without })...)
	}
	for next := "be.scn"; next != ""; {
		p := open(t, files, next)
		pilot := tt.Must(p.Scripts().Pilot("testdata/" + p.World.Level.Name + ".lua"))
		for p.World.Time() < 60 && ecs.OutcomeOf(p.World) == ecs.Playing && !pilot.Finished() {
			p.Step(pilot.Input())
		}
		pilot.Close()
		if ecs.OutcomeOf(p.World) != ecs.Won {
			t.Logf("%s is not won: at %.1f s the player is at %.2f, with the errors %q", next, p.World.Time(), p.at("Player"), p.Scripts().Errors())
			break
		}
		won, next = append(won, next), ecs.MissionOf(p.World).NextLevel
	}
	return won
}

func TestPilotWinsACampaign(t *testing.T) {
	if won := flyCampaign(t, ""); !slices.Equal(won, []string{"be.scn", "jr.scn"}) {
		t.Errorf("the player won %q", won)
	}
}

func TestTheCampaignNeedsEachMechanism(t *testing.T) {
	testenv.Long(t)
	for without, levels := range map[string]int{"One": 0, "Latched": 0, "Open": 0, "Up": 0, "Drive": 1, "Release": 1} {
		if won := flyCampaign(t, without); len(won) != levels {
			t.Errorf("without %s the player won %q", without, won)
		}
	}
}
