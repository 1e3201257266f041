package systems_test

import (
	"math"
	"slices"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems"
	"github.com/cycad-engine/cycad/systems/render"
)

// wounds returns the things in a scene that are wounds.
func wounds(g *systems.Game) []render.Thing {
	return slices.DeleteFunc(g.Watch().Scene(1, 0, 0).Things, func(t render.Thing) bool { return t.Model.Name != "wound" })
}

// drawnAt returns where each vertex of a skinned thing is drawn.
func drawnAt(model *asset.Model, at geom.Transform, pose []geom.Transform) (points []geom.Vec3) {
	mesh := model.Details[0].Mesh
	for i, p := range mesh.Positions {
		points = append(points, at.Apply(mesh.Bindings[i].Skin(p.F64(), model.Joints, pose)))
	}
	return points
}

func TestAWoundStaysOnTheHideAndTheSedatedCanBeShotInTheHead(t *testing.T) {
	h := handle(t, lying("revolver", 0, 1), raptorAt("raptor", 0, 6, 90)+"\n[creature.vitals]\npoints = 500")
	w, id := h.World, h.id("raptor")
	// strays returns how far the first wound is from the hide's nearest vertex, and where it is.
	strays := func() (worst float64, at geom.Vec3) {
		wound := wounds(h.Game)[0]
		hide := drawnAt(ecs.Builds.Get(w, id).Rig.Model, *ecs.Transforms.Get(w, id), ecs.Poses.Get(w, id).Joints)
		for _, at = range drawnAt(wound.Model, wound.Transform, wound.Pose) {
			nearest := math.Inf(1)
			for _, p := range hide {
				nearest = min(nearest, p.Dist(at))
			}
			worst = max(worst, nearest)
		}
		return worst, at
	}
	h.take("revolver")
	h.shoot(h.part("raptor", asset.Body))
	if len(h.hurts) != 1 || len(wounds(h.Game)) != 1 {
		t.Fatalf("%d hits left %d wounds", len(h.hurts), len(wounds(h.Game)))
	}
	gap, standing := strays()
	if gap > 0.12 || standing.Dist(h.hurts[0].Point) > 0.4 {
		t.Errorf("a hit at %.2f left a wound at %.2f, %.2f m from the hide", h.hurts[0].Point, standing, gap)
	}
	if _, err := w.Act(asset.Sedate{Thing: "raptor", Seconds: 1000}); err != nil {
		t.Fatal(err)
	}
	h.wait(3.5)
	if gap, lying := strays(); gap > 0.12 || lying.Dist(standing) < 0.5 {
		t.Errorf("after the fall the wound is at %.2f, %.2f m from the hide", lying, gap)
	}
	h.shoot(ecs.Transforms.Get(w, id).Apply(ecs.Poses.Get(w, id).Joints[ecs.Builds.Get(w, id).Rig.Head].Position))
	if last := h.hurts[len(h.hurts)-1]; len(h.hurts) != 2 || last.Part != asset.Head || last.Victim != id || !ecs.Healths.Get(w, id).Sedated {
		t.Errorf("a shot at its head gave %+v", h.hurts[1:])
	}
	for range 10 {
		for range 8 {
			ecs.BulletHits.Send(w, ecs.BulletHit{Target: id, Point: h.place("raptor"), Direction: geom.Vec3{Z: -1}})
		}
		h.wait(0.02)
	}
	if count := len(wounds(h.Game)); count != 32 {
		t.Errorf("82 hits left %d wounds", count)
	}
	if w.Remove(id); len(wounds(h.Game)) > 0 {
		t.Error("its wounds outlast it")
	}
}

func TestHealthAndDamageFollowScale(t *testing.T) {
	h := handle(t, raptorAt("adult", 20, 0, 0), raptorAt("young", 0, 1.1, 180)+"\nscale = 0.5")
	w, young := h.World, h.id("young")
	adult, health := *ecs.Healths.Get(w, h.id("adult")), ecs.Healths.Get(w, young)
	share := math.Pow(0.5*0.5*0.5, 0.7) // of an adult's, as between species of those masses
	if math.Abs(health.Max/adult.Max-share) > 1e-9 || health.Points != health.Max {
		t.Errorf("at half size it has %+v, and an adult %+v", *health, adult)
	}
	*ecs.Intents.Get(w, young) = ecs.Intent{Action: ecs.Bite, Target: ecs.SomePoint(geom.V3(0, 0, 0.7))}
	h.wait(1.5)
	if want := share * ecs.Vitals.Get(w, young).Parts[asset.Head].Damage; len(h.hurts) != 1 || math.Abs(h.hurts[0].Points-want) > 1e-9 {
		t.Errorf("its bite did %+v, want %.1f points", h.hurts, want)
	}
	health.Points, health.Regeneration = health.Max/2, 0
	if _, err := w.Act(asset.SetScale{Things: []string{"young"}, Scale: 1}); err != nil || math.Abs(health.Max-adult.Max) > 1e-9 || health.Fraction() != 0.5 {
		t.Errorf("grown up, it has %+v (%v)", *health, err)
	}
	ecs.Transforms.Get(w, young).Scale = 2
	h.wait(1)
	if hip := ecs.Walkers.Get(w, young).Hip / ecs.Walkers.Get(w, h.id("adult")).Hip; math.Abs(health.Max*share-adult.Max) > 1e-9 || math.Abs(hip-2) > 0.1 {
		t.Errorf("at twice the size it has %+v, and stands %.2f times as tall", *health, hip)
	}
	for _, bad := range []asset.Action{
		asset.SetScale{Things: []string{"young"}, Scale: math.NaN()}, asset.SetScale{Things: []string{"player"}, Scale: 2}, asset.Sedate{Seconds: -1},
	} {
		if _, err := w.Act(bad); err == nil {
			t.Errorf("%+v was done", bad)
		}
	}
}

func TestAHungryRaptorEatsACarcassWhereItLies(t *testing.T) {
	catalogue := baseCatalogue(t)
	g := newGame(t, levelWritten(`format = 1
terrain = { size = 400 }
player = { position = [190, 190] }
[[creature]]
species = "base:parasaurolophus"
position = [0, 0]
vitals = { points = 100, wounds = 100 }
[[creature]]
species = "base:raptor"
position = [-14, 3]
heading = -90
mind = { drives = { hunger = 1 } }
`)(t, catalogue), catalogue)
	letPass(g, 5*ecs.TickRate)
	lay := ecs.Transforms.Get(g.World, ecs.ObjectID(0)).Position
	letPass(g, 13*ecs.TickRate)
	hunger, moved := ecs.AIStates.Get(g.World, ecs.ObjectID(1)).Drives["hunger"], ecs.Transforms.Get(g.World, ecs.ObjectID(0)).Position.Dist(lay)
	if hunger > 0.9 || moved > 0.3 || len(wounds(g)) == 0 {
		t.Errorf("its hunger is %.2f, and the carcass has moved %.2f m and has %d wounds", hunger, moved, len(wounds(g)))
	}
}

// hauledCarcass has the player take hold of a small, wounded carcass and walk off with it.
func hauledCarcass() resumeCase {
	young := ecs.ObjectID(0)
	return resumeCase{
		name: "hauled carcass", ticks: 210,
		level: levelWritten("format = 1\n[[creature]]\nspecies = 'base:raptor'\nposition = [0, 0.9]\nheading = 90\nscale = 0.3\n"),
		prepare: func(_ *testing.T, g *systems.Game) {
			ecs.Harms.Send(g.World, ecs.Harm{Victim: young, Cause: ecs.ByAttack, Points: 1000, Point: geom.V3(0, 0.8, 0.3), Direction: geom.Vec3{Y: 1}})
		},
		input: func(g *systems.Game) ecs.Input {
			switch tick, view := g.World.Tick(), ecs.Views.Get(g.World, ecs.PlayerID); {
			case tick < 100:
				way := ecs.Transforms.Get(g.World, young).Position.Sub(view.Eye)
				return ecs.Input{Turn: way.XY().Heading() - view.Heading, Tilt: math.Atan2(way.Z, way.XY().Len()) - view.Pitch}
			case tick == 100:
				return ecs.Input{Pressed: ecs.Grab}
			case tick > 160:
				return ecs.Input{Forward: -1}
			}
			return ecs.Input{}
		},
		confirm: func(t *testing.T, g *systems.Game) {
			t.Helper()
			if at := ecs.Transforms.Get(g.World, young).Position; at.Y > 0 || at.Z < 0.5 || len(wounds(g)) != 1 {
				t.Errorf("the carcass is at %.2f, with %d wounds", at, len(wounds(g)))
			}
		},
	}
}
