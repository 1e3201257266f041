package navmesh

import (
	"slices"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// probe takes one step outwards from the goal, to learn whether it is shut in.
func (s *searcher) probe() {
	f := &s.Backward
	if f.Expanded == 0 {
		const widest = 2 * side // cells
		if s.goal.Within > widest*s.width {
			f.Expanded, s.Stage = 1, searching
			return
		}
		s.seedPocket()
		if !s.stalled {
			f.Expanded = 1
		}
		return
	}
	met := false
	if len(f.Open) > 0 {
		s.expand(f, func(index int32, _ place, _ patch) bool {
			_, met = s.Forward.find(f.Nodes[index].Patch)
			return !met
		})
	}
	s.Enclosed = len(f.Open) == 0 && !met
	if s.Enclosed || met || f.Expanded > pocketExpansions {
		s.Stage, s.Backward = searching, frontier{Expanded: 1}
	}
}

// weigh takes one step outwards from the end of a way that has a drop in it. The body goes only if there is more room there than it has.
func (s *searcher) weigh() {
	switch f := &s.Backward; {
	case f.Area > s.Confined || f.Expanded >= maxExpansions:
		s.conclude(s.Best, false)
	case len(f.Open) == 0:
		s.giveUp(false)
	default:
		s.expand(f, func(int32, place, patch) bool { return true })
	}
}

// seedPocket opens every patch that is near enough to the goal.
func (s *searcher) seedPocket() {
	reach := geom.V2(1, 1).Scale(s.goal.Within + s.width)
	target, low, high := s.cellAt(s.goal.At.XY()), s.cellAt(s.goal.At.XY().Sub(reach)).tile(), s.cellAt(s.goal.At.XY().Add(reach)).tile()
	for y := low.Y; y <= high.Y; y++ {
		for x := low.X; x <= high.X; x++ {
			t := s.tile(cell{x, y})
			for number, p := range t.allPatches(cell{x, y}) {
				at := s.inPatch(place{tile: t, span: span{patch: uint16(number)}}, p.clamp(target))
				if _, reached := s.miss(at); reached && at.area != deep && !s.inZone(at) {
					s.Backward.relax(node{Patch: s.keyOf(at), At: at.spot(), Parent: -1}, 0)
				}
			}
		}
	}
}

// inZone reports whether a place is deep in one of the zones to avoid, and deeper than the body is.
// Another part of a patch whose nearest place is only just inside may be outside.
func (s *searcher) inZone(p place) bool {
	at := s.point(p.spot())
	return slices.ContainsFunc(s.Request.Avoid, func(z Zone) bool {
		return z.Height <= 0 && at.XY().Dist(z.Centre.XY()) < min(z.Radius, s.Request.From.XY().Dist(z.Centre.XY()))-side*s.width/4
	})
}
