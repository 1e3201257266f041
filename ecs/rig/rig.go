// Package rig finds the anatomy of a skinned animal from the shape of its bind pose, so that any
// such model can be walked by inverse kinematics. Joints need no names and may come in any order;
// the model may be in any units, with any axis up.
package rig

import (
	"errors"
	"fmt"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// Limits on what is rigged.
const (
	// MaxJoints is the most joints that a model may have.
	MaxJoints = 1024
	// MinLength is the least length of an animal, in metres.
	MinLength = 0.05
	// MaxLength is the greatest.
	MaxLength = 500.0
)

// Fit rigs a model. It returns a copy that is in metres, with Z up, +Y forward and the pelvis at the
// origin, and the build with its Rig set and its zero numbers filled in. The copy has no clips, since
// they would not fit its joints. The error says what was not found, and which override would supply it.
//
// A display stand is taken away, and levels of detail are added. A model with no skeleton, or with one that cannot be
// made to walk, gets one from its shape. After any of these the build's Source is the model as it then was.
// A biped whose soles show it to be pitched in its file is stood on them, unless the build says which way is up.
func Fit(model *asset.Model, build asset.Build) (*asset.Model, asset.Build, error) {
	build, err := fitUpright(model, build)
	if err != nil {
		return nil, asset.Build{}, fmt.Errorf("cannot rig %s: %w", model.Name, err)
	}
	return build.Rig.Model, build, nil
}

func fit(model *asset.Model, build *asset.Build) (*asset.Model, error) {
	if err := errors.Join(checkModel(model), checkBuild(build)); err != nil {
		return nil, err
	}
	chosen, err := resolve(model.Joints, build.Overrides)
	if err != nil {
		return nil, err
	}
	f, rig, parents, err := dissect(model, chosen, build.Moves)
	if err != nil {
		return nil, err
	}
	if posed := f.repose(model, rig, parents); posed != nil {
		// Its parts are found again, since a head is easier to make out when it is level.
		model, chosen.up, chosen.forward, chosen.centred = posed, geom.Vec3{Z: 1}, geom.Vec3{Y: 1}, true
		if f, rig, parents, err = dissect(model, chosen, build.Moves); err != nil {
			return nil, err
		}
	}
	fitted, err := f.normalise(model, rig, parents, build.Length)
	if err != nil {
		return nil, err
	}
	if err := findWings(fitted, rig, build); err != nil {
		return nil, err
	}
	measure(fitted, rig, build.Overrides)
	rig.Model, build.Rig = fitted, rig
	complete(build, fitted)
	return fitted, nil
}

// dissect finds the anatomy. A swimmer's limbs are never legs, and a flier may do without any.
func dissect(model *asset.Model, chosen choices, moves asset.Medium) (*figure, *asset.Rig, []int, error) {
	if moves == asset.Swims {
		return lengthwise(model, chosen)
	}
	f, legs, err := stand(model, chosen)
	if moves == asset.Flies && len(chosen.legs)+chosen.legCount == 0 && (err != nil || f.sticksOut(legs[0][1])) {
		return lengthwise(model, chosen)
	}
	if err != nil {
		return nil, nil, nil, err
	}
	rig, parents, err := f.anatomy(legs, chosen)
	return f, rig, parents, err
}
