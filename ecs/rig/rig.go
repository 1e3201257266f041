// Package rig finds the anatomy of a skinned animal from the shape of its bind pose, so that any
// such model can be walked by inverse kinematics. Joints need no names and may come in any order;
// the model may be in any units, with any axis up.
package rig

import (
	"errors"
	"fmt"
	"math"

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

// Defaults for what a build leaves out.
const (
	// walkPace and runPace are speeds over the square root of gravity times hip height. Animals
	// of any size break into a run at about 0.7 of that.
	walkPace, runPace = 0.42, 2.2
	// heavyMass is the mass, in kilograms, at which the default run is half that of a light animal.
	heavyMass = 5000.0
	// turnPace is the fastest turn, in radians, in the time that a leg takes to swing one radian.
	turnPace = 0.75
	// density is kilograms in each cubic metre of hit box, about half of which is air.
	density = 420.0
	gravity = 10.0
	// leapHeight and leapLength are those of an animal of up to agileMass, in hip heights. From groundedMass it has none. Both masses are in kilograms.
	leapHeight, leapLength  = 1.9, 5.5
	agileMass, groundedMass = 100.0, 1500.0
	// liftShare is the share of its own mass that an animal lifts.
	liftShare = 1.0 / 6
	// defaultGape is in radians.
	defaultGape = 0.65
)

// Fit rigs a model. It returns a copy that is in metres, with Z up, +Y forward and the pelvis at the
// origin, and the build with its Rig set and its zero numbers filled in. The copy has no clips, since
// they would not fit its joints. The error says what was not found, and which override would supply it.
//
// A display stand is taken away, and levels of detail are added. A model with no skeleton, or with one that cannot be
// made to walk, gets one from its shape. After any of these the build's Source is the model as it then was.
func Fit(model *asset.Model, build asset.Build) (*asset.Model, asset.Build, error) {
	build, err := fitBest(model, build)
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

func complete(build *asset.Build, model *asset.Model) {
	fill := func(v *float64, with float64) {
		if *v == 0 {
			*v = with
		}
	}
	volume := 0.0
	for _, part := range build.Rig.Boxes {
		volume += 8 * part.Box.Half.X * part.Box.Half.Y * part.Box.Half.Z
	}
	completeMedium(build, model, volume)
	pace := math.Sqrt(gravity * build.Rig.HipHeight)
	fill(&build.Length, model.Bounds().Size().Y)
	fill(&build.Mass, density*volume)
	fill(&build.RunSpeed, max(build.WalkSpeed, pace*max(2*walkPace, runPace/(1+build.Mass/heavyMass))))
	fill(&build.WalkSpeed, min(build.RunSpeed, pace*walkPace))
	spring := build.Rig.HipHeight * geom.Smoothstep(math.Log(groundedMass), math.Log(agileMass), math.Log(build.Mass))
	fill(&build.LeapHeight, leapHeight*spring)
	fill(&build.LeapLength, leapLength*spring)
	fill(&build.LiftMass, liftShare*build.Mass)
	fill(&build.TurnRate, turnPace*gravity/pace*2/float64(len(build.Rig.Legs)))
}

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
