package editor

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/mods/levels"
)

// joint is the end of a piece or a row, where another may join it.
type joint struct{ at, outward geom.Vec2 }

// endsOf returns those of a fixed thing that is long and narrow, or nil.
func endsOf(m *template) []geom.Vec3 {
	const minAspect, minLength = 1.5, 0.9 // metres
	half, model := m.box.Half, ecs.ModelOf(m.object.Prefab)
	if !m.floor || model != nil && model.Sway > 0 || max(half.X, half.Y) < minAspect*min(half.X, half.Y) {
		return nil
	}
	length, turn := levels.Span(m.object.Prefab)
	if length < minLength {
		return nil
	}
	end := geom.V2(length/2/m.scale(), 0).Rotate(-turn).At(0)
	middle := end.Scale(levels.PieceBox(m.object.Prefab).Centre.Dot(end) / end.Dot(end))
	return []geom.Vec3{middle.Sub(end), middle.Add(end)}
}

func (it *item) joints() []joint {
	var a, afterA, b, beforeB geom.Vec2
	switch {
	case it.template != nil && it.template.ends != nil:
		a, b = it.place.Apply(it.template.ends[0]).XY(), it.place.Apply(it.template.ends[1]).XY()
		afterA, beforeB = b, a
	case it.entry.Kind == kindRow && it.path != nil && len(it.path.points) > 1:
		points, last := it.path.points, len(it.path.points)-1
		a, afterA, beforeB, b = points[0], points[1], points[last-1], points[last]
	default:
		return nil
	}
	return []joint{{a, a.Sub(afterA).Normalize()}, {b, b.Sub(beforeB).Normalize()}}
}

// joints returns those of all in view but one item, which may be nil. There are none while snapping is off.
func (t *Tools) joints(except *item) (joints []joint) {
	for _, it := range t.scene.items {
		if t.pointer.Free || it.path == nil && (it.template == nil || it.template.ends == nil) {
			continue
		}
		if (except == nil || it.entry.ID != except.entry.ID) && !t.scene.hidden[it.entry.ID] && t.camera.within(it.bounds, markerRange) {
			joints = append(joints, it.joints()...)
		}
	}
	return joints
}

// snapReach returns how near to a joint, in metres, a point must be to go to it.
func (t *Tools) snapReach(at geom.Vec3) float64 {
	const pixels, least = 12, 0.3 // metres
	return max(least, pixels*at.Dist(t.camera.Eye)/t.camera.focal())
}

func nearestJoint(joints []joint, to geom.Vec2, reach float64) (nearest joint, found bool) {
	for _, j := range joints {
		if distance := j.at.Dist(to); distance < reach {
			nearest, found, reach = j, true, distance
		}
	}
	return nearest, found
}

// joinEnds returns what corrects a move of one piece, so that an end of it meets another's if it comes near.
func (t *Tools) joinEnds(items []*item) func(by geom.Vec3) geom.Vec3 {
	var own, others []joint
	if len(items) == 1 && items[0].template != nil {
		own, others = items[0].joints(), t.joints(items[0])
	}
	return func(by geom.Vec3) geom.Vec3 {
		for _, end := range own {
			at := end.at.Add(by.XY())
			if j, found := nearestJoint(others, at, t.snapReach(t.scene.onGround(at))); found && !t.pointer.Free {
				return j.at.Sub(end.at).At(by.Z)
			}
		}
		return by
	}
}

// continuation returns the place near another at which a new piece carries on from an end, straight or round a corner.
func (t *Tools) continuation(m *template, near placement) placement {
	const attraction = 0.35 // of its length
	if m.ends == nil {
		return near
	}
	axis := m.ends[1].Sub(m.ends[0]).XY().Scale(m.scale())
	middle := m.ends[0].Lerp(m.ends[1], 0.5).XY().Scale(m.scale())
	best, reach := near, attraction*axis.Len()
	for _, j := range t.joints(nil) {
		for _, corner := range [...]float64{0, math.Pi / 2, -math.Pi / 2} {
			way := j.outward.Rotate(corner)
			centre := j.at.Add(way.Scale(axis.Len() / 2))
			distance := centre.Dist(near.at.XY())
			if distance >= reach {
				continue
			}
			// Of the two ways round, it takes that which is nearer to how it is held.
			turn := geom.WrapAngle(2*(way.Heading()-axis.Heading()-near.heading)) / 2
			reach, best.heading = distance, near.heading+turn
			best.at = centre.Sub(middle.Rotate(best.heading)).At(near.at.Z)
		}
	}
	return best
}
