package physics_test

import (
	"math"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// mover returns a watcher that keeps a thing moving at a velocity, and turning about the upright at a rate.
func (s *scene) mover(id ecs.ID, velocity geom.Vec3, rate float64) func() {
	return func() {
		s.MoveTo(id, s.at(id).AddScaled(velocity, ecs.TickSeconds), geom.Yaw(rate*ecs.TickSeconds).Mul(s.turn(id)))
	}
}

// deck is a platform whose top is 30 m up, with the player, a crate and a small flat thing at rest on it.
func deck(t *testing.T, prefab *asset.Prefab) (s *scene, platform ecs.ID, riders []ecs.ID) {
	t.Helper()
	s = newScene(t).playerAt(2, 0, 30)
	platform = s.put(prefab, 0, 0, 29.9)
	riders = []ecs.ID{ecs.PlayerID, s.put(crate(), -2, 0, 30.5), s.put(loose(0.25, 0.12, 0.03, 1), 0, 2, 30.015)}
	s.start().wait(1, s.mover(platform, geom.Vec3{}, 0))
	return s, platform, riders
}

func TestMovedThingsCarryTheirLoads(t *testing.T) {
	for name, c := range map[string]struct {
		velocity   geom.Vec3
		rate, slip float64
	}{
		"up": {geom.Vec3{Z: 2}, 0, 0.01}, "up fast": {geom.Vec3{Z: 12}, 0, 0.05}, "down": {geom.Vec3{Z: -3}, 0, 0.05},
		"creeping": {geom.Vec3{X: 0.02}, 0, 0.01}, "sideways": {geom.V3(1, 0.5, 0), 0, 0.15}, "turning": {geom.Vec3{}, 0.5, 0.2},
	} {
		t.Run(name, func(t *testing.T) {
			s, platform, riders := deck(t, slab(8, 8, 0.2))
			local := func(id ecs.ID) geom.Vec3 { return ecs.Transforms.Get(s.world, platform).Unapply(s.at(id)) }
			var before []geom.Vec3
			for _, id := range riders {
				before = append(before, local(id))
			}
			s.wait(5, s.mover(platform, c.velocity, c.rate))
			for i, id := range riders {
				s.between("the slip of "+s.world.Name(id), local(id).Dist(before[i]), 0, c.slip)
				s.between("its turn", math.Abs(geom.WrapAngle(s.turn(id).Heading()-s.turn(platform).Heading())), 0, 0.05)
			}
			s.wait(5)
			s.between("the player's slip, after it stops", local(ecs.PlayerID).Dist(before[0]), 0, 0.01)
			s.expect("the crate sleeps", s.body(riders[1]).Asleep)
		})
	}
}

func TestAMovedLooseThingCarriesAndThenFalls(t *testing.T) {
	s := newScene(t)
	tray, box := s.put(loose(3, 3, 0.2, 1), 0, 0, 0.1), s.put(crate(), 0, 0, 0.7)
	s.start().wait(3, s.mover(tray, geom.Vec3{Z: 1}, 0))
	s.between("the crate's height", s.at(box).Z, 3.65, 3.7)
	s.wait(4)
	s.between("the tray's height", s.at(tray).Z, 0.09, 0.11)
}

func TestMovedThingsPushWhatIsInTheWay(t *testing.T) {
	s := newScene(t).playerAt(2, 2, 0)
	wall, box := s.put(slab(0.1, 8, 3), 0, 0, 1.5), s.putAsleep(crate(), 2, -2, 0.5)
	s.start().wait(3, s.mover(wall, geom.Vec3{X: 3}, 0))
	s.between("the crate's lead", s.at(box).X-s.at(wall).X, 0.54, 0.6)
	s.between("the player's lead", s.at(ecs.PlayerID).X-s.at(wall).X, 0.33, 0.4)
}

func TestLinkedAndFollowingThingsGoWithAMovedOne(t *testing.T) {
	s := newScene(t)
	frame, shelf := s.put(slab(1, 1, 1), 0, 0, 5), s.put(slab(2, 2, 0.2), 5, 0, 5)
	pinned, hung, box := s.put(crate(), 0, 2, 5), s.put(crate(), 0, 0, 3), s.put(crate(), 5, 0, 5.6)
	s.start().link(pinned, frame, asset.Coupling{Kind: asset.Weld})
	s.link(hung, frame, asset.Coupling{Kind: asset.Ball})
	s.wait(3, s.mover(frame, geom.Vec3{Z: 2}, 0), func() { s.Follow(shelf, frame, geom.At(geom.Vec3{X: 5})) })
	for id, offset := range map[ecs.ID]geom.Vec3{shelf: {X: 5}, pinned: {Y: 2}, hung: {Z: -2}, box: {X: 5, Z: 0.6}} {
		s.between("the lag of "+s.world.Name(id), s.at(id).Dist(s.at(frame).Add(offset)), 0, 0.01)
	}
}

func TestARideResumesExactly(t *testing.T) {
	s, platform, _ := deck(t, slab(8, 8, 0.2))
	velocity := geom.V3(1, 0, 1)
	s.wait(1, s.mover(platform, velocity, 0.3))
	other := s.resumed()
	s.wait(1, s.mover(platform, velocity, 0.3))
	other.wait(1, other.mover(platform, velocity, 0.3))
	s.expect("the hashes agree", s.hash() == other.hash())
}
