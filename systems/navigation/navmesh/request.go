package navmesh

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// Purpose is what a search looks for.
type Purpose uint8

// The purposes.
const (
	// ToGoal finds a way to the goal.
	ToGoal Purpose = iota
	// ToShore finds the nearest way out of deep water, no further off than the goal's Within.
	ToShore
	// ToCover finds the nearest place, no further off than the goal's Within, that cannot be seen from the goal's point.
	ToCover
)

// Request asks for a path.
type Request struct {
	Purpose Purpose `cbor:"Purpose"`
	Body    Body    `cbor:"Body"`
	// From is where the feet are.
	From  geom.Vec3 `cbor:"From"`
	Goal  Goal      `cbor:"Goal"`
	Avoid []Zone    `cbor:"Avoid"`
	// Horizon, if above zero, ends the path once it is that many metres nearer to the goal.
	Horizon float64 `cbor:"Horizon"`
}

// Move is how a body gets to a corner from the one before.
type Move uint8

// The moves.
const (
	Walk Move = iota
	// Wade is a walk out of deep water.
	Wade
	Leap
	// Drop is a walk off a ledge.
	Drop
)

// String returns the move's name, such as "leap".
func (m Move) String() string { return [...]string{"walk", "wade", "leap", "drop"}[m%(Drop+1)] }

// Corner is a point of the floor at which a path turns, or ends.
type Corner struct {
	At   geom.Vec3 `cbor:"At"`
	Move Move      `cbor:"Move"`
	// Room is how far the body could stray from it, in metres, as far as the mesh knows.
	Room float64 `cbor:"Room"`
	// Cramped is set if a body that swung wide there would put its head into a wall or over a drop.
	Cramped bool `cbor:"Cramped"`
}

// Path is a way towards a goal.
type Path struct {
	// Corners are the points to pass through, in order. There are none if the body can get nowhere.
	Corners []Corner `cbor:"Corners"`
	// Partial says that they end short of the goal. If it is Unreachable, they end as near as can be.
	Partial     bool `cbor:"Partial"`
	Unreachable bool `cbor:"Unreachable"`
}

// End returns where the path ends, for a body that starts at a point.
func (p *Path) End(start geom.Vec3) geom.Vec3 {
	if len(p.Corners) == 0 {
		return start
	}
	return p.Corners[len(p.Corners)-1].At
}

func (r *Request) valid() bool {
	return r.Body.valid() && r.From.Len() < farthest && r.Goal.At.Len() < farthest && r.Goal.Within >= 0
}

// Goal is where a path is to end.
type Goal struct {
	// At is a point of the floor, or of any floor over or under it if AnyFloor is set.
	At       geom.Vec3 `cbor:"At"`
	AnyFloor bool      `cbor:"AnyFloor"`
	// Within is how near is near enough, in level metres.
	Within float64 `cbor:"Within"`
}

// Level reports whether feet at a point are on the goal's floor, to within a height. Two places on one hillside are.
func (g *Goal) Level(terrain *asset.Terrain, feet geom.Vec3, tolerance float64) bool {
	return g.offLevel(terrain, feet) <= tolerance
}

// offLevel returns how far feet at a point are above or below the goal's floor, beyond what the hillside explains.
func (g *Goal) offLevel(terrain *asset.Terrain, feet geom.Vec3) float64 {
	if g.AnyFloor {
		return 0
	}
	here, over := terrain.Height(feet.XY())
	there, overToo := terrain.Height(g.At.XY())
	off := math.Abs(feet.Z - g.At.Z)
	if !over || !overToo {
		return off
	}
	steepest := feet.XY().Dist(g.At.XY()) // one in one
	return min(off, math.Abs(feet.Z-g.At.Z-geom.Clamp(here-there, -steepest, steepest)))
}

// Zone is a place that a path keeps out of: an upright cylinder. A path that starts in one goes no deeper.
type Zone struct {
	Centre geom.Vec3 `cbor:"Centre"`
	Radius float64   `cbor:"Radius"`
	// Height, if above zero, is how far it reaches above and below its centre.
	Height float64 `cbor:"Height"`
}

// avoids reports whether a straight way keeps out of some zones.
func avoids(zones []Zone, from, to geom.Vec3) bool {
	const slack = 1e-3 // metres
	for _, z := range zones {
		way, offset := to.Sub(from).XY(), z.Centre.Sub(from).XY()
		nearest := from.Lerp(to, geom.Clamp(offset.Dot(way)/max(way.Dot(way), slack*slack), 0, 1))
		if nearest.XY().Dist(z.Centre.XY()) < min(z.Radius, offset.Len())-slack && (z.Height <= 0 || math.Abs(nearest.Z-z.Centre.Z) < z.Height) {
			return false
		}
	}
	return true
}
