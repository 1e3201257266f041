package land_test

import (
	"testing"

	"github.com/cycad-engine/cycad/content/generate/land"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

func TestGroundOverGroundBecomesAnOverhang(t *testing.T) {
	mesh := &asset.Mesh{
		Positions: []geom.Vec3f{{Z: 5}, {X: 30, Z: 5}, {Y: 2, Z: 5}, {X: -9, Y: -9}, {X: 9, Y: -9}, {X: 9, Y: 9}, {X: -9, Y: 9, Z: 1}},
		Parts:     []asset.Part{{Triangles: []asset.Triangle{{0, 1, 2}, {0, 2, 1}, {3, 4, 5}, {3, 5, 6}}}},
	}
	terrain, overhangs := land.FromMesh(mesh)
	under, _ := terrain.Height(geom.V2(5, 1))
	beyond, _ := terrain.Height(geom.V2(12, 0.5))
	if under != 0 || beyond != 5 {
		t.Errorf("the ground is at %g under the roof, and at %g where there is only the roof", under, beyond)
	}
	if overhangs == nil || overhangs.Details[0].Mesh.TriangleCount() != 1 || overhangs.Collision[0].Mesh.TriangleCount() != 2 {
		t.Errorf("want the ceiling drawn, and the ceiling and the roof solid, not %+v", overhangs)
	}
	mesh.Parts[0].Triangles = mesh.Parts[0].Triangles[1:]
	if _, overhangs := land.FromMesh(mesh); overhangs != nil {
		t.Error("neighbours on a slope were taken for an overhang")
	}
}
