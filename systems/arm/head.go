package arm

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// maxLean is how far the eye goes towards something, in metres, and maxLeanAcross how much of that may be level.
const maxLean, maxLeanAcross = 1.35, 0.8

// head leans the player towards what the arm alone cannot reach.
type head struct {
	*owner
	// eye is where the eye would be without leaning, and eyeStep how far that moved in the last tick.
	eye, eyeStep geom.Vec3
	// lean is how far the eye has been moved from there.
	lean, leanSpeed geom.Vec3
}

// nextEye returns where the eye will be at the end of this tick, if the player keeps the same pace.
func (hd *head) nextEye() geom.Vec3 { return hd.eye.Add(hd.eyeStep).Add(hd.lean) }

// shoulder returns where the shoulder is when the eye is at a place.
func (hd *head) shoulder(eye geom.Vec3) geom.Vec3 {
	return hd.headingFrame(eye).Apply(hd.body.shoulder.Sub(hd.body.eye))
}

// leanTo returns the move of the eye that brings a point within reach. It is straight towards the
// point, so that the point keeps its place in the view.
func (hd *head) leanTo(point geom.Vec3) geom.Vec3 {
	const headRadius, nearest = 0.14, 0.35 // metres
	direction, offset := point.Sub(hd.eye).Normalize(), point.Sub(hd.shoulder(hd.eye))
	along, reach := offset.Dot(direction), hd.body.reach()
	distance := along - math.Sqrt(max(0, reach*reach-offset.Dot(offset)+along*along))
	distance = min(distance, maxLean, point.Dist(hd.eye)-nearest, maxLeanAcross/max(0.01, direction.XY().Len()))
	if distance <= 0 {
		return geom.Vec3{}
	}
	if hit, found := hd.physics.SweepSphere(hd.eye, hd.eye.AddScaled(direction, distance), headRadius, ecs.Ignoring(ecs.PlayerID)); found {
		distance = hit.Distance
	}
	const tiptoe = 0.1 // metres
	lean := direction.Scale(distance)
	lean.Z = min(lean.Z, tiptoe)
	return lean
}

// keepHeadClear shortens a lean that would carry the head into a wall or the floor on its way to a place.
func (hd *head) keepHeadClear(to geom.Vec3) {
	const headRadius, negligible = 0.11, 1e-4 // metres
	if hd.lean.Len() < negligible && hd.leanSpeed.Len() < negligible {
		hd.lean, hd.leanSpeed = geom.Vec3{}, geom.Vec3{}
		return
	}
	if hit, found := hd.physics.SweepSphere(hd.eye, to, headRadius, ecs.Ignoring(ecs.PlayerID, hd.component().Held)); found {
		hd.lean = hd.lean.Limit(hit.Distance)
	}
}
