package navigation

import (
	"cmp"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/navigation/navmesh"
)

const (
	// tickWork is what all planning may do in a tick, in units of about ten nanoseconds. Scripts, which run first, may take queryWork of it.
	tickWork, queryWork = 70_000, 50_000
	// maxSearches is the most creatures that search the mesh for their way at one time.
	maxSearches = 16
	// hurryTicks is the age at which a creature's search settles for the best that it has found, so that the creature can set off.
	hurryTicks = 7 * ecs.TickRate / 2
	// maxWaitTicks is how long the creature then waits for a second search, which is not hurried, before it gives up.
	maxWaitTicks = 20 * ecs.TickRate
	// openHorizon is how far ahead, in metres, open ground is checked, and meshHorizon how much nearer a search must get.
	openHorizon, meshHorizon = 48.0, 80.0
	// shoreRange is how far off, in metres, a creature looks for the way out of deep water.
	shoreRange = 150.0
)

// task is a search under way.
type task struct {
	Owner ecs.ID `cbor:"Owner"`
	// Query is set if it is for [Navigator.Ask], and not for the owner to follow.
	Query bool `cbor:"Query"`
	// Began is the tick in which it began, and Wanted that in which a query was last asked for.
	Began  int64           `cbor:"Began"`
	Wanted int64           `cbor:"Wanted"`
	Search *navmesh.Search `cbor:"Search"`
}

// traveller returns the creature with an id, if it has somewhere to go in this tick.
func (n *Navigator) traveller(id ecs.ID) *agent {
	if i, found := slices.BinarySearchFunc(n.travelling, id, func(a agent, id ecs.ID) int { return cmp.Compare(a.id, id) }); found {
		return &n.travelling[i]
	}
	return nil
}

// serve plans for those who ask, in turn, and works on the searches while the allowance lasts.
func (n *Navigator) serve() {
	s, now := &n.state, n.world.Tick()
	s.Tasks = slices.DeleteFunc(s.Tasks, func(t task) bool {
		if t.Query {
			return now-t.Wanted > unclaimedTicks
		}
		a := n.traveller(t.Owner)
		return a == nil || !a.Waiting
	})
	first, _ := slices.BinarySearchFunc(n.travelling, s.Next, func(a agent, id ecs.ID) int { return cmp.Compare(a.id, id) })
	limit, refused := s.Spent+(tickWork-s.Spent)/2, false
	for i := range n.travelling {
		a := &n.travelling[(first+i)%len(n.travelling)]
		if a.asking && (s.Spent >= limit || !n.plan(a)) && !refused {
			s.Next, refused = a.id, true
		}
	}
	n.search()
	s.Tasks = slices.DeleteFunc(s.Tasks, func(t task) bool {
		if t.Query || !t.Search.Done() {
			return false
		}
		a := n.traveller(t.Owner)
		n.take(a, t.Search.Request.From, t.Search.Path, false)
		a.Hurried = t.Search.Hurried && !t.Search.Path.Unreachable
		return true
	})
	s.Spent = 0
}

// plan gives a creature a way over open ground, or else starts a search for it. It reports whether it could do either.
func (n *Navigator) plan(a *agent) bool {
	const bodyWork = 50
	s := &n.state
	body, _ := navmesh.BodyOf(n.world, a.id)
	request := navmesh.Request{Purpose: navmesh.ToShore, Body: body, From: a.feet(), Goal: navmesh.Goal{At: a.feet(), Within: shoreRange}, Avoid: a.Snags}
	var path navmesh.Path
	s.Spent += bodyWork
	if !a.Ashore {
		request.Purpose, request.Horizon, request.Avoid = navmesh.ToGoal, meshHorizon, slices.Concat(a.Avoid, a.Snags)
		request.Goal = GoalAt(n.physics, a.intent.Goal.At, a.intent.AnyFloor, max(0, a.within()-body.Size.Radius/4))
		path = n.straight(&request)
	}
	open := len(path.Corners) > 0
	if !open && n.count(func(t *task) bool { return !t.Query }) >= maxSearches {
		return false
	}
	a.Body, a.Waiting, a.Stale, a.asking = body, true, false, false
	a.noteGoal(n.world.Tick())
	if open {
		s.Spent += n.take(a, request.From, path, true)
		a.Hurried = false
	} else {
		s.Tasks = append(s.Tasks, task{Owner: a.id, Began: n.world.Tick(), Search: navmesh.NewSearch(request)})
	}
	return true
}

// straight returns the path straight towards a goal, if that is over open ground as far as the horizon.
func (n *Navigator) straight(r *navmesh.Request) navmesh.Path {
	from, goal := r.From.XY(), r.Goal.At.XY()
	distance := from.Dist(goal)
	ahead := geom.Clamp(distance-r.Goal.Within, 0, openHorizon)
	end, open, work := n.mesh.Straight(r.Body.Size, r.From, from.Add(goal.Sub(from).Normalize().Scale(ahead)), r.Avoid)
	n.state.Spent += work
	partial := ahead == openHorizon
	if !open || !partial && !r.Goal.Level(n.world.Level.Terrain, end, max(r.Body.Size.Step, r.Body.Hip)) {
		return navmesh.Path{}
	}
	return navmesh.Path{Corners: []navmesh.Corner{{At: end}}, Partial: partial}
}

func (n *Navigator) count(counts func(*task) bool) (total int) {
	for i := range n.state.Tasks {
		if counts(&n.state.Tasks[i]) {
			total++
		}
	}
	return total
}

// search shares out what is left of the allowance: a third to the oldest search, so that a long one ends,
// and the rest to those that have had least, so that a short one need not wait for it.
func (n *Navigator) search() {
	s := &n.state
	for turn := 0; s.Spent < tickWork; turn++ {
		var next *task
		for i := range s.Tasks {
			if t := &s.Tasks[i]; !t.Search.Done() && (next == nil || turn > 0 && t.Search.Work < next.Search.Work) {
				next = t
			}
		}
		if next == nil {
			return
		}
		if !next.Query && n.world.Tick()-next.Began >= hurryTicks && !n.traveller(next.Owner).Hurried {
			next.Search.Hurry()
		}
		allowance := tickWork - s.Spent
		if turn == 0 {
			allowance = max(1, allowance/3)
		}
		s.Spent += max(1, n.mesh.Advance(next.Search, allowance))
	}
}
