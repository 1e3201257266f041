package arm

import (
	"math"
	"slices"
	"strconv"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/ik"
)

const (
	// defaultReach is the length, in metres, from the shoulder to the palm of an arm that has no model.
	defaultReach = 0.65
	// shoulderGive is how far the shoulder follows a hand that is beyond the arm's length, in metres.
	shoulderGive = 0.12
	// The limits of the joints, in radians: the inside angle of the elbow; the wrist up or down and
	// from side to side; and the roll of the forearm either way from a handshake.
	tightestElbow, wristFlex, wristWag, forearmRoll = 0.55, 1.35, 0.85, 2.2
)

// rig is a model of the player with its joints found. It works in the model's space.
type rig struct {
	// model is nil if there is nothing to pose.
	model *asset.Model
	// eye and shoulder are in the bind pose.
	eye, shoulder geom.Vec3
	upper, lower  float64
	// palm is in the space of the wrist.
	palm          geom.Transform
	forearmTattoo bool

	arm        [3]int // shoulder, elbow and wrist
	forearm    int
	legs       [][3]int // hip, knee and ankle
	leftArm    int
	hasFingers bool
	digits     [len(digitNames)][4]int
	digitBinds [len(digitNames)][4]geom.Transform // in the palm's space

	pose  []geom.Transform
	posed []bool
}

// newRig finds the joints of a model. One that lacks an arm gives a rig that is not drawn.
func newRig(model *asset.Model) *rig {
	r := &rig{
		eye: geom.V3(0, 0.13, 0.6), shoulder: geom.V3(0.18, 0.01, 0.42), upper: 0.32, lower: 0.27,
		palm: geom.At(geom.V3(0, 0.06, -0.013)),
	}
	if model == nil {
		return r
	}
	find := func(name string) int {
		return slices.IndexFunc(model.Joints, func(j asset.Joint) bool { return j.Name == name })
	}
	r.arm = [3]int{find("shoulder"), find("elbow"), find("wrist")}
	if slices.Min(r.arm[:]) < 0 {
		return r
	}
	r.model, r.forearm, r.leftArm, r.hasFingers = model, find("forearm"), find("left-shoulder"), true
	r.pose, r.posed = make([]geom.Transform, len(model.Joints)), make([]bool, len(model.Joints))
	r.shoulder, r.upper, r.lower = r.bind(r.arm[0]).Position, r.bone(r.arm[0], r.arm[1]).Len(), r.bone(r.arm[1], r.arm[2]).Len()
	for _, side := range []string{"right-", "left-"} {
		if leg := [3]int{find(side + "hip"), find(side + "knee"), find(side + "ankle")}; slices.Min(leg[:]) >= 0 {
			r.legs = append(r.legs, leg)
		}
	}
	for d, name := range digitNames {
		for j := range 3 {
			r.digits[d][j] = find(name + strconv.Itoa(j+1))
		}
		r.digits[d][3] = find(name + "tip")
		r.hasFingers = r.hasFingers && slices.Min(r.digits[d][:]) >= 0
	}
	r.setPalm(geom.At(r.bind(r.arm[2]).Position.Add(r.palm.Position)))
	return r
}

func newBodyRig(body *asset.PlayerBody) *rig {
	if body == nil {
		return newRig(nil)
	}
	r := newRig(body.Model)
	if r.model != nil {
		r.eye, r.forearmTattoo = body.Eye, body.ForearmTattoo
		r.setPalm(body.Palm)
	}
	return r
}

func (r *rig) setPalm(palm geom.Transform) {
	r.palm = geom.Pose(palm.Position.Sub(r.bind(r.arm[2]).Position), palm.Rotation)
	for d := 0; d < len(r.digits) && r.hasFingers; d++ {
		for j, joint := range r.digits[d] {
			r.digitBinds[d][j] = palm.Inverse().Mul(r.bind(joint))
		}
	}
}

func (r *rig) bind(joint int) geom.Transform { return r.model.Joints[joint].Bind }

func (r *rig) bone(from, to int) geom.Vec3 { return r.bind(to).Position.Sub(r.bind(from).Position) }

// reach returns the length from the shoulder to the palm, with the elbow all but straight.
func (r *rig) reach() float64 { return 0.99*(r.upper+r.lower) + r.palm.Position.Y }

// limb is a solved arm. Each rotation is the turn of a bone from the bind pose, in which it points along +Y.
type limb struct {
	shoulder, elbow, wrist geom.Vec3
	upper, lower, hand     geom.Quat
	// roll is the twist of the forearm from its elbow to its wrist, in radians.
	roll float64
	// bend is the turn of the hand from the twisted forearm, as a rotation vector.
	bend geom.Vec3
}

// solve bends the arm to put the palm at a place, or as near to that as its joints allow.
func (r *rig) solve(palm geom.Transform) limb {
	hand := palm.Rotation.Mul(r.palm.Rotation.Inverse())
	l := r.reachFor(palm.Position, hand)
	// A wrist at its limit has turned the hand, so the arm must make up for where that moves the palm.
	return r.reachFor(palm.Position, l.hand)
}

func (r *rig) reachFor(palm geom.Vec3, hand geom.Quat) limb {
	wrist := palm.Sub(hand.Rotate(r.palm.Position))
	offset, length := wrist.Sub(r.shoulder), r.upper+r.lower
	l := limb{shoulder: r.shoulder.AddScaled(offset.Normalize(), shoulderGive*geom.Smoothstep(0.8*length, 1.25*length, offset.Len()))}
	shortest := math.Sqrt(r.upper*r.upper + r.lower*r.lower - 2*r.upper*r.lower*math.Cos(tightestElbow))
	wrist = l.shoulder.AddScaled(offset.Normalize(), geom.Clamp(wrist.Dist(l.shoulder), shortest, 0.995*length))

	l.wrist, l.hand = wrist, hand
	return r.bent(l, r.easiestElbow(l)).limited()
}

// easiestElbow returns the way that the elbow points. It would hang down and out, but swings up
// or in to spare the wrist. Candidates are blended by their ease, so that it never jumps.
func (r *rig) easiestElbow(l limb) geom.Vec3 {
	const inmost, outmost, steps, choosiness = -0.5, 1.3, 12, 4.0 // radians from hanging, and a weight
	axis := l.wrist.Sub(l.shoulder).Normalize()
	hanging := geom.V3(0.4, -0.35, -0.85)
	var sum geom.Vec3
	for i := range steps + 1 {
		swivel := geom.Lerp(inmost, outmost, float64(i)/steps)
		pole := geom.AxisAngle(axis, -swivel).Rotate(hanging)
		trial := r.bent(l, pole)
		twisted := (trial.roll - math.Pi/2) / forearmRoll
		strain := math.Pow(trial.strain(), 2) + twisted*twisted + 0.25*swivel*swivel
		sum = sum.AddScaled(pole, 1/math.Pow(1+strain, 2*choosiness))
	}
	return sum.Normalize()
}

// bent completes a limb whose shoulder, wrist and hand are set, with its elbow towards a pole.
func (r *rig) bent(l limb, pole geom.Vec3) limb {
	l.elbow, l.wrist, _ = ik.TwoBone(l.shoulder, l.wrist, pole, r.upper, r.lower)
	upper, lower := l.elbow.Sub(l.shoulder), l.wrist.Sub(l.elbow)
	hinge := upper.Cross(lower).Normalize()
	l.upper, l.lower = geom.LookAlong(upper, hinge.Cross(upper)), geom.LookAlong(lower, hinge.Cross(lower))
	local := l.lower.Inverse().Mul(l.hand)
	l.roll = math.Pi/2 + geom.WrapAngle(2*math.Atan2(local.Y, local.W)-math.Pi/2)
	l.bend = geom.Orient(0, 0, -l.roll).Mul(local).Vector()
	return l
}

// strain returns how far the wrist is bent, where 1 is its limit.
func (l limb) strain() float64 { return math.Hypot(l.bend.X/wristFlex, l.bend.Z/wristWag) }

// limited turns the hand back to within the limits of the wrist and the forearm.
func (l limb) limited() limb {
	l.bend = l.bend.Scale(1 / max(1, l.strain()))
	l.roll = geom.Clamp(l.roll, math.Pi/2-forearmRoll, math.Pi/2+forearmRoll)
	l.hand = l.lower.Mul(geom.Orient(0, 0, l.roll)).Mul(geom.RotationVector(l.bend))
	return l
}

// stance is all that a pose depends on, in the model's space.
type stance struct {
	palm    geom.Transform
	fingers fingers
	// feet place the soles, the right and then the left.
	feet [2]geom.Transform
	// leftSwing is how far the left arm has swung forward, in radians.
	leftSwing float64
}

// fit returns the pose for a stance. It holds until the next call.
func (r *rig) fit(s stance) []geom.Transform {
	clear(r.posed)
	l := r.solve(s.palm)
	// The twist is shared out along the arm, since skin that takes it all in one place wrings thin.
	elbowShare := 0.8
	if r.forearm >= 0 {
		elbowShare = 0.45
		along := r.bone(r.arm[1], r.forearm).Len() / r.lower
		r.place(r.forearm, l.elbow.Lerp(l.wrist, along), l.lower.Mul(geom.Orient(0, 0, 0.9*l.roll)))
	}
	r.place(r.arm[0], l.shoulder, l.upper.Mul(geom.Orient(0, 0, 0.15*l.roll)))
	r.place(r.arm[1], l.elbow, l.lower.Mul(geom.Orient(0, 0, elbowShare*l.roll)))
	r.place(r.arm[2], l.wrist, l.hand)
	palm := geom.Pose(l.wrist, l.hand).Mul(r.palm)
	for d := 0; d < len(r.digits) && r.hasFingers; d++ {
		for j, joint := range r.digit(d, s.fingers.Curl[d]) {
			r.pose[r.digits[d][j]], r.posed[r.digits[d][j]] = palm.Mul(joint), true
		}
	}
	for i, leg := range r.legs {
		r.fitLeg(leg, s.feet[i])
	}
	if r.leftArm >= 0 {
		r.place(r.leftArm, r.bind(r.leftArm).Position, geom.Orient(0, s.leftSwing, 0))
	}
	for joint := range r.pose {
		r.inherit(joint)
	}
	return r.pose
}

// place puts a joint somewhere, turned from its bind pose.
func (r *rig) place(joint int, at geom.Vec3, turn geom.Quat) {
	bind := r.bind(joint)
	r.pose[joint], r.posed[joint] = geom.Transform{Position: at, Rotation: turn.Mul(bind.Rotation), Scale: bind.Scale}, true
}

// inherit makes a joint that has not been placed follow its parent.
func (r *rig) inherit(joint int) {
	if r.posed[joint] {
		return
	}
	r.pose[joint], r.posed[joint] = r.bind(joint), true
	if parent := r.model.Joints[joint].Parent; parent != asset.NoJoint {
		r.inherit(parent)
		r.pose[joint] = r.pose[parent].Mul(r.bind(parent).Inverse()).Mul(r.bind(joint))
	}
}

func (r *rig) fitLeg(leg [3]int, sole geom.Transform) {
	const ankleHeight = 0.09 // metres
	hip, thigh, shin := r.bind(leg[0]).Position, r.bone(leg[0], leg[1]), r.bone(leg[1], leg[2])
	pole := sole.Rotation.Rotate(geom.V3(3*hip.X, 1, 0.3))
	knee, ankle, _ := ik.TwoBone(hip, sole.Apply(geom.V3(0, 0, ankleHeight)), pole, thigh.Len(), shin.Len())
	side := geom.V3(1, 0, 0)
	r.place(leg[0], hip, ik.Aim(thigh, side, knee.Sub(hip), side))
	r.place(leg[1], knee, ik.Aim(shin, side, ankle.Sub(knee), side))
	r.place(leg[2], ankle, sole.Rotation)
}
