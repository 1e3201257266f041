package navmesh

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// A leap costs as much as walking leapCost times as far, and leapPause hip heights besides.
	leapCost, leapPause = 1.5, 6.0
	// leapArc is how far, in hip heights, a leap rises above its higher end.
	leapArc = 0.3
	// maxCrossing is the most cells that a leap is followed over.
	maxCrossing = 4 * side
)

// crossing is a straight way through the air from one place to the next that the body fits on.
type crossing struct {
	from, landing place
	way           geom.Vec2
	// distance is its length over the ground. The floor that it leaves ends at brink, and the one that it lands on begins at shore.
	distance, brink, shore float64
	// highest is the top of what it passes over, lowest the deepest, and ceiling the bottom of what it passes under.
	highest, lowest, ceiling float32
}

// under returns the highest span of a cell whose floor is no higher than a limit, if it reaches above another height.
func (l *layer) under(c cell, limit, above float32) (place, bool) {
	t, spans := l.column(c)
	for i := range slices.Backward(spans) {
		if spans[i].floor <= limit {
			return place{c, spans[i], t}, spans[i].ceiling > above
		}
	}
	return place{}, false
}

// cross follows a direction from a place, over whatever the body could leap on to, for at most a distance.
func (s *searcher) cross(from place, way geom.Vec2, reach float64) (crossing, bool) {
	c := crossing{from: from, way: way, highest: from.floor, lowest: from.floor, ceiling: float32(math.Inf(1))}
	limit, last := from.floor+max(s.climb, float32(s.body.LeapHeight)), from
	for i := 1; i <= min(int(reach/s.width), maxCrossing); i++ {
		s.work += 2
		distance := float64(i) * s.width
		p, ok := s.under(s.cellAt(s.centre(from.cell).Add(way.Scale(distance))), limit, from.floor)
		if !ok || p.area == keptOut {
			break
		}
		if p.cell != last.cell && (!s.joins(&last.span, &p.span) || p.area != dry) {
			c.shore = distance
			if c.brink == 0 {
				c.brink = distance
			}
		}
		c.highest, c.lowest, c.ceiling, last = max(c.highest, p.floor), min(c.lowest, p.floor), min(c.ceiling, p.ceiling), p
		if p.walkable() && p.area == dry && float64(from.floor-p.floor) <= s.body.safeDrop() {
			c.landing, c.distance = p, distance
			return c, true
		}
	}
	return c, false
}

// clear reports whether the whole width of the body gets across. It vaults nothing that is higher than a step above both ends.
func (c *crossing) clear(s *searcher) bool {
	top := max(c.from.floor, c.landing.floor)
	limit, needed := top+s.climb, top+s.headroom
	if s.body.leaps() && c.brink > 0 {
		needed += float32(leapArc * s.body.Hip)
	}
	if c.highest > limit || c.ceiling < needed {
		return false
	}
	beside := geom.V2(c.way.Y, -c.way.X).Scale(max(s.size.Radius, s.width))
	for distance := max(c.brink, s.width); distance < c.distance; distance += s.width {
		s.work += 4
		at := s.centre(c.from.cell).Add(c.way.Scale(distance))
		for _, p := range [...]geom.Vec2{at.Add(beside), at.Sub(beside)} {
			if _, ok := s.under(s.cellAt(p), limit, needed); !ok {
				return false
			}
		}
	}
	return true
}

// links opens what the body can leap or drop to from a place at the edge of the mesh.
func (e *expansion) links(from place, out cell) {
	if from.area != dry {
		return
	}
	if !e.body.leaps() {
		e.drop(from, out.vector())
		return
	}
	for _, turn := range [...]float64{0, -1, 1} {
		e.leap(from, geom.V2(float64(out.X)-turn*float64(out.Y), float64(out.Y)+turn*float64(out.X)).Normalize())
	}
}

// onward returns where the body gets to by walking a distance in a direction.
func (s *searcher) onward(from place, way geom.Vec2, distance float64) place {
	to, _ := s.trace(from, s.cellAt(s.centre(from.cell).Add(way.Scale(max(0, distance)))))
	return to
}

func (e *expansion) drop(from place, way geom.Vec2) {
	const margins = 8 // cells: that above, that below, and a face that is not quite sheer
	c, ok := e.cross(from, way, margins*e.width)
	if ok && c.landing.floor < from.floor-e.climb && c.lowest > c.landing.floor-e.climb && c.clear(e.searcher) {
		e.link(from, from, e.onward(c.landing, way, e.body.Hip), Drop, true)
	}
}

func (e *expansion) leap(from place, way geom.Vec2) {
	const longestDown = 1.25 // times its longest on the level
	const square = 1.15      // how much further than the nearest edge that which it leaps may be. It does not leap along one.
	c, ok := e.cross(from, way, longestDown*e.body.LeapLength)
	if !ok || c.brink == 0 || c.brink > (square*float64(from.room)/roomPerCell+1)*e.width {
		return
	}
	if i, known := e.f.find(e.keyOf(c.landing)); known && e.f.Nodes[i].Closed {
		return
	}
	rise, takeOff := float64(c.landing.floor-from.floor), from
	if rise > e.size.Step {
		// It needs room for its head before the face of a ledge.
		takeOff = e.onward(from, way.Scale(-1), e.body.Snout-c.shore+e.width)
	}
	if !c.clear(e.searcher) {
		return
	}
	// It lands well in from the edge, or well out from the foot of a ledge, if it can leap that far.
	beyond := e.body.Hip
	if -rise > e.size.Step {
		beyond = e.body.Hip + e.body.Snout/2
	}
	for _, landing := range [...]place{e.onward(c.landing, way, beyond-(c.distance-c.shore)), c.landing} {
		distance := e.centre(takeOff.cell).Dist(e.centre(landing.cell))
		rise = float64(landing.floor - takeOff.floor)
		if e.body.canLeap(distance, rise) && (-rise <= e.size.Step || distance-c.brink >= e.body.Hip) {
			back := c.distance
			if -rise > e.size.Step {
				back = max(back, e.body.Snout+c.brink)
			}
			e.link(from, takeOff, landing, Leap, !e.body.canLeap(back, -rise))
			return
		}
	}
}

func (e *expansion) link(exit, takeOff, landing place, move Move, irreversible bool) {
	start, end := e.point(takeOff.spot()), e.point(landing.spot())
	if avoids(e.Request.Avoid, e.from, start) && avoids(e.Request.Avoid, start, end) {
		n := node{Patch: e.keyOf(landing), Exit: exit.spot(), TakeOff: takeOff.spot(), At: landing.spot(), Move: move}
		e.open(n, e.from.Dist(start)+leapCost*start.Dist(end)+leapPause*e.body.Hip, irreversible)
	}
}
