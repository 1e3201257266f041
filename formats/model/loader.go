package model

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// Loader reads a model of a program's own format, Z up. It may read other files beside it. A mesh without normals
// is given smooth ones. Several goroutines may call it at once.
type Loader func(fsys fs.FS, name string) (*asset.Model, error)

// load runs the loader, and refuses a model that would crash the renderer.
func (l Loader) load(fsys fs.FS, name string) (*asset.Model, error) {
	model, err := l(fsys, name)
	if err == nil {
		err = complete(model)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return model, nil
}

func complete(model *asset.Model) error {
	if model == nil || len(model.Details) == 0 {
		return errors.New("its loader gave no mesh")
	}
	for _, detail := range model.Details {
		if err := checkMesh(detail.Mesh, len(model.Joints)); err != nil {
			return err
		}
		if len(detail.Mesh.Normals) == 0 {
			detail.Mesh.SmoothNormals()
		}
	}
	if model.Shadow != nil {
		return checkMesh(model.Shadow, len(model.Joints))
	}
	return nil
}

func checkMesh(mesh *asset.Mesh, joints int) error {
	if mesh == nil || mesh.TriangleCount() == 0 {
		return errors.New("a mesh has no triangles")
	}
	vertices := len(mesh.Positions)
	for _, count := range []int{len(mesh.Normals), len(mesh.UVs), len(mesh.Colours), len(mesh.Bindings)} {
		if count != 0 && count != vertices {
			return fmt.Errorf("a mesh of %d vertices has a list of %d values for them", vertices, count)
		}
	}
	if i := slices.IndexFunc(mesh.Positions, func(p geom.Vec3f) bool { return !geom.Finite(p.F64().Len()) }); i >= 0 {
		return fmt.Errorf("vertex %d is not finite", i)
	}
	for i, binding := range mesh.Bindings {
		if joint := slices.Max(binding.Joints[:]); int(joint) >= joints {
			return fmt.Errorf("vertex %d is bound to joint %d, and there are %d", i, joint, joints)
		}
	}
	for _, part := range mesh.Parts {
		if part.Surface == nil {
			return errors.New("a part of a mesh has no surface")
		}
		for _, triangle := range part.Triangles {
			if last := slices.Max(triangle[:]); int64(last) >= int64(vertices) {
				return fmt.Errorf("a triangle uses vertex %d, and there are %d, counted from 0", last, vertices)
			}
		}
	}
	return nil
}
