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

	// Limps are on creatures that have been wounded in a leg.
	Limps = NewComponent[Limp]("limp", Needs(Creatures), Help("How lame each of an animal's legs is. A wound to a leg adds to it."))

	// Footfalls are sent as a creature's foot lands.
	Footfalls = NewEvent[Footfall]("footfall")
	// Calls ask for a creature's voice. Locomotion sends those that go with actions; a mind may send any.
	Calls = NewEvent[Call]("call")
)

// Creature says what animal an entity is.
type Creature struct {
	Species string `cbor:"Species" key:"species" help:"The name that behaviours and kinship go by, such as base:raptor."`
}

// Limp is how lame each leg is. A creature spares the worst.
type Limp struct {
	LeftHind  float64 `cbor:"LeftHind" key:"left_hind" range:"0,1" help:"The left hind leg, from 0 when it is sound to 1."`
	RightHind float64 `cbor:"RightHind" key:"right_hind" range:"0,1" help:"The right hind leg."`
	LeftFore  float64 `cbor:"LeftFore" key:"left_fore" range:"0,1" help:"The left foreleg, if it walks on four."`
	RightFore float64 `cbor:"RightFore" key:"right_fore" range:"0,1" help:"The right foreleg, if it walks on four."`
	Seconds   float64 `cbor:"Seconds" key:"seconds" unit:"seconds" default:"900" range:"0,1000000000" help:"The time in which the worst limp heals. At 0 it never does."`
}

// Legs returns its numbers in the order of a rig's legs.
func (l *Limp) Legs() [4]*float64 {
	return [...]*float64{&l.LeftHind, &l.RightHind, &l.LeftFore, &l.RightFore}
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
	// Kind is "call", "snarl", "hiss", "roar", "pain", "death", "bite", "chew", "drink" or a mod's own.
	Kind     string    `cbor:"Kind"`
	Position geom.Vec3 `cbor:"Position"`
}
