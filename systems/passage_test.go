package systems_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// propped makes a game on bare ground, with a catalogue. In its tables, a semicolon ends a line.
func propped(t *testing.T, tables ...string) *tripper {
	t.Helper()
	catalogue, err := handlersCatalogue()
	if err != nil {
		t.Fatal(err)
	}
	text := strings.ReplaceAll(bareGround(tables...), ";", "\n")
	return watchTriggers(t, newGame(t, levelWritten(text)(t, catalogue), catalogue))
}

func (h *tripper) ticks(n int) {
	for range n {
		h.tick()
	}
}

func (h *tripper) do(action asset.Action) {
	h.t.Helper()
	if _, err := h.World.Act(action); err != nil {
		h.t.Fatal(err)
	}
}

func TestZonesAreSweptButNotByTeleports(t *testing.T) {
	for _, zone := range []string{"size = [2, 0.01, 2]", "radius = 0.2", "size = [2, 0.01, 2];who = 'things'"} {
		for _, speed := range []float64{40, 110} {
			if !strings.Contains(zone, "who") {
				zone += ";who = 'rock'"
			}
			h := propped(t, "[[object]];name = 'rock';prefab = 'base:rock';position = [9, 7.1, 5]",
				rule("in", "when = 'enter';times = 9;position = [9, 10, 5];"+zone), rule("out", "when = 'leave';times = 9;position = [9, 10, 5];"+zone))
			h.Physics().SetVelocity(h.id("rock"), geom.Vec3{Y: speed}, geom.Vec3{})
			h.ticks(10)
			h.put("rock", geom.V3(9, 10.5, 5))
			h.put("rock", geom.V3(9, 9.5, 5))
			h.wantFired("in", 1)
			h.wantTicks("out", h.fired["in"][0]+1)
		}
	}
}

func TestWhatGoesThroughAFence(t *testing.T) {
	h := propped(t, "[[row]];prefab = 'base:fence';points = [[0, 9], [6, 9]];spacing = 3",
		"[[row]];prefab = 'base:fence-overgrown';points = [[10, 9], [13, 9]];spacing = 3",
		"[[object]];generator = 'box';size = [2, 0.02, 2];material = 'glass';position = [20, 9]")
	for x, want := range map[float64][3]bool{1: {false, true, true}, 3.05: {}, 11: {false, false, true}, 20: {false, true, false}} {
		for i, through := range []asset.Passage{0, asset.PassesSight, asset.PassesBullets} {
			if _, blocked := h.Physics().Ray(geom.V3(x, 7, 1), geom.V3(x, 11, 1), ecs.Filter{Through: through}); blocked == want[i] {
				t.Errorf("at x = %v, a ray through %d is blocked: %v", x, through, blocked)
			}
		}
	}
}

func TestTwoNumbersStandOnTheFloorThatIsThere(t *testing.T) {
	box := func(name, size, position string) string {
		return fmt.Sprintf("[[object]];name = %q;generator = 'box';size = [%s];position = [%s]", name, size, position)
	}
	crate := func(name, position string) string {
		return fmt.Sprintf("[[object]];name = %q;prefab = 'base:crate';position = [%s]", name, position)
	}
	h := propped(t, crate("on floor", "18, 18"), crate("on table", "22, 22"), box("table", "2, 2, 0.8", "22, 22"),
		box("floor", "10, 10, 0.3", "20, 20"), box("roof", "10, 10, 0.2", "20, 20, 3"), box("wall", "10, 0.2, 3", "20, 24.9"),
		box("shelf", "2, 2, 0.1", "-20, 20, 0.75"), crate("on shelf", "-20, 20"), crate("moved", "-9, 9"))
	h.do(asset.Spawn{Prefab: "base:crate", Name: "spawned", Transform: geom.At(geom.V3(17, 22, 0)), OnGround: true})
	h.do(asset.Teleport{Thing: "moved", Position: new(geom.OnGround(22, 17))})
	for name, want := range map[string]float64{
		"on floor": 0.8, "table": 0.7, "on table": 1.6, "wall": 1.5, "floor": 0.15, "on shelf": 1.3, "spawned": 0.8, "moved": 0.8,
	} {
		if got := ecs.Transforms.Get(h.World, h.id(name)).Position.Z; math.Abs(got-want) > 0.02 {
			t.Errorf("%s is at a height of %.2f, want %.2f", name, got, want)
		}
	}
}

func TestADoorIsCoverFromABlastAndASheetIsNot(t *testing.T) {
	h := propped(t, block("door", 12, 15, geom.V3(0.1, 3, 3), 25), block("sheet", 8, 15, geom.V3(0.1, 3, 3), 2),
		block("behind-door", 14, 15, geom.V3(1, 1, 1), 50)+";vitals = { points = 500 }",
		block("behind-sheet", 6, 15, geom.V3(1, 1, 1), 50)+";vitals = { points = 500 }")
	h.do(asset.Explode{Position: new(geom.OnGround(10, 15)), Blast: asset.Blast{Radius: 7, Damage: 100}})
	h.ticks(2)
	for name, want := range map[string]float64{"behind-door": 500, "behind-sheet": 450} {
		if got := ecs.Healths.Get(h.World, h.id(name)).Points; math.Abs(got-want) > 1 {
			t.Errorf("%s has %.1f points, want %v", name, got, want)
		}
	}
}

func TestABulletStrikesGlassAndGoesOn(t *testing.T) {
	h := handle(t, lying("revolver", 0, 1), raptorAt("raptor", 0, 8, 90), block("window", 0, 4, geom.V3(3, 0.02, 3), 0)+"\nmaterial = 'base:glass'")
	h.World.Catalogue = baseCatalogue(t) // for the material
	h.take("revolver")
	h.shoot(h.part("raptor", asset.Body))
	if len(h.hits) != 2 || h.hits[0].Target != h.id("window") || h.health("raptor").Fraction() == 1 {
		t.Errorf("the shot struck %+v, and left the raptor %v of its health", h.hits, h.health("raptor").Fraction())
	}
}

func TestPressingOnAJammedDoorDoesNoHarm(t *testing.T) {
	for _, limit := range []int{3, 20} {
		h := handle(t, raptorAt("raptor", 0, 22, 180), block("door", 0, 10, geom.V3(1.2, 0.06, 2.1), 25),
			block("left", -8.65, 10, geom.V3(16, 0.3, 4), 0), block("right", 8.65, 10, geom.V3(16, 0.3, 4), 0),
			fmt.Sprintf("[[link]]\nobject = 'door'\nkind = 'door'\nlimits = [%d, %d]", -limit, limit))
		*h.intent("raptor") = ecs.Intent{Goal: ecs.SomePoint(geom.V3(0, 4, 0)), Speed: 9}
		if h.wait(6); len(h.hurts) > 0 || h.place("raptor").Y > 14 {
			t.Errorf("with the door stopped at %d degrees, the raptor is at %.1f and has had %d hurts", limit, h.place("raptor"), len(h.hurts))
		}
	}
}
