// Package ik holds the inverse kinematics that arms and legs share. It knows nothing of skeletons:
// points go in and points come out, all in whatever one space the caller likes.
package ik

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// TwoBone bends a limb of two bones, upper and lower long, so that it runs from root to target with its
// middle joint on the side that pole points to. Where the target is too far or too near, end is the
// closest that the limb comes and reached is false. The bones keep their lengths in every case.
func TwoBone(root, target, pole geom.Vec3, upper, lower float64) (middle, end geom.Vec3, reached bool) {
	offset := target.Sub(root)
	wanted := offset.Len()
	along := offset.Normalize()
	if along == (geom.Vec3{}) {
		along = geom.Vec3{Z: -1}
	}
	span := geom.Clamp(wanted, math.Abs(upper-lower), upper+lower)
	side := pole.AddScaled(along, -pole.Dot(along)).Normalize()
	if side == (geom.Vec3{}) {
		side = along.Perpendicular()
	}
	ahead := 0.0 // of the middle joint, along the line from root to end
	if span > 0 {
		ahead = (upper*upper - lower*lower + span*span) / (2 * span)
	}
	aside := math.Sqrt(max(0, upper*upper-ahead*ahead))
	return root.AddScaled(along, ahead).AddScaled(side, aside), root.AddScaled(along, span), span == wanted
}

// Aim returns the rotation that takes a bone from one direction to another, and brings its hinge
// axis as near to the new one as that allows. Unlike the shortest rotation, it never twists a limb.
func Aim(fromBone, fromHinge, toBone, toHinge geom.Vec3) geom.Quat {
	return geom.LookAlong(toBone, toHinge).Mul(geom.LookAlong(fromBone, fromHinge).Inverse())
}
