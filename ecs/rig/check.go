package rig

import (
	"errors"
	"fmt"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

func checkBuild(b *asset.Build) error {
	for _, v := range []float64{b.Length, b.Mass, b.WalkSpeed, b.RunSpeed, b.FlySpeed, b.TurnRate, b.Overrides.Gape} {
		if !geom.Finite(v) || v < 0 {
			return errors.New("its length, mass, speeds, turn rate and gape must be finite and not negative")
		}
	}
	return nil
}

func checkModel(m *asset.Model) error {
	switch {
	case len(m.Joints) == 0:
		return errors.New("it has no skeleton")
	case len(m.Joints) > MaxJoints:
		return fmt.Errorf("it has %d joints, and the limit is %d", len(m.Joints), MaxJoints)
	case len(m.Details) == 0 || len(m.Details[0].Mesh.Bindings) == 0:
		return errors.New("it has no mesh that is bound to its skeleton")
	}
	for i, joint := range m.Joints {
		if !joint.Bind.Finite() || joint.Bind.Scale == 0 {
			return fmt.Errorf("joint %s has no finite place", label(m.Joints, i))
		}
		for j, steps := i, 0; j != asset.NoJoint; j, steps = m.Joints[j].Parent, steps+1 {
			if j < 0 || j >= len(m.Joints) || steps > len(m.Joints) {
				return fmt.Errorf("the parents of joint %s do not lead to a root", label(m.Joints, i))
			}
		}
	}
	for _, detail := range m.Details {
		if err := checkMesh(detail.Mesh, len(m.Joints)); err != nil {
			return err
		}
	}
	if m.Shadow != nil {
		return checkMesh(m.Shadow, len(m.Joints))
	}
	return nil
}

func checkMesh(mesh *asset.Mesh, joints int) error {
	if len(mesh.Bindings) != 0 && len(mesh.Bindings) != len(mesh.Positions) {
		return fmt.Errorf("a mesh has %d vertices and %d bindings", len(mesh.Positions), len(mesh.Bindings))
	}
	for i, binding := range mesh.Bindings {
		if !mesh.Positions[i].F64().Finite() {
			return fmt.Errorf("vertex %d has no finite place", i)
		}
		for k, joint := range binding.Joints {
			if binding.Weights[k] != 0 && int(joint) >= joints {
				return fmt.Errorf("vertex %d is bound to joint %d of %d", i, joint, joints)
			}
		}
	}
	return nil
}

func checkPlaces(model *asset.Model) error {
	for _, detail := range model.Details {
		if i := slices.IndexFunc(detail.Mesh.Positions, func(p geom.Vec3f) bool { return !p.F64().Finite() }); i >= 0 {
			return fmt.Errorf("vertex %d has no finite place", i)
		}
	}
	return nil
}
