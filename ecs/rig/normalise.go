package rig

import (
	"errors"
	"fmt"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// ErrLength is in the error for an animal that would be too short or too long.
var ErrLength = errors.New("give its length")

// normalise returns the model in the figure's frame, evened out, with its pelvis at the origin and the given length.
func (f *figure) normalise(model *asset.Model, rig *asset.Rig, parents []int, length float64) (*asset.Model, error) {
	have := f.whole.bounds.Size().Y
	if length == 0 {
		length = have
	}
	if !(length >= MinLength && length <= MaxLength && have > 0) {
		return nil, fmt.Errorf("it would be %.4g m long, and must be from %v to %v m (%w)", length, MinLength, MaxLength, ErrLength)
	}
	scale := length / have
	frame := geom.Transform{Position: flat(f.at[rig.Pelvis]).Scale(-scale), Rotation: geom.IdentityQuat(), Scale: scale}.Mul(f.frame)
	shifts := f.evenOut(rig, parents)
	for j := range shifts {
		shifts[j] = shifts[j].Scale(scale)
	}

	fitted := &asset.Model{Name: model.Name}
	for j, joint := range model.Joints {
		bind := frame.Mul(joint.Bind)
		fitted.Joints = append(fitted.Joints,
			asset.Joint{Name: joint.Name, Parent: parents[j], Bind: geom.Pose(bind.Position.Add(shifts[j]), bind.Rotation.Normalize())})
	}
	for _, detail := range model.Details {
		detail.Mesh = moved(detail.Mesh, frame, shifts)
		fitted.Details = append(fitted.Details, detail)
	}
	if model.Shadow != nil {
		fitted.Shadow = moved(model.Shadow, frame, shifts)
	}
	for i, leg := range rig.Legs {
		if drop := fitted.Joints[leg.Hip].Bind.Position.Z - fitted.Joints[leg.Foot].Bind.Position.Z; drop < 0.01*length {
			return nil, fmt.Errorf("the foot of leg %d, %s, is not below its hip", i+1, label(model.Joints, leg.Foot))
		}
	}
	return fitted, nil
}

// evenOut returns the shift of each joint that puts the backbone on the midline and the hips level.
// Many models are stored in the middle of a stride, and would walk with a permanent twist.
func (f *figure) evenOut(rig *asset.Rig, parents []int) []geom.Vec3 {
	shifts, set := make([]geom.Vec3, len(f.at)), make([]bool, len(f.at))
	for _, j := range slices.Concat([]int{rig.Pelvis, rig.Head}, rig.Spine, rig.Neck, rig.Tail) {
		shifts[j], set[j] = geom.Vec3{X: -f.at[j].X}, true
	}
	for i, leg := range rig.Legs {
		twin := rig.Legs[i^1]
		shifts[leg.Hip], set[leg.Hip] = f.at[twin.Hip].MirrorX().Sub(f.at[leg.Hip]).Scale(0.5), true
		set[leg.Foot] = true // it stays on the ground
		if girdle := f.parents[leg.Hip]; girdle != none && !set[girdle] && f.below[girdle].side() != 0 {
			shifts[girdle], set[girdle] = shifts[leg.Hip], true
		}
	}
	for _, j := range rig.Order[1:] {
		if !set[j] && !f.under(rig.Head, j) {
			shifts[j] = shifts[parents[j]]
		}
	}
	return shifts
}

// moved returns a mesh taken through frame, with each vertex then following the shifts of its joints.
func moved(mesh *asset.Mesh, frame geom.Transform, shifts []geom.Vec3) *asset.Mesh {
	out := *mesh
	out.Positions, out.Normals = slices.Clone(mesh.Positions), slices.Clone(mesh.Normals)
	for i, p := range mesh.Positions {
		at := frame.Apply(p.F64())
		if len(mesh.Bindings) > 0 {
			for k, weight := range mesh.Bindings[i].Weights {
				if weight != 0 {
					at = at.AddScaled(shifts[mesh.Bindings[i].Joints[k]], float64(weight))
				}
			}
		}
		out.Positions[i] = at.F32()
	}
	for i, n := range mesh.Normals {
		out.Normals[i] = frame.Rotation.Rotate(n.F64()).F32()
	}
	return &out
}
