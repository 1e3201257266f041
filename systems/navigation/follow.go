package navigation

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/navigation/navmesh"
)

const (
	// A creature steers for the point of its leg that is leadHips hip heights ahead, and leadSeconds more at its speed.
	leadHips, leadSeconds = 1.5, 0.4
	// strayHips is how far from its leg, in hip heights, a creature has lost its path.
	strayHips = 3.0
	// gripShare is the sideways and braking acceleration that it counts on, as a share of gravity.
	gripShare = 0.3
	// turnShare is the share of its fastest turn that it counts on.
	turnShare = 0.65
	// crawl, in metres a second, is a speed limit that stops a creature and lets it turn.
	crawl = 0.01
	// coasting is the share of its speed that it keeps in each tick of waiting for a path.
	coasting = 0.97
	// lookSeconds is how far ahead it looks for other creatures, and lookTicks how often.
	lookSeconds, lookTicks = 1.2, 6
	// maxSwerve is in radians.
	maxSwerve = 0.9
)

// follow tells locomotion where to steer in this tick, and how fast.
func (n *Navigator) follow(a *agent) {
	if a.Leaping && n.leap(a) {
		return
	}
	n.passCorners(a)
	if len(a.Legs) == 0 && !n.endOfPath(a) {
		return
	}
	target := a.intent.Goal.At
	if len(a.Legs) > 0 {
		if a.Legs[0].To.Move == navmesh.Leap && n.leap(a) {
			return
		}
		target = a.aim()
		if !a.Open {
			a.intent.SpeedLimit = n.safeSpeed(a, target.XY().Sub(a.here))
		}
	}
	a.intent.Remaining = a.remaining()
	if n.goingRound(a) {
		n.giveUp(a)
		return
	}
	way := target.XY().Sub(a.here)
	looks := n.looks(a.id)
	if looks {
		a.Swerve = n.avoid(a, way)
	}
	if a.Swerve != 0 {
		way = way.Rotate(a.Swerve)
	}
	a.intent.Via = ecs.SomePoint(a.here.Add(way).At(target.Z))
	n.unstick(a, way, looks)
}

// endOfPath deals with a creature that has no legs left, and reports whether it goes straight on to its goal.
func (n *Navigator) endOfPath(a *agent) bool {
	switch {
	case a.Ashore:
	case a.Waiting || a.asking || a.Stale && a.route.Unreachable:
		a.intent.Remaining = a.remaining()
		a.intent.SpeedLimit = max(crawl, coasting*a.walker.Velocity.XY().Len())
		n.await(a)
	case a.route.Unreachable:
		a.halt(a.route)
		a.intent.Goal, a.intent.Face = ecs.OptionalPoint{}, a.intent.Goal
	default:
		// The goal may since have moved to another floor.
		a.Stale = a.Stale || a.here.Dist(a.intent.Goal.At.XY()) <= a.within()
		return true
	}
	return false
}

// remaining returns how far the creature has to go before it stops.
func (a *agent) remaining() float64 {
	const least = 0.01 // metres
	left, end := a.pathLeft(), a.here
	if len(a.Legs) > 0 {
		end = a.Legs[len(a.Legs)-1].To.At.XY()
	}
	switch {
	case a.Ashore:
		return left + a.walker.Hip
	case a.route.Unreachable && len(a.Legs) > 0:
		return max(least, left-a.Body.Snout+a.walker.Hip/2)
	}
	left += end.Dist(a.intent.Goal.At.XY()) - a.within()
	if len(a.Legs) > 1 {
		return max(left, a.here.Dist(a.Legs[0].To.At.XY())+a.walker.Hip)
	}
	return max(left, least) + (NearEnough-0.5)*a.walker.Hip
}

// turnIn returns how far before a corner, in metres, the creature begins to turn.
func (a *agent) turnIn(corner *navmesh.Corner) float64 {
	const hips, seconds, tails = 0.25, 0.15, 0.8
	if a.Hemmed && corner.Cramped {
		return tails * a.tail() // that must be led round first
	}
	return hips*a.walker.Hip + corner.Room/2 + seconds*a.walker.Velocity.XY().Len()
}

// passCorners drops the legs that the creature has finished.
func (n *Navigator) passCorners(a *agent) {
	const takeOffHips = 0.2
	for len(a.Legs) > 0 && a.Legs[0].To.Move != navmesh.Leap {
		to := &a.Legs[0].To
		way, left := to.At.Sub(a.From).XY(), to.At.XY().Sub(a.here)
		near := a.turnIn(to)
		switch last := len(a.Legs) == 1; {
		case last && a.route.Unreachable && !a.Ashore && to.Move == navmesh.Walk:
			near = a.Body.Snout // its head is then as near as it can be
		case last && to.Move == navmesh.Wade:
			near = takeOffHips * a.walker.Hip
		case !last && a.Legs[1].To.Move == navmesh.Leap:
			near = takeOffHips * a.walker.Hip
		}
		stray := math.Abs(way.Normalize().Cross(left))
		if left.Len() > near && (left.Dot(way) > 0 || stray > a.walker.Hip+near) {
			a.Stale = a.Stale || left.Dot(way) <= 0 || !a.Open && stray > strayHips*a.walker.Hip
			return
		}
		if math.Abs(to.At.Z-a.walker.Feet) > a.walker.Step+a.walker.Hip+left.Len() {
			a.Stale = a.Stale || a.walker.Grounded
			return
		}
		a.advance()
	}
}

// aim returns the point to steer for on the first leg.
func (a *agent) aim() geom.Vec3 {
	to := a.Legs[0].To.At
	if a.Open {
		return a.intent.Goal.At
	}
	if len(a.Legs) == 1 && !a.route.Partial && !a.Ashore && a.Legs[0].To.Move == navmesh.Walk {
		to = to.Add(a.intent.Goal.At.Sub(a.Asked).XY().At(0).Limit(strayHips * a.walker.Hip)) // the goal may be on the move
	}
	way := to.Sub(a.From)
	length := way.XY().Len()
	along := max(0, a.here.Sub(a.From.XY()).Dot(way.XY().Normalize())) + leadHips*a.walker.Hip + leadSeconds*a.walker.Velocity.XY().Len()
	if along >= length {
		return to
	}
	return a.From.AddScaled(way, along/length)
}

// safeSpeed returns the speed at which a creature can turn to go one way, and round the next corners, within the room that is there.
func (n *Navigator) safeSpeed(a *agent, way geom.Vec2) float64 {
	const corners, grip, tiny = 3, gripShare * ecs.Gravity, 1e-6
	hip, turnRate := a.walker.Hip, math.Inf(1)
	if build := ecs.Builds.Get(n.world, a.id); build != nil {
		turnRate = turnShare * build.TurnRate / math.Sqrt(a.at.Scale)
	}
	// To swing wide on gentle ground is at worst to brush a wall.
	_, gentle := n.mesh.Gentle(a.Body.Size, geom.Bounds{Min: a.feet(), Max: a.feet()}.Grow(strayHips*hip))
	leeway := func(corner *navmesh.Corner, cramped bool) float64 {
		if cramped || !gentle || a.walker.Floor.Layer != ecs.TerrainLayer {
			return hip/8 + corner.Room/4
		}
		return hip/4 + corner.Room
	}
	onCurve := func(radius float64) float64 { return min(math.Sqrt(grip*radius), turnRate*radius) }
	ahead := a.at.Rotation.Forward().XY().Dot(way.Normalize())
	if a.Hemmed {
		ahead = -ahead
	}
	speed := onCurve(leeway(&a.Legs[0].To, a.Legs[0].To.Cramped || a.Cramped) / max(1-ahead, tiny))
	from, distance := a.here, 0.0
	for i := 0; i < corners && i+1 < len(a.Legs); i++ {
		corner, next := &a.Legs[i].To, &a.Legs[i+1].To
		in, out := corner.At.XY().Sub(from), next.At.Sub(corner.At).XY()
		distance, from = distance+in.Len(), corner.At.XY()
		radius := hip
		if next.Move == navmesh.Walk || next.Move == navmesh.Wade {
			radius = max(hip/2, 2*leeway(corner, corner.Cramped)/max(1-in.Normalize().Dot(out.Normalize()), tiny))
		}
		speed = min(speed, math.Hypot(onCurve(radius), math.Sqrt(2*grip*max(0, distance-a.turnIn(corner)))))
	}
	return max(crawl, speed)
}

// leap takes a creature over a leg that is a leap, and reports whether it is busy with that.
func (n *Navigator) leap(a *agent) bool {
	activity := ecs.Activities.Get(n.world, a.id)
	if activity == nil || len(a.Legs) == 0 {
		a.Leaping = false
		return false
	}
	landing := a.Legs[0].To.At
	switch {
	case a.Leaping && activity.Action != ecs.Leap:
		a.Leaping = false
		if a.intent.Action == ecs.Leap {
			a.intent.Action = ecs.NoAction
		}
		if a.feet().Dist(landing) < a.feet().Dist(a.From) && math.Abs(landing.Z-a.walker.Feet) <= a.walker.Step+a.walker.Hip/2 {
			a.advance()
			return false
		}
		a.Stale = true
		a.Progress.Setbacks++
		if a.Progress.Setbacks > 1 {
			a.Snags = append(a.Snags, navmesh.Zone{Centre: landing, Radius: a.walker.Hip, Height: a.walker.Step})
		}
		return false
	case a.Leaping:
		a.intent.Target, a.intent.Prey = ecs.SomePoint(landing), ecs.None
	case ecs.LeapTakes(n.world, a.id, landing, false) > 1 || a.Stale:
		return false // it walks on, until it is near enough or has a new path
	case activity.Action == ecs.NoAction && activity.Stagger == 0 && a.walker.Grounded:
		a.intent.Action, a.intent.Target, a.intent.Prey, a.Leaping = ecs.Leap, ecs.SomePoint(landing), ecs.None, true
	}
	a.intent.Via, a.intent.Remaining, a.intent.SpeedLimit = ecs.SomePoint(landing), a.pathLeft()+a.walker.Hip, crawl
	return true
}

// avoid returns the turn that takes a creature clear of the nearest other in its way.
func (n *Navigator) avoid(a *agent, way geom.Vec2) float64 {
	const largest = 4.0 // metres from the pelvis to the side of the widest walker that is allowed for
	ahead, goal, hip := way.Normalize(), a.intent.Goal.At.XY(), a.walker.Hip
	reach := min(a.intent.Remaining+a.within(), 2.5*hip+lookSeconds*a.walker.Velocity.Len())
	turn, nearest := 0.0, math.Inf(1)
	for other, distance := range n.grid.Within(a.here, reach+largest) {
		if other.ID == a.id || other.Carrier == a.id || len(other.Segments) == 0 || distance >= nearest || math.Abs(other.Feet-a.walker.Feet) > max(hip, other.Hip)+distance/2 {
			continue
		}
		// Seen from the side, a walker is as wide as its trunk is long.
		trunk := other.Segments[0]
		across := math.Abs(trunk.End.Sub(trunk.Start).Cross(ahead)) / 2
		room := a.walker.Segments[0].Radius + trunk.Radius + across + 0.3*hip
		offset := other.Position.XY().Sub(a.here)
		along, aside := offset.Dot(ahead), ahead.Cross(offset)
		isGoal := other.Position.XY().Dist(goal) < room+other.Hip
		if along <= 0 || along > reach || math.Abs(aside) >= room || isGoal {
			continue
		}
		nearest, turn = distance, -math.Copysign(min(maxSwerve, math.Atan2(1.3*room-math.Abs(aside), along)), aside)
	}
	return turn
}
