package gltf_test

import (
	"bytes"
	"image/png"
	"testing"
	"testing/fstest"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/formats/gltf"
)

func TestAnEmissiveMaterialGlowsOnlyIfAllOfItDoes(t *testing.T) {
	const textured = `"pbrMetallicRoughness":{"baseColorTexture":{"index":0}}`
	for material, glows := range map[string]bool{
		`"emissiveFactor":[1,0,0]`:                                           true,
		`"emissiveFactor":[0.1,0.1,0.1]`:                                     false,
		textured + `,"emissiveFactor":[1,1,1]`:                               false,
		textured + `,"emissiveFactor":[1,1,1],"emissiveTexture":{"index":0}`: true,
	} {
		if surface := loadSheet(t, textured, material).Parts[0].Surface; surface.Unlit != glows {
			t.Errorf("%s glows: %v", material, surface.Unlit)
		}
	}
}

func TestNormalAndEmissiveMapsAreReadAndWritten(t *testing.T) {
	const textured = `"pbrMetallicRoughness":{"baseColorTexture":{"index":0}}`
	mesh := loadSheet(t, textured, `"pbrMetallicRoughness":{"baseColorFactor":[0,1,0,1]},"normalTexture":{"index":0,"scale":0.5},
		"emissiveTexture":{"index":0},"emissiveFactor":[1,0,0]`)
	data, err := gltf.Encode(asset.NewModel("sheet", mesh), func(t *asset.Texture) ([]byte, error) {
		var file bytes.Buffer
		err := png.Encode(&file, t.Picture())
		return file.Bytes(), err
	})
	if err != nil {
		t.Fatal(err)
	}
	again, _, err := new(gltf.Library).Load(fstest.MapFS{"a.glb": {Data: data}}, "a.glb")
	if err != nil {
		t.Fatal(err)
	}
	for _, m := range []*asset.Mesh{mesh, again.Details[0].Mesh} {
		s := m.Parts[0].Surface
		if s.Unlit || s.Texture.At(0, 0).G != 255 || s.Texture.Normals.At(3, 0).R != 184 || s.Texture.Glow.At(3, 0).R != 240 || m.UVs[1].U != 1 {
			t.Errorf("the surface is %+v, its texture %+v and its UVs %v", s, s.Texture, m.UVs)
		}
	}
}

func TestAMirroredNormalMapLeansTheOtherWay(t *testing.T) {
	normals := loadSheet(t, `{"source":0}`, `{"source":0,"sampler":1}`, `"materials":[{`, `"materials":[{"normalTexture":{"index":0},`).Parts[0].Surface.Texture.Normals
	if left, right := normals.At(3, 0).R, normals.At(4, 0).R; left != 240 || right != 16 {
		t.Errorf("it leans %d and %d about the mirror", left, right)
	}
}

func TestANormalMapMayHaveACopyOfTheUVs(t *testing.T) {
	mesh := loadSheet(t, `"TEXCOORD_1":2`, `"TEXCOORD_1":1`, `"materials":[{`, `"materials":[{"normalTexture":{"index":0,"texCoord":1},`)
	if mesh.Parts[0].Surface.Texture.Normals == nil {
		t.Error("it is left out")
	}
}
