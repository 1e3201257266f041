package extract

import (
	"math"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// block returns a prefab that is drawn as a cuboid, as solid as asked.
func block(name string, size geom.Vec3, solid bool, more ...asset.Component) *asset.Prefab {
	box, mesh := geom.Box{Rotation: geom.IdentityQuat(), Half: size.Scale(0.5)}, &asset.Mesh{Parts: []asset.Part{{Surface: &asset.Surface{Name: "paint"}}}}
	for i := range 8 {
		mesh.Positions = append(mesh.Positions, geom.V3(float64(i&1)-0.5, float64(i>>1&1)-0.5, float64(i>>2)-0.5).Mul(size).F32())
	}
	for _, q := range [][4]uint32{{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}} {
		mesh.Parts[0].Triangles = append(mesh.Parts[0].Triangles, asset.Triangle{q[0], q[1], q[2]}, asset.Triangle{q[0], q[2], q[3]})
	}
	mesh.SmoothNormals()
	p := asset.NewPrefab(name, append(more, ecs.Drawings.With(asset.Drawing{Model: asset.NewModel(name, mesh)}))...)
	if solid {
		p = p.With(ecs.Colliders.With(asset.Shape{Boxes: []asset.Collider{{Box: box}}}))
	}
	return p
}

// camp returns a level whose names say nothing. A is a hut, turned and scaled, with hidden walls B, a door C and its bell D.
// E is a crate, in the hut and out of it. F is a loose tank on legs G, and H a hidden barrier that runs past the hut.
func camp() *asset.Level {
	loose := ecs.Bodies.With(ecs.Body{Mass: 10})
	hut := geom.Transform{Position: geom.V3(10, 20, 2), Rotation: geom.Yaw(1), Scale: 2}
	inHut := func(x, y, z float64) geom.Transform {
		return geom.Pose(hut.Position.Add(hut.Rotation.Rotate(geom.V3(x, y, z))), hut.Rotation)
	}
	wall, crate, leg := block("B", geom.V3(0.2, 4, 5), true), block("E", geom.V3(1, 1, 1), true), block("G", geom.V3(0.2, 0.2, 1), true)
	level := &asset.Level{
		Terrain: asset.NewGridTerrain(geom.V2(-50, -50), 100, 2, make([]float32, 4)), Environment: asset.DefaultEnvironment(),
		Objects: []asset.Object{
			{Name: "A", Prefab: block("A", geom.V3(2, 2, 2), false), Transform: hut},
			{Name: "B-00", Prefab: wall, Transform: inHut(-2, 0, -0.3), Hidden: true}, {Name: "B-01", Prefab: wall, Transform: inHut(2, 0, -0.3), Hidden: true},
			{Name: "C", Prefab: block("C", geom.V3(1, 0.1, 2), true, loose), Transform: inHut(0, -2, -1), Asleep: true},
			{Name: "D", Prefab: block("D", geom.V3(0.1, 0.1, 0.1), true), Transform: inHut(1, -2.05, -0.7)},
			{Name: "E-00", Prefab: crate, Transform: inHut(1.4, 1, -1.5)}, {Name: "E-01", Prefab: crate, Transform: geom.At(geom.V3(0, 0, 0.5))},
			{Name: "F", Prefab: block("F", geom.V3(4, 2, 2), true, loose), Transform: geom.At(geom.V3(-20, 0, 2)), Asleep: true},
			{Name: "G-00", Prefab: leg, Transform: geom.At(geom.V3(-21.5, 0, 0.5))}, {Name: "G-01", Prefab: leg, Transform: geom.At(geom.V3(-18.5, 0, 0.5))},
			{Name: "H", Prefab: block("H", geom.V3(40, 0.2, 9), true), Transform: inHut(0, 2, 0), Hidden: true},
		},
		Links: []asset.Link{{Name: "M", Object: 3, Other: asset.ToWorld, Coupling: asset.Coupling{Kind: asset.Hinge, Pivot: inHut(-0.5, -2, -1).Position, Axis: geom.Vec3{Z: 1}}}},
	}
	bell := asset.Touch{A: asset.Who{Hand: true}, B: asset.Who{Names: []string{"D"}}}
	level.Triggers = []asset.Trigger{
		{Name: "Ring", When: []asset.Condition{bell}, Do: []asset.Action{asset.Fire{Trigger: "Open"}}},
		{Name: "Open", Do: []asset.Action{asset.TuneLink{Thing: "C", Speed: new(30.0)}}},
		{Name: "End", When: []asset.Condition{bell}, Do: []asset.Action{asset.Win{}}},
		{Name: "Far", When: []asset.Condition{bell}, Do: []asset.Action{asset.Remove{Things: []string{"E-01"}}}},
	}
	return level
}

func TestThingsComeOutWholeAndTheLevelAsItWas(t *testing.T) {
	want := camp()
	folder := written(t, want)
	put(t, folder, map[string]string{"levels/mine.toml": "format = 2\n[[object]]\nname = 'hut'\nprefab = 'a'\nposition = [0, 9]\n[[object]]\nname = 'tank'\nprefab = 'f'\nposition = [9, 0]"})
	c, open := catalogueOf(t, folder), must[*asset.Level](t)
	got := open(c.Open("made:all", nil))
	want.Start, want.Ground, want.Soundscape, want.Name, want.Environment = got.Start, got.Ground, got.Soundscape, got.Name, got.Environment
	compare(t, want, want, got)

	mine := open(c.Open("made:mine", nil))
	var names []string
	for _, o := range mine.Objects {
		names = append(names, o.Name)
	}
	for _, trigger := range mine.Triggers {
		names = append(names, trigger.Name)
	}
	if got := strings.Join(names, " "); got != "hut tank hut/c hut/d tank/g tank/g-01 hut/ring hut/open" || len(mine.Links) != 1 {
		t.Fatalf("it has %s, and %d links", got, len(mine.Links))
	}
	hut, boxes := mine.Objects[0], ecs.BoxesOf(mine.Objects[0].Prefab)
	for what, pair := range map[string][2]geom.Vec3{
		"the hut": {hut.Transform.Position, geom.V3(0, 9, 2)}, "its wall": {hut.Transform.Apply(boxes[0].Box.Centre), geom.V3(-2, 9, 1.7)},
		"its hinge": {mine.Links[0].Pivot, geom.V3(-0.5, 7, 1)}, "the tank": {mine.Objects[1].Transform.Position, geom.V3(9, 0, 2)},
	} {
		if pair[0].Dist(pair[1]) > 1e-3 || len(boxes) != 2 {
			t.Errorf("%s is at %v, not %v, with %d boxes", what, pair[0], pair[1], len(boxes))
		}
	}
	for name, kind := range map[string]string{"a": "building", "b": "helper", "d": "helper", "e": "prop"} {
		if got := c.Label("made:" + name).Kind; got != kind {
			t.Errorf("%s is a %s", name, got)
		}
	}
}

func TestAThingKeepsItsNameWhateverEachLevelSetsRoundIt(t *testing.T) {
	bare, s := camp(), newStore("made", t.TempDir())
	bare.Objects, bare.Links, bare.Triggers = bare.Objects[:1], nil, nil
	newWriter(s).writeLevel("one", bare, func(float64) {})
	newWriter(s).writeLevel("two", camp(), func(float64) {})
	(&job{store: s}).writeManifest(".")
	c := catalogueOf(t, s.folder)
	two := must[*asset.Level](t)(c.Open("made:two", nil))
	if hut := two.Objects[0].Prefab; hut.Name != "made:a" || len(two.Objects) != len(camp().Objects) || must[*asset.Prefab](t)(c.Prefab("made:a-whole")).Parts == nil {
		t.Errorf("the second level has %d objects, and its hut is %+v", len(two.Objects), hut)
	}
}

func TestTitlesAreReadable(t *testing.T) {
	for name, want := range map[string]string{
		"SWaterTower02-00": "Water tower 2", "Pfuelcanlid": "Fuel can lid", "PowerBox": "Power box", "VZamiaBush": "Zamia bush",
		"Ptriceratopsskull-00": "Triceratops skull", "": "", "Ünï": "Ünï",
	} {
		if got := titleOf(name, true).text; got != want {
			t.Errorf("%s is %q", name, got)
		}
	}
}

func TestAnAnimalsLengthAndMindFitItsBody(t *testing.T) {
	c := catalogueOf(t)
	for _, name := range []string{"tyrannosaurus", "raptor", "triceratops", "stegosaurus", "parasaurolophus", "brachiosaurus"} {
		species := must[*asset.Prefab](t)(c.Prefab("base:" + name))
		want, truth := ecs.Minds.In(species), ecs.Builds.In(species)
		for units, tolerance := range map[float64]float64{1: 0.01, 100: 0.01, 7: 0.15} {
			nature, _, err := (&job{}).nature("body.glb", enlarged(ecs.ModelOf(species), units))
			got := asset.NewPrefab("", must[asset.Bundle](t)(nature, err)...)
			mind, length := ecs.Minds.In(got), ecs.Builds.In(got).Length
			if math.Abs(length/truth.Length-1) > tolerance || mind.Carnivore != want.Carnivore || mind.Traits["bravery"] != want.Traits["bravery"] {
				t.Errorf("a %s of %g units a metre is %.1f m long, with %+v", name, units, length, mind)
			}
		}
	}
}

// enlarged returns the finest mesh of a model, and its skeleton, in smaller units.
func enlarged(m *asset.Model, by float64) *asset.Model {
	mesh := *m.Details[0].Mesh
	mesh.Positions = nil
	for _, p := range m.Details[0].Mesh.Positions {
		mesh.Positions = append(mesh.Positions, p.F64().Scale(by).F32())
	}
	large := asset.NewModel(m.Name, &mesh)
	for _, joint := range m.Joints {
		joint.Bind.Position = joint.Bind.Position.Scale(by)
		large.Joints = append(large.Joints, joint)
	}
	return large
}

// checkWholes looks at the demo's buildings.
func checkWholes(t *testing.T, prefab func(string) (*asset.Prefab, error)) {
	t.Helper()
	for name, want := range map[string][4]int{ // boxes, parts, links and triggers
		"stoolshackmain": {7, 0, 0, 0}, "shellipadframe00": {37, 1, 0, 0}, "sophelipadstairs00": {81, 1, 0, 0}, "pcallbox01": {2, 12, 1, 14},
		"sphone00": {6, 13, 1, 14}, "pbchspkrbox01": {2, 1, 0, 1}, "scontrailershore": {2, 6, 0, 0}, "pcrateingenhuge": {1, 0, 0, 0},
	} {
		p := must[*asset.Prefab](t)(prefab("tres:" + name))
		got := [4]int{len(ecs.BoxesOf(p))}
		if a := p.Parts; a != nil {
			got[1], got[2], got[3] = len(a.Objects)-1, len(a.Links), len(a.Triggers)
		}
		if got != want {
			t.Errorf("%s has %v", name, got)
		}
	}
}
