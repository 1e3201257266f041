package navigation_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/testenv"
	"github.com/cycad-engine/cycad/systems"
	"github.com/cycad-engine/cycad/systems/navigation"
)

const raptor = "base:raptor"

func TestTakesTheBridge(t *testing.T) {
	start(t, newPlan(0).ravine().bridge(0, 4).animal(raptor, 5, -30, 0)).expect(arrived, geom.V3(5, 30, 0), 16)
}

// bitten lets the minds of base run, and reports whether the player is attacked within some seconds.
func (t *trial) bitten(seconds float64) bool {
	return t.until(seconds, func() bool {
		hurts := ecs.Hurts.Read(t.World)
		return len(hurts) > 0 && hurts[0].Victim == ecs.PlayerID && hurts[0].Cause == ecs.ByAttack
	})
}

func (t *trial) putPlayer(feet geom.Vec3) {
	t.Physics().Teleport(ecs.PlayerID, feet.Add(geom.Vec3{Z: ecs.Walkers.Get(t.World, ecs.PlayerID).Hip}), geom.Yaw(math.Pi))
}

const hungry = "mind = { drives = { hunger = 1 }, smell = 50 }"

func TestHuntsByTheBridge(t *testing.T) {
	trial := startScripted(t, newPlan(0).ravine().bridge(0, 4).animal(raptor, 5, -20, 0).addf(hungry), "")
	if trial.putPlayer(geom.V3(5, 20, 0)); !trial.bitten(45) || trial.fell > 1 {
		t.Errorf("it is at %.1f, after a fall of %.1f m", trial.feet(), trial.fell)
	}
}

func deck() *plan {
	return newPlan(0).box(0, 20, 4, 20, 20, 0.3).box(0, 4.05, 1.97, 4, 12.7, 0.3).addf("pitch = 18.6")
}

func TestAGoalsHeightPicksItsFloor(t *testing.T) {
	for name, c := range map[string]struct {
		place string
		floor float64
	}{
		"on the deck": {"0, 22, 4.15", 4.15}, "at hip height over it": {"0, 22, 5", 4.15}, "under it": {"0, 22, 0", 0},
		"two numbers": {"7, 22", 0}, "deep in the ground": {"7, 22, -30", 0}, "high in the air": {"7, 22, 50", 0},
	} {
		t.Run(name, func(t *testing.T) {
			trial := startScripted(t, deck().animal(raptor, 7, -8, 0), `
				cycad.behaviour{name = "go", score = function() return 1.5 end, update = function(self)
					self:move_to(`+c.place+`, "run")
					if self:arrived() then cycad.win() end
				end}`)
			if !trial.until(15, func() bool { return ecs.OutcomeOf(trial.World) == ecs.Won }) || math.Abs(trial.feet().Z-c.floor) > 0.01 || math.Abs(trial.feet().Y-22) > 1 {
				t.Errorf("it is at %.1f; errors: %q", trial.feet(), trial.Scripts().Errors())
			}
		})
	}
}

func TestAThingIsNotItsOwnFloor(t *testing.T) {
	p := newPlan(0).wall(-5, 10, 5, 10, 4).box(0, 9.8, 1.5, 0.2, 0.1, 0.2).box(8, 0, 2.5, 0.9, 0.9, 0.9).addf("loose = true\nfrozen = true")
	trial := start(t, p.animal(raptor, 0, 0, 0))
	for _, thing := range []geom.Vec3{{Y: 9.8, Z: 1.5}, {X: 8, Z: 2.5}} {
		*trial.intent() = ecs.Intent{Goal: ecs.SomePoint(thing), Within: 2, Speed: 5}
		if got := trial.finish(10); got != arrived {
			t.Errorf("sent to %v, it is %s", thing, got)
		}
	}
}

func TestUnderADeckWithNoWayUpIsNotArriving(t *testing.T) {
	trial := start(t, newPlan(0).box(0, 20, 4, 20, 20, 0.3).animal(raptor, 0, 22, 0))
	trial.expect(unreachable, geom.V3(0, 22, 4.15), 1)
}

// house has two floors, a door, and stairs that end in a sharp turn.
func house() *plan {
	p := newPlan(0).box(0, 0, 0.05, 10, 8, 0.1).box(0, 0, 6.1, 10.6, 8.6, 0.2)
	p.box(-2.95, -3.9, 3, 4.1, 0.2, 6).box(2.95, -3.9, 3, 4.1, 0.2, 6).box(0, -3.9, 4.25, 1.8, 0.2, 3.5)
	p.box(0, 3.9, 3, 10, 0.2, 6).box(-4.9, 0, 3, 0.2, 8, 6).box(4.9, 0, 3, 0.2, 8, 6)
	p.box(-0.9, 0, 3, 8.2, 8, 0.2).box(4, 3.15, 3, 1.6, 1.3, 0.2)
	for i := range 15 {
		height := 0.3 + 0.2*float64(i)
		p.box(4.05, -1.85+0.3*float64(i), height/2, 1.5, 0.3, height)
	}
	return p
}

func TestGoesUpstairsAndDownAgain(t *testing.T) {
	trial := start(t, house().animal(raptor, 0, -14, 0))
	trial.expect(arrived, geom.V3(0, 0, 3.1), 25)
	trial.expect(arrived, geom.V3(0, -14, 0), 25)
}

func TestHuntsUpstairs(t *testing.T) {
	trial := startScripted(t, house().animal(raptor, 0, -14, 0).addf(hungry), "")
	if trial.putPlayer(geom.V3(0, 0, 3.1)); !trial.bitten(60) || trial.feet().Z < 3 {
		t.Errorf("it is at %.1f", trial.feet())
	}
}

func TestGoesThroughATunnelOfMeshUnderTheTerrain(t *testing.T) {
	p := newPlan(0).wall(0, -100, 0, 100, 5).addf("[[hole]]\nposition = [-9, 0]\nsize = [10, 3]\n[[hole]]\nposition = [9, 0]\nsize = [10, 3]")
	p.addf(`[[object]]
		generator = "box"
		collider = "mesh"
		position = [0, 0, 0]
		part = [
		  { size = [28, 3.6, 0.2], position = [0, 0, -3.1] },
		  { size = [28, 0.3, 2.9], position = [0, -1.65, -1.55] }, { size = [28, 0.3, 2.9], position = [0, 1.65, -1.55] },
		  { size = [9.5, 3, 0.2], position = [9.5, 0, -1.6], roll = -18.4 }, { size = [9.5, 3, 0.2], position = [-9.5, 0, -1.6], roll = 18.4 },
		]`)
	start(t, p.animal(raptor, -20, 6, 0)).expect(arrived, geom.V3(20, 6, 0), 25)
}

func TestBacksOutOfADeadEnd(t *testing.T) {
	trial := start(t, newPlan(0).wall(-1.65, -6, -1.65, 6, 3).wall(1.65, -6, 1.65, 6, 3).wall(-1.8, 6, 1.8, 6, 3).animal(raptor, 0, 0, 0))
	trial.send(geom.V3(0, -30, 0), 0.4)
	if trial.wait(1.5); trial.feet().Y > -1 || ecs.Transforms.Get(trial.World, trial.id).Rotation.Forward().Y < 0.9 {
		t.Errorf("it is at %.1f, and not going backwards", trial.feet())
	}
	trial.expect(arrived, geom.V3(0, -30, 0), 14)
}

func TestLeapsOnToAPerchAndDownAgain(t *testing.T) {
	trial := start(t, newPlan(0.3).box(0, 0, 0.75, 2.5, 2.5, 1.5).animal(raptor, 0, 15, 180))
	trial.expect(arrived, geom.V3(0, 0, 1.5), 8)
	if trial.expect(arrived, geom.V3(12, 0, 0), 8); trial.leaps != 2 {
		t.Errorf("it leapt %d times", trial.leaps)
	}
}

func TestKnowsAtOnceThatAPerchIsTooHigh(t *testing.T) {
	trial := start(t, newPlan(0).box(0, 0, 1.75, 2.5, 2.5, 3.5).animal(raptor, 0, 15, 180))
	trial.send(geom.V3(0, 0.5, 3.5), 1)
	trial.wait(0.25)
	if nearest, failed := navigation.Nearest(trial.World, trial.id); !failed || nearest.Dist(geom.V3(0, 1.7, 0)) > 0.4 {
		t.Errorf("the nearest point is %.1f, %v", nearest, failed)
	}
	if trial.finish(5) != unreachable || trial.feet().Y > 4 || trial.leaps > 0 {
		t.Errorf("it is at %.1f", trial.feet())
	}
}

func TestLeapsAGapInABridgeIfItCan(t *testing.T) {
	broken := func(gap float64) *plan {
		return newPlan(0.5).ravine().box(0, -6-gap/2, -0.1, 6, 12, 0.3).box(0, 6+gap/2, -0.1, 6, 12, 0.3)
	}
	goal := newPlan(0.5).at(0, 20, 0)
	start(t, broken(3).animal(raptor, 0, -20, 0)).expect(arrived, goal, 15)
	start(t, broken(7).animal(raptor, 0, -20, 0)).expect(unreachable, goal, 15)
}

func TestDropsOffARoofButNotIntoAPit(t *testing.T) {
	const height = 2.5
	start(t, newPlan(0).box(0, 0, height/2, 6, 6, height).animal(raptor, 0, 0, 0, height+1.1)).expect(arrived, geom.V3(15, 0, 0), 10)
	yard := newPlan(0).box(0, 8, height/2, 26, 10, height).box(0, -8, height/2, 26, 10, height).box(8, 0, height/2, 10, 6, height).box(-8, 0, height/2, 10, 6, height)
	start(t, yard.animal(raptor, 0, -8, 0, height+1.1)).expect(unreachable, geom.V3(0, 0, 0), 10)
}

func TestAnAnimalThatCannotLeapStepsOffALowPlatform(t *testing.T) {
	p := newPlan(0).box(0, 0, 0.55, 20, 20, 1.1).animal("base:parasaurolophus", 0, 0, 0, 3.5)
	trial := start(t, p)
	if trial.walker().Step > 1 {
		t.Fatalf("it can step %.2f m", trial.walker().Step)
	}
	trial.wait(1)
	trial.expect(arrived, geom.V3(0, 30, 0), 20)
}

func TestStopsAtABrinkWithNoPath(t *testing.T) {
	for _, heading := range []float64{0, 0.6, -1.2} {
		level, catalogue := open(t, newPlan(0).ravine().animal(raptor, 0, -25, 0).String())
		// This steers as a rider would, after navigation has had its say.
		rider := systems.Plugin{Name: "rider", Build: func(g *systems.Game) error {
			g.Add(systems.Steer, ecs.System{Name: "rider", Step: func() {
				id := g.World.Find("a")
				*ecs.Intents.Get(g.World, id) = ecs.Intent{Speed: 9, Via: ecs.SomePoint(ecs.Transforms.Get(g.World, id).Position.Add(geom.Facing(heading).Scale(20).At(0)))}
			}})
			return nil
		}}
		plugins := systems.DefaultPlugins().After("navigation", rider)
		trial := begin(t, level, systems.Options{Catalogue: catalogue, NoScripts: true, Plugins: plugins})
		if trial.wait(9); trial.fell > 0.5 || trial.feet().Z < -1 || trial.feet().Y < -11 {
			t.Errorf("heading %v: it is at %.1f", heading, trial.feet())
		}
	}
}

func lake() *plan {
	return newPlan(0).addf("[[terrain.shape]]\nposition = [0, 0]\nradius = 8\nfade = 10\nheight = -3\n[[water]]\nheight = -0.2")
}

func TestKeepsOutOfDeepWater(t *testing.T) {
	trial, deepest := start(t, lake().animal(raptor, 0, -25, 0)), 0.0
	trial.send(geom.V3(0, 25, 0), 1)
	trial.until(15, func() bool { deepest = max(deepest, trial.walker().Wading); return false })
	if deepest > 0.85*trial.walker().Hip || trial.feet().Dist(geom.V3(0, 25, 0)) > 1 {
		t.Errorf("it is at %.1f, and waded in %.1f m", trial.feet(), deepest)
	}
	trial.expect(unreachable, geom.V3(0, 0, -3), 10)
}

func TestWadesOutUnbidden(t *testing.T) {
	trial := start(t, lake().animal(raptor, 3, 0, 90))
	if trial.wait(14); trial.walker().Wading > 0.8*trial.walker().Hip || trial.feet().X < 8 || trial.walker().Velocity.Len() > 0.1 {
		t.Errorf("it is at %.1f, in %.1f m of water", trial.feet(), trial.walker().Wading)
	}
}

// pen is a yard with a door in its south wall, hung with some more keys.
func pen(link string) *plan {
	p := newPlan(0).wall(-5, 0, -0.75, 0, 4).wall(0.75, 0, 5, 0, 4).wall(-5, 0, -5, 10, 4).wall(5, 0, 5, 10, 4).wall(-5, 10, 5, 10, 4)
	return p.addf("[[object]]\nname = 'door'\ngenerator = 'box'\nsize = [1.42, 0.06, 2.28]\nloose = true\nmass = 25\nposition = [0, 0, 1.16]").
		addf("[[link]]\nobject = 'door'\nkind = 'door'\n%s", link)
}

func TestPushesADoorUnlessItIsLatched(t *testing.T) {
	inside := geom.V3(-2, 6, 0)
	trial := start(t, pen("").animal(raptor, 4, -10, 0))
	trial.expect(arrived, inside, 10)
	trial.expect(arrived, geom.V3(4, -10, 0), 15)

	trial = start(t, pen("force = 5000").animal(raptor, 4, -10, 0))
	trial.expect(unreachable, inside, 10)
	trial.Physics().SetMotor(1, asset.Motor{})
	trial.send(inside, 0.4)
	if !trial.until(1, func() bool { return !trial.route().Unreachable }) {
		t.Fatal("it has not noticed that the door is unlatched")
	}
	trial.expect(arrived, inside, 20)
}

func TestGivesUpOnADoorThatOpensTheOtherWay(t *testing.T) {
	trial := start(t, pen("limits = [-100, 0]").animal(raptor, 0, -6, 0))
	trial.send(geom.V3(0, 6, 0), 0.4)
	if !trial.until(5, func() bool { return trial.walker().Blocked }) || !trial.until(5, func() bool { return trial.route().Unreachable }) {
		t.Errorf("it is at %.1f after %.1f s", trial.feet(), trial.World.Time())
	}
}

func TestFollowsWhatIsMovedOrGone(t *testing.T) {
	p := newPlan(0).ravine().bridge(0, 4).addf("name = 'near'").bridge(25, 4).box(50, -50, 2, 5, 1, 4).addf("name = 'block'").animal(raptor, 0, -30, 0)
	for name, change := range map[string]func(*trial){
		"the bridge goes": func(t *trial) { t.World.Remove(t.World.Find("near")) },
		"it is blocked":   func(t *trial) { t.Physics().Teleport(t.World.Find("block"), geom.V3(0, 0, 2), geom.IdentityQuat()) },
	} {
		t.Run(name, func(t *testing.T) {
			trial := start(t, p)
			trial.send(geom.V3(0, 20, 0), 1)
			trial.wait(2)
			change(trial)
			if !trial.until(12, func() bool { return trial.feet().X > 20 }) || trial.idle > 1 {
				t.Errorf("it is at %.1f, and stood for %.1f s", trial.feet(), trial.idle)
			}
			trial.expect(arrived, geom.V3(0, 20, 0), 15)
		})
	}
}

func TestKeepsOutOfKeepOutBoxes(t *testing.T) {
	trial := start(t, newPlan(0).addf("[[keep_out]]\nposition = [0, 0, 1]\nsize = [16, 4, 6]").animal(raptor, 0, -10, 0))
	trial.send(geom.V3(0, 10, 0), 0.4)
	if trial.until(10, func() bool { return math.Abs(trial.feet().X) < 7 && math.Abs(trial.feet().Y) < 1.3 }) {
		t.Errorf("it is at %.1f", trial.feet())
	}
	trial.expect(arrived, geom.V3(0, 10, 0), 1)
	trial.expect(unreachable, geom.V3(0, 0, 0), 10)
}

func TestAPackCrossesANarrowBridgeBothWays(t *testing.T) {
	widths := []float64{2.5}
	if testenv.IsLong() {
		widths = []float64{1.6, 1.8, 2, 2.2, 2.5, 2.8, 3, 3.5, 4, 5}
	}
	for _, width := range widths {
		t.Run(fmt.Sprint(width), func(t *testing.T) { crossBothWays(t, width) })
	}
}

func crossBothWays(t *testing.T, width float64) {
	t.Helper()
	p := newPlan(0).ravine().bridge(0, width).animal(raptor, 0, -20, 0)
	for i := range 7 {
		p.addf("[[creature]]\nspecies = 'base:raptor'\nposition = [%d, %d]", 3*i-9, 16*(i%3/2*2-1))
	}
	trial := start(t, p)
	goals := map[ecs.ID]geom.Vec3{}
	for id := range ecs.Routes.All(trial.World) {
		at := ecs.Transforms.Get(trial.World, id).Position
		goals[id] = geom.V3(at.X, math.Copysign(25, -at.Y), 0)
	}
	across := trial.until(40, func() bool {
		all := true
		for id, goal := range goals {
			*ecs.Intents.Get(trial.World, id) = ecs.Intent{Goal: ecs.SomePoint(goal), Speed: 9, Within: 2}
			at := ecs.Transforms.Get(trial.World, id).Position
			if all = all && at.Dist(goal) < 3; at.Z < -1 {
				t.Fatalf("one has fallen at %.1f after %.1f s", at, trial.World.Time())
			}
		}
		return all
	})
	for id := range goals {
		if !across {
			t.Errorf("one is at %.1f, with %+v", ecs.Transforms.Get(trial.World, id).Position, ecs.Routes.Get(trial.World, id))
		}
	}
}
