package physics_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

func TestSlenderStacksStand(t *testing.T) {
	for name, size := range map[string]geom.Vec3{"bricks": {X: 0.2, Y: 0.1, Z: 0.065}, "cubes": {X: 0.1, Y: 0.1, Z: 0.1}, "crates": {X: 1, Y: 1, Z: 1}} {
		for _, untidy := range []float64{0, 1} {
			t.Run(fmt.Sprint(name, untidy), func(t *testing.T) {
				s := newScene(t)
				var top ecs.ID
				for i := range 20 {
					n := float64(i)
					at := geom.V3(0.03*size.X*untidy*math.Sin(2*n), 0.03*size.Y*untidy*math.Cos(5*n), size.Z*(n+0.5))
					top = s.putTurned(loose(size.X, size.Y, size.Z, 2), at, geom.Yaw(0.1*untidy*math.Sin(3*n)))
				}
				start := s.start().at(top)
				s.wait(10, func() { s.Wake(top) })
				s.between("the drift of the top", s.at(top).Dist(start), 0, 0.01)
				s.wait(2)
				s.expect("it sleeps", s.body(top).Asleep)
			})
		}
	}
}

func TestATonneRestsOnAKilogram(t *testing.T) {
	for _, drop := range []float64{0, 0.3} {
		s := newScene(t)
		light, heavy := s.put(loose(0.5, 0.5, 0.5, 1), 0, 0, 0.25), s.put(loose(1, 1, 1, 1000), 0.05, 0, 1+drop)
		s.start().wait(0.5)
		other := s.resumed()
		s.wait(6)
		other.wait(6)
		s.between("the light box's shift", s.at(light).Dist(geom.Vec3{Z: 0.25}), 0, 0.005+drop/10)
		s.between("the heavy box's height", s.at(heavy).Z, 0.995, 1)
		s.expect("they sleep", s.body(heavy).Asleep)
		s.expect("a save resumes exactly", s.hash() == other.hash())
	}
}

func TestABrakedGateHoldsUnderGunfire(t *testing.T) {
	for _, x := range []float64{-0.45, 0, 0.45} {
		s := newScene(t)
		gate := s.door(asset.Coupling{Kind: asset.Hinge, Min: -1.5, Max: 1.5, Motor: asset.Motor{Force: 1e5}})
		s.start()
		for range 30 {
			s.Impulse(gate, geom.V3(x, 0, 1.5), geom.Vec3{Y: 40})
			s.wait(0.1)
		}
		s.between("its travel", s.travel(gate), -0.002, 0.002)
	}
}

func TestAWeakBrakeSlips(t *testing.T) {
	s := newScene(t)
	gate := s.door(asset.Coupling{Kind: asset.Hinge, Min: -1.5, Max: 1.5, Motor: asset.Motor{Force: 20}})
	s.start().Impulse(gate, geom.V3(0.5, 0, 1.1), geom.Vec3{Y: 10})
	s.wait(2)
	s.between("its travel", s.travel(gate), 0.27, 0.33) // an energy of 6 J against 20 N m
}

func (s *scene) pile(count int) *scene {
	box := crate()
	for range count {
		s.put(box, 0, 0, 0.5)
	}
	return s
}

func TestThingsAtOneSpotPart(t *testing.T) {
	s := newScene(t).pile(300)
	s.put(slab(0.2, 100, 30), 3, 0, 15)
	s.start().wait(3)
	for id, body := range ecs.Bodies.All(s.world) {
		near := s.OverlapSphere(nil, s.at(id), 0.45, ecs.Filter{})
		s.expect(s.world.Name(id)+" is alone, asleep and on its side of the wall", len(near) == 1 && body.Asleep && s.at(id).X < 2.5)
	}
}

// BenchmarkSameSpot times the first half second of crates that are all placed at one point.
func BenchmarkSameSpot(b *testing.B) {
	for _, count := range []int{250, 1000, 4000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			s := newScene(b).pile(count)
			b.ReportAllocs()
			for b.Loop() {
				s.start().wait(0.5)
			}
		})
	}
}
