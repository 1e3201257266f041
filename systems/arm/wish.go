package arm

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// The timing of acts, in seconds from the button.
const (
	pressHover, pressLift, pressSeconds = 0.34, 0.5, 0.6
	// clearSeconds is the time for a dropped thing to fall clear of the hand, which then collides again.
	clearSeconds                            = 0.3
	swingWindUp, swingSeconds               = 0.2, 0.48
	throwWindUp, throwRelease, throwSeconds = 0.26, 0.37, 0.55
)

// How briskly the goal moves, in radians a second: it is most of the way there in three over this.
const (
	leisurely, brisk, violent = 10.0, 20.0, 42.0
)

// tattooPitch is how far down she must look, in radians, to raise her forearm, and
// pastTargetPitch how far if there is something there to take.
const tattooPitch, pastTargetPitch = -1.0, -1.17

// slumped is how far the eye sinks below a crouch when she is dead or drugged, in metres.
var slumped = geom.V3(0, 0, -0.68)

// wish is what the arm would do in this tick if nothing stood in its way.
type wish struct {
	// palm is from the eye and turned with her heading.
	palm    geom.Transform
	haste   float64
	fingers fingers
	lean    geom.Vec3
	// withView makes the palm tilt with the view at once, as sights must.
	withView bool
	// solid says that the empty hand collides.
	solid bool
}

// key returns a place for the palm: metres from the eye, then heading, pitch and roll in degrees.
// With no roll the palm faces down, and with 90 it faces left.
func key(x, y, z, heading, pitch, roll float64) geom.Transform {
	return geom.Pose(geom.V3(x, y, z), geom.Orient(geom.Radians(heading), geom.Radians(pitch), geom.Radians(roll)))
}

// Places for the palm, in the view's space.
var (
	reaching   = key(0.11, 0.48, -0.12, 14, 40, 14)
	eager      = key(0.24, 0.42, -0.22, 20, 38, 20)
	showing    = key(0.21, 0.42, -0.12, 22, 42, 24)
	ready      = key(0.25, 0.42, -0.2, 12, -8, 84)
	swingPath  = []geom.Transform{key(0.36, 0.24, -0.02, -15, 48, 118), key(0.14, 0.56, -0.1, 0, -62, 112), key(-0.14, 0.42, -0.34, 55, -85, 120)}
	throwPath  = []geom.Transform{key(0.3, 0.1, 0.06, 0, 95, 35), key(0.16, 0.48, 0.02, 8, 35, 10), key(0.02, 0.46, -0.3, 25, -45, -5)}
	stowedHip  = key(0.27, 0.02, -0.62, 0, -75, 90)
	stowedBack = key(0.3, 0.04, 0.02, 0, 95, 90)
)

// inView takes a place from the view's space to that of goals, by way of the classic arm.
func (a *Arm) inView(palm geom.Transform) geom.Transform {
	return geom.Pose(geom.Vec3{}, geom.Orient(0, a.view().Pitch, 0)).Mul(a.Free.apply(palm))
}

// toward returns the wish to put the palm somewhere in the world, leaning as far as that takes.
func (a *Arm) toward(palm geom.Transform) wish {
	return wish{palm: a.headingFrame(a.nextEye()).Inverse().Mul(palm), haste: brisk, lean: a.leanTo(palm.Position)}
}

// restingGoal hangs the hand at her side, swinging with her stride.
func (a *Arm) restingGoal() geom.Transform {
	swing := -0.14 * a.pace() * math.Sin(2*math.Pi*a.Walked)
	at := a.body.shoulder.Sub(a.body.eye).Add(geom.V3(0.06, 0.05+swing, -0.97*a.body.reach()))
	return key(at.X, at.Y, at.Z, 0, -80, 90)
}

func (a *Arm) wish(input ecs.Input) wish {
	if a.public().Held != ecs.None {
		return a.holdingWish(input)
	}
	w := wish{palm: a.restingGoal(), haste: leisurely, fingers: relaxedFingers}
	switch {
	case a.control().Limp:
		w.lean = slumped
	case a.Act == taking:
		w = a.takingWish()
	case a.Act == pressing:
		w = a.pressingWish()
	case a.Act == throwing:
		w = wish{palm: a.inView(throwPath[len(throwPath)-1]), haste: brisk, fingers: openFingers}
	case input.Held.Has(ecs.Reach):
		w = wish{palm: a.inView(a.stretched(reaching)), haste: brisk, fingers: openFingers, withView: true}
		w.solid = a.elapsed() > clearSeconds
		if a.public().Shape == asset.ShapePointing {
			w.fingers = pointingFingers
		}
	case a.readsTattoo():
		w.palm, w.withView = a.inView(readingPalm()), true
	case a.public().Target != ecs.None && !a.public().Classic:
		// With no cross-hair, the hand coming up is what tells that something can be taken.
		w.palm, w.withView, w.fingers = a.inView(eager), true, openFingers.lerp(relaxedFingers, 0.4)
	}
	return w
}

// takingWish brings the open hand down on to its place from behind the back of the hand,
// so that it does not go through the thing on its way.
func (a *Arm) takingWish() wish {
	const arc, highest = 0.6, 0.16 // a share of the way left, and metres
	palm := a.handOn(a.Wanted)
	left := palm.Unapply(a.public().Palm.Position).XY().Len()
	w := a.toward(palm.Mul(geom.At(geom.V3(0, 0, min(highest, arc*left)))))
	w.fingers, w.lean = openFingers, a.leanTo(palm.Position)
	return w
}

// pressingWish brings the finger to just before its spot, and only then pushes straight in and
// draws straight back, so that it brushes no other key.
func (a *Arm) pressingWish() wish {
	const hover, depth = 0.06, 0.025 // metres
	t, push := a.elapsed(), -hover
	if t > pressHover && t < pressLift {
		push = depth
	}
	w := a.toward(geom.Pose(a.Spot.Position.AddScaled(a.Push, push), a.Spot.Rotation))
	w.fingers, w.solid, w.haste, w.lean = pointingFingers, t > pressHover, 1.4*brisk, a.leanTo(a.Spot.Position.AddScaled(a.Push, depth))
	return w
}

// stretched moves a place ahead by as much as her arm is longer than the one that the keys were made for.
func (a *Arm) stretched(palm geom.Transform) geom.Transform {
	palm.Position.Y += a.body.reach() - defaultReach
	return palm
}

func (a *Arm) readsTattoo() bool {
	pitch := a.view().Pitch
	return a.body.forearmTattoo && (pitch < pastTargetPitch || pitch < tattooPitch && a.public().Target == ecs.None)
}

// readingPalm lays the forearm across the view with its back to the eye, as for reading a watch.
func readingPalm() geom.Transform {
	return geom.Pose(geom.V3(-0.125, 0.36, -0.035), geom.LookAlong(geom.V3(-1, 0.2, 0.2), geom.V3(0, -1, 0.3)))
}

func (a *Arm) holdingWish(input ecs.Input) wish {
	const settleSeconds = 0.25
	a.Hold.Unsettled = max(0, a.Hold.Unsettled-ecs.TickSeconds/settleSeconds)
	w := wish{haste: brisk, fingers: a.Hold.Fingers}
	switch t := a.elapsed(); {
	case a.Hold.Style == dragged:
		w = a.draggingWish()
	case a.Act == stowing && a.slotFor(a.public().Held) == &a.public().Hip:
		w.palm = stowedHip
	case a.Act == stowing:
		w.palm = stowedBack
	case a.Hold.Style == carried:
		w.palm, w.haste = a.carryingGoal(), leisurely
		w.fingers = w.fingers.lerp(flatFingers, a.Hold.Hoist)
	case a.Act == swinging:
		w.palm, w.haste = a.stroke(swingPath, (t-swingWindUp)/(0.7*(swingSeconds-swingWindUp)))
	case a.Act == throwing:
		w.palm, w.haste = a.stroke(throwPath[:2], 3*(t-throwWindUp)/(throwRelease-throwWindUp))
	case a.readsTattoo() && a.atEase(input):
		w.palm, w.haste, w.withView = a.inView(readingPalm()), leisurely, true
		if a.Hold.Style == aimed {
			w.palm = w.palm.Mul(key(0, -0.01, 0.03, 0, 42, 0)) // cocking the wrist swings a stock under her arm
		}
	case a.Hold.Style == aimed:
		w.palm, w.withView = a.inView(a.aimingGoal(input)), true
	case a.Hold.Style == wielded:
		w.palm, w.withView = a.inView(ready), true
	default:
		w.palm, w.withView = a.inView(showing), true
	}
	if a.public().Trigger {
		w.fingers = w.fingers.squeezed()
	}
	return w
}

// atEase reports whether she has had the thing for a moment and is doing nothing with it.
func (a *Arm) atEase(input ecs.Input) bool {
	const moment = 1.0 // seconds
	return !a.public().Classic && !(input.Held | input.Pressed).Has(ecs.Reach|ecs.Use) && a.world.Time() > a.SightedUntil && a.elapsed() > moment
}

// stroke returns the place at a share of the way along a path. Before the start, it winds up to it.
func (a *Arm) stroke(path []geom.Transform, share float64) (palm geom.Transform, haste float64) {
	if share <= 0 {
		return a.inView(path[0]), brisk
	}
	along := min(1, share) * float64(len(path)-1)
	i := min(int(along), len(path)-2)
	return a.inView(a.stretched(path[i].Lerp(path[i+1], along-float64(i)))), violent
}

// carryingGoal keeps a large thing level, below the view. Looking up lifts it, to be set on another.
func (a *Arm) carryingGoal() geom.Transform {
	const shove = 0.14 // metres that it is drawn back and then thrust out in a throw
	const droop = 0.1  // radians by which the heaviest tips away from her
	rise := math.Sin(a.view().Pitch + a.Free.Tilt)
	a.hoist(geom.Smoothstep(0.1, 0.65, rise))
	at := geom.V3(0.17, 0.5-0.08*max(0, rise), max(-0.5, -0.15+0.48*rise))
	if a.Act == throwing {
		at.Y += math.Copysign(shove, a.elapsed()-throwWindUp)
	}
	wrist := geom.Orient(a.Free.WristTurn, a.Free.WristTilt-droop*a.heft(a.public().Held)/liftMass, a.Free.WristRoll)
	return geom.Pose(geom.Vec3{}, geom.Yaw(a.Free.Turn)).Mul(geom.Pose(at, wrist.Mul(a.Hold.Turn).Mul(a.Hold.Palm.Rotation)))
}

// hoist slides the palm down the side of a carried thing, so that it rises farther than her arm does.
func (a *Arm) hoist(share float64) {
	const rate = 2.5 // of the whole way, in a second
	h := &a.Hold
	h.Hoist += geom.Clamp(share-h.Hoist, -rate*ecs.TickSeconds, rate*ecs.TickSeconds)
	was := h.Palm.Rotation
	h.Palm = h.Rim.Lerp(h.Low, h.Hoist)
	h.Palm.Rotation = h.Rim.Rotation.Slerp(h.Low.Rotation, min(1, 4*h.Hoist)) // flat before it leaves the rim
	a.Goal.Rotation = a.Goal.Rotation.Mul(was.Inverse()).Mul(h.Palm.Rotation)
}

// draggingWish pulls the thing along at the height that it has, with her bent over it.
func (a *Arm) draggingWish() wish {
	const farthest = 0.9 // metres
	palm := a.public().Palm
	across := a.Hold.Across.Rotate(a.Free.Turn).At(0).Limit(farthest)
	palm.Position = a.headingFrame(a.Eye.Add(a.Stride)).Apply(across).XY().At(palm.Position.Z)
	w := a.toward(palm)
	w.fingers, w.lean = a.Hold.Fingers, a.leanTo(a.public().Palm.Position)
	return w
}
