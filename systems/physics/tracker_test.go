package physics_test

import (
	"math"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics"
)

// top returns what is highest at a place.
func (s *scene) top(x, y float64) ecs.ID {
	hit, _ := s.Ground(geom.V3(x, y, 50), 100, ecs.Filter{})
	return hit.ID
}

func TestRemovingABodyStopsTheFallAndAddingOneStartsIt(t *testing.T) {
	s := newScene(t)
	id := s.put(crate(), 0, 0, 10)
	s.start().wait(0.5)
	ecs.Bodies.Remove(s.world, id)
	height := s.at(id).Z
	s.wait(1)
	hit, _ := s.Ground(geom.V3(0, 0, 50), 100, ecs.Filter{})
	s.expect("it hangs there, fixed", s.at(id).Z == height && hit.ID == id && hit.Layer == ecs.FixedLayer)
	s = s.resumed()
	s.wait(1)
	s.expect("it hangs there after a save", s.at(id).Z == height && s.body(id) == nil)
	ecs.Bodies.Set(s.world, id, ecs.Body{Mass: 5})
	s.wait(3)
	s.between("its height", s.at(id).Z, 0.49, 0.51)
}

func TestWritingATransformMovesTheSolidAndWakesWhatLayOnIt(t *testing.T) {
	for name, support := range map[string]*asset.Prefab{"fixed": slab(1, 1, 1), "loose": crate()} {
		for _, bySet := range []bool{false, true} {
			s := newScene(t)
			under, over := s.put(support, 0, 0, 0.5), s.put(crate(), 0, 0, 1.5)
			s.start().wait(2)
			s.expect("the crate sleeps", s.body(over).Asleep)
			if bySet {
				ecs.Transforms.Set(s.world, under, geom.At(geom.V3(5, 0, 0.5)))
				found := s.top(5, 0)
				s.expect("a query sees the "+name+" thing move at once", found == under)
			} else {
				ecs.Transforms.Get(s.world, under).Position.X = 5
			}
			twin := s.resumed()
			s.wait(2)
			twin.wait(2)
			found := s.top(5, 0)
			s.expect("the "+name+" thing has moved, with or without a save", found == under && s.hash() == twin.hash())
			s.between("the height of what lay on the "+name+" thing", s.at(over).Z, 0.49, 0.51)
		}
	}
}

func TestWritingAWalkersTransformMovesAndTurnsIt(t *testing.T) {
	s := newScene(t).start()
	s.wait(0.2)
	ecs.Transforms.Set(s.world, ecs.PlayerID, geom.Pose(geom.V3(3, 4, 3), geom.Yaw(1)))
	found := s.top(3, 4)
	s.wait(2)
	s.expect("the player is found there at once, and lands", found == ecs.PlayerID && s.playerWalker().Grounded && s.at(ecs.PlayerID).XY() == geom.V2(3, 4))
	s.between("the heading", s.turn(ecs.PlayerID).Heading(), 0.999, 1.001)
}

func TestShapeScaleMassAndVelocityAreFollowed(t *testing.T) {
	s := newScene(t)
	table, id := s.put(slab(3, 3, 1), 0, 0, 0.5), s.put(crate(), 0, 0, 1.5)
	s.start().wait(2)
	ecs.Colliders.Get(s.world, table).Boxes[0].Box.Half.Z = 0.1
	s.wait(2)
	s.between("the height on a thinner table", s.at(id).Z, 1.09, 1.11)
	ecs.Colliders.Remove(s.world, table)
	s.wait(2)
	s.between("the height with no table", s.at(id).Z, 0.49, 0.51)
	ecs.Transforms.Get(s.world, id).Scale = 2
	s.wait(3)
	s.between("the height at twice the size", s.at(id).Z, 0.99, 1.01)
	s.between("the mass at twice the size", s.body(id).ScaledMass, 160, 160)
	s.body(id).Mass = 1
	s.Impulse(id, s.at(id), geom.V3(0, 0, 8))
	s.between("the speed that an impulse gives the new mass", s.body(id).Velocity.Z, 0.999, 1.001)
	s.wait(2)
	s.expect("it sleeps", s.body(id).Asleep)
	s.body(id).Velocity.Z = 5
	s.wait(0.5)
	s.between("the height of a sleeper given a velocity", s.at(id).Z, 2.2, 2.3)
	s.body(id).Frozen = true
	s.wait(1)
	s.between("its height when frozen", s.at(id).Z, 2.2, 2.3)
	s.body(id).Frozen = false
	s.wait(2)
	s.between("its height when thawed", s.at(id).Z, 0.99, 1.01)
}

func TestATransformThatIsNoPlaceIsUndone(t *testing.T) {
	s := newScene(t)
	ids := []ecs.ID{s.put(crate(), 0, 0, 0.5), s.put(slab(1, 1, 1), 3, 0, 0.5), ecs.PlayerID}
	s.start().wait(1)
	for _, id := range ids {
		for _, bad := range []geom.Transform{{}, geom.At(geom.V3(math.NaN(), 0, 0)), geom.At(geom.V3(0, 1e300, 0))} {
			before := s.at(id)
			*ecs.Transforms.Get(s.world, id) = bad
			s.wait(0.1)
			s.between("the move", s.at(id).Dist(before), 0, 0.001)
		}
	}
}

func TestALinkOutlastsABodyButNotACollider(t *testing.T) {
	s := newScene(t)
	upper, lower := s.put(crate(), 0, 0, 6), s.put(crate(), 0, 0, 5)
	s.start().link(upper, lower, asset.Coupling{Pivot: geom.V3(0, 0, 5.5)})
	s.link(upper, ecs.None, asset.Coupling{Kind: asset.Ball, Pivot: geom.V3(0, 0, 6.5)})
	ecs.Bodies.Remove(s.world, upper)
	s = s.resumed()
	s.wait(1)
	s.between("the height of what hangs from a thing now fixed", s.at(lower).Z, 4.98, 5)
	ecs.Bodies.Set(s.world, upper, ecs.Body{Mass: 20})
	s.wait(1)
	s.between("its height once that is loose again", s.at(lower).Z, 4.97, 5)
	ecs.Colliders.Remove(s.world, upper)
	s.wait(2)
	s.expect("it has fallen, and no link is left", s.at(lower).Z < 0.51 && len(s.Links(ecs.None)) == 0)
}

func TestAWorldNeedsNoPlayerPrefabOrObject(t *testing.T) {
	s := newScene(t)
	s.world = ecs.NewWorld(s.level, nil, 0)
	s.World = physics.New(s.world)
	s.world.Schedule(s.System())
	s.world.Populate()
	id, err := s.world.Create("cube", geom.At(geom.V3(0, 0, 3)), crate().Components...)
	if err != nil {
		t.Fatal(err)
	}
	s.wait(2)
	s.between("its height", s.at(id).Z, 0.49, 0.51)
}

func TestAnEditedMassShowsInAnOldSave(t *testing.T) {
	s := newScene(t)
	id := s.put(crate(), 0, 0, 3)
	s.start().wait(0.2)
	data, err := s.world.Save()
	if err != nil {
		t.Fatal(err)
	}
	s.level.Objects[0].Prefab = loose(1, 1, 2, 70)
	if err := s.start().world.Load(data); err != nil {
		t.Fatal(err)
	}
	s.wait(2)
	s.between("its mass", s.body(id).ScaledMass, 70, 70)
	s.between("its height", s.at(id).Z, 0.99, 1.01)
}

func TestWritesAreFoundAmongManySleepers(t *testing.T) {
	s, box := newScene(t), crate()
	for i := range 1200 {
		s.putAsleep(box, float64(i%40)*2, float64(i/40)*2, 0.5)
	}
	s.start()
	kept := ecs.Transforms.Get(s.world, ecs.ObjectID(0))
	s.wait(0.1)
	kept.Position.X = -10
	for i := 1; i <= 4; i++ {
		s.body(ecs.ObjectID(i)).Velocity.Z = 5
	}
	s.wait(ecs.TickSeconds)
	for i := 1; i <= 4; i++ {
		s.between("the height after one tick", s.at(ecs.ObjectID(i)).Z, 0.57, 0.59)
	}
	s.wait(8 * ecs.TickSeconds)
	found := s.top(-10, 0)
	s.expect("a write through an old pointer is found in its turn", found == ecs.ObjectID(0))
	for i := 10; i < 14; i++ {
		ecs.Bodies.Type().Get(s.world.Entry(ecs.ObjectID(i))).Velocity.Z = 5
	}
	s.wait(ecs.TickSeconds)
	for i := 10; i < 14; i++ {
		s.between("the height a tick after a write through donburi", s.at(ecs.ObjectID(i)).Z, 0.57, 0.59)
	}
}
