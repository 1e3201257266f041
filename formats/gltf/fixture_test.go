package gltf_test

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/gltf"
)

// arm is one triangle on two joints under an armature of scale 2. The clip turns the upper joint
// by a quarter about the file's Y.
const arm = `{"asset":{"version":"2.0"},"scenes":[{"nodes":[0,3]}],
"nodes":[{"scale":[2,2,2],"children":[1]},{"name":"low","children":[2]},{"name":"high","translation":[0,1,0]},
 {"mesh":0,"skin":0,"scale":[9,9,9]}],
"skins":[{"joints":[2,1]}],
"meshes":[{"primitives":[{"material":0,"attributes":{"POSITION":0,"JOINTS_0":1,"WEIGHTS_0":2}}]}],
"materials":[{"doubleSided":true,"alphaMode":"MASK","pbrMetallicRoughness":{"baseColorTexture":{"index":0}}}],
"textures":[{"source":0}],"images":[{"uri":"my%20skin.png"}],
"animations":[{"name":"turn","samplers":[{"input":3,"output":4}],"channels":[{"sampler":0,"target":{"node":2,"path":"rotation"}}]}],
"accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"},
 {"bufferView":0,"byteOffset":36,"componentType":5121,"count":3,"type":"VEC4"},
 {"bufferView":0,"byteOffset":48,"componentType":5121,"normalized":true,"count":3,"type":"VEC4"},
 {"bufferView":0,"byteOffset":60,"componentType":5126,"count":2,"type":"SCALAR"},
 {"bufferView":0,"byteOffset":68,"componentType":5126,"count":2,"type":"VEC4"}],
"bufferViews":[{"buffer":0,"byteLength":100}],"buffers":[{"byteLength":100}]}`

func pack[T uint32 | float32](values ...T) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, values)
	return data
}

func armBuffer() []byte {
	return slices.Concat(pack[float32](0, 0, 0, 1, 0, 0, 1, 0, 1),
		[]byte{1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0}, []byte{255, 0, 0, 0, 50, 150, 0, 0, 255, 0, 0, 0},
		pack[float32](0, 1), pack[float32](0, 0, 0, 1, 0, math.Sqrt2/2, 0, math.Sqrt2/2))
}

func glb(document string) []byte {
	document += strings.Repeat(" ", -len(document)&3)
	chunks := slices.Concat(pack(uint32(len(document))), []byte("JSON"+document), pack[uint32](100), []byte("BIN\x00"), armBuffer())
	return slices.Concat([]byte("glTF"), pack(2, uint32(12+len(chunks))), chunks)
}

func load(name string, data []byte) (*asset.Model, []string, error) {
	var picture bytes.Buffer
	_ = png.Encode(&picture, &image.NRGBA{Pix: []byte{1, 2, 3, 4}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)})
	return new(gltf.Library).Load(fstest.MapFS{
		"in/" + name: {Data: data}, "in/arm.bin": {Data: armBuffer()},
		"in/my skin.png": {Data: picture.Bytes()}, "outside.png": {Data: picture.Bytes()},
	}, "in/"+name)
}

func TestEveryContainerGivesTheSameModel(t *testing.T) {
	withURI := func(uri string) string {
		return strings.Replace(arm, `[{"byteLength"`, `[{"uri":"`+uri+`","byteLength"`, 1)
	}
	for name, data := range map[string][]byte{
		"binary.glb":    glb(arm),
		"separate.gltf": []byte("\uFEFF" + withURI(`.\\arm.bin`)),
		"embedded.gltf": []byte(withURI("data:application/gltf-buffer;base64," + base64.StdEncoding.EncodeToString(armBuffer()))),
	} {
		model, warnings, err := load(name, data)
		if err != nil || len(warnings) > 0 {
			t.Fatal(err, warnings)
		}
		mesh := model.Details[0].Mesh
		if want := (asset.Joint{Name: "high", Parent: 1}); model.Joints[0].Name != want.Name || model.Joints[0].Parent != want.Parent {
			t.Errorf("%s: joint %+v", name, model.Joints[0])
		}
		if want := (asset.Binding{Joints: [4]uint16{0, 1}, Weights: [4]float32{0.75, 0.25}}); mesh.Bindings[1] != want {
			t.Errorf("%s: binding %v, want %v", name, mesh.Bindings[1], want)
		}
		tip := mesh.Positions[2].F64()
		turned := mesh.Bindings[2].Skin(tip, model.Joints, model.Clips[0].Pose(model.Joints, 1))
		if tip != geom.V3(2, -2, 2) || turned.Dist(geom.V3(2, 2, 2)) > 1e-5 {
			t.Errorf("%s: the tip is at %v and turns to %v", name, tip, turned)
		}
		if s := mesh.Parts[0].Surface; s.Texture.At(0, 0) != (color.NRGBA{1, 2, 3, 4}) || !s.TwoSided || s.Alpha != asset.Cutout {
			t.Errorf("%s: surface %+v", name, s)
		}
	}
}

func TestMirroredNodeKeepsItsFaceUp(t *testing.T) {
	normal := func(scale string) geom.Vec3f {
		model, _, err := load("a.glb", glb(strings.Replace(arm, `"skin":0,"scale":[9,9,9]`, `"scale":`+scale, 1)))
		if err != nil || len(model.Joints) > 0 {
			t.Fatal(model, err)
		}
		return model.Details[0].Mesh.Normals[0]
	}
	if plain, mirrored := normal("[1,1,1]"), normal("[-1,1,1]"); plain != mirrored || plain.Z != -1 {
		t.Errorf("normals %v and %v", plain, mirrored)
	}
}

func TestFaultsAreNamed(t *testing.T) {
	const sparse = `"sparse":{"count":1,"indices":{"bufferView":0,"byteOffset":48,"componentType":5121},"values":{"bufferView":0}},"count":3,"type":"VEC3"`
	for _, c := range []struct{ from, to, want string }{
		{`"count":3,"type":"VEC3"`, `"count":2000000000,"type":"VEC3"`, "over the limit"},
		{`"count":3,"type":"VEC3"`, `"count":30,"type":"VEC3"`, "do not fit"},
		{`"count":3,"type":"VEC3"`, sparse, "replaces element 255 of 3"},
		{`"byteOffset":36`, `"byteOffset":-4`, "do not fit"},
		{`"buffer":0,`, `"buffer":0,"byteStride":4,`, "stride"},
		{`"name":"high"`, `"children":[0]`, "loop"},
		{`"name":"high"`, `"children":[1]`, "two parents"},
		{`"mesh":0`, `"mesh":5`, "no mesh 5"},
		{`"joints":[2,1]`, `"joints":[2]`, "joint 1 of 1"},
		{`"scale":[2,2,2]`, `"scale":[1e300,1e300,2]`, "out of range"},
		{`"images":[`, `"images":[null,`, "damaged"},
		{`"scenes"`, `"extensionsRequired":["KHR_draco_mesh_compression"],"scenes"`, "without compression"},
		{`[{"byteLength"`, `[{"uri":"../../outside.png","byteLength"`, "outside.png"},
		{`my%20skin.png`, `..%2F..%2Foutside.png`, "outside the model's mod or folder"},
		{`"scenes"`, `"extensionsRequired":["KHR_texture_basisu"],"scenes"`, `requires "KHR_texture_basisu"`},
		{`"input":3`, `"input":9`, "animation 0 is left out"},
	} {
		_, said, err := load("a.glb", glb(strings.Replace(arm, c.from, c.to, 1)))
		if err != nil {
			said = append(said, err.Error())
		}
		if len(said) != 1 || !strings.HasPrefix(said[0], "in/a.glb: ") || !strings.Contains(said[0], c.want) {
			t.Errorf("%s: %q, want %q", c.to, said, c.want)
		}
	}
}

func TestEveryTruncationIsRefused(t *testing.T) {
	whole := glb(arm)
	for size := range whole {
		if _, _, err := new(gltf.Library).Load(fstest.MapFS{"a.glb": {Data: whole[:size]}}, "a.glb"); err == nil {
			t.Fatalf("cut to %d bytes, it loads", size)
		}
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(glb(arm))
	f.Fuzz(func(t *testing.T, data []byte) {
		model, _, err := load("a.glb", data)
		if err == nil && !model.Bounds().Size().Finite() {
			t.Error("bounds are not finite")
		}
	})
}

func TestAMeshPlacedPastTheLimitIsRefusedUnread(t *testing.T) {
	document := `{"asset": {"version": "2.0"}, "accessors": [{"count": 999999, "type": "VEC3", "componentType": 5126}],
		"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], "nodes": [` + strings.Repeat(`{"mesh": 0}, `, 20) + `{}]}`
	if _, _, err := load("many.gltf", []byte(document)); !strings.Contains(fmt.Sprint(err), "many.gltf: the model is over the limit") {
		t.Errorf("got %v", err)
	}
}

func TestWhatWouldTakeGigabytesIsRefusedUnread(t *testing.T) {
	const view = `{"extensions": {"EXT_meshopt_compression": {"byteStride": 12, "count": 30000000, "mode": "ATTRIBUTES"}}}`
	for want, list := range map[string]string{
		"buffer view 1: its 30000000 elements take the model over the limit": `"bufferViews": [` + view + `,` + view,
		"over the limit of 4194304 objects":                                  `"nodes": [{}` + strings.Repeat(`,{}`, 1<<22),
	} {
		if _, _, err := load("big.glb", glb(`{"asset": {"version": "2.0"}, `+list+`]}`)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
