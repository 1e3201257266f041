package ecs

import (
	"github.com/cycad-engine/cycad/ecs/geom"
)

// Route is how a creature is getting to the goal of its [Intent].
type Route struct {
	// Goal is what the route was planned for, and PlannedAt the tick of that, or 0 if there is no route.
	Goal      geom.Vec2 `cbor:"Goal"`
	PlannedAt int64     `cbor:"PlannedAt"`
	// Corners are the turns still to be made on the way.
	Corners []geom.Vec3 `cbor:"Corners"`
	// Partial is set if the corners lead only part of the way.
	Partial bool `cbor:"Partial"`
	// Unreachable is set if there is no way. The creature goes as near as it can, and its goal is then cleared.
	Unreachable bool `cbor:"Unreachable"`
}

// Serves reports whether the route will do for a creature at a place to get to a goal.
func (r *Route) Serves(from, goal geom.Vec2) bool {
	const minDrift, driftShare = 1.5, 0.15 // metres, and a share of the distance left
	return r.PlannedAt != 0 && r.Goal.Dist(goal) <= max(minDrift, driftShare*from.Dist(goal))
}
