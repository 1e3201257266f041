package asset

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/cycad-engine/cycad/ecs/geom"
)

func slope() *Terrain {
	const side = 21
	heights := make([]float32, side*side)
	for i := range heights {
		heights[i] = float32(i%side + 2*(i/side))
	}
	return NewGridTerrain(geom.V2(-20, -20), 2, side, heights)
}

func TestTerrainHeightFollowsItsTriangles(t *testing.T) {
	terrain, r := slope(), rand.New(rand.NewPCG(1, 1))
	points := []geom.Vec2{{X: -20, Y: -20}, {X: 20, Y: 20}, {}}
	for range 200 {
		points = append(points, geom.V2(r.Float64()*40-20, r.Float64()*40-20))
	}
	for _, p := range points {
		if got, ok := terrain.Height(p); !ok || math.Abs(got-(p.X/2+p.Y+30)) > 1e-9 {
			t.Errorf("Height(%v) = %v, %v", p, got, ok)
		}
	}
	for _, p := range []geom.Vec2{{X: 20.01}, {Y: -1e30}, {X: math.NaN()}} {
		if _, ok := terrain.Height(p); ok {
			t.Errorf("%v is on the terrain", p)
		}
	}
}

func TestWithinYieldsEachTriangleOnce(t *testing.T) {
	terrain := slope()
	seen := map[int]int{}
	for i := range terrain.Within(geom.V2(-7, -3), geom.V2(9, 5)) {
		seen[i]++
	}
	for x := -7.0; x <= 9; x += 0.3 {
		for y := -3.0; y <= 5; y += 0.3 {
			if i, _, _ := terrain.Locate(geom.V2(x, y)); seen[i] != 1 {
				t.Fatalf("triangle %d was yielded %d times", i, seen[i])
			}
		}
	}
}
