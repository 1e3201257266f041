package ecs

import (
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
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
	return !t.Suspended && (health == nil || !health.Dead && !health.Sedated)
}

// Sense is a way of noticing.
type Sense string

// The senses.
const (
	BySight Sense = "sight"
	BySound Sense = "sound"
	ByScent Sense = "scent"
	ByTouch Sense = "touch" // it was hurt by the thing, or is up against it
	ByWord  Sense = "word"  // a script told it
)

// Perception is what a creature knows of the world.
type Perception struct {
	// Known lists the creatures that it senses or remembers, nearest first.
	Known []Percept `cbor:"Known"`
	// Heard is the noise that most has its attention, and HeardAt the tick of that, or 0.
	Heard   Noise `cbor:"Heard"`
	HeardAt int64 `cbor:"HeardAt"`
}

// Percept is the last that a creature noticed of a thing.
type Percept struct {
	ID    ID        `cbor:"ID"`
	Where geom.Vec3 `cbor:"Where"`
	Tick  int64     `cbor:"Tick"`
	Sense Sense     `cbor:"Sense"`
	// Visible is set while the thing is in sight.
	Visible bool `cbor:"Visible"`
	Kin     bool `cbor:"Kin"`
}

// Of returns what is known of a thing, or nil.
func (p *Perception) Of(id ID) *Percept {
	for i := range p.Known {
		if p.Known[i].ID == id {
			return &p.Known[i]
		}
	}
	return nil
}

// Kin reports whether two creatures belong together: they share a team or, having none, a sociable species.
func Kin(w *World, a, b ID) bool {
	one, other := Creatures.Get(w, a), Creatures.Get(w, b)
	if one == nil || other == nil {
		return false
	}
	if first, second := teamOf(w, a), teamOf(w, b); first != 0 || second != 0 {
		return first == second
	}
	mind := Minds.Get(w, a)
	return one.Species == other.Species && (mind == nil || !mind.Solitary)
}

func teamOf(w *World, id ID) int {
	if vitals := Vitals.Get(w, id); vitals != nil {
		return vitals.Team
	}
	return 0
}

// Noise is a sound, as far as animals care.
type Noise struct {
	// Kind is "shot", "impact", "splash", "step", "call" or a mod's own.
	Kind     string    `cbor:"Kind"`
	Source   ID        `cbor:"Source"`
	Position geom.Vec3 `cbor:"Position"`
	// Range is how far ordinary ears hear it, in metres.
	Range float64 `cbor:"Range"`
}

// Sighting is an animal noticing a thing, by any sense.
type Sighting struct {
	Creature ID    `cbor:"Creature"`
	Thing    ID    `cbor:"Thing"`
	Sense    Sense `cbor:"Sense"`
}

// Route is how a creature is getting to the goal of its [Intent].
type Route struct {
	// Goal is what the route was planned for, and PlannedAt the tick of that, or 0 if there is no route.
	Goal      geom.Vec2 `cbor:"Goal"`
	PlannedAt int64     `cbor:"PlannedAt"`
	// Corners are the turns still to be made on the way.
	Corners []geom.Vec3 `cbor:"Corners"`
	// Partial is set if the corners lead only part of the way.
	Partial bool `cbor:"Partial"`
	// Unreachable is set if there is no way. The creature goes as near as it can, and its goal is then cleared.
	Unreachable bool `cbor:"Unreachable"`
}

// Serves reports whether the route will do for a creature at a place to get to a goal.
func (r *Route) Serves(from, goal geom.Vec2) bool {
	const minDrift, driftShare = 1.5, 0.15 // metres, and a share of the distance left
	return r.PlannedAt != 0 && r.Goal.Dist(goal) <= max(minDrift, driftShare*from.Dist(goal))
}
