package physics

import (
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// A walker's core is the part of its trunk within coreShare of its radius and above kneeShare of its step.
const coreShare, kneeShare = 0.5, 0.75

// coreOverlaps reports whether a walker's core would be in something fixed, with its feet at a place and height.
func (ft *footing) coreOverlaps(w *walker, at geom.Vec2, feet float64) bool {
	radius := w.Segments[0].Radius * coreShare
	core := geom.Bounds{Min: at.At(feet + w.Step*kneeShare), Max: at.At(feet + w.Segments[0].Top - heightEpsilon)}
	for i := range w.near {
		if s := &w.near[i]; s.layer() == ecs.FixedLayer && s.box.Bounds().Grow(radius).Overlaps(core) {
			ft.slicer.section.SliceBox(&s.box, core.Min.Z, core.Max.Z)
			if !ft.slicer.section.Empty() && ft.slicer.section.Circle(at, radius).Gap < 0 {
				return true
			}
		}
	}
	return false
}

// resolveJam refuses a move that would put a walker inside something fixed. Contacts only push sideways,
// so alone they would let it sink into a narrowing cleft. It reports whether it refused, in which
// case it has placed the walker for this tick.
func (ft *footing) resolveJam(w *walker, to geom.Vec2, feet float64) bool {
	if !ft.coreOverlaps(w, to, feet) || ft.coreOverlaps(w, w.position(), w.Feet) {
		return false
	}
	sinking := feet < w.Feet
	if sinking && !ft.coreOverlaps(w, to, w.Feet) {
		w.moveTo(to)
	} else {
		w.clipVelocity(w.position().Sub(to).Normalize())
	}
	if !sinking {
		if w.Grounded {
			return true
		}
		w.Velocity.Z = -ecs.Gravity * dt // it is held where it is, so it gathers no speed
	}
	w.Wedged += dt
	if w.Wedged >= wedgeTime && !w.Grounded {
		w.Landing, w.Velocity.Z, w.Grounded, w.Sliding = max(0, -w.Velocity.Z), 0, true, false
		w.Floor, w.Carried = ecs.Hit{Layer: ecs.FixedLayer, Point: w.position().At(w.Feet), Normal: geom.Vec3{Z: 1}}, geom.Vec3{}
	}
	return true
}
