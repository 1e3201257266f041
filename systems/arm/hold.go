package arm

import (
	"cmp"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// style is a way of holding. Saves store the values.
type style uint8

const (
	aimed   style = iota // by its grip, with its hold point brought to the eye
	wielded              // by its grip, ready to strike
	palmed               // in the hand
	carried              // by its edge, level and square to the player
	dragged              // by one point, along the ground or round its hinge
)

// hold is how a thing is held.
type hold struct {
	Style style `cbor:"Style"`
	// Palm is the place of the palm on the thing, in the model's space.
	Palm geom.Transform `cbor:"Palm"`
	// First is where the hand meets it. That is not the Palm if it lies with its grip turned away;
	// it is then turned over in the hand, and Unsettled falls from 1 to 0.
	First     geom.Transform `cbor:"First"`
	Unsettled float64        `cbor:"Unsettled"`
	// Rim and Low are the places between which the palm slides on a carried thing as that is hoisted,
	// and Hoist is how far it has slid, from 0 to 1.
	Rim   geom.Transform `cbor:"Rim"`
	Low   geom.Transform `cbor:"Low"`
	Hoist float64        `cbor:"Hoist"`
	// Turn is the rotation of a carried thing from the player's heading.
	Turn geom.Quat `cbor:"Turn"`
	// Seen, if set, is where the hand is drawn, in the space of the Palm.
	Seen *geom.Transform `cbor:"Seen,omitempty"`
	// Fingers are closed round it.
	Fingers fingers `cbor:"Fingers"`
	// Across is where a dragged thing was taken, from the eye and turned with the player's heading.
	Across geom.Vec2 `cbor:"Across"`
	// Bone is the one by which a carcass is held. Palm is then in that bone's space.
	Bone int `cbor:"Bone,omitempty"`
}

// holder closes the hand on things, and lets them go.
type holder struct {
	*owner
	timer   *timer
	head    *head
	classic *classicArm
	picker  *picker
	servo   *servo
	// wanted is the thing being reached for. hold is how that, or the held thing, is held.
	wanted ecs.ID
	hold   hold
	// snagged counts the ticks for which the held thing has been out of reach.
	snagged int
}

// palmOn returns where the planned or present hold puts the palm, in the world.
func (ho *holder) palmOn(id ecs.ID) geom.Transform {
	palm := ho.frameOf(id).Mul(ho.hold.Palm)
	palm.Scale = 1
	return palm
}

// seenOn returns where the hand is drawn on a thing. It lets go of an edge as it slides down to hoist.
func (ho *holder) seenOn(id ecs.ID) geom.Transform {
	palm := ho.handOn(id)
	if seen := ho.hold.Seen; seen != nil {
		return palm.Mul(*seen).Lerp(palm, ho.hold.slid())
	}
	return palm
}

// slid returns how far the hand has turned from the rim to lie flat on the side, from 0 to 1. It is flat before it leaves the rim.
func (h *hold) slid() float64 {
	if h.Rim == h.Low {
		return 0
	}
	return min(1, 4*h.Hoist)
}

// handOn returns where the hand is on a thing, which is palmOn once the hold has settled.
func (ho *holder) handOn(id ecs.ID) geom.Transform {
	palm := ho.palmOn(id)
	if ho.hold.Unsettled > 0 {
		palm = palm.Lerp(ecs.Transforms.Get(ho.world, id).Mul(ho.hold.First), geom.Smoothstep(0, 1, ho.hold.Unsettled))
	}
	return palm
}

// advanceTaking closes the hand when it has had time to get there, unless the thing has got away.
func (ho *holder) advanceTaking() {
	const stoopSeconds, lastGap = 0.17, 0.75 // more for each metre of lean; and metres that the pull then makes up
	if ho.wanted == ecs.None || !ho.picker.canTake(ho.wanted) {
		ho.timer.begin(idle)
		return
	}
	palm := ho.palmOn(ho.wanted).Position
	if ho.timer.elapsed() < takeSeconds+stoopSeconds*ho.head.leanTo(palm).Len() {
		return
	}
	ho.timer.begin(idle)
	if palm.Dist(ho.head.shoulder(ho.head.eye.Add(ho.head.lean))) < ho.body.reach()+lastGap {
		ho.grasp(ho.wanted, ecs.Took)
	}
}

// grasp closes the hand on a thing, in the way that has been planned.
func (ho *holder) grasp(id ecs.ID, action ecs.HandAction) {
	arm := ho.component()
	arm.Held, arm.Palm, ho.wanted, ho.snagged = id, ho.palmOn(id), ecs.None, 0
	ho.servo.goal, ho.servo.goalSpeed = ho.headingFrame(ho.head.eye.Add(ho.head.lean)).Inverse().Mul(arm.Palm), geom.Vec3{}
	ecs.Hands.Remove(ho.world, ecs.PlayerID)
	ho.setAppearance(id, func(look *ecs.Appearance) { look.FollowsView = ho.hold.Style != dragged })
	ho.report(action, id)
}

// letGo opens the hand.
func (ho *holder) letGo(action ecs.HandAction) {
	arm := ho.component()
	if arm.Held == ecs.None {
		return
	}
	ho.release(arm.Held)
	ho.report(action, arm.Held)
	ho.servo.goal = ho.headingFrame(ho.head.eye.Add(ho.head.lean)).Inverse().Mul(arm.Palm)
	arm.Held = ecs.None
	if ho.timer.current != throwing {
		ho.timer.begin(idle)
	}
}

// release undoes what holding does to a thing, and to the player's pace.
func (ho *holder) release(id ecs.ID) {
	ecs.Drives.Remove(ho.world, id)
	ho.setAppearance(id, func(look *ecs.Appearance) { look.FollowsView = false })
	ho.control().Burden = 0
}

// regrip plans the hold afresh, if a thing that has changed is in the hand or being reached for.
func (ho *holder) regrip(id ecs.ID) {
	arm := ho.component()
	if arm == nil || id != cmp.Or(arm.Held, ho.wanted) || !ho.holdable(id) {
		return
	}
	ho.hold = ho.picker.planHold(id)
	if id == arm.Held {
		ho.setAppearance(id, func(look *ecs.Appearance) { look.FollowsView = ho.hold.Style != dragged })
	}
}

// hoist slides the palm down the side of a carried thing, so that it rises farther than the arm does.
func (ho *holder) hoist(share float64) {
	const rate = 2.5 // of the whole way, in a second
	h := &ho.hold
	h.Hoist += geom.Clamp(share-h.Hoist, -rate*ecs.TickSeconds, rate*ecs.TickSeconds)
	was := h.Palm.Rotation
	h.Palm = h.Rim.Lerp(h.Low, h.Hoist)
	h.Palm.Rotation = h.Rim.Rotation.Slerp(h.Low.Rotation, h.slid())
	ho.servo.goal.Rotation = ho.servo.goal.Rotation.Mul(was.Inverse()).Mul(h.Palm.Rotation)
}

// throw lets go of the held thing at the speed that its weight allows.
func (ho *holder) throw() {
	const (
		impulse, slowest, fastest = 60.0, 2.5, 14.0 // newton seconds, and metres a second
		aimAhead, loft            = 10.0, 0.2       // metres; and the climb that makes up for its fall
		tumble                    = 0.4             // radians for each metre flown
	)
	arm := ho.component()
	id := arm.Held
	eye, direction := ho.classic.sightLine()
	direction = eye.AddScaled(direction, aimAhead).Sub(arm.Palm.Position).Normalize().Add(geom.V3(0, 0, loft)).Normalize()
	speed := geom.Clamp(impulse/ho.solverMass(id), slowest, fastest)
	ho.letGo(ecs.Threw)
	arm.Thrown, arm.ThrownAt = id, ho.world.Tick()
	ho.physics.SetVelocity(id, direction.Scale(speed).AddScaled(ho.head.eyeStep, ecs.TickRate), geom.V3(0, 0, 1).Cross(direction).Scale(tumble*speed))
}
