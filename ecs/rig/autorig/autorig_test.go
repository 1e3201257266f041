package autorig_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/rig/autorig"
	"github.com/cycad-engine/cycad/ecs/testenv"
)

// chimera returns blocks of random sizes that are roughly an animal, or else a few triangles that may have no area.
func chimera(dice *rand.Rand, soup bool) *asset.Model {
	mesh := &asset.Mesh{Parts: make([]asset.Part, 1)}
	part := &mesh.Parts[0]
	block := func(from, to geom.Vec3, girth float64) {
		first := uint32(len(mesh.Positions))
		box := geom.Box{Centre: from.Lerp(to, 0.5), Rotation: geom.LookAlong(to.Sub(from), geom.V3(0, 0.1, 1)), Half: geom.V3(girth, from.Dist(to)/2, girth)}
		for _, corner := range box.Corners() {
			mesh.Positions = append(mesh.Positions, corner.F32())
		}
		for _, q := range [][4]uint32{{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}} {
			part.Triangles = append(part.Triangles, asset.Triangle{first + q[0], first + q[1], first + q[2]}, asset.Triangle{first + q[0], first + q[2], first + q[3]})
		}
	}
	if soup {
		for i := range uint32(3 + dice.IntN(6)) {
			mesh.Positions = append(mesh.Positions, geom.V3(float64(dice.IntN(2)), float64(dice.IntN(3))*1000, float64(dice.IntN(2))).F32())
			part.Triangles = append(part.Triangles, asset.Triangle{i, i / 2, i / 3})
		}
		return asset.NewModel("soup", mesh)
	}
	some := func(most float64) float64 { return most * (0.02 + dice.Float64()) }
	hips, chest := geom.V3(0, 0, some(2)), geom.V3(0, some(2), some(2))
	block(hips, chest, some(0.5))
	block(chest, chest.Add(geom.V3(0, some(2), some(3)-1)), some(0.3))
	block(hips, hips.Sub(geom.V3(0, some(8), some(2)-1)), some(0.2))
	for _, top := range []geom.Vec3{hips, chest}[:1+dice.IntN(2)] {
		out, girth := some(0.6), some(0.15)
		block(top, geom.V3(out, top.Y, 0), girth)
		block(top, geom.V3(-out, top.Y+some(0.3), 0), girth)
	}
	return asset.NewModel("chimera", mesh)
}

func TestAnyShapeGetsAnErrorOrASoundRig(t *testing.T) {
	seeds := uint64(1)
	if testenv.IsLong() {
		seeds = 60
	}
	for seed := range seeds {
		rigged, _, err := autorig.Rig(chimera(rand.New(rand.NewPCG(seed, 21)), seed%5 == 0), asset.RigOverrides{})
		if err != nil {
			continue
		}
		for _, joint := range rigged.Joints {
			if !joint.Bind.Finite() {
				t.Fatalf("seed %d: %+v", seed, joint)
			}
		}
		for _, b := range rigged.Details[0].Mesh.Bindings {
			if sum := b.Weights[0] + b.Weights[1] + b.Weights[2] + b.Weights[3]; !(math.Abs(float64(sum)-1) < 1e-4) {
				t.Fatalf("seed %d: a vertex has the binding %v", seed, b)
			}
		}
	}
}
