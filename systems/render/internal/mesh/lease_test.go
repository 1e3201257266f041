package mesh

import (
	"testing"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

func TestLeasedModelsAreForgottenOnceUnused(t *testing.T) {
	l := NewLibrary(nil)
	kept, shown := asset.NewModel("kept", &asset.Mesh{}), asset.NewModel("shown", &asset.Mesh{})
	first := l.Model(kept)
	for range 10 * leaseFrames {
		l.Lease(shown)
		l.Lease(asset.NewModel("passing", &asset.Mesh{}))
		l.Expire()
	}
	if most := 2*leaseFrames + 2; len(l.models) > most || len(l.meshes) > most {
		t.Errorf("%d models and %d meshes are kept", len(l.models), len(l.meshes))
	}
	if l.models[shown] == nil || l.Model(kept) != first {
		t.Error("a model in use was forgotten")
	}
}

func TestALeasedModelsShadowIsForgottenWithIt(t *testing.T) {
	l := NewLibrary(nil)
	passing := asset.NewModel("passing", &asset.Mesh{Positions: []geom.Vec3f{{}, {X: 1, Y: 1, Z: 1}}})
	passing.Shadow = &asset.Mesh{}
	l.Lease(passing)
	if l.meshes[passing.Shadow] == nil {
		t.Fatal("the shadow's mesh was not converted")
	}
	for range 3 * leaseFrames {
		l.Expire()
	}
	if len(l.meshes) > 0 {
		t.Errorf("%d meshes are kept", len(l.meshes))
	}
}
