package physics

import (
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// A walker's core is the part of its trunk within coreShare of its radius and above kneeShare of its step.
const coreShare, kneeShare = 0.5, 0.75

// cramped reports whether a walker's core would be in something fixed, with its feet at a place and height.
func (p *World) cramped(w *walker, at geom.Vec2, feet float64) bool {
	radius := w.Segments[0].Radius * coreShare
	core := geom.Bounds{Min: at.At(feet + w.Step*kneeShare), Max: at.At(feet + w.Segments[0].Top - hair)}
	for i := range w.near {
		if s := &w.near[i]; s.layer() == ecs.FixedLayer && s.box.Bounds().Grow(radius).Overlaps(core) {
			if p.outline.SliceBox(&s.box, core.Min.Z, core.Max.Z); !p.outline.Empty() && p.outline.Disc(at, radius).Gap < 0 {
				return true
			}
		}
	}
	return false
}

// jams is the last guard against getting inside things. Contacts only push sideways, so on their
// own they would let a walker sink into a cleft that narrows. It reports whether it has refused a
// move, in which case it has dealt with the walker for this tick.
func (p *World) jams(w *walker, to geom.Vec2, feet float64) bool {
	if !p.cramped(w, to, feet) || p.cramped(w, w.place(), w.Feet) {
		return false
	}
	sinking := feet < w.Feet
	if sinking && !p.cramped(w, to, w.Feet) {
		w.moveTo(to)
	} else {
		w.halt(w.place().Sub(to).Normalize())
	}
	if !sinking {
		if !w.Grounded {
			w.Velocity.Z = min(w.Velocity.Z, 0) - ecs.Gravity*dt
		}
		return true
	}
	if w.Wedged += dt; w.Wedged >= wedgeTime && !w.Grounded {
		w.Landing, w.Velocity.Z, w.Grounded, w.Sliding = max(0, -w.Velocity.Z), 0, true, false
		w.Floor, w.Carried = ecs.Hit{Layer: ecs.FixedLayer, Point: w.place().At(w.Feet), Normal: geom.Vec3{Z: 1}}, geom.Vec3{}
	}
	return true
}
