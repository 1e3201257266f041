// Package autorig gives the bare mesh of a standing animal a skeleton and smooth weights, from its shape alone.
//
// It fills the mesh with voxels, and traces the curve skeleton of that solid. The way up is the one in which pairs of
// its branches best carry the body. Joints are then set along the backbone and the legs, and each vertex is bound by
// its geodesic distance from the bones, after Dionne and de Lasa (2013). Nothing in it is random.
package autorig

import (
	"errors"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// Rig returns a copy of a model, in the same space, with a skeleton of its own making in place of any other.
// Of the hints it heeds Up, Forward, LegCount and a Jaw of "none". It returns them with every joint's role filled in.
// The error says why the shape is not taken for an animal.
func Rig(model *asset.Model, hints asset.RigOverrides) (*asset.Model, asset.RigOverrides, error) {
	if len(model.Details) == 0 {
		return nil, hints, errors.New("it has no mesh")
	}
	solid, err := newSolid(model.Details[0].Mesh, bodyVoxels)
	if err != nil {
		return nil, hints, err
	}
	b, err := stand(solid, trace(solid), hints)
	if err != nil {
		return nil, hints, err
	}
	s, err := b.skeleton(model.Details[0].Mesh, hints.Jaw != "none")
	if err == nil {
		err = b.checkFlesh(s)
	}
	if err != nil {
		return nil, hints, err
	}
	skin := newSkin(b, s)
	toModel := b.frame.Mul(solid.fromModel).Inverse()
	rigged := *model
	rigged.Joints, rigged.Clips, rigged.Details = s.placed(toModel), nil, slices.Clone(model.Details)
	for i, detail := range model.Details {
		rigged.Details[i].Mesh = skin.bind(detail.Mesh)
	}
	if model.Shadow != nil {
		rigged.Shadow = skin.bind(model.Shadow)
	}
	hints.Up, hints.Forward = toModel.Rotation.Rotate(geom.Vec3{Z: 1}), toModel.Rotation.Forward()
	s.name(&hints)
	return &rigged, hints, nil
}
