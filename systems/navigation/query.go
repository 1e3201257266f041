package navigation

import (
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/navigation/navmesh"
)

const (
	// maxQueries is the most that are kept at one time, and ownersQueries the most for one entity.
	maxQueries, ownersQueries = 64, 8
	// maxStartDrift is how far, in hip heights, the start of a query can move while it is being answered.
	maxStartDrift = 6.0
	// unclaimedTicks is how long a query is kept after it was last asked for.
	unclaimedTicks = 3 * ecs.TickRate
)

// Answer is what has come of a query so far.
type Answer struct {
	// Path is set if Ready is.
	Path  navmesh.Path
	Ready bool
	// Work is how much this asking did, in units of about ten nanoseconds.
	Work int
}

// Ask searches for a path on behalf of an entity, which does not follow it. If this tick's allowance of work does not
// cover the search, that goes on in later ticks: ask again, for much the same, until the answer is ready.
// It changes what a save holds, so it is for systems. To look without a trace, use a [navmesh.Mesh] of your own.
func (n *Navigator) Ask(owner ecs.ID, request navmesh.Request) Answer {
	s, now := &n.state, n.world.Tick()
	own := func(t *task) bool { return t.Query && t.Owner == owner }
	i := slices.IndexFunc(s.Tasks, func(t task) bool { return own(&t) && alike(&t.Search.Request, &request) })
	if i < 0 {
		if n.count(own) >= ownersQueries {
			oldest := slices.IndexFunc(s.Tasks, func(t task) bool { return own(&t) })
			s.Tasks = slices.Delete(s.Tasks, oldest, oldest+1)
		}
		if n.count(func(t *task) bool { return t.Query }) >= maxQueries {
			return Answer{}
		}
		request.Avoid = slices.Clone(request.Avoid)
		i, s.Tasks = len(s.Tasks), append(s.Tasks, task{Owner: owner, Query: true, Began: now, Search: navmesh.NewSearch(request)})
	}
	t, answer := &s.Tasks[i], Answer{}
	t.Wanted = now
	if s.Spent < queryWork {
		answer.Work = n.mesh.Advance(t.Search, queryWork-s.Spent)
		s.Spent += answer.Work
	}
	if t.Search.Done() {
		answer.Path, answer.Ready = t.Search.Path, true
		s.Tasks = slices.Delete(s.Tasks, i, i+1)
	}
	return answer
}

// alike reports whether the answer to one request will do for a later one.
func alike(old, now *navmesh.Request) bool {
	route := ecs.Route{Goal: old.Goal.At.XY(), PlannedAt: 1}
	return old.Purpose == now.Purpose && old.Body.Size == now.Body.Size && sameZones(old.Avoid, now.Avoid) &&
		old.Goal.AnyFloor == now.Goal.AnyFloor && old.Goal.Within == now.Goal.Within && route.Serves(now.From.XY(), now.Goal.At.XY()) &&
		old.From.Dist(now.From) <= maxStartDrift*old.Body.Hip &&
		max(old.Goal.At.Z-now.Goal.At.Z, now.Goal.At.Z-old.Goal.At.Z) <= old.Body.Hip+old.Goal.At.XY().Dist(now.Goal.At.XY())
}

// Floors is [navmesh.Mesh.Floors] within this tick's allowance of work. Like [Navigator.Ask], it changes what a save holds.
func (n *Navigator) Floors(size navmesh.Size, low, high geom.Vec2, width float64, visit func(navmesh.Floor)) (complete bool, work int) {
	if n.state.Spent >= queryWork {
		return false, 0
	}
	complete, work = n.mesh.Floors(size, low, high, width, queryWork-n.state.Spent, visit)
	n.state.Spent += work
	return complete, work
}
