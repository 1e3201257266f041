package systems_test

import (
	"image"
	"math"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render"
)

func TestABlowStainsItsSideAndKnocksThePictureButNotTheAim(t *testing.T) {
	const right, top, left = 0, 1, 2
	h := handle(t)
	ecs.Harms.Send(h.World, ecs.Harm{Victim: ecs.PlayerID, Points: 30, Direction: geom.Vec3{X: 1}})
	h.wait(0.07)
	scene := h.Watch().Scene(1, 0, 0)
	if sides := scene.Vignette.Sides; sides[left] < 0.8 || sides[right]+sides[top] > 0.01 {
		t.Errorf("a blow from the left stains %.2f", sides)
	}
	if turned := scene.Camera.Rotation.Heading(); turned > -0.02 || h.view().Heading != 0 || !scene.FirstPerson {
		t.Errorf("it turns the picture by %.3f and the aim by %.3f", turned, h.view().Heading)
	}

	renderer, plain, stained := render.New(h.World.Level, render.Options{Threads: 1}), image.NewRGBA(image.Rect(0, 0, 128, 72)), image.NewRGBA(image.Rect(0, 0, 128, 72))
	renderer.Draw(stained, scene)
	scene.Vignette = render.Vignette{}
	renderer.Draw(plain, scene)
	for x, want := range map[int]bool{2: true, 64: false, 125: false} {
		if got := math.Abs(float64(plain.RGBAAt(x, 30).G)-float64(stained.RGBAAt(x, 30).G)) > 20; got != want {
			t.Errorf("at column %d, %v has become %v", x, plain.RGBAAt(x, 30), stained.RGBAAt(x, 30))
		}
	}

	h.face(90, 0)
	if sides := h.Watch().Scene(1, 0, 0).Vignette.Sides; sides[top] < 0.8 {
		t.Errorf("when the player faces it, it stains %.2f", sides)
	}
	h.wait(2)
	if scene = h.Watch().Scene(1, 0, 0); scene.Vignette != (render.Vignette{}) || h.view().Jolt != (geom.Vec3{}) {
		t.Errorf("later there is still %+v, and a jolt of %v", scene.Vignette, h.view().Jolt)
	}
}

func TestHerFateNamesTheAnimalEvenOnceItHasGone(t *testing.T) {
	h := handle(t, raptorAt("raptor", 0, 8, 0))
	ecs.Harms.Send(h.World, ecs.Harm{Victim: ecs.PlayerID, Attacker: h.id("raptor"), Cause: ecs.ByAttack, Points: 500})
	h.tick()
	h.World.Remove(h.id("raptor"))
	h.tick()
	if fate := ecs.Fates.Get(h.World, ecs.PlayerID); fate == nil || fate.Sentence() != "Killed by a raptor." {
		t.Errorf("the player's fate is %+v", fate)
	}
	ecs.Heals.Send(h.World, ecs.Heal{Patient: ecs.PlayerID, Points: 50, Revive: true})
	if h.tick(); ecs.Fates.Has(h.World, ecs.PlayerID) {
		t.Error("revived, the player still has a fate")
	}
}
