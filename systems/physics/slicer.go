package physics

import (
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/systems/physics/internal/collide"
)

// slicer finds 2D contacts between walkers and the cross-sections of shapes. It holds only scratch memory.
type slicer struct {
	section collide.Section
	points  []collide.ContactPoint2D
}

// collide sets points to where a segment is within margin of the part of a box between two heights.
func (sl *slicer) collide(w *walker, s *ecs.Segment, box *collide.Box, low, high, margin float64) {
	sl.points = sl.points[:0]
	if bounds := w.segmentBounds(s, low, high); bounds.Grow(margin).Overlaps(box.Bounds()) {
		sl.section.SliceBox(box, low, high)
		sl.points = sl.section.Capsule(sl.points, capsuleOf(s), margin)
	}
}
