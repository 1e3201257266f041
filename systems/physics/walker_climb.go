package physics

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics/internal/collide"
)

// riseUnder returns how far the floor climbs from under a walker's pelvis to under the far end of a segment,
// by steps that the walker could take. A ramp or a stair that the end reaches over is thus no wall to it.
func (cr *crowd) riseUnder(w *walker, s *ecs.Segment) float64 {
	const maxStrides = 32
	end := s.End.Add(s.End.Sub(s.Start).Normalize().Scale(s.Radius + w.sweepMargin(s)))
	strides := int(geom.Clamp(math.Ceil(end.Dist(w.position())/max(w.step, minRadius)), 1, maxStrides))
	height := w.Feet
	for i := range strides {
		at, reach := w.position().Lerp(end, float64(i+1)/float64(strides)), height+w.step
		if ground, over := cr.surface.terrain.Height(at); over && ground <= reach {
			height = max(height, ground)
		}
		for j := range w.near {
			if box := &w.near[j].box; box.Bounds().Overlaps(geom.Bounds{Min: at.At(height), Max: at.At(reach)}) {
				if top, over := box.Top(at); over && top.Point.Z <= reach && top.Normal.Z >= ecs.MinFloorNormalZ {
					height = max(height, top.Point.Z)
				}
			}
		}
	}
	return height - w.Feet
}

// collideSegment leaves in the slicer's points where one segment of a walker meets an obstacle.
// Risen records which segments have had their Rise measured in this tick.
func (cr *crowd) collideSegment(w *walker, segment int, obstacle *shape, risen *uint64) {
	s, sl := &w.Segments[segment], &cr.slicer
	low, high := w.band(segment)
	margin := w.sweepMargin(s)
	sl.collide(w, s, &obstacle.box, low, high, margin)
	// A neck or tail that has come down across a fence lies over it. Pushing it off sideways would never end.
	if segment > 0 && len(sl.points) > 0 && obstacle.box.Bounds().Max.Z < high &&
		slices.ContainsFunc(sl.points, func(p collide.ContactPoint2D) bool { return p.Gap < -s.Radius*footShare }) {
		sl.points = sl.points[:0]
	}
	if len(sl.points) == 0 || s.From == s.To || !w.Grounded {
		return
	}
	if bit := uint64(1) << segment; *risen&bit == 0 {
		s.Rise, *risen = cr.riseUnder(w, s), *risen|bit
	}
	raised := w.Feet + s.Rise + w.step
	if s.Rise < minLedge || raised <= low {
		return
	}
	// What is right beside the hind legs stops them at their own height.
	beside := sl.section.Circle(w.position(), s.Radius*footShare)
	sl.collide(w, s, &obstacle.box, raised, max(high, raised+s.Radius), margin)
	if segment == 0 && beside.Gap < margin {
		sl.points = append(sl.points, beside)
	}
}
