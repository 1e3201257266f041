package rig

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/remesh"
	"github.com/cycad-engine/cycad/ecs/rig/autorig"
)

// attempt is one way of rigging a model, and how it came out.
type attempt struct {
	build asset.Build
	// torn is the share of the skin that tears when it is posed.
	torn float64
	err  error
}

// try rigs a model with the joints and parents that it has, and poses the result to check it.
func try(model *asset.Model, build asset.Build) attempt {
	fitted, err := fit(model, &build)
	if err != nil {
		return attempt{err: err}
	}
	p := newPoseCheck(fitted, &build)
	return attempt{build, p.torn(), p.footing()}
}

// fitBest rigs a model by its own skeleton if that can be made to work, and otherwise by its shape.
func fitBest(model *asset.Model, build asset.Build) (asset.Build, error) {
	usable := len(model.Joints) > 0 && len(model.Joints) <= MaxJoints && len(model.Details) > 0 && len(model.Details[0].Mesh.Bindings) > 0
	if err := cmp.Or(checkBuild(&build), checkPlaces(model)); err != nil {
		return build, err
	}
	source, best := remesh.WithoutStand(model), attempt{}
	if usable {
		if err := checkModel(source); err != nil {
			return build, err
		}
		source = remesh.WithHerdDetails(source)
		best = bySkeleton(source, build)
	}
	if !usable || best.err != nil && mayReplaceSkeleton(build, best.err) {
		why := cmp.Or(best.err, checkModel(model))
		source, best = byShape(source, build)
		if best.err != nil && !errors.Is(best.err, ErrLength) {
			return build, fmt.Errorf("%w; and %w", why, best.err)
		}
	}
	if source != model && best.err == nil {
		best.build.Source = source
	}
	return best.build, best.err
}

// bySkeleton tries a model's joints with the parents that they have, and then with those that their skin suggests.
func bySkeleton(model *asset.Model, build asset.Build) attempt {
	const maxTorn = 0.002
	first := try(model, build)
	if first.err == nil && first.torn < maxTorn {
		return first
	}
	if second := try(rewired(model), build); second.err == nil && (first.err != nil || second.torn < first.torn/2) {
		return second
	}
	return first
}

// mayReplaceSkeleton reports whether a skeleton that failed may give way to one made from the shape: the animal is to
// walk, and nobody has said which of the old joints is which.
func mayReplaceSkeleton(build asset.Build, failure error) bool {
	o := build.Overrides
	named := o.Pelvis+o.Head+o.TailTip != "" || o.Jaw != "" && o.Jaw != "none" || len(o.Legs)+len(o.Wings) > 0
	return !named && build.Moves == asset.Walks && !errors.Is(failure, ErrLength)
}

// byShape makes a skeleton, and returns the model with it. Any joints that the build names are of that skeleton.
func byShape(model *asset.Model, build asset.Build) (*asset.Model, attempt) {
	given := build.Overrides
	if _, err := resolve(nil, asset.RigOverrides{Up: given.Up, Forward: given.Forward, LegCount: given.LegCount}); err != nil {
		return nil, attempt{err: err}
	}
	rigged, o, err := autorig.Rig(model, given)
	if err != nil {
		return nil, attempt{err: err}
	}
	o.Pelvis, o.Head = cmp.Or(given.Pelvis, o.Pelvis), cmp.Or(given.Head, o.Head)
	o.Jaw, o.TailTip = cmp.Or(given.Jaw, o.Jaw), cmp.Or(given.TailTip, o.TailTip)
	if len(given.Legs) > 0 {
		o.Legs = given.Legs
	}
	rigged, build.Overrides = remesh.WithHerdDetails(rigged), o
	return rigged, try(rigged, build)
}

// MadeSkeleton reports whether [Fit] made the skeleton of a build that it was given with no overrides.
func MadeSkeleton(build asset.Build) bool {
	return build.Source != nil && len(build.Overrides.Legs) > 0
}
