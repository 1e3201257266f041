package wtd

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	tt "github.com/cycad-engine/cycad/formats/internal/trespassertest"
)

func randomCell(dice *rand.Rand, side int) *tt.Cell {
	detail := func() int { return dice.IntN(2) * (dice.IntN(201) - 100) }
	c := &tt.Cell{South: detail(), Centre: detail(), West: detail()}
	for i := range c.Children {
		if side > 2 && dice.IntN(2) == 0 {
			c.Children[i] = randomCell(dice, side/2)
		}
	}
	return c
}

func randomTerrain(seed uint64) []byte {
	return tt.Terrain{Side: 32, Origin: geom.V2(-8, 4), Spacing: 0.5, HeightUnit: 0.25, Root: -40, Tree: randomCell(rand.New(rand.NewPCG(seed, 0)), 32)}.Bytes()
}

// openEdges checks that the triangles face up and cover the square once, and counts the edges that only one has.
func openEdges(t *testing.T, terrain *asset.Terrain) (open int) {
	t.Helper()
	edges, area := map[[2]uint32]bool{}, 0.0
	for i, triangle := range terrain.Triangles {
		a, b, c := terrain.Corners(i)
		twice := b.Sub(a).Cross(c.Sub(a)).Z
		area += twice / 2
		if twice <= 0 {
			t.Fatalf("triangle %d does not face up", i)
		}
		for k := range triangle {
			edges[[2]uint32{triangle[k], triangle[(k+1)%3]}] = true
		}
	}
	size, length := terrain.Bounds.Size(), 0.0
	for edge := range edges {
		if !edges[[2]uint32{edge[1], edge[0]}] {
			open, length = open+1, length+terrain.Positions[edge[0]].F64().XY().Dist(terrain.Positions[edge[1]].F64().XY())
		}
	}
	if area != size.X*size.Y || length != 2*(size.X+size.Y) {
		t.Errorf("the triangles cover %g m² with %g m of open edge, on a square of side %g", area, length, size.X)
	}
	return open
}

func TestAnyTreeGivesAMeshWithoutCracks(t *testing.T) {
	for seed := range uint64(40) {
		openEdges(t, tt.Must(Parse("f", randomTerrain(seed))).Terrain())
	}
}

func TestOneSplit(t *testing.T) {
	data := tt.Terrain{Side: 2, Origin: geom.V2(10, 20), Spacing: 4, HeightUnit: 0.5, Root: 7602, Tree: &tt.Cell{South: 19203, Centre: 8864, West: 3268}}.Bytes()
	terrain := tt.Must(Parse("f", data)).Terrain()
	for at, want := range map[geom.Vec2]float64{{X: 10, Y: 20}: -2448, {X: 18, Y: 28}: -2448, {X: 14, Y: 20}: 16755, {X: 14, Y: 24}: 6416, {X: 10, Y: 24}: 820, {X: 18, Y: 24}: -2448} {
		if got, _ := terrain.Height(at); got != want/2 {
			t.Errorf("height at %v: got %g, want %g", at, got, want/2)
		}
	}
}

func TestDamage(t *testing.T) {
	tt.RefusesDamage(t, randomTerrain(1), Parse)
	_, err := Parse("bad.wtd", tt.Terrain{Side: 1, Spacing: 1, HeightUnit: 1, Tree: &tt.Cell{}}.Bytes())
	tt.WantError(t, err, "bad.wtd", "one unit wide")
	_, err = Parse("bad.wtd", tt.Terrain{Side: 12, Spacing: 1, HeightUnit: 1}.Bytes())
	tt.WantError(t, err, "bad.wtd", "power of two")
	data := randomTerrain(1)
	data[92+2] ^= 0x10 // within the root's length
	_, err = Parse("bad.wtd", data)
	tt.WantError(t, err, "bad.wtd", "length")
}

func TestDemoTree(t *testing.T) {
	f := tt.Must(Parse("pv.wtd", tt.Demo(t, "pv.wtd")))
	var splits []int
	for _, cells := range f.splits {
		splits = append(splits, len(cells))
	}
	if want := []int{1, 4, 16, 51, 169, 470, 1033, 1603, 2251, 1413, 1374, 375, 547}; !slices.Equal(splits, want) {
		t.Errorf("split cells by size: got %v, want %v", splits, want)
	}
	for n, want := range map[*node][3]int32{f.root: {19203, 8864, 3268}, &f.root.children[0]: {-6512, -5104, 4}, &f.root.children[1]: {45756, 5251, -2027}} {
		if got := [3]int32{n.south, n.centre, n.west}; got != want {
			t.Errorf("details: got %v, want %v", got, want)
		}
	}
	sum, least, greatest := 0, 0, 0
	for _, v := range f.values {
		sum, least, greatest = sum+int(v), min(least, int(v)), max(greatest, int(v))
	}
	got := []int{f.bitsLen, f.Nodes, len(f.values), sum, least, greatest, len(f.root.appendPatches(nil))}
	if want := []int{422623, 37229, 31921, 232783608, -395, 65536, 10087}; !slices.Equal(got, want) {
		t.Errorf("bits, nodes, vertices, their sum, least and greatest, patches: got %v, want %v", got, want)
	}
	for p, want := range map[point]int32{
		{0, 0}: 1508, {8192, 0}: 25640, {8192, 8192}: 3505, {0, 8192}: 52, {4096, 4096}: 4505, {4096, 0}: 12958, {8192, 4096}: 11325, {3799, 5029}: 3132,
	} {
		if f.values[p] != want {
			t.Errorf("value at %v: got %d, want %d", p, f.values[p], want)
		}
	}
}

func TestDemoMesh(t *testing.T) {
	f := tt.Must(Parse("pv.wtd", tt.Demo(t, "pv.wtd")))
	terrain, sum := f.Terrain(), 0
	for _, p := range terrain.Positions {
		sum += int(math.Round(float64(p.Z) / f.HeightUnit))
	}
	if got, want := [4]int{len(terrain.Positions), sum, len(terrain.Triangles), openEdges(t, terrain)}, [4]int{22295, 164268187, 44482, 106}; got != want {
		t.Errorf("vertices, their sum, triangles, open edges: got %v, want %v", got, want)
	}
	tt.WantNear(t, "least corner", terrain.Bounds.Min, geom.V3(-256, 0, -3.2228))
	tt.WantNear(t, "greatest corner", terrain.Bounds.Max, geom.V3(1792, 2048, 534.71))
	for _, p := range [][3]float64{
		{0, 0, 12.3038}, {768, 1024, 36.7564}, {1280, 0, 534.71}, {764.92, 326.92, 54.8505}, {776.1, 288, 48.0728}, {700.3, 270.7, 75.1158},
		{745.6, 768.2, 63.9064}, {612.4, 851.9, 52.2506}, {500.5, 1300.25, 26.6673}, {-255, 1000, 11.0237}, {1791, 700, 122.7113}, {512, 2047, -3.2083},
	} {
		height, _ := terrain.Height(geom.V2(p[0], p[1]))
		tt.WantNear(t, "ground", geom.V3(p[0], p[1], height), geom.V3(p[0], p[1], p[2]))
	}
}

func FuzzParse(f *testing.F) {
	tt.Fuzz(f, randomTerrain(1), func(name string, data []byte) error {
		file, err := Parse(name, data)
		if err == nil {
			file.Terrain()
		}
		return err
	})
}
