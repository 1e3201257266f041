package gltf_test

import (
	"testing"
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
