package systems_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/testenv"
	"github.com/cycad-engine/cycad/systems"
)

func cube(side float64) geom.Vec3 { return geom.V3(side, side, side) }

func TestSheTakesWhatSheLooksAtAndCanReach(t *testing.T) {
	h := handle(t, lying("revolver", 0.3, 1.2), lying("club", -1.2, 0), lying("rifle", 0, -4),
		block("safe", 1.2, -0.3, cube(0.6), 300), lying("shotgun", -0.9, -1.1), block("screen", -0.6, -0.7, geom.V3(1, 0.05, 2), 0))
	for _, name := range []string{"rifle", "safe", "shotgun"} { // too far, too heavy and hidden
		h.lookAt(h.place(name))
		h.tick()
		if h.arm().Target != ecs.None {
			t.Errorf("looking at the %s, the player would take the %s", name, h.World.Name(h.arm().Target))
		}
	}
	standing := h.view().Eye.Z
	h.take("revolver")
	if eye := h.view().Eye.Z; math.Abs(eye-standing) > 0.05 {
		t.Errorf("after stooping, the player's eye is at %.2f and not %.2f", eye, standing)
	}
	h.press(ecs.Grab)
	h.wait(1)
	if z := h.place("revolver").Z; z > 0.2 || !h.did(ecs.Took, "revolver") || !h.did(ecs.Dropped, "revolver") {
		t.Errorf("the dropped revolver is at height %.2f, after %v", z, h.actions)
	}
	h.take("club")
}

func TestALoweredGunLeavesTheMiddleClearAndHitsWhatIsThere(t *testing.T) {
	for _, distance := range []float64{3, 25} {
		h := handle(t, lying("rifle", 0, 1), block("wall", 0, distance, geom.V3(4, 0.2, 3), 0))
		h.take("rifle")
		mark := geom.V3(0, distance-0.1, 1.5)
		h.lookAt(mark)
		h.wait(1)
		muzzle := ecs.Transforms.Get(h.World, h.id("rifle")).Apply(ecs.Guns.Get(h.World, h.id("rifle")).Muzzle)
		if off := muzzle.Sub(h.view().Eye).Normalize().Dist(h.view().Rotation().Forward()); off < geom.Radians(7) {
			t.Errorf("the muzzle is only %.1f degrees from the middle", geom.Degrees(off))
		}
		if h.shoot(mark); len(h.hits) != 1 || h.hits[0].Point.Dist(mark) > 0.06 {
			t.Errorf("a shot at %v hit %+v", mark, h.hits)
		}
	}
}

func TestEveryGunLinesUpWithTheView(t *testing.T) {
	for _, name := range []string{"revolver", "machine-pistol", "shotgun", "rifle", "tranquilliser"} {
		h := handle(t, lying(name, 0, 1))
		h.take(name)
		h.input.Held = ecs.Reach
		for _, pitch := range []float64{-35, 0, 55} {
			h.face(pitch*2, pitch)
			h.wait(1)
			gun, view := ecs.Transforms.Get(h.World, h.id(name)), h.view()
			off := gun.Apply(ecs.Grips.Get(h.World, h.id(name)).Hold.Position).Dist(view.Eye)
			if angle := gun.Rotation.Forward().Dist(view.Rotation().Forward()); off > 0.003 || angle > 0.002 {
				t.Errorf("%s at pitch %g: the sights are %.4f m and %.4f radians off", name, pitch, off, angle)
			}
		}
	}
}

func TestAHeldThingNeverPassesThroughAWall(t *testing.T) {
	const wallAt, thickness, slop = 2.0, 0.05, 0.03
	for i, table := range []string{lying("rifle", 0, 1), lying("club", 0, 1), lying("revolver", 0, 1), lying("crate", 0, 1.2)} {
		for _, classic := range []bool{false, true} {
			h := handle(t, table, block("wall", 0, wallAt, geom.V3(58, thickness, 30), 0))
			thing, chance := ecs.ObjectID(0), rand.New(rand.NewPCG(uint64(i), 3))
			h.take(h.World.Name(thing))
			if classic {
				h.press(ecs.ArmMode)
			}
			touched := 0
			h.each = func() {
				for _, solid := range h.Physics().SolidsOf(nil, thing) {
					if h.arm().Hip == thing || h.arm().Back == thing {
						return
					}
					if y := solid.Box.Bounds().Max.Y; y > wallAt+thickness/2 {
						t.Fatalf("classic %v, tick %d: the %s reaches y = %.3f", classic, h.World.Tick(), h.World.Name(thing), y)
					} else if y > wallAt-thickness/2-slop {
						touched++
					}
				}
			}
			for range 40 {
				h.input.Forward, h.input.Right, h.input.Held = 1, chance.Float64()-0.5, ecs.Buttons(chance.Uint32())&(ecs.Reach|ecs.Crouch|ecs.Wrist)
				h.face(200*chance.Float64()-100, 120*chance.Float64()-60)
				if h.arm().Held == ecs.None {
					h.press(ecs.Stow)
					h.lookAt(h.place(h.World.Name(thing)))
					h.press(ecs.Grab)
				}
				h.press(ecs.Buttons(chance.Uint32()) & (ecs.Use | ecs.Jump | ecs.Stow) & ecs.Buttons(chance.Uint32()))
				h.wait(0.1 + 0.3*chance.Float64())
			}
			if touched == 0 {
				t.Errorf("classic %v: the %s never met the wall", classic, h.World.Name(thing))
			}
		}
	}
}

func TestAGunIsNotLostOnADoorFrame(t *testing.T) {
	for _, heading := range []float64{0, 40, 90, -90} {
		h := handle(t, lying("rifle", 1, 0), block("left", -5.4, 2, geom.V3(10, 0.2, 3), 0), block("right", 5.4, 2, geom.V3(10, 0.2, 3), 0))
		h.take("rifle")
		h.face(heading, 0)
		way := geom.V2(0, 1).Rotate(-geom.Radians(heading))
		h.input.Forward, h.input.Right = way.Y*2.2/3.7, way.X
		h.wait(3)
		if rifle := h.place("rifle"); h.arm().Held != h.id("rifle") || rifle.Y < 4 || rifle.Dist(h.view().Eye) > 0.8 {
			t.Errorf("heading %g: the player is at %.2f holding %d, and the rifle is at %.2f", heading, playerPlace(h.Game), h.arm().Held, rifle)
		}
	}
}

func TestACarriedCrateStopsHerAtAWallAndCanBeStacked(t *testing.T) {
	h := handle(t, lying("crate", 0, 1.2), block("base", 0, 5, cube(1), 25), block("wall", 0, 5.6, geom.V3(6, 0.1, 4), 0))
	h.take("crate")
	h.face(0, 45)
	h.input.Forward = 1
	h.wait(4)
	h.input.Forward = 0
	if gap := h.place("crate").Y - playerPlace(h.Game).Y; gap < 0.55 || h.arm().Held == ecs.None {
		t.Errorf("the player is %.2f m from the middle of the crate, and holds %d", gap, h.arm().Held)
	}
	h.press(ecs.Grab)
	h.wait(2)
	if math.Abs(h.place("crate").Z-1.5) > 0.03 {
		t.Errorf("let go above another, the crate came to rest at %.2f", h.place("crate"))
	}
}

func TestWeightShows(t *testing.T) {
	carry := func(mass float64) (height, lag float64) {
		h := handle(t, block("box", 0, 1, cube(0.5), mass))
		h.take("box")
		h.face(0, 0)
		h.wait(1.5)
		height = h.place("box").Z
		h.face(50, 0)
		h.wait(0.12)
		return height, geom.Radians(50) - h.place("box").XY().Heading()
	}
	lightHeight, lightLag := carry(3)
	heavyHeight, heavyLag := carry(35)
	if heavyHeight > lightHeight-0.04 || heavyHeight < 0.8 || heavyLag < lightLag+0.1 {
		t.Errorf("light: height %.2f, lag %.2f; heavy: height %.2f, lag %.2f", lightHeight, lightLag, heavyHeight, heavyLag)
	}
}

func TestWhatIsTooHeavyToLiftIsDragged(t *testing.T) {
	h := handle(t, block("chest", 0, 1, geom.V3(0.9, 0.7, 0.6), 70))
	h.take("chest")
	h.face(0, 30)
	h.each = func() {
		if z := h.place("chest").Z; z > 0.5 {
			t.Fatalf("the chest rose to %.2f", z)
		}
	}
	h.input.Forward = -1
	h.wait(5)
	if y := h.place("chest").Y; y > -1 || h.arm().Held == ecs.None {
		t.Errorf("the chest got to y = %.2f, and the player holds %d", y, h.arm().Held)
	}
}

func TestSheOpensADoorByHand(t *testing.T) {
	h := handle(t, "[[object]]\nname = \"door\"\ngenerator = \"box\"\nposition = [-0.2, 1, 1.1]\nsize = [1, 0.06, 2]\nloose = true\nmass = 25")
	hinge := asset.Coupling{Kind: asset.Hinge, Pivot: geom.V3(-0.7, 1, 1.1), Axis: geom.V3(0, 0, 1), Damping: 2}
	if _, err := h.Physics().Join("hinge", h.id("door"), ecs.None, hinge); err != nil {
		t.Fatal(err)
	}
	h.take("door")
	h.input.Forward = -1
	h.wait(1.5)
	if turn := ecs.Transforms.Get(h.World, h.id("door")).Rotation.Heading(); turn > -0.6 {
		t.Errorf("pulled, the door turned by %.2f radians", turn)
	}
	h.wait(3)
	if h.arm().Held != ecs.None {
		t.Error("the player walked away and still holds the door")
	}
}

func TestALighterThingIsThrownFarther(t *testing.T) {
	throw := func(side, mass float64) float64 {
		h := handle(t, block("thing", 0, 1, cube(side), mass))
		h.take("thing")
		h.face(0, 5)
		h.wait(0.5)
		h.press(ecs.Throw)
		h.wait(2.5)
		if at := h.place("thing"); !h.did(ecs.Threw, "thing") || math.Abs(at.X) > 1 || h.health("Player").Fraction() < 1 {
			t.Errorf("%g kg landed at %.2f after %v", mass, at, h.actions)
		}
		return h.place("thing").Y
	}
	if stone, crate := throw(0.1, 1), throw(0.8, 25); stone < 12 || crate < 1.5 || crate > 5 {
		t.Errorf("a stone went %.1f m and a crate %.1f m", stone, crate)
	}
}

func TestTwoThingsAreStowedAndDrawnInTurn(t *testing.T) {
	h := handle(t, lying("revolver", 0, 1), lying("rifle", 1, 0), lying("crate", -1.3, 0))
	for _, name := range []string{"revolver", "rifle", "crate"} {
		h.take(name)
		h.press(ecs.Stow)
		h.wait(0.5)
	}
	if arm := h.arm(); arm.Hip != h.id("revolver") || arm.Back != h.id("rifle") || arm.Held != h.id("crate") {
		t.Fatalf("the player has %+v", arm)
	}
	h.press(ecs.Grab)
	h.walkTo(geom.V2(5, 5), 0.3)
	for _, want := range []string{"revolver", "", "rifle", "", "revolver"} {
		h.press(ecs.Stow)
		h.wait(0.8)
		if held := h.World.Name(h.arm().Held); held != want || want != "" && h.place(want).Dist(h.view().Eye) > 0.7 {
			t.Fatalf("the player holds %q, want %q in view", held, want)
		}
	}
	h.World.Remove(h.id("revolver"))
	h.World.Remove(h.id("rifle"))
	h.press(ecs.Stow | ecs.Use)
	if h.arm().Held != ecs.None || h.arm().Back != ecs.None {
		t.Errorf("with both removed, the player has %+v", h.arm())
	}
}

func TestAFingerPressesOneKeyOfThree(t *testing.T) {
	key := func(name, x string) string {
		return "[[object]]\nname = \"" + name + "\"\ngenerator = \"box\"\nsize = [0.05, 0.02, 0.05]\nposition = [" + x + ", 0.94, 1.4]"
	}
	for _, name := range []string{"1", "2", "3"} {
		h := handle(t, block("wall", 0, 1, geom.V3(3, 0.1, 3), 0), key("1", "-0.06"), key("2", "0"), key("3", "0.06"))
		h.lookAt(h.place(name))
		h.press(ecs.Use)
		h.wait(1)
		for _, other := range []string{"1", "2", "3"} {
			if h.did(ecs.Touched, other) != (other == name) {
				t.Errorf("pressing key %s gave %v", name, h.actions)
			}
		}
	}
}

func TestTheClassicHandFollowsTheMouseAndPushes(t *testing.T) {
	h := handle(t, block("post", -0.12, 0.62, geom.V3(0.1, 0.1, 1.42), 0),
		"[[object]]\nname = \"can\"\ngenerator = \"box\"\nsize = [0.08, 0.08, 0.2]\nposition = [-0.12, 0.62, 1.53]\nloose = true\nmass = 0.5")
	h.press(ecs.ArmMode)
	h.input.Held = ecs.Reach
	h.wait(0.6)
	before := h.arm().Palm.Position
	for range 30 {
		h.input.Turn = 0.02
		h.tick()
	}
	h.wait(1)
	if h.view().Heading != 0 || h.arm().Palm.Position.X > before.X-0.2 {
		t.Errorf("the view turned by %.2f, and the palm went from %.2f to %.2f", h.view().Heading, before, h.arm().Palm.Position)
	}
	if z := h.place("can").Z; z > 0.5 || !h.did(ecs.Touched, "can") {
		t.Errorf("the can is at height %.2f, after %v", z, h.actions)
	}
	h.input.Turn = 0.5
	h.tick()
	if h.view().Heading < 0.4 {
		t.Errorf("with the arm at its limit, the view turned by only %.2f", h.view().Heading)
	}
}

func TestMashingButtonsAmongThingsBreaksNothing(t *testing.T) {
	seeds := uint64(2)
	if testenv.IsLong() {
		seeds = 60
	}
	for seed := range seeds {
		h := handle(t, lying("machine-pistol", 0, 1), lying("shotgun", 1, 0), lying("club", -1, 0), lying("rock", 0, -1), lying("branch", 2, -2),
			block("crate", 1.5, 1.5, cube(1), 25), block("chest", -1.5, 1.5, cube(0.7), 70), block("pillar", -1.5, -1.5, geom.V3(1, 1, 3), 0))
		chance := rand.New(rand.NewPCG(seed, 9))
		h.each = func() {
			if palm := h.arm().Palm; !palm.Finite() || palm.Position.Dist(h.view().Eye) > 3.5 || h.view().Eye.Z < 0.1 {
				t.Fatalf("seed %d, tick %d: the palm is at %.2f and the eye at %.2f", seed, h.World.Tick(), palm, h.view().Eye)
			}
		}
		for range 120 {
			if thing := ecs.ObjectID(chance.IntN(7)); chance.IntN(40) == 0 {
				h.World.Remove(thing)
			} else if at := ecs.Transforms.Get(h.World, thing); at != nil && at.Position.Dist(h.view().Eye) > 0.9 {
				h.lookAt(at.Position)
			}
			h.input.Forward, h.input.Held, h.input.Turn = chance.Float64()-0.3, ecs.Buttons(chance.Uint32()&chance.Uint32()), chance.NormFloat64()/5
			h.press(ecs.Buttons(chance.Uint32() & chance.Uint32()))
			h.wait(0.5 * chance.Float64())
			for _, thing := range h.Watch().Scene(1, 0, 0).Things {
				if slices.ContainsFunc(thing.Pose, func(joint geom.Transform) bool { return !joint.Finite() }) {
					t.Fatalf("seed %d, tick %d: %s has a joint that is nowhere", seed, h.World.Tick(), thing.Model.Name)
				}
			}
		}
		if len(h.actions) == 0 {
			t.Errorf("seed %d: the hand did nothing", seed)
		}
	}
}

// busyHands takes, fires, stows, swings and throws, with saves in the middle of each.
func busyHands() resumeCase {
	presses := map[int64]ecs.Buttons{
		30: ecs.Grab, 150: ecs.Stow, 180: ecs.Stow, 215: ecs.ArmMode, 260: ecs.Throw, 275: ecs.ArmMode, 320: ecs.Use,
	}
	return resumeCase{
		name:  "busy hands",
		level: levelWritten(bareGround(lying("machine-pistol", 0, 1.2), lying("crate", 0, 4), raptorAt("raptor", 0, 7, 90))),
		ticks: 360,
		input: func(game *systems.Game) ecs.Input {
			tick := game.World.Tick()
			input := ecs.Input{Pressed: presses[tick]}
			switch {
			case tick == 1:
				input.Tilt = -0.95
			case tick == 70:
				input.Tilt = 0.82
			case tick > 100 && tick < 145:
				input.Held = ecs.Use
			case tick > 215 && tick < 255:
				input.Held, input.Turn, input.Forward = ecs.Reach|ecs.Use, 0.01, 0.5
			}
			return input
		},
		confirm: func(t *testing.T, game *systems.Game) {
			t.Helper()
			gun := game.World.Find("machine-pistol")
			if rounds, arm := ecs.Magazines.Get(game.World, gun).Rounds, ecs.Arms.Get(game.World, ecs.PlayerID); rounds > 20 || arm.Thrown != gun {
				t.Errorf("%d rounds are left, and the player threw %d", rounds, arm.Thrown)
			}
		},
	}
}
