package render

import (
	"math"
	"slices"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

func watchedWorld(objects int) (*ecs.World, *Watcher) {
	level := plainLevel()
	for range objects {
		place(level, card(glowing(red)), geom.At(geom.V3(0, 1, 0)))
	}
	level.Objects[0].Prefab.Loose = true
	world := ecs.NewWorld(level, nil, 0)
	world.Populate()
	return world, Watch(world)
}

func TestScenesBlendBetweenTicksButNotAcrossATeleport(t *testing.T) {
	world, watcher := watchedWorld(1)
	at := ecs.Transforms.Get(world, ecs.ObjectID(0))
	for _, c := range []struct{ to, want float64 }{{1, 0.25}, {50, 50}} {
		at.Position.X = c.to
		watcher.Capture()
		if got := watcher.Scene(0.25, 0, 0).Things[0].Transform.Position.X; got != c.want {
			t.Errorf("a quarter of the way to %v, the thing is at %v, want %v", c.to, got, c.want)
		}
	}
}

func TestHeldThingsTurnWithTheMouseBetweenTicks(t *testing.T) {
	world, watcher := watchedWorld(1)
	ecs.Appearances.Set(world, ecs.ObjectID(0), ecs.Appearance{FollowsView: true})
	watcher.Capture()
	scene := watcher.Scene(0.5, math.Pi/2, 0)
	want := geom.V3(-1, 0, 0)
	if scene.Camera.Rotation.Forward().Dist(want) > 1e-9 || scene.Things[0].Transform.Position.Dist(want) > 1e-9 {
		t.Errorf("the camera is %+v and the thing at %v", scene.Camera, scene.Things[0].Transform.Position)
	}
}

func TestSceneryThatChangesLeavesItsPlace(t *testing.T) {
	world, watcher := watchedWorld(6)
	world.Remove(ecs.ObjectID(1))
	ecs.Transforms.Get(world, ecs.ObjectID(3)).Position.Z = 2
	ecs.Appearances.Set(world, ecs.ObjectID(5), ecs.Appearance{Hidden: true})
	watcher.Capture()
	scene := watcher.Scene(1, 0, 0)
	if !slices.Equal(scene.Absent, []int{1, 3, 5}) || len(scene.Things) != 2 || scene.Things[1].Key != uint64(ecs.ObjectID(3)) {
		t.Errorf("absent = %v, things = %+v", scene.Absent, scene.Things)
	}
}
