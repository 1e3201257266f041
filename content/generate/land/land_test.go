package land

import (
	"math"
	"slices"
	"testing"

	"github.com/cycad-engine/cycad/ecs/geom"
)

func TestErosionWearsPeaksDownAndDigsNoPits(t *testing.T) {
	f := NewField(200, 64)
	f.AddHills(Hills{Seed: 1, Height: 150, Width: 70})
	before := slices.Clone(f.heights)
	f.Erode(1, 1)
	moved := 0.0
	for i, height := range f.heights {
		moved += math.Abs(float64(height-before[i])) / float64(len(before))
	}
	if moved < 0.2 || slices.Max(f.heights) > slices.Max(before) || slices.Min(f.heights) < slices.Min(before)-1 {
		t.Errorf("moved %g m; heights were %g to %g, and are %g to %g",
			moved, slices.Min(before), slices.Max(before), slices.Min(f.heights), slices.Max(f.heights))
	}
}

func TestPatchesTakeTheirShare(t *testing.T) {
	site := Survey(NewField(200, 2).Terrain())
	for _, share := range []float64{0, 0.2, 0.5, 0.8, 1} {
		z := Everywhere()
		z.Patches, z.Share = 8, share
		cover, mean := site.Cover(z), 0.0
		for _, v := range cover.Values {
			mean += float64(v) / 255 / float64(len(cover.Values))
		}
		if math.Abs(mean-share) > 0.05 {
			t.Errorf("a share of %g covers %g", share, mean)
		}
	}
}

func TestSowingKeepsItsDensityAndSolidThingsApart(t *testing.T) {
	sowing := Sowing{Zone: Everywhere(), Kinds: []Kind{{}}, Density: 0.09, Scale: [2]float64{1, 1}}
	site := Survey(NewField(100, 2).Terrain())
	if count := len(site.Sow(sowing)[0]); count != 900 {
		t.Errorf("%d things, want 900", count)
	}
	sowing.Kinds[0].Radius = 2
	site.Reserve(geom.Vec2{}, 20)
	places := site.Sow(sowing)[0]
	for i, a := range places {
		if a.Position.Len() < 20 || slices.ContainsFunc(places[:i], func(b geom.Transform) bool { return a.Position.Dist(b.Position) < 3 }) {
			t.Fatalf("%v is on reserved ground", a.Position)
		}
	}
	if len(places) < 200 {
		t.Errorf("only %d solid things", len(places))
	}
}
