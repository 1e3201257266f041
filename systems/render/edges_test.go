package render

import (
	"image"
	"math/bits"
	"testing"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

func TestSmoothingSoftensOutlinesAloneAndKnowsNoTiles(t *testing.T) {
	level := plainLevel()
	place(level, card(&asset.Surface{Texture: chequer(64, red, green), Unlit: true}), geom.Pose(geom.V3(0, 3, 0), geom.Orient(0, 0, 0.2)))
	r, scene := New(level, Options{}), lookFrom(geom.Vec3{}, geom.IdentityQuat())
	smooth, hard := take(r, scene), take(r, without(scene, Effects{NoSmoothEdges: true}))
	softened := 0
	for y := 1; y < 149; y++ {
		for x := 1; x < 199; x++ {
			sky := 0
			for _, step := range []image.Point{{}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
				sky += int(hard.RGBAAt(x+step.X, y+step.Y).B / 255)
			}
			if got, was := smooth.RGBAAt(x, y), hard.RGBAAt(x, y); got != was && sky%5 == 0 {
				t.Fatalf("at %d, %d, off the outline, %v has become %v", x, y, was, got)
			} else if got.B > 20 && got.B < 235 {
				softened++
			}
		}
	}
	if softened < 150 {
		t.Errorf("%d pixels are softened", softened)
	}
	// In a wider picture, the same view falls otherwise across the tiles.
	for _, more := range []int{12, 26, 53} {
		wider := takeSized(r, scene, 200+2*more, 150)
		for i := range 200 * 150 {
			if got, want := wider.RGBAAt(i%200+more, i/200).B, smooth.RGBAAt(i%200, i/200).B; got != want {
				t.Fatalf("moved by %d, the blue at %d, %d is %d, want %d", more, i%200, i/200, got, want)
			}
		}
	}
}

func TestStipplesGrowByALaneAndMakeNoUprightStripes(t *testing.T) {
	for step, stipple := range stipples {
		fullColumns := stipple & (stipple >> kernel.BlockWidth)
		if bits.OnesCount8(stipple) != step || step > 0 && stipples[step-1]&^stipple != 0 || step <= kernel.Lanes/2 && fullColumns != 0 {
			t.Errorf("step %d is %08b", step, stipple)
		}
	}
}
