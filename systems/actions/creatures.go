package actions

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// BindCombat binds the actions "health" and "sedate".
func BindCombat(w *ecs.World) {
	ecs.BindAction(w, setHealth)
	ecs.BindAction(w, sedate)
}

// BindMinds binds the action "mind".
func BindMinds(w *ecs.World) { ecs.BindAction(w, direct) }

// BindArm binds the actions on the player's hand.
func BindArm(w *ecs.World) {
	ecs.BindAction(w, func(*ecs.ActionCall, asset.LetGo) error {
		if arm := ecs.Arms.Get(w, ecs.PlayerID); arm != nil {
			arm.LetGo = true
		}
		return nil
	})
	ecs.BindAction(w, func(_ *ecs.ActionCall, a asset.ShapeHand) error {
		if arm := ecs.Arms.Get(w, ecs.PlayerID); arm != nil {
			arm.Shape = a.Shape
		}
		return nil
	})
}

func setHealth(call *ecs.ActionCall, a asset.SetHealth) error {
	w := call.World
	for _, id := range call.Things(cmp.Or(a.Thing, ecs.PlayerID.Ref())) {
		health := ecs.Healths.Get(w, id)
		if health == nil || health.Dead && a.StaysDead {
			continue
		}
		set(&health.Max, a.Max)
		set(&health.Regeneration, a.Regeneration)
		set(&health.Points, a.Points)
		if a.Max == nil {
			health.Max = max(health.Max, health.Points)
		}
		health.Points = geom.Clamp(health.Points, 0, health.Max)
		if health.Dead && health.Points > 0 || a.Damage < 0 {
			ecs.Heals.Send(w, ecs.Heal{Patient: id, Points: max(0, -a.Damage), Revive: !a.StaysDead})
		}
		if a.Damage > 0 {
			ecs.Harms.Send(w, ecs.Harm{Victim: id, Attacker: call.Thing(a.Attacker), Points: a.Damage, Cause: cmp.Or(ecs.Cause(a.Cause), ecs.ByScript)})
		}
	}
	return nil
}

func direct(call *ecs.ActionCall, a asset.Direct) error {
	w, named := call.World, call.Things(a.Creatures...)
	slices.Sort(named)
	var zone asset.Zone
	if a.Zone != nil {
		zone = a.Zone.On(w.Level.Terrain)
	}
	a.Drives, a.Behaviours = inLowerCase(a.Drives), inLowerCase(a.Behaviours)
	for id := range ecs.AIStates.All(w) {
		_, isNamed := slices.BinarySearch(named, id)
		if isNamed || len(a.Creatures) == 0 && a.Zone == nil || a.Zone != nil && zone.Contains(ecs.Transforms.Get(w, id).Position) {
			ecs.Directives.Send(w, ecs.Directive{Creature: id, Direction: a.Direction})
		}
	}
	return nil
}

func inLowerCase[T any](typed map[string]T) map[string]T {
	folded := make(map[string]T, len(typed))
	for _, name := range slices.Sorted(maps.Keys(typed)) {
		folded[strings.ToLower(name)] = typed[name]
	}
	return folded
}

func sedate(call *ecs.ActionCall, a asset.Sedate) error {
	if !(a.Seconds >= 0 && a.Seconds <= asset.MaxSedationSeconds) {
		return fmt.Errorf("seconds must be from 0 to %d, not %v", int(asset.MaxSedationSeconds), a.Seconds)
	}
	for _, id := range call.Things(cmp.Or(a.Thing, ecs.PlayerID.Ref())) {
		health := ecs.Healths.Get(call.World, id)
		if health == nil || health.Dead {
			continue
		}
		health.Sedation, health.Sedated = 0, a.Seconds > 0
		if health.Sedated {
			health.Sedation = health.Max + a.Seconds*health.WakingRate()
		}
	}
	return nil
}
