package navigation

import (
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/navigation/navmesh"
)

// CoverFrom returns the request for the nearest place, within a distance of a body's feet, that is hidden from an eye.
// The way there passes the eye at no less than half its present distance, and keeps out of some zones.
func CoverFrom(body navmesh.Body, feet, eye geom.Vec3, within float64, avoid []navmesh.Zone) navmesh.Request {
	berth := navmesh.Zone{Centre: eye, Radius: feet.XY().Dist(eye.XY()) / 2}
	return navmesh.Request{
		Purpose: navmesh.ToCover, Body: body, From: feet, Goal: navmesh.Goal{At: eye, Within: within},
		Avoid: append(slices.Clip(avoid), berth),
	}
}

// EyeOf returns the point from which an entity sees. For none, or one that has no eyes, that is a given point
// or, if that is on the ground, the eye of a person who stands there.
func EyeOf(w *ecs.World, id ecs.ID, point geom.Vec3, onGround bool) geom.Vec3 {
	const eyeHeight = 1.6 // metres
	if view := ecs.Views.Get(w, id); view != nil {
		return view.Eye
	}
	if activity := ecs.Activities.Get(w, id); activity != nil {
		return point.XY().At(max(point.Z, activity.Snout.Z))
	}
	if onGround {
		point.Z += eyeHeight
	}
	return point
}
