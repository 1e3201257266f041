package pace_test

import (
	"image"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/pace"
	"github.com/cycad-engine/cycad/systems/render"
)

func TestTicksOverlapOnlyWhileThatIsWorthAFramesDelay(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	var o pace.Pipelining
	for _, stage := range []struct {
		why          string
		frame, ticks int // microseconds
		want         bool
	}{
		{"there is time to spare", 10_000, 3000, false},
		{"ticks cost little", 16_000, 500, false},
		{"time is short", 16_000, 1500, true},
		{"it has only just eased", 10_000, 500, true},
		{"it has eased", 6000, 1500, false},
	} {
		for range 60 {
			o.Observe(time.Duration(stage.frame)*time.Microsecond, time.Duration(stage.ticks)*time.Microsecond)
		}
		if o.On() != stage.want {
			t.Errorf("when %s, overlapping is %v", stage.why, o.On())
		}
	}
}

func TestARenderThreadKeepsThePosesThatItWasGiven(t *testing.T) {
	thread := pace.NewRenderThread(render.New(&asset.Level{}, render.Options{}))
	pose := []geom.Transform{geom.At(geom.V3(1, 2, 3)), geom.Identity()}
	want := slices.Clone(pose)
	scene := &render.Scene{
		Camera: render.Camera{Rotation: geom.IdentityQuat(), FOV: render.DefaultFOV},
		Things: []render.Thing{{Pose: pose[:1]}, {}, {Pose: pose[1:]}},
	}
	picture := image.NewRGBA(image.Rect(0, 0, 16, 16))
	thread.Start(picture, scene)
	clear(pose) // as later ticks would
	thread.Wait()
	if got := slices.Concat(scene.Things[0].Pose, scene.Things[1].Pose, scene.Things[2].Pose); !slices.Equal(got, want) {
		t.Errorf("the poses became %v", got)
	}
	if picture.RGBAAt(8, 8).A == 0 {
		t.Error("nothing was drawn")
	}
}
