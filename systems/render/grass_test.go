package render

import (
	"image"
	"math"
	"testing"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// lattice sows a thing at each whole metre.
type lattice struct{}

func (lattice) Sow(places []geom.Transform, low, high geom.Vec2) []geom.Transform {
	for y := math.Ceil(low.Y); y < high.Y; y++ {
		for x := math.Ceil(low.X); x < high.X; x++ {
			places = append(places, geom.Transform{Position: geom.V3(x, y, 0), Rotation: geom.IdentityQuat(), Scale: 0.2})
		}
	}
	return places
}

func TestWalkingThroughAMeadowAllocatesNothingAndLeavesNoTrace(t *testing.T) {
	level := plainLevel()
	level.Scatter = []asset.Scatter{{Prefab: drawn(asset.Drawing{Model: card(glowing(red)), Range: 15}), Sower: lattice{}}}
	r, scene := New(level, Options{Threads: 1}), lookFrom(geom.V3(-70, -70, 1), geom.IdentityQuat())
	picture := image.NewRGBA(image.Rect(0, 0, 160, 90))
	walk := func() {
		for range 10 {
			scene.Camera.Eye = scene.Camera.Eye.Add(geom.V3(5, 5, 0))
			r.Draw(picture, scene)
		}
	}
	if n := testing.AllocsPerRun(1, walk); n != 0 {
		t.Errorf("a walk allocates %v times", n)
	}
	walked, fresh := take(r, scene), take(New(level, Options{}), scene)
	if n := walked.differences(fresh); n != 0 || fresh.Objects == 0 {
		t.Errorf("after a walk, %d pixels of %d plants differ", n, fresh.Objects)
	}
}
