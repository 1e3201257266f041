package ground

import (
	"math/rand/v2"
	"testing"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/atlas"
	"github.com/cycad-engine/cycad/systems/render/internal/mesh"
)

func TestABlockersBoxesLoseNoTriangle(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	anyWay := func() geom.Vec3 { return geom.V3(random.NormFloat64(), random.NormFloat64(), random.NormFloat64()) }
	m, walk := &mesh.Mesh{}, geom.Vec3{}
	triangles := make([]asset.Triangle, 600)
	for i := range triangles {
		walk = walk.Scale(0.99).AddScaled(anyWay(), 0.5)
		for k := range triangles[i] {
			triangles[i][k] = m.Add(mesh.Vertex{Position: walk.AddScaled(anyWay(), 0.5).F32()})
		}
	}
	m.AddPart(mesh.Part{Triangles: triangles, Pictures: []*atlas.Picture{{Use: atlas.Opaque}}})
	b, stopped := newBlocker(m), 0
	for range 400 {
		from, along := anyWay().Scale(3), anyWay()
		want := b.meets(triangles, from, along)
		if b.stops(from, along) != want {
			t.Fatalf("the ray from %v along %v is stopped: %v", from, along, !want)
		}
		if want {
			stopped++
		}
	}
	if stopped < 20 || stopped > 380 {
		t.Errorf("%d rays were stopped, which tests too little", stopped)
	}
}
