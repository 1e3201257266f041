package ecs

import (
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

var (
	// Creatures are on animals.
	Creatures = NewComponent[Creature]("creature", PlayOnly(), Help("Marks an animal."))
	// Builds are on animals that walk. The rig describes the model in their [Drawings].
	Builds = NewComponent[asset.Build]("build", Needs(Creatures), Help("An animal's size and pace. What is left out goes by its body."))
	// Voices are on animals that call.
	Voices = NewComponent[asset.Voice]("voice", Needs(Creatures), Help("How an animal sounds. What is left out goes by its mass."))

	// Intents are on every creature. A mind writes them, and they hold until it writes again.
	Intents = NewComponent[Intent]("intent")
	// Activities are on every creature. Only locomotion writes them.
	Activities = NewComponent[Activity]("activity")
	// HitBoxes are on every creature. Locomotion moves them with the pose.
	HitBoxes = NewComponent[[asset.BodyPartCount]HitBox]("hit-boxes")
	// Mouths are on every creature. Whatever gives it a voice may write them.
	Mouths = NewComponent[Mouth]("mouth")

	// Footfalls are sent as a creature's foot lands.
	Footfalls = NewEvent[Footfall]("footfall")
	// Calls ask for a creature's voice. Locomotion sends those that go with actions; a mind may send any.
	Calls = NewEvent[Call]("call")
)

// Creature says what animal an entity is.
type Creature struct {
	Species string `cbor:"Species" key:"species" help:"The name that behaviours and kinship go by, such as base:raptor."`
}

// OptionalPoint is a point in the world, or none. The zero value is none.
type OptionalPoint struct {
	Set bool      `cbor:"Set"`
	At  geom.Vec3 `cbor:"At"`
}

// SomePoint returns an OptionalPoint that is set.
func SomePoint(p geom.Vec3) OptionalPoint { return OptionalPoint{true, p} }

// Intent is what a creature is trying to do. The zero value stands still and looks about.
type Intent struct {
	// Goal is where to bring the pelvis. Its height is ignored.
	Goal OptionalPoint `cbor:"Goal"`
	// Within is how near to Goal is near enough, in metres. The least is half a leg's length.
	Within float64 `cbor:"Within"`
	// Speed is in metres a second. Zero is the species' walk, and its run is the most.
	Speed float64 `cbor:"Speed"`
	// Via is steered for in place of Goal, without slowing down for it. Navigation sets it.
	Via OptionalPoint `cbor:"Via"`
	// Face is what to turn the body to when there is nowhere to go.
	Face OptionalPoint `cbor:"Face"`
	// Look is what the head follows.
	Look OptionalPoint `cbor:"Look"`
	// Crouch lowers the body and head, from 0 to 1, as in stalking.
	Crouch float64 `cbor:"Crouch"`
	// Action begins once the one before has finished. Bite, TailSwipe and Roar happen once,
	// and locomotion clears this field as they begin. The others go on until it is changed.
	Action Action `cbor:"Action"`
	// Target is what to bite, swipe at, eat or drink. Without one the creature aims straight ahead.
	Target OptionalPoint `cbor:"Target"`
}

// Action is something that a creature does with its whole body.
type Action uint8

// The actions. A creature can Bite and Roar on the move, and stops for the rest.
const (
	NoAction Action = iota
	Bite
	TailSwipe
	Roar
	Eat
	Drink
	LieDown

	// ActionCount is one more than the last action.
	ActionCount = 7
)

// String returns the action's name, such as "tail_swipe".
func (a Action) String() string {
	return [...]string{"none", "bite", "tail_swipe", "roar", "eat", "drink", "lie_down"}[a%ActionCount]
}

// Held reports whether the action goes on for as long as it is intended.
func (a Action) Held() bool { return a >= Eat }

// Activity is what a creature's body is really doing.
type Activity struct {
	Action Action `cbor:"Action"`
	// Progress runs from 0 to 1 through an action that happens once. In a held action it rises
	// to 1 as the creature settles in, and falls to 0 as it leaves off.
	Progress float64 `cbor:"Progress"`
	// Arrived is true while there is no goal or the creature is near enough to it.
	Arrived bool `cbor:"Arrived"`
	// Speed is over the ground, in metres a second.
	Speed float64 `cbor:"Speed"`
	// Travelled is the length of the pelvis's path so far, in level metres.
	Travelled float64 `cbor:"Travelled"`
	// Snout is where the tip of the upper jaw is in the world, and Gaze the way that the head points.
	Snout geom.Vec3 `cbor:"Snout"`
	Gaze  geom.Vec3 `cbor:"Gaze"`
}

// HitBox is one part of a posed creature, in the world.
type HitBox struct {
	Box geom.Box `cbor:"Box"`
	// Armed is true for the few ticks in which a bite (the head) or a swipe (the tail) does harm.
	Armed bool `cbor:"Armed"`
}

// Mouth moves a creature's jaw to its voice.
type Mouth struct {
	// Open is from 0 to 1. The jaw follows this or the action, whichever is wider.
	Open float64 `cbor:"Open"`
}

// Footfall is one foot of a creature meeting the ground.
type Footfall struct {
	Creature ID        `cbor:"Creature"`
	Leg      int       `cbor:"Leg"` // index into the rig's legs
	Position geom.Vec3 `cbor:"Position"`
	// On is what was stepped on, or None for terrain and scenery.
	On ID `cbor:"On"`
	// Mass is the creature's, in kilograms, and Speed its pace, in metres a second.
	Mass  float64 `cbor:"Mass"`
	Speed float64 `cbor:"Speed"`
}

// Call is a creature using its voice.
type Call struct {
	Creature ID `cbor:"Creature"`
	// Kind is "call", "snarl", "roar", "pain", "death", "bite", "chew", "drink" or a mod's own.
	Kind     string    `cbor:"Kind"`
	Position geom.Vec3 `cbor:"Position"`
}
