package systems_test

import (
	"math"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render"
)

func (h *handler) lights() []render.Light { return h.Watch().Scene(1, 0, 0).Lights }

func TestAHeldTorchShinesWhereSheLooksUntilItIsStowed(t *testing.T) {
	h := handle(t, lying("torch", 0, 1))
	h.take("torch")
	h.face(40, -20)
	h.wait(1)
	lights := h.lights()
	if len(lights) != 1 || !lights[0].FollowsView || lights[0].Rotation.Forward().Dist(h.view().Rotation().Forward()) > 0.02 {
		t.Fatalf("the player's lights are %+v", lights)
	}
	h.press(ecs.Stow)
	h.wait(1.5)
	if lights := h.lights(); len(lights) != 0 {
		t.Errorf("the stowed torch gives %+v", lights)
	}
}

func TestALevelsLightIsAThingThatTriggersSwitch(t *testing.T) {
	h := handle(t, lying("club", 0, 1), `[[light]]
name = "porch"
position = [3, 4]
cone = 90
pitch = -90
hidden = true
[[trigger]]
when = "take"
do = [{ action = "show", target = "porch" }]
`)
	if lights := h.lights(); len(lights) != 0 {
		t.Fatalf("a hidden light gives %+v", lights)
	}
	h.take("club")
	lights := h.lights()
	if len(lights) != 1 || lights[0].Position.Dist(geom.V3(3, 4, 2)) > 1e-6 || math.Abs(lights[0].Cone-math.Pi/2) > 1e-9 || lights[0].Rotation.Forward().Z > -0.999 {
		t.Fatalf("the lights are %+v", lights)
	}

	ecs.Lamps.Get(h.World, h.id("porch")).Lights[0].Beam.Strength = 3
	saved, err := h.World.Save()
	if err != nil {
		t.Fatal(err)
	}
	resumed := handleLevel(t, h.World.Level)
	if was := ecs.Lamps.Get(resumed.World, h.id("porch")).Lights[0].Beam.Strength; was != 1 {
		t.Errorf("play changed the level's own light to %v", was)
	}
	if err := resumed.World.Load(saved); err != nil {
		t.Fatal(err)
	}
	if lights := resumed.lights(); len(lights) != 1 || lights[0].Strength != 3 {
		t.Errorf("after a save the lights are %+v", lights)
	}
}

func TestShotsAndBlastsGiveLightForAMoment(t *testing.T) {
	h := handle(t, lying("revolver", 0, 1), `[[trigger]]
when = "use"
delay = 1
do = [{ action = "explode", position = [0, 25] }]
`)
	h.take("revolver")
	lit := map[bool]int{}
	watcher := h.Watch()
	h.each = func() {
		watcher.Capture()
		for _, light := range watcher.Scene(1, 0, 0).Lights {
			lit[light.Position.Y > 20]++
		}
	}
	h.shoot(geom.V3(0, 20, 1))
	h.wait(3)
	if lit[false] == 0 || lit[false] > 4 || lit[true] == 0 || lit[true] > ecs.TickRate {
		t.Errorf("the shot gave light for %d ticks, and the blast for %d", lit[false], lit[true])
	}
}
