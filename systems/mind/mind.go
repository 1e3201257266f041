// Package mind keeps the part of a creature's AI state that needs no script: it gives each creature that state,
// applies directives, and decides who is awake and who remote. Scripts, or a Go system, then choose what an animal does.
package mind

import (
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// rousedTicks is how long an animal that was hurt or woken stays awake, wherever the player is.
const rousedTicks = 20 * ecs.TickRate

type minds struct {
	world     *ecs.World
	distances []float64 // scratch
}

// New returns the system. It runs after the senses, and before whatever chooses behaviours.
func New(w *ecs.World) ecs.System {
	m := &minds{world: w}
	follow := ecs.Minds.Observe(ecs.Hooks[asset.Mind]{Added: m.added, Changed: m.changed, Removed: m.removed})
	return ecs.System{Name: "minds", Observers: []ecs.Observer{follow}, Step: m.step}
}

// added gives whatever gains a mind its AI state, perception and route.
func (m *minds) added(id ecs.ID, mind *asset.Mind) {
	ecs.AIStates.Set(m.world, id, ecs.AIState{Undecided: true, Dormant: mind.WakeRange > 0})
	ecs.Perceptions.Set(m.world, id, ecs.Perception{})
	ecs.Routes.Set(m.world, id, ecs.Route{})
	m.changed(id, &asset.Mind{}, mind)
}

// changed passes on to the AI state those of a mind's starting values that have changed.
func (m *minds) changed(id ecs.ID, old, now *asset.Mind) {
	state := ecs.AIStates.Get(m.world, id)
	if state == nil {
		return
	}
	for name, level := range now.Drives {
		if was, had := old.Drives[name]; !had || was != level {
			setDrive(state, name, level)
		}
	}
	changeNever(state, old.Never, now.Never)
	if now.StayNear.Target != old.StayNear.Target {
		state.StayNear = m.world.Find(now.StayNear.Target)
	}
	if now.StayAway.Target != old.StayAway.Target {
		state.StayAway = m.world.Find(now.StayAway.Target)
	}
	if old.WakeRange > 0 && now.WakeRange <= 0 {
		m.setDormant(id, state, false)
	}
}

// removed leaves an animal that has lost its mind standing still.
func (m *minds) removed(id ecs.ID, _ *asset.Mind) {
	ecs.AIStates.Remove(m.world, id)
	ecs.Perceptions.Remove(m.world, id)
	ecs.Routes.Remove(m.world, id)
	ecs.Remotes.Remove(m.world, id)
	if intent := ecs.Intents.Get(m.world, id); intent != nil {
		*intent = ecs.Intent{}
	}
}

func setDrive(state *ecs.AIState, name string, level float64) {
	if state.Drives == nil {
		state.Drives = map[string]float64{}
	}
	state.Drives[name] = geom.Clamp(level, 0, 1)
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

func (m *minds) step() {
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
	if w.Tick()%detailTicks == 0 {
		m.chooseDetail()
	}
}

func (m *minds) apply(d ecs.Directive, state *ecs.AIState) {
	for name, level := range d.Drives {
		setDrive(state, name, level)
	}
	for name, allowed := range d.Behaviours {
		Allow(state, name, allowed)
	}
	if d.StayNear != "" {
		state.StayNear = m.world.Find(d.StayNear)
	}
	if d.StayAway != "" {
		state.StayAway = m.world.Find(d.StayAway)
	}
	if d.Awake != nil {
		m.rouse(d.Creature, state, *d.Awake)
	}
	if d.Suspended != nil {
		state.Suspended = *d.Suspended
	}
}

// rouse wakes an animal for a while, or makes it dormant.
func (m *minds) rouse(id ecs.ID, state *ecs.AIState, awake bool) {
	state.AwakeUntil = 0
	if awake {
		state.AwakeUntil = m.world.Tick() + rousedTicks
		ecs.Remotes.Remove(m.world, id)
	}
	m.setDormant(id, state, !awake)
}

func (m *minds) setDormant(id ecs.ID, state *ecs.AIState, dormant bool) {
	if state.Dormant != dormant {
		state.Dormant = dormant
		ecs.WakeEvents.Send(m.world, ecs.WakeEvent{Creature: id, Awake: !dormant})
	}
}

// checkWaking wakes an animal that has a wake range as the player nears, and lets it sleep as the player leaves.
func (m *minds) checkWaking(id ecs.ID, state *ecs.AIState) {
	w := m.world
	mind := ecs.Minds.Get(w, id)
	if mind == nil || mind.WakeRange <= 0 || !ecs.Alive(w, id) {
		return
	}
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
