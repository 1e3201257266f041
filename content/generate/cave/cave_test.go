package cave

import (
	"math"
	"testing"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// faces returns the corners of every triangle of a cave, in its own space.
func faces(t *testing.T, c Cave) (all [][3]geom.Vec3) {
	t.Helper()
	c.Cell, c.Repeat, c.Surface = 0.8, 4, &asset.Surface{}
	pieces, err := c.Make()
	if err != nil {
		t.Fatal(err)
	}
	for _, piece := range pieces {
		at := func(i uint32) geom.Vec3 { return piece.Mesh.Positions[i].F64().Add(piece.Origin) }
		for _, tri := range piece.Mesh.Parts[0].Triangles {
			all = append(all, [3]geom.Vec3{at(tri[0]), at(tri[1]), at(tri[2])})
		}
	}
	return all
}

// beside returns the heights of the nearest faces below and above a point, of those that face it.
func beside(all [][3]geom.Vec3, p geom.Vec3) (floor, roof float64) {
	floor, roof = math.Inf(-1), math.Inf(1)
	for _, f := range all {
		side := func(i int) float64 { return f[(i+1)%3].Sub(f[i]).XY().Cross(p.Sub(f[i]).XY()) }
		a, b, c := side(1), side(2), side(0)
		z := (a*f[0].Z + b*f[1].Z + c*f[2].Z) / (a + b + c)
		if min(a, b, c) >= 0 && z < p.Z {
			floor = max(floor, z)
		} else if max(a, b, c) <= 0 && z > p.Z {
			roof = min(roof, z)
		}
	}
	return floor, roof
}

var descent = Passage{Rough: 1, Points: []Point{
	{geom.V3(-20, -3, 6), 2, 3.5}, {geom.V3(-8, 2, 3), 2.5, 4}, {geom.V3(0, 10, 0), 3, 5}, {geom.V3(9, 10, 0), 7, 9},
}}

func TestACaveIsClosedAcrossItsTiles(t *testing.T) {
	type edge [2][3]int
	millimetres := func(p geom.Vec3) [3]int {
		return [3]int{int(math.Round(p.X * 1e3)), int(math.Round(p.Y * 1e3)), int(math.Round(p.Z * 1e3))}
	}
	unmatched := map[edge]int{}
	for _, f := range faces(t, Cave{Seed: 2, Passages: []Passage{descent}, Pillars: []Pillar{{geom.V2(10, 12), 1}}}) {
		for i := range f {
			a, b := millimetres(f[i]), millimetres(f[(i+1)%3])
			unmatched[edge{a, b}]++
			unmatched[edge{b, a}]--
		}
	}
	for e, count := range unmatched {
		if count != 0 {
			t.Fatalf("the edge %v, in millimetres, has a face on one side only", e)
		}
	}
}

func TestAPassageCanBeWalkedAlongItsPoints(t *testing.T) {
	all := faces(t, Cave{Seed: 5, Passages: []Passage{descent}, Dripstones: 1})
	for i, a := range descent.Points[:len(descent.Points)-1] {
		for step := range 20 {
			at := a.Floor.Lerp(descent.Points[i+1].Floor, (float64(step)+0.3)/20)
			if floor, roof := beside(all, at.Add(geom.Vec3{Z: 1})); math.Abs(floor-at.Z) > 0.2 || roof-floor < 2.2 {
				t.Errorf("at %v the floor is at %.2f and the roof at %.2f", at, floor, roof)
			}
		}
	}
}

func TestAnOpenPassageHasNoRoofAndEndsAtItsHeight(t *testing.T) {
	all := faces(t, Cave{Passages: []Passage{{Open: true, Rough: 1, Points: []Point{{geom.V3(0, 0, 2), 5, 10}}}}, Dripstones: 1})
	if floor, roof := beside(all, geom.V3(0.1, 0.2, 3)); math.Abs(floor-2) > 0.1 || !math.IsInf(roof, 1) {
		t.Errorf("the floor is at %.2f and the roof at %.2f", floor, roof)
	}
	top := 0.0
	for _, f := range all {
		top = max(top, f[0].Z)
	}
	if top < 11 || top > 13.5 {
		t.Errorf("its walls end at %.1f, want about 12", top)
	}
}

func TestACaveThatIsTooLargeIsRefusedBeforeItIsMade(t *testing.T) {
	for _, end := range []Point{{geom.V3(9e4, 9e4, 0), 2, 3}, {geom.V3(0, 0, 9e4), 20, 3}} {
		c := Cave{Cell: 0.8, Passages: []Passage{{Points: []Point{{Radius: 2, Height: 3}, end}}}}
		if _, err := c.Make(); err == nil {
			t.Errorf("a passage to %v was made", end.Floor)
		}
	}
}
