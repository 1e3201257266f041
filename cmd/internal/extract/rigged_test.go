package extract

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/testenv"
	"github.com/cycad-engine/cycad/formats/model"
)

func TestABareMeshIsWrittenWithItsSkeleton(t *testing.T) {
	testenv.Long(t)
	mesh := ecs.ModelOf(must[*asset.Prefab](t)(catalogueOf(t).Prefab("base:triceratops"))).Details[0].Mesh
	var text strings.Builder
	for _, p := range mesh.Positions {
		fmt.Fprintln(&text, "v", p.X, p.Z, -p.Y)
	}
	for _, part := range mesh.Parts {
		for _, tri := range part.Triangles {
			fmt.Fprintln(&text, "f", tri[0]+1, tri[1]+1, tri[2]+1)
		}
	}
	source := t.TempDir()
	put(t, source, map[string]string{"beast.obj": text.String()})
	folder, _ := extracted(t, source, "zoo")
	written, _, err := model.Open(filepath.Join(folder, "models", "beast.glb"))
	if err != nil || len(written.Joints) < 20 || len(written.Details) != 1 {
		t.Fatal(written, err)
	}
	if r := ecs.Builds.In(must[*asset.Prefab](t)(catalogueOf(t, folder).Prefab("zoo:beast"))).Rig; len(r.Legs) != 4 || len(r.Order) != len(written.Joints) {
		t.Errorf("the species has the rig %+v", r)
	}
}
