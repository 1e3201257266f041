package navigation

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/navigation/navmesh"
)

const (
	// NearEnough is the least distance, in hip heights, at which a goal counts as reached.
	NearEnough = 0.7
	// A point means a floor that is at most floorAbove over it, or floorBelow under it, in metres.
	floorAbove, floorBelow = 0.5, 3.0
)

// GoalAt returns the goal that a point stands for. Its height picks the floor that it is on, or a little above. If it is
// high in the air, deep in the ground or inside something, then it is only a rough height, and any floor will do.
func GoalAt(physics Physics, at geom.Vec3, anyFloor bool, within float64) navmesh.Goal {
	const ankle, speck = 0.3, 0.01 // metres
	goal := navmesh.Goal{At: at, AnyFloor: true, Within: within}
	if anyFloor {
		return goal
	}
	from, filter := at.Add(geom.Vec3{Z: floorAbove}), ecs.Filter{Skip: ecs.WalkerLayer}
	floor, found := physics.Ground(from, floorAbove+floorBelow, filter)
	if found && floor.ID != ecs.None && floor.Point.Z > at.Z+speck && (floor.Layer == ecs.LooseLayer || !broad(physics, floor.Point)) {
		// The point is the middle of a thing, such as a crate or a button, which is not its own floor.
		filter.Ignore[0] = floor.ID
		floor, found = physics.Ground(from, floorAbove+floorBelow, filter)
	}
	if !found || floor.Distance < -floorAbove {
		return goal
	}
	var inside [4]ecs.Solid
	if len(physics.OverlapSphere(inside[:0], floor.Point.Add(geom.Vec3{Z: ankle}), speck, ecs.Filter{Skip: ecs.WalkerLayer})) == 0 {
		goal.At.Z, goal.AnyFloor = floor.Point.Z, false
	}
	return goal
}

// broad reports whether a floor goes on for some way round a point of it, on more sides than not.
func broad(physics Physics, at geom.Vec3) bool {
	const reach = 0.4 // metres
	sides := 0
	for _, way := range [...]geom.Vec3{{X: reach}, {Y: reach}, {X: -reach}, {Y: -reach}} {
		if _, found := physics.Ground(at.Add(way).Add(geom.Vec3{Z: reach}), 2*reach, ecs.Filter{Skip: ecs.WalkerLayer}); found {
			sides++
		}
	}
	return sides > 2
}

// OnGoalsFloor reports whether a walker that is near its intent's goal is on the same floor, to within a hip height.
func OnGoalsFloor(w *ecs.World, physics Physics, id ecs.ID) bool {
	intent, walker := ecs.Intents.Get(w, id), ecs.Walkers.Get(w, id)
	tolerance := max(walker.Step, walker.Hip)
	if intent.AnyFloor || math.Abs(intent.Goal.At.Z-walker.Feet) <= min(tolerance, floorAbove) {
		return true
	}
	goal := GoalAt(physics, intent.Goal.At, false, 0)
	return goal.Level(w.Level.Terrain, ecs.Transforms.Get(w, id).Position.XY().At(walker.Feet), tolerance)
}

// within returns how near to its goal the creature is to go, in metres.
func (a *agent) within() float64 {
	if least := NearEnough * a.walker.Hip; !(a.intent.Within > least) {
		return least
	}
	return min(a.intent.Within, farthest)
}

func (n *Navigator) arrived(a *agent) bool {
	return a.here.Dist(a.intent.Goal.At.XY()) <= a.within() && a.walker.Grounded && OnGoalsFloor(n.world, n.physics, a.id)
}
