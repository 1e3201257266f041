package asset_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

func TestHolesCutExactlyTheirOutlines(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	heights := make([]float32, 11*11)
	for i := range heights {
		heights[i] = random.Float32()
	}
	whole := asset.NewGridTerrain(geom.Vec2{}, 2, 11, heights)
	square := func(x, y, side float64) asset.Hole {
		return asset.Hole{{X: x, Y: y}, {X: x + side, Y: y}, {X: x + side, Y: y + side}, {X: x, Y: y + side}}
	}
	holes := []asset.Hole{square(3.3, 3.1, 5), square(7.3, 7.1, 4), square(14, 14, 2), square(1.1, 16.2, 0.5)}
	cut, err := whole.Cut(holes)
	if err != nil {
		t.Fatal(err)
	}
	area := 0.0
	for i := range cut.Triangles {
		for p := range cut.Pieces(i) {
			area += p[1].Sub(p[0]).Cross(p[2].Sub(p[0])).Z / 2
			middle := p[0].Add(p[1]).Add(p[2]).Scale(1.0 / 3)
			if height, _ := whole.Height(middle.XY()); math.Abs(height-middle.Z) > 1e-6 {
				t.Fatalf("a piece at %v is off the ground, which is at %v", middle, height)
			}
		}
	}
	if want := 400 - (25 + 16 - 1) - 4 - 0.25; math.Abs(area-want) > 1e-6 {
		t.Errorf("%v square metres are left, want %v", area, want)
	}
	for range 2000 {
		p := geom.V2(20*random.Float64(), 20*random.Float64())
		want := slices.ContainsFunc(holes, func(h asset.Hole) bool { return p.X > h[0].X && p.Y > h[0].Y && p.X < h[2].X && p.Y < h[2].Y })
		if cut.InHole(p) != want || whole.InHole(p) {
			t.Fatalf("in a hole at %v: %v, want %v", p, cut.InHole(p), want)
		}
	}
}
