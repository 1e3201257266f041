package physics_test

import (
	"math"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

var sprint = ecs.Input{Forward: 1, Held: ecs.Sprint}

func (s *scene) breath() *ecs.Breath { return ecs.Breaths.Get(s.world, ecs.PlayerID) }
func (s *scene) eyeHeight() float64  { return ecs.Views.Get(s.world, ecs.PlayerID).Eye.Z }

// lake has water at height 0 over ground of some shape, and the player at the origin with the feet at a height.
func lake(t *testing.T, feet float64, ground func(y float64) float64) *scene {
	t.Helper()
	s := newScene(t).shape(60, 0.5, func(_, y float64) float64 { return ground(y) }).playerAt(0, 0, feet)
	s.level.Waters = []asset.Water{{Triangles: [][3]geom.Vec2{{{X: -200, Y: -100}, {X: 200, Y: -100}, {Y: 200}}}}}
	return s
}

func deep(float64) float64 { return -6 }

func TestASprintLastsAsLongAsTheBreath(t *testing.T) {
	s := newScene(t).start()
	s.play(8.5, sprint)
	s.between("the player's speed", s.playerWalker().Velocity.Len(), 6.19, 6.21)
	s.play(4, sprint)
	s.between("the player's speed when winded", s.playerWalker().Velocity.Len(), 3.69, 3.71)
	s.wait(5)
	s.between("the player's breath after a rest", s.breath().Left, 1, 1)
	s.play(1, sprint)
	from := s.at(ecs.PlayerID).Y
	for s.world.Step(ecs.Input{Forward: 1, Held: ecs.Sprint, Pressed: ecs.Jump}); !s.playerWalker().Grounded; {
		s.world.Step(sprint)
	}
	s.between("the length of a jump", s.at(ecs.PlayerID).Y-from, 3.9, 4.2)
	s.play(1, ecs.Input{Forward: 1, Held: ecs.Sprint | ecs.Crouch})
	s.between("the player's speed when crouched", s.playerWalker().Velocity.Len(), 1.8, 1.9)
}

func TestThePlayerWadesInSwimsOverAndWadesOut(t *testing.T) {
	s := lake(t, 0.2, func(y float64) float64 { return max(-3, math.Abs(y-12)*0.35-4) }).start()
	changes, was, lowest := 0, false, math.Inf(1)
	s.play(12, forward, func() {
		if s.breath().Swimming != was {
			changes, was = changes+1, !was
		}
		lowest = min(lowest, s.eyeHeight())
	})
	s.expect("the player began to swim once and stopped once", changes == 2)
	s.between("the lowest height of the eye", lowest, 0.05, 0.25)
	s.expect("the player is on the far shore", s.playerWalker().Grounded && s.playerWalker().Feet > 0 && s.at(ecs.PlayerID).Y > 23)
}

func TestThePlayerComesUpFromAPlungeAndADive(t *testing.T) {
	s := lake(t, 5, deep).start()
	s.wait(9)
	s.between("the player's eye after a plunge", s.eyeHeight(), 0.15, 0.3)
	s.play(5, ecs.Input{Held: ecs.Crouch})
	s.between("the player's feet after a dive", s.playerWalker().Feet, -6, -5.9)
	s.between("the player's breath", s.breath().Left, 0.5, 0.85)
	s.play(5, ecs.Input{Held: ecs.Jump})
	s.between("the player's eye after rising", s.eyeHeight(), 0.15, 0.35)
	s.world.Step(ecs.Input{Tilt: -0.9})
	s.play(2, forward)
	s.expect("swimming along the view goes down", s.breath().Submerged && s.eyeHeight() < -1.5)
}

func TestThePlayerSwimsThroughALowGap(t *testing.T) {
	s := lake(t, -1.4, func(float64) float64 { return -3 })
	s.put(slab(40, 3, 6), 0, 3.5, 3-1.8)
	s.start().play(5, ecs.Input{Forward: 1, Held: ecs.Crouch})
	s.wait(7)
	s.expect("the player is beyond the wall", s.at(ecs.PlayerID).Y > 5.3)
	s.between("the player's eye", s.eyeHeight(), 0.15, 0.3)
}

func TestThePlayerClimbsOutOnLowLedgesOnly(t *testing.T) {
	for height, climbs := range map[float64]bool{-0.6: true, 0: true, 0.5: true, 0.9: true, 1.1: false} {
		for _, depth := range []float64{1.2, 6} {
			quay := lake(t, -min(depth, 1.4), func(float64) float64 { return -depth })
			quay.put(slab(40, 20, 10), 0, 12, height-5)
			bank := lake(t, -min(depth, 1.4), func(y float64) float64 { return geom.Clamp((y-3)*6, -depth, height) })
			for name, s := range map[string]*scene{"quay": quay, "bank": bank} {
				s.start().play(5, forward)
				if out := s.playerWalker().Grounded && s.at(ecs.PlayerID).Y > 4; out != climbs {
					t.Errorf("from %g m of water before a %s %g m high, the player is at %.2f", depth, name, height, s.at(ecs.PlayerID))
				}
			}
		}
	}
}

func TestALevelCanForbidSprintingAndSwimming(t *testing.T) {
	s := lake(t, -1, deep)
	s.level.Start.NoSprint, s.level.Start.NoSwim = true, true
	s.start().play(3, sprint)
	s.expect("the player walks on the bottom with full breath", s.playerWalker().Grounded && s.playerWalker().Feet < -5.9 && s.breath().Left == 1)
}
