package rig_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/rig"
)

// disguise takes the names off a model's joints and moves it. It returns the names.
func disguise(m *asset.Model, to geom.Transform) (names []string) {
	for i := range m.Joints {
		names = append(names, m.Joints[i].Name)
		m.Joints[i].Name, m.Joints[i].Bind = "", to.Mul(m.Joints[i].Bind)
	}
	for i, p := range m.Details[0].Mesh.Positions {
		m.Details[0].Mesh.Positions[i] = to.Apply(p.F64()).F32()
	}
	return names
}

func fit(t *testing.T, m *asset.Model, build asset.Build) (*asset.Model, asset.Build) {
	t.Helper()
	fitted, build, err := rig.Fit(m, build)
	if err != nil {
		t.Fatal(err)
	}
	return fitted, build
}

func TestAnyAxesUnitsAndHierarchy(t *testing.T) {
	const quarter = math.Pi / 2
	var turns []geom.Quat
	for _, up := range []geom.Quat{
		geom.IdentityQuat(), geom.Orient(0, quarter, 0), geom.Orient(0, -quarter, 0),
		geom.Orient(0, 0, quarter), geom.Orient(0, 0, -quarter), geom.Orient(0, 0, math.Pi),
	} {
		for _, heading := range []float64{0, quarter, math.Pi, -quarter, 0.6} {
			turns = append(turns, up.Mul(geom.Yaw(heading)))
		}
	}
	for _, p := range []plan{{pairs: 1}, {pairs: 2}, {pairs: 1, looseFeet: true, toes: true}, {pairs: 2, looseFeet: true}} {
		want, _ := fit(t, p.build(), asset.Build{Length: 8})
		for i, turn := range turns {
			m, scale := p.build(), []float64{0.001, 1, 2500}[i%3]
			names := disguise(m, geom.Transform{Position: geom.V3(3, -7, 2).Scale(scale), Rotation: turn, Scale: scale})
			got, build := fit(t, m, asset.Build{Length: 8})
			if roles := build.Rig.Roles(); !slices.Equal(roles, names) {
				t.Fatalf("%s, turn %d: the roles are\n%q, not\n%q", m.Name, i, roles, names)
			}
			for j := range got.Joints {
				if a, b := got.Joints[j].Bind.Position, want.Joints[j].Bind.Position; a.Dist(b) > 1e-3 {
					t.Fatalf("%s, turn %d: joint %d is at %v, not %v", m.Name, i, j, a, b)
				}
			}
		}
	}
}

func TestFittedModel(t *testing.T) {
	m := plan{pairs: 1, looseFeet: true}.build()
	before := slices.Clone(m.Details[0].Mesh.Positions)
	fitted, build := fit(t, m, asset.Build{Length: 7.9, Mass: 900})
	r := build.Rig
	for what, c := range map[string][2]float64{
		"length":       {fitted.Bounds().Size().Y, 7.9},
		"pelvis":       {fitted.Joints[r.Pelvis].Bind.Position.Len(), 0},
		"hip height":   {r.HipHeight, 2},
		"snout":        {r.Snout.Y, 3.9},
		"tail tip":     {r.TailTip.Y, -4},
		"toe":          {r.Legs[0].Toe, 0.3},
		"mass":         {build.Mass, 900},
		"body's width": {r.Boxes[asset.Body].Box.Half.X, 0.55},
	} {
		if math.Abs(c[0]-c[1]) > 0.06 {
			t.Errorf("the %s is %.3f, not %v", what, c[0], c[1])
		}
	}
	if !r.Boxes[asset.Head].Box.Contains(fitted.Joints[r.Neck[1]].Bind.Position) || !r.Boxes[asset.Tail].Box.Contains(fitted.Joints[r.Tail[1]].Bind.Position) {
		t.Errorf("the boxes miss the neck or the tail: %v", r.Boxes)
	}
	if fitted.Joints[r.Legs[0].Foot].Parent != r.Legs[0].Ankle || r.JawRest <= 0 || !(build.WalkSpeed > 0 && build.RunSpeed > build.WalkSpeed && build.TurnRate > 0) {
		t.Errorf("the foot hangs from %d; the build is %+v and the rig %+v", fitted.Joints[r.Legs[0].Foot].Parent, build, r)
	}
	if !slices.Equal(before, m.Details[0].Mesh.Positions) {
		t.Error("the model that was given has changed")
	}
}

func TestOverrides(t *testing.T) {
	m := plan{pairs: 2}.build()
	box := geom.Bounds{Min: geom.V3(-1, 1, 0), Max: geom.V3(1, 2, 1)}
	_, build := fit(t, m, asset.Build{Overrides: asset.RigOverrides{
		Pelvis: "#5", Head: "NECK", Jaw: "none", TailTip: "#3", Boxes: [3]geom.Bounds{asset.Head: box},
		Legs: [][]string{{"right hind hip", "right hind ankle", "right hind foot"}, {"left hind hip", "left hind ankle", "left hind foot"}},
	}})
	r := build.Rig
	if r.Pelvis != 5 || r.Head != 7 || r.Jaw != asset.NoJoint || r.Tail[len(r.Tail)-1] != 3 || r.Boxes[asset.Head].Box != box.Box() ||
		len(r.Legs) != 2 || m.Joints[r.Legs[0].Knee].Name != "left hind ankle" || r.Legs[0].Ankle != asset.NoJoint {
		t.Errorf("the rig is %+v", r)
	}

	_, build = fit(t, m, asset.Build{Overrides: asset.RigOverrides{LegCount: 2, Gape: 0.3}})
	if len(build.Rig.Legs) != 2 ||
		m.Joints[build.Rig.Legs[0].Hip].Name != "left hind hip" || len(build.Rig.Arms) != 2 || build.Rig.Gape != 0.3 {
		t.Errorf("with two legs asked for, the rig is %+v", build.Rig)
	}
	_, build = fit(t, m, asset.Build{Overrides: asset.RigOverrides{Forward: geom.V3(0, -1, 0)}})
	if m.Joints[build.Rig.Head].Name != "tail" {
		t.Errorf("facing backwards, the head is %q", m.Joints[build.Rig.Head].Name)
	}
	slant := geom.Orient(0.4, 0.7, 0.3)
	names := disguise(m, geom.Pose(geom.Vec3{}, slant))
	_, build = fit(t, m, asset.Build{Overrides: asset.RigOverrides{Up: slant.Rotate(geom.V3(0, 0, 1))}})
	if !slices.Equal(build.Rig.Roles(), names) {
		t.Errorf("on a slant, the roles are %q", build.Rig.Roles())
	}
}

func TestRefusals(t *testing.T) {
	biped := plan{pairs: 1}
	for _, c := range []struct {
		want   string
		plan   plan
		build  asset.Build
		damage func(*asset.Model)
	}{
		{want: "it has no skeleton; and found no legs in its shape", damage: func(m *asset.Model) { m.Joints = nil }},
		{want: "found no legs"},
		{want: "found 6 legs", plan: plan{pairs: 3}},
		{want: `parents of joint "#0" do not lead to a root`, damage: func(m *asset.Model) { m.Joints[0].Parent = 2 }},
		{want: `"pelvis" has no finite place`, damage: func(m *asset.Model) { m.Joints[1].Bind.Position.X = math.NaN() }},
		{want: "bound to joint 999", damage: func(m *asset.Model) { m.Details[0].Mesh.Bindings[3].Joints[0] = 999 }},
		{want: `the head is given as "skull"`, plan: biped, build: asset.Build{Overrides: asset.RigOverrides{Head: "skull"}}},
		{want: "two roles", plan: biped, build: asset.Build{Overrides: asset.RigOverrides{Jaw: "tail"}}},
		{want: "not on the way", plan: biped, build: asset.Build{Overrides: asset.RigOverrides{Pelvis: "arm"}}},
		{want: "three or four joints", plan: biped, build: asset.Build{Overrides: asset.RigOverrides{Legs: [][]string{{"arm"}}}}},
		{want: "must be from", plan: biped, build: asset.Build{Length: 1e9}},
		{want: "finite", plan: biped, build: asset.Build{Mass: math.NaN()}},
	} {
		m := c.plan.build()
		if c.damage != nil {
			c.damage(m)
		}
		if _, _, err := rig.Fit(m, c.build); err == nil || !strings.Contains(err.Error(), c.want) || !strings.Contains(err.Error(), m.Name) {
			t.Errorf("got %v, want an error with %q", err, c.want)
		}
	}
}

// TestMangledModels requires that nonsense gets either an error or a rig that is safe to use.
func TestMangledModels(t *testing.T) {
	rigged := 0
	for seed := range uint64(400) {
		dice := rand.New(rand.NewPCG(seed, 1))
		m := plan{pairs: 1 + dice.IntN(2), looseFeet: dice.IntN(2) == 0}.build()
		var o asset.RigOverrides
		for range 1 + dice.IntN(6) {
			a, b := dice.IntN(len(m.Joints)), dice.IntN(len(m.Joints))
			switch name := m.Joints[a].Name; dice.IntN(7) {
			case 0, 1:
				m.Joints[a].Parent = dice.IntN(a+1) - 1
			case 2, 3:
				m.Joints[a].Bind = m.Joints[b].Bind
			case 4:
				*[]*string{&o.Head, &o.Pelvis, &o.Jaw, &o.TailTip}[b%4] = name
			case 5:
				for i := range m.Details[0].Mesh.Bindings {
					if joint := &m.Details[0].Mesh.Bindings[i].Joints[0]; int(*joint) == a {
						*joint = uint16(b)
					}
				}
			case 6:
				m.Joints[a].Bind.Position.Z *= 5 * dice.NormFloat64()
			}
		}
		fitted, build, err := rig.FitBySkeleton(m, asset.Build{Overrides: o})
		if err != nil {
			continue
		}
		rigged++
		r := build.Rig
		sum := geom.V3(build.Mass, build.RunSpeed, build.TurnRate).Add(r.Snout).Add(r.TailTip).Add(fitted.Bounds().Size())
		if !sum.Finite() || !(r.HipHeight > 0) || !(build.Mass > 0) {
			t.Fatalf("seed %d: the build is %+v and the rig %+v", seed, build, r)
		}
	}
	if rigged < 100 {
		t.Errorf("only %d were rigged", rigged)
	}
}
