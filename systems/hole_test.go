package systems_test

import (
	"math"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems"
)

func positionOf(game *systems.Game, id ecs.ID) geom.Vec3 {
	return ecs.Transforms.Get(game.World, id).Position
}

func TestThePlayerWalksDownOneHoleAndUpAnother(t *testing.T) {
	catalogue := baseCatalogue(t)
	for _, way := range []float64{1, -1} {
		game := newGame(t, levelNamed("base:yard")(t, catalogue), catalogue)
		game.Physics().Teleport(ecs.PlayerID, geom.V3(-12*way, -23.4, 1.05), geom.Yaw(-way*math.Pi/2))
		lowest, last := 0.0, 1.05
		for range 8 * ecs.TickRate {
			game.Step(ecs.Input{Forward: 1})
			at := positionOf(game, ecs.PlayerID)
			if math.Abs(at.Z-last) > 0.45 {
				t.Fatalf("the player jumped from a height of %.2f to %v", last, at)
			}
			lowest, last = min(lowest, at.Z), at.Z
		}
		if at := positionOf(game, ecs.PlayerID); lowest > -1.6 || at.X*way < 11 || at.Z < 1 {
			t.Errorf("going %+.0f, the player went down to %.2f and ended at %v", way, lowest, at)
		}
	}
}

func TestWhatFallsThroughAHole(t *testing.T) {
	h := propped(t, "[[hole]];position = [10, 0];radius = 1", "[[hole]];points = [[20, -3], [20, 3]];radius = 0.8",
		"[[object]];generator = 'box';size = [30, 10, 0.2];position = [15, 0, -4.1]",
		"[[object]];name = 'dropped';prefab = 'base:crate';scale = 0.5;position = [10, 0, 2]",
		"[[object]];name = 'placed';prefab = 'base:crate';scale = 0.5;position = [20, -2]",
		"[[object]];name = 'beside';prefab = 'base:crate';position = [11.2, 1.2]",
		"[[object]];name = 'below';prefab = 'base:barrel';position = [15, 0, -3]",
		"[[object]];name = 'above';prefab = 'base:barrel';position = [15, 0, 3]",
		"[[object]];name = 'plank';generator = 'box';loose = true;size = [4, 0.3, 0.1];position = [20, 2, 0.3]")
	if warnings := h.World.Level.Warnings; len(warnings) > 0 {
		t.Errorf("warnings: %v", warnings)
	}
	if z := positionOf(h.Game, h.id("placed")).Z; math.Abs(z+3.75) > 0.01 {
		t.Errorf("two numbers in a hole gave a height of %.2f", z)
	}
	h.ticks(4 * ecs.TickRate)
	for name, want := range map[string]float64{"dropped": -3.75, "beside": 0.5, "below": -3.56, "above": 0.44, "plank": 0.05} {
		if z := positionOf(h.Game, h.id(name)).Z; math.Abs(z-want) > 0.02 {
			t.Errorf("%s rests at a height of %.2f, want %.2f", name, z, want)
		}
	}
	for from, want := range map[geom.Vec3]float64{{X: 10.8, Z: 1}: -4, {X: 11.1, Z: 1}: 0, {X: 13, Z: -1}: -4} {
		ray, _ := h.Physics().Ray(from, from.XY().At(-9), ecs.Filter{})
		ground, _ := h.Physics().Ground(from, 9, ecs.Filter{})
		if math.Abs(ray.Point.Z-want) > 1e-3 || math.Abs(ground.Point.Z-want) > 1e-3 {
			t.Errorf("from %v a ray meets %.2f and the ground is at %.2f, want %.2f", from, ray.Point.Z, ground.Point.Z, want)
		}
	}
}

func TestAFallDownAnEmptyHoleKills(t *testing.T) {
	h := propped(t, "[[hole]];position = [0, 3];size = [4, 4]")
	for range 12 * ecs.TickRate {
		h.Step(ecs.Input{Forward: 1})
	}
	if vitals := ecs.Healths.Get(h.World, ecs.PlayerID); !vitals.Dead {
		t.Errorf("the player lives, at %v", positionOf(h.Game, ecs.PlayerID))
	}
}

func TestAMovedMeshCarriesWhatWasStoodOnIt(t *testing.T) {
	h := propped(t, "[[object]];name = 'lift';generator = 'box';collider = 'mesh';size = [4, 4, 0.4];position = [9, 9]",
		"[[object]];name = 'cargo';prefab = 'base:crate';position = [9, 9]",
		rule("go", "when = 'start';do = [{action = 'move', target = 'lift', stop = [{seconds = 4, position = [11, 9, 4.2]}]}]"))
	if z := positionOf(h.Game, h.id("cargo")).Z; math.Abs(z-0.9) > 0.01 {
		t.Errorf("the crate starts at a height of %.2f", z)
	}
	h.ticks(5 * ecs.TickRate)
	if at := positionOf(h.Game, h.id("cargo")); at.Dist(geom.V3(11, 9, 4.9)) > 0.1 {
		t.Errorf("the crate ends at %v", at)
	}
}
