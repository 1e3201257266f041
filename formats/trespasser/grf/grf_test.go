package grf

import (
	"image/color"
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	tt "github.com/cycad-engine/cycad/formats/internal/trespassertest"
	"github.com/cycad-engine/cycad/formats/trespasser/groff"
)

func sample() []byte {
	heap := tt.Box(geom.V3(1, 0.5, 0.25), tt.Slot{Texture: "a.bmp", Bump: "b.bmp", Colour: [3]int{1, 2, 3}})
	heap.Faces[5].Slot, heap.Fallback = 1, [3]int{10, 20, 30}
	plain := *heap
	plain.Plain = true
	return tt.GRF(tt.Placement{Name: "heap", Mesh: heap}, tt.Placement{Name: "plain", Mesh: &plain, Props: tt.Props{
		"Yes": true, "Letter": byte('x'), "Count": -3, "Mass": 2.5, "Huge": math.Inf(1), "Class": "CGun",
		"A00": 5, "A01": 6, "A03": 8, "Inner": tt.Props{"R": 9},
	}})
}

func TestBothFormsGiveTheSameMesh(t *testing.T) {
	for _, p := range tt.Must(Parse("f", sample())).Placements {
		m := p.Mesh
		if m.Heap != (p.Name == "heap") || m.Triangles() != 12 || m.Extent() != geom.V3(1, 0.5, 0.25) {
			t.Errorf("%s: heap %t, %d triangles, extent %v", p.Name, m.Heap, m.Triangles(), m.Extent())
		}
		if m.Fallback != (color.NRGBA{10, 20, 30, 255}) || !slices.Equal(m.Slots, []Slot{{Texture: "a.bmp", Bump: "b.bmp", Colour: color.NRGBA{1, 2, 3, 255}}}) {
			t.Errorf("%s: fallback %v, slots %v", p.Name, m.Fallback, m.Slots)
		}
		first, last := m.Polygons[0], m.Polygons[len(m.Polygons)-1]
		if want := (Corner{2, geom.Vec3f{Z: -1}, asset.UV{U: -1, V: 0.5}}); first.Corners[1] != want || first.Slot != 0 || last.Slot != NoSlot {
			t.Errorf("%s: first polygon %+v, last %+v", p.Name, first, last)
		}
	}
}

func TestPropertiesAreStrictlyTyped(t *testing.T) {
	placements := tt.Must(Parse("f", sample())).Placements
	g := placements[1].Properties
	letter, _ := Get[byte](g, "Letter")
	for what, holds := range map[string]bool{
		"each type is read":              g.Bool("Yes", false) && letter == 'x' && g.Int("Count", 0) == -3 && g.Real("Mass", 0) == 2.5,
		"groups nest":                    g.Group("Inner").Int("R", 0) == 9,
		"an integer is not a real":       g.Real("Count", 7) == 7,
		"case matters":                   g.Real("mass", 7) == 7,
		"infinity is absent":             g.Real("Huge", 7) == 7 && len(maps.Collect(g.All())) == 9,
		"a list ends at its first gap":   slices.Equal(List[int](g, "A"), []int{5, 6}),
		"no properties mean a CInstance": placements[0].Class() == "CInstance" && placements[1].Class() == "CGun",
	} {
		if !holds {
			t.Errorf("it is not true that %s", what)
		}
	}
}

func TestDamage(t *testing.T) {
	tt.RefusesDamage(t, sample(), Parse)
	_, err := Parse("a.scn", tt.Scene{Version: 22}.Bytes())
	tt.WantError(t, err, "a.scn", "not a .grf")
	for _, c := range []struct {
		section string
		offset  int // from the end if negative
		word    uint32
		want    string
	}{
		{".header", 4, 11, "level version 11"},
		{".region", 0, 1 << 30, "placements need"},
		{".region", 4, 5, "does not lead to an object"},
		{".region", 12, 0x7FC00000, "NaN"},
		{".region", 40, 999, "not a group"},
		{".geometry", 24, 9, "neither form"},
		{".geometry", -52, 2, "has 2 corners"},
		{".geometry", 44 + 8*12 + 32, 8, "does not exist"},
		{".mapping", 8, 13, "mapped triangles"},
		{".material", 0, 1 << 20, "slots need"},
		{".valuetable", -16, 12, "contains itself"},
		{".valuetable", -16, 99, "does not exist"},
		{".valuetable", -8, 99, "its own id"},
	} {
		data := sample()
		body := tt.Must(groff.Parse("f", data)).Named(c.section).Data
		copy(body[(c.offset+len(body))%len(body):], tt.Bytes{}.U32(c.word))
		_, err := Parse("bad.grf", data)
		tt.WantError(t, err, "bad.grf", c.section, "offset", c.want)
	}
}

func FuzzParse(f *testing.F) {
	tt.Fuzz(f, sample(), func(name string, data []byte) error { _, err := Parse(name, data); return err })
}

func TestDemoTotals(t *testing.T) {
	f := tt.Must(Parse("demo.grf", tt.Demo(t, "demo.grf")))
	got := map[string]int{"placements": len(f.Placements), "words": f.Values.Words, "value bytes": len(f.Container.Named(".valuetable").Data)}
	seen, bounds := map[*Mesh]bool{}, geom.NoBounds()
	for _, p := range f.Placements {
		bounds = bounds.Include(p.Position)
		if p.Properties == nil {
			got["without properties"]++
		}
		if m := p.Mesh; !seen[m] {
			form := map[bool]string{true: "heap", false: "plain"}[m.Heap]
			seen[m] = true
			got[form]++
			got[form+" points"] += len(m.Points)
			got[form+" polygons"] += len(m.Polygons)
			got[form+" triangles"] += m.Triangles()
			got["vertices"] += m.Vertices
		}
	}
	if want := (map[string]int{
		"placements": 2747, "without properties": 128, "words": 1498, "value bytes": 302522,
		"heap": 336, "heap points": 10860, "vertices": 36957, "heap polygons": 8133, "heap triangles": 12177,
		"plain": 444, "plain points": 9966, "plain polygons": 16456, "plain triangles": 16456,
	}); !maps.Equal(got, want) {
		t.Errorf("got %v\nwant %v", got, want)
	}
	if want := (map[Type]int{Boolean: 887, Integer: 1690, Real: 717, String: 1531, Nested: 746}); !maps.Equal(f.Values.Records, want) {
		t.Errorf("records: got %v, want %v", f.Values.Records, want)
	}
	tt.WantNear(t, "least position", bounds.Min, geom.V3(-1416.854, -23.397, -43.034))
	tt.WantNear(t, "greatest position", bounds.Max, geom.V3(1536, 1792, 195.304))
}

func TestDemoPlacements(t *testing.T) {
	placements := tt.Must(Parse("demo.grf", tt.Demo(t, "demo.grf"))).Placements
	for _, c := range []struct {
		name             string
		index            int
		class            string
		position, angles geom.Vec3
		scale            float64
		heap             bool
		counts           [3]int // points, polygons, triangles
	}{
		{"TrnPlacement-00", 0, "TerrainPlacement", geom.V3(0, 0, -10), geom.Vec3{}, 0.125, true, [3]int{8, 6, 12}},
		{"TRex_Alpha_A-00", 70, "CAnimal", geom.V3(664.686, 511.857, 52.812), geom.V3(0, 0, -2.6079), 7.78622, false, [3]int{248, 426, 426}},
		{"Scontrailershore-00", 523, "CInstance", geom.V3(718.635, 326.345, 66.430), geom.V3(-0.0014, -0.0005, -1.5704), 5.56604, true, [3]int{164, 93, 179}},
		{"RaptorB00-00", 526, "CAnimal", geom.V3(737.347, 366.784, 59.446), geom.V3(0, 0, 2.7053), 3.05637, false, [3]int{211, 410, 410}},
		{"Anne", 622, "Player", geom.V3(764.922, 326.917, 68.106), geom.Vec3{}, 1.03510, false, [3]int{302, 511, 511}},
		{"Vsmlog01-28", 1483, "CInstance", geom.V3(945.612, 419.796, 91.446), geom.V3(1.3889, -3.0803, -1.0507), 0.81325, true, [3]int{15, 26, 26}},
		{"PMac10-01", 2200, "CGun", geom.V3(745.304, 320.939, 67.863), geom.V3(-2.5115, 1.5578, 1.3250), 0.18813, true, [3]int{242, 102, 184}},
	} {
		p := placements[c.index]
		counts := [3]int{len(p.Mesh.Points), len(p.Mesh.Polygons), p.Mesh.Triangles()}
		if p.Name != c.name || p.Class() != c.class || p.Mesh.Heap != c.heap || counts != c.counts || math.Abs(p.Scale-c.scale) > 1e-5 {
			t.Errorf("got %+v with %v, want %+v", p, counts, c)
		}
		tt.WantNear(t, c.name+" position", p.Position, c.position)
		tt.WantNear(t, c.name+" angles", p.Angles, c.angles)
	}
	log := placements[1483]
	tt.WantNear(t, "a point turned about all three axes", log.Transform().Apply(log.Mesh.Points[0]), geom.V3(946.327, 420.102, 91.644))
}

func TestGeometryThatIsReadAgainAndAgainIsRefused(t *testing.T) {
	const objects, points = 20, 1000
	var c tt.Container
	c.Add(".header", uint32(groff.Header), tt.Bytes{}.U32(groff.Magic, optimised|Version))
	geometry := c.Add(".geometry", uint32(groff.Geometry), make(tt.Bytes, 24).Ints(points).PadTo(44+12*points))
	region := tt.Bytes{}.Ints(objects)
	for mapping := range uint32(objects) {
		region = append(region, tt.Bytes{}.U32(c.Add("object", uint32(groff.Object), tt.Bytes{}.U32(0, geometry, mapping))).PadTo(placementSize)...)
	}
	c.Add(".region", uint32(groff.Region), region.U32(0))
	_, err := Parse("a.grf", c.Bytes())
	tt.WantError(t, err, "a.grf", "offset", "share their geometry")
}
