package asset

import (
	"testing"

	"github.com/cycad-engine/cycad/ecs/geom"
)

func TestAPolygonZoneLeavesOutItsNotch(t *testing.T) {
	var z Zone
	z.SetForm(ZoneKeys{Points: []geom.Vec2{{X: 10, Y: 10}, {X: 20, Y: 10}, {X: 20, Y: 12}, {X: 12, Y: 12}, {X: 12, Y: 30}, {X: 10, Y: 30}}})
	for p, want := range map[geom.Vec3]bool{{X: 11, Y: 25, Z: 300}: true, {X: 18, Y: 11, Z: -5}: true, {X: 18, Y: 25}: false, {X: 9, Y: 11}: false} {
		if z.Contains(p) != want {
			t.Errorf("that it holds %v is not %t", p, want)
		}
	}
	if !z.OutlineMeets(geom.V3(5, 20, 0), geom.V3(15, 20, 0)) || z.OutlineMeets(geom.V3(13, 20, 0), geom.V3(19, 13, 0)) {
		t.Error("a stride across an arm must meet it, and one in the notch must not")
	}
	for half, want := range map[float64]bool{1: false, 4.5: true, 100: true} {
		if z.Overlaps(geom.Box{Centre: geom.V3(16, 20, 0), Rotation: geom.IdentityQuat(), Half: geom.V3(half, half, 1)}) != want {
			t.Errorf("that a box of %g m in the notch reaches it is not %t", 2*half, want)
		}
	}
	if corner := z.Form().Points[3]; corner.Dist(geom.V2(12, 12)) > 1e-9 {
		t.Errorf("a corner came back as %v", corner)
	}
}
