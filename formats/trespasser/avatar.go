package trespasser

import (
	"errors"
	"fmt"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/trespasser/grf"
)

// The player's joints that move, as the game numbers them.
const (
	shoulderJoint, elbowJoint, wristJoint, knuckleJoint = 10, 11, 12, 13
	playerJoints                                        = 20
)

// palmReach is how far the palm lies beyond the wrist, in metres.
const palmReach = 0.09

// playerBody returns the player's chest and arm, in metres, with a model for each shape of the hand.
func (im *importer) playerBody(player *placed) (*asset.PlayerBody, error) {
	owner := player.meshOwner
	still := im.model(owner)
	if still == nil || len(still.Details) == 0 {
		return nil, errors.New("it has no mesh")
	}
	source := im.source(still.Details[0].Mesh)
	toMetres := geom.Transform{Rotation: geom.IdentityQuat(), Scale: owner.placed.Scale}.Mul(source.frame)
	joints, bindings, err := im.playerSkeleton(owner, toMetres)
	if err != nil {
		return nil, err
	}
	shaped := func(points []geom.Vec3, scale float64) *asset.Model {
		m := *source.Mesh
		m.Positions, m.Normals, m.Bindings = nil, slices.Clone(m.Normals), nil
		for _, point := range source.points {
			m.Positions, m.Bindings = append(m.Positions, toMetres.Apply(points[point].Scale(scale)).F32()), append(m.Bindings, bindings[point])
		}
		(&mesh{Mesh: &m, owner: owner, points: source.points}).smooth()
		return &asset.Model{Name: owner.name, Details: []asset.Detail{{Mesh: &m}}, Joints: joints}
	}
	for _, part := range source.Parts {
		part.Surface.Soft = true
	}
	own := owner.stored.Mesh.Points
	body := &asset.PlayerBody{
		Model: shaped(own, 1), Eye: geom.V3(0, 0.13, 0.6),
		Palm: geom.At(joints[len(joints)-1].Bind.Position.Add(geom.V3(0, palmReach, 0))),
	}
	body.Shapes = []asset.HandShape{{Name: shapeName(0), Model: body.Model}}
	for i, name := range grf.List[string](player.props, "A") {
		if pose := im.lookUp(player, name); pose != nil && len(pose.stored.Mesh.Points) == len(own) {
			model := shaped(pose.stored.Mesh.Points, pose.placed.Scale/owner.placed.Scale)
			body.Shapes = append(body.Shapes, asset.HandShape{Name: shapeName(i + 1), Model: model})
		}
	}
	return body, nil
}

// playerSkeleton returns the pelvis, shoulder, elbow and wrist, and the binding of each stored point to them.
// The rest of the game's joints never move apart from these.
func (im *importer) playerSkeleton(owner *placed, toMetres geom.Transform) ([]asset.Joint, []asset.Binding, error) {
	if count := owner.props.Int("NumJoints", 0); count != playerJoints {
		return nil, nil, fmt.Errorf("it has %d joints, and not %d", count, playerJoints)
	}
	ours := func(joint uint16) uint16 {
		if joint < shoulderJoint || joint > knuckleJoint {
			return 0
		}
		return 1 + min(joint, wristJoint) - shoulderJoint
	}
	joints := []asset.Joint{{Name: "pelvis", Parent: asset.NoJoint, Bind: geom.Identity()}}
	bindings := slices.Repeat([]asset.Binding{between(0, 0, 1)}, len(owner.stored.Mesh.Points))
	for j := range playerJoints + geom.Clamp(owner.props.Int("NumDoubleJoints", 0), 0, playerJoints) {
		marker := im.named[jointName(owner, j)]
		if marker == nil {
			return nil, nil, fmt.Errorf("its joint %q does not exist", jointName(owner, j))
		}
		if name, moves := map[int]string{shoulderJoint: "shoulder", elbowJoint: "elbow", wristJoint: "wrist"}[j]; moves {
			joints = append(joints, asset.Joint{Name: name, Parent: len(joints) - 1, Bind: geom.At(toMetres.Apply(owner.local(marker).Position))})
		}
		binding := between(j, j, 1)
		if j >= playerJoints {
			binding = doubleJoint(marker.props)
		}
		binding.Joints[0], binding.Joints[1] = ours(binding.Joints[0]), ours(binding.Joints[1])
		for _, point := range grf.List[int](marker.props, "A") {
			if point < 0 || point >= len(bindings) {
				return nil, nil, fmt.Errorf("its joint %q moves point %d of %d", marker.name, point, len(bindings))
			}
			bindings[point] = binding
		}
	}
	return joints, bindings, nil
}
