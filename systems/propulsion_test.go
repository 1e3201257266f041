package systems_test

import (
	"slices"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/systems"
)

// lagoon has a spit of land between its swimmer and the far water, a flier on the shore, and a spitter.
const lagoon = `format = 1
[terrain]
generator = "flat"
size = 240
[[terrain.shape]]
points = [[-22, 45], [-22, 85], [22, 85], [22, 45]]
radius = 12
fade = 6
height = -6
[[water]]
height = -0.3
[player]
position = [0, 0]
[[creature]]
name = "flier"
species = "base:pteranodon"
position = [20, -5]
[[creature]]
name = "swimmer"
species = "base:mosasaurus"
position = [-22, 48]
[[creature]]
name = "spitter"
species = "base:dilophosaurus"
position = [0, 9]
heading = 180
`

// commanded returns an animal of a game, with its mind stopped.
func commanded(g *systems.Game, name string) (ecs.ID, *ecs.Intent) {
	id := g.World.Named(name)[0]
	ecs.AIStates.Get(g.World, id).Suspended = true
	return id, ecs.Intents.Get(g.World, id)
}

func flyingSwimmingAndSpitting() resumeCase {
	return resumeCase{
		name: "flying, swimming and spitting", level: levelWritten(lagoon), ticks: 480,
		prepare: func(_ *testing.T, g *systems.Game) {
			_, flier := commanded(g, "flier")
			flier.Goal, flier.Speed = ecs.SomePoint(geom.V3(42, 0, 0)), 9
			_, swimmer := commanded(g, "swimmer")
			swimmer.Goal, swimmer.Speed = ecs.SomePoint(geom.V3(22, 48, -0.3)), 9
		},
		confirm: func(t *testing.T, g *systems.Game) {
			w := g.World
			flier, swimmer := w.Named("flier")[0], ecs.Transforms.Get(w, w.Named("swimmer")[0]).Position
			if !ecs.Journeys.Get(w, flier).Reached || swimmer.Y < 60 || ecs.Healths.Get(w, ecs.PlayerID).Fraction() == 1 {
				t.Errorf("the flier is at %v, the swimmer at %v, and the player's health %v",
					ecs.Transforms.Get(w, flier).Position, swimmer, ecs.Healths.Get(w, ecs.PlayerID))
			}
		},
	}
}

// sharedLagoon is read once, as generating its bodies takes longer than the tests do.
var sharedLagoon struct {
	level     *asset.Level
	catalogue *mods.Catalogue
}

func lagoonGame(t *testing.T) *systems.Game {
	t.Helper()
	if sharedLagoon.level == nil {
		catalogue, err := mods.Load(mods.Options{})
		if err != nil {
			t.Fatal(err)
		}
		sharedLagoon.catalogue = catalogue
		sharedLagoon.level = levelWritten(lagoon)(t, sharedLagoon.catalogue)
	}
	g := newGame(t, sharedLagoon.level, sharedLagoon.catalogue)
	for _, name := range []string{"flier", "swimmer", "spitter"} {
		commanded(g, name)
	}
	return g
}

func runFor(g *systems.Game, seconds float64) {
	for range int(seconds * ecs.TickRate) {
		g.Step(ecs.Input{})
	}
}

func TestAFlierFallsWhenDruggedAndFliesWhenItWakes(t *testing.T) {
	g := lagoonGame(t)
	w := g.World
	id, intent := commanded(g, "flier")
	goal := ecs.SomePoint(geom.V3(20, -40, 6))
	intent.Goal = goal
	runFor(g, 2.5)
	ecs.Harms.Send(w, ecs.Harm{Victim: id, Sedation: 1000})
	runFor(g, 3)
	if height := ecs.Transforms.Get(w, id).Position.Z; height > 0.8 || !ecs.Healths.Get(w, id).Sedated {
		t.Fatalf("drugged, it is %.1f m up", height)
	}
	ecs.Healths.Get(w, id).Sedation = 0
	runFor(g, 2)
	ecs.Intents.Get(w, id).Goal = goal
	runFor(g, 4)
	if stage := ecs.Journeys.Get(w, id).Stage; stage != ecs.Flying {
		t.Errorf("awake, its stage is %d", stage)
	}
}

func TestSpit(t *testing.T) {
	spit := func(change func(*asset.Spit)) asset.Spit {
		a := asset.DefaultSpit
		a.From = "spitter"
		change(&a)
		return a
	}
	for name, c := range map[string]struct {
		action        asset.Spit
		victim        string
		hurts, blinds bool
	}{
		"at the player":        {spit(func(a *asset.Spit) { a.Target = "player" }), "player", true, true},
		"at the player's feet": {spit(func(a *asset.Spit) { a.Position = new(geom.V3(0, 0, 0.2).Place()) }), "player", true, false},
		"beside the player":    {spit(func(a *asset.Spit) { a.Position = new(geom.V3(0.7, 0, 1.5).Place()) }), "player", false, false},
		"out of range":         {spit(func(a *asset.Spit) { a.Target, a.Speed = "player", 5 }), "player", false, false},
		"at an animal":         {spit(func(a *asset.Spit) { a.From, a.Target = "player", "spitter" }), "spitter", true, true},
		"with no blinding":     {spit(func(a *asset.Spit) { a.Target, a.Blinds = "player", 0 }), "player", true, false},
	} {
		t.Run(name, func(t *testing.T) {
			g := lagoonGame(t)
			w := g.World
			runFor(g, 0.1)
			if _, err := w.Act(c.action); err != nil {
				t.Fatal(err)
			}
			runFor(g, 0.8)
			victim := w.Named(c.victim)[0]
			if hurt, blind := ecs.Healths.Get(w, victim).Fraction() < 1, ecs.Blindnesses.Has(w, victim); hurt != c.hurts || blind != c.blinds {
				t.Fatalf("hurt is %v and blind %v", hurt, blind)
			}
			if c.blinds {
				ecs.Blindnesses.Get(w, victim).Seconds = 0.1
				if runFor(g, 0.2); ecs.Blindnesses.Has(w, victim) {
					t.Error("it has not cleared")
				}
			}
		})
	}
}

func TestAFlierCanBeShotInTheWing(t *testing.T) {
	h := handle(t, lying("revolver", 0, 1), "[[creature]]\nname = \"flier\"\nspecies = \"base:pteranodon\"\nposition = [0, 12]\n[creature.vitals]\npoints = 500")
	id := h.id("flier")
	ecs.AIStates.Get(h.World, id).Suspended = true
	h.take("revolver")
	ecs.Intents.Get(h.World, id).Goal = ecs.SomePoint(geom.V3(0, 60, 12))
	h.wait(1.6)
	// It is held as it is, for a fair shot.
	boxes := slices.Clone(*ecs.WingBoxes.Get(h.World, id))
	ecs.Builds.Remove(h.World, id)
	ecs.Walkers.Get(h.World, id).Parked = true
	ecs.WingBoxes.Set(h.World, id, boxes)
	wing := boxes[len(boxes)-2].Centre
	if out := wing.Dist(h.part("flier", asset.Body)); out < 1.5 {
		t.Fatalf("the box is only %.1f m out", out)
	}
	h.shoot(wing)
	if len(h.hurts) != 1 || h.hurts[0].Victim != id || h.hurts[0].Part != asset.Body {
		t.Errorf("the shot gave %+v", h.hurts)
	}
}

func TestAFlierBitesOnTheWing(t *testing.T) {
	g := lagoonGame(t)
	w := g.World
	id, intent := commanded(g, "flier")
	intent.Goal = ecs.SomePoint(geom.V3(0, 0, 2.1))
	g.Physics().Teleport(id, geom.V3(20, -5, 2.5), geom.Yaw(1.3))
	for tick := 0; tick < 5*ecs.TickRate && ecs.Healths.Get(w, ecs.PlayerID).Fraction() == 1; tick++ {
		eye := ecs.Views.Get(w, ecs.PlayerID).Eye
		if intent = ecs.Intents.Get(w, id); ecs.Transforms.Get(w, id).Position.Dist(eye) < 5.5 {
			intent.Action, intent.Target = ecs.Bite, ecs.SomePoint(eye)
		}
		g.Step(ecs.Input{})
	}
	if stage := ecs.Journeys.Get(w, id).Stage; ecs.Healths.Get(w, ecs.PlayerID).Fraction() == 1 || stage != ecs.Flying {
		t.Errorf("the player is unhurt, or its stage is %d", stage)
	}
}

func TestABlindedAnimalSeesNothing(t *testing.T) {
	g := lagoonGame(t)
	w := g.World
	id := w.Named("spitter")[0]
	ecs.AIStates.Get(w, id).Suspended = false
	for _, blind := range []bool{false, true} {
		if blind {
			ecs.Blindnesses.Set(w, id, ecs.Blindness{Seconds: 5})
		}
		runFor(g, 0.45)
		if known := ecs.Perceptions.Get(w, id).Of(ecs.PlayerID); known == nil || known.Visible == blind {
			t.Errorf("blind is %v, and it knows %+v", blind, known)
		}
	}
}
