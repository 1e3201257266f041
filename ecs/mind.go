package ecs

import (
	"github.com/cycad-engine/cycad/ecs/asset"
)

// ThinkTicks is the number of ticks from one time that an animal senses and chooses to the next, unless it is [Remote].
const ThinkTicks = TickRate / 5

// ThinksNow reports whether this tick is an animal's turn to sense and choose. Turns are spread by id.
func ThinksNow(w *World, id ID) bool {
	turn := w.Tick() + int64(id)
	return turn%ThinkTicks == 0 && turn%(ThinkTicks*SlowingOf(w, id)) == 0
}

// ThinkSeconds returns the time from one of an animal's turns to the next.
func ThinkSeconds(w *World, id ID) float64 {
	return float64(SlowingOf(w, id)) * (ThinkTicks * TickSeconds)
}

var (
	// Minds are on animals that sense and want things.
	Minds = NewComponent[asset.Mind]("mind", Needs(Creatures), Help("What an animal senses and wants. Scripts decide what comes of it."))
	// AIStates are on whatever has a mind. Only that senses and finds paths.
	AIStates = NewComponent[AIState]("thought")
	// Perceptions are on creatures with an [AIState]. Only the senses write them.
	Perceptions = NewComponent[Perception]("perception")
	// Routes are on creatures with an [AIState]. Navigation writes them.
	Routes = NewComponent[Route]("route")

	// Noises are what animals can hear. The senses make them of shots, impacts, splashes and calls.
	Noises = NewEvent[Noise]("noise")
	// Sightings report an animal noticing a thing that it did not know of.
	Sightings = NewEvent[Sighting]("sighting")
)

// AIState is the state of a creature's mind.
type AIState struct {
	// Behaviour is the mod:name of what it is doing, if anything, and Since the tick in which that began.
	Behaviour string `cbor:"Behaviour"`
	Since     int64  `cbor:"Since"`
	// Undecided makes it choose in the next tick, without waiting for its turn.
	Undecided bool `cbor:"Undecided"`
	// Dormant animals wait for the player to come near. Suspended ones wait for a [Directive].
	Dormant   bool `cbor:"Dormant"`
	Suspended bool `cbor:"Suspended"`
	// AwakeUntil is a tick before which it does not go dormant.
	AwakeUntil int64              `cbor:"AwakeUntil"`
	Drives     map[string]float64 `cbor:"Drives"`
	// Opinions are its feelings about other things, by name.
	Opinions map[ID]map[string]float64 `cbor:"Opinions"`
	// Forbidden holds the behaviours that it may not run.
	Forbidden map[string]bool `cbor:"Forbidden"`
	StayNear  ID              `cbor:"StayNear"`
	StayAway  ID              `cbor:"StayAway"`
}

// Thinking reports whether the creature's mind is running.
func (t *AIState) Thinking(w *World, id ID) bool { return !t.Dormant && t.Conscious(w, id) }

// Conscious reports whether the creature is neither dead, sedated nor suspended. It may be dormant.
func (t *AIState) Conscious(w *World, id ID) bool {
	health := Healths.Get(w, id)
	return !t.Suspended && (health == nil || !health.Down())
}
