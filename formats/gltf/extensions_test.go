package gltf_test

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/color"
	"image/png"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/gltf"
)

// sheet is the triangle (0, 0), (1, 0), (0, 1) of the file's XY plane. Its first UV set runs from 0 to 1 with x and its
// second from -1 to 3. Accessor 3 is white that fades out with x. The picture and the buffer are in other folders.
const sheet = `{"asset":{"version":"2.0"},"nodes":[{"mesh":0}],
"meshes":[{"primitives":[{"material":0,"attributes":{"POSITION":0,"TEXCOORD_0":1,"TEXCOORD_1":2}}]}],
"materials":[{"pbrMetallicRoughness":{"baseColorTexture":{"index":0}}}],
"textures":[{"source":0}],"samplers":[{"wrapS":33071},{"wrapS":33648}],"images":[{"uri":"../textures/Ramp.png"}],
"accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"},
 {"bufferView":0,"byteOffset":36,"componentType":5126,"count":3,"type":"VEC2"},
 {"bufferView":0,"byteOffset":60,"componentType":5126,"count":3,"type":"VEC2"},
 {"bufferView":0,"byteOffset":84,"componentType":5121,"normalized":true,"count":3,"type":"VEC4"}],
"bufferViews":[{"buffer":0,"byteLength":96}],"buffers":[{"uri":"../sheet.bin","byteLength":96}]}`

// loadSheet loads it with some text replaced. Its picture is four texels across, whose red and alpha are 0, 80, 160 and 240.
func loadSheet(t *testing.T, replacements ...string) *asset.Mesh {
	t.Helper()
	ramp, file := image.NewNRGBA(image.Rect(0, 0, 4, 1)), bytes.Buffer{}
	for x := range 4 {
		ramp.SetNRGBA(x, 0, color.NRGBA{R: uint8(80 * x), A: uint8(80 * x)})
	}
	_ = png.Encode(&file, ramp)
	buffer := slices.Concat(pack[float32](0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1, -1, 0, 3, 0, -1, 1), pack[uint32](0xffffffff, 0xffffff, 0xffffffff))
	model, warnings, err := new(gltf.Library).Load(fstest.MapFS{
		"models/a.gltf": {Data: []byte(strings.NewReplacer(replacements...).Replace(sheet))},
		"sheet.bin":     {Data: buffer}, "textures/ramp.png": {Data: file.Bytes()},
	}, "models/a.gltf")
	if err != nil || len(warnings) > 0 {
		t.Fatal(err, warnings)
	}
	return model.Details[0].Mesh
}

// shown returns the colour of the sheet near its lower edge, which is zero where it has no triangle.
func shown(mesh *asset.Mesh, x float64) color.NRGBA {
	for _, part := range mesh.Parts {
		for _, t := range part.Triangles {
			from := func(k int) geom.Vec2 {
				p := mesh.Positions[t[k%3]].F64()
				return geom.V2(p.X-x, p.Z-0.001)
			}
			u, total, inside := 0.0, 0.0, true
			for k := range t {
				weight := from(k + 1).Cross(from(k + 2))
				u, total, inside = u+weight*float64(mesh.UVs[t[k]].U), total+weight, inside && weight >= 0
			}
			if texture := part.Surface.Texture; inside && total > 0 && texture != nil {
				return texture.At(int((u/total-math.Floor(u/total))*float64(texture.Width)), 0)
			} else if inside && total > 0 {
				return part.Surface.Colour
			}
		}
	}
	return color.NRGBA{}
}

func TestWhatASheetShows(t *testing.T) {
	const material, textured = `{"pbrMetallicRoughness"`, `"baseColorTexture":{"index":0}`
	secondSet := []string{`"index":0`, `"index":0,"extensions":{"KHR_texture_transform":{"texCoord":1}}`}
	fading := []string{`"POSITION":0`, `"POSITION":0,"COLOR_0":3`}
	red := func(c color.NRGBA) uint8 { return c.R }
	alpha := func(c color.NRGBA) uint8 { return c.A }
	solid := func(c color.NRGBA) uint8 { return c.A / 128 }
	for name, c := range map[string]struct {
		edits   []string
		channel func(color.NRGBA) uint8
		want    []uint8 // at x = 0.1, 0.35, 0.6 and 0.85
	}{
		"plain":      {nil, red, []uint8{0, 80, 160, 240}},
		"second set": {secondSet, red, []uint8{80, 80, 80, 80}},
		"clamped":    {append(secondSet, `"source":0`, `"source":0,"sampler":0`), red, []uint8{0, 80, 240, 240}},
		"mirrored":   {append(secondSet, `"source":0`, `"source":0,"sampler":1`), red, []uint8{160, 80, 160, 80}},
		"glossy": {[]string{material + `:{` + textured + `}`,
			`{"extensions":{"KHR_materials_pbrSpecularGlossiness":{"diffuseFactor":[0.216,1,1,1],"diffuseTexture":{"index":0}}}`}, red, []uint8{0, 40, 80, 120}},
		"low cutoff":        {[]string{material, `{"alphaMode":"MASK","alphaCutoff":0.2,"pbrMetallicRoughness"`}, solid, []uint8{0, 1, 1, 1}},
		"high cutoff":       {[]string{material, `{"alphaMode":"MASK","alphaCutoff":0.9,"pbrMetallicRoughness"`}, solid, []uint8{0, 0, 0, 1}},
		"fading":            {append(fading, material, `{"alphaMode":"BLEND","pbrMetallicRoughness"`, textured, ""), alpha, []uint8{218, 182, 109, 36}},
		"fading, textured":  {append(fading, material, `{"alphaMode":"BLEND","pbrMetallicRoughness"`), alpha, []uint8{0, 57, 68, 34}},
		"fading, cut":       {append(fading, material, `{"alphaMode":"MASK","pbrMetallicRoughness"`, textured, ""), solid, []uint8{1, 1, 0, 0}},
		"fading but opaque": {append(fading, textured, ""), alpha, []uint8{255, 255, 255, 255}},
	} {
		mesh := loadSheet(t, c.edits...)
		var got []uint8
		for _, x := range []float64{0.1, 0.35, 0.6, 0.85} {
			got = append(got, c.channel(shown(mesh, x)))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestWebP(t *testing.T) {
	mesh := loadSheet(t, `"source":0`, `"extensions":{"EXT_texture_webp":{"source":0}}`, `"nodes"`, `"extensionsRequired":["EXT_texture_webp"],"nodes"`,
		"../textures/Ramp.png", "data:image/webp;base64,UklGRiwAAABXRUJQVlA4TB8AAAAvAUAAAB8gEEjeHzqN+RcQFPwf3fxHZA/gBgwR/Q8BAA==")
	if got := shown(mesh, 0.7); got != (color.NRGBA{G: 255, A: 255}) {
		t.Errorf("got %v", got)
	}
}

func TestWhereASheetIsPlaced(t *testing.T) {
	// The packed view is the same three positions, from the npm package meshoptimizer.
	packed, _ := base64.StdEncoding.DecodeString("oAAAATwAAAD//wE8AAAAfn0AAAEMAAAA/wEMAAAAfgAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA==")
	for name, c := range map[string]struct {
		edits     []string
		triangles int
		width     float64
	}{
		"instances":       {[]string{`"mesh":0`, `"mesh":0,"scale":[3,3,3],"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":0}}}`}, 3, 6},
		"hidden":          {[]string{`{"mesh":0}`, `{"mesh":0},{"scale":[0,0,0],"children":[2]},{"mesh":0,"translation":[5,0,0]}`}, 1, 1},
		"morphed":         {[]string{`{"primitives":[{`, `{"weights":[0.5],"primitives":[{"targets":[{"POSITION":0}],`}, 1, 1.5},
		"morphed by node": {[]string{`{"primitives":[{`, `{"weights":[0.5],"primitives":[{"targets":[{"POSITION":0}],`, `"mesh":0`, `"mesh":0,"weights":[2]`}, 1, 3},
		"packed": {[]string{`[{"bufferView":0,`, `[{"bufferView":1,`,
			`"byteLength":96}],`, `"byteLength":96},{"buffer":2,"byteLength":36,"extensions":{"EXT_meshopt_compression":
				{"buffer":1,"byteLength":` + strconv.Itoa(len(packed)) + `,"byteStride":12,"count":3,"mode":"ATTRIBUTES"}}}],`,
			`"byteLength":96}]}`, `"byteLength":96},{"byteLength":1,"uri":"data:;base64,` + base64.StdEncoding.EncodeToString(packed) + `"},{"byteLength":36}]}`}, 1, 1},
	} {
		if mesh := loadSheet(t, c.edits...); mesh.TriangleCount() != c.triangles || mesh.Bounds().Size().X != c.width {
			t.Errorf("%s: %d triangles in %v", name, mesh.TriangleCount(), mesh.Bounds())
		}
	}
}
