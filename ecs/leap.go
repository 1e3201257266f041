package ecs

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// LeapLanding returns where a creature's feet must come down for a leap to a target. In a pounce that is
// short of the target and below it, so that the jaws arrive there. The creature must have a rig.
func LeapLanding(w *World, id ID, target geom.Vec3, pounce bool) geom.Vec3 {
	const jaws = 0.95 // share of the snout's reach by which a pounce stops short
	if !pounce {
		return target
	}
	at, rig, feet := Transforms.Get(w, id), Builds.Get(w, id).Rig, Walkers.Get(w, id).Feet
	way := target.XY().Sub(at.Position.XY())
	short := min(way.Len(), jaws*rig.Snout.Y*at.Scale)
	height := geom.Clamp(feet, target.Z-(rig.HipHeight+max(0, rig.Snout.Z))*at.Scale, target.Z)
	return target.XY().Sub(way.Normalize().Scale(short)).At(height)
}

// LeapTakes returns the share of a creature's longest leap that one from where it stands to a target would take.
func LeapTakes(w *World, id ID, target geom.Vec3, pounce bool) float64 {
	at, build, walker := Transforms.Get(w, id), Builds.Get(w, id), Walkers.Get(w, id)
	if build == nil || build.Rig == nil || walker == nil {
		return math.Inf(1)
	}
	landing := LeapLanding(w, id, target, pounce)
	return build.LeapTakes(landing.XY().Dist(at.Position.XY()), landing.Z-walker.Feet, at.Scale)
}
