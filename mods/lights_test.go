package mods

import (
	"bytes"
	"cmp"
	"image"
	"image/png"
	"math"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

func TestEachCopyOfAnAssemblyHasItsLights(t *testing.T) {
	level, err := withAssemblies(t, tree{"prefabs/camp.toml": `format = 2
[[light]]
position = [0, 0, 1]
range = 12
[[object]]
name = "torch"
prefab = "base:torch"
position = [2, 0]
`}, "[[object]]\nname = \"camp\"\nprefab = \"camp\"\nposition = [5, 5]\n")
	if err != nil {
		t.Fatal(err)
	}
	lamps := map[string]*asset.Lamp{}
	for _, o := range level.Objects {
		lamps[o.Name] = ecs.Lamps.In(o.Prefab)
	}
	if own := lamps["camp"]; own == nil || own.Lights[0].Position != geom.V3(0, 0, 1) || own.Lights[0].Beam.Range != 12 || own.Lights[0].Beam.Strength != 1 {
		t.Errorf("the camp has %+v", own)
	}
	if lamps["camp/torch"] == nil {
		t.Error("its torch has no light")
	}
}

func TestANamedLightIsAPartOfAnAssembly(t *testing.T) {
	const porch = "format = 2\n[[light]]\nposition = [0, 0, 1]\n[[light]]\nname = \"bulb\"\nposition = [1, 0]\nhidden = true\n"
	const placed = "[[object]]\nname = \"porch\"\nprefab = \"porch\"\nposition = [5, 5, 3]\nheading = 90\n"
	level, err := withAssemblies(t, tree{"prefabs/porch.toml": porch}, placed)
	if err != nil {
		t.Fatal(err)
	}
	if len(level.Objects) != 2 || len(ecs.Lamps.In(level.Objects[0].Prefab).Lights) != 1 {
		t.Fatalf("the objects are %+v", level.Objects)
	}
	if o := level.Objects[1]; o.Name != "porch/bulb" || !o.Hidden || ecs.Lamps.In(o.Prefab) == nil || o.Transform.Position.Dist(geom.V3(5, 6, 5)) > 1e-6 {
		t.Errorf("the part is %+v", o)
	}
	for _, typo := range []string{porch + "strenth = 2\n", strings.Replace(porch, "1]\n", "1]\nstrenth = 2\n", 1)} {
		_, err = withAssemblies(t, tree{"prefabs/porch.toml": typo}, placed)
		wantError(t, err, "porch.toml", "strength")
	}
}

func TestBadLightsAreExplained(t *testing.T) {
	for text, want := range map[string]string{
		"range = 3":                      "position",
		"position = [0, 0]\ncone = 400":  "cone",
		"position = [0, 0]\nstrenth = 2": "strength",
		"position = [0, 0]\nname = \"a\"\n[[object]]\nname = \"a\"\nprefab = \"base:crate\"\nposition = [1, 1]": "another thing",
	} {
		_, err := withAssemblies(t, tree{}, "[[light]]\n"+text+"\n")
		wantError(t, err, "l.toml", want)
	}
}

// litTriangle has a spot light 2 m up that points down, a sun, and a node whose light is missing.
const litTriangle = `{"asset":{"version":"2.0"},"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],
"nodes":[{"mesh":0},{"translation":[1,2,3],"rotation":[-0.70710678,0,0,0.70710678],"extensions":{"KHR_lights_punctual":{"light":0}}},
 {"extensions":{"KHR_lights_punctual":{"light":1}}},{"extensions":{"KHR_lights_punctual":{"light":7}}}],
"extensions":{"KHR_lights_punctual":{"lights":[{"type":"spot","color":[1,0,0],"intensity":100,"spot":{"outerConeAngle":0.5}},{"type":"directional"}]}},
"accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"}],"bufferViews":[{"buffer":0,"byteLength":36}],
"buffers":[{"byteLength":36,"uri":"data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]}`

func TestAModelsLightsAreItsPrefabsUnlessThatHasItsOwn(t *testing.T) {
	object := "[[object]]\nmodel = \"../models/lit.gltf\"\nposition = [0, 0, 5]\n"
	level, err := withAssemblies(t, tree{"models/lit.gltf": litTriangle}, object+object+"light = []\n"+object+"[[object.light]]\nrange = 3\n"+object)
	if err != nil {
		t.Fatal(err)
	}
	lights := func(i int) []asset.Bulb { return cmp.Or(ecs.Lamps.In(level.Objects[i].Prefab), &asset.Lamp{}).Lights }
	for _, got := range [][]asset.Bulb{lights(0), lights(3)} {
		if len(got) != 1 {
			t.Fatalf("the model's lights are %+v", got)
		}
		if b := got[0].Beam; got[0].Position != geom.V3(1, -3, 2) || b.Colour.G != 0 || b.Strength != 1 || b.Range != 8 || b.Cone != 1 || b.Pitch > -1.57 {
			t.Errorf("the model's light is %+v", got[0])
		}
	}
	if len(lights(1)) != 0 || len(lights(2)) != 1 || lights(2)[0].Beam.Range != 3 || lights(2)[0].Beam.Cone != 0 {
		t.Errorf("the objects' own lights are %+v and %+v", lights(1), lights(2))
	}
}

func TestATextureNamesItsMaps(t *testing.T) {
	ramp, file := image.NewGray(image.Rect(0, 0, 8, 8)), bytes.Buffer{}
	for i := range ramp.Pix {
		ramp.Pix[i] = uint8(i % 8 * 30) // it rises to the right
	}
	if err := png.Encode(&file, ramp); err != nil {
		t.Fatal(err)
	}
	open := func(keys string) (*asset.Texture, error) {
		level, err := withAssemblies(t, tree{
			"prefabs/ramp.png": file.String(), "prefabs/slab.toml": "format = 2\ngenerator = \"box\"\nsize = 1\ntexture = {" + keys + "}",
		}, "[[object]]\nprefab = \"slab\"\nposition = [5, 5]\n")
		if err != nil {
			return nil, err
		}
		return ecs.ModelOf(level.Objects[0].Prefab).Details[0].Mesh.Parts[0].Surface.Texture, nil
	}
	for keys, right := range map[string]func(*asset.Texture) bool{
		`colour = "#808080", normal_map = "ramp.png"`:                 func(x *asset.Texture) bool { return x.Normals.At(3, 3).R == 90 && x.Glow == nil },
		`image = "ramp.png", bump_map = "ramp.png", bump_depth = 0.5`: func(x *asset.Texture) bool { return x.Normals.At(3, 3).R < 90 && x.Normals.At(3, 3).G == 128 },
		`image = "ramp.png", glow_map = "ramp.png"`:                   func(x *asset.Texture) bool { return x.Normals == nil && x.Glow.Glow == nil },
		`generator = "rock", size = 16`:                               func(x *asset.Texture) bool { return x.Normals != nil },
		`generator = "rock", size = 16, bump_depth = 0`:               func(x *asset.Texture) bool { return x.Normals == nil },
	} {
		if texture, err := open(keys); err != nil || !right(texture) {
			t.Errorf("%s gives %+v, %v", keys, texture, err)
		}
	}
	_, err := open(`image = "ramp.png", normal_map = "ramp.png", bump_map = "ramp.png"`)
	wantError(t, err, "slab.toml", "either")
}

func TestALightEntryChangesOrRemovesThatOfACopy(t *testing.T) {
	level, err := withAssemblies(t, tree{
		"prefabs/post.toml": "format = 2\nlight = [{ name = 'lamp', position = [0, 1, 3], range = 5, cone = 40, heading = 10 }]",
	}, `[[object]]
		name = "a"
		prefab = "post"
		position = [5, 0]
		heading = 90
		[[object]]
		name = "b"
		prefab = "post"
		position = [9, 0]
		[[light]]
		name = "a/lamp"
		colour = "#ff0000"
		[[light]]
		name = "b/lamp"
		remove = true
		`)
	if err != nil || namesOf(level) != "a, b, a/lamp" || len(level.Warnings) > 0 {
		t.Fatalf("got %+v, %v", level, err)
	}
	lamp := objectNamed(t, level, "a/lamp")
	wantAt(t, "the lamp", lamp.Transform.Position, geom.V3(4, 0, 3))
	if b := ecs.Lamps.In(lamp.Prefab).Lights[0].Beam; b.Colour.G != 0 || b.Range != 5 || math.Abs(geom.Degrees(b.Heading)-10) > 1e-6 {
		t.Errorf("its beam is %+v", b)
	}
}
