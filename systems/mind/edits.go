package mind

import (
	"maps"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
)

// Rules is the part of a mind's keys that its AI state starts from, and that play may then override.
// A save holds them, to tell what play has changed from what has been edited since.
type Rules struct {
	StayNear string   `cbor:"StayNear,omitempty"`
	StayAway string   `cbor:"StayAway,omitempty"`
	Never    []string `cbor:"Never,omitempty"`
}

// RulesOf returns the rules of each animal that has a mind.
func RulesOf(w *ecs.World) map[ecs.ID]Rules {
	rules := map[ecs.ID]Rules{}
	for id, mind := range ecs.Minds.All(w) {
		rules[id] = Rules{mind.StayNear.Target, mind.StayAway.Target, mind.Never}
	}
	return rules
}

// FollowEdits passes on to each animal's AI state the rules that differ from those of a save that has just been loaded.
// A leash that play has tied to something else stays there.
func FollowEdits(w *ecs.World, saved map[ecs.ID]Rules) {
	retie := func(target *ecs.ID, old, now string) {
		if was := w.Find(old); old != now && (*target == was || was == ecs.None && !w.Exists(*target)) {
			*target = w.Find(now)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(saved)) {
		if old, mind, state := saved[id], ecs.Minds.Get(w, id), ecs.AIStates.Get(w, id); mind != nil && state != nil {
			retie(&state.StayNear, old.StayNear, mind.StayNear.Target)
			retie(&state.StayAway, old.StayAway, mind.StayAway.Target)
			changeNever(state, old.Never, mind.Never)
		}
	}
}

// changeNever forbids the behaviours that a list has gained, and allows those that it has lost.
func changeNever(state *ecs.AIState, old, now []string) {
	for _, name := range slices.Concat(old, now) {
		if allowed := !slices.Contains(now, name); allowed == slices.Contains(old, name) {
			Allow(state, name, allowed)
		}
	}
}
