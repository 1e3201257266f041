package physics_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/testenv"
)

func TestPlayerSpeeds(t *testing.T) {
	for name, c := range map[string]struct {
		input ecs.Input
		want  geom.Vec2
	}{
		"run":      {forward, geom.V2(0, 3.7)},
		"walk":     {ecs.Input{Forward: 1, Held: ecs.Walk}, geom.V2(0, 1.8)},
		"back":     {ecs.Input{Forward: -1}, geom.V2(0, -1.5)},
		"sideways": {ecs.Input{Right: 1}, geom.V2(2.2, 0)},
		"crouched": {ecs.Input{Forward: 1, Held: ecs.Crouch}, geom.V2(0, 1.85)},
	} {
		s := newScene(t).start()
		s.play(1.5, c.input)
		s.between(name+": the error in velocity", s.playerWalker().Velocity.XY().Dist(c.want), 0, 0.01)
	}
}

func TestPlayerLooks(t *testing.T) {
	s := newScene(t).playerAt(0, 0, 0).start()
	view := ecs.Views.Get(s.world, ecs.PlayerID)
	s.between("the eye's error at the start", view.Eye.Dist(geom.V3(0, 0.13, 1.65)), 0, 1e-9)
	s.world.Step(ecs.Input{Turn: 1, Tilt: 3})
	s.between("the pitch", geom.Degrees(view.Pitch), 68.99, 69.01)
	s.between("the player's heading", s.turn(ecs.PlayerID).Heading(), 0.999, 1.001)
	ecs.Controls.Get(s.world, ecs.PlayerID).MouseTaken = true
	s.world.Step(ecs.Input{Turn: 1})
	s.between("the heading while the arm has the mouse", view.Heading, 1, 1)
}

func TestJumpHeightAndLength(t *testing.T) {
	s := newScene(t).playerAt(0, 0, 0).start()
	s.play(1, forward)
	from, top := s.at(ecs.PlayerID).Y, 0.0
	for s.world.Step(leap); !s.playerWalker().Grounded; s.world.Step(forward) {
		top = max(top, s.playerWalker().Feet)
	}
	s.between("its height", top, 0.79, 0.81)
	s.between("its length", s.at(ecs.PlayerID).Y-from, 3.4, 3.6)
	s.between("the landing speed", s.playerWalker().Landing, 3.99, 4.01)
}

func TestPlayerMountsLowLedgesOnly(t *testing.T) {
	for height, mounts := range map[float64]bool{0.5: true, 0.9: true, 1.1: true, 1.3: false, 1.6: false} {
		for _, runUp := range []float64{0.3, 1, 1.9} {
			s := newScene(t).playerAt(0, -runUp, 0)
			s.put(slab(4, 40, height), 0, 20, height/2)
			s.start().wait(0.1)
			s.play(3, leap)
			s.wait(1)
			if got := s.playerWalker().Feet > height-0.01; got != mounts {
				t.Errorf("a ledge of %g m from %g m: mounted is %v", height, runUp, got)
			}
		}
	}
}

func TestStairsAreSmoothForTheEye(t *testing.T) {
	s := newScene(t).playerAt(0, -1, 0)
	for i := range 8 {
		s.put(slab(2, 30, 0.25), 0, 15+0.4*float64(i), 0.125+0.25*float64(i))
	}
	view := ecs.Views.Get(s.start().world, ecs.PlayerID)
	last, jerk := view.Eye.Z, 0.0
	watch := func() { jerk, last = max(jerk, math.Abs(view.Eye.Z-last)), view.Eye.Z }
	s.play(2, forward, watch)
	s.between("the eye's height at the top", view.Eye.Z, 3.6, 3.66)
	s.play(5.5, ecs.Input{Forward: -1}, watch, func() { s.expect("the player stays upright", s.playerWalker().Grounded) })
	s.between("the player's height at the bottom", s.playerWalker().Feet, 0, 0)
	s.between("the eye's greatest move in a tick", jerk, 0, 0.09)
}

func TestSlopeLimit(t *testing.T) {
	for degrees, climbs := range map[float64]bool{20: true, 33: true, 35: false, 50: false, 80: false} {
		for _, input := range []ecs.Input{forward, leap, {Forward: 1, Right: 1, Pressed: ecs.Jump}} {
			s := newScene(t).playerAt(0, -1, 0)
			s.shape(200, 4, func(_, y float64) float64 { return max(0, y) * math.Tan(geom.Radians(degrees)) })
			s.start().play(6, input, func() {
				ground, _ := s.level.Terrain.Height(s.at(ecs.PlayerID).XY())
				s.expect("the player is above the ground", s.playerWalker().Feet > ground-1e-6)
			})
			if got := s.playerWalker().Feet > 2; got != climbs {
				t.Errorf("%g degrees with %+v: the player is %.2f m up", degrees, input, s.playerWalker().Feet)
			}
		}
	}
}

func TestPlayerSlidesDownSteepGroundAndLeavesAGully(t *testing.T) {
	s := newScene(t).shape(200, 4, func(x, _ float64) float64 { return math.Abs(x) }).playerAt(5, 0, 5).start()
	s.wait(0.5)
	s.expect("the player slides", s.playerWalker().Sliding && !s.playerWalker().Grounded)
	s.wait(5)
	s.between("the player's height", s.playerWalker().Feet, 0, 0.2)
	s.play(4, forward)
	s.between("how far the player has gone along it", s.at(ecs.PlayerID).Y, 8, 15)
}

func TestRampsAndRoofs(t *testing.T) {
	s := newScene(t).playerAt(0, -6, 0)
	s.putTurned(slab(3, 12, 0.2), geom.V3(0, 0, 2.9), geom.Orient(0, geom.Radians(30), 0))
	s.start().play(2.8, forward)
	s.between("the player's height on the ramp", s.playerWalker().Feet, 4.5, 6)

	s.Teleport(ecs.PlayerID, geom.V3(0, 4, 1.05), geom.Yaw(math.Pi))
	s.play(3, forward)
	s.between("where the ramp stops the player from below", s.at(ecs.PlayerID).Y, -1.7, -1.3)
	crawl := ecs.Input{Forward: 1, Held: ecs.Crouch}
	s.play(2, crawl)
	place := s.at(ecs.PlayerID).Y
	s.between("where it stops the player crouched", place, -3, -2.6)
	s.play(1, jump)
	s.between("how far the player can stand or jump under it", s.playerWalker().Feet+s.playerWalker().Hip, 0.33, 0.5)
	s.between("how far that moves the player", s.at(ecs.PlayerID).Y-place, 0, 0.3)
}

func TestWallsAndTheEdgeOfTheTerrain(t *testing.T) {
	s := newScene(t).playerAt(0, 90, 0)
	s.putTurned(slab(8, 0.05, 3), geom.V3(0, 92, 1.5), geom.Yaw(0.8))
	s.level.Scatter = []asset.Scatter{{Prefab: slab(1, 1, 8), Places: []geom.Transform{geom.At(geom.V3(-20, 95, 0))}}}
	s.start().play(8, forward)
	s.between("how far the wall turned the player", s.at(ecs.PlayerID).X, 2.8, 4)
	s.between("the player's Y at the edge", s.at(ecs.PlayerID).Y, 99.69, 99.71)
	s.Teleport(ecs.PlayerID, geom.V3(-20, 90, 1.05), geom.IdentityQuat())
	s.play(3, forward)
	s.between("the player's Y at a scattered trunk", s.at(ecs.PlayerID).Y, 94.19, 94.21)
	s.expect("the player is blocked", s.playerWalker().Blocked)
}

func TestLandingSpeedFollowsTheDrop(t *testing.T) {
	for _, drop := range []float64{2.8, 5.7, 60} {
		s := newScene(t).playerAt(0, 0, drop+1)
		s.put(slab(4, 4, 0.02), 0, 0, 0.99)
		landing := 0.0
		s.start().wait(4, func() { landing += s.playerWalker().Landing })
		want := math.Sqrt(2 * ecs.Gravity * drop)
		s.between("the landing speed", landing, want-0.01, want+0.01)
	}
}

func TestPlayerPushesOnlyLightThings(t *testing.T) {
	for mass, moves := range map[float64]bool{6: true, 60: true, 95: false} {
		s := newScene(t).playerAt(0, -2, 0)
		id := s.putAsleep(loose(1, 1, 1, mass), 0, 0, 0.5)
		s.put(slab(6, 1, 2), 0, 4, 1)
		s.start().play(6, forward, func() {
			s.between("the player's distance from its middle", s.at(id).Y-s.at(ecs.PlayerID).Y, 0.78, 2)
		})
		if moves {
			s.between("the crate's Y against the wall", s.at(id).Y, 2.95, 3.03)
		} else {
			s.between("the heavy crate's Y", s.at(id).Y, 0, 0)
		}
	}
}

func TestPlayerJumpsOnToALightCrateAndItStays(t *testing.T) {
	s := newScene(t).playerAt(0, -0.9, 0)
	id := s.putAsleep(loose(0.9, 0.9, 0.9, 6), 0, 0, 0.45)
	s.start().wait(0.1)
	s.world.Step(leap)
	s.play(0.4, forward)
	s.wait(2)
	s.expect("the player stands on it", s.playerWalker().Grounded && s.playerWalker().Floor.ID == id)
	jumps := 0
	for range 100 {
		s.world.Step(jump)
		if s.playerWalker().Jumped {
			jumps++
		}
		s.play(0.7, jump, func() { s.expect("the player does not jump from the air", !s.playerWalker().Jumped) })
		s.wait(0.15)
	}
	s.between("the count of jumps", float64(jumps), 100, 100)
	s.between("how far the crate has moved", s.at(id).Dist(geom.V3(0, 0, 0.45)), 0, 0.05)
}

func TestPlayerRidesAndWeighs(t *testing.T) {
	s := newScene(t).playerAt(0, 0, 0.6)
	lift := s.put(loose(2, 2, 0.2, 100), 0, 0, 0.5)
	way := geom.V3(0.6, 0, 0.8)
	s.start().link(lift, ecs.None, asset.Coupling{Kind: asset.Slide, Axis: way, Max: 5, Motor: asset.Motor{Speed: 1, Force: 5000}})
	s.wait(6, func() { s.expect("the player stays upright", s.playerWalker().Grounded) })
	s.between("how far the player is from where it leads", s.at(ecs.PlayerID).Dist(geom.V3(3, 0, 5.65)), 0, 0.05)

	s = newScene(t).playerAt(0, 1.5, 0.65)
	plank := s.putAsleep(loose(0.6, 5, 0.1, 30), 0, 0, 0.6)
	s.start().link(plank, ecs.None, asset.Coupling{Kind: asset.Hinge, Pivot: s.at(plank), Axis: geom.Vec3{X: 1}})
	s.wait(2)
	s.between("the see-saw's angle", s.travel(plank), -0.24, -0.2)
	s.play(2.2, ecs.Input{Forward: -1})
	s.wait(2)
	s.between("its angle once the player has crossed", s.travel(plank), 0.2, 0.24)
}

func TestThingsStrikeThePlayer(t *testing.T) {
	for name, c := range map[string]struct{ from, velocity geom.Vec3 }{
		"from the side": {geom.V3(-3, 0, 1.5), geom.Vec3{X: 15}},
		"from above":    {geom.V3(0.4, 0, 5), geom.Vec3{Z: -12}},
	} {
		s := newScene(t).playerAt(0, 0, 0)
		id := s.put(loose(1, 1, 1, 60), c.from.X, c.from.Y, c.from.Z)
		s.start().SetVelocity(id, c.velocity, geom.Vec3{})
		closing := 0.0
		s.wait(4, func() {
			for _, contact := range ecs.Contacts.Read(s.world) {
				if contact.A == id && contact.B == ecs.PlayerID {
					closing = max(closing, contact.Closing)
				}
			}
		})
		s.between(name+": the closing speed", closing, 13, 16)
		s.between(name+": how far the player was moved", s.at(ecs.PlayerID).X, -0.5+c.velocity.X/15, 0.5+c.velocity.X/5)
		s.between(name+": the height where it rests", s.at(id).Z, 0.45, 0.75)
	}
}

func TestPlayerNeverEndsInsideAJumble(t *testing.T) {
	seeds := uint64(2)
	if testenv.IsLong() {
		seeds = 60
	}
	for seed := range seeds {
		dice := rand.New(rand.NewPCG(seed, 7))
		span := func(low, high float64) float64 { return geom.Lerp(low, high, dice.Float64()) }
		s := newScene(t).shape(16, 1, func(x, y float64) float64 { return math.Sin(x*0.8) * math.Cos(y*0.6) }).playerAt(0, 0, 6)
		for range 40 {
			place := geom.V3(span(-8, 8), span(-8, 8), span(-1, 2.2))
			s.putTurned(slab(span(0.05, 3), span(0.05, 2), span(0.05, 1)), place, geom.Orient(span(0, 6), span(-1, 1), span(-1, 1)))
		}
		s.start()
		for range 200 {
			input := ecs.Input{Forward: 1, Turn: span(-0.1, 0.1), Pressed: ecs.Buttons(dice.IntN(2)) * ecs.Jump, Held: ecs.Buttons(dice.IntN(4)/3) * ecs.Crouch}
			s.play(0.4, input, func() {
				pelvis := s.at(ecs.PlayerID)
				ground, over := s.level.Terrain.Height(pelvis.XY())
				for _, point := range []geom.Vec3{pelvis, ecs.Views.Get(s.world, ecs.PlayerID).Eye} {
					if !over || s.playerWalker().Feet < ground-1e-6 || len(s.OverlapSphere(nil, point, 0, ecs.Ignoring(ecs.PlayerID))) > 0 {
						t.Fatalf("seed %d, tick %d: %.2f is in a box or the ground", seed, s.world.Tick(), point)
					}
				}
			})
		}
	}
}

func TestPlayerWedgedInACleftCanJump(t *testing.T) {
	s := newScene(t).playerAt(0.2, 0, 7)
	for _, side := range []float64{-1, 1} {
		s.putTurned(slab(0.1, 6, 6), geom.V3(side*0.55, 0, 5), geom.Orient(0, 0, side*0.2))
	}
	s.start().wait(4)
	held := s.playerWalker().Feet
	s.between("the height at which it holds the player", held, 2.5, 4.5)
	s.wait(1, func() { s.expect("the player stays upright", s.playerWalker().Grounded) })
	s.world.Step(jump)
	s.wait(0.4)
	s.between("the player's jump", s.playerWalker().Feet-held, 0.75, 0.81)
}

func TestPlayerHeldBetweenRubbleAndALintelGathersNoSpeed(t *testing.T) {
	s := newScene(t).playerAt(0, 0, 0.1)
	s.put(slab(2, 2, 0.2), 0, 0, 2.05)
	s.put(slab(1, 1, 0.35), 0, 0, 0.175)
	s.start().wait(3, func() { s.between("the player's upward speed", s.playerWalker().Velocity.Z, -1, 1) })
	s.expect("the player finds a footing", s.playerWalker().Grounded)
}
