package asset

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/schema"
)

// Build is the size, pace and rig of a species. The rigger fills in Rig and every number left at zero.
type Build struct {
	Length    float64 `cbor:"Length" key:"length,fixed" unit:"metres" range:"0.05,500" help:"From snout to tail tip. Left out, the model's units are taken for metres."`
	Mass      float64 `cbor:"Mass" key:"mass" unit:"kilograms" range:"0.01,1000000" help:"At scale 1."`
	WalkSpeed float64 `cbor:"WalkSpeed" key:"walk_speed" unit:"metres a second" range:"0.01,60" help:"Its easy pace."`
	RunSpeed  float64 `cbor:"RunSpeed" key:"run_speed" unit:"metres a second" range:"0.01,60" help:"Its fastest."`
	TurnRate  float64 `cbor:"TurnRate" key:"turn_rate" unit:"degrees a second" range:"1,1440" help:"Its fastest turn."`
	Moves     Medium  `cbor:"Moves" key:"moves,fixed" choices:"walk,fly,swim" help:"How it gets about. One that flies also walks, if it has legs."`
	FlySpeed  float64 `cbor:"FlySpeed" key:"fly_speed" unit:"metres a second" range:"0.01,60" help:"Its easy pace in the air, if it flies."`
	// LeapHeight and LeapLength stay zero for an animal that is too heavy to leap.
	LeapHeight float64 `cbor:"LeapHeight" key:"leap_height" unit:"metres" range:"0,100" help:"The tallest ledge that it leaps on to. Left out, it is none from 1.5 tonnes."`
	LeapLength float64 `cbor:"LeapLength" key:"leap_length" unit:"metres" range:"0,200" help:"Its longest leap on the level."`
	LiftMass   float64 `cbor:"LiftMass" key:"lift_mass" unit:"kilograms" range:"0,1000000" help:"The most that it lifts in its jaws. Left out, it is a sixth of its mass."`
	// Overrides replace what the rigger would find by itself.
	Overrides RigOverrides `cbor:"-"`
	// Source, if set, is the model as it was before it was rigged, from which a copy of another length is made.
	Source *Model `cbor:"-"`
	// Rig is nil until the rigger has run.
	Rig *Rig `cbor:"-"`
}

// Medium is how a species gets about.
type Medium uint8

// The ways of getting about.
const (
	Walks Medium = iota
	Flies
	Swims
)

// Complete applies the rule that spans a build's keys.
func (b *Build) Complete(given schema.Keys) {
	switch {
	case b.RunSpeed == 0 || b.RunSpeed >= b.WalkSpeed:
	case given.Has("run_speed"):
		given.Errorf("run_speed", "is less than walk_speed")
	case given.Has("walk_speed"):
		given.Errorf("walk_speed", "is more than run_speed")
	}
}

// LeapTakes returns the share of its longest leap that one would take, for an animal at some scale. The leap
// goes a distance over the ground and ends a height above where it began. Over 1, it cannot be made.
func (b *Build) LeapTakes(distance, rise, scale float64) float64 {
	const (
		riseCost = 0.45 // share of its length that the highest leap loses
		dropGain = 0.25 // share that the deepest drop adds
	)
	height, length := b.LeapHeight*scale, b.LeapLength*scale
	if !(height > 0 && length > 0) {
		return math.Inf(1)
	}
	return max(rise/height, distance/(length*(1-geom.Clamp(riseCost*rise/height, -dropGain, riseCost))))
}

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
