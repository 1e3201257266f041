package navigation

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/navigation/navmesh"
)

const (
	// minReplanTicks is the least ticks between plans, and retryTicks those before an unreachable goal is tried again.
	minReplanTicks, retryTicks = 20, 5 * ecs.TickRate
	// watchTicks is how often a creature looks for changes on the next watchedLegs of its way.
	watchTicks, watchedLegs = 3 * lookTicks, 3
	// replanDistance is how far, in metres, from the end of a partial path a creature plans the next part.
	replanDistance = 18.0
	// outOfDepthShare is the depth of water, in hip heights, out of which a creature with no goal wades.
	outOfDepthShare = 0.9
)

// trips are on the creatures that have been anywhere.
var trips = ecs.NewComponent[trip]("trip")

// trip is all that navigation remembers of a creature, besides what its [ecs.Route] shows to others.
type trip struct {
	// UnderWay is set from the asking for a path until the end of it. Ashore is set while it wades out, with no goal.
	UnderWay bool `cbor:"UnderWay"`
	Ashore   bool `cbor:"Ashore"`
	// Asked is the goal of the last request, and AskedAt the tick of that. Waiting is set until that has an answer.
	Asked    geom.Vec3 `cbor:"Asked"`
	AnyFloor bool      `cbor:"AnyFloor"`
	Within   float64   `cbor:"Within"`
	AskedAt  int64     `cbor:"AskedAt"`
	Waiting  bool      `cbor:"Waiting"`
	// Hurried is set if the last search ran out of time, so that its path says nothing of whether the goal can be reached.
	Hurried bool `cbor:"Hurried,omitempty"`
	// Stale is set if the path no longer fits the world, or where the creature is.
	Stale bool `cbor:"Stale"`
	// Avoid is where its mind has told it not to go, and Snags where it has been stuck.
	Avoid []navmesh.Zone `cbor:"Avoid"`
	Snags []navmesh.Zone `cbor:"Snags"`

	// Body is what the path was planned for.
	Body navmesh.Body `cbor:"Body"`
	// Legs are what is left of the path. The first runs from From. Open is set if it is over open ground, and needed no mesh.
	From geom.Vec3 `cbor:"From"`
	Legs []leg     `cbor:"Legs"`
	Open bool      `cbor:"Open"`
	// Cramped is set if the corner at From was.
	Cramped bool `cbor:"Cramped"`
	// Nearest is the end of the path to an unreachable goal, and Surroundings the stamp of what lay between that and the goal.
	Nearest      geom.Vec3 `cbor:"Nearest"`
	Surroundings uint64    `cbor:"Surroundings"`
	// Leaping is set from the start of a leap until it is over.
	Leaping bool `cbor:"Leaping"`
	// Swerve is how far it is steering round other creatures, in radians anticlockwise.
	Swerve float64 `cbor:"Swerve"`
	// Hemmed is set while it goes backwards for want of room to turn, and Clearing once it goes straight back, to free its head.
	Hemmed   bool     `cbor:"Hemmed"`
	Clearing bool     `cbor:"Clearing"`
	Progress progress `cbor:"Progress"`
}

// leg is a straight part of a path, up to a corner.
type leg struct {
	To navmesh.Corner `cbor:"To"`
	// Stamp is that of the obstacles along it, when it was planned.
	Stamp uint64 `cbor:"Stamp"`
}

func outOfDepth(walker *ecs.Walker) bool { return walker.Wading > outOfDepthShare*walker.Hip }

// halt forgets the path. What was unreachable stays so.
func (t *trip) halt(route *ecs.Route) {
	t.UnderWay, t.Waiting, t.Hurried, t.Stale = false, false, false, false
	t.Leaping, t.Hemmed, t.Swerve = false, false, 0
	t.Legs, t.Snags, t.Progress, route.Corners = nil, nil, progress{}, nil
}

// Avoid keeps the paths of a creature out of some zones, in place of any that it was given before.
func Avoid(w *ecs.World, id ecs.ID, zones []navmesh.Zone) {
	t := trips.Get(w, id)
	if t == nil && len(zones) > 0 && ecs.Routes.Has(w, id) {
		t = trips.Set(w, id, trip{})
	}
	if t != nil && !sameZones(t.Avoid, zones) {
		t.Avoid, t.Stale = slices.Clone(zones), true
	}
}

// sameZones reports whether two lists differ by too little for a new path.
func sameZones(a, b []navmesh.Zone) bool {
	const drift = 0.15 // radii
	return slices.EqualFunc(a, b, func(a, b navmesh.Zone) bool {
		return a.Centre.Dist(b.Centre)+math.Abs(a.Radius-b.Radius)+math.Abs(a.Height-b.Height) <= drift*a.Radius
	})
}

// Nearest returns the point nearest to its goal that a creature can get to, if that goal is unreachable.
func Nearest(w *ecs.World, id ecs.ID) (geom.Vec3, bool) {
	if t, route := trips.Get(w, id), ecs.Routes.Get(w, id); t != nil && route != nil && route.Unreachable {
		return t.Nearest, true
	}
	return geom.Vec3{}, false
}

// review decides whether a creature needs a new path, and reports whether it is on its way.
func (n *Navigator) review(a *agent) bool {
	switch {
	case a.Leaping:
		return true
	case a.Ashore:
		return n.reviewWading(a)
	case n.arrived(a):
		a.halt(a.route)
		a.route.Unreachable = false
		return false
	}
	moved, age := a.goalMoved(), n.world.Tick()-a.AskedAt
	if drift := a.Asked.XY().Dist(a.intent.Goal.At.XY()); a.route.PlannedAt == 0 || moved && drift > max(a.here.Dist(a.intent.Goal.At.XY())/2, 2*a.walker.Hip) {
		// It is another goal altogether, or a script has cleared the route.
		if a.UnderWay || a.route.Unreachable {
			a.halt(a.route)
		}
		*a.route = ecs.Route{}
	}
	if !a.UnderWay && a.route.Unreachable {
		a.UnderWay, a.Stale = true, a.Stale || moved || n.changed(a) || a.feet().Dist(a.Nearest) > a.Body.Snout+strayHips*a.walker.Hip
	} else if !a.Waiting && (n.world.Tick()+int64(a.id))%watchTicks == 0 {
		a.Stale = a.Stale || n.changed(a)
	}
	switch {
	case a.Waiting || !a.walker.Grounded && age < retryTicks && a.UnderWay:
	case a.route.PlannedAt == 0 || !a.UnderWay:
		a.asking = true
	case moved || a.Stale:
		a.asking = age >= minReplanTicks
	case a.route.Unreachable:
		a.asking = age >= retryTicks && len(a.Legs) == 0
	case a.route.Partial:
		a.asking = age >= minReplanTicks && a.pathLeft() < replanDistance
	}
	return true
}

// noteGoal makes the goal as it now is the one that the route is for.
func (a *agent) noteGoal(tick int64) {
	a.UnderWay, a.AskedAt = true, tick
	if !a.Ashore {
		a.Asked, a.AnyFloor, a.Within = a.intent.Goal.At, a.intent.AnyFloor, a.within()
		a.route.Goal, a.route.PlannedAt = a.Asked.XY(), tick
	}
}

// goalMoved reports whether the goal is too far from that of the last request for the same path, or on another floor.
func (a *agent) goalMoved() bool {
	goal := a.intent.Goal.At
	return !a.route.Serves(a.here, goal.XY()) || a.AnyFloor != a.intent.AnyFloor || math.Abs(a.within()-a.Within) > a.walker.Hip/2 ||
		!a.AnyFloor && math.Abs(goal.Z-a.Asked.Z) > max(a.walker.Step, a.walker.Hip)+a.Asked.XY().Dist(goal.XY())
}

// reviewWading is review for a creature that has no goal, and is or was out of its depth.
func (n *Navigator) reviewWading(a *agent) bool {
	health := ecs.Healths.Get(n.world, a.id)
	if health != nil && (health.Dead || health.Sedated) || len(a.Legs) == 0 && !outOfDepth(a.walker) {
		a.halt(a.route)
		a.Ashore = false
		return false
	}
	age := n.world.Tick() - a.AskedAt
	a.asking = !a.Waiting && (!a.UnderWay || a.Stale && age >= minReplanTicks || len(a.Legs) == 0 && age >= retryTicks)
	return true
}

// changed reports whether anything has come, gone or moved on the way ahead or, at the end of one that falls short, beyond it.
func (n *Navigator) changed(a *agent) bool {
	from := a.From
	for _, l := range a.Legs[:min(len(a.Legs), watchedLegs)] {
		if n.stampOf(&a.Body, from, l.To.At) != l.Stamp {
			return true
		}
		from = l.To.At
	}
	return a.route.Unreachable && n.surroundings(a) != a.Surroundings
}

// stampOf returns the stamp of the obstacles along a leg, from its floor to over the body's head.
func (n *Navigator) stampOf(body *navmesh.Body, from, to geom.Vec3) uint64 {
	const rolling = 0.1 // the share of its length by which the floor may be above or below the straight line
	reach := geom.V3(2*body.Size.Radius, 2*body.Size.Radius, body.Size.Height+rolling*from.Dist(to))
	return n.physics.Stamp(geom.Bounds{Min: from.Sub(reach), Max: from.Add(reach)}, to.Sub(from), body.Size.Mass)
}

// surroundings returns the stamp of the obstacles about an unreachable goal and the nearest point to it.
func (n *Navigator) surroundings(a *agent) uint64 {
	const margin, furthest = 12.0, 30.0 // metres
	region := geom.NoBounds().Include(a.Nearest).Include(a.Nearest.Add(a.Asked.Sub(a.Nearest).Limit(furthest))).Grow(margin)
	return n.physics.Stamp(region, geom.Vec3{}, a.Body.Size.Mass)
}

// pathLeft returns the length of the legs that are left, in level metres.
func (a *agent) pathLeft() (length float64) {
	from := a.here
	for i := range a.Legs {
		to := a.Legs[i].To.At.XY()
		length, from = length+from.Dist(to), to
	}
	return length
}

// take makes a path the creature's own, and returns the work of that.
func (n *Navigator) take(a *agent, from geom.Vec3, path navmesh.Path, open bool) int {
	const legWork = 150
	a.From, a.Legs, a.Open, a.Cramped, a.Waiting, a.route.Corners = from, nil, open, false, false, nil
	for _, corner := range path.Corners {
		a.Legs, a.route.Corners = append(a.Legs, leg{corner, n.stampOf(&a.Body, from, corner.At)}), append(a.route.Corners, corner.At)
		from = corner.At
	}
	if !a.Ashore {
		a.route.Partial, a.route.Unreachable = path.Partial, false
		if path.Unreachable {
			n.failAt(a, from)
		}
	}
	return legWork * (1 + len(path.Corners))
}

// failAt notes that the goal is unreachable, and that a point is as near as the creature gets.
func (n *Navigator) failAt(a *agent, nearest geom.Vec3) {
	a.route.Partial, a.route.Unreachable, a.Nearest = true, true, nearest
	a.Surroundings = n.surroundings(a)
}

// advance moves on to the next leg.
func (a *agent) advance() {
	a.From, a.Cramped, a.Legs = a.Legs[0].To.At, a.Legs[0].To.Cramped, a.Legs[1:]
	a.route.Corners = a.route.Corners[min(1, len(a.route.Corners)):]
}
