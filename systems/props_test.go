package systems_test

import (
	"math"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems"
)

// explodingYard sets off one drum, which sets off the other and wrecks what is round them.
func explodingYard() resumeCase {
	return resumeCase{
		name:  "the yard's fuel explodes",
		level: levelNamed("base:yard"),
		ticks: ecs.TickRate,
		input: newWanderer(3).input,
		prepare: func(_ *testing.T, game *systems.Game) {
			ecs.Harms.Send(game.World, ecs.Harm{Victim: game.World.Find("drum-1"), Points: 30})
		},
		confirm: func(t *testing.T, game *systems.Game) {
			for _, name := range []string{"drum-1", "drum-2", "flimsy-1", "panel-1"} {
				if game.World.Find(name) != ecs.None {
					t.Errorf("%s is still whole", name)
				}
			}
		},
	}
}

func TestABlastHarmsByDistanceAndCover(t *testing.T) {
	dummy := func(name string, x, y float64) string {
		return block(name, x, y, geom.V3(1, 1, 1), 50) + ";vitals = { points = 500 }"
	}
	h := propped(t, dummy("near", 12, 15), dummy("far", 10, 19.5), dummy("covered", 7, 15), dummy("wired", 10, 12), dummy("beyond", 17, 15),
		block("wall", 8.5, 15, geom.V3(0.2, 2, 3), 0), "[[object]];prefab = 'base:fence';position = [10, 13.5, 0]")
	h.do(asset.Explode{Position: new(geom.OnGround(10, 15)), Blast: asset.Blast{Radius: 6, Damage: 120, Push: 200}})
	h.ticks(2)
	for name, want := range map[string]float64{"near": 90, "far": 40, "covered": 0, "wired": 70, "beyond": 0} {
		if got := 500 - ecs.Healths.Get(h.World, h.id(name)).Points; math.Abs(got-want) > 1 {
			t.Errorf("%s lost %.1f points, want %v", name, got, want)
		}
		if speed := ecs.Bodies.Get(h.World, h.id(name)).Velocity.Len(); speed > 0.3 != (want > 0) {
			t.Errorf("%s moves at %.2f m/s", name, speed)
		}
	}
}

func TestThePlayerIsNotBlamedForWhatATrapBlowsUp(t *testing.T) {
	h := propped(t, "[[object]];name = 'trap';prefab = 'base:revolver';loose = false;position = [10, 12, 0.5]",
		block("drum", 10, 15, geom.V3(1, 1, 1), 50)+";explosive = { points = 1, fuse = 0 }",
		block("dummy", 12, 15, geom.V3(1, 1, 1), 50)+";vitals = { points = 500 }")
	h.do(asset.Shoot{Thing: "trap"})
	h.wait(0.2)
	if len(h.hurts) != 1 || h.hurts[0].Cause != ecs.ByExplosion || h.hurts[0].Attacker != h.id("trap") {
		t.Errorf("the hurts are %+v", h.hurts)
	}
}

func TestAFallBreaksACrateIntoPiecesThatKeepItsMassAndThenGo(t *testing.T) {
	h := propped(t, "[[object]];name = 'crate';prefab = 'base:crate';position = [9, 9, 5];breakable = { pieces = 12, hollow = true, seconds = 2 }")
	h.ticks(90)
	mass := 0.0
	for _, body := range ecs.Bodies.All(h.World) {
		mass += body.ScaledMass
	}
	if count := ecs.Bodies.Len(h.World); count != 12 || math.Abs(mass-25) > 1e-6 {
		t.Errorf("there are %d pieces, of %v kg in all", count, mass)
	}
	h.ticks(120)
	if count := ecs.Bodies.Len(h.World); count != 0 {
		t.Errorf("%d pieces outlast their time", count)
	}
}
