package arm

import (
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// The timing of actions, in seconds from the button.
const (
	pressHover, pressLift, pressSeconds = 0.34, 0.5, 0.6
	// clearSeconds is the time for a dropped thing to fall clear of the hand, which then collides again.
	clearSeconds                            = 0.3
	swingWindUp, swingSeconds               = 0.2, 0.48
	throwWindUp, throwRelease, throwSeconds = 0.26, 0.37, 0.55
)

// How fast the goal follows a target, in radians a second: it is most of the way there in three over this.
const (
	slowRate, quickRate, strokeRate = 10.0, 20.0, 42.0
)

// tattooPitch is how far down the player must look, in radians, to raise the forearm, and
// pastTargetPitch how far if there is something there to take.
const tattooPitch, pastTargetPitch = -1.0, -1.17

// slumped is how far the eye sinks below a crouch when the player is dead or drugged, in metres.
var slumped = geom.V3(0, 0, -0.68)

// handTarget is where the hand would go in this tick if nothing stood in its way.
type handTarget struct {
	// palm is from the eye and turned with the player's heading.
	palm    geom.Transform
	rate    float64
	fingers fingers
	lean    geom.Vec3
	// withView makes the palm tilt with the view at once, as sights must.
	withView bool
	// solid says that the empty hand collides.
	solid bool
}

// keyPose returns a place for the palm: metres from the eye, then heading, pitch and roll in degrees.
// With no roll the palm faces down, and with 90 it faces left.
func keyPose(x, y, z, heading, pitch, roll float64) geom.Transform {
	return geom.Pose(geom.V3(x, y, z), geom.Orient(geom.Radians(heading), geom.Radians(pitch), geom.Radians(roll)))
}

// Places for the palm, in the view's space.
var (
	reaching   = keyPose(0.11, 0.48, -0.12, 14, 40, 14)
	eager      = keyPose(0.24, 0.42, -0.22, 20, 38, 20)
	showing    = keyPose(0.21, 0.42, -0.12, 22, 42, 24)
	ready      = keyPose(0.25, 0.42, -0.2, 12, -8, 84)
	swingPath  = []geom.Transform{keyPose(0.36, 0.24, -0.02, -15, 48, 118), keyPose(0.14, 0.56, -0.1, 0, -62, 112), keyPose(-0.14, 0.42, -0.34, 55, -85, 120)}
	throwPath  = []geom.Transform{keyPose(0.3, 0.1, 0.06, 0, 95, 35), keyPose(0.16, 0.48, 0.02, 8, 35, 10), keyPose(0.02, 0.46, -0.3, 25, -45, -5)}
	stowedHip  = keyPose(0.27, 0.02, -0.62, 0, -75, 90)
	stowedBack = keyPose(0.3, 0.04, 0.02, 0, 95, 90)
)

// planner chooses where the hand should be in each tick.
type planner struct {
	*owner
	timer     *timer
	head      *head
	classic   *classicArm
	holder    *holder
	sights    *sights
	inventory *inventory
	// pressAt is where the palm goes to press something, moving along pressDirection.
	pressAt        geom.Transform
	pressDirection geom.Vec3
}

// toward returns the target that puts the palm somewhere in the world, leaning as far as that takes.
func (pl *planner) toward(palm geom.Transform) handTarget {
	return handTarget{palm: pl.headingFrame(pl.head.nextEye()).Inverse().Mul(palm), rate: quickRate, lean: pl.head.leanTo(palm.Position)}
}

// restingGoal hangs the hand at the player's side, swinging with the stride.
func (pl *planner) restingGoal() geom.Transform {
	swing := -0.14 * pl.pace() * math.Sin(2*math.Pi*pl.gaitPhase)
	at := pl.body.shoulder.Sub(pl.body.eye).Add(geom.V3(0.06, 0.05+swing, -0.97*pl.body.reach()))
	return keyPose(at.X, at.Y, at.Z, 0, -80, 90)
}

func (pl *planner) chooseTarget(input ecs.Input) handTarget {
	if pl.component().Held != ecs.None {
		return pl.holdingTarget(input)
	}
	want := handTarget{palm: pl.restingGoal(), rate: slowRate, fingers: relaxedFingers}
	switch {
	case pl.control().Limp:
		want.lean = slumped
	case pl.timer.current == taking:
		want = pl.takingTarget()
	case pl.timer.current == pressing:
		want = pl.pressingTarget()
	case pl.timer.current == throwing:
		want = handTarget{palm: pl.classic.inView(throwPath[len(throwPath)-1]), rate: quickRate, fingers: openFingers}
	case input.Held.Has(ecs.Reach):
		want = handTarget{palm: pl.classic.inView(pl.stretched(reaching)), rate: quickRate, fingers: openFingers, withView: true}
		want.solid = pl.timer.elapsed() > clearSeconds
		if pl.component().Shape == asset.ShapePointing {
			want.fingers = pointingFingers
		}
	case pl.readsTattoo():
		want.palm, want.withView = pl.classic.inView(readingPalm()), true
	case pl.component().Target != ecs.None && !pl.component().Classic:
		// With no cross-hair, the hand coming up is what tells that something can be taken.
		want.palm, want.withView, want.fingers = pl.classic.inView(eager), true, openFingers.lerp(relaxedFingers, 0.4)
	}
	return want
}

// takingTarget brings the open hand down on to its place from behind the back of the hand,
// so that it does not go through the thing on its way.
func (pl *planner) takingTarget() handTarget {
	const arc, highest = 0.6, 0.16 // a share of the way left, and metres
	palm := pl.holder.seenOn(pl.holder.wanted)
	left := palm.Unapply(pl.component().Palm.Position).XY().Len()
	want := pl.toward(palm.Mul(geom.At(geom.V3(0, 0, min(highest, arc*left)))))
	want.fingers, want.lean = openFingers, pl.head.leanTo(pl.holder.handOn(pl.holder.wanted).Position)
	return want
}

// pressingTarget brings the finger to just before its spot, and only then pushes straight in and
// draws straight back, so that it brushes no other key.
func (pl *planner) pressingTarget() handTarget {
	const hover, depth = 0.06, 0.025 // metres
	t, push := pl.timer.elapsed(), -hover
	if t > pressHover && t < pressLift {
		push = depth
	}
	want := pl.toward(geom.Pose(pl.pressAt.Position.AddScaled(pl.pressDirection, push), pl.pressAt.Rotation))
	want.fingers, want.solid, want.rate, want.lean = pointingFingers, t > pressHover, 1.4*quickRate, pl.head.leanTo(pl.pressAt.Position.AddScaled(pl.pressDirection, depth))
	return want
}

// stretched moves a place ahead by as much as the arm is longer than the one that the keys were made for.
func (pl *planner) stretched(palm geom.Transform) geom.Transform {
	palm.Position.Y += pl.body.reach() - defaultReach
	return palm
}

func (pl *planner) readsTattoo() bool {
	pitch := pl.view().Pitch
	return pl.body.forearmTattoo && (pitch < pastTargetPitch || pitch < tattooPitch && pl.component().Target == ecs.None)
}

// readingPalm lays the forearm across the view with its back to the eye, as for reading a watch.
func readingPalm() geom.Transform {
	return geom.Pose(geom.V3(-0.125, 0.36, -0.035), geom.LookAlong(geom.V3(-1, 0.2, 0.2), geom.V3(0, -1, 0.3)))
}

func (pl *planner) holdingTarget(input ecs.Input) handTarget {
	const settleSeconds = 0.25
	pl.holder.hold.Unsettled = max(0, pl.holder.hold.Unsettled-ecs.TickSeconds/settleSeconds)
	want := handTarget{rate: quickRate, fingers: pl.holder.hold.Fingers}
	switch t := pl.timer.elapsed(); {
	case pl.carcass(pl.component().Held) != nil:
		want = pl.haulingTarget()
	case pl.holder.hold.Style == dragged:
		want = pl.draggingTarget()
	case pl.timer.current == stowing && pl.inventory.slotFor(pl.component().Held) == &pl.component().Hip:
		want.palm = stowedHip
	case pl.timer.current == stowing:
		want.palm = stowedBack
	case pl.holder.hold.Style == carried:
		want.palm, want.rate = pl.carryingGoal(), slowRate
		want.fingers = want.fingers.lerp(flatFingers, pl.holder.hold.slid())
	case pl.timer.current == swinging:
		want.palm, want.rate = pl.alongPath(swingPath, (t-swingWindUp)/(0.7*(swingSeconds-swingWindUp)))
	case pl.timer.current == throwing:
		want.palm, want.rate = pl.alongPath(throwPath[:2], 3*(t-throwWindUp)/(throwRelease-throwWindUp))
	case pl.readsTattoo() && pl.atEase(input):
		want.palm, want.rate, want.withView = pl.classic.inView(readingPalm()), slowRate, true
		if pl.holder.hold.Style == aimed {
			want.palm = want.palm.Mul(keyPose(0, -0.01, 0.03, 0, 42, 0)) // cocking the wrist swings a stock under the arm
		}
	case pl.holder.hold.Style == aimed:
		want.palm, want.withView = pl.classic.inView(pl.sights.aimingGoal(input)), true
	case pl.holder.hold.Style == wielded:
		want.palm, want.withView = pl.classic.inView(ready), true
	default:
		want.palm, want.withView = pl.classic.inView(showing), true
	}
	if pl.component().Trigger {
		want.fingers = want.fingers.squeezed()
	}
	return want
}

// atEase reports whether the player has had the thing for a moment and is doing nothing with it.
func (pl *planner) atEase(input ecs.Input) bool {
	const moment = 1.0 // seconds
	return !pl.component().Classic && !(input.Held | input.Pressed).Has(ecs.Reach|ecs.Use) && pl.world.Time() > pl.sights.sightedUntil && pl.timer.elapsed() > moment
}

// alongPath returns the place at a share of the way along a path. Before the start, it winds up to it.
func (pl *planner) alongPath(path []geom.Transform, share float64) (palm geom.Transform, rate float64) {
	if share <= 0 {
		return pl.classic.inView(path[0]), quickRate
	}
	along := min(1, share) * float64(len(path)-1)
	i := min(int(along), len(path)-2)
	return pl.classic.inView(pl.stretched(path[i].Lerp(path[i+1], along-float64(i)))), strokeRate
}

// carryingGoal keeps a large thing level, below the view. Looking up lifts it, to be set on another.
func (pl *planner) carryingGoal() geom.Transform {
	const shove = 0.14 // metres that it is drawn back and then thrust out in a throw
	const droop = 0.1  // radians by which the heaviest tips away from the player
	rise := math.Sin(pl.view().Pitch + pl.classic.free.Tilt)
	pl.holder.hoist(geom.Smoothstep(0.1, 0.65, rise))
	at := geom.V3(0.17, 0.5-0.08*max(0, rise), max(-0.5, -0.15+0.48*rise))
	if pl.timer.current == throwing {
		at.Y += math.Copysign(shove, pl.timer.elapsed()-throwWindUp)
	}
	wrist := geom.Orient(pl.classic.free.WristTurn, pl.classic.free.WristTilt-droop*pl.solverMass(pl.component().Held)/liftMass, pl.classic.free.WristRoll)
	return geom.Pose(geom.Vec3{}, geom.Yaw(pl.classic.free.Turn)).Mul(geom.Pose(at, wrist.Mul(pl.holder.hold.Turn).Mul(pl.holder.hold.Palm.Rotation)))
}

// draggingTarget pulls the thing along at the height that it has, with the player bent over it.
func (pl *planner) draggingTarget() handTarget {
	const farthest = 0.9 // metres
	palm := pl.component().Palm
	across := pl.holder.hold.Across.Rotate(pl.classic.free.Turn).At(0).Limit(farthest)
	palm.Position = pl.headingFrame(pl.head.eye.Add(pl.head.eyeStep)).Apply(across).XY().At(palm.Position.Z)
	want := pl.toward(palm)
	want.fingers, want.lean = pl.holder.hold.Fingers, pl.head.leanTo(pl.component().Palm.Position)
	return want
}

// startPress points a finger at whatever is on the line of sight, or at the air.
func (pl *planner) startPress() {
	const pressRange = 1.35 // metres from the eye
	eye, direction := pl.classic.sightLine()
	distance := 0.9 * pl.body.reach()
	if hit, found := pl.physics.Ray(eye, eye.AddScaled(direction, pressRange), ecs.Ignoring(ecs.PlayerID)); found {
		distance = hit.Distance
	}
	tip := eye.AddScaled(direction, distance)
	along := direction.Lerp(tip.Sub(pl.head.shoulder(eye)).Normalize(), 0.6)
	turn := geom.LookAlong(along, pl.view().Rotation().Rotate(geom.V3(0.4, 0, 1)))
	pl.pressAt, pl.pressDirection = geom.Pose(tip.Sub(turn.Rotate(fingertip)), turn), direction
	pl.timer.begin(pressing)
}
