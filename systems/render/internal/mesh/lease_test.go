package mesh

import (
	"testing"

	"github.com/cycad-engine/cycad/ecs/asset"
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
