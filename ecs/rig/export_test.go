package rig

import "github.com/cycad-engine/cycad/ecs/asset"

// FitBySkeleton is [Fit] without the slow step of falling back on the shape.
func FitBySkeleton(model *asset.Model, build asset.Build) (*asset.Model, asset.Build, error) {
	a := bySkeleton(model, build)
	if a.err != nil {
		return nil, build, a.err
	}
	return a.build.Rig.Model, a.build, nil
}
