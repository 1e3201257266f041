package rig_test

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/rig"
	"github.com/cycad-engine/cycad/ecs/testenv"
)

func named(m *asset.Model, name string) int {
	return slices.IndexFunc(m.Joints, func(j asset.Joint) bool { return j.Name == name })
}

// turn stores a mannequin with one of its joints turned.
func turn(m *asset.Model, joint int, by geom.Quat) {
	at := m.Joints[joint].Bind.Position
	move := geom.Pose(at.Sub(by.Rotate(at)), by)
	hangs := func(j int) bool {
		for j != asset.NoJoint && j != joint {
			j = m.Joints[j].Parent
		}
		return j == joint
	}
	for j := range m.Joints {
		if hangs(j) {
			m.Joints[j].Bind = move.Mul(m.Joints[j].Bind)
		}
	}
	mesh := m.Details[0].Mesh
	for i, p := range mesh.Positions {
		if hangs(int(mesh.Bindings[i].Joints[0])) {
			mesh.Positions[i] = move.Apply(p.F64()).F32()
		}
	}
}

// strip takes a model's skeleton away.
func strip(m *asset.Model) *asset.Model {
	m.Joints, m.Details[0].Mesh.Bindings = nil, nil
	return m
}

func TestStoredAttitudesAreUndone(t *testing.T) {
	pitch := func(angle float64) geom.Quat { return geom.AxisAngle(geom.Vec3{X: 1}, angle) }
	for _, pairs := range []int{1, 2} {
		want, wanted := fit(t, plan{pairs: pairs}.build(), asset.Build{Length: 3.95})
		for name, pose := range map[string]func(*asset.Model){
			"a curved tail": func(m *asset.Model) {
				for i := range 3 {
					turn(m, named(m, "tail")+i, geom.Yaw(0.45))
				}
			},
			"a turned neck":  func(m *asset.Model) { turn(m, named(m, "neck"), geom.Yaw(0.8)) },
			"a foot in air":  func(m *asset.Model) { turn(m, named(m, "left hind hip"), pitch(0.9)) },
			"a grazing head": func(m *asset.Model) { turn(m, named(m, "neck"), pitch(-1.4)) },
			"a display slab": func(m *asset.Model) {
				slab := mannequin{Model: *m, mesh: *m.Details[0].Mesh}
				slab.bone("", 0, geom.V3(0, -9, -9), geom.V3(0, 9, -9), 9)
				for i := len(slab.mesh.Positions) - 8; i < len(slab.mesh.Positions); i++ {
					slab.mesh.Positions[i].Z, slab.mesh.Bindings[i].Joints[0] = slab.mesh.Positions[i].Z/60, 0
				}
				m.Details[0].Mesh = &slab.mesh
			},
		} {
			m := plan{pairs: pairs}.build()
			pose(m)
			got, build := fit(t, m, asset.Build{Length: 3.95})
			if !slices.Equal(build.Rig.Roles(), wanted.Rig.Roles()) {
				t.Errorf("%s, on %d pairs of legs: the roles are %q", name, pairs, build.Rig.Roles())
				continue
			}
			within := 0.06
			if name == "a grazing head" { // it is lifted level, not to where it was
				within = 0.45
			}
			for _, j := range build.Rig.Order {
				if a, b := got.Joints[j].Bind.Position, want.Joints[j].Bind.Position; a.Dist(b) > within {
					t.Errorf("%s, on %d pairs of legs: %s is at %.2f, not %.2f", name, pairs, m.Joints[j].Name, a, b)
					break
				}
			}
		}
	}
}

// TestAnAnimatorsRig hangs every chain from helpers, and the tail from its tip, with skin that joins them as it should.
func TestAnAnimatorsRig(t *testing.T) {
	m := plan{pairs: 2}.build()
	mesh, helper := m.Details[0].Mesh, len(m.Joints)
	for i := range mesh.Bindings {
		if b := &mesh.Bindings[i]; b.Joints[0] > 1 && mesh.Positions[i].F64().Dist(m.Joints[b.Joints[0]].Bind.Position) < 0.1+0.3*float64(b.Joints[0]/5%2) {
			b.Joints[1], b.Weights = uint16(m.Joints[b.Joints[0]].Parent), [4]float32{0.6, 0.4}
		}
	}
	var roles []string
	for j := range m.Joints {
		if roles = append(roles, m.Joints[j].Name); strings.Contains(roles[j], "hip") || strings.Contains(roles[j], "ankle") {
			m.Joints[j].Parent = helper
		}
	}
	m.Joints = append(m.Joints, asset.Joint{Parent: asset.NoJoint, Bind: geom.At(geom.V3(0, 3, 3))})
	tail := named(m, "tail")
	m.Joints[tail].Parent, m.Joints[tail+1].Parent, m.Joints[tail+2].Parent = tail+1, tail+2, helper
	if _, build := fit(t, m, asset.Build{}); !slices.Equal(build.Rig.Roles(), append(roles, "")) || build.Rig.Tail[0] != tail {
		t.Errorf("the roles are %q", build.Rig.Roles())
	}
}

func TestNeverOnItsShins(t *testing.T) {
	m := plan{pairs: 1}.build()
	for _, side := range []string{"left", "right"} {
		ankle, foot := named(m, side+" hind ankle"), named(m, side+" hind foot")
		m.Joints[ankle].Bind.Position.Z, m.Joints[foot].Bind.Position.Z = 0.5, 0.4
	}
	_, _, err := rig.Fit(m, asset.Build{Overrides: asset.RigOverrides{Head: "head"}})
	if err == nil || !strings.Contains(err.Error(), "would walk on its shins") || !strings.Contains(err.Error(), "list the legs") {
		t.Errorf("with its skeleton insisted on, got %v", err)
	}
	legs := [][]string{{"left hind hip", "left hind knee", "left hind foot"}, {"right hind hip", "right hind knee", "right hind foot"}}
	if _, build := fit(t, m, asset.Build{Overrides: asset.RigOverrides{Legs: legs}}); len(build.Rig.Legs) != 2 {
		t.Error("the remedy does not work")
	}
	fitted, build := fit(t, m, asset.Build{})
	if leg := build.Rig.Legs[0]; !rig.MadeSkeleton(build) || fitted.Joints[leg.Foot].Bind.Position.Z-leg.Sole.Z > 0.15 {
		t.Errorf("left to itself, its foot is at %.2f", fitted.Joints[leg.Foot].Bind.Position)
	}
}

func TestRemediesWork(t *testing.T) {
	hind := [][]string{{"left hind hip", "left hind knee", "left hind foot"}, {"right hind hip", "right hind knee", "right hind foot"}}
	slant := geom.Orient(0.4, 0.7, 0.3)
	slanted := plan{pairs: 1}.build()
	disguise(slanted, geom.Pose(geom.Vec3{}, slant))
	for remedy, c := range map[string]struct {
		model *asset.Model
		o     asset.RigOverrides
	}{
		"list two or four":    {plan{pairs: 3}.build(), asset.RigOverrides{Legs: hind}},
		"give up and forward": {slanted, asset.RigOverrides{Up: slant.Rotate(geom.Vec3{Z: 1}), Forward: slant.Forward()}},
	} {
		if _, _, err := rig.FitBySkeleton(c.model, asset.Build{}); err == nil || !strings.Contains(err.Error(), remedy) {
			t.Errorf("got %v, want the remedy %q", err, remedy)
		}
		if _, build := fit(t, c.model, asset.Build{Overrides: c.o}); len(build.Rig.Legs) != 2 {
			t.Errorf("%s: it has %d legs", remedy, len(build.Rig.Legs))
		}
	}
	testenv.Long(t)
	if _, _, err := rig.Fit(strip(plan{pairs: 3}.build()), asset.Build{}); err == nil || !strings.Contains(err.Error(), "give legs = 4") {
		t.Errorf("with six bare legs, got %v", err)
	}
	fit(t, strip(plan{pairs: 3}.build()), asset.Build{Overrides: asset.RigOverrides{LegCount: 4}})
}

func TestABareMeshGetsTheSameRigEveryTime(t *testing.T) {
	m := plan{pairs: 1}.build()
	want, _ := fit(t, m, asset.Build{Length: 3.95})
	disguise(m, geom.Transform{Position: geom.V3(7, 8, 9), Rotation: geom.Orient(0, math.Pi/2, 0).Mul(geom.Yaw(2)), Scale: 250})
	got, build := fit(t, strip(m), asset.Build{Length: 3.95})
	r := build.Rig
	if len(r.Legs) != 2 || r.Jaw == asset.NoJoint || len(r.Tail) < 3 || len(r.Arms) != 2 || !rig.MadeSkeleton(build) {
		t.Fatalf("the rig is %+v", r)
	}
	shift := got.Bounds().Centre().Sub(want.Bounds().Centre())
	for j, role := range r.Roles() {
		if strings.Contains(role, "hind") && got.Joints[j].Bind.Position.Sub(shift).Dist(want.Joints[named(want, role)].Bind.Position) > 0.05*build.Length {
			t.Errorf("the %s is at %.2f", role, got.Joints[j].Bind.Position.Sub(shift))
		}
	}
	testenv.Long(t)
	if again, _ := fit(t, m, asset.Build{Length: 3.95}); !reflect.DeepEqual(got, again) {
		t.Error("a second rig differs")
	}
}

func TestATiltedBareMeshIsRefusedUntilItsWayUpIsGiven(t *testing.T) {
	m, pitch := plan{pairs: 2}.build(), geom.Orient(0, -0.45, 0)
	disguise(m, geom.Pose(geom.Vec3{}, pitch))
	if _, _, err := rig.Fit(strip(m), asset.Build{}); err == nil || !strings.Contains(err.Error(), "it seems to be tilted") {
		t.Errorf("got %v", err)
	}
	testenv.Long(t)
	if _, build := fit(t, m, asset.Build{Overrides: asset.RigOverrides{Up: pitch.Rotate(geom.Vec3{Z: 1})}}); len(build.Rig.Legs) != 4 {
		t.Errorf("it has %d legs", len(build.Rig.Legs))
	}
}

func TestATiltedBipedIsStoodOnItsSoles(t *testing.T) {
	_, want := fit(t, plan{pairs: 1}.build(), asset.Build{})
	for _, pitch := range []float64{0.4, -0.25} {
		m := plan{pairs: 1}.build()
		disguise(m, geom.Pose(geom.Vec3{}, geom.Orient(0, pitch, 0)))
		if _, got := fit(t, m, asset.Build{}); got.Rig.Snout.Dist(want.Rig.Snout) > 0.1 {
			t.Errorf("pitched by %g, its snout is at %.2f and not %.2f", pitch, got.Rig.Snout, want.Rig.Snout)
		}
	}
}

func TestAChairIsRefused(t *testing.T) {
	m := &mannequin{mesh: asset.Mesh{Parts: make([]asset.Part, 1)}}
	for i := range 4 {
		foot := geom.V3(0.4*float64(i%2), 0.4*float64(i/2), 0)
		m.bone("", asset.NoJoint, foot, foot.Add(geom.V3(0, 0.001, 0.45+0.45*float64(i/2))), 0.02)
	}
	for x := 0.0; x < 0.41; x += 0.04 {
		m.bone("", asset.NoJoint, geom.V3(x, 0, 0.45), geom.V3(x, 0.4, 0.45), 0.021)
	}
	m.Details = []asset.Detail{{Mesh: &m.mesh}}
	if _, _, err := rig.Fit(strip(&m.Model), asset.Build{}); err == nil || !strings.Contains(err.Error(), "its shape is not an animal's") {
		t.Errorf("got %v", err)
	}
}
