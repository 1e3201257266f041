package asset

import (
	"math/rand/v2"
	"testing"

	"github.com/cycad-engine/cycad/ecs/geom"
)

func TestALatticeAnswersAsAnyMeshDoes(t *testing.T) {
	chance, heights := rand.New(rand.NewPCG(1, 2)), make([]float32, 8*5)
	for i := range heights {
		heights[i] = chance.Float32()
	}
	grid := NewGridTerrain(geom.V2(-3.3, 1000.1), 1.5, 8, heights)
	mesh, skipped := NewTerrain(grid.Positions, grid.Triangles), 0
	for i := range grid.Triangles {
		a, b, c := grid.Corners(i)
		if p, q, r := mesh.Corners(i); a != p || b != q || c != r {
			t.Fatalf("triangle %d has other corners", i)
		}
	}
	for i := range 5000 {
		p := geom.V2(-4+12*chance.Float64(), 999+8*chance.Float64())
		if i%4 == 0 {
			p = grid.Positions[chance.IntN(len(heights))].F64().XY()
		}
		triangle, height, ok := grid.Locate(p)
		if wantTriangle, wantHeight, want := mesh.Locate(p); triangle != wantTriangle || height != wantHeight || ok != want || grid.Covers(p) != want {
			t.Fatalf("at %v is triangle %d at %v, want %d at %v", p, triangle, height, wantTriangle, wantHeight)
		}
		if limit := chance.Float64(); grid.SurelyBelow(p, p, limit) {
			if skipped++; ok && height >= limit {
				t.Fatalf("at %v the ground is at %v, which is not below %v", p, height, limit)
			}
		}
	}
	if skipped == 0 {
		t.Error("no ground was ever surely below")
	}
}
