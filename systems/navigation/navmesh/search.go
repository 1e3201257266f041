package navmesh

import (
	"slices"
)

const (
	// detour is how much longer than the straight way, in metres, a way may be.
	detour = 300.0
	// maxExpansions is the most patches that one search tries.
	maxExpansions = 12000
	// After suspicion patches, a search looks outwards from its goal for at most pocketExpansions, to learn whether that is shut
	// in. If it is, the search ends once patience patches have brought it no nearer.
	suspicion, pocketExpansions, patience = 80, 400, 250
	// minProgress is the least that a search which runs out must have gained, in metres, for the goal to count as within reach.
	minProgress = 25.0
	// heightPenalty is the metres over the ground that count as one of height, in choosing the nearest point.
	heightPenalty = 0.5
)

// stage is how far a search has got.
type stage uint8

const (
	starting stage = iota
	searching
	// probing looks outwards from the goal.
	probing
	// weighing measures what a drop leads to, to learn whether that is a trap.
	weighing
	// pulling takes the slack out of the path, and easing moves its corners away from walls and drops.
	pulling
	easing
	done
)

// Search is a request that is being worked on. It is plain data, for a save to hold.
type Search struct {
	Request Request `cbor:"Request"`
	// Path is the answer, once it is done.
	Path Path `cbor:"Path"`
	// Work is all that has been done on it.
	Work int `cbor:"Work"`

	Stage    stage    `cbor:"Stage"`
	Forward  frontier `cbor:"Forward"`
	Backward frontier `cbor:"Backward"`
	// Enclosed is set if no way leads out from the goal, and Clipped if a way has been passed over for its length.
	Enclosed bool `cbor:"Enclosed"`
	Clipped  bool `cbor:"Clipped"`
	// Hurried is set if [Search.Hurry] has cut it short.
	Hurried bool `cbor:"Hurried,omitempty"`
	// Best is the nearest that it has come.
	Best approach `cbor:"Best"`
	// Confined, if above zero, is the area of all that the body could walk on and come back from, and Safe the nearest that it came there.
	Confined float64  `cbor:"Confined"`
	Safe     approach `cbor:"Safe"`
	// Points is the path as it is being smoothed, and Settled the index of the last that will stay.
	Points  []waypoint `cbor:"Points"`
	Settled int        `cbor:"Settled"`
}

// approach is a spot in the patch of a node.
type approach struct {
	Node int32 `cbor:"Node"`
	At   spot  `cbor:"At"`
	// Miss is how far it is from the goal, in metres, and Reached whether that is near enough.
	Miss    float64 `cbor:"Miss"`
	Reached bool    `cbor:"Reached"`
	// Expanded is how many patches had been tried by then.
	Expanded int `cbor:"Expanded"`
}

// NewSearch returns a search that has yet to begin.
func NewSearch(r Request) *Search {
	s := &Search{Request: r}
	if !r.valid() {
		s.Path, s.Stage = Path{Partial: true, Unreachable: true}, done
	}
	return s
}

// Done reports whether the search has its path.
func (s *Search) Done() bool { return s.Stage == done }

// Valid reports whether a search from a save is fit to go on with.
func (s *Search) Valid() bool {
	in := func(a approach) bool { return a.Node >= 0 && int(a.Node) < len(s.Forward.Nodes) }
	switch s.Stage {
	case starting:
		return s.Request.valid()
	case searching, probing, weighing:
		return s.Request.valid() && s.Forward.valid() && s.Backward.valid() && in(s.Best) && in(s.Safe)
	case pulling, easing:
		return s.Request.valid() && s.Settled >= 0 && s.Settled < len(s.Points)
	default:
		return s.Stage == done
	}
}

// Find works on a request until it is done, however long that takes. It also returns the work done.
func (m *Mesh) Find(r Request) (Path, int) {
	s := NewSearch(r)
	m.Trim()
	m.Advance(s, Unlimited)
	return s.Path, s.Work
}

// searcher is a search while it runs.
type searcher struct {
	*Search
	*layer
	body *Body
	goal *Goal
}

// Advance works on a search until it is done or an allowance is spent, and returns the work done. That may
// exceed the allowance by one patch, or by one step in the building of a tile.
func (m *Mesh) Advance(search *Search, allowance int) int {
	if search.Done() {
		return 0
	}
	m.begin(allowance)
	s := searcher{search, m.layerFor(search.Request.Body.Size), &search.Request.Body, &search.Request.Goal}
	for !s.Done() && !m.spent() {
		switch s.Stage {
		case starting:
			s.start()
		case searching:
			s.search()
		case probing:
			s.probe()
		case weighing:
			s.weigh()
		case pulling:
			s.pull()
		case easing, done:
			s.ease()
		}
	}
	s.Work += m.work
	return m.work
}

// Hurry makes a search settle for the best that it has found. It still needs to be advanced.
// The path is then partial, and unreachable only if the goal is already known to be shut in.
func (s *Search) Hurry() {
	switch s.Stage {
	case starting:
		s.Path, s.Stage, s.Hurried = Path{Partial: true}, done, true
	case searching, probing, weighing:
		s.Stage, s.Hurried = searching, true
	default:
	}
}

// start puts the body on the mesh, and tries the straight way.
func (s *searcher) start() {
	from, move, ok := s.footing()
	end, straight := from, false
	if ok && s.Request.Purpose == ToGoal && from.area != deep && (s.Request.Horizon <= 0 || s.left(from.spot()) <= s.Request.Horizon) {
		end, _ = s.trace(from, s.cellAt(s.goal.At.XY()))
		_, straight = s.miss(end)
		straight = straight && avoids(s.Request.Avoid, s.point(from.spot()), s.point(end.spot()))
	}
	switch {
	case s.stalled:
	case !ok:
		s.Path, s.Stage = Path{Partial: true, Unreachable: true}, done
	default:
		s.Forward.relax(node{Patch: s.keyOf(from), At: from.spot(), Parent: -1, Move: move}, 0)
		s.Best, s.Stage = approach{At: end.spot(), Miss: 2 * farthest, Reached: straight}, searching
		if straight {
			s.conclude(s.Best, false)
		} else {
			s.Best.At = from.spot()
		}
	}
}

// left returns the level distance from a spot to the goal.
func (s *searcher) left(at spot) float64 { return s.centre(at.cell()).Dist(s.goal.At.XY()) }

// miss returns how far a place is from the goal, and whether that is near enough.
func (s *searcher) miss(p place) (distance float64, reached bool) {
	distance = s.left(p.spot())
	s.work += 2 * heightWork
	off := max(0, s.goal.offLevel(s.world.Level.Terrain, s.point(p.spot()))-max(s.size.Step, s.body.Hip))
	return distance + heightPenalty*off, off == 0 && distance <= max(s.goal.Within, s.width)
}

// search tries the most promising patch.
func (s *searcher) search() {
	f := &s.Forward
	switch {
	case s.Hurried || f.Expanded >= maxExpansions || s.Enclosed && !s.Best.Reached && f.Expanded > s.Best.Expanded+patience:
		s.giveUp(!s.Enclosed)
		return
	case len(f.Open) == 0 && s.Confined == 0 && len(f.Drops) > 0 && !s.Clipped && s.Request.Purpose == ToGoal:
		s.Confined, s.Safe = f.Area, s.Best
		f.openDrops()
		return
	case len(f.Open) == 0:
		s.giveUp(false)
		return
	}
	s.expand(f, s.inspect)
	gained := s.Request.Goal.At.XY().Dist(s.Request.From.XY()) - s.left(s.Best.At)
	switch {
	case s.stalled:
	case s.Best.Reached || s.Request.Purpose == ToGoal && s.Request.Horizon > 0 && gained > s.Request.Horizon && s.left(s.Best.At) > minProgress:
		if s.Confined == 0 {
			s.conclude(s.Best, false)
			return
		}
		s.Stage, s.Backward = weighing, frontier{}
		s.Backward.relax(node{Patch: f.Nodes[s.Best.Node].Patch, At: s.Best.At, Parent: -1}, 0)
	case f.Expanded >= suspicion && s.Backward.Expanded == 0 && s.Request.Purpose == ToGoal:
		s.Stage = probing
	}
}

// giveUp ends a search that has not reached its goal, or has only by a drop into a trap.
func (s *searcher) giveUp(unfinished bool) {
	best := s.Best
	if s.Confined > 0 {
		best = s.Safe
	}
	if s.Request.Purpose != ToGoal {
		best = approach{At: s.Forward.Nodes[0].At}
	}
	left := s.left(best.At)
	hopeless := !s.Hurried && (left < minProgress || s.left(s.Forward.Nodes[0].At)-left < minProgress)
	s.conclude(best, !unfinished || hopeless)
}

// inspect notes how near a patch comes to what is sought, and reports whether to go on from it.
func (s *searcher) inspect(index int32, here place, p patch) bool {
	from := s.point(here.spot())
	if s.Request.Purpose != ToGoal {
		if from.XY().Dist(s.Request.From.XY()) > s.goal.Within {
			return false
		}
		at, found := here, here.area == dry
		if found && s.Request.Purpose == ToCover {
			at, found = s.coverIn(here, p)
		} else if found {
			at = s.ashore(here)
		}
		if found && !s.stalled {
			s.Best = approach{Node: index, At: at.spot(), Reached: true}
		}
		return true
	}
	if start := s.Request.From.XY(); start.Dist(from.XY())+s.left(here.spot()) > start.Dist(s.goal.At.XY())+detour {
		s.Clipped = true
		return false
	}
	nearest := s.inPatch(here, p.clamp(s.cellAt(s.goal.At.XY())))
	if !avoids(s.Request.Avoid, from, s.point(nearest.spot())) {
		nearest = here
	}
	if miss, reached := s.miss(nearest); !s.stalled && here.area != deep && (reached || miss < s.Best.Miss-s.width/2) {
		s.Best = approach{index, nearest.spot(), miss, reached, s.Forward.Expanded}
	}
	return !s.Best.Reached
}

// ashore returns a place further up the bank from one that is just shallow enough.
func (s *searcher) ashore(shallows place) place {
	const hips = 4.0
	return s.onward(shallows, s.centre(shallows.cell).Sub(s.Request.From.XY()).Normalize(), hips*s.body.Hip)
}

// conclude lays out the path to a spot, for smoothing.
func (s *searcher) conclude(end approach, unreachable bool) {
	nodes := s.Forward.Nodes
	walk := func(n *node) Move {
		if n.Wet {
			return Wade
		}
		return Walk
	}
	s.Points = append(s.Points, waypoint{end.At, walk(&nodes[end.Node])})
	for i := end.Node; len(s.Points) <= 3*len(nodes)+1; i = nodes[i].Parent {
		n := &nodes[i]
		if n.Parent < 0 {
			s.Points = append(s.Points, waypoint{n.At, n.Move})
			break
		}
		before := walk(&nodes[n.Parent])
		if n.Move == Walk {
			s.Points = append(s.Points, waypoint{n.At, before})
		} else {
			s.Points = append(s.Points, waypoint{n.At, n.Move}, waypoint{n.TakeOff, before})
		}
		s.Points = append(s.Points, waypoint{n.Exit, before})
	}
	slices.Reverse(s.Points)
	s.Path = Path{Partial: !end.Reached, Unreachable: unreachable}
	s.Stage, s.Forward, s.Backward, s.Best, s.Safe = pulling, frontier{}, frontier{}, approach{}, approach{}
}
