package human

import (
	"strconv"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// The joints, by index. Each digit has three and a tip, and each leg a hip, a knee and an ankle.
const (
	pelvis = iota
	shoulder
	elbow
	forearm
	wrist
	leftShoulder
	rightLeg
	leftLeg    = rightLeg + 3
	firstDigit = leftLeg + 3
	jointCount = firstDigit + 4*len(digits)
)

const millimetre = 0.001

// Landmarks of the bind pose, in metres from the pelvis. The right arm points straight ahead.
var (
	eye        = geom.V3(0, 0.13, 0.60)
	shoulderAt = geom.V3(0.18, 0.01, 0.42)
	elbowAt    = shoulderAt.Add(geom.V3(0, 0.32, 0))
	wristAt    = elbowAt.Add(geom.V3(0, 0.27, 0))
	legAt      = [3]geom.Vec3{{X: 0.09, Z: -0.08}, {X: 0.095, Y: 0.02, Z: -0.53}, {X: 0.1, Y: -0.01, Z: -0.96}}
)

// inHand returns the point that lies so many millimetres from the wrist.
func inHand(x, y, z float64) geom.Vec3 { return wristAt.AddScaled(geom.V3(x, y, z), millimetre) }

// digit is a finger or the thumb, measured in millimetres.
type digit struct {
	name       string
	root       geom.Vec3 // its first joint, from the wrist
	along, top geom.Vec3 // the way it points, and the way its nail faces
	bones      [3]float64
	radius     float64 // at its middle joint
}

// digits run from the thumb to the little finger.
var digits = [...]digit{
	{"thumb", geom.V3(-19, 14, -7), geom.V3(-0.60, 0.77, -0.2), geom.V3(-0.62, -0.3, 0.72), [3]float64{44, 32, 28}, 11},
	{"index", geom.V3(-28, 86, 1), geom.V3(-0.13, 1, 0), geom.V3(-0.08, 0, 1), [3]float64{42, 24, 22}, 9.3},
	{"middle", geom.V3(-9.5, 89, 2), geom.V3(-0.02, 1, 0), geom.V3(0, 0, 1), [3]float64{46, 28, 23}, 9.5},
	{"ring", geom.V3(9, 85, 0), geom.V3(0.09, 1, 0), geom.V3(0.06, 0, 1), [3]float64{43, 26, 23}, 8.9},
	{"little", geom.V3(26, 76, -3), geom.V3(0.22, 1, 0), geom.V3(0.14, 0, 1), [3]float64{34, 20, 20}, 8},
}

// digitJoint returns the index of a digit's joint, counting from 0 at its root to 3 at its tip.
func digitJoint(digit, joint int) int { return firstDigit + 4*digit + joint }

func skeleton() []asset.Joint {
	joints := make([]asset.Joint, jointCount)
	set := func(index int, name string, parent int, at geom.Vec3) {
		joints[index] = asset.Joint{Name: name, Parent: parent, Bind: geom.At(at)}
	}
	set(pelvis, "pelvis", asset.NoJoint, geom.Vec3{})
	set(shoulder, "shoulder", pelvis, shoulderAt)
	set(elbow, "elbow", shoulder, elbowAt)
	set(forearm, "forearm", elbow, elbowAt.Lerp(wristAt, 0.5))
	set(wrist, "wrist", forearm, wristAt)
	set(leftShoulder, "left-shoulder", pelvis, shoulderAt.MirrorX())
	for i, name := range []string{"hip", "knee", "ankle"} {
		right, left := rightLeg+i-1, leftLeg+i-1
		if i == 0 {
			right, left = pelvis, pelvis
		}
		set(rightLeg+i, "right-"+name, right, legAt[i])
		set(leftLeg+i, "left-"+name, left, legAt[i].MirrorX())
	}
	for d, digit := range digits {
		at, parent := geom.Pose(inHand(digit.root.X, digit.root.Y, digit.root.Z), geom.LookAlong(digit.along, digit.top)), wrist
		for j, length := range digit.bones {
			joints[digitJoint(d, j)] = asset.Joint{Name: digit.name + strconv.Itoa(j+1), Parent: parent, Bind: at}
			at.Position, parent = at.Apply(geom.V3(0, length*millimetre, 0)), digitJoint(d, j)
		}
		joints[digitJoint(d, 3)] = asset.Joint{Name: digit.name + "tip", Parent: parent, Bind: at}
	}
	return joints
}
