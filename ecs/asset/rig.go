package asset

import (
	"github.com/cycad-engine/cycad/ecs/geom"
)

// RigOverrides are choices made for the rigger. Whatever is left empty is found from the model's shape.
// Joints are given by name, or as "#" and an index from 0.
type RigOverrides struct {
	Up      geom.Vec3 `key:"up" help:"The direction of the animal's back in the model's space."`
	Forward geom.Vec3 `key:"forward" help:"The way it faces in the model's space."`
	Centred bool      `key:"centred" help:"The model already stands on its origin, and is not to be moved."`
	Pelvis  string    `key:"pelvis" help:"The joint from which the hind legs hang."`
	Head    string    `key:"head" help:"The joint of the head."`
	Jaw     string    `key:"jaw" help:"The joint of the lower jaw, or none."`
	TailTip string    `key:"tail_tip" help:"The last joint of the tail."`
	// Legs names the joints of each leg, from the hip down.
	Legs     [][]string
	LegCount int      `key:"legs" range:"2,4" help:"How many legs it walks on: 2 or 4."`
	Gape     float64  `key:"gape" unit:"degrees" range:"1,120" help:"How far the jaw opens."`
	Wings    []string `key:"wings" help:"The first joint of each wing or flipper, in place of those that would be found."`
	// Boxes, where they are not zero, are those of the parts that can be hit.
	Boxes [BodyPartCount]geom.Bounds
}

// BodyPart names one of a creature's hit boxes.
type BodyPart uint8

// The parts of a creature.
const (
	Body BodyPart = iota
	Head
	Tail

	// BodyPartCount is the number of parts.
	BodyPartCount = 3
)

// String returns "body", "head" or "tail".
func (p BodyPart) String() string { return [...]string{"body", "head", "tail"}[p%BodyPartCount] }

// Rig says what each joint of a rigged model is for. Such a model is in metres, with Z up, +Y forward
// and the pelvis at the origin. Joints keep the order that they had in the file,
// but their parents follow the anatomy: the pelvis is the root and each foot hangs from its leg.
type Rig struct {
	// Model is the model that it describes.
	Model *Model

	Pelvis int
	// Spine runs from just past the pelvis to the chest, Neck from there to just short of the head,
	// and Tail from base to tip. Any may be empty.
	Spine, Neck, Tail []int
	Head              int
	Jaw               int // or NoJoint
	// Legs are hind left, hind right and, if there are four, fore left and fore right. A flier or swimmer may have none.
	Legs []Leg
	// Arms are limbs that bear no weight, each from the shoulder outwards.
	Arms [][]int
	// Wings are a flier's wings or a swimmer's flippers, each from the shoulder outwards: left then right, foremost pair first.
	Wings [][]int
	// Order lists every joint after its parent, starting with the pelvis.
	Order []int

	// HipHeight is metres from the ground to the pelvis in the bind pose.
	HipHeight float64
	// LegLength is metres along a hind leg's bones, from hip to sole.
	LegLength float64
	// Snout is the tip of the upper jaw and TailTip the end of the tail, in the bind pose.
	Snout, TailTip geom.Vec3
	// Gape is how far the jaw opens, and JawRest how far open it is in the bind pose, in radians.
	// Both are negative if the jaw joint lifts the top of the mouth.
	Gape, JawRest float64
	// Boxes are the hit boxes in the bind pose.
	Boxes [BodyPartCount]RigBox
}

// Leg is the joints of one leg, from the top. A leg of two segments has NoJoint for its Ankle.
type Leg struct {
	Hip, Knee, Ankle, Foot int
	// Sole is the point of the ground under the foot joint in the bind pose.
	Sole geom.Vec3
	// Toe and Heel are how far the foot reaches ahead of Sole and behind it, in metres.
	Toe, Heel float64
}

// RigBox is a box in the model's space. That of the body moves with its joint. Those of the head and
// the tail keep one end at their tip, and point at their joint, which is where the neck or tail begins.
type RigBox struct {
	Joint int
	Box   geom.Box
}

// Roles returns what each joint is for, in words such as "pelvis", "tail" or "left hind knee".
// A joint that only rides on another has an empty role.
func (r *Rig) Roles() []string {
	roles := make([]string, len(r.Order))
	name := func(role string, joints ...int) {
		for _, joint := range joints {
			if joint != NoJoint {
				roles[joint] = role
			}
		}
	}
	for _, arm := range r.Arms {
		name("arm", arm...)
	}
	for _, wing := range r.Wings {
		name("wing", wing...)
	}
	name("spine", r.Spine...)
	name("neck", r.Neck...)
	name("tail", r.Tail...)
	name("pelvis", r.Pelvis)
	name("head", r.Head)
	name("jaw", r.Jaw)
	for i, leg := range r.Legs {
		side := [...]string{"left hind ", "right hind ", "left fore ", "right fore "}[i]
		name(side+"hip", leg.Hip)
		name(side+"knee", leg.Knee)
		name(side+"ankle", leg.Ankle)
		name(side+"foot", leg.Foot)
	}
	return roles
}
