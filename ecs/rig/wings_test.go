package rig_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/rig"
)

// spread adds a pair of limbs that stick out sideways from a joint. Each bone has a feather behind it, if that has a length.
func (m *mannequin) spread(parent int, from geom.Vec3, bone, feather float64) {
	for _, side := range []float64{-1, 1} {
		j := parent
		for i := range 3 {
			at := geom.V3(side*(from.X+bone*float64(i)), from.Y-0.2*bone*float64(i), from.Z)
			j = m.bone("wing", j, at, at.Add(geom.V3(side*bone, -0.2*bone, 0)), 0.03)
			if root := at.Add(geom.V3(side*bone/4, -0.05, 0)); feather > 0 {
				m.bone("", j, root, root.Sub(geom.Vec3{Y: feather}), 0.02)
			}
		}
	}
}

func winged(p plan) *asset.Model {
	model := p.build()
	m := &mannequin{Model: *model, mesh: *model.Details[0].Mesh}
	m.spread(slices.IndexFunc(m.Joints, func(j asset.Joint) bool { return j.Name == "spine" })+1, geom.V3(0.25, 0.8, 1.2), 0.8, 0.5)
	m.Details = []asset.Detail{{Mesh: &m.mesh}}
	return &m.Model
}

// fish has no legs, and so many pairs of flippers.
func fish(pairs int) *asset.Model {
	m := &mannequin{mesh: asset.Mesh{Parts: make([]asset.Part, 1)}}
	pelvis := m.chain([]string{"pelvis"}, asset.NoJoint, 0, 0.25, v(0, 1), v(0.4, 1))
	m.chain([]string{"tail", "tail", "tail"}, pelvis, 0, 0.08, v(-0.4, 1), v(-1, 1), v(-1.6, 1), v(-2.2, 1))
	chest := m.chain([]string{"spine", "spine"}, pelvis, 0, 0.3, v(0.4, 1), v(0.8, 1), v(1.3, 1))
	head := m.chain([]string{"head"}, chest, 0, 0.15, v(1.3, 1.05), v(2, 1.05))
	m.chain([]string{"jaw"}, head, 0, 0.05, v(1.35, 0.85), v(1.95, 0.8))
	for i := range pairs {
		m.spread([]int{chest, pelvis}[i], geom.V3(0.3, []float64{0.9, 0}[i], 0.85), 0.2, 0)
	}
	m.Details = []asset.Detail{{Mesh: &m.mesh}}
	return &m.Model
}

// turned returns a model that faces another way, with its joints unnamed.
func turned(model *asset.Model, heading float64) *asset.Model {
	out, mesh, turn := *model, *model.Details[0].Mesh, geom.Yaw(heading)
	out.Joints, mesh.Positions, out.Details = slices.Clone(model.Joints), slices.Clone(mesh.Positions), []asset.Detail{{Mesh: &mesh}}
	for j := range out.Joints {
		out.Joints[j].Name, out.Joints[j].Bind.Position = "", turn.Rotate(out.Joints[j].Bind.Position)
	}
	for i, p := range mesh.Positions {
		mesh.Positions[i] = turn.Rotate(p.F64()).F32()
	}
	return &out
}

func TestWingsAndFlippersAreFoundByShape(t *testing.T) {
	for name, c := range map[string]struct {
		model       *asset.Model
		moves       asset.Medium
		legs, wings int
	}{
		"a biped with arms and wings":  {winged(plan{pairs: 1}), asset.Flies, 2, 2},
		"a quadruped with wings":       {winged(plan{pairs: 2}), asset.Flies, 4, 2},
		"a walker that folds them":     {winged(plan{pairs: 2}), asset.Walks, 4, 2},
		"a swimmer with four flippers": {fish(2), asset.Swims, 0, 4},
		"a swimmer with none":          {fish(0), asset.Swims, 0, 0},
	} {
		for _, heading := range []float64{0, math.Pi / 2, math.Pi} {
			_, build, err := rig.Fit(turned(c.model, heading), asset.Build{Moves: c.moves})
			if err != nil {
				t.Fatalf("%s: %v", name, err)
			}
			r := build.Rig
			if len(r.Legs) != c.legs || len(r.Wings) != c.wings || min(build.WalkSpeed, build.RunSpeed, build.TurnRate, build.Mass) <= 0 {
				t.Errorf("%s: %d legs, %d wings, and %+v", name, len(r.Legs), len(r.Wings), build)
			}
			for j, role := range r.Roles() {
				if want := c.model.Joints[j].Name; role != want && slices.Contains([]string{"wing", "head", "jaw"}, want) || role == "wing" && want != role {
					t.Errorf("%s, turned by %.1f: joint %d is a %q, not a %q", name, heading, j, role, want)
				}
			}
			if len(r.Wings) > 0 && r.Model.Joints[r.Wings[0][0]].Bind.Position.X > 0 || r.Boxes[asset.Body].Box.Half.X > 0.5 {
				t.Errorf("%s: the first wing is on the right, or the body's box holds it", name)
			}
		}
	}
}

func TestWingsCanBeNamed(t *testing.T) {
	model := winged(plan{pairs: 1})
	for _, name := range []string{"left", "left elbow", "right"} {
		model.Joints[slices.IndexFunc(model.Joints, func(j asset.Joint) bool { return j.Name == "arm" })].Name = name
	}
	_, build, err := rig.Fit(model, asset.Build{Moves: asset.Flies, Overrides: asset.RigOverrides{Wings: []string{"left", "right"}}})
	if err != nil || len(build.Rig.Wings) != 2 || model.Joints[build.Rig.Wings[0][0]].Name != "left" {
		t.Errorf("the arms are not taken for wings: %v", err)
	}
	for want, names := range map[string][]string{
		"no such joint": {"fin", "left"}, "in pairs": {"left"}, "one side": {"head", "left"}, "two roles": {"left hind hip", "right hind hip"},
	} {
		if _, _, err := rig.Fit(model, asset.Build{Moves: asset.Flies, Overrides: asset.RigOverrides{Wings: names}}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v, want %q", names, err, want)
		}
	}
}
