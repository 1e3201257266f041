// Package navigation steers each thinking creature to the goal of its intent: over ground that it can
// climb, round obstacles and other creatures, and out of places where it is stuck.
//
// There is no navigation mesh. A path is searched for on demand, against the physical world as it
// stands, so levels need no preparation and a fallen crate blocks the way at once.
package navigation

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/internal/nearby"
)

const (
	// tickProbes, plus creatureProbes for each creature, is what planning may spend in a tick, on average.
	tickProbes, creatureProbes = 150, 1
	// minReplanTicks is the least ticks between plans, and retryTicks those before an unreachable goal is tried again.
	minReplanTicks, retryTicks = 20, 5 * ecs.TickRate
	// recheckDistance is how far, in metres, a creature follows a straight way before it looks ahead again.
	recheckDistance = horizon / 2
	// stallTicks without moving half its hip height make it stuck. After maxSetbacks of those it gives up.
	stallTicks, maxSetbacks = 90, 4
	// detourTicks is the length of the sidestep with which it frees itself.
	detourTicks = 2 * ecs.TickRate
	// lookSeconds is how far ahead it looks for other creatures, and lookTicks how often.
	lookSeconds, lookTicks = 1.2, 6
	// maxSwerve is in radians.
	maxSwerve = 0.9
	cellWidth = 16.0 // metres
)

// agents are the entities that navigation steers.
var agents = ecs.NewQuery(ecs.Routes, ecs.Intents, ecs.Walkers)

// budget is the saved state of the system.
type budget struct {
	// Debt is the probes spent beyond the budget, which later ticks pay off.
	Debt int `cbor:"Debt"`
	// Next is the first creature to be served in the next tick, so that none waits for ever.
	Next ecs.ID `cbor:"Next"`
}

type navigation struct {
	*Planner
	budget   budget
	grid     nearby.Grid
	requests []agent
}

// agent is one creature with somewhere to go.
type agent struct {
	*ecs.Route
	id     ecs.ID
	intent *ecs.Intent
	walker *ecs.Walker
	here   geom.Vec2
}

// New returns the system, which must run after scripts and before locomotion.
func New(w *ecs.World, physics Physics) ecs.System {
	n := &navigation{Planner: NewPlanner(w, physics), grid: nearby.Grid{Cell: cellWidth}}
	ecs.Register(w, "navigation", &n.budget)
	return ecs.System{Name: "navigation", Step: n.step, Observers: []ecs.Observer{ecs.Routes.Observe(ecs.Hooks[ecs.Route]{Removed: n.release})}}
}

// release lets a creature that has lost its route go straight for its goal.
func (n *navigation) release(id ecs.ID, _ *ecs.Route) {
	if intent := ecs.Intents.Get(n.world, id); intent != nil {
		intent.Via = ecs.OptionalPoint{}
	}
}

func (n *navigation) step() {
	w := n.world
	if ecs.Routes.Len(w) == 0 {
		return
	}
	n.grid.Fill(w)
	n.requests = n.requests[:0]
	for id := range agents.All(w) {
		t := agent{ecs.Routes.Get(w, id), id, ecs.Intents.Get(w, id), ecs.Walkers.Get(w, id), ecs.Transforms.Get(w, id).Position.XY()}
		if len(t.walker.Segments) == 0 || ecs.Journeys.Has(w, id) {
			continue
		}
		t.intent.Via = ecs.OptionalPoint{}
		if !t.intent.Goal.Set || t.here.Dist(t.intent.Goal.At.XY()) <= max(t.intent.Within, t.walker.Hip*0.7) {
			t.Stalled, t.Detour = 0, 0
			continue
		}
		if n.needsPlan(t) {
			n.requests = append(n.requests, t)
		}
		n.follow(t)
	}
	n.serve()
}

func (n *navigation) needsPlan(t agent) bool {
	age := n.world.Tick() - t.PlannedAt
	switch {
	case t.PlannedAt == 0:
		return true
	case !t.Serves(t.here, t.intent.Goal.At.XY()):
		return age >= minReplanTicks
	case t.Unreachable:
		return age >= retryTicks
	case len(t.Corners) == 0:
		return age >= minReplanTicks && (t.Partial || float64(age)*ecs.TickSeconds*t.walker.Velocity.Len() > recheckDistance)
	}
	return false
}

// serve plans for those who asked, in turn, while the budget lasts.
func (n *navigation) serve() {
	b := &n.budget
	b.Debt = max(0, b.Debt-tickProbes-creatureProbes*ecs.Routes.Len(n.world))
	first := 0
	for first < len(n.requests) && n.requests[first].id < b.Next {
		first++
	}
	for i := 0; i < len(n.requests) && b.Debt < tickProbes; i++ {
		t := n.requests[(first+i)%len(n.requests)]
		if !t.intent.Goal.Set {
			t.intent.Goal = ecs.SomePoint(t.Goal.At(0)) // it was waiting to try again
		}
		goal := t.intent.Goal.At.XY()
		if t.Unreachable || t.Goal.Dist(goal) > horizon/4 {
			t.Setbacks = 0
		}
		path := n.Find(t.id, goal, t.intent.Within)
		t.Goal, t.PlannedAt, t.Corners, t.Partial, t.Unreachable = goal, n.world.Tick(), path.Corners, path.Partial, path.Unreachable
		b.Debt, b.Next = b.Debt+path.Probes, t.id+1
	}
}

// follow sets the point to steer for in this tick.
func (n *navigation) follow(t agent) {
	goal := t.intent.Goal.At
	near := max(finestCell, 0.8*t.walker.Hip, 0.25*t.walker.Velocity.Len())
	for len(t.Corners) > 0 && t.Corners[0].XY().Dist(t.here) < near {
		t.Corners = t.Corners[1:]
	}
	if !t.Serves(t.here, goal.XY()) && (t.Partial || t.Goal.Dist(goal.XY()) > t.here.Dist(goal.XY())/2) {
		t.Corners, t.Partial, t.Unreachable, t.PlannedAt = nil, false, false, 0
	}
	if t.Unreachable && len(t.Corners) == 0 {
		t.intent.Goal, t.intent.Face = ecs.OptionalPoint{}, t.intent.Goal
		return
	}
	next := goal
	if len(t.Corners) > 0 {
		next = t.Corners[0]
	}
	n.detectStuck(t)
	if t.Detour > 0 {
		t.Detour--
		t.intent.Via = ecs.SomePoint(t.Aside)
		return
	}
	way := next.XY().Sub(t.here)
	if (n.world.Tick()+int64(t.id))%lookTicks == 0 {
		t.Swerve = n.avoid(t, way)
	}
	if t.Swerve != 0 || len(t.Corners) > 0 {
		t.intent.Via = ecs.SomePoint(t.here.Add(way.Rotate(t.Swerve)).At(next.Z))
	}
}

// detectStuck sends a stuck creature aside, to one side and then the other, and at last gives up.
func (n *navigation) detectStuck(t agent) {
	activity := ecs.Activities.Get(n.world, t.id)
	if t.here.Dist(t.Mark) > t.walker.Hip/2 || activity != nil && activity.Action != ecs.NoAction {
		t.Mark, t.Stalled = t.here, 0
		return
	}
	// Turning on the spot is slow work for a large animal, so only pushing counts in full.
	if t.walker.Blocked || t.walker.Wish.Len() > 2*t.walker.Velocity.Len()+0.1 || n.world.Tick()%4 == 0 {
		t.Stalled++
	}
	if t.Stalled < stallTicks {
		return
	}
	t.Stalled, t.Corners = 0, nil
	t.Setbacks++
	if t.Setbacks >= maxSetbacks {
		t.Goal, t.PlannedAt, t.Partial, t.Unreachable = t.intent.Goal.At.XY(), n.world.Tick(), true, true
		return
	}
	turn := 1.2 + 1.4*n.world.Rand.Float64() // radians
	if t.Setbacks%2 == 0 {
		turn = -turn
	}
	t.Aside = t.here.Add(geom.Facing(t.walker.WishHeading + turn).Scale(6 * t.walker.Hip)).At(t.walker.Feet)
	t.Detour, t.Partial = detourTicks, true
}

// avoid returns the turn that takes a creature clear of the nearest other in its way.
func (n *navigation) avoid(t agent, way geom.Vec2) float64 {
	const largest = 4.0 // metres from the pelvis to the side of the widest walker that is allowed for
	ahead, goal := way.Normalize(), t.intent.Goal.At.XY()
	reach := min(way.Len(), 2.5*t.walker.Hip+lookSeconds*t.walker.Velocity.Len())
	turn, nearest := 0.0, math.Inf(1)
	for other, distance := range n.grid.Within(t.here, reach+largest) {
		if other.ID == t.id || len(other.Segments) == 0 || distance >= nearest {
			continue
		}
		// Seen from the side, a walker is as wide as its trunk is long.
		trunk := other.Segments[0]
		across := math.Abs(trunk.End.Sub(trunk.Start).Cross(ahead)) / 2
		room := t.walker.Segments[0].Radius + trunk.Radius + across + 0.3*t.walker.Hip
		offset := other.Position.XY().Sub(t.here)
		along, aside := offset.Dot(ahead), ahead.Cross(offset)
		isGoal := other.Position.XY().Dist(goal) < room+other.Hip
		if along <= 0 || along > reach || math.Abs(aside) >= room || isGoal {
			continue
		}
		nearest, turn = distance, -math.Copysign(min(maxSwerve, math.Atan2(1.3*room-math.Abs(aside), along)), aside)
	}
	return turn
}
