package systems_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/systems"
)

// walledYard has a pen without a gate to the south, a pond to the east, and a card behind the player.
const walledYard = `format = 2
	terrain = { generator = "flat", size = 80 }
	trigger = [{ name = "used" }]
	[[object]]
	name = "card"
	prefab = "base:key-card"
	position = [0, -2]
	needed = { until = "used", seconds = 0.5 }
	[[object]]
	name = "pen"
	position = [0, -14, 0]
	generator = "box"
	part = [
		{ position = [0, 4, 1.5], size = [8, 0.1, 3] }, { position = [0, -4, 1.5], size = [8, 0.1, 3] },
		{ position = [4, 0, 1.5], size = [0.1, 8, 3] }, { position = [-4, 0, 1.5], size = [0.1, 8, 3] },
		{ position = [-8, 0, 0.45], size = [1.2, 1.2, 0.9] }, { position = [8, 0, 2], size = [1, 1, 4] },
	]
	`

func storyGame(t *testing.T, level string) *systems.Game {
	t.Helper()
	catalogue := baseCatalogue(t)
	return newGame(t, levelWritten(level)(t, catalogue), catalogue)
}

// heard runs a game for some seconds, and returns the messages of an event.
func heard[T any](g *systems.Game, event *ecs.Event[T], seconds float64) (messages []T) {
	for range int(seconds * ecs.TickRate) {
		g.Step(ecs.Input{})
		messages = append(messages, event.Read(g.World)...)
	}
	return messages
}

func TestANeededThingComesBackOnlyIfItIsLost(t *testing.T) {
	catalogue := baseCatalogue(t)
	level := levelWritten(walledYard)(t, catalogue)
	for name, c := range map[string]struct {
		to   geom.Vec3
		lost bool
	}{
		"in the open": {to: geom.V3(12, -20, 0.1)}, "behind the pen": {to: geom.V3(0, -18.2, 0.1)}, "on a table": {to: geom.V3(-8, -14, 1)},
		"in the pen": {geom.V3(0, -14, 0.1), true}, "just inside its wall": {geom.V3(0, -10.2, 0.1), true},
		"on a pillar": {geom.V3(8, -14, 4.1), true}, "off the edge": {geom.V3(0, -60, -20), true},
	} {
		t.Run(name, func(t *testing.T) {
			g := newGame(t, level, catalogue)
			card := g.World.Find("card")
			g.Physics().Teleport(card, c.to, geom.IdentityQuat())
			returns := heard(g, ecs.Returns, 4)
			if at := ecs.Transforms.Get(g.World, card).Position; (len(returns) == 1) != c.lost || (at.Dist(geom.V3(0, -2, 0)) < 0.2) != c.lost {
				t.Errorf("it came back %d times, and is at %v", len(returns), at)
			}
		})
	}
}

func TestASunkThingComesBack(t *testing.T) {
	g := storyGame(t, `format = 2
		terrain = { generator = "flat", size = 80 }
		water = [{ height = 3 }]
		player = { position = [0, 0, 5.1] }
		object = [{ position = [0, 0, 2], generator = "box", size = [8, 8, 4] }, { name = "gun", prefab = "base:revolver", position = [0, -2, 4.1], needed = { seconds = 0 } }]`)
	g.Physics().Teleport(g.World.Find("gun"), geom.V3(0, -9, 0.5), geom.IdentityQuat())
	if returns := heard(g, ecs.Returns, 1.5); len(returns) != 1 {
		t.Errorf("it came back %d times", len(returns))
	}
}

func TestADestroyedThingComesBackUnseenUntilItIsUsed(t *testing.T) {
	g := storyGame(t, walledYard)
	w := g.World
	turn := func() { g.Step(ecs.Input{Turn: geom.Radians(180)}) }
	turn()
	w.Remove(w.Find("card"))
	if returns := heard(g, ecs.Returns, 2); len(returns) > 0 {
		t.Fatal("it came back before the player's eyes")
	}
	turn()
	if returns := heard(g, ecs.Returns, 1); len(returns) != 1 || w.Find("card") == ecs.None {
		t.Fatalf("it came back %d times", len(returns))
	}
	ecs.Fires.Send(w, ecs.Firing{Trigger: "used"})
	w.Remove(w.Find("card"))
	if returns := heard(g, ecs.Returns, 2); len(returns) > 0 {
		t.Error("it came back after its use")
	}
}

func TestACheckpointWaitsForSafety(t *testing.T) {
	const field = "format = 2\nterrain = { generator = 'flat', size = 120 }\n"
	for name, c := range map[string]struct {
		level          string
		imperil, spare func(*systems.Game)
	}{
		"falling": {level: field, imperil: func(g *systems.Game) { g.Physics().Teleport(ecs.PlayerID, geom.V3(0, 0, 60), geom.IdentityQuat()) },
			spare: func(g *systems.Game) {
				g.Physics().Teleport(ecs.PlayerID, geom.V3(0, 0, 1.1), geom.IdentityQuat())
				g.Physics().SetVelocity(ecs.PlayerID, geom.Vec3{}, geom.Vec3{})
			}},
		"nearly dead": {level: field, imperil: func(g *systems.Game) { ecs.Healths.Get(g.World, ecs.PlayerID).Points = 5 },
			spare: func(g *systems.Game) { ecs.Healths.Get(g.World, ecs.PlayerID).Points = 60 }},
		"hunted": {
			level:   field + "creature = [{ name = 'r', species = 'base:raptor', position = [0, 24], heading = 180, mind = { player_opinion = { hunger = 1, anger = 1, fear = 0 } } }]",
			imperil: func(*systems.Game) {}, spare: func(g *systems.Game) { g.World.Remove(g.World.Find("r")) }},
	} {
		t.Run(name, func(t *testing.T) {
			g := storyGame(t, c.level)
			c.imperil(g)
			heard(g, ecs.SafeCheckpoints, 1)
			ecs.Checkpoints.Send(g.World, ecs.Checkpoint{Name: "Here"})
			if passed := heard(g, ecs.SafeCheckpoints, 1); len(passed) > 0 {
				t.Fatal("it did not wait")
			}
			c.spare(g)
			if passed := heard(g, ecs.SafeCheckpoints, 3); !slices.Equal(passed, []ecs.Checkpoint{{Name: "Here"}}) {
				t.Errorf("once the player was safe there came %v", passed)
			}
		})
	}
}

func TestATapePlaysOnceInSentencesAndUsingItStopsIt(t *testing.T) {
	first, second := strings.Repeat("One ", 18)+"end.", strings.Repeat("Two ", 18)+"end."
	g := storyGame(t, `format = 2
		terrain = { generator = "flat", size = 40 }
		object = [{ name = "tape", prefab = "base:tape", position = [0, 1], tape = { text = "`+first+" "+second+`" } }]`)
	said := func(action ecs.HandAction, seconds float64) (lines []string) {
		ecs.HandEvents.Send(g.World, ecs.HandEvent{Action: action, Thing: g.World.Find("tape")})
		for _, speech := range heard(g, ecs.Speeches, seconds) {
			lines = append(lines, speech.Text)
		}
		return slices.DeleteFunc(lines, func(line string) bool { return line == "" })
	}
	for i, c := range []struct {
		action  ecs.HandAction
		seconds float64
		want    []string
	}{{ecs.Took, 11, []string{first, second}}, {ecs.Took, 1, nil}, {ecs.Used, 1, []string{first}}, {ecs.Used, 6, nil}} {
		if got := said(c.action, c.seconds); !slices.Equal(got, c.want) {
			t.Errorf("step %d, %s: it said %q", i, c.action, got)
		}
	}
	if figure := ecs.ProgressOf(g.World).Figure(ecs.NotesFigure); figure.Value != 1 || figure.Of != 1 {
		t.Errorf("the figure is %v", figure)
	}
}

func TestALongTapeIsCutIntoSentencesOnlyOnce(t *testing.T) {
	g := storyGame(t, `format = 2
		terrain = { generator = "flat", size = 40 }
		object = [{ name = "tape", prefab = "base:tape", position = [0, 1], tape = { text = "`+strings.Repeat("One. ", 2000)+`" } }]`)
	ecs.HandEvents.Send(g.World, ecs.HandEvent{Action: ecs.Took, Thing: g.World.Find("tape")})
	if said := heard(g, ecs.Speeches, 0.2); len(said) == 0 {
		t.Fatal("it did not play")
	}
	if allocations := testing.AllocsPerRun(5, func() { g.Step(ecs.Input{}) }); allocations > 1000 {
		t.Errorf("a tick allocates %g times", allocations)
	}
}

func TestADifficultyLeavesThingsOut(t *testing.T) {
	catalogue := baseCatalogue(t)
	level := levelWritten(`format = 2
		terrain = { generator = "flat", size = 40 }
		object = [{ name = "gun", prefab = "base:rifle", position = [0, -3], difficulty = { hard = false }, needed = { seconds = 0 } }]`)(t, catalogue)
	for _, difficulty := range ecs.Difficulties() {
		g, err := systems.New(level, systems.Options{Catalogue: catalogue, Difficulty: difficulty})
		if err != nil {
			t.Fatal(err)
		}
		if returns := heard(g, ecs.Returns, 1.5); len(returns) > 0 || (g.World.Find("gun") == ecs.None) != (difficulty == ecs.Hard) {
			t.Errorf("on %v the gun is %d, and came back %d times", difficulty, g.World.Find("gun"), len(returns))
		}
	}
}

func TestLoadingPutsThePlayerOnFirmGround(t *testing.T) {
	const field = "format = 2\nterrain = { generator = 'flat', size = 80 }\n"
	block := func(height string) string {
		return "object = [{ name = 'block', position = [0, 0, 0], generator = 'box', size = [6, 6, " + height + "] }]\n"
	}
	for name, levels := range map[string][2]string{
		"built on":   {field, field + block("40")},
		"taken away": {field + "player = { position = [0, 0, 21.05] }\n" + block("40"), field},
	} {
		t.Run(name, func(t *testing.T) {
			g := storyGame(t, levels[0])
			heard(g, ecs.Hurts, 0.5)
			save, err := g.World.Save()
			if err != nil {
				t.Fatal(err)
			}
			catalogue := baseCatalogue(t)
			if g, _, err = systems.Resume(levelWritten(levels[1])(t, catalogue), systems.Options{Catalogue: catalogue}, save); err != nil {
				t.Fatal(err)
			}
			loaded := ecs.Transforms.Get(g.World, ecs.PlayerID).Position
			hurts, at := heard(g, ecs.Hurts, 1), ecs.Transforms.Get(g.World, ecs.PlayerID).Position
			if inside := name == "built on" && max(at.Abs().X, at.Abs().Y) < 3; len(hurts) > 0 || at.Dist(loaded) > 0.1 || at.Len() > 5 || inside {
				t.Errorf("the player was put at %v, and is at %v with %d hurts", loaded, at, len(hurts))
			}
		})
	}
}

// lostAndFound destroys the card, and then throws the one that comes back into the pen.
func lostAndFound() resumeCase {
	return resumeCase{
		name: "lost and found", ticks: 330,
		level: func(t *testing.T, c *mods.Catalogue) *asset.Level {
			level := levelWritten(walledYard)(t, c)
			level.Scripting.Script = &asset.Script{Name: "level.lua", Source: []byte(`
				local card = cycad.find("card")
				cycad.on("start", function() card:remove() cycad.checkpoint() cycad.act{ action = "secret", name = "s" } end)
				cycad.on("returned", function()
					cycad.act{ action = "figure", name = "Returns" }
					if cycad.figure("Returns") == 1 then card:teleport(0, -14) end
				end)`)}
			return level
		},
		confirm: func(t *testing.T, g *systems.Game) {
			if returns := ecs.ProgressOf(g.World).Figure("Returns"); returns.Value != 2 || len(g.Scripts().Errors()) > 0 {
				t.Errorf("it came back %g times; errors: %q", returns.Value, g.Scripts().Errors())
			}
		},
	}
}

func TestThePlayerIsToldThatWhatSheThrewAwayIsBack(t *testing.T) {
	g := storyGame(t, walledYard)
	pilot, err := g.Scripts().PilotFrom("pilot.lua", []byte(`pilot.take("card") pilot.wait(0.6) pilot.walk_to(0, -3.5) pilot.look_at(0, -8, 12) pilot.throw() pilot.wait(4)`))
	if err != nil {
		t.Fatal(err)
	}
	defer pilot.Close()
	for g.World.Tick() < 30*ecs.TickRate && len(ecs.Returns.Read(g.World)) == 0 {
		g.Step(pilot.Input())
	}
	if at := ecs.Transforms.Get(g.World, g.World.Find("card")).Position; at.Dist(geom.V3(0, -2, 0)) > 0.2 || len(g.Mission().Notices) != 1 || pilot.Err() != nil {
		t.Errorf("the card is at %v, and the player is told %v (%v)", at, g.Mission().Notices, pilot.Err())
	}
}
