package physics_test

import (
	"fmt"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// keepAwake times ticks in which every one of some things is simulated.
func (s *scene) keepAwake(b *testing.B, count int) {
	b.Helper()
	wake := func() {
		for i := range count {
			s.Wake(ecs.ObjectID(i))
		}
	}
	s.wait(8, wake)
	b.ReportAllocs()
	for b.Loop() {
		wake()
		s.world.Step(ecs.Input{})
	}
}

func BenchmarkAwakePyramid300(b *testing.B) {
	s := newScene(b)
	s.pyramid(24, 0, 0)
	s.start().keepAwake(b, 300)
}

func BenchmarkAwakeHeap300(b *testing.B) {
	s := newScene(b).heap(300)
	for i := range s.level.Objects {
		at := &s.level.Objects[i].Transform.Position
		*at = geom.V3(float64(i%6)*1.8, float64(i/6%6)*1.8, 1.5+float64(i/36)*1.8)
	}
	s.start().keepAwake(b, 300)
}

// BenchmarkSleeping shows what sleepers add to ticks in which the player runs among them.
func BenchmarkSleeping(b *testing.B) {
	for _, count := range []int{0, 10_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			s, box := newScene(b).playerAt(0.5, 0, 0), crate()
			for i := range count {
				s.putAsleep(box, float64(i%50-25)*3+2, float64(i/50%50-25)*3, 0.5+float64(i/2500))
			}
			s.start()
			for b.Loop() {
				s.world.Step(ecs.Input{Forward: float64(s.world.Tick()/600%2*2 - 1)})
			}
		})
	}
}

func BenchmarkWalkers(b *testing.B) {
	for _, count := range []int{100, 1000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			s := newScene(b)
			wander := s.herd(count)
			s.wait(2, wander)
			b.ReportAllocs()
			for b.Loop() {
				wander()
				s.world.Step(ecs.Input{})
			}
		})
	}
}

func BenchmarkStartWithScatter200000(b *testing.B) {
	s := newScene(b)
	trees := asset.Scatter{Prefab: slab(0.5, 0.5, 10)}
	for i := range 200_000 {
		trees.Places = append(trees.Places, geom.At(geom.Facing(float64(i)).Scale(float64(i%2000)).At(0)))
	}
	s.level.Scatter = []asset.Scatter{trees}
	b.ReportAllocs()
	for b.Loop() {
		s.start()
	}
}
