package navmesh

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// footing returns the place on the mesh at which the body starts, and how it gets there. It may be too near to a wall to be on one.
func (s *searcher) footing() (place, Move, bool) {
	const maxCells = 300
	feet := s.Request.From
	c := s.cellAt(feet.XY())
	var queue []place
	// Its centre may be over a crack or a rim, with a foot on the floor beside that.
	for _, d := range [...]cell{{}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
		if p, ok := s.place(spot{X: c.X + d.X, Y: c.Y + d.Y, Z: float32(feet.Z)}); ok && (len(queue) == 0 || queue[0].cell != c) {
			queue = append(queue, p)
		}
	}
	for i := 0; i < min(len(queue), maxCells); i++ { //nolint:intrange // the queue grows
		if queue[i].walkable() {
			return queue[i], Walk, true
		}
		s.work += len(queue) / 2
		for _, d := range directions {
			next, ok := s.step(queue[i], d)
			if ok && next.room >= queue[i].room && !slices.ContainsFunc(queue, func(p place) bool { return p.cell == next.cell }) {
				queue = append(queue, next)
			}
		}
	}
	return s.wayOff(place{cell: c, span: span{floor: float32(feet.Z), area: steep}})
}

// wayOff returns the nearest place to which the body can get from one that is off the mesh, such as the top of a post.
func (s *searcher) wayOff(from place) (to place, move Move, found bool) {
	const bearings = 16
	least := math.Inf(1)
	for i := range bearings {
		way := geom.Facing(2 * math.Pi * float64(i) / bearings)
		if c, ok := s.cross(from, way, s.body.Snout+2*s.body.Hip); ok && c.clear(s) && c.distance < least {
			to, least, found = c.landing, c.distance, true
		}
	}
	switch rise := to.floor - from.floor; {
	case max(rise, -rise) <= s.climb:
		return to, Walk, found
	case s.body.leaps():
		return to, Leap, found
	default:
		return to, Drop, found
	}
}
