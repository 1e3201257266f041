package gltf_test

import (
	"os"
	"testing"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/testenv"
	"github.com/cycad-engine/cycad/formats/gltf"
)

func TestThirdPartyModels(t *testing.T) {
	data := testenv.Data(t, "gltf")
	for _, want := range []struct {
		file                     string
		joints, triangles, clips int
		size                     geom.Vec3 // on the file's axes
		textured                 bool
	}{
		{"Velociraptor.glb", 29, 1248, 6, geom.V3(2.64, 6.07, 12.74), false},
		{"Trex.glb", 29, 1820, 6, geom.V3(7.96, 14.68, 30.87), false},
		{"Triceratops.glb", 29, 1332, 6, geom.V3(5.85, 8.87, 20.98), false},
		{"Fox.glb", 24, 576, 3, geom.V3(25.19, 79.03, 154.72), true},
		{"BoxInterleaved.glb", 0, 12, 0, geom.V3(1, 1, 1), false},
	} {
		t.Run(want.file, func(t *testing.T) {
			model, warnings, err := new(gltf.Library).Load(os.DirFS(data), want.file)
			if err != nil || len(warnings) > 0 {
				t.Fatal(err, warnings)
			}
			mesh := model.Details[0].Mesh
			if len(model.Joints) != want.joints || mesh.TriangleCount() != want.triangles || len(model.Clips) != want.clips {
				t.Errorf("%d joints, %d triangles and %d clips, want %+v", len(model.Joints), mesh.TriangleCount(), len(model.Clips), want)
			}
			if size := model.Bounds().Size(); geom.V3(size.X, size.Z, size.Y).Dist(want.size) > 0.01 {
				t.Errorf("size %v, want %v with Y and Z swapped", size, want.size)
			}
			if textured := mesh.Parts[0].Surface.Texture != nil; textured != want.textured {
				t.Errorf("textured is %v", textured)
			}
		})
	}
}
