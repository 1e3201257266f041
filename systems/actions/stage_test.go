package actions_test

import (
	"math"
	"slices"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render"
)

func (g *game) act(action asset.Action) *game {
	g.t.Helper()
	must(g.World.Act(action))(g.t)
	return g
}

// play holds some controls, and returns how far the player goes and turns.
func (g *game) play(ticks int) (metres, radians float64) {
	before, view := *ecs.Transforms.Get(g.World, ecs.PlayerID), *ecs.Views.Get(g.World, ecs.PlayerID)
	for range ticks {
		g.Step(ecs.Input{Forward: 1, Turn: 0.001})
	}
	return ecs.Transforms.Get(g.World, ecs.PlayerID).Position.XY().Dist(before.Position.XY()), ecs.Views.Get(g.World, ecs.PlayerID).Heading - view.Heading
}

func wantAbout(t *testing.T, what string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Errorf("%s is %g, not %g", what, got, want)
	}
}

func TestTheCameraTakesTheViewAndTheControls(t *testing.T) {
	level := yard + atStart(`action = "camera", stop = [{seconds = 0, position = [0, 0, 20]}, {seconds = 1, position = [10, 0, 20], roll = 20}]`)
	g := start(t, level, "").step(1)
	metres, radians := g.play(30)
	wantAbout(t, "the player's move and turn", metres+radians, 0, 1e-9)
	g = g.resumeIn(level)
	scene := g.Watch().Scene(1, 0, 0)
	wantAbout(t, "the camera's way from the middle of its path", scene.Camera.Eye.Dist(geom.V3(5, 0, 20)), 0, 0.01)
	wantSame(t, "whether the view is hers", scene.FirstPerson, false)
	wantSame(t, "whether the player's body is drawn", slices.ContainsFunc(scene.Things, func(thing render.Thing) bool { return thing.FollowsView }), false)
	metres, _ = g.step(30).play(60)
	wantAbout(t, "the run afterwards", metres, 3.4, 0.4)
	wantSame(t, "whether the view is hers again", g.Watch().Scene(1, 0, 0).FirstPerson, true)
}

func TestControlsAndGameSpeed(t *testing.T) {
	g := start(t, yard, `cycad.act{action = "controls", move = false} cycad.act{action = "game_speed", speed = 0.5, seconds = 1}`).step(1)
	metres, radians := g.play(20)
	wantAbout(t, "the move", metres, 0, 1e-9)
	wantAbout(t, "the turn", radians, 0.02, 1e-9)
	wantSame(t, "the speed", ecs.SpeedOf(g.World), 0.5)
	metres, radians = g.act(asset.SetControls{Move: new(true), Look: new(false)}).play(12)
	wantSame(t, "whether the player moves and turns", []bool{metres > 0.1, radians != 0}, []bool{true, false})
	wantSame(t, "the speed after half a second of play", ecs.SpeedOf(g.World), 1)
}

func TestCruiseLeapScaleAndShuffle(t *testing.T) {
	g := start(t, yard+atStart(`action = "cruise", target = "crate", velocity = [0, 0, 2], seconds = 1`,
		`action = "cruise", target = "crate", velocity = [9, 0, 0], replace = false`,
		`action = "move", target = "lift", stop = [{seconds = 2, scale = 3}]`), "").step(1)
	floor := g.at("crate").Position.Z
	wantAbout(t, "the crate's rise", g.step(60).at("crate").Position.Z-floor, 2, 0.2)
	wantAbout(t, "the lift's scale half way", g.at("lift").Scale, 2, 0.01)
	wantAbout(t, "the crate's height once let go", g.step(120).at("crate").Position.Z, floor, 0.1)
	g.act(asset.Leap{Thing: asset.PlayerName, Speed: 6, Pitch: geom.Radians(60)}).step(20)
	if at := ecs.Transforms.Get(g.World, ecs.PlayerID).Position; at.Z < 1.8 || at.Y < 0.5 {
		t.Errorf("a leap has taken the player to %v", at)
	}
	seen := map[float64]bool{}
	for range 12 {
		g.act(asset.Shuffle{Things: []string{"crate", "lift"}, Stand: true})
		seen[math.Round(g.at("crate").Position.X)] = true
		wantAbout(t, "the sum of their places", g.at("crate").Position.X+g.at("lift").Position.X, 15, 0.1)
	}
	wantSame(t, "the crate's places", seen, map[float64]bool{5: true, 10: true})
}

func TestShootingAndReloading(t *testing.T) {
	g := start(t, yard+`[[object]]
name = "gun"
generator = "box"
size = [0.1, 0.5, 0.1]
position = [10, -5, 1]
loose = true
gun = { rounds = 1, capacity = 4 }
`, "").step(1)
	gun := g.World.Named("gun")[0]
	var rounds []int
	for _, action := range []asset.Action{
		asset.Shoot{Thing: "gun", Free: true}, asset.Shoot{Thing: "gun"}, asset.Shoot{Thing: "gun"},
		asset.Reload{Things: []string{"gun", "crate"}, Held: true}, asset.Reload{Things: []string{"gun"}, Rounds: new(2)},
	} {
		rounds = append(rounds, ecs.Magazines.Get(g.act(action).World, gun).Rounds)
	}
	wantSame(t, "the rounds", rounds, []int{1, 0, 0, 4, 2})
	hits := ecs.BulletHits.Read(g.World)
	if len(hits) != 2 || g.World.Name(hits[0].Target) != "lift" {
		t.Errorf("the hits are %+v", hits)
	}
}

func TestSpraysTakeAColour(t *testing.T) {
	g := start(t, yard+atStart(`action = "spray_colour", material = "Wood", colour = "#0000ff"`, `action = "spray", material = "wood", on = "crate"`), "").step(3)
	sprites := g.Watch().Scene(1, 0, 0).Sprites
	if len(sprites) == 0 || sprites[0].Colour.R != 0 || sprites[0].Colour.B != 255 {
		t.Errorf("the particles are %+v", sprites)
	}
}

func TestRearming(t *testing.T) {
	level := yard + "[[trigger]]\nname = 'mint'\nwhen = 'timer'\noff = 0.05\ntimes = 1\ndo = [{action = 'spawn', prefab = 'base:crate', name = 'coin', position = [30, 30]}]\n"
	g := start(t, level, "").step(20)
	var coins []int
	for _, rearm := range []asset.Rearm{{}, {Times: new(2)}, {Times: new(0)}, {Times: new(-1), Chance: new(0.0)}} {
		rearm.Trigger = "mint"
		g = g.act(rearm).resumeIn(level).step(20)
		coins = append(coins, len(g.World.Named("coin")))
	}
	wantSame(t, "what it has made", coins, []int{1, 3, 3, 3})
}

func TestAnimalsPassOverTheUnnoticed(t *testing.T) {
	level := yard + atStart(`action = "set", target = "Player", component = "unnoticed"`, `action = "spawn", species = "base:raptor", position = [0, -6]`)
	g := start(t, level, "")
	sighted := func() (seen bool) {
		for range 30 {
			for _, sighting := range ecs.Sightings.Read(g.step(1).World) {
				seen = seen || sighting.Thing == ecs.PlayerID
			}
		}
		return seen
	}
	wantSame(t, "whether the player is noticed", sighted(), false)
	g.act(asset.Set{Things: []string{asset.PlayerName}, Component: "unnoticed", Remove: true})
	wantSame(t, "whether the player is noticed afterwards", sighted(), true)
}
