package systems_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems"
)

// puppet returns the table of an animal that stays dormant, so that a test alone sets its intents.
func puppet(name, species string, x, y, heading float64) string {
	return fmt.Sprintf("[[creature]]\nname = %q\nspecies = \"base:%s\"\nposition = [%g, %g]\nheading = %g\nmind = { wake_range = 0.01 }", name, species, x, y, heading)
}

func (h *handler) intent(name string) *ecs.Intent     { return ecs.Intents.Get(h.World, h.id(name)) }
func (h *handler) activity(name string) *ecs.Activity { return ecs.Activities.Get(h.World, h.id(name)) }

// skin returns the posed vertices of an animal.
func (h *handler) skin(name string) []geom.Vec3 {
	id := h.id(name)
	return drawnAt(ecs.Drawings.Get(h.World, id).Model, *ecs.Transforms.Get(h.World, id), ecs.Poses.Get(h.World, id).Joints)
}

func TestJawsReachThePlayerButNotHerEye(t *testing.T) {
	for _, c := range []struct {
		species string
		action  ecs.Action
		from    float64
	}{{"raptor", ecs.Bite, 12}, {"raptor", ecs.Threaten, 3}, {"raptor", ecs.Leap, 6}, {"tyrannosaurus", ecs.Bite, 9}} {
		h := handle(t, puppet("it", c.species, 0, c.from, 180))
		ecs.Healths.Set(h.World, ecs.PlayerID, ecs.Health{Points: 1e6, Max: 1e6})
		snout, nearest := ecs.Builds.Get(h.World, h.id("it")).Rig.Snout.Y, math.Inf(1)
		h.each = func() {
			if h.activity("it").Snout.Dist(h.view().Eye) < snout/2 && h.World.Tick()%2 == 0 {
				for _, point := range h.skin("it") {
					nearest = min(nearest, point.Dist(h.view().Eye))
				}
			}
		}
		eye := ecs.SomePoint(h.view().Eye)
		if c.action == ecs.Bite {
			// It makes for the player at a run, as if nobody were there.
			*h.intent("it") = ecs.Intent{Goal: eye, Speed: 60}
			for h.place("it").Y > 1.3*snout && h.World.Time() < 6 {
				h.tick()
			}
		}
		in := h.intent("it")
		in.Action, in.Target, in.Prey = c.action, eye, ecs.PlayerID
		if h.wait(0.5); c.action == ecs.Threaten {
			in.Action = ecs.Bite
		}
		h.wait(1)
		if len(h.hurts) != 1 || nearest < 0.15 {
			t.Errorf("%v: the player was hurt %d times, and its skin came within %.2f m of the eye", c, len(h.hurts), nearest)
		}
		if player := playerPlace(h.Game); c.species == "raptor" && (h.place("it").Y-player.Y < 1.2 || player.XY().Len() > 0.9) {
			t.Errorf("%v: it ended at %.2f, and the player at %.2f", c, h.place("it"), player)
		}
	}
}

func TestATyrannosaurCannotPutItsHeadInTheHut(t *testing.T) {
	h := handle(t, puppet("rex", "tyrannosaurus", 0, 12, 180), "[[object]]\nname = 'hut'\nprefab = 'base:hut'\nposition = [0, 0]")
	room := geom.Bounds{Min: geom.V3(-2.4, -1.9, 0), Max: geom.V3(2.4, 1.9, 2.7)} // within its walls, and under its eaves
	inside := func(p geom.Vec3) bool { return room.Overlaps(geom.Bounds{Min: p, Max: p}) }
	for range 5 {
		*h.intent("rex") = ecs.Intent{Goal: ecs.SomePoint(geom.Vec3{}), Speed: 60, Action: ecs.Bite, Target: ecs.SomePoint(geom.V3(0, 1, 1.4))}
		for range 6 {
			if h.wait(0.2); slices.ContainsFunc(h.skin("rex"), inside) {
				t.Fatalf("at %.1f s its snout is at %.2f", h.World.Time(), h.activity("rex").Snout)
			}
		}
	}
	if h.place("rex").Y > 9 || len(h.hurts) > 0 {
		t.Errorf("it is at %.1f, and the hurts are %+v", h.place("rex"), h.hurts)
	}
}

func TestLiftsCarriesAndDropsWhatIsLightEnough(t *testing.T) {
	for name, table := range map[string]string{
		"alive": puppet("prey", "raptor", 10, 5.5, 90) + "\nvitals = { points = 10000 }",
		"dead":  puppet("prey", "raptor", 10, 5.5, 90),
		"loose": block("prey", 10, 5.3, cube(0.7), 80),
		"heavy": block("prey", 10, 5.3, cube(0.7), 5000),
	} {
		h := handle(t, puppet("rex", "tyrannosaurus", 10, 0, 0), table)
		prey := h.id("prey")
		*h.intent("rex") = ecs.Intent{Action: ecs.Lift, Target: ecs.SomePoint(h.place("prey")), Prey: prey}
		h.wait(2)
		if name == "heavy" {
			if now := h.activity("rex"); now.Holding != ecs.None || now.Action != ecs.NoAction || h.place("prey").Z > 0.5 {
				t.Errorf("with 5 tonnes it is %+v", *now)
			}
			continue
		}
		h.intent("rex").Goal = ecs.SomePoint(geom.V3(10, 20, 0))
		h.wait(1.5)
		if at := h.place("prey"); h.activity("rex").Holding != prey || at.Z < 2.3 || at.Dist(h.activity("rex").Snout) > 1.3 || h.place("rex").Y < 1.5 {
			t.Errorf("%s: the prey is at %.1f and the snout at %.1f", name, at, h.activity("rex").Snout)
		}
		if _, err := h.World.Act(asset.Stagger{Thing: "rex", Force: 0.5}); err != nil {
			t.Fatal(err)
		}
		if h.wait(1.2); h.activity("rex").Holding != ecs.None || h.place("prey").Z > 1.3 {
			t.Errorf("%s: after a stagger the prey is at %.1f", name, h.place("prey"))
		}
	}
}

func TestThePlayerInTheJawsKeepsHerViewOutsideThem(t *testing.T) {
	h := handle(t, puppet("rex", "tyrannosaurus", 0, 5.6, 180))
	ecs.Healths.Set(h.World, ecs.PlayerID, ecs.Health{Points: 1e6, Max: 1e6})
	*h.intent("rex") = ecs.Intent{Action: ecs.Lift, Target: ecs.SomePoint(playerPlace(h.Game)), Prey: ecs.PlayerID}
	h.wait(2)
	head := ecs.HitBoxes.Get(h.World, h.id("rex"))[asset.Head].Box
	if eye := h.view().Eye; h.activity("rex").Holding != ecs.PlayerID || eye.Z < 3 || head.Contains(eye) || h.view().Heading != 0 {
		t.Errorf("the player's view is %+v, and the tyrannosaur is %+v", h.view(), *h.activity("rex"))
	}
	h.intent("rex").Action = ecs.NoAction
	if h.wait(1.5); !ecs.Walkers.Get(h.World, ecs.PlayerID).Grounded {
		t.Errorf("let go, the player is at %.1f", playerPlace(h.Game))
	}
}

func TestLargeAnimalsBreakThroughAndSmallOnesMustBite(t *testing.T) {
	for _, c := range []struct {
		species string
		points  float64
		action  ecs.Action
		breaks  bool
	}{{"triceratops", 300, ecs.NoAction, true}, {"triceratops", 5000, ecs.NoAction, false}, {"raptor", 40, ecs.NoAction, false}, {"raptor", 40, ecs.Bite, true}} {
		gate := block("gate", 10, 0, geom.V3(12, 0.2, 4), 0) + fmt.Sprintf("breakable = { points = %g }", c.points)
		h := handle(t, puppet("it", c.species, 10, -5, 0), gate)
		gateID := h.id("gate")
		ecs.Routes.Remove(h.World, h.id("it")) // so that it does not go round
		for range 5 {
			*h.intent("it") = ecs.Intent{Goal: ecs.SomePoint(geom.V3(10, 10, 0)), Action: c.action}
			h.wait(0.9)
		}
		if broke := !h.World.Exists(gateID); broke != c.breaks {
			t.Errorf("%v: broken is %v, with the animal at %.1f", c, broke, h.place("it"))
		}
	}
}

func TestAShotInTheShinLamesThatLeg(t *testing.T) {
	h := handle(t, lying("revolver", 0, 1), puppet("it", "tyrannosaurus", 0, 5, 90))
	h.take("revolver")
	id := h.id("it")
	leg, pose, at := ecs.Builds.Get(h.World, id).Rig.Legs[0], ecs.Poses.Get(h.World, id).Joints, ecs.Transforms.Get(h.World, id)
	h.shoot(at.Apply(pose[leg.Knee].Position.Lerp(pose[leg.Ankle].Position, 0.7)))
	if limp := ecs.Limps.Get(h.World, id); limp == nil || limp.LeftHind == 0 || limp.RightHind != 0 {
		t.Errorf("its limp is %+v after the hits %+v", limp, h.hits)
	}
}

// fightingAnimals has one raptor leap on to a block and another reel lame into it, while a tyrannosaur carries a third against a wall.
func fightingAnimals() resumeCase {
	leaper, reeler, rex, prey := ecs.ObjectID(2), ecs.ObjectID(3), ecs.ObjectID(4), ecs.ObjectID(5)
	return resumeCase{
		name: "fighting animals", ticks: 170,
		level: levelWritten(bareGround(
			block("ledge", -10, 4, geom.V3(4, 4, 1.5), 0), block("wall", 10, 7.3, geom.V3(9, 0.2, 9), 0),
			puppet("leaper", "raptor", -10, 0, 0), puppet("reeler", "raptor", -14.5, 4, 90),
			puppet("rex", "tyrannosaurus", 10, 0, 0), puppet("prey", "raptor", 10, 5.5, 90)+"\nvitals = { points = 10000 }",
		)),
		prepare: func(t *testing.T, game *systems.Game) {
			t.Helper()
			w := game.World
			*ecs.Intents.Get(w, leaper) = ecs.Intent{Action: ecs.Leap, Target: ecs.SomePoint(geom.V3(-10, 3, 1.5))}
			*ecs.Intents.Get(w, rex) = ecs.Intent{Action: ecs.Lift, Target: ecs.SomePoint(geom.V3(10, 5.5, 1.1)), Prey: prey}
			ecs.Hurts.Send(w, ecs.Harm{Victim: reeler, Points: 50, Direction: geom.Vec3{X: 1}, Point: geom.V3(-14.6, 4.2, 0.5)})
			if _, err := w.Act(asset.PosePart{Thing: "rex", Part: "jaw", Amount: 1, Seconds: new(2.0), Open: &asset.Bend{Pitch: -0.7}}); err != nil {
				t.Fatal(err)
			}
		},
		confirm: func(t *testing.T, game *systems.Game) {
			t.Helper()
			w := game.World
			if feet := ecs.Walkers.Get(w, leaper).Feet; feet < 1.4 || ecs.Activities.Get(w, rex).Holding != prey || !ecs.Limps.Has(w, reeler) {
				t.Errorf("the leaper is %.1f m up, the tyrannosaur is %+v, and the limp is %v", feet, *ecs.Activities.Get(w, rex), ecs.Limps.Get(w, reeler))
			}
		},
	}
}
