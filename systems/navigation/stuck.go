package navigation

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/navigation/navmesh"
)

const (
	// A creature is stuck after stallTicks without the headway that it would make at minPace of its walk.
	stallTicks, minPace = 66, 0.12
	// backTicks is how long it then backs off for. The second time at one place, it seeks another way too.
	backTicks = 66
	// After maxSetbacks without getting anywhere, or patienceTicks without moving, it gives up.
	maxSetbacks, patienceTicks = 6, 9 * ecs.TickRate / 2
	// It goes backwards, if it has no room to turn, when its way lies more than behind radians from ahead, and until that is aside.
	behind, aside = 1.9, 1.3
)

// progress is how a creature is getting on.
type progress struct {
	// Headway is the metres that it has made since Stalled, which is in ticks, was last cleared. Turning towards its way counts.
	Headway float64 `cbor:"Headway"`
	Stalled int     `cbor:"Stalled"`
	Heading float64 `cbor:"Heading"`
	// Setbacks is how often it has been stuck without getting far from Mark, or by a new way.
	Setbacks int       `cbor:"Setbacks"`
	Mark     geom.Vec2 `cbor:"Mark"`
	// Idle is the ticks for which it has stayed by Anchor, facing much as Facing.
	Idle   int       `cbor:"Idle"`
	Anchor geom.Vec2 `cbor:"Anchor"`
	Facing float64   `cbor:"Facing"`
	// Least is the shortest that its way to Aim has been, Most the longest since, and Since the ticks since.
	Aim   geom.Vec2 `cbor:"Aim"`
	Least float64   `cbor:"Least"`
	Most  float64   `cbor:"Most"`
	Since int       `cbor:"Since"`
	// Backing is the ticks left of a move to free itself, towards Away. That is backwards, unless Forwards is set.
	Backing  int       `cbor:"Backing"`
	Away     geom.Vec2 `cbor:"Away"`
	Forwards bool      `cbor:"Forwards"`
}

// unstick watches the headway of a creature that is to go one way, and overrides that if it must back out.
func (n *Navigator) unstick(a *agent, way geom.Vec2, looks bool) {
	p, heading := &a.Progress, a.at.Rotation.Heading()
	turned := geom.WrapAngle(heading - p.Heading)
	if n.wedged(a, heading) {
		n.giveUp(a)
		return
	}
	p.Heading = heading
	if p.Backing > 0 {
		p.Backing--
		a.intent.Via, a.intent.Reverse = ecs.SomePoint(p.Away.At(a.walker.Feet)), !p.Forwards
		a.intent.Remaining, a.intent.SpeedLimit = a.intent.Remaining+a.walker.Hip, n.pace(a)
		a.Stale = a.Stale || p.Backing == 0
		return
	}
	bearing := geom.WrapAngle(way.Heading() - heading)
	if looks {
		turning := math.Abs(bearing) > behind || a.Hemmed && math.Abs(bearing) > aside
		narrow := turning && n.hemmedIn(a, heading)
		a.Hemmed = narrow || turning && a.Hemmed && n.headBlocked(a, heading, bearing)
		a.Clearing = a.Hemmed && !narrow && n.clearance(a, a.here, geom.Facing(heading+math.Pi), 2*a.tail()) >= 2*a.tail()
	}
	if a.Hemmed && a.Clearing {
		way, bearing = geom.Facing(heading+math.Pi).Scale(a.Body.Snout), math.Pi
		a.intent.Via, a.intent.SpeedLimit = ecs.SomePoint(a.here.Add(way).At(a.walker.Feet)), 0
	}
	a.intent.Reverse = a.Hemmed
	if a.Hemmed {
		bearing = geom.WrapAngle(bearing + math.Pi)
	}
	p.Headway += a.walker.Velocity.Sub(a.walker.Carried).XY().Dot(way.Normalize()) * ecs.TickSeconds
	if p.Stalled > 0 {
		p.Headway += a.walker.Hip * (math.Abs(geom.WrapAngle(bearing+turned)) - math.Abs(bearing))
	}
	p.Headway, p.Stalled = max(0, p.Headway), p.Stalled+1
	if p.Headway > minPace*n.pace(a)*stallTicks*ecs.TickSeconds || n.busy(a) {
		p.Headway, p.Stalled = 0, 0
	} else if p.Stalled >= stallTicks {
		n.setBack(a, heading, bearing)
	}
}

// wedged reports whether a creature has neither moved nor turned for too long, whatever it has tried.
func (n *Navigator) wedged(a *agent, heading float64) bool {
	const hips, turn = 1.0 / 3, 0.3 // hip heights, or less if it is told to creep; and radians
	p, moved := &a.Progress, a.here.Dist(a.Progress.Anchor)
	p.Idle++
	if moved > hips*a.walker.Hip || a.intent.Speed > 0 && moved > a.intent.Speed || math.Abs(geom.WrapAngle(heading-p.Facing)) > turn {
		p.Idle, p.Anchor, p.Facing = 0, a.here, heading
	}
	if p.Idle >= stallTicks && n.busy(a) {
		p.Idle = 0
	}
	return p.Idle >= patienceTicks
}

// goingRound reports whether a creature, though it moves, has for too long got no nearer to a goal that stays put.
func (n *Navigator) goingRound(a *agent) bool {
	const grace, leisure = 20.0, 4.0 // seconds; and times what it would take to walk off the detours that it has found
	p, left, goal := &a.Progress, a.intent.Remaining, a.intent.Goal.At.XY()
	p.Since++
	if left < p.Least-a.walker.Hip/2 || p.Least == 0 || goal.Dist(p.Aim) > a.walker.Hip {
		p.Aim, p.Least, p.Most, p.Since = goal, left, left, 0
	}
	p.Most = max(p.Most, left)
	seconds := float64(p.Since) * ecs.TickSeconds
	if seconds > grace && n.busy(a) {
		p.Since = 0
	}
	return seconds > grace && p.Since > 0 && seconds > grace+leisure*(p.Most-p.Least+a.walker.Hip)/n.pace(a)
}

// pace returns the creature's walking speed, or what it has been told if that is less.
func (n *Navigator) pace(a *agent) float64 {
	pace := a.walker.Hip
	if build := ecs.Builds.Get(n.world, a.id); build != nil {
		pace = build.WalkSpeed * math.Sqrt(a.at.Scale)
	}
	if a.intent.Speed > 0 {
		return min(pace, a.intent.Speed)
	}
	return pace
}

// busy reports whether a creature has good reason to stand still.
func (n *Navigator) busy(a *agent) bool {
	activity, health := ecs.Activities.Get(n.world, a.id), ecs.Healths.Get(n.world, a.id)
	return a.walker.Parked || n.world.Exists(a.walker.Carrier) || health != nil && (health.Dead || health.Sedated) ||
		activity != nil && (activity.Action.Stationary() || activity.Action == ecs.Leap || activity.Stagger > 0)
}

// await gives up for a creature that has waited too long for a path.
func (n *Navigator) await(a *agent) {
	if a.Hurried && n.world.Tick()-a.AskedAt < maxWaitTicks {
		a.Progress.Idle = 0 // it is the planner that is slow, and not the creature that is stuck
	} else if a.Hurried || n.wedged(a, a.at.Rotation.Heading()) {
		n.giveUp(a)
	}
}

// giveUp ends a trip where the creature stands.
func (n *Navigator) giveUp(a *agent) {
	a.halt(a.route)
	a.noteGoal(n.world.Tick())
	if !a.Ashore {
		n.failAt(a, a.feet())
	}
}

// setBack frees a creature that is stuck. It backs off, turning as it goes, and tries again. If that fails, it shuns the place.
func (n *Navigator) setBack(a *agent, heading, bearing float64) {
	const steering = 0.6 // the most that it turns in backing off, in radians
	p, ahead := &a.Progress, geom.Facing(heading)
	length := a.Body.Snout + a.walker.Hip
	if a.here.Dist(p.Mark) > 2*length {
		p.Setbacks = 2 * len(a.Snags)
	}
	p.Setbacks, p.Mark, p.Headway, p.Stalled = p.Setbacks+1, a.here, 0, 0
	// So near the end, there is no other way.
	if p.Setbacks >= maxSetbacks || a.intent.Remaining < a.Body.Snout && p.Setbacks > 1 {
		n.giveUp(a)
		return
	}
	if p.Setbacks%2 == 0 {
		radius := max(a.walker.Hip*0.7, 2*a.Body.Size.Radius)
		centre := a.here.Add(geom.Facing(heading + bearing).Scale(radius + a.Body.Snout/2))
		if a.Hemmed {
			centre = a.here.Add(a.here.Sub(centre))
		}
		a.Snags, a.Stale = append(a.Snags, navmesh.Zone{Centre: centre.At(a.walker.Feet), Radius: radius, Height: a.Body.Size.Height}), true
	}
	p.Forwards = a.Hemmed || n.clearance(a, a.here, ahead.Scale(-1), length) < length && n.clearance(a, a.here, ahead, length) >= length
	away := geom.Facing(heading + geom.Clamp(bearing, -steering, steering)).Scale(-3 * length)
	if p.Forwards {
		away = ahead.Scale(3 * length)
	}
	p.Backing, p.Away, a.Hemmed = backTicks, a.here.Add(away), false
}

// tail returns how far the creature reaches behind its pelvis, in metres.
func (a *agent) tail() (length float64) {
	for i := range a.walker.Segments {
		length = max(length, -a.walker.Segments[i].To)
	}
	return length
}

// hemmedIn reports whether a creature stands between walls that are too close for it to turn round.
func (n *Navigator) hemmedIn(a *agent, heading float64) bool {
	length, left := a.Body.Snout+a.tail(), geom.Facing(heading+math.Pi/2)
	toLeft := n.clearance(a, a.here, left, length)
	return toLeft < length && toLeft+n.clearance(a, a.here, left.Scale(-1), length) < length
}

// headBlocked reports whether a creature would strike its head on something in making a turn.
func (n *Navigator) headBlocked(a *agent, heading, turn float64) bool {
	half, left := a.Body.Snout/2, geom.Facing(heading+math.Pi/2)
	middle := a.here.Add(geom.Facing(heading).Scale(half)).Add(left.Scale(math.Copysign(half, turn)))
	sweep := geom.Box{Centre: middle.At(a.walker.Feet + a.walker.Hip), Rotation: geom.Yaw(heading), Half: geom.V3(half, half, a.walker.Hip/10)}
	return len(n.physics.OverlapBox(nil, sweep, ecs.Filter{Skip: ecs.WalkerLayer | ecs.LooseLayer})) > 0
}

// clearance returns the distance from a point of the creature to the nearest wall in one direction, or else a limit.
func (n *Navigator) clearance(a *agent, from, way geom.Vec2, limit float64) float64 {
	const steepestFloor = 0.7 // the upward part of its normal
	height := a.walker.Feet + (a.walker.Step+a.walker.Hip)/2
	hit, met := n.physics.Ray(from.At(height), from.Add(way.Scale(limit)).At(height), ecs.Filter{Skip: ecs.WalkerLayer})
	if !met || hit.Normal.Z > steepestFloor {
		return limit
	}
	return hit.Distance
}
