package arm

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// takeRange is how far from the eye, in metres, a thing can be taken, and takeAcross how much
	// of that may be level. The player stoops and leans to cover what the arm cannot.
	takeRange, takeAcross = 2.3, 1.65
	// takeCone is how far from the line of sight, in radians, a thing may lie and still be taken.
	takeCone = 0.14
	// takeSeconds is the time from the button to the closing of the hand, for a thing within the arm's length.
	takeSeconds = 0.28
	// The masses, in kilograms, that the player can swing, lift, and move at all.
	swingMass, liftMass, dragMass = 5.0, 40.0, 100.0
	// palmSize is the half size, in metres, up to which a thing fits in the hand.
	palmSize = 0.11
	// rimTilt is how far the hand tips up, in radians, over the edge of a larger thing.
	rimTilt = 0.5
)

// picker chooses what the hand would take, and where to hold it.
type picker struct {
	*owner
	head    *head
	classic *classicArm
	solids  []ecs.Solid // scratch
}

// pickTarget returns the thing that the player would take: the one nearest the line of sight, favouring what has a grip.
func (pk *picker) pickTarget() ecs.ID {
	const gripFavour, nearFavour = takeCone, 0.02 // radians, and radians for each metre
	eye, direction := pk.classic.sightLine()
	pk.solids = pk.physics.OverlapSphere(pk.solids[:0], eye, takeRange, ecs.Filter{Skip: ^ecs.LooseLayer})
	best, least := ecs.None, math.Inf(1)
	for _, solid := range pk.solids {
		point := nearestToLine(solid.Box, eye, direction)
		offset := point.Sub(eye)
		angle := math.Acos(geom.Clamp(offset.Normalize().Dot(direction), -1, 1))
		score := angle + nearFavour*offset.Len()
		if ecs.Grips.Has(pk.world, solid.ID) {
			score -= gripFavour
		}
		if angle > takeCone || score >= least || !pk.canTake(solid.ID) || solid.Box.Nearest(eye).XY().Dist(eye.XY()) > takeAcross {
			continue
		}
		// Aiming a little short keeps whatever it lies on from hiding it.
		if _, hidden := pk.physics.Ray(eye, point.Lerp(eye, 0.03), ecs.Ignoring(ecs.PlayerID, solid.ID)); !hidden {
			best, least = solid.ID, score
		}
	}
	return best
}

// nearestToLine returns a point of a box that lies on a ray, or else close to it.
func nearestToLine(box geom.Box, from, direction geom.Vec3) geom.Vec3 {
	point := box.Nearest(from)
	for range 8 {
		point = box.Nearest(from.AddScaled(direction, max(0, point.Sub(from).Dot(direction))))
	}
	return point
}

func (pk *picker) canTake(id ecs.ID) bool {
	return pk.holdable(id) && !pk.isFrozen(id) && !pk.standsOn(id) && pk.canMove(id)
}

// canMove reports whether a body is light enough to drag, or hangs on a link or a joint.
func (pk *picker) canMove(id ecs.ID) bool {
	return pk.carcass(id) != nil || ecs.Bodies.Get(pk.world, id).ScaledMass < dragMass || pk.physics.Hung(id)
}

// planHold decides how a thing is to be held.
func (pk *picker) planHold(id ecs.ID) hold {
	if doll := pk.carcass(id); doll != nil {
		return pk.planCarcassHold(id, doll)
	}
	grip, isGun := ecs.Grips.Get(pk.world, id), ecs.Guns.Has(pk.world, id)
	at := *ecs.Transforms.Get(pk.world, id)
	h := hold{Style: carried, Turn: snapToAxes(geom.Yaw(-pk.view().Heading).Mul(at.Rotation))}
	switch size := pk.size(id); {
	case grip != nil && (grip.Hold != nil || isGun):
		h.Style = aimed
	case grip != nil:
		h.Style = wielded
	case max(size.X, size.Y, size.Z) < 2*palmSize:
		h.Style = palmed
	}
	if grip != nil {
		h.Palm = grip.Palm
	} else {
		rim, low := pk.contactPose(id, h.Style == palmed)
		h.Rim, h.Low = at.Inverse().Mul(rim), at.Inverse().Mul(low)
		h.Palm = h.Rim
	}
	if pk.solverMass(id) > liftMass || pk.physics.Tethered(id) {
		h.Style = dragged
		h.Across = pk.headingFrame(pk.head.eye).Unapply(at.Apply(h.Palm.Position)).XY()
	}
	h.Palm.Scale = 1 / at.Scale
	const awkward = 1.8 // radians from the hand as it comes down
	palm, easy := at.Mul(h.Palm), geom.Orient(pk.view().Heading, -0.2, 0.2)
	if grip != nil && h.Style != dragged && easy.Inverse().Mul(palm.Rotation).Vector().Len() > awkward {
		const overHandle = 0.04 // metres
		h.First, h.Unsettled = at.Inverse().Mul(geom.Pose(palm.Position.Add(geom.V3(0, 0, overHandle)), easy)), 1
	}
	pk.fitHand(id, &h)
	return h
}

// snapToAxes returns the nearest rotation that takes every axis on to an axis.
func snapToAxes(turn geom.Quat) geom.Quat {
	back := turn.Inverse()
	up := mainAxis(back.Rotate(geom.V3(0, 0, 1)))
	ahead := back.Forward()
	return geom.LookAlong(mainAxis(ahead.AddScaled(up, -ahead.Dot(up))), up).Inverse()
}

// mainAxis returns the axis, with its sign, that is nearest to a direction.
func mainAxis(v geom.Vec3) geom.Vec3 {
	switch size := v.Abs(); {
	case size.X >= size.Y && size.X >= size.Z:
		return geom.V3(math.Copysign(1, v.X), 0, 0)
	case size.Y >= size.Z:
		return geom.V3(0, math.Copysign(1, v.Y), 0)
	default:
		return geom.V3(0, 0, math.Copysign(1, v.Z))
	}
}

// contactPose returns where, in the world, the palm meets a thing that has no grip: on top of a small one,
// over the near edge of a larger, and flat against one that is too tall for that. It also returns
// a place low on the near side, from which to hoist it.
func (pk *picker) contactPose(id ecs.ID, small bool) (palm, low geom.Transform) {
	const rimReach = 0.25 // metres above the shoulder
	eye, direction := pk.classic.sightLine()
	var box geom.Box
	least := math.Inf(1)
	for _, collider := range ecs.Colliders.Get(pk.world, id).Boxes {
		candidate := collider.Box.Transformed(*ecs.Transforms.Get(pk.world, id))
		offset := nearestToLine(candidate, eye, direction).Sub(eye)
		if miss := offset.Cross(direction).Len() + offset.Len()/100; miss < least {
			box, least = candidate, miss
		}
	}
	// The same box with +Y away from the player and +Z up.
	heading := geom.Yaw(pk.view().Heading)
	turn := snapToAxes(heading.Inverse().Mul(box.Rotation))
	frame, half := geom.Pose(box.Centre, box.Rotation.Mul(turn.Inverse())), turn.Rotate(box.Half).Abs()
	if small {
		palm = frame.Mul(geom.At(geom.V3(0, min(0, 0.06-half.Y)-0.015, half.Z)))
		return palm, palm
	}
	shoulder, seen := frame.Unapply(pk.head.shoulder(eye)), frame.Unapply(nearestToLine(box, eye, direction))
	inset := max(0, half.X-0.06)
	at, tilt := geom.V3(geom.Clamp(seen.X+0.12, -inset, inset), -half.Y, half.Z), rimTilt
	if half.Z > shoulder.Z+rimReach {
		at.Z, tilt = geom.Clamp(min(seen.Z, shoulder.Z), -half.Z, half.Z), math.Pi/2
	}
	palm = frame.Mul(geom.Pose(at, geom.Orient(0, tilt, 0)))
	if half.Z < palmSize {
		return palm, palm
	}
	const maxSlide = 0.65 // metres
	at.Z = max(at.Z-maxSlide, min(at.Z, -half.Z/2))
	return palm, frame.Mul(geom.Pose(at, geom.Orient(0, math.Pi/2, 0)))
}
