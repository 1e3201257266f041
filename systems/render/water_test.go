package render

import (
	"image/color"
	"slices"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// pond has green water at height zero, over a level bed.
func pond(bed float64) *asset.Level {
	level := withTerrain(plainLevel(), func(geom.Vec2) float64 { return bed })
	level.Waters = []asset.Water{{Colour: color.NRGBA{G: 120, A: 255}, Triangles: [][3]geom.Vec2{{{X: -300, Y: -90}, {X: 300, Y: -90}, {Y: 300}}}}}
	return level
}

func TestWaterMirrorsWhatStandsOverIt(t *testing.T) {
	level := pond(-9)
	place(level, card(glowing(red)), geom.Transform{Position: geom.V3(6, 30, 3), Rotation: geom.IdentityQuat(), Scale: 3})
	r := New(level, Options{})
	for _, turn := range []geom.Quat{geom.IdentityQuat(), geom.Orient(0.3, -0.3, 0.2)} {
		picture := takeSized(r, lookFrom(geom.V3(0, 0, 1.5), turn), 400, 300)
		for at, mirrored := range map[geom.Vec3]bool{{X: 6, Y: 30, Z: -3}: true, {X: -1, Y: 30, Z: -3}: false, {X: 6, Y: 30, Z: -9}: false} {
			if got := picture.colourAt(at); (got.R > 50) != mirrored {
				t.Errorf("turned by %v, the water towards %v is %v", turn, at, got)
			}
		}
	}
}

func TestRingsSpreadOnWaterOnly(t *testing.T) {
	level := pond(-1)
	place(level, card(glowing(red)), faceUp(geom.V3(2, 0, 0.2), 1))
	r, scene := New(level, Options{}), lookDown(5)
	scene.Ripples = []Ripple{{Size: 1, Strength: 1, Start: 10}}
	for time, radius := range map[float64]float64{9: 0, 10.5: 0.5 + 0.5*ringSpeed, 11.5: 0.5 + 1.5*ringSpeed, 13: 0} {
		scene.Time = time
		rippled, calm, reach := take(r, scene), take(r, without(scene, Effects{NoRipples: true})), 0.0
		for x := 0.0; x < 4; x += 0.03 {
			if at := geom.V3(-x, 0, 0); rippled.colourAt(at) != calm.colourAt(at) {
				reach = x
			}
		}
		if reach > radius+0.1 || reach < radius-0.2 || rippled.count(red) != calm.count(red) {
			t.Errorf("at %v s the rings reach %.2f m, want %.2f, and cover %d pixels of a raft", time, reach, radius, calm.count(red)-rippled.count(red))
		}
	}
}

func TestAWatcherKeepsRipplesWhileTheySpread(t *testing.T) {
	world := ecs.NewWorld(pond(-1), nil, 0)
	world.AddPlayer()
	watcher := Watch(world)
	world.Schedule(ecs.System{Name: "splashes", Step: func() {
		if world.Tick() == 1 {
			ecs.Splashes.Send(world, ecs.Splash{Point: geom.V3(1, 0, 0), Size: 1})
			ecs.BulletHits.Send(world, ecs.BulletHit{Point: geom.V3(2, 0, 0), Material: "water"})
			ecs.BulletHits.Send(world, ecs.BulletHit{Point: geom.V3(3, 0, 0), Material: "wood"})
			ecs.Footfalls.Send(world, ecs.Footfall{Position: geom.V3(4, 0, -0.3)})
			ecs.Footfalls.Send(world, ecs.Footfall{Position: geom.V3(5, 0, 0.3)})
		}
	}})
	for _, want := range [][]float64{{1, 2, 4}, {1}, nil} {
		for range ecs.TickRate {
			world.Step(ecs.Input{})
			watcher.Capture()
		}
		var got []float64
		for _, ripple := range watcher.Scene(1, 0, 0).Ripples {
			got = append(got, ripple.Position.X)
		}
		if !slices.Equal(got, want) {
			t.Errorf("after %v s there are ripples at %v, want %v", world.Time(), got, want)
		}
	}
}

func TestUnderWaterThereIsMurkAndASurfaceOverhead(t *testing.T) {
	level := pond(-4)
	for _, at := range []geom.Vec3{{X: -2, Y: 2, Z: -2}, {X: 5, Y: 28, Z: -2}} {
		place(level, card(glowing(red)), geom.At(at))
	}
	r, eye := New(level, Options{}), geom.V3(0, 0, -2)
	ahead := take(r, lookFrom(eye, geom.IdentityQuat()))
	near, far, surface := ahead.colourAt(geom.V3(-2, 2, -2)), ahead.colourAt(geom.V3(5, 28, -2)), ahead.colourAt(geom.V3(3, 20, 0))
	overhead := take(r, lookFrom(eye, geom.Orient(0, 1.4, 0))).colourAt(geom.Vec3{})
	if near.R < 120 || near.G < 20 || far.R > 5 || far.G < 50 || surface.B > 10 || overhead.B < 100 {
		t.Errorf("red is %v near by and %v far off; the surface is %v edge on and %v overhead", near, far, surface, overhead)
	}
	if below := take(r, lookFrom(geom.V3(0, 0, 0.01), geom.IdentityQuat())).colourAt(geom.V3(0, 1, -0.9)); below.R > 20 {
		t.Errorf("from just above the surface, the water below is %v", below)
	}
	drained := lookFrom(eye, geom.IdentityQuat())
	drained.Waters = []WaterLook{{Hidden: true}}
	expectColour(t, take(r, drained), geom.V3(5, 28, -2), red, 1)
}
