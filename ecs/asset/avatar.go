package asset

import (
	"github.com/cycad-engine/cycad/ecs/geom"
)

// Avatar is the player's body.
type Avatar struct {
	// Body is what the player sees of it. Without one, the arm works unseen.
	Body *PlayerBody
	// Figure is a whole human that casts the player's shadow. Its joints are named as a PlayerBody's are.
	Figure *Model
	// Vitals with no Points stand for [HumanVitals].
	Vitals Vitals
	// Lines lists the recordings that may voice each key of a line of speech.
	Lines map[string][]string
	// Sprays are what flies from a hit. Materials that none lists get a spray to suit their name.
	Sprays []Spray
}

// PlayerBody is a skinned model of the player, with its origin at the pelvis.
//
// Joints are found by name. It needs "shoulder", "elbow" and "wrist", and may have "forearm", which
// takes half of the wrist's twist, and "thumb", "index", "middle", "ring" and "little", each numbered
// from 1 to 3 and ending in "tip", as in "index1" and "indextip". Each of those has +Y along its bone and
// bends about X, and is bound with the arm straight ahead and the palm down. Other joints follow their parents.
// A surface with Frames is the tattoo: they run from unhurt to dead.
type PlayerBody struct {
	Model *Model
	// Palm is the middle of the palm in the bind pose, with the axes of [Grip].Palm.
	Palm geom.Transform
	// Eye is where the player looks from, standing with a level head.
	Eye    geom.Vec3
	Shapes []HandShape
	// ForearmTattoo says that the arm must be lifted to see the tattoo.
	ForearmTattoo bool
}

// HandShape is a body with its hand modelled in another pose, on the same skeleton.
type HandShape struct {
	Name  string
	Model *Model
}

// The hand shapes that the arm asks for by itself.
const (
	ShapeRelaxed  = "relaxed"
	ShapeGrasping = "grasping"
	ShapePointing = "pointing"
)
