package systems_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/testenv"
	"github.com/cycad-engine/cycad/systems"
)

func cubeShape(side float64) asset.Shape {
	return asset.Shape{Boxes: []asset.Collider{{Box: geom.Box{Rotation: geom.IdentityQuat(), Half: cube(side / 2)}}}}
}

func TestAGunAndGripAddedToABlockShootAThingThatWasGivenVitals(t *testing.T) {
	h := handle(t, block("block", 0, 1, cube(0.1), 1), block("target", 0, 8, cube(2), 0))
	h.take("block")
	ecs.Guns.Set(h.World, h.id("block"), asset.Gun{Rounds: 3, Rate: 2, Damage: 30, Range: 50})
	ecs.Grips.Set(h.World, h.id("block"), asset.Grip{Palm: geom.Identity()})
	ecs.Vitals.Set(h.World, h.id("target"), asset.Vitals{Points: 50})
	h.shoot(h.place("target"))
	if rounds := ecs.Magazines.Get(h.World, h.id("block")).Rounds; rounds != 2 || h.health("target").Points != 20 {
		t.Errorf("a shot leaves %d rounds, and the target with %+v", rounds, h.health("target"))
	}
	ecs.Vitals.Get(h.World, h.id("target")).Points = 100
	ecs.Guns.Remove(h.World, h.id("block"))
	h.shoot(h.place("target"))
	if len(h.shots) != 1 || h.health("target") != (ecs.Health{Points: 40, Max: 100}) {
		t.Errorf("with the gun removed and the vitals doubled, %d shots leave %+v", len(h.shots), h.health("target"))
	}
}

func TestTheHandLetsGoOfWhatIsNoLongerLoose(t *testing.T) {
	h := handle(t, lying("revolver", 0, 1), lying("rifle", 1, 0), lying("club", -1, 0))
	h.take("revolver")
	ecs.Bodies.Remove(h.World, h.id("revolver"))
	h.tick()
	if h.arm().Held != ecs.None || !h.did(ecs.Dropped, "revolver") || ecs.Drives.Len(h.World) > 0 {
		t.Errorf("the arm is %+v after %v", h.arm(), h.actions)
	}
	h.take("rifle")
	h.press(ecs.Stow)
	h.wait(0.5)
	h.take("club")
	ecs.Arms.Remove(h.World, ecs.PlayerID)
	h.wait(3)
	if club, rifle := h.place("club"), h.place("rifle"); club.Z > 0.6 || rifle.Z > 0.6 || ecs.Appearances.Get(h.World, h.id("rifle")).Hidden {
		t.Errorf("with no arm, the club is at %.2f and the rifle at %.2f", club, rifle)
	}
}

// meddle adds, changes or removes one component at random, mostly on what the player handles.
func meddle(game *systems.Game, chance *rand.Rand) {
	w := game.World
	ids := slices.Collect(ecs.NewQuery().All(w))
	if len(ids) == 0 {
		return
	}
	id, other := ids[chance.IntN(len(ids))], ids[chance.IntN(len(ids))]
	if arm := ecs.Arms.Get(w, ecs.PlayerID); arm != nil && w.Exists(arm.Held) && chance.IntN(3) == 0 {
		id = arm.Held
	}
	place := geom.V3(chance.NormFloat64(), chance.NormFloat64(), 0.5+chance.Float64())
	at, body, shape := ecs.Transforms.Get(w, id), ecs.Bodies.Get(w, id), ecs.Colliders.Get(w, id)
	if body == nil {
		body = &ecs.Body{}
	}
	if shape == nil || len(shape.Boxes) == 0 {
		shape = new(cubeShape(1))
	}
	removable := []ecs.AnyComponent{
		ecs.Bodies, ecs.Colliders, ecs.Guns, ecs.Grips, ecs.Magazines, ecs.Vitals, ecs.Healths, ecs.Weapons,
		ecs.Drives, ecs.Hands, ecs.Walkers, ecs.Views, ecs.Controls, ecs.Appearances, ecs.Arms,
	}
	remove := func() { removable[chance.IntN(len(removable))].Info().Remove(w, id) }
	changes := []func(){
		remove, remove, remove, remove, remove,
		func() { ecs.Bodies.Set(w, id, ecs.Body{Mass: 60 * chance.Float64() * chance.Float64()}) },
		func() { ecs.Bodies.Set(w, id, ecs.Body{Mass: 2, Asleep: true}) },
		func() { ecs.Colliders.Set(w, id, cubeShape(0.05+0.5*chance.Float64())) },
		func() {
			ecs.Guns.Set(w, id, asset.Gun{Rounds: 9, Rate: float64(chance.IntN(9)), Damage: 5, Range: 50, Push: 5, FlashLength: 1})
		},
		func() { ecs.Grips.Set(w, id, asset.Grip{Palm: geom.Identity()}) },
		func() { ecs.Vitals.Set(w, id, asset.Vitals{Points: float64(chance.IntN(4)) * 500}) },
		func() { ecs.Arms.Set(w, ecs.PlayerID, ecs.Arm{Palm: geom.Identity(), Held: other}) },
		func() {
			ecs.Walkers.Set(w, id, ecs.Walker{Segments: []ecs.Segment{{Radius: 0.3, Top: 1}}, Mass: 40, Hip: 0.5})
		},
		func() { ecs.Transforms.Set(w, id, geom.Pose(place, geom.Yaw(chance.Float64()))) },
		func() { at.Position = place },
		func() { at.Scale = 0.5 + chance.Float64() },
		func() { body.Velocity = place },
		func() { body.Mass = 50 * chance.Float64() },
		func() { *body = ecs.Body{Mass: body.Mass} },
		func() { body.Frozen = !body.Frozen },
		func() { body.Asleep = !body.Asleep },
		func() { shape.Boxes[0].Box.Half.Z = 0.3 * chance.Float64() },
		func() { shape.Boxes = shape.Boxes[1:] },
		func() { shape.Boxes = append(shape.Boxes, cubeShape(0.2).Boxes...) },
		func() { game.Physics().SetSolid(id, chance.IntN(3) > 0) },
		func() { w.Remove(other) },
		func() {
			_, _ = w.Create("made", geom.At(place), ecs.Colliders.With(cubeShape(0.2)), ecs.Bodies.With(ecs.Body{Mass: 1}))
		},
		func() { // it is refused for many pairs
			_, _ = game.Physics().Join("link", id, other, asset.Coupling{Kind: asset.LinkKind(chance.IntN(4)), Pivot: at.Position, Axis: geom.V3(0, 0, 1)})
		},
	}
	changes[chance.IntN(len(changes))]()
}

// meddlingOptions gives a game of some of the plugins, in which components are also meddled with in mid-tick.
func meddlingOptions(seed uint64, names []string) systems.Options {
	plugins := slices.DeleteFunc(systems.DefaultPlugins(), func(p systems.Plugin) bool { return !slices.Contains(names, p.Name) })
	plugins = append(plugins, systems.Plugin{Name: "meddler", Build: func(g *systems.Game) error {
		for _, phase := range []systems.Phase{systems.Steer, systems.Move, systems.Pose, systems.Judge} {
			g.Add(phase, ecs.System{Name: fmt.Sprint("meddler-", phase), Step: func() {
				if g.World.Rand.IntN(50) == 0 {
					meddle(g, g.World.Rand)
				}
			}})
		}
		return nil
	}})
	return systems.Options{Seed: seed, Plugins: plugins}
}

// meddlingTick meddles between ticks, and then plays one in which the player goes for whatever is near.
func meddlingTick(game *systems.Game) {
	w, chance := game.World, game.World.Rand
	var input ecs.Input
	if chance.IntN(10) == 0 {
		input.Pressed = []ecs.Buttons{ecs.Grab, ecs.Use, ecs.Use, ecs.Use, ecs.Stow, ecs.Throw, ecs.ArmMode}[chance.IntN(7)]
	}
	if view, arm := ecs.Views.Get(w, ecs.PlayerID), ecs.Arms.Get(w, ecs.PlayerID); view != nil && arm != nil && arm.Held == ecs.None {
		input.Turn, input.Tilt = 0.1, -0.9-view.Pitch
		if arm.Target != ecs.None {
			input.Turn, input.Pressed = 0, ecs.Grab
		}
	}
	game.Step(input)
	if chance.IntN(8) == 0 {
		meddle(game, chance)
	}
}

func TestComponentsMayComeAndGoAtAnyMomentAndSavesStayExact(t *testing.T) {
	const ticksBetweenSaves, saves = 40, 8
	seeds := uint64(12)
	if testenv.IsLong() {
		seeds = 200
	}
	catalogue, err := handlersCatalogue()
	if err != nil {
		t.Fatal(err)
	}
	level := levelWritten(bareGround(lying("machine-pistol", 0, 1), lying("shotgun", 1, 0), lying("club", -1, 0), lying("rock", 0, -1),
		block("crate", 1, 1, cube(0.6), 15), block("chest", -1, 1, cube(0.7), 70), block("pillar", -1.5, -1.5, geom.V3(1, 1, 3), 0)))(t, catalogue)
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	for seed := range seeds {
		all := []string{"physics", "attach", "combat", "player", "arm"}
		options := meddlingOptions(seed, all[:min(len(all), 3+int(seed%4))]) // with no player, with no arm, and twice whole
		game, err := systems.New(level, options)
		must(err)
		for range saves {
			save, err := game.World.Save()
			must(err)
			twin, _, err := systems.Resume(level, options, save)
			must(err)
			for range ticksBetweenSaves {
				meddlingTick(game)
				meddlingTick(twin)
				game.Watch().Scene(1, 0, 0)
			}
			want, err := game.World.Hash()
			must(err)
			got, err := twin.World.Hash()
			must(err)
			if got != want {
				t.Fatalf("seed %d: by tick %d, a game that was saved and loaded has gone another way", seed, game.World.Tick())
			}
		}
	}
}
