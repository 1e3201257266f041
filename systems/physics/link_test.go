package physics_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics"
)

// door hangs a leaf from x = -0.5 to 0.5 across a doorway, on its left edge, and returns it.
func (s *scene) door(coupling asset.Coupling) ecs.ID {
	s.put(slab(3, 0.2, 2.4), -2, 0, 1.2)
	s.put(slab(3, 0.2, 2.4), 2, 0, 1.2)
	id := s.putAsleep(loose(1, 0.05, 2.2, 25), 0, 0, 1.1)
	if coupling.Kind == asset.Hinge {
		coupling.Pivot, coupling.Axis = geom.V3(-0.5, 0, 1), geom.Vec3{Z: 1}
	}
	s.level.Links = append(s.level.Links, asset.Link{Name: "door", Object: len(s.level.Objects) - 1, Other: asset.ToWorld, Coupling: coupling})
	return id
}

func TestPlayerOpensADoorThatSpringsShut(t *testing.T) {
	s := newScene(t).playerAt(0.1, -2, 0)
	door := s.door(asset.Coupling{Kind: asset.Hinge, Max: 1.7, Spring: 0.3, Damping: 1})
	widest, slam, moved := 0.0, 0.0, 0
	watch := func() {
		widest = max(widest, s.travel(door))
		for _, motion := range ecs.LinkMotions.Read(s.world) {
			slam, moved = max(slam, motion.Slam), moved+1
		}
		hinge := ecs.Transforms.Get(s.world, door).Apply(geom.Vec3{X: -0.5})
		s.between("the hinge's distance from its post", hinge.Dist(geom.V3(-0.5, 0, 1.1)), 0, 0.01)
	}
	s.start().play(3, forward, watch)
	s.between("how far the player got", s.at(ecs.PlayerID).Y, 3, 10)
	s.wait(6, watch)
	s.between("the widest it opened", widest, 0.9, 1.72)
	s.between("its angle in the end", s.travel(door), -0.01, 0.03)
	s.expect("it is heard to move and slam, then sleeps", moved > 60 && slam > 0.3 && s.body(door).Asleep)

	s.Teleport(ecs.PlayerID, geom.V3(0, 2, 1.05), geom.Yaw(math.Pi))
	s.play(3, forward, watch)
	s.between("where its limit stops the player from behind", s.at(ecs.PlayerID).Y, 0.3, 0.35)
}

func TestADoorSwingsWideWhateverItsGap(t *testing.T) {
	for _, gap := range []float64{0.005, 0.02, 0.03, 0.05, 0.08} {
		s := newScene(t).playerAt(0.1, -2, 0)
		s.put(slab(3, 0.25, 2.4), -2.2-gap, 0, 1.2)
		s.put(slab(3, 0.25, 2.4), 2.2+gap, 0, 1.2)
		door := s.putAsleep(loose(1.4, 0.06, 2.2, 25), 0, 0, 1.1)
		s.level.Links = append(s.level.Links, asset.Link{Name: "door", Object: len(s.level.Objects) - 1, Other: asset.ToWorld, Coupling: asset.Coupling{
			Kind: asset.Hinge, Pivot: geom.V3(-0.7, 0, 0), Axis: geom.Vec3{Z: 1}, Min: -1.75, Max: 1.75,
		}})
		widest := 0.0
		s.start().play(3, forward, func() { widest = max(widest, s.travel(door)) })
		s.between(fmt.Sprintf("with a gap of %g m, the widest it opened", gap), widest, 1.7, 1.8)
		s.between("how far the player got", s.at(ecs.PlayerID).Y, 3, 10)
	}
}

func TestAFaultyRefitLeavesTheLinkAsItWas(t *testing.T) {
	s := newScene(t)
	gate := s.door(asset.Coupling{Kind: asset.Hinge, Max: 1.5})
	s.start()
	before := s.Links(gate)
	for name, spoil := range map[string]func(*asset.Coupling){
		"limits the wrong way round": func(c *asset.Coupling) { c.Min = 2 },
		"a slide with no axis":       func(c *asset.Coupling) { c.Kind, c.Axis = asset.Slide, geom.Vec3{} },
	} {
		coupling := before[0].Coupling
		spoil(&coupling)
		if err := s.Refit(before[0].ID, coupling); err == nil || !slices.Equal(s.Links(gate), before) {
			t.Errorf("%s gave %v, and left %+v", name, err, s.Links(gate))
		}
	}
}

func TestMotorsWorkGatesAndStallOnObstacles(t *testing.T) {
	for _, coupling := range []asset.Coupling{
		{Kind: asset.Hinge, Max: 1.5, Motor: asset.Motor{Speed: 1, Force: 200}},
		{Kind: asset.Slide, Axis: geom.Vec3{X: 1}, Max: 1.5, Motor: asset.Motor{Speed: 1, Force: 200}},
		{Kind: asset.Slide, Axis: geom.Vec3{Z: 1}, Max: 1.5, Motor: asset.Motor{Speed: 1, Force: 2000}},
	} {
		s := newScene(t)
		gate := s.door(coupling)
		s.start().wait(1)
		s.between("its travel after a second", s.travel(gate), 0.9, 1.02)
		s.wait(2)
		s.between("its travel at the limit", s.travel(gate), 1.49, 1.51)
		s.expect("it sleeps there", s.body(gate).Asleep)
		s.SetMotor(1, asset.Motor{Speed: -1, Force: coupling.Motor.Force})
		s.wait(3)
		s.between("its travel once closed", s.travel(gate), -0.01, 0.01)
	}
	s := newScene(t)
	gate := s.door(asset.Coupling{Kind: asset.Hinge, Motor: asset.Motor{Speed: 1, Force: 50}})
	rock := s.put(loose(0.5, 0.5, 0.5, 300), 0, 0.9, 0.25)
	s.start().wait(4)
	s.between("its angle against a rock", s.travel(gate), 0.65, 0.75)
	s.between("how far the rock moved", s.at(rock).Dist(geom.V3(0, 0.9, 0.25)), 0, 0.02)
}

func TestPendulumKeepsTimeAndGainsNothing(t *testing.T) {
	for _, kind := range []asset.LinkKind{asset.Hinge, asset.Ball} {
		s := newScene(t)
		const length, angle = 2.5, 0.3
		pivot := geom.Vec3{Z: 5}
		bob := s.put(loose(0.2, 0.2, 0.2, 10), length*math.Sin(angle), 0, 5-length*math.Cos(angle))
		s.start().link(bob, ecs.None, asset.Coupling{Kind: kind, Pivot: pivot, Axis: geom.Vec3{Y: 1}})
		period := 2 * math.Pi * math.Sqrt(length/ecs.Gravity) * (1 + angle*angle/16)
		s.wait(3*period, func() { s.between("its length", s.at(bob).Dist(pivot), length-0.005, length+0.005) })
		s.between("its swing after three periods", s.at(bob).X, 0.8*length*math.Sin(angle), length*math.Sin(angle))
	}
}

func TestPinsWeldsAndBreaking(t *testing.T) {
	s := newScene(t)
	pinned := s.put(crate(), 5, 0, 3)
	left, right := s.put(crate(), -5, 0, 3), s.put(crate(), -6.5, 0, 3.5)
	shelf, load := s.put(loose(1, 1, 0.1, 5), 0, 0, 2), s.put(crate(), 0, 0, 2.55)
	s.start().link(pinned, ecs.None, asset.Coupling{})
	s.link(left, right, asset.Coupling{Pivot: s.at(left)})
	s.link(shelf, ecs.None, asset.Coupling{Pivot: s.at(shelf), BreakForce: 600})
	s.Impulse(pinned, s.at(pinned), geom.Vec3{X: 1000})
	breaks := 0
	count := func() { breaks += len(ecs.LinkBreaks.Read(s.world)) }
	s.wait(3, count)
	s.expect("the pinned crate stays", s.at(pinned) == geom.V3(5, 0, 3))
	s.between("the error in the weld", ecs.Transforms.Get(s.world, left).Unapply(s.at(right)).Dist(geom.V3(-1.5, 0, 0.5)), 0, 0.005)
	s.between("the height of the shelf under 250 N", s.at(shelf).Z, 1.99, 2)

	s.Teleport(load, geom.V3(0, 0, 4), geom.IdentityQuat())
	s.Freeze(pinned, false)
	s.wait(3, count)
	s.expect("the shelf broke once, and fell", breaks == 1 && s.at(shelf).Z < 1 && len(s.Links(shelf)) == 0)
	s.between("the height of the freed crate", s.at(pinned).Z, 0.49, 0.51)
	s.world.Remove(right)
	s.expect("no link is left", len(s.Links(ecs.None)) == 0)
}

func TestRopeBridgeHoldsThePlayer(t *testing.T) {
	s := newScene(t).playerAt(0, -1, 3)
	s.put(slab(2, 3, 3), 0, -1.5, 1.5)
	s.put(slab(2, 30, 3), 0, 21, 1.5)
	var planks []ecs.ID
	for i := range 10 {
		planks = append(planks, s.put(loose(1.2, 0.55, 0.06, 12), 0, 0.3+0.6*float64(i), 2.97))
	}
	s.start()
	previous := ecs.None
	for i, plank := range planks {
		s.link(plank, previous, asset.Coupling{Kind: asset.Hinge, Pivot: geom.V3(0, 0.6*float64(i), 2.97), Axis: geom.Vec3{X: 1}, Damping: 20})
		previous = plank
	}
	s.link(previous, ecs.None, asset.Coupling{Kind: asset.Hinge, Pivot: geom.V3(0, 6, 2.97), Axis: geom.Vec3{X: 1}, Damping: 20})
	s.play(4, forward, func() { s.between("the player's height", s.playerWalker().Feet, 2.4, 3.2) })
	s.between("how far the player got", s.at(ecs.PlayerID).Y, 8, 15)
	s.wait(10)
	s.expect("it comes to rest", s.body(previous).Asleep)
}

func TestFaultyLinksAreNamed(t *testing.T) {
	s := newScene(t)
	s.put(crate(), 0, 0, 1)
	s.put(slab(1, 1, 1), 2, 0, 1)
	for want, link := range map[string]asset.Link{
		"lacks":        {Object: 2},
		"itself":       {},
		"not a loose":  {Object: 1},
		"no direction": {Other: 1, Coupling: asset.Coupling{Kind: asset.Slide}},
		"finite":       {Other: 1, Coupling: asset.Coupling{Spring: math.NaN()}},
	} {
		link.Name, s.level.Links = "catch", nil
		s.level.Links = append(s.level.Links, link)
		if err := physics.Check(s.level); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "catch") {
			t.Errorf("got %v, want an error about %q", err, want)
		}
	}
}
