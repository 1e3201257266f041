package systems_test

import (
	"math"
	"os"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/testenv"
	"github.com/cycad-engine/cycad/formats/trespasser"
)

// armedOnTheDemo puts the player beside the demo's guns, holding the rifle.
func armedOnTheDemo(t *testing.T) *handler {
	t.Helper()
	const gun = "PM14Rifle-01"
	level, err := trespasser.Load(os.DirFS(testenv.Data(t, "trespasser-demo")), "demo.scn")
	if err != nil {
		t.Fatal(err)
	}
	h := handleLevel(t, level)
	h.standAt(h.place(gun).Add(geom.V3(0, 1.2, 0)))
	h.take(gun)
	return h
}

// standAt puts the player on the floor below a point.
func (h *handler) standAt(place geom.Vec3) {
	floor, _ := h.Physics().Ground(place, 5, ecs.Ignoring(ecs.PlayerID, h.arm().Held))
	h.Physics().Teleport(ecs.PlayerID, floor.Point.Add(geom.V3(0, 0, 1.05)), geom.IdentityQuat())
	h.wait(1)
}

func TestTheDemosTrailerIsShotOffItsPosts(t *testing.T) {
	h := armedOnTheDemo(t)
	h.walkTo(geom.V2(736, 326), 0.3)
	for _, post := range []string{"Scontrailerpost2-00", "Scontrailerpost2-01"} {
		for len(h.shots) < 20 && ecs.Transforms.Get(h.World, h.id(post)).Rotation.Mat3().Z.Z > 0.7 {
			h.shoot(h.place(post).Add(geom.V3(0, 0, 0.3)))
		}
	}
	h.wait(10)
	if h.place("Scontrailershore-00").X < 729 {
		t.Errorf("after %d shots the trailer is at %.2f", len(h.shots), h.place("Scontrailershore-00"))
	}
}

// TestTheDemosCrateIsShotDownCarriedAndStoodOn plays the two ends of the demo's last puzzle.
// The player is put beside the guns and then in the valley; everything else is done by the controls.
func TestTheDemosCrateIsShotDownCarriedAndStoodOn(t *testing.T) {
	const crate = "PcrateINGEN01-1002"
	h := armedOnTheDemo(t)
	if len(h.said) != 1 || h.said[0].Line != "found-20" || h.said[0].Sample == "" {
		t.Errorf("on taking the rifle the player said %+v", h.said)
	}
	h.standAt(geom.V3(735.5, 431, 54))
	for perch := h.place(crate).Z; h.place(crate).Z > perch-4; h.wait(1.5) {
		if len(h.shots) >= 20 {
			t.Fatalf("with the rifle empty, the crate is at %.2f", h.place(crate))
		}
		h.shoot(h.place(crate).Add(geom.V3(0, 0, 0.2)))
	}
	h.press(ecs.Stow)
	h.wait(2)
	h.walkTo(h.place(crate).XY(), 1.3)
	h.take(crate)
	step := h.openGround(6)
	h.walkTo(step, 1)
	h.face(geom.Degrees(h.view().Heading), -30)
	h.wait(0.7)
	h.press(ecs.Grab)
	h.wait(2)
	if away := h.place(crate).XY().Dist(step); away > 1 {
		t.Fatalf("the crate is %.1f m from where the player meant to put it, after %v", away, h.actions)
	}
	ground := ecs.Walkers.Get(h.World, ecs.PlayerID).Feet
	h.lookAt(h.place(crate))
	h.input.Forward = 0.5
	h.press(ecs.Jump)
	h.wait(0.6)
	h.input.Forward = 0
	h.wait(1)
	if feet := ecs.Walkers.Get(h.World, ecs.PlayerID); feet.Floor.ID != h.id(crate) || !feet.Grounded || feet.Feet < ground+0.7 {
		t.Errorf("the player stands on %q, %.2f m up", h.World.Name(feet.Floor.ID), feet.Feet-ground)
	}
}

// openGround returns a place at a distance from the player to which nothing bars the way for a large load.
func (h *handler) openGround(distance float64) geom.Vec2 {
	h.t.Helper()
	from := playerPlace(h.Game).Add(geom.V3(0, 0, 0.4))
	for heading := 0.0; heading < 2*math.Pi; heading += 0.3 {
		to := from.Add(geom.Facing(heading).Scale(distance).At(0))
		if _, barred := h.Physics().SweepSphere(from, to, 1, ecs.Filter{Skip: ^ecs.FixedLayer}); !barred {
			return to.XY()
		}
	}
	h.t.Fatalf("the player is hemmed in at %.2f", from)
	return geom.Vec2{}
}
