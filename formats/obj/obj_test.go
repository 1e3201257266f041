package obj_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	fixture "github.com/cycad-engine/cycad/formats/internal/trespassertest"
	"github.com/cycad-engine/cycad/formats/obj"
)

// hut is an L-shaped floor, whose first corner cannot see all the others, and a wall.
const hut = `# a hut
mtllib my hut.mtl
v 2 0 0
v 2 0 -1
v 1 0 -1
v 1 0 -2
v 0 0 -2
v 0 0 0
v 0 3 0
vt 0.25 0.25
vn 0 0 1
usemtl red floor
f 1 2 3 \
  4 5 6
usemtl wall
f -2/1/1 1/1/1 -1/1/1 # leaning
`

const hutMaterials = `newmtl red floor
Kd 1 0.216 0
d 0.5
newmtl wall
Kd 0.8 0.8 0.8
map_Kd -bm 1 -s 2 2 1 C:\Users\me\old brick.png
map_d ../holes.png
`

func pngOf(pixels ...uint8) []byte {
	var file bytes.Buffer
	_ = png.Encode(&file, &image.NRGBA{Pix: pixels, Stride: 4, Rect: image.Rect(0, 0, 1, 1)})
	return file.Bytes()
}

func load(model, materials string) (*asset.Model, []string, error) {
	return obj.Load(fstest.MapFS{
		"in/hut.obj": {Data: []byte(model)}, "in/My Hut.mtl": {Data: []byte(materials)},
		"in/textures/Old Brick.png": {Data: pngOf(10, 20, 30, 255)}, "holes.png": {Data: pngOf(99, 99, 99, 255)},
	}, "in/hut.obj")
}

func TestHutHoweverItIsSaved(t *testing.T) {
	for name, save := range map[string]func(string) string{
		"clean":   func(s string) string { return s },
		"Windows": func(s string) string { return "\uFEFF" + strings.ReplaceAll(s, "\n", "\r\n") },
		"Mac":     strings.NewReplacer("\n", "\r", "v ", "v\t", "0.25", "0,25").Replace,
	} {
		model, warnings, err := load(save(hut), save(hutMaterials))
		if err != nil || len(warnings) > 0 {
			t.Fatal(name, err, warnings)
		}
		mesh := model.Details[0].Mesh
		floor, wall, area := mesh.Parts[0], mesh.Parts[1], 0.0
		for _, tri := range floor.Triangles {
			a := mesh.Positions[tri[0]].F64()
			area += mesh.Positions[tri[1]].F64().Sub(a).Cross(mesh.Positions[tri[2]].F64().Sub(a)).Len() / 2
			fixture.WantNear(t, "the floor's normal", mesh.Normals[tri[0]].F64(), geom.Vec3{Z: 1})
		}
		fixture.WantNear(t, "size", model.Bounds().Max, geom.V3(2, 2, 3))
		if math.Abs(area-3) > 1e-6 || floor.Surface.Colour != (color.NRGBA{255, 128, 0, 128}) || floor.Surface.Alpha != asset.Blend {
			t.Errorf("%s: the floor has an area of %v, and looks %+v", name, area, floor.Surface)
		}
		corner := wall.Triangles[0][0]
		if wall.Surface.Texture.At(0, 0) != (color.NRGBA{10, 20, 30, 99}) || wall.Surface.Alpha != asset.Cutout ||
			mesh.UVs[corner] != (asset.UV{U: 0.5, V: 0.5}) || mesh.Normals[corner].Y != -1 {
			t.Errorf("%s: the wall looks %+v, at %v", name, wall.Surface, mesh.UVs[corner])
		}
	}
}

func TestSmoothing(t *testing.T) {
	const fold = "v 0 0 0\nv 0 0 -1\nv 1 0 0\nv -1 HEIGHT 0\nGROUP\nf 1 3 2\nf 1 2 4\n"
	for _, c := range []struct {
		height, group string
		smooth        bool
	}{{"0.3", "", true}, {"9", "", false}, {"0.3", "s off", false}, {"9", "s 1", true}} {
		model, _, err := load(strings.NewReplacer("HEIGHT", c.height, "GROUP", c.group).Replace(fold), "")
		if err != nil || model.Details[0].Mesh.Normals[0].X > 0.01 != c.smooth {
			t.Errorf("%+v: %v, %v", c, model.Details[0].Mesh.Normals, err)
		}
	}
}

func TestFaultsAreNamed(t *testing.T) {
	for _, c := range [][3]string{
		{"v 0 3 0", "v 0 x 0", `in/hut.obj:9: "x" is not a number`},
		{"v 0 3 0", "v 0 3", "in/hut.obj:9: it needs 3 numbers"},
		{"-2/1/1", "8/1/1", `in/hut.obj:16: a face uses vertex "8", and there are 7`},
		{"4 5 6", strings.Repeat("4 ", 2000), "must have from 3 to 1024"},
		{"\nf ", "\n# ", "it has no faces"},
		{"my hut.mtl", "../../other.mtl", "outside the model's mod or folder"},
		{"usemtl wall", "usemtl roof", `there is no material "roof"`},
		{"old brick", "new brick", `material "wall" is left untextured`},
		{"d 0.5", "d half", `my hut.mtl:3: "half" is not a number`},
	} {
		_, said, err := load(strings.ReplaceAll(hut, c[0], c[1]), strings.ReplaceAll(hutMaterials, c[0], c[1]))
		if err != nil {
			said = []string{err.Error()}
		}
		if len(said) == 0 || !strings.Contains(said[0], c[2]) {
			t.Errorf("got %q, want %q", said, c[2])
		}
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(hut, hutMaterials)
	f.Fuzz(func(t *testing.T, text, materials string) {
		if model, _, err := load(text, materials); err == nil && !model.Bounds().Size().Finite() {
			t.Error("bounds are not finite")
		}
	})
}
