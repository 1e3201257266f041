package physics_test

import (
	"math"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

var bodiless = asset.NewPrefab("")

func TestTailTrailsInATurnAndStraightens(t *testing.T) {
	s := newScene(t)
	id := s.put(bodiless, 0, 0, 1)
	w := s.start().animal(id, 1)
	w.WishHeading = 2
	s.wait(0.3)
	s.between("the heading so far", s.turn(id).Heading(), 0.6, 0.91)
	s.between("the tail's bend", w.Segments[2].Bend, -1, -0.1)
	s.wait(3)
	s.between("the heading", s.turn(id).Heading(), 1.999, 2.001)
	s.between("the tail's bend at rest", w.Segments[2].Bend, -0.01, 0.01)
	s.between("how far turning moved it", s.at(id).Dist(geom.Vec3{Z: 1}), 0, 0.1)
	s.between("the error at the tail's tip", w.Segments[2].End.Dist(s.at(id).XY().Add(geom.Facing(2).Scale(-2.3))), 0, 0.02)
}

func TestLongAnimalBendsRoundATree(t *testing.T) {
	s := newScene(t)
	id, tree := s.put(bodiless, 0, 0, 3), s.put(slab(0.6, 0.6, 12), 1.5, -4, 6)
	w := s.start().animal(id, 3)
	w.WishHeading = 0.9
	s.wait(3, func() {
		tail := w.Segments[2]
		side := tail.End.Sub(tail.Start).Normalize().Cross(s.at(tree).XY().Sub(tail.Start))
		s.between("the tree's distance from the line of the tail", side, 0.6, 2)
	})
	s.between("the heading", s.turn(id).Heading(), 0.85, 0.91)
	s.between("the tail's bend", w.Segments[2].Bend, -1.05, -0.2)
}

func TestWalkersMeetByHeight(t *testing.T) {
	s := newScene(t).playerAt(-4, -5, 0)
	giant := s.put(bodiless, 0, 0, 3)
	s.start().animal(giant, 3)
	s.play(4, ecs.Input{Right: 1})
	s.between("how far the player got under the tail", s.at(ecs.PlayerID).X, 4, 5)
	s.Teleport(ecs.PlayerID, geom.V3(-4, 0.5, 1.05), geom.IdentityQuat())
	s.play(4, ecs.Input{Right: 1})
	s.between("the player's distance from the trunk", s.at(giant).X-s.at(ecs.PlayerID).X, 1.19, 1.22)
	s.between("how far the player pushed it", s.at(giant).X, 0, 0.3)
	hit, ok := s.Ray(geom.V3(-9, -5, 3.3), geom.V3(9, -5, 3.3), ecs.Filter{})
	s.expect("a ray finds the tail", ok && hit.ID == giant && hit.Part == 2 && hit.Material == "hide")
}

func TestGiantCannotPushThePlayerThroughAWall(t *testing.T) {
	s := newScene(t).playerAt(0, 5, 0)
	giant := s.put(bodiless, 0, 0, 3)
	s.put(slab(20, 0.1, 2), 0, 6, 1)
	s.start().animal(giant, 3).Wish = geom.V2(0, 6)
	s.wait(4, func() { s.between("the player's Y", s.at(ecs.PlayerID).Y, 0, 5.66) })
}

func TestAnimalsScatterCratesAndAreKnockedByThem(t *testing.T) {
	s := newScene(t)
	giant, small := s.put(bodiless, 0, 0, 3), s.put(bodiless, 30, 0, 1)
	inWay, thrown := s.putAsleep(crate(), 0.2, 8, 0.5), s.put(loose(1, 1, 1, 100), 27, 0.2, 1.2)
	s.start().animal(giant, 3).Wish = geom.V2(0, 6)
	s.animal(small, 1)
	s.SetVelocity(thrown, geom.Vec3{X: 15}, geom.Vec3{})
	s.wait(3)
	s.between("how far the giant got", s.at(giant).Y, 16, 18)
	s.between("how far the crate was kicked", s.at(inWay).Dist(geom.V3(0.2, 8, 0.5)), 2, 30)
	s.between("how far the small one was knocked", s.at(small).X-30, 0.5, 4)
}

func TestWalkersOffTheTerrainAreParked(t *testing.T) {
	s := newScene(t)
	id := s.put(bodiless, 300, 0, 5)
	s.start().animal(id, 1).Wish = geom.V2(1, 0)
	s.wait(1)
	s.expect("it stays", s.at(id) == geom.V3(300, 0, 5))
	s.Teleport(id, geom.V3(0, 0, 5), geom.IdentityQuat())
	s.wait(2)
	s.between("its height once brought in", s.at(id).Z, 1, 1)
}

// herd scatters animals among trees on hills, at about 20 m apart, and returns a function that keeps them wandering.
func (s *scene) herd(count int) (wander func()) {
	s.shape(800, 2.5, func(x, y float64) float64 { return 6 * math.Sin(x/25) * math.Cos(y/31) })
	place := func(i int, spacing float64) geom.Vec3 { // a sunflower's spiral
		at := geom.Facing(2.39996 * float64(i)).Scale(spacing * math.Sqrt(float64(i+1)/math.Pi))
		height, _ := s.level.Terrain.Height(at)
		return at.At(height)
	}
	trees := asset.Scatter{Prefab: slab(0.8, 0.8, 20)}
	for i := range 4 * count {
		trees.Places = append(trees.Places, geom.At(place(i, 10).Add(geom.Vec3{X: 3})))
	}
	s.level.Scatter = append(s.level.Scatter, trees)
	ids := make([]ecs.ID, count)
	for i := range ids {
		ids[i] = s.putTurned(bodiless, place(i, 20).Add(geom.Vec3{Z: 3}), geom.IdentityQuat())
	}
	s.start()
	for i, id := range ids {
		s.animal(id, float64(1+i%3))
	}
	return func() {
		for i, id := range ids {
			w := ecs.Walkers.Get(s.world, id)
			w.WishHeading = float64(i) + s.world.Time()*0.3*float64(i%2*2-1)
			w.Wish = geom.Facing(w.WishHeading).Scale(3)
		}
	}
}

func TestResumesExactlyInMidCollapse(t *testing.T) {
	s := newScene(t).flood(0.3).playerAt(0.1, -2, 0)
	s.door(asset.Coupling{Kind: asset.Hinge, Max: 1.7, Spring: 0.3, Damping: 1})
	s.pyramid(5, -2, 4)
	ram, giant, small := s.put(loose(1.9, 1, 1, 300), 0, 7, 1.5), s.put(bodiless, 7, 0, 3), s.put(bodiless, 4, 9, 1)
	left, right := s.put(crate(), 0, 4, 8), s.put(crate(), 1.2, 4, 8)
	s.start().SetVelocity(ram, geom.Vec3{Y: -15}, geom.Vec3{})
	s.link(left, right, asset.Coupling{Kind: asset.Hinge, Pivot: geom.V3(0.6, 4, 8), Axis: geom.Vec3{Y: 1}, BreakForce: 9000})
	s.animal(giant, 3).Wish = geom.V2(-1.5, 1.5)
	s.animal(small, 1).Wish = geom.V2(-1, -2)
	ecs.Hands.Set(s.world, ecs.PlayerID, ecs.Hand{
		Half: geom.V3(0.05, 0.05, 0.05), Mass: 1, Pose: geom.At(geom.V3(1, 2, 1)),
		Drive: ecs.Drive{Grip: geom.Identity(), Target: geom.At(geom.V3(1, 4, 1)), Frequency: 5, DampingRatio: 1, MaxForce: 200},
	})
	other := s.resumed()
	for range 30 {
		s.play(11.0/60, forward)
		other.play(11.0/60, forward)
		if s.hash() != other.hash() {
			t.Fatalf("the resumed world differs at tick %d", s.world.Tick())
		}
		other = other.resumed()
	}
	s.between("the height of the pyramid's top", s.at(ram-1).Z, 0, 4)
}
