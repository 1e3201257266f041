package rig

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// A biped that is tilted in its file has the skeleton of one that leans, but its soles are not level.
// Those of the animals that this was measured on are all within 0.1 radians of level.
const (
	// minTilt and maxTilt, in radians, bound the pitch of the soles that is taken for a tilt. tiltStep is that between trials.
	minTilt, maxTilt, tiltStep = 0.2, 0.8, 0.04
	// minSoleGain is how many times more of the feet must lie on the tilted floor than on a level one.
	minSoleGain = 3.0
	// usualLean is how far ahead of its feet a biped carries the middle of its skin, in radians from upright,
	// and maxImbalance the most that any differs from that.
	usualLean, maxImbalance = 0.15, 0.35
)

// fitUpright is fitBest, but stands a biped on its soles if its file has it pitched, and nobody has said which way is up.
func fitUpright(model *asset.Model, build asset.Build) (asset.Build, error) {
	stored, err := fitBest(model, build)
	if err != nil || build.Overrides.Up != (geom.Vec3{}) || len(stored.Rig.Legs) != 2 {
		return stored, err
	}
	up, tilted := soleNormal(stored.Rig)
	if !tilted {
		return stored, nil
	}
	// The pelvis has been turned just as the whole model has.
	source, pelvis := model, stored.Rig.Pelvis
	if stored.Source != nil {
		source = stored.Source
	}
	build.Overrides.Up = source.Joints[pelvis].Bind.Rotation.Mul(stored.Rig.Model.Joints[pelvis].Bind.Rotation.Inverse()).Rotate(up).Normalize()
	// Soles that slope down to the toes may be those of one that is stored on tiptoe, and is better balanced as it is.
	tolerated := maxImbalance
	if up.Y > 0 {
		tolerated = imbalance(stored.Rig)
	}
	if stood, err := fitBest(model, build); err == nil && (len(stood.Rig.Legs) == 4 || imbalance(stood.Rig) < tolerated) {
		return stood, nil
	}
	return stored, nil
}

// soleNormal returns the way up from the floor on which both feet lie flattest, and whether that is plainly not level.
func soleNormal(rig *asset.Rig) (up geom.Vec3, tilted bool) {
	const onFloor = 0.03 // hip heights
	feet, tolerance := feetOf(rig), onFloor*rig.HipHeight
	normalAt := func(pitch float64) geom.Vec3 { return geom.V3(0, math.Sin(pitch), math.Cos(pitch)) }
	var best, most, level float64
	for pitch := -maxTilt; pitch <= maxTilt; pitch += tiltStep {
		area, mean := feet.footprint(normalAt(pitch), tolerance)
		if math.Abs(pitch) < minTilt/2 {
			level = max(level, area)
		}
		if area > most {
			best, most = math.Atan2(mean.Y, mean.Z), area
		}
	}
	return normalAt(best), math.Abs(best) > minTilt && most > minSoleGain*level
}

// feet is the triangles of a left and a right foot.
type feet [2][][3]geom.Vec3

func feetOf(rig *asset.Rig) (found feet) {
	f := newFigure(rig.Model.Joints, skinOf(rig.Model), geom.Identity())
	for side := range found {
		onFoot := f.marked([]int{rig.Legs[side].Foot})
		for _, part := range rig.Model.Details[0].Mesh.Parts {
			for _, t := range part.Triangles {
				if a, b, c := f.patches[t[0]], f.patches[t[1]], f.patches[t[2]]; onFoot[a.joint] {
					found[side] = append(found[side], [3]geom.Vec3{a.at, b.at, c.at})
				}
			}
		}
	}
	return found
}

// footprint stands the feet on a floor with some normal. It returns the area of whichever foot has less lying flat
// within a tolerance of that floor, and the sum of the upward normals of what does, each as long as its area.
func (f feet) footprint(up geom.Vec3, tolerance float64) (area float64, normal geom.Vec3) {
	const flat = 0.99 // a cosine
	floor := math.Inf(1)
	for _, foot := range f {
		for _, t := range foot {
			floor = min(floor, t[0].Dot(up), t[1].Dot(up), t[2].Dot(up))
		}
	}
	var areas [2]float64
	for side, foot := range f {
		for _, t := range foot {
			facing := t[1].Sub(t[0]).Cross(t[2].Sub(t[0])).Scale(0.5)
			along := facing.Dot(up)
			if math.Abs(along) > flat*facing.Len() && max(t[0].Dot(up), t[1].Dot(up), t[2].Dot(up)) < floor+tolerance {
				areas[side], normal = areas[side]+facing.Len(), normal.AddScaled(facing, math.Copysign(1, along))
			}
		}
	}
	return min(areas[0], areas[1]), normal
}

// imbalance returns how far a biped leans from the usual, in radians.
func imbalance(rig *asset.Rig) float64 {
	skin := noFlesh()
	for _, p := range skinOf(rig.Model) {
		skin = skin.plus(p.flesh())
	}
	over := skin.centre().Sub(rig.Legs[0].Sole.Lerp(rig.Legs[1].Sole, 0.5))
	return math.Abs(math.Atan2(over.Y, over.Z) - usualLean)
}
