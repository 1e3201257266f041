package mods

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/tomlfile"
)

// plainSky spares a test the painting of clouds and grass.
const plainSky = "\n[sky]\ncolour = \"#000000\"\n[[ground]]\ntexture = { colour = \"#000000\" }\n"

func opened(t *testing.T, c *Catalogue, level string) *asset.Level {
	t.Helper()
	l, err := c.Open(level, nil)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func heightAt(l *asset.Level, x, y float64) float64 {
	if height, ok := l.Terrain.Height(geom.V2(x, y)); ok {
		return height
	}
	return math.NaN()
}

func wantNear(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) < 0.01) {
		t.Errorf("%s is %g, want %g", what, got, want)
	}
}

func TestFormat1Sample(t *testing.T) {
	l := opened(t, loaded(t, Options{Paths: []string{"testdata/format1"}}), "sample:glade")
	crate, table := l.Objects[0], l.Objects[1]
	wantNear(t, "the start's height", l.Start.Position.Z, 2+asset.PelvisHeight)
	wantNear(t, "the start's heading", l.Start.Heading, math.Pi/2)
	wantNear(t, "the crate's height", crate.Transform.Position.Z, 2.5)
	wantNear(t, "the crate's heading", crate.Transform.Rotation.Heading(), math.Pi/6)
	wantNear(t, "the crate's overridden mass", ecs.Bodies.In(crate.Prefab).Mass, 40)
	wantNear(t, "the table's height", table.Transform.Position.Z, 3.5)
	wantNear(t, "the sunlight's way east", l.Environment.SunDirection.X, math.Cos(math.Pi/6))
	wantNear(t, "the pond's bed", heightAt(l, 35, 35), -2)
	wantNear(t, "the road's cover", l.Ground.Layers[2].Cover.At(geom.V2(0, -25)), 1)
	if crate.Asleep || !table.Asleep || len(ecs.BoxesOf(table.Prefab)) != 2 || ecs.Colliders.In(table.Prefab).MaterialOf(1) != "base:wood" {
		t.Errorf("crate %+v, table %+v", crate, table.Prefab)
	}
	if !l.Waters[0].Covers(geom.V2(35, 35)) || l.Waters[0].Covers(geom.Vec2{}) {
		t.Error("the water is not over the pond alone")
	}
	shrubs := l.Scatter[0].Places
	if len(shrubs) < 110 || len(shrubs) > 200 {
		t.Errorf("%d shrubs on a third of a hectare", len(shrubs))
	}
	for _, place := range shrubs {
		at := place.Position.XY()
		if at.Dist(geom.V2(-40, 0)) > 38 || l.Ground.Layers[2].Cover.At(at) > 0.5 {
			t.Errorf("a shrub at %v is outside its area or on the road", at)
		}
		wantNear(t, "a shrub's height", place.Position.Z, heightAt(l, at.X, at.Y))
	}
}

func TestEveryWayOfNamingALevelGivesTheSameOne(t *testing.T) {
	want := opened(t, loaded(t, Options{Paths: []string{"testdata/format1"}}), "Sample:Glade")
	for _, name := range []string{"testdata/format1", "testdata/format1/levels", "testdata/format1/levels/glade.toml"} {
		var steps []float64
		got, err := loaded(t, Options{}).Open(name, func(_ string, done float64) { steps = append(steps, done) })
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s differs: %v", name, err)
		}
		if !slices.IsSorted(steps) || !slices.Contains(steps, 1) {
			t.Errorf("progress went %v", steps)
		}
	}
}

func TestWhatIsNotALevelIsExplained(t *testing.T) {
	root := tree{"two/a.toml": "", "two/b.SCN": "", "none/notes.txt": "", "empty.toml": ""}.folder(t)
	c := loaded(t, Options{})
	for level, want := range map[string]string{
		root + "/two": "name one of a.toml, b.SCN", root + "/none": "holds no level", root + "/none/notes.txt": "is not a level",
		root + "/empty.toml": "start the file with format = 2", root + "/emty.toml": `did you mean "empty.toml"?`,
		"base:valey": `did you mean "base:valley"?`, "valley": `did you mean "base:valley"?`, "testdata/format1/mod.toml": "manifest",
	} {
		_, err := c.Open(level, nil)
		wantError(t, err, want)
	}
}

func TestAllProblemsOfALevelComeInOneRun(t *testing.T) {
	root := tree{"bad.toml": `format = 1
[terrain]
size = nan
[[object]]
name = "a"
prefab = "base:rok"
position = [0, 500]
headng = 3
[[object]]
name = "a"
model = "hut.glb"
position = [1]
[[scatter]]
prefab = "rock"
density = "thick"
inside = "wood"
` + plainSky}.folder(t)
	_, err := loaded(t, Options{}).Open(root, nil)
	problems, _ := errors.AsType[tomlfile.FileErrors](err)
	var lines []int
	for _, p := range problems {
		lines = append(lines, p.Line)
	}
	if !slices.Equal(lines, []int{3, 6, 7, 8, 10, 11, 12, 15, 16}) {
		t.Errorf("problems on lines %v:\n%v", lines, err)
	}
	wantError(t, err, `did you mean "base:rock"?`, `did you mean "heading"?`, "already used on line 5")
}

func TestHeightMapHasNorthAtTheTop(t *testing.T) {
	picture := image.NewGray16(image.Rect(0, 0, 3, 3))
	picture.SetGray16(2, 0, color.Gray16{Y: math.MaxUint16})
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture); err != nil {
		t.Fatal(err)
	}
	const level = "format = 1\n[terrain]\nheightmap = 'maps\\%s'\nsize = 20\nheight = [-1, 9]" + plainSky
	root := tree{
		"Maps/Ground.PNG": encoded.String(), "good.toml": fmt.Sprintf(level, "ground.png"),
		"Maps/cut.png": encoded.String()[:45], "bad.toml": fmt.Sprintf(level, "cut.png"),
	}.folder(t)
	c := loaded(t, Options{})
	l := opened(t, c, filepath.Join(root, "good.toml"))
	wantNear(t, "the north-east", heightAt(l, 10, 10), 9)
	wantNear(t, "the south-east", heightAt(l, 10, -10), -1)
	_, err := c.Open(filepath.Join(root, "bad.toml"), nil)
	wantError(t, err, "bad.toml:3", "cut.png is damaged")
}

func TestIslandStandsInASea(t *testing.T) {
	c := loaded(t, Options{})
	for seed := range 4 {
		l := opened(t, c, tree{"a.toml": fmt.Sprintf("format = 1\n[terrain]\ngenerator = \"island\"\nsize = 100\nseed = %d", seed) + plainSky}.folder(t))
		if heightAt(l, 0, 0) < 1 || heightAt(l, 49, 0) > 0 || len(l.Waters) != 1 || !l.Waters[0].Covers(geom.V2(3000, 10)) {
			t.Errorf("seed %d: middle %g, edge %g, waters %v", seed, heightAt(l, 0, 0), heightAt(l, 49, 0), l.Waters)
		}
	}
}

func TestLooseThingsLieOnASlope(t *testing.T) {
	l := opened(t, loaded(t, Options{}), tree{"a.toml": `format = 1
terrain = { size = 60, shape = [{ position = [15, 0], radius = 0, fade = 30, raise = 10 }] }
object = [{ generator = "box", loose = true, position = [0, 0], heading = 20 }]` + plainSky}.folder(t))
	o := l.Objects[0]
	corners := ecs.BoxesOf(o.Prefab)[0].Box.Transformed(o.Transform).Corners()
	for _, corner := range corners[:4] {
		if gap := corner.Z - heightAt(l, corner.X, corner.Y); gap < -1e-6 || gap > 0.08 {
			t.Errorf("a corner is %g m above the ground", gap)
		}
	}
}

func BenchmarkOpenManyObjects(b *testing.B) {
	for _, count := range []int{2000, 20_000} {
		text := "format = 1" + plainSky + strings.Repeat("[[object]]\nprefab = \"base:crate\"\nposition = [1, 2]\n", count)
		root, c := tree{"a.toml": text}.folder(b), loaded(b, Options{})
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for b.Loop() {
				if _, err := c.Open(root, nil); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestMeshTerrainAndModelsComeFromGLTF(t *testing.T) {
	// One triangle that rises northwards, in glTF's axes: Y up, and north along -Z.
	corners, err := binary.Append(nil, binary.LittleEndian, []float32{-10, 0, 10, 10, 0, 10, 0, 4, -10})
	if err != nil {
		t.Fatal(err)
	}
	l := opened(t, loaded(t, Options{}), tree{
		"ramp.bin": string(corners),
		"ramp.gltf": `{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
			"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
			"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
			"bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "ramp.bin", "byteLength": 36}]}`,
		"a.toml": `format = 1
terrain.mesh = "Ramp.gltf"
object = [{ model = "ramp.gltf", position = [0, 5] }, { model = "ramp.gltf", position = [0, 0] }]` + plainSky,
	}.folder(t))
	wantNear(t, "the start's height", l.Start.Position.Z, 2+asset.PelvisHeight)
	wantNear(t, "the model's height", l.Objects[0].Transform.Position.Z, 3)
	if ecs.ModelOf(l.Objects[0].Prefab) != ecs.ModelOf(l.Objects[1].Prefab) || len(ecs.BoxesOf(l.Objects[0].Prefab)) != 1 {
		t.Errorf("want one shared model in one box, got %+v and %+v", l.Objects[0].Prefab, l.Objects[1].Prefab)
	}
}
