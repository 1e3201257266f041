package remesh_test

import (
	"math"
	"slices"
	"testing"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/remesh"
)

// ball returns a sphere of radius 1 with a seam in its texture. Its upper half follows joint 1.
func ball(rings int) *asset.Model {
	m := &asset.Mesh{Parts: []asset.Part{{Surface: &asset.Surface{}}}}
	columns := 2*rings + 1
	for i := range (rings + 1) * columns {
		u, v := float64(i%columns)/float64(columns-1), float64(i/columns)/float64(rings)
		at := geom.Facing(2 * math.Pi * u).Scale(math.Sin(math.Pi * v)).At(math.Cos(math.Pi * v))
		m.Positions, m.Normals, m.UVs = append(m.Positions, at.F32()), append(m.Normals, at.F32()), append(m.UVs, asset.UV{U: float32(u), V: float32(v)})
		m.Bindings = append(m.Bindings, asset.Binding{Joints: [4]uint16{uint16(max(0, math.Copysign(1, at.Z)))}, Weights: [4]float32{1}})
		if a, above := uint32(i), uint32(i-columns); i%columns > 0 && i > columns {
			m.Parts[0].Triangles = append(m.Parts[0].Triangles, asset.Triangle{a, above, a - 1}, asset.Triangle{a - 1, above, above - 1})
		}
	}
	return asset.NewModel("ball", m)
}

func addBox(m *asset.Mesh, low, high geom.Vec3) {
	first, part := uint32(len(m.Positions)), asset.Part{}
	for _, corner := range (geom.Bounds{Min: low, Max: high}).Box().Corners() {
		m.Positions = append(m.Positions, corner.F32())
	}
	for _, q := range [][4]uint32{{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}} {
		part.Triangles = append(part.Triangles, asset.Triangle{first + q[0], first + q[1], first + q[2]}, asset.Triangle{first + q[0], first + q[2], first + q[3]})
	}
	m.Parts = append(m.Parts, part)
}

func TestLevelsKeepShapeTextureAndBindings(t *testing.T) {
	model := remesh.WithHerdDetails(ball(45))
	if len(model.Details) != 4 {
		t.Fatalf("there are %d levels", len(model.Details))
	}
	for i, budget := range []int{3200, 900, 250} {
		mesh := model.Details[i+1].Mesh
		if count := mesh.TriangleCount(); count > budget || count < budget-2 || i > 0 && model.Details[i+1].Below >= model.Details[i].Below {
			t.Errorf("level %d has %d triangles, below %v", i+1, count, model.Details[i+1].Below)
		}
		if holes := remesh.Holes(mesh, remesh.Weld(mesh)); len(holes) > 0 {
			t.Errorf("level %d has %d holes", i+1, len(holes))
		}
		for _, tri := range mesh.Parts[0].Triangles {
			var middle geom.Vec3
			var us []float32
			for _, v := range tri {
				middle, us = middle.AddScaled(mesh.Positions[v].F64(), 1.0/3), append(us, mesh.UVs[v].U)
				if z := mesh.Positions[v].Z; z != 0 && z > 0 != (mesh.Bindings[v].Joints[0] == 1) {
					t.Fatalf("level %d: a vertex at height %v follows joint %d", i+1, z, mesh.Bindings[v].Joints[0])
				}
			}
			if middle.Len() < 0.9 || math.Abs(middle.Z) < 0.8 && slices.Max(us)-slices.Min(us) > 0.3 {
				t.Fatalf("level %d: the triangle at %.2f spans %v of the texture", i+1, middle, us)
			}
		}
	}
}

func TestThingsThatGetNoLevels(t *testing.T) {
	leaves := &asset.Mesh{}
	for i := range 400 {
		at := geom.V3(float64(i%20), float64(i/20), 0)
		addBox(leaves, at, at.Add(geom.V3(0.2, 0.2, 0.2)))
	}
	for name, model := range map[string]*asset.Model{"a light one": ball(20), "loose leaves": asset.NewModel("", leaves)} {
		if got := remesh.WithDetails(model); got != model {
			t.Errorf("%s has %d levels", name, len(got.Details))
		}
	}
}

func TestHolesThatTouchAreApart(t *testing.T) {
	mesh := ball(8).Details[0].Mesh
	triangles := mesh.Parts[0].Triangles
	mesh.Parts[0].Triangles = slices.Concat(triangles[:100], triangles[101:102], triangles[103:])
	if holes := remesh.Holes(mesh, remesh.Weld(mesh)); len(holes) != 2 || len(holes[0]) != 3 || len(holes[1]) != 3 {
		t.Errorf("the rims are %v", holes)
	}
}

func TestStands(t *testing.T) {
	onLegs := func(top geom.Vec3) *asset.Mesh {
		m := &asset.Mesh{}
		addBox(m, geom.V3(-top.X, -top.Y, 1), top)
		for i := range 4 {
			foot := geom.V3(0.3*float64(i%2*2-1), 0.8*float64(i/2*2-1), 0)
			addBox(m, foot.Sub(geom.V3(0.1, 0.1, 0)), foot.Add(geom.V3(0.1, 0.1, 1.01)))
		}
		return m
	}
	const triangles = 5 * 12
	for name, c := range map[string]struct {
		top   geom.Vec3
		props [][2]geom.Vec3
	}{
		"a cow":              {top: geom.V3(0.4, 1, 1.8)},
		"a table":            {top: geom.V3(0.6, 1, 1.05)},
		"a cow on a floor":   {geom.V3(0.4, 1, 1.8), [][2]geom.Vec3{{geom.V3(-20, -20, 0), geom.V3(20, 20, 0)}}},
		"a cow on a plinth":  {geom.V3(0.4, 1, 1.8), [][2]geom.Vec3{{geom.V3(-0.6, -1.2, -0.3), geom.V3(0.6, 1.2, 0.02)}}},
		"a cow among stones": {geom.V3(0.4, 1, 1.8), [][2]geom.Vec3{{geom.V3(-3, -3, -0.3), geom.V3(3, 3, 0)}, {geom.V3(2, 2, 0), geom.V3(2.2, 2.2, 0.1)}}},
	} {
		for _, turn := range []geom.Quat{geom.IdentityQuat(), geom.Orient(0, math.Pi/2, 0).Mul(geom.Yaw(0.6)), geom.Orient(0, 0, math.Pi)} {
			mesh := onLegs(c.top)
			for _, prop := range c.props {
				addBox(mesh, prop[0], prop[1])
			}
			for i, p := range mesh.Positions {
				mesh.Positions[i] = turn.Rotate(p.F64()).F32()
			}
			if left := remesh.WithoutStand(asset.NewModel("", mesh)).Details[0].Mesh.TriangleCount(); left != triangles {
				t.Errorf("%s, turned by %.1f: %d triangles are left", name, turn, left)
			}
		}
	}
}

func TestAStandThatIsOneWithItsFigure(t *testing.T) {
	mesh := &asset.Mesh{}
	addBox(mesh, geom.V3(-0.4, -1, 1), geom.V3(0.4, 1, 1.8))
	addBox(mesh, geom.V3(-0.1, -0.1, 0), geom.V3(0.1, 0.1, 1.1))
	addBox(mesh, geom.V3(-1, -1.5, -0.2), geom.V3(1, 1.5, 0))
	foot := uint32(slices.IndexFunc(mesh.Positions, func(p geom.Vec3f) bool { return p.Z == 0 }))
	rim := uint32(slices.Index(mesh.Positions, geom.Vec3f{X: 1, Y: 1.5}))
	mesh.Parts[2].Triangles = append(mesh.Parts[2].Triangles, asset.Triangle{foot, rim, rim})
	if bounds := remesh.WithoutStand(asset.NewModel("", mesh)).Bounds(); bounds.Min.Z != 0 || bounds.Max.Y != 1 {
		t.Errorf("what is left fills %v", bounds)
	}
}

func BenchmarkSimplify100k(b *testing.B) {
	model := ball(158)
	for b.Loop() {
		remesh.WithHerdDetails(model)
	}
}
