package ecs

import (
	"math"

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

// OptionalPoint is a point in the world, or none. The zero value is none.
type OptionalPoint struct {
	Set bool      `cbor:"Set"`
	At  geom.Vec3 `cbor:"At"`
}

// SomePoint returns an OptionalPoint that is set.
func SomePoint(p geom.Vec3) OptionalPoint { return OptionalPoint{true, p} }

// Intent is what a creature is trying to do. The zero value stands still and looks about.
type Intent struct {
	// Goal is where to bring the pelvis. Its height picks the floor.
	Goal OptionalPoint `cbor:"Goal"`
	// Within is how near to Goal is near enough, in metres. The least is half a leg's length.
	Within float64 `cbor:"Within"`
	// Speed is in metres a second. Zero is the species' walk, and its run is the most.
	Speed float64 `cbor:"Speed"`
	// Via is steered for in place of Goal, without slowing down for it. Navigation sets it.
	Via OptionalPoint `cbor:"Via"`
	// Remaining, if above zero, is the metres still to go by way of Via. It stands in for the distance to Goal's circle,
	// so a creature that is under its goal has not arrived. Navigation sets it.
	Remaining float64 `cbor:"Remaining"`
	// SpeedLimit, if above zero, caps Speed, as before a corner. Navigation sets it.
	SpeedLimit float64 `cbor:"SpeedLimit"`
	// Reverse makes it walk backwards, steering by its rump. Navigation sets it.
	Reverse bool `cbor:"Reverse"`
	// AnyFloor says that Goal's height means nothing: any floor over or under it will do.
	AnyFloor bool `cbor:"AnyFloor"`
	// Face is what to turn the body to when there is nowhere to go.
	Face OptionalPoint `cbor:"Face"`
	// Strafe keeps the body turned to Face on the way too or, with no Face, keeps its heading.
	// It then steps backwards or sideways as it must, at little more than a walk.
	Strafe bool `cbor:"Strafe"`
	// Look is what the head follows.
	Look OptionalPoint `cbor:"Look"`
	// Crouch lowers the body and head, from 0 to 1, as in stalking.
	Crouch float64 `cbor:"Crouch"`
	// Action begins once the one before has finished. Bite, TailSwipe, Roar and Leap happen once,
	// and locomotion clears this field as they begin. The others go on until it is changed.
	Action Action `cbor:"Action"`
	// Target is what to bite, swipe at, eat, drink, threaten or lift, or where a leap is to put the feet.
	// Without one the creature aims straight ahead.
	Target OptionalPoint `cbor:"Target"`
	// Prey is the thing that Target is a point of, if any. It makes a Leap a pounce, and is what Lift takes hold of.
	Prey ID `cbor:"Prey"`
}

// Action is something that a creature does with its whole body.
type Action uint8

// The actions. Saves hold their numbers, so new ones go at the end.
const (
	NoAction Action = iota
	Bite
	TailSwipe
	Roar
	Eat
	Drink
	LieDown
	// Leap jumps up, down or across, or on to prey. Its course is fixed as the feet leave the ground.
	Leap
	// Rear stands tall on the hind legs.
	Rear
	// Threaten crouches with open jaws and hisses. A Bite or a Leap follows it without a pause.
	Threaten
	// Lift bites, and then carries what it has caught, if that is light enough.
	Lift

	// ActionCount is one more than the last action.
	ActionCount = 11
)

// String returns the action's name, such as "tail_swipe".
func (a Action) String() string { return asset.BodyActions[a%ActionCount] }

// Held reports whether the action goes on for as long as it is intended.
func (a Action) Held() bool { return a >= Eat && a != Leap }

// Stationary reports whether a creature must stop for the action.
func (a Action) Stationary() bool { return a == TailSwipe || a >= Eat && a <= LieDown || a == Rear }

// Activity is what a creature's body is really doing.
type Activity struct {
	Action Action `cbor:"Action"`
	// Progress runs from 0 to 1 through an action that happens once. In a held action it rises
	// to 1 as the creature settles in, and falls to 0 as it leaves off.
	Progress float64 `cbor:"Progress"`
	// Stagger is the seconds for which it will go on reeling from a blow. Until then it neither steers nor acts.
	Stagger float64 `cbor:"Stagger"`
	// Airborne is set while it is off the ground, in a leap or a fall.
	Airborne bool `cbor:"Airborne"`
	// Holding is what it has in its jaws, or [None].
	Holding ID `cbor:"Holding"`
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

// Limp is how lame each leg is. A creature spares the worst.
type Limp struct {
	LeftHind  float64 `cbor:"LeftHind" key:"left_hind" range:"0,1" help:"From 0 when sound to 1."`
	RightHind float64 `cbor:"RightHind" key:"right_hind" range:"0,1" help:"Likewise."`
	LeftFore  float64 `cbor:"LeftFore" key:"left_fore" range:"0,1" help:"Likewise, if it walks on four legs."`
	RightFore float64 `cbor:"RightFore" key:"right_fore" range:"0,1" help:"Likewise."`
	Seconds   float64 `cbor:"Seconds" key:"seconds" unit:"seconds" default:"900" range:"0,1000000000" help:"The time in which the worst limp heals. At 0 it never does."`
}

// Legs returns its numbers in the order of a rig's legs.
func (l *Limp) Legs() [4]*float64 {
	return [...]*float64{&l.LeftHind, &l.RightHind, &l.LeftFore, &l.RightFore}
}

// LeapLanding returns where a creature's feet must come down for a leap to a target. In a pounce that is
// short of the target and below it, so that the jaws arrive there. The creature must have a rig.
func LeapLanding(w *World, id ID, target geom.Vec3, pounce bool) geom.Vec3 {
	const jaws = 0.95 // share of the snout's reach by which a pounce stops short
	if !pounce {
		return target
	}
	at, rig, feet := Transforms.Get(w, id), Builds.Get(w, id).Rig, Walkers.Get(w, id).Feet
	way := target.XY().Sub(at.Position.XY())
	short := min(way.Len(), jaws*rig.Snout.Y*at.Scale)
	height := geom.Clamp(feet, target.Z-(rig.HipHeight+max(0, rig.Snout.Z))*at.Scale, target.Z)
	return target.XY().Sub(way.Normalize().Scale(short)).At(height)
}

// LeapTakes returns the share of a creature's longest leap that one from where it stands to a target would take.
func LeapTakes(w *World, id ID, target geom.Vec3, pounce bool) float64 {
	at, build, walker := Transforms.Get(w, id), Builds.Get(w, id), Walkers.Get(w, id)
	if build == nil || build.Rig == nil || walker == nil {
		return math.Inf(1)
	}
	landing := LeapLanding(w, id, target, pounce)
	return build.LeapTakes(landing.XY().Dist(at.Position.XY()), landing.Z-walker.Feet, at.Scale)
}

// ramPoints is the harm that a creature does to a breakable thing by leaning on it, in points a second for each kilogram.
const ramPoints = 0.1

// RammingHarm returns the points a second with which a creature of some mass wears out a breakable thing that is
// in its way. It is zero if that would take over a second: the thing holds, as a wall does.
func RammingHarm(mass float64, thing *Breakable) float64 {
	if thing == nil || thing.Points > ramPoints*mass {
		return 0
	}
	return ramPoints * mass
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
