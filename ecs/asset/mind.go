package asset

import "github.com/cycad-engine/cycad/ecs/geom"

// Mind is what a species senses and wants. Scripts decide what comes of it.
type Mind struct {
	// Carnivore is set if it eats meat and not plants.
	Carnivore bool
	// Solitary animals have no kin. Others are kin to their team or, without one, to their species.
	Solitary bool

	// Sight is how far it sees, in metres, within FieldOfView radians from side to side.
	Sight, FieldOfView float64
	// Hearing multiplies the distance at which a noise is heard.
	Hearing float64
	// Smell is how far it smells a living thing, in metres. Blood carries further.
	Smell float64
	// Memory is how long it remembers where a thing was, in seconds.
	Memory float64
	// WakeRange, if above zero, keeps it dormant until the player is within so many metres, or it is hurt.
	// It goes dormant again once she is beyond SleepRange.
	WakeRange, SleepRange float64
	// MaxSlope, if above zero, is the steepest ground that it plans a path over, in radians.
	MaxSlope float64

	// Drives are its needs and moods at the start, each from 0 to 1.
	Drives map[string]float64
	// Traits are numbers that never change, such as "bravery". A mod may add its own.
	Traits map[string]float64
	// PlayerOpinion replaces those of its feelings about the player that it names.
	PlayerOpinion map[string]float64
	// Never lists behaviours that it does not run, as mod:name.
	Never              []string
	StayNear, StayAway Leash
}

// Leash keeps an animal near to a thing, or away from it.
type Leash struct {
	// Target is the thing's name. Without one there is no leash.
	Target string
	// The animal sets off on crossing Start, and goes on until it crosses Stop. Both are metres from the target.
	Start, Stop float64
}

// Scripting is what a level gives to scripts and to the minds of its animals.
type Scripting struct {
	// Script is the level's own Lua, or nil.
	Script *Script
	// KeepOut are boxes that animals plan no path through.
	KeepOut []geom.Box
}

// Script is one file of Lua.
type Script struct {
	// Name is what messages call the file. If OnDisk is set it is also its path, and edits are noticed.
	Name   string
	OnDisk bool
	// Mod is the id of the mod that holds it, if any.
	Mod    string
	Source []byte
}
