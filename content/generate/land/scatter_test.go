package land

import (
	"testing"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

func TestSowingOnDemandGivesTheSamePlaces(t *testing.T) {
	const size, plotSide = 60, 7.0
	site := Survey(NewField(size, 8).Terrain())
	sowing := Sowing{Zone: Everywhere(), Seed: 3, Kinds: make([]Kind, 2), Density: 0.3, Scale: [2]float64{0.8, 1.2}}
	sowing.Zone.Patches = 12
	// Sowing at once looks only where these have strength, which the second holds beyond its edges.
	sowing.Zone.Inside = []*asset.Grid{
		Band{Points: []geom.Vec2{{X: -9, Y: 4}, {X: 8, Y: -3}}, Radius: 9, Fade: 5}.Cover(),
		{Spacing: 3, Columns: 2, Values: []uint8{255, 0, 255, 0}},
	}
	for kind, places := range site.Sow(sowing) {
		counts, sower := map[geom.Transform]int{}, site.Sower(sowing, kind)
		for y := -size * 0.7; y < size; y += plotSide {
			for x := -size * 0.7; x < size; x += plotSide {
				for _, place := range sower.Sow(nil, geom.V2(x, y), geom.V2(x+plotSide, y+plotSide)) {
					counts[place]++
				}
			}
		}
		if len(places) == 0 || len(counts) != len(places) {
			t.Errorf("kind %d: %d places on demand, and %d at once", kind, len(counts), len(places))
		}
		for _, place := range places {
			if counts[place] != 1 {
				t.Fatalf("kind %d is sown %d times at %v", kind, counts[place], place.Position)
			}
		}
	}
}
