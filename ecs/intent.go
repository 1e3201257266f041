package ecs

import (
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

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
