package story

import (
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// calmTicks is how long the player must have been safe again, after a checkpoint has had to wait.
	calmTicks = 2 * ecs.TickRate
	// safeHealth is the share of full health below which the player is nearly dead.
	safeHealth = 0.35
	// safeWading is the depth of water, in metres, beyond which the player could drown.
	safeWading = 1.3
	// huntRange is the distance, in metres, beyond which an animal is no danger yet.
	huntRange = 50
	// huntMemory is how long after it last sensed the player an animal is still on the trail, in ticks.
	huntMemory = 8 * ecs.TickRate
	// A hunter's goal is within chaseMiss of the player or, while it keeps its eyes there, within circleMiss. Both are in metres.
	chaseMiss, circleMiss = 5, 16
)

// passCheckpoint lets the latest checkpoint through once the player is safe.
func (s *Story) passCheckpoint() {
	w := s.world
	for _, asked := range ecs.Checkpoints.Read(w) {
		s.state.Checkpoint = &asked
	}
	switch {
	case s.state.Checkpoint == nil:
	case !Safe(w) && w.Tick() > 1: // the start of a level is no worse than starting again
		s.state.SafeAt = w.Tick() + calmTicks
	case w.Tick() >= s.state.SafeAt:
		ecs.SafeCheckpoints.Send(w, *s.state.Checkpoint)
		s.state.Checkpoint = nil
	}
}

// Safe reports whether a game saved now would be worth loading: the player is not hunted, being hurt, falling,
// in deep water, or nearly dead of wounds that will heal.
func Safe(w *ecs.World) bool {
	if health, has := ecs.Healths.Read(w, ecs.PlayerID); has && (health.Down() || health.Fraction() < safeHealth && health.Regeneration > 0) {
		return false
	}
	if walker, has := ecs.Walkers.Read(w, ecs.PlayerID); has && walker.Carrier == ecs.None && (!walker.Grounded || walker.Wading > safeWading) {
		return false
	}
	for _, hurt := range ecs.Hurts.Read(w) {
		if hurt.Victim == ecs.PlayerID {
			return false
		}
	}
	for id := range ecs.AIStates.All(w) {
		if Hunts(w, id) {
			return false
		}
	}
	return true
}

// Hunts reports whether an animal is after the player. It goes by what the animal feels and intends, and so holds for any mod's.
func Hunts(w *ecs.World, id ecs.ID) bool {
	player, there := ecs.Transforms.Read(w, ecs.PlayerID)
	mind, thinks := ecs.AIStates.Read(w, id)
	if at, _ := ecs.Transforms.Read(w, id); !there || !thinks || at.Position.Dist(player.Position) > huntRange || !mind.Thinking(w, id) {
		return false
	}
	intent, _ := ecs.Intents.Read(w, id)
	if activity, _ := ecs.Activities.Read(w, id); intent.Prey == ecs.PlayerID && (activity.Action != ecs.NoAction || intent.Action != ecs.NoAction) || activity.Holding == ecs.PlayerID {
		return true
	}
	perception, _ := ecs.Perceptions.Read(w, id)
	known, feelings := perception.Of(ecs.PlayerID), mind.Opinions[ecs.PlayerID]
	if known == nil || w.Tick()-known.Tick > huntMemory || mind.StayNear == ecs.PlayerID || feelings["hunger"]+feelings["anger"] <= feelings["fear"] {
		return false
	}
	near := func(point ecs.OptionalPoint, to geom.Vec3, metres float64) bool {
		return point.Set && point.At.XY().Dist(to.XY()) < metres
	}
	return near(intent.Goal, known.Where, chaseMiss) || near(intent.Look, known.Where, chaseMiss) && near(intent.Goal, known.Where, circleMiss)
}
