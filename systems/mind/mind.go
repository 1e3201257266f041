// Package mind keeps the part of a creature's AI state that needs no script: it gives each creature that state,
// applies directives, and decides who is awake. Scripts, or a Go system, then choose what an animal does.
package mind

import (
	"maps"
	"strings"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// rousedTicks is how long an animal that was hurt or woken stays awake, wherever the player is.
const rousedTicks = 20 * ecs.TickRate

type minds struct{ world *ecs.World }

// New returns the system. It runs after the senses, and before whatever chooses behaviours.
func New(w *ecs.World) ecs.System {
	m := minds{w}
	return ecs.System{Name: "minds", Spawned: m.equip, Step: m.step}
}

// equip gives a creature its AI state, perception and route.
func (m minds) equip(id ecs.ID) {
	w := m.world
	prefab := w.Prefab(id)
	if prefab == nil || prefab.Species == nil {
		return
	}
	mind := &prefab.Species.Mind
	state := ecs.AIState{
		Undecided: true, Dormant: mind.WakeRange > 0, Drives: maps.Clone(mind.Drives), Forbidden: map[string]bool{},
		StayNear: Find(w, mind.StayNear.Target), StayAway: Find(w, mind.StayAway.Target),
	}
	for _, name := range mind.Never {
		state.Forbidden[name] = true
	}
	ecs.AIStates.Set(w, id, state)
	ecs.Perceptions.Set(w, id, ecs.Perception{})
	ecs.Routes.Set(w, id, ecs.Route{})
}

// Find returns the entity with a name, or none. The player's name matches in any letter case.
func Find(w *ecs.World, name string) ecs.ID {
	if name == "" {
		return ecs.None
	}
	id := w.Find(name)
	if id == ecs.None && strings.EqualFold(name, w.Name(ecs.PlayerID)) {
		return ecs.PlayerID
	}
	return id
}

// Allow lets an animal run a behaviour, or forbids it, and makes it choose again in the next tick.
func Allow(state *ecs.AIState, behaviour string, allowed bool) {
	state.Undecided = true
	if allowed {
		delete(state.Forbidden, behaviour)
		return
	}
	if state.Forbidden == nil {
		state.Forbidden = map[string]bool{}
	}
	state.Forbidden[behaviour] = true
}

func (m minds) step() {
	w := m.world
	for _, hurt := range ecs.Hurts.Read(w) {
		if state := ecs.AIStates.Get(w, hurt.Victim); state != nil {
			m.rouse(hurt.Victim, state, true)
		}
	}
	for _, directive := range ecs.Directives.Read(w) {
		if state := ecs.AIStates.Get(w, directive.Creature); state != nil {
			m.apply(directive, state)
		}
	}
	for id, state := range ecs.AIStates.All(w) {
		if ecs.ThinksNow(w, id) {
			m.checkWaking(id, state)
		}
	}
}

func (m minds) apply(d ecs.Directive, state *ecs.AIState) {
	if state.Drives == nil {
		state.Drives = map[string]float64{}
	}
	for name, level := range d.Drives {
		state.Drives[name] = geom.Clamp(level, 0, 1)
	}
	for name, allowed := range d.Behaviours {
		Allow(state, name, allowed)
	}
	if d.StayNear != "" {
		state.StayNear = Find(m.world, d.StayNear)
	}
	if d.StayAway != "" {
		state.StayAway = Find(m.world, d.StayAway)
	}
	if d.Awake != nil {
		m.rouse(d.Creature, state, *d.Awake)
	}
	if d.Suspended != nil {
		state.Suspended = *d.Suspended
	}
}

// rouse wakes an animal for a while, or makes it dormant.
func (m minds) rouse(id ecs.ID, state *ecs.AIState, awake bool) {
	state.AwakeUntil = 0
	if awake {
		state.AwakeUntil = m.world.Tick() + rousedTicks
	}
	m.setDormant(id, state, !awake)
}

func (m minds) setDormant(id ecs.ID, state *ecs.AIState, dormant bool) {
	if state.Dormant != dormant {
		state.Dormant = dormant
		ecs.WakeEvents.Send(m.world, ecs.WakeEvent{Creature: id, Awake: !dormant})
	}
}

// checkWaking wakes an animal that has a wake range as the player nears, and lets it sleep as she leaves.
func (m minds) checkWaking(id ecs.ID, state *ecs.AIState) {
	w := m.world
	prefab := w.Prefab(id)
	if prefab == nil || prefab.Species == nil || prefab.Species.Mind.WakeRange <= 0 || !ecs.Alive(w, id) {
		return
	}
	mind := &prefab.Species.Mind
	distance := 0.0 // with no player to wait for, every animal is awake
	if player := ecs.Transforms.Get(w, ecs.PlayerID); player != nil {
		distance = ecs.Transforms.Get(w, id).Position.Dist(player.Position)
	}
	if distance < mind.WakeRange {
		m.setDormant(id, state, false)
	} else if distance > mind.SleepRange && w.Tick() > state.AwakeUntil {
		m.setDormant(id, state, true)
	}
}
