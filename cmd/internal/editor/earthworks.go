package editor

import (
	"fmt"
	"slices"

	"github.com/cycad-engine/cycad/cmd/internal/editor/document"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// rampTo slopes the ground evenly from where the stroke began to a point, and puts back whatever it sloped before.
func (s *stroke) rampTo(to geom.Vec2, radius float64) {
	const shoulder = 0.6 // of the radius, over which it meets the ground
	if s.unramped == nil {
		s.unramped = map[geom.Vec2]float64{}
	}
	from, fade := s.first, max(shoulder*radius, s.layer.spacing)
	way, end := to.Sub(from), s.height
	if height, over := s.terrain.Height(to); over {
		end = height
	}
	s.layer.brush(from, max(way.Len(), from.Dist(s.last))+radius+2*fade, func(at geom.Vec2, value, _, _ float64) float64 {
		before, touched := s.unramped[at]
		if !touched {
			before = value
		}
		height, over := s.terrain.Height(at)
		weight := geom.Smoothstep(radius+fade, radius, toSegment(at, from, to))
		if !over || weight == 0 || way.Len() < s.layer.spacing {
			return before
		}
		s.unramped[at] = before
		goal := geom.Lerp(s.height, end, geom.Clamp(at.Sub(from).Dot(way)/way.Dot(way), 0, 1))
		return before + (goal-height)*weight
	})
}

// holeTo lengthens the stroke's hole to a point or, in reverse, fills the holes that the brush touches there.
func (s *stroke) holeTo(to geom.Vec2, radius float64) error {
	const spacing = 0.5 // radii between two points
	if s.reverse {
		return s.gesture.apply(func(edit *document.Edit) {
			for _, it := range s.scene.items {
				if it.entry.Kind == kindHole && it.placed && !s.scene.outOfReach(it) && it.distanceTo(to) < max(radius, it.entry.Get("radius").Number(0)) {
					edit.Remove(it.entry.ID)
				}
			}
		})
	}
	if len(s.trail) > 0 && s.trail[len(s.trail)-1].Dist(to) < spacing*radius {
		return nil
	}
	s.trail = append(s.trail, to)
	if last := len(s.trail) - 1; last > 1 && toSegment(s.trail[last-1], s.trail[last-2], to) < minSide {
		s.trail = slices.Delete(s.trail, last-1, last) // a straight run needs only its ends
	}
	return s.gesture.apply(func(edit *document.Edit) {
		if s.hole == 0 {
			s.hole = edit.Add(kindHole, document.Pair{Key: "radius", Value: document.Number(round(radius, lengthStep))})
		}
		edit.Set(s.hole, nil, pointsKey, pointList(s.trail))
	})
}

// distanceTo returns how far a place is from an item's path or else its origin, seen from above.
func (it *item) distanceTo(at geom.Vec2) float64 {
	if it.path == nil {
		return it.place.Position.XY().Dist(at)
	}
	distance, line := miss, it.path.line()
	for i, to := range line {
		distance = min(distance, toSegment(at, line[max(0, i-1)], to))
	}
	return distance
}

// pickHeight gives the [Height] brush that of a point.
func (t *Tools) pickHeight(at geom.Vec3) {
	const step = 0.01 // metres
	t.Brush.Height = round(at.Z, step)
	t.status.Show(fmt.Sprintf("The brush's height is %.2f m", t.Brush.Height))
}
