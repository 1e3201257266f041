package physics

import (
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/systems/physics/internal/collide"
)

// slicer finds 2D contacts between walkers and the cross-sections of shapes. It holds only scratch memory.
type slicer struct {
	section collide.Section
	points  []collide.ContactPoint2D
	exposed []meshContact
}

// meshContact is where a walker's segment meets a triangle.
type meshContact struct {
	collide.ContactPoint2D
	segment  int
	triangle *shape
}

// keepIfExposed adds a contact to exposed, unless it is in or behind the plane of a nearer one, and drops
// those that it hides in turn. So a walker slides along a wall without catching on its inner edges.
func (sl *slicer) keepIfExposed(c meshContact, s *ecs.Segment) {
	const (
		flush   = 0.002  // metres
		sameWay = 0.9999 // a cosine
	)
	hides := func(a, b *meshContact) bool {
		offset := b.Point.Sub(a.Point)
		// A long segment that lies along a wall needs a contact at each end.
		otherEnd := s.From != s.To && a.Normal.Dot(b.Normal) > sameWay && offset.Len() > s.Radius
		return a.segment == b.segment && a.Gap <= b.Gap && offset.Dot(a.Normal) < flush && !otherEnd
	}
	if !slices.ContainsFunc(sl.exposed, func(old meshContact) bool { return hides(&old, &c) }) {
		sl.exposed = append(slices.DeleteFunc(sl.exposed, func(old meshContact) bool { return hides(&c, &old) }), c)
	}
}

// collide sets points to where a segment is within margin of the part of a box between two heights.
func (sl *slicer) collide(w *walker, s *ecs.Segment, box *collide.Box, low, high, margin float64) {
	sl.points = sl.points[:0]
	if bounds := w.segmentBounds(s, low, high); bounds.Grow(margin).Overlaps(box.Bounds()) {
		sl.section.SliceBox(box, low, high)
		sl.points = sl.section.Capsule(sl.points, capsuleOf(s), margin)
	}
}
