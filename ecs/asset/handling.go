package asset

import (
	"image/color"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// Handling is how a prefab is held and used. With the zero value it is taken where the hand touches it.
type Handling struct {
	Grip *Grip
	Gun  *Gun
	// DamageScale multiplies the harm that it does by striking. Zero counts as 1.
	DamageScale float64
}

// Grip is where a thing is meant to be held, in the model's space.
type Grip struct {
	// Palm is where the middle of the palm goes. Its +Y runs to the knuckles, its +Z comes out of
	// the back of the hand, and the thumb is towards -X.
	Palm geom.Transform
	// Shape names one of the avatar's [HandShape]s. Without such a shape the fingers close by themselves.
	Shape string
	// Hold, if set, is a point behind the thing that is brought to the eye, +Y along the view.
	// A gun's lies on the line of its sights.
	Hold *geom.Transform
}

// Gun makes a prefab shoot, along its own +Y.
type Gun struct {
	Muzzle geom.Vec3 // in the model's space
	// Rounds is what it starts with, and Capacity what it holds when full.
	Rounds, Capacity int
	Rate             float64 // shots a second while the trigger is held
	// Automatic guns sound as one burst, and not as separate shots.
	Automatic bool
	// Pellets is the number of rays in a shot; zero counts as 1. They share its damage and push,
	// and stray by up to Spread radians.
	Pellets int
	Spread  float64
	// Damage and Sedation are in points a shot.
	Damage, Sedation float64
	Range            float64 // metres
	// Push is the mean impulse on what is hit, and Recoil the impulse on the gun, in newton seconds.
	Push, Recoil float64
	// Loudness is how far a shot is heard, in metres.
	Loudness float64
	// Estimated rounds are told as "half left" and the like, and not counted.
	Estimated bool
	// Flashes are shown in turn at FlashAt, in the gun's space, each for FlashSeconds or one tick.
	Flashes      []*Model
	FlashAt      geom.Transform
	FlashSeconds float64
	// Sample, EndSample and EmptySample name recordings of a shot, the end of a burst and a dry click.
	Sample, EndSample, EmptySample string
}

// Avatar is the player's body.
type Avatar struct {
	// Body is what she sees of herself. Without one, the arm works unseen.
	Body *PlayerBody
	// Figure is a whole human that casts her shadow. Its joints are named as a PlayerBody's are.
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
	// Eye is where she looks from, standing with her head level.
	Eye    geom.Vec3
	Shapes []HandShape
	// ForearmTattoo says that she must lift her arm to see the tattoo.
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

// Spray is a kind of particle thrown out by a hit.
type Spray struct {
	// Materials are those that give it, in any case. "default" stands for all others.
	Materials []string
	Colour    color.NRGBA
	Count     int
	Speed     float64 // metres a second, at most
	Spread    float64 // radians from the surface's normal
	Seconds   float64
	Radius    float64 // metres
	// Dust swells, slows and hangs in the air; anything else falls.
	Dust bool
}

// Vitals is how much harm a creature takes and does.
type Vitals struct {
	// Points is its health when unhurt. With none, it gets [HumanVitals].
	Points float64
	// Wounds is how many of them it lacks at the start.
	Wounds       float64
	Regeneration float64 // points a second
	// Team, unless zero, is a number that creatures share so as not to harm each other.
	Team  int
	Parts [BodyPartCount]PartVitals
}

// PartVitals is how much harm one part of a body takes and does.
type PartVitals struct {
	// Armour is the share of harm that it keeps out: 0.5 halves it, and -1 doubles it.
	Armour float64
	// Damage is the harm that it does in an attack, in points for each strike that lands.
	Damage float64
}

// HumanVitals returns the vitals of a player whose level says nothing of them.
func HumanVitals() Vitals { return Vitals{Points: 100, Regeneration: 1} }
