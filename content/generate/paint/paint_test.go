package paint

import (
	"math"
	"testing"

	"github.com/cycad-engine/cycad/ecs/geom"
)

func TestTiledNoiseAndCellsRepeat(t *testing.T) {
	const n Noise = 5
	rng := n.RNG()
	for range 200 {
		p := rng.Point()
		if a, b := n.Tiled(p.X, p.Y, 3, 5, 4), n.Tiled(p.X+1, p.Y-2, 3, 5, 4); math.Abs(a-b) > 1e-9 {
			t.Fatalf("noise at %v: %g, then %g", p, a, b)
		}
		if a, b := n.Cells(p.X, p.Y, 3, 5), n.Cells(p.X-1, p.Y+1, 3, 5); a.Random != b.Random || math.Abs(a.Edge-b.Edge) > 1e-9 {
			t.Fatalf("cell at %v: %v, then %v", p, a, b)
		}
	}
}

func TestStrokesWrapOnlyOnACanvasThatTiles(t *testing.T) {
	for _, wraps := range []bool{false, true} {
		c := NewCanvas(16, 16)
		c.Wraps = wraps
		c.Draw(Stroke{From: geom.V2(0.8, 0.5), To: geom.V2(1.2, 0.5), Width: 0.2, Shape: Line, Base: Grey(1), Tip: Grey(1)})
		texture := c.Cutout("")
		if texture.At(15, 8).A != 255 || (texture.At(1, 8).A == 255) != wraps {
			t.Errorf("wraps %t: %v and %v", wraps, texture.At(15, 8), texture.At(1, 8))
		}
		if hole := texture.At(8, 0); hole.A != 0 || hole.R != 255 {
			t.Errorf("a hole is %v, which would leave a dark fringe", hole)
		}
	}
}
