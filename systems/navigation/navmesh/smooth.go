package navmesh

import (
	"slices"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// waypoint is a corner while it is still a spot of the mesh.
type waypoint struct {
	At   spot `cbor:"At"`
	Move Move `cbor:"Move"`
}

// walks reports whether the body can walk straight from one spot to another.
func (s *searcher) walks(from, to spot) bool {
	start, ok := s.place(from)
	if !ok || !avoids(s.Request.Avoid, s.point(from), s.point(to)) {
		return false
	}
	end, ok := s.trace(start, to.cell())
	return ok && max(end.floor-to.Z, to.Z-end.floor) <= s.climb
}

// pull drops the points between the last that is settled and the furthest that the body can walk straight to from there.
func (s *searcher) pull() {
	rest := s.Points[s.Settled:]
	if len(rest) == 1 {
		s.Stage, s.Settled = easing, 0
		return
	}
	end := 1
	for move := rest[1].Move; (move == Walk || move == Wade) && end+1 < len(rest) && rest[end+1].Move == move; {
		end++
	}
	// It gallops ahead, and then halves its way back.
	seen, hidden := 1, end+1
	for stride := 1; seen+1 < hidden; stride *= 2 {
		try := min(seen+stride, end)
		if hidden <= end {
			try = (seen + hidden) / 2
		}
		if s.walks(rest[0].At, rest[try].At) {
			seen = try
		} else {
			hidden = try
		}
	}
	s.work += len(rest) / 2
	if !s.stalled {
		s.Points = slices.Delete(s.Points, s.Settled+1, s.Settled+seen)
		s.Settled++
	}
}

// ease settles the next corner: it drops one that is not needed, and moves another to where there is more room.
func (s *searcher) ease() {
	i := s.Settled + 1
	if i >= len(s.Points) {
		s.publish()
		return
	}
	cramped := false
	if i+1 < len(s.Points) && s.Points[i].Move == Walk && s.Points[i+1].Move == Walk {
		before, at, after := s.Points[i-1].At, s.Points[i].At, s.Points[i+1].At
		if s.walks(before, after) {
			s.Points = slices.Delete(s.Points, i, i+1)
			return
		}
		at = s.roomier(before, at, after)
		cramped = s.cramped(before, at, after)
		if cramped {
			at = s.lineUp(before, at, after)
		}
		if !s.stalled {
			s.Points[i].At = at
		}
	}
	at, _ := s.place(s.Points[i].At)
	if !s.stalled {
		room := max(0, (float64(at.room)/roomPerCell-0.5)*s.width-s.size.Radius)
		s.Path.Corners = append(s.Path.Corners, Corner{s.point(s.Points[i].At), s.Points[i].Move, room, cramped})
		s.Settled++
	}
}

// roomier returns the spot with the most room, uphill in that from a corner, through which the way is still straight.
func (s *searcher) roomier(before, corner, after spot) spot {
	var trail [border]spot
	steps := 0
	for at, ok := s.place(corner); ok && steps < len(trail); steps++ {
		best := at
		for d := range directions {
			next, joined := s.stride(at, directions[d])
			if joined && next.room > best.room {
				best = next
			}
			if !joined {
				continue
			}
			next, joined = s.stride(next, directions[(d+1)%len(directions)])
			if joined && next.room > best.room {
				best = next
			}
		}
		if best.cell == at.cell {
			break
		}
		at, trail[steps] = best, best.spot()
	}
	for _, at := range slices.Backward(trail[:steps]) {
		if s.walks(before, at) && s.walks(at, after) {
			return at
		}
	}
	return corner
}

// way returns the direction from one spot to another.
func (s *searcher) way(from, to spot) geom.Vec2 {
	return s.centre(to.cell()).Sub(s.centre(from.cell())).Normalize()
}

// cramped reports whether the body's head would leave the mesh, as it turned at a corner.
func (s *searcher) cramped(before, corner, after spot) bool {
	in, out := s.way(before, corner), s.way(corner, after)
	from, ok := s.place(corner)
	for _, share := range [...]float64{0.3, 0.7} {
		if ok {
			_, ok = s.trace(from, s.cellAt(s.centre(from.cell).Add(in.Lerp(out, share).Normalize().Scale(s.body.Snout))))
		}
	}
	return !ok
}

// lineUp draws a cramped corner back along the way out of it, if there is room to turn there. So a long body meets a doorway head first.
func (s *searcher) lineUp(before, corner, after spot) spot {
	const tries, furthest = 4, 1.3 // times its snout's reach
	const sameWay = 0.8            // a cosine. Beyond it, the corner before would be the sharper.
	from, ok := s.place(corner)
	for i := 1.0; ok && i <= tries; i++ {
		at := s.onward(from, s.way(after, corner), i/tries*furthest*s.body.Snout).spot()
		if (s.Settled == 0 || s.way(before, at).Dot(s.way(before, corner)) > sameWay) && !s.cramped(before, at, after) && s.walks(before, at) && s.walks(at, after) {
			return at
		}
	}
	return corner
}

// publish finishes the path. It begins with the way on to the mesh, if that is not a walk, and ends on the goal, if that is on it.
func (s *searcher) publish() {
	if first := s.Points[0]; first.Move != Walk {
		s.Path.Corners = slices.Insert(s.Path.Corners, 0, Corner{At: s.point(first.At), Move: first.Move})
	}
	if end := s.Points[len(s.Points)-1].At; len(s.Path.Corners) > 0 && s.Request.Purpose == ToGoal && end.cell() == s.cellAt(s.goal.At.XY()) {
		s.Path.Corners[len(s.Path.Corners)-1].At = s.goal.At.XY().At(float64(end.Z))
	}
	s.Stage, s.Points, s.Settled = done, nil, 0
}
